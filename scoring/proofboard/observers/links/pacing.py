"""Turns at a host. They are shared by the whole process, so that a second checker does not double the load."""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager

_lock = threading.Lock()
_seats: dict[tuple[str, int], threading.Semaphore] = {}
_next_start: dict[str, float] = {}


@contextmanager
def turn(keys: Sequence[str], seats: int, gap: float, stop: threading.Event) -> Iterator[None]:
    """Waits for a seat under every key, and for `gap` seconds since the last start. Give the keys in one order."""
    with ExitStack() as stack:
        for key in keys:
            stack.enter_context(_seats.setdefault((key, seats), threading.Semaphore(seats)))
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
    with _lock:
        _next_start[key] = max(_next_start.get(key, 0), time.monotonic() + seconds)
