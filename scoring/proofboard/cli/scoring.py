"""The command that scores every entry."""

import os
import re
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.opening import board_of, desk_of
from proofboard.cli.reports import report_left_out, report_unscored, show_scored
from proofboard.cli.spending import DryRun, MaxCalls, MaxUsd, Unblock, show_estimate
from proofboard.cli.terminal import INCOMPLETE, say

if TYPE_CHECKING:
    from proofboard.score.desk import Shard

app = typer.Typer()


@app.command()
def score(
    context: typer.Context,
    dry_run: DryRun = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    unblock: Unblock = False,
    shard: Annotated[
        str | None,
        typer.Option(
            metavar="I/N", help="Only ask the Ith of N shares of the queries. Together they give what one run does."
        ),
    ] = None,
) -> None:
    """Score whatever is missing or out of date. This is the command that calls paid judges and checks URLs."""
    from proofboard.score.budget import Budget
    from proofboard.standings.display import counted
    from proofboard.versions.faults import each_version
    from proofboard.versions.publishing import publish

    board, share = board_of(context), _shard(shard) if shard else None
    in_workflow = bool(os.environ.get("GITHUB_ACTIONS"))
    with desk_of(board, Budget(max_usd, max_calls), keep=not dry_run, dry=dry_run, capped=in_workflow) as desk:
        desk.shard = share
        if unblock:
            desk.unblock()
        board, publications = each_version(board, lambda board, version: publish(board, version, desk))
    faulty = report_left_out(board, "error")
    if dry_run:
        show_estimate(desk)
        for publication in publications:
            for entry in publication.entries:
                if entry.status in ("invalid", "blocked"):
                    say(f"Not counted, as it is {entry.status}: {publication.reference}, {entry.id}")
        return
    say(f"Made {counted(desk.made, 'new observation')}.")
    if share:
        for cause in desk.unanswered[:5]:
            say(f"incomplete: {cause}")
        raise typer.Exit(INCOMPLETE if desk.unanswered else 0)
    show_scored(publications)
    status = report_unscored(publications, list(board.strays()), "error")
    raise typer.Exit(faulty or status)


def _shard(text: str) -> "Shard":
    from proofboard.score.desk import Shard

    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text.strip())
    if not (match and 0 < int(match[1]) <= int(match[2])):
        raise typer.BadParameter("write I/N with I from 1 to N, as in 2/4", param_hint="--shard")
    return Shard(int(match[1]), int(match[2]))
