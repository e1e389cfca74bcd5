"""The commands that show results."""

import sys
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from proofboard.cli.opening import board_of, desk_of
from proofboard.cli.options import Reference, pairs_of
from proofboard.cli.reports import report_left_out, report_unscored
from proofboard.cli.terminal import report, say, show, show_table, shown
from proofboard.problems import InputError

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.pages.view import VersionView
    from proofboard.standings.ranking import Ranking

app = typer.Typer()


@app.command()
def standings(
    context: typer.Context,
    benchmark: Reference,
    split: Annotated[
        Literal["all", "clean", "flagged"] | None, typer.Option(help="Default: the split that the benchmark ranks on.")
    ] = None,
    slices: Annotated[
        list[str] | None,
        typer.Option("--slice", metavar="TAG=VALUE", help="Only these items. Repeat it to cross tags."),
    ] = None,
    rank_by: Annotated[str | None, typer.Option(metavar="METRIC", help="Default: the benchmark's own.")] = None,
    under: Annotated[
        str | None, typer.Option(metavar="VARIANT", help='As on the page "Judges": "MODEL alone", "recall >= 0.8".')
    ] = None,
    format: Annotated[
        Literal["table", "json", "csv", "markdown", "latex"], typer.Option(help="How to print it.")
    ] = "table",
    unrounded: Annotated[
        bool, typer.Option("--private", help="With the key to sealed gold: exact scores and any slice. Do not publish.")
    ] = False,
) -> None:
    """Print a ranking."""
    from proofboard.score.definition import Definition
    from proofboard.standings.export import EXPORTS
    from proofboard.standings.leaderboard import Leaderboard
    from proofboard.standings.published import Published
    from proofboard.standings.slices import slice_of
    from proofboard.versions.publishing import edition

    where, variant = pairs_of(slices, "--slice"), under and under.replace(">=", "≥")
    board = board_of(context)
    definition = Definition.read(board.version(benchmark))
    found: Ranking | None = None
    with desk_of(board) as desk:
        if (definition.benchmark.seal or definition.benchmark.closing) and not unrounded:
            publication, _ = edition(board, definition, desk)
            if publication.erratum:
                say("note: these are the published numbers. This scorer gives others: see `proofboard verify`.")
            for entry in publication.withdrawn_since:
                say(f"note: {entry} was withdrawn after the close. These standings stay as they were published.")
            # A slice that a closed version did not publish can still be computed, if its gold is public.
            with nullcontext() if definition.benchmark.seal else suppress(InputError):
                found = Published.find(publication, split, slice_of(definition.benchmark, where), variant, rank_by)
        if found is None:
            leaderboard = Leaderboard.of(board, definition, desk)
            found = (leaderboard.under(variant) if variant else leaderboard).standings(split, where, rank_by)
    if format == "table":
        _show_standings(found)
    else:
        sys.stdout.write(EXPORTS[format](found))


def _show_standings(found: "Ranking") -> None:
    from proofboard.standings import display
    from proofboard.standings.export import caption
    from proofboard.standings.findings import lead

    others = [metric for metric in found.metrics.values() if metric is not found.metric]
    rows = [["rank", "range", "entry", found.metric.name, *(metric.name for metric in others)]]
    notes = []
    for entry in found.entries:
        own = found.score(entry.id)
        values = [display.figure(score.value if (score := found.score(entry.id, m.name)) else None, m) for m in others]
        rank = str(own.rank) if own else display.NOTHING
        rows.append([rank, display.rank_range(own), entry.id, display.with_interval(own), *values])
        if own is None and found.items:
            notes.append("{} is {}: {}".format(entry.id, *found.status(entry)))
        if own and (answered := found.answered(entry)) is not None and answered < found.items:
            notes.append(f"{entry.id}: {answered:,} of {found.items:,} answered.")
        if entry.is_altered:
            notes.append(f"{entry.id}: its file of predictions is not the one that `submit` wrote, by its hash.")
        if entry.carried_from:
            notes.append(f"{entry.id} is carried from {entry.carried_from}.")
        if entry.copy_of:
            notes.append(f"{entry.id} is a copy of {entry.copy_of}.")
    show_table(rows, left=2)
    for line in ["", lead(found), *notes, caption(found), found.signature]:
        show(line)


def _gathered(board: "Board", strict: bool) -> "tuple[Board, list[VersionView]]":
    from proofboard.pages.explorer.images import absent_documents
    from proofboard.pages.view import VersionView
    from proofboard.score.definition import Definition
    from proofboard.versions.faults import each_version

    with desk_of(board) as desk:
        board, views = each_version(board, lambda board, version: VersionView(board, Definition.read(version), desk))
    kind = "error" if strict else "not scored"
    status = report_unscored([view.publication for view in views], list(board.strays()), kind)
    status = report_left_out(board, "error" if strict else "warning") or status
    if strict and status:
        raise typer.Exit(status)
    absent = [problem for view in views if view.leaderboard for problem in absent_documents(view.benchmark)]
    report(absent, "note")
    return board, views


def _build(board: "Board", out: Path, strict: bool = False, url: str | None = None) -> None:
    from proofboard.pages.site import build_site

    report(build_site(board, partial(_gathered, board, strict), out, strict=strict, url=url), "warning")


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
    from proofboard.pages.site import write_pages

    if pages and out is None:
        raise typer.BadParameter("needs --out DIR, the folder to write them to.", param_hint="--pages")
    board = board_of(context)
    out = (out or board.root / "_site").resolve()
    if pages:
        report(write_pages(board, partial(_gathered, board, strict), out), "warning")
        say("Wrote the pages. To make a site of them, run `zensical build` in their folder.")
    else:
        _build(board, out, strict)
        say("Built the site. To look at it, run `proofboard serve`.")
    show(shown(out))


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="The port, on this machine only.")] = 8000,
) -> None:
    """Serve the site on this machine. Builds it again when a file changes."""
    from proofboard.board.holding import holding
    from proofboard.board.layout import Board
    from proofboard.pages.serving import serve_site

    def rebuild(out: Path, url: str) -> None:
        try:
            # Only while it builds, or `seal` and `version` would wait for the server to end.
            with holding(board := Board.open(context.obj)):
                _build(board, out, url=url)
        except InputError as error:
            report(error.problems)
            if not out.exists():
                raise typer.Exit(1) from None
        else:
            say(f"Serving the site at {url} (Ctrl+C stops it)")

    serve_site(Board.open(context.obj), port, rebuild)
