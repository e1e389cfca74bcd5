"""Opens what most commands work with: the board, under its lock, and the runner that asks the observers."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

import typer

from proofboard.cli.progress import progress_bar
from proofboard.cli.reports import show_estimate
from proofboard.cli.terminal import say, short_path
from proofboard.problems import ServiceError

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
    """Opens the board that `-C` names, and holds its lock until the command ends.

    A command that changes what a version is must have the board `alone`. With `remote`, it downloads `benchmark` from
    that repository instead, and `trusted` is the hash of a scorer that may run.
    """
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
    whole: bool = False,
) -> Iterator["Runner"]:
    """Opens a runner that shows its progress on a terminal, and says at the end what it has spent.

    Only with a `budget` does it ask observers that cost money. It may download documents if it spends, or with
    `download`. `keep` stores its observations, `dry` only counts the calls, and `capped` holds each entry to the
    board's cap. `whole` says that every version is to be scored, so that the bar can tell the time left.
    """
    from proofboard.board.documents.downloads import downloading
    from proofboard.board.frozen import FROZEN
    from proofboard.board.layout import reference_of
    from proofboard.observers.entry_cap import CappedRunner
    from proofboard.observers.judges import freeze_mended
    from proofboard.observers.runner import Runner
    from proofboard.score.cache import clear_cached
    from proofboard.score.results_branch import catch_up, open_store

    # A workflow's checkout has just fetched.
    should_fetch = budget and (keep or dry) and not os.environ.get("GITHUB_ACTIONS")
    if should_fetch and (trouble := catch_up(board)):
        say(f"note: {trouble}. Verdicts that were pushed since the last fetch would be paid for again.")
    store = open_store(board, keep)
    spends = budget is not None and not dry
    say_waiting = partial(say, "Waiting for another run that spends on this board...")
    with store.spending(say_waiting) if spends else nullcontext(), downloading(spends or download):
        if spends and keep:
            for version in sorted(board.benchmarks.glob("*/*/")):
                if freeze_mended(version):
                    frozen = short_path(version / FROZEN)
                    say(f"note: a judge that had given no verdict is frozen anew. Commit {frozen}.")
        runner = (
            CappedRunner(store, budget, dry, cap_usd=board.settings.entry_cap_usd)
            if capped
            else Runner(store, budget, dry)
        )
        try:
            versions = sorted(board.benchmarks.glob("*/*/")) if whole else ()
            planned = {reference_of(version): len(board.entries(version)) for version in versions}
            with progress_bar(planned, lambda: runner.met_seal) as bar:
                runner.progress, runner.scored = bar, bar.entries
                yield runner
        except KeyboardInterrupt:
            stored = " The replies so far are stored, and the same command goes on from there." if keep else ""
            say(f"Interrupted.{stored}")
            raise
        finally:
            if store.is_overruled:
                clear_cached(board)
                say("note: verdicts that somebody else pushed first came in meanwhile. Run this again to use them.")
            if runner.stopped:
                say(f"error: {runner.stopped}")
            # A log may be public, and even the number of calls depends on sealed gold and on earlier verdicts.
            if budget and (sys.stderr.isatty() or not runner.met_seal):
                for observer in budget.observers:
                    say(f"Used of {observer.name}: {observer.used}.")


@contextmanager
def paying_runner(board: "Board", dry_run: bool, max_usd: float | None, max_calls: int | None) -> Iterator["Runner"]:
    """Opens a runner with a budget. A dry run ends the command, with an estimate, at the first calls it would make."""
    from proofboard.observers.budget import Budget

    with runner_of(board, Budget(max_usd, max_calls), keep=not dry_run, dry=dry_run) as runner:
        try:
            yield runner
        except ServiceError:
            if not dry_run:
                raise
    if dry_run:
        show_estimate(runner)
        raise typer.Exit
