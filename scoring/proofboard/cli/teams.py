"""The commands of a team that submits."""

import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofboard.cli.opening import board_of
from proofboard.cli.options import (
    BoxOrder,
    IgnoreExtra,
    Map,
    Match,
    Reference,
    Remote,
    RowsAt,
    To,
    TrustScorer,
    pairs_of,
    reading_of,
)
from proofboard.cli.reports import say_pause
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, show, shown

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.board.settings import Reading

app = typer.Typer()


@app.command()
def fetch(
    context: typer.Context,
    benchmark: Reference,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
) -> None:
    """Get what you need to answer a benchmark. Writes its items, documents and instructions, and an example file."""
    from proofboard.score import fetching
    from proofboard.score.definition import Definition

    definition = Definition.read(board_of(context, remote, benchmark, trust_scorer).version(benchmark))
    report(definition.benchmark.bars_to_entry, "note")
    fetching.fetch(definition, out)
    items, documents = len(definition.benchmark.items), len(definition.benchmark.documents)
    say(f"Wrote {items:,} items and {documents:,} documents to {out}. Start with instructions.md.")


@app.command()
def submit(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="An entry each: JSON, CSV, Parquet, xlsx or plain lines, or a folder of parts."
        ),
    ],
    to: To,
    name: Annotated[
        str | None,
        typer.Option(
            metavar="ENTRY", help="The entry's name. \"BM25 reader\" gets the folder bm25-reader. Default: the file's."
        ),
    ] = None,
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
    mapping: Map = None,
    rows: RowsAt = None,
    match: Match = None,
    ignore_extra: IgnoreExtra = False,
    box_order: BoxOrder = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the entry's predictions if it exists.")] = False,
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
    pr: Annotated[
        bool, typer.Option("--pr", help="Open the pull request, or add to it, and write nothing here.")
    ] = False,
) -> None:
    """Make an entry of each prediction file. Checks it, and writes the entry's folder or opens its pull request."""
    if team is None and not replace:
        raise typer.BadParameter("a new entry needs one", param_hint="--team")
    if files[1:] and (name or title or pr):
        raise typer.BadParameter("takes one file", param_hint="--pr" if pr else "--name" if name else "--title")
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
    written = partial(_written, files, to, name, values, replace, reading_of(mapping, rows, match, ignore_extra))
    if not pr:
        folders = written(board_of(context, remote, to, trust_scorer), Path.cwd() if remote else None)
        these = "these folders" if folders[1:] else "this folder"
        say(
            f"Run this again with --pr to send it, or add {these} to a fork:"
            if remote
            else f"Commit {these} and open a pull request, or run `proofboard build` if the board is yours:"
        )
        for folder in folders:
            show(shown(folder))
        return

    from proofboard.github.naming import address
    from proofboard.github.proposing import propose
    from proofboard.github.remote import download_board, scorers_hash
    from proofboard.github.token import connect

    if not (repository := remote or address(board_of(context), "repo_url")):
        raise typer.BadParameter("name the board, as mkdocs.yml has no repo_url", param_hint="--board")
    # Even in a clone, which may be out of date, the file is checked against the board as it is now.
    github = connect(repository, waiting=say_pause)
    # A scorer that the clone has too is one that its other commands run already.
    own = None if remote else scorers_hash(board_of(context), to.partition("@")[0])
    board = download_board(github, to, trust_scorer or own)
    with tempfile.TemporaryDirectory() as scratch:
        sent = propose(github, board, written(board, Path(scratch))[0], say)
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
    files: list[Path],
    to: str,
    name: str | None,
    values: dict[str, Any],
    replace: bool,
    given: "Reading",
    board: "Board",
    out: Path | None,
) -> list[Path]:
    from proofboard.score import submitting
    from proofboard.score.definition import Definition

    definition = Definition.read(board.version(to))
    named = [(file, submitting.name_of(file) if name is None else name) for file in files]
    entries = submitting.submit(named, board, definition, values, replace, out, given)
    for (file, _), entry in zip(named, entries, strict=True):
        found = entry.predictions
        answered = f"{len(found.cases):,} of {len(definition.benchmark.items):,} items answered."
        say(f"{file.name}: " * (len(files) > 1) + f"{found.file.summary} {answered}")
        report(found.advice(), "note")
    return [entry.folder for entry in entries]


@app.command()
def check(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Entries or benchmarks. Default: the whole board.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="NAME[@VERSION]", help="Check loose prediction files against this benchmark.")
    ] = None,
    mapping: Map = None,
    rows: RowsAt = None,
    match: Match = None,
    ignore_extra: IgnoreExtra = False,
    box_order: BoxOrder = None,
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
) -> None:
    """Validate files. Changes none, and needs no key, judge or WordNet, and without --board no network."""
    from proofboard.versions.checking import Check

    if to and not paths:
        raise typer.BadParameter("name the prediction file to check", param_hint="--to")
    if not to and (mapping or rows or match or ignore_extra):
        fix = "goes with --to. An entry's own file is read by `predictions` in benchmark.yaml"
        raise typer.BadParameter(fix, param_hint="--map, --rows, --match or --ignore-extra")
    if remote and not to:
        found = Check(_with_entries(remote, paths or [], trust_scorer))
    else:
        found = Check(board_of(context, remote, to or "", trust_scorer))
    for path in paths or [found.board.root]:
        if to:
            found.loose_file(path, to, box_order or "xyxy", reading_of(mapping, rows, match, ignore_extra))
        else:
            found.path(path)
    for path, summary in found.readings.items():
        say(f"{shown(path)}: {summary}")
    report(found.notes, "note")
    report(found.errors)
    show(f"Benchmark versions: {found.versions}. Prediction files: {found.files}. Errors: {len(found.errors)}.")
    raise typer.Exit(INPUT_AT_FAULT if found.errors else 0)


def _with_entries(remote: str, paths: list[Path], trusted: str | None) -> "Board":
    """The board for folders that `submit --board` wrote."""
    from proofboard.github.remote import WithEntriesHere, remote_board

    homes = {
        next((up for up in (path, *path.parents) if up.parent.name == "submissions"), None)
        for path in map(Path.resolve, paths)
    }
    if len(homes) != 1 or not (home := homes.pop()):
        raise typer.BadParameter("give FILE --to NAME, or folders in one submissions/NAME/", param_hint="--board")
    board = remote_board(remote, home.name, trusted)
    return WithEntriesHere(board.root, board.settings, home.parent)
