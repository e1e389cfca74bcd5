"""The command `check`, which validates files and changes none."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.context import board_of
from proofboard.cli.options import (
    BoxOrder,
    ReadingOptions,
    Remote,
    TrustScorer,
    with_option_groups,
)
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, show, shown

if TYPE_CHECKING:
    from proofboard.board.layout import Board

app = typer.Typer()


@app.command()
@with_option_groups
def check(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Entries or benchmarks. Default: the whole board.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="NAME[@VERSION]", help="Check loose prediction files against this benchmark.")
    ] = None,
    *,
    reading: ReadingOptions,
    box_order: BoxOrder = None,
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
) -> None:
    """Validate files. Changes none, and needs no key, judge or WordNet, and without --board no network."""
    from proofboard.versions.check import Check

    if to and not paths:
        raise typer.BadParameter("name the prediction file to check", param_hint="--to")
    if not to and reading != ReadingOptions():
        fix = "goes with --to. An entry's own file is read by `predictions` in benchmark.yaml"
        raise typer.BadParameter(fix, param_hint="--map, --rows, --match or --ignore-extra")
    if remote and not to:
        found = Check(_with_entries(remote, paths or [], trust_scorer))
    else:
        found = Check(board_of(context, remote, to or "", trust_scorer))
    for path in paths or [found.board.root]:
        if to:
            found.loose_file(path, to, box_order or "xyxy", reading.settings())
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
