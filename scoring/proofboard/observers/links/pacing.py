"""Limits how many requests are under way to a host, and how fast they start.

The limits are shared by the whole process, so that a second checker does not double the load.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager

_lock = threading.Lock()
_slots: dict[tuple[str, int], threading.Semaphore] = {}
_next_start: dict[str, float] = {}


@contextmanager
def turn(keys: Sequence[str], at_once: int, gap: float, stop: threading.Event) -> Iterator[None]:
    """Waits until a request may start, and holds its place while the block runs.

    Under each key, at most `at_once` requests run, and they start `gap` seconds apart. Give the keys in one order, so
    that no two threads wait for each other. Raises `CancelledError` once `stop` is set.
    """
    with ExitStack() as stack:
        for key in keys:
            stack.enter_context(_slots.setdefault((key, at_once), threading.Semaphore(at_once)))
        while not stop.is_set():
            with _lock:
                now = time.monotonic()
                if (wait := max(_next_start.get(key, now) for key in keys) - now) <= 0:
                    _next_start.update(dict.fromkeys(keys, now + gap))
                    break
            stop.wait(wait)
        else:
            raise CancelledError
        yield


def hold_off(key: str, seconds: float) -> None:
    """Lets no request start under this key for so long."""
    with _lock:
        _next_start[key] = max(_next_start.get(key, 0), time.monotonic() + seconds)
