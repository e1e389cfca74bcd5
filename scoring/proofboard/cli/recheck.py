"""The command `recheck`, which checks the cited URLs of a version again, through `versions/recheck.py`."""

from typing import Annotated

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import DryRun, Note, Reference
from proofboard.cli.reports import show_estimate
from proofboard.cli.terminal import say, short_path

app = typer.Typer()


@app.command("recheck")
def recheck_command(
    context: typer.Context,
    benchmark: Reference,
    dry_run: DryRun = False,
    note: Note = None,
    without_unscored: Annotated[
        bool, typer.Option("--without-unscored", help="Move to the new round even if some checks could not be made.")
    ] = False,
) -> None:
    """Check every cited URL of a version again, as a new round. A closed version keeps its dates."""
    from proofboard.observers.budget import Budget
    from proofboard.publication.current import publish
    from proofboard.versions.recheck import recheck_version

    board = board_of(context)
    version = board.version(benchmark)
    with runner_of(board, Budget(max_calls=0), keep=not dry_run, dry=dry_run) as runner:
        round = recheck_version(board, version, runner, note, without_unscored)
        if dry_run:
            show_estimate(runner)
            return
        reference = publish(board, version, runner.offline()).publication.reference
    say(f"{reference} is on round {round}. Run `proofboard results push`, and then commit {short_path(version)}.")
