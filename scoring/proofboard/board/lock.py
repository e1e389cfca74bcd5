"""Locks a board for one run.

Runs on one board go side by side, except those that change what a version is: they wait until they are alone.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from proofboard.board.layout import Board
from proofboard.files import locks
from proofboard.files.atomic import remove_drafts


@contextmanager
def board_lock(board: Board, alone: bool = False, waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Holds the board's lock for the block, shared unless `alone` is set. Take it before reading the board.

    A run that finds nobody else there removes the half-written files of runs that died. `waiting` is called before any
    wait.
    """
    # Not the board's own folder, which a user's `flock . proofboard ...` would hold against us.
    board.benchmarks.mkdir(exist_ok=True)
    if not alone:
        with suppress(BlockingIOError), locks.locked(board.benchmarks, waiting=locks.give_up):
            _remove_leftovers(board)
    with locks.locked(board.benchmarks, shared=not alone, waiting=waiting):
        if alone:
            _remove_leftovers(board)
        yield


def _remove_leftovers(board: Board) -> None:
    if locks.SUPPORTED:
        remove_drafts(board.root, deep=False)
        folders = board.benchmarks, board.suites, board.submissions, board.results, board.site, board.root / ".github"
        for folder in folders:
            remove_drafts(folder)
