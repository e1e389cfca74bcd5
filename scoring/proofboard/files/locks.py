"""Locks on folders. They leave no file behind, can be shared, and end with the process that holds them."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

EXIST = sys.platform != "win32"
"""Windows cannot lock a folder. There, whoever asks is let in, and never learns that nobody else is."""


@contextmanager
def locked(folder: Path, *, shared: bool = False, waiting: Callable[[], object] = lambda: None) -> Iterator[int | None]:
    """Gives the descriptor that holds the lock. If it has to wait, it calls `waiting` first, which may raise."""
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
    """For `waiting`, where a lock is wanted only if it is free."""
    raise BlockingIOError
