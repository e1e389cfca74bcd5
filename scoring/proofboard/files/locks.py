"""Locks folders against other processes.

A lock leaves no file behind, can be shared, and ends with the process that holds it. board/lock.py uses one for a whole
board.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

SUPPORTED = sys.platform != "win32"
"""Windows cannot lock a folder. There, whoever asks is let in, and never learns that nobody else is."""


@contextmanager
def locked(folder: Path, *, shared: bool = False, waiting: Callable[[], object] = lambda: None) -> Iterator[int | None]:
    """Holds a folder's lock for the block, and yields the descriptor that holds it, or None on Windows.

    If it has to wait, it first calls `waiting`, which may raise.
    """
    if sys.platform == "win32":
        yield None
        return
    import fcntl

    descriptor, kind = os.open(folder, os.O_RDONLY), fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        try:
            fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            waiting()
            fcntl.flock(descriptor, kind)
        yield descriptor
    finally:
        # Closing alone would leave the lock with any worker that was forked meanwhile.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def give_up() -> None:
    """Raises `BlockingIOError`. Pass it to `locked` as `waiting` where a lock is wanted only if it is free."""
    raise BlockingIOError
