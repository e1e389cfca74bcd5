"""The board that a command works on, and the runner at which it scores."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

import typer

from proofboard.cli.terminal import progress_bar, say, shown

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.observers.budget import Budget
    from proofboard.observers.runner import Runner


def board_of(
    context: typer.Context,
    remote: str | None = None,
    benchmark: str = "",
    trusted: str | None = None,
    alone: bool = False,
) -> "Board":
    """Held until the command ends. A command that changes what a version is must have it `alone`."""
    from proofboard.board.layout import Board
    from proofboard.board.lock import board_lock

    if remote:
        from proofboard.github.remote import remote_board

        return remote_board(remote, benchmark, trusted)
    board = Board.open(context.obj)
    context.with_resource(board_lock(board, alone, lambda: say("Waiting for another run on this board...")))
    return board


@contextmanager
def runner_of(
    board: "Board",
    budget: "Budget | None" = None,
    *,
    keep: bool = True,
    dry: bool = False,
    download: bool = False,
    capped: bool = False,
) -> Iterator["Runner"]:
    """A runner that shows its progress on a terminal, and what it has spent. With a budget it may download."""
    from rich.console import Console

    from proofboard.board.documents.downloads import downloading
    from proofboard.board.frozen import FROZEN
    from proofboard.observers.entry_cap import CappedRunner
    from proofboard.observers.judges import freeze_mended
    from proofboard.observers.runner import Runner
    from proofboard.score.cache import clear_cached
    from proofboard.score.results_branch import catch_up, open_store

    # A workflow's checkout has just fetched.
    if budget and (keep or dry) and not os.environ.get("GITHUB_ACTIONS") and (trouble := catch_up(board)):
        say(f"note: {trouble}. Verdicts that were pushed since the last fetch would be paid for again.")
    console, store, spends = Console(stderr=True), open_store(board, keep), budget is not None and not dry
    with (
        store.spending(lambda: say("Waiting for another run that spends on this board..."))
        if spends
        else nullcontext(),
        downloading(spends or download),
    ):
        for version in filter(freeze_mended, sorted(board.benchmarks.glob("*/*/")) if spends and keep else ()):
            say(f"note: a judge that had given no verdict is frozen anew. Commit {shown(version / FROZEN)}.")
        runner = (
            CappedRunner(store, budget, dry, cap_usd=board.settings.entry_cap_usd)
            if capped
            else Runner(store, budget, dry)
        )
        try:
            with progress_bar(lambda: runner.met_seal) as runner.progress:
                yield runner
        except KeyboardInterrupt:
            say("Interrupted." + " The replies so far are stored, and the same command goes on from there." * keep)
            raise
        finally:
            if store.is_overruled:
                clear_cached(board)
                say("note: verdicts that somebody else pushed first came in meanwhile. Run this again to use them.")
            if runner.stopped:
                say(f"error: {runner.stopped}")
            # A log may be public, and even the number of calls depends on sealed gold and on earlier verdicts.
            for observer in budget.observers if budget and (console.is_terminal or not runner.met_seal) else ():
                say(f"Used of {observer.name}: {observer.used}.")
