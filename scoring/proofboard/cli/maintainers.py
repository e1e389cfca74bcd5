"""The commands of a board's maintainers."""

from pathlib import Path
from typing import Annotated

import typer

from proofboard.cli.terminal import MAINTAINERS, Reference, board_of, desk_of, report_unscored, say, show, shown

app = typer.Typer()


@app.command(rich_help_panel=MAINTAINERS)
def init(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to make it. No file there is overwritten.")],
    sample: Annotated[bool, typer.Option("--sample", help="Add two sample benchmarks with their entries.")] = False,
) -> None:
    """Make a new board."""
    from proofboard.pages.scaffold import make_board

    folder = context.obj / folder
    make_board(folder, sample)
    step = "serve" if sample else "import --help"
    say(f"Made a board in {folder}. Next: proofboard -C {folder} {step}")


@app.command(rich_help_panel=MAINTAINERS)
def probe(
    context: typer.Context,
    benchmark: Reference,
    model: Annotated[str, typer.Option(help="The model that answered from memory.")],
    file: Annotated[Path, typer.Option("--from", metavar="FILE", help="Its output, in any prediction format.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite this model's probe if there is one.")] = False,
) -> None:
    """Add a model's closed-book output, which decides the clean split."""
    from proofboard.contamination.probes import add_probe
    from proofboard.contamination.screening import screen, settings_problems
    from proofboard.problems import refuse
    from proofboard.score.definition import Definition

    board = board_of(context)
    definition = Definition.read(board.version(benchmark))
    refuse(settings_problems(definition))
    show(shown(add_probe(file, board, definition, model, replace)))
    say("Added the probe. Testing it...")
    with desk_of(board) as desk:
        splits = screen(board, definition, desk)
    if splits:
        counts = ", ".join(f"{count:,} {state}" for state, count in splits.counts().items())
        say(f"Items: {counts}. Repeating the question alone would flag {splits.of_echo().counts()['flagged']:,}.")


@app.command(rich_help_panel=MAINTAINERS)
def score(context: typer.Context) -> None:
    """Score whatever is missing or out of date."""
    from proofboard.standings.display import counted
    from proofboard.standings.leaderboard import Leaderboard

    board = board_of(context)
    with desk_of(board, spend=True) as desk:
        leaderboards = [Leaderboard.read(board, version, desk) for version in board.versions()]
    for leaderboard in leaderboards:
        entries = counted(len(leaderboard.entries), "entry", "entries")
        show(f"{leaderboard.benchmark.reference}: {len(leaderboard.scored):,} of {entries} scored")
    say(f"Made {counted(desk.made, 'new observation')}.")
    raise typer.Exit(report_unscored(leaderboards, list(board.strays()), "error"))
