"""The options and reports of the commands that can cost money."""

from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.terminal import say, show

if TYPE_CHECKING:
    from proofboard.score.desk import Desk

DryRun = Annotated[bool, typer.Option("--dry-run", help="Only count the calls, and estimate their price.")]
MaxUsd = Annotated[
    float | None, typer.Option(min=0, metavar="DOLLARS", help="Begin nothing that would cost more, and stop at it.")
]
MaxCalls = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Begin nothing that would take more calls, and stop at it.")
]
Unblock = Annotated[bool, typer.Option("--unblock", help="Ask again what has failed three runs in a row.")]


def show_estimate(desk: "Desk") -> None:
    from proofboard.observers.usage import Usage

    for name, usage in desk.pending.items() if len(desk.pending) > 1 else ():
        show(f"{name}: {usage}")
    show(f"In all: {sum(desk.pending.values(), Usage())}")
    say("Nothing was asked. The calls are counted exactly; tokens and prices are rough.")
