"""The command `score`, which scores every entry of every version, and then ranks the suites."""

import os

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import DryRun, MaxCalls, MaxUsd, Share, Unblock, shard_of
from proofboard.cli.reports import report_left_out, report_unscored, show_estimate, show_scored
from proofboard.cli.terminal import INCOMPLETE, say

app = typer.Typer()


@app.command()
def score(
    context: typer.Context,
    dry_run: DryRun = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    unblock: Unblock = False,
    shard: Share = None,
) -> None:
    """Score whatever is missing or out of date. This is the command that calls paid judges and checks URLs."""
    from proofboard.observers.budget import Budget
    from proofboard.text.display import counted
    from proofboard.versions.faulty_drafts import publish_board

    board, share = board_of(context), shard_of(shard)
    in_workflow = bool(os.environ.get("GITHUB_ACTIONS"))
    budget = Budget(max_usd, max_calls)
    with runner_of(board, budget, keep=not dry_run, dry=dry_run, capped=in_workflow, whole=True) as runner:
        runner.shard = share
        if unblock:
            runner.unblock()
        board, publications = publish_board(board, runner)
    faulty = report_left_out(board, "error")
    if dry_run:
        show_estimate(runner)
        for publication in publications:
            for entry in publication.entries:
                if entry.status in ("invalid", "blocked"):
                    say(f"Not counted, as it is {entry.status}: {publication.reference}, {entry.id}")
        return
    say(f"Made {counted(runner.made, 'new observation')}.")
    if share:
        for cause in runner.unanswered[:5]:
            say(f"incomplete: {cause}")
        raise typer.Exit(INCOMPLETE if runner.unanswered else 0)
    show_scored(publications)
    status = report_unscored(publications, list(board.strays()), "error")
    raise typer.Exit(faulty or status)
