"""Runs on one board go side by side, but for those that change what a version is: they wait until they are alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from proofboard.board.layout import Board
from proofboard.files import locks
from proofboard.files.atomic import remove_drafts


@contextmanager
def board_lock(board: Board, alone: bool = False, waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    """From before anything of the board is read. A run that finds nobody else clears up after those that died."""
    # Not the board's own folder, which a user's `flock . proofboard ...` would hold against us.
    board.benchmarks.mkdir(exist_ok=True)
    if not alone:
        with suppress(BlockingIOError), locks.locked(board.benchmarks, waiting=locks.give_up):
            _clear_up(board)
    with locks.locked(board.benchmarks, shared=not alone, waiting=waiting):
        if alone:
            _clear_up(board)
        yield


def _clear_up(board: Board) -> None:
    if locks.EXIST:
        remove_drafts(board.root, deep=False)
        for folder in (board.benchmarks, board.submissions, board.results, board.site, board.root / ".github"):
            remove_drafts(folder)
