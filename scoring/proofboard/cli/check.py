"""The command `check`, which validates files and changes none. The checks are in `versions/check.py`."""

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
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, short_path, show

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
        checks = Check(_remote_board_for_entries(remote, paths or [], trust_scorer))
    else:
        checks = Check(board_of(context, remote, to or "", trust_scorer))
    for path in paths or [checks.board.root]:
        if to:
            checks.loose_file(path, to, box_order or "xyxy", reading.settings())
        else:
            checks.path(path)
    for path, summary in checks.readings.items():
        say(f"{short_path(path)}: {summary}")
    report(checks.notes, "note")
    report(checks.errors)
    show(f"Benchmark versions: {checks.versions}. Prediction files: {checks.files}. Errors: {len(checks.errors)}.")
    raise typer.Exit(INPUT_AT_FAULT if checks.errors else 0)


def _remote_board_for_entries(remote: str, paths: list[Path], trusted: str | None) -> "Board":
    """Downloads a board, and gives it the local entries in `paths`, as `submit --board` writes them."""
    from proofboard.github.remote import BoardWithLocalEntries, remote_board

    homes = {
        next((up for up in (path, *path.parents) if up.parent.name == "submissions"), None)
        for path in map(Path.resolve, paths)
    }
    home = homes.pop() if len(homes) == 1 else None
    if not home:
        raise typer.BadParameter("give FILE --to NAME, or folders in one submissions/NAME/", param_hint="--board")
    board = remote_board(remote, home.name, trusted)
    return BoardWithLocalEntries(board.root, board.settings, home.parent)
