"""The commands of a team that submits."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofboard.cli.opening import board_of
from proofboard.cli.options import BoxOrder, File, Reference, Remote, To, pairs_of
from proofboard.cli.reports import say_pause
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, show, shown

if TYPE_CHECKING:
    from proofboard.board.layout import Board

app = typer.Typer()


@app.command()
def fetch(
    context: typer.Context,
    benchmark: Reference,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    remote: Remote = None,
) -> None:
    """Get what you need to answer a benchmark. Writes its items, documents and instructions, and an example file."""
    from proofboard.score import fetching
    from proofboard.score.definition import Definition

    definition = Definition.read(board_of(context, remote, benchmark).version(benchmark))
    report(definition.benchmark.bars_to_entry, "note")
    fetching.fetch(definition, out)
    items, documents = len(definition.benchmark.items), len(definition.benchmark.documents)
    say(f"Wrote {items:,} items and {documents:,} documents to {out}. Start with instructions.md.")


@app.command()
def submit(
    context: typer.Context,
    file: File,
    to: To,
    name: Annotated[
        str, typer.Option(metavar="ENTRY", help='The entry\'s name. "BM25 reader" gets the folder bm25-reader.')
    ],
    team: Annotated[str | None, typer.Option(metavar="NAME", help="Who made it. Required for a new entry.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The name to show, if it is not --name.")] = None,
    description: Annotated[str | None, typer.Option(metavar="TEXT", help="A sentence or two on the system.")] = None,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="A paper, or the code.")] = None,
    base_model: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL", help="Compares the entry with that model's probe. With no such probe, it is marked."
        ),
    ] = None,
    open_weights: Annotated[
        bool | None, typer.Option("--open-weights/--closed-weights", help="Whether that model's weights are public.")
    ] = None,
    knowledge_cutoff: Annotated[
        str | None, typer.Option(metavar="DATE", help="As YYYY-MM-DD. The site counts the items published before it.")
    ] = None,
    cost_usd: Annotated[str | None, typer.Option(metavar="DOLLARS", help="What the run cost.")] = None,
    tag: Annotated[
        list[str] | None, typer.Option(metavar="TAG=VALUE", help="For readers to filter by. May be repeated.")
    ] = None,
    box_order: BoxOrder = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the entry's predictions if it exists.")] = False,
    remote: Remote = None,
    pr: Annotated[
        bool, typer.Option("--pr", help="Open the pull request, or add to it, and write nothing here.")
    ] = False,
) -> None:
    """Make an entry of a prediction file. Checks it, and writes the entry's folder or opens its pull request."""
    if team is None and not replace:
        raise typer.BadParameter("a new entry needs one", param_hint="--team")
    given = {
        "name": title,
        "team": team,
        "description": description,
        "url": url,
        "base_model": base_model,
        "open_weights": open_weights,
        "knowledge_cutoff": knowledge_cutoff,
        "cost_usd": cost_usd,
        "tags": dict(pairs_of(tag, "--tag")) or None,
        "box_order": box_order,
    }
    values = {key: value for key, value in given.items() if value is not None}
    if not pr:
        folder = _written(
            file, board_of(context, remote, to), to, name, values, replace, Path.cwd() if remote else None
        )
        say(
            "Run this again with --pr to send it, or add this folder to a fork:"
            if remote
            else "Commit this folder and open a pull request:"
        )
        show(shown(folder))
        return

    from proofboard.github.naming import address
    from proofboard.github.proposing import propose
    from proofboard.github.remote import download_board
    from proofboard.github.token import connect

    if not (repository := remote or address(board_of(context), "repo_url")):
        raise typer.BadParameter("name the board, as mkdocs.yml has no repo_url", param_hint="--board")
    # Even in a clone, which may be out of date, the file is checked against the board as it is now.
    github = connect(repository, waiting=say_pause)
    board = download_board(github, to)
    with tempfile.TemporaryDirectory() as scratch:
        sent = propose(github, board, _written(file, board, to, name, values, replace, Path(scratch)), say)
    if sent.opened:
        say("Opened a pull request. The board will comment on it:")
    else:
        say(
            "Added a commit to your open pull request:"
            if sent.committed
            else "Your open pull request has this already:"
        )
    show(sent.url)


def _written(
    file: Path, board: "Board", to: str, name: str, values: dict[str, Any], replace: bool, out: Path | None
) -> Path:
    from proofboard.score import submitting
    from proofboard.score.definition import Definition

    definition = Definition.read(board.version(to))
    folder, predictions = submitting.submit(file, board, definition, name, values, replace, out)
    report(predictions.advice(), "note")
    say(f"{len(predictions.cases):,} of {len(definition.benchmark.items):,} items answered.")
    return folder


@app.command()
def check(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Entries or benchmarks. Default: the whole board.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="NAME[@VERSION]", help="Check loose prediction files against this benchmark.")
    ] = None,
    box_order: BoxOrder = None,
    remote: Remote = None,
) -> None:
    """Validate files. Changes none, and needs no key, judge or WordNet, and without --board no network."""
    from proofboard.versions.checking import Check

    if to and not paths:
        raise typer.BadParameter("name the prediction file to check", param_hint="--to")
    found = Check(_with_entries(remote, paths or []) if remote and not to else board_of(context, remote, to or ""))
    for path in paths or [found.board.root]:
        if to:
            found.loose_file(path, to, box_order or "xyxy")
        else:
            found.path(path)
    report(found.notes, "note")
    report(found.errors)
    show(f"Benchmark versions: {found.versions}. Prediction files: {found.files}. Errors: {len(found.errors)}.")
    raise typer.Exit(INPUT_AT_FAULT if found.errors else 0)


def _with_entries(remote: str, paths: list[Path]) -> "Board":
    """The board for folders that `submit --board` wrote."""
    from proofboard.github.remote import WithEntriesHere, remote_board

    homes = {
        next((up for up in (path, *path.parents) if up.parent.name == "submissions"), None)
        for path in map(Path.resolve, paths)
    }
    if len(homes) != 1 or not (home := homes.pop()):
        raise typer.BadParameter("give FILE --to NAME, or folders in one submissions/NAME/", param_hint="--board")
    board = remote_board(remote, home.name)
    return WithEntriesHere(board.root, board.settings, home.parent)
