"""The commands of a board's maintainers."""

from pathlib import Path
from typing import Annotated

import typer

from proofboard.cli.spending import DryRun, MaxCalls, MaxUsd, show_estimate
from proofboard.cli.terminal import board_of, desk_of, report_unscored, say, show

app = typer.Typer()


@app.command()
def init(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to make it. No file there is overwritten.")],
    sample: Annotated[bool, typer.Option("--sample", help="Add three sample benchmarks with their entries.")] = False,
) -> None:
    """Make a new board."""
    from proofboard.pages.scaffold import make_board

    folder = context.obj / folder
    make_board(folder, sample)
    step = "serve" if sample else "import --help"
    say(f"Made a board in {folder}. Next: proofboard -C {folder} {step}")


@app.command()
def score(
    context: typer.Context,
    dry_run: DryRun = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    unblock: Annotated[bool, typer.Option("--unblock", help="Ask again what has failed three runs in a row.")] = False,
) -> None:
    """Score whatever is missing or out of date. This is the command that calls judges that cost money."""
    from proofboard.score.budget import Budget
    from proofboard.standings.display import counted
    from proofboard.standings.leaderboard import Leaderboard

    board = board_of(context)
    with desk_of(board, Budget(max_usd, max_calls), keep=not dry_run, dry=dry_run) as desk:
        if unblock:
            desk.store.record_failures(dict.fromkeys(desk.store.failures))
        leaderboards = [Leaderboard.read(board, version, desk) for version in board.versions()]
    if dry_run:
        show_estimate(desk)
        for leaderboard in leaderboards:
            for entry in leaderboard.entries:
                if entry.status in ("invalid", "blocked"):
                    say(f"Not counted, as it is {entry.status}: {leaderboard.benchmark.reference}, {entry.id}")
        return
    for leaderboard in leaderboards:
        entries = counted(len(leaderboard.entries), "entry", "entries")
        show(f"{leaderboard.benchmark.reference}: {len(leaderboard.scored):,} of {entries} scored")
    say(f"Made {counted(desk.made, 'new observation')}.")
    raise typer.Exit(report_unscored(leaderboards, list(board.strays()), "error"))
