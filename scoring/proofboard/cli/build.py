"""The commands `build` and `serve`, which score what is free and make the site. `pages/` renders it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.reports import report_left_out, report_unscored
from proofboard.cli.terminal import report, say, short_path, show
from proofboard.problems import InputError

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.pages.view import VersionView
    from proofboard.suites.current import PublishedSuite

app = typer.Typer()


def _publish_versions(board: "Board", strict: bool) -> "tuple[Board, list[VersionView], list[PublishedSuite]]":
    """Scores and publishes every version and suite. The board that comes back leaves out the faulty drafts."""
    from proofboard.pages.explorer.images import absent_documents
    from proofboard.pages.view import VersionView
    from proofboard.publication.current import publish_for_site
    from proofboard.versions.faulty_drafts import each_version, publish_suites

    with runner_of(board, whole=True) as runner:
        board, views = each_version(
            board, lambda board, version: VersionView(board, publish_for_site(board, version, runner))
        )
        board, suites = publish_suites(board, [view.published for view in views], runner)
    kind = "error" if strict else "not scored"
    publications = [*(view.publication for view in views), *(suite.publication for suite in suites)]
    status = report_unscored(publications, list(board.strays()), kind)
    status = report_left_out(board, "error" if strict else "warning") or status
    if strict and status:
        raise typer.Exit(status)
    absent = [problem for view in views if view.leaderboard for problem in absent_documents(view.benchmark)]
    report(absent, "note")
    return board, views, suites


def _build(board: "Board", out: Path, strict: bool = False, url: str | None = None) -> None:
    from proofboard.pages.site import site_builder

    with site_builder(board, out, strict=strict, url=url) as render:
        warnings = render(*_publish_versions(board, strict))
    report(warnings, "warning")


@app.command()
def build(
    context: typer.Context,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: _site in the board's folder.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on an entry that is not scored, or a broken link.")
    ] = False,
    pages: Annotated[
        bool, typer.Option("--pages", help="Stop at Markdown and a mkdocs.yml in --out, for Zensical to build.")
    ] = False,
) -> None:
    """Build the site. Scores what costs nothing, and never spends money."""
    from proofboard.pages.site import project_writer

    if pages and out is None:
        raise typer.BadParameter("needs --out DIR, the folder to write them to.", param_hint="--pages")
    board = board_of(context)
    out = (out or board.root / "_site").resolve()
    if pages:
        with project_writer(board, out) as render:
            warnings = render(*_publish_versions(board, strict))
        report(warnings, "warning")
        say("Wrote the pages. To make a site of them, run `zensical build` in their folder.")
    else:
        _build(board, out, strict)
        say("Built the site. To look at it, run `proofboard serve`.")
    show(short_path(out))


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="The port, on this machine only.")] = 8000,
) -> None:
    """Serve the site on this machine. Builds it again when a file changes."""
    from proofboard.board.layout import Board
    from proofboard.board.lock import board_lock
    from proofboard.pages.serve import serve_site

    def rebuild(out: Path, url: str) -> None:
        try:
            # Only while it builds, or `seal` and `version` would wait for the server to end.
            with board_lock(board := Board.open(context.obj)):
                _build(board, out, url=url)
        except InputError as error:
            report(error.problems)
            if not out.exists():
                raise typer.Exit(1) from None
        else:
            say(f"Serving the site at {url} (Ctrl+C stops it)")

    serve_site(Board.open(context.obj), port, rebuild)
