"""The commands `results pull` and `results push`, which share stored observations through `score/results_branch.py`."""

import typer

from proofboard.cli.context import board_of
from proofboard.cli.terminal import say

app = typer.Typer()
_results = typer.Typer(help="Share stored observations through the results branch.", no_args_is_help=True)
app.add_typer(_results, name="results")


@_results.command()
def pull(context: typer.Context) -> None:
    """Add the results branch of the remote `origin` to results/."""
    from proofboard.score import results_branch

    say(f"Observations, or batches of sealed ones, received: {results_branch.pull(board_of(context)):,}.")


@_results.command()
def push(context: typer.Context) -> None:
    """Add the observations in results/ to that branch.

    Then nobody pays for them again. Of two verdicts on one query, the one pushed first stands. It stops while a
    version's plain gold is not on the remote, as verdicts would give it away.
    """
    from proofboard.score import results_branch

    done = results_branch.push(board_of(context))
    sealed = f" Batches of sealed ones: {done.batches:,}." if done.batches else ""
    say(f"Observations sent: {done.added:,}.{sealed}")
    if done.overruled:
        say("Somebody else had made some of them first, and those stand. Scores here will be derived again.")
