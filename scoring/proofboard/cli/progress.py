"""Shows one progress bar for a whole run, with what is being worked on and the time left."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from proofboard.cli.terminal import say

if TYPE_CHECKING:
    from rich.progress import Progress

_DRAW_SECONDS, _LOG_SECONDS = 0.1, 20


class Bar:
    """A bar that counts entries or, in a run that scores none, the steps of its work.

    A log gets a line now and then in place of the bar, unless `is_secret` says that the counts must not be public.
    """

    def __init__(self, planned: Mapping[str, int], is_secret: Callable[[], bool]) -> None:
        self._due, self._done = dict(planned), dict.fromkeys(planned, 0)
        self._is_secret, self._is_terminal = is_secret, sys.stderr.isatty()
        self._version, self._began = "", time.monotonic()
        self._pause = _DRAW_SECONDS if self._is_terminal else _LOG_SECONDS
        self._next = self._began + self._pause

    def entries(self, version: str, done: int, due: int) -> None:
        """Takes note of how many of a version's entries are scored."""
        self._version, self._due[version] = version, due
        self._done[version] = max(done, self._done.get(version, 0))
        self("", 0, 1)

    def __call__(self, label: str, done: int, due: int) -> None:
        """Takes note of how far one piece of work is, such as a judge's work on one entry."""
        if (now := time.monotonic()) < self._next:
            return
        self._next = now + self._pause
        total, finished = sum(self._due.values()), sum(self._done.values())
        parts = [self._version, f"{label}: {done:,} of {due:,}" if label else ""]
        if finished < total:
            parts.append(f"{finished:,} of {total:,} entries")
            share = (finished + done / due) / total if self._version else 0
        else:
            share = done / due
        if share and (finished < total or not total):
            minutes, seconds = divmod(round((now - self._began) * (1 - share) / share), 60)
            parts.append(f"{minutes}:{seconds:02} left")
        self._show(", ".join(filter(None, parts)), share)

    def _show(self, text: str, share: float) -> None:
        if self._is_terminal:
            self._drawn.update(self._drawn.task_ids[0], description=text, completed=share, refresh=True)
        elif not self._is_secret():
            say(text)

    @cached_property
    def _drawn(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        # With no thread to redraw it, since workers are forked only while the process has none.
        bar = Progress(
            BarColumn(bar_width=20),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        bar.add_task("", total=1)
        bar.start()
        return bar

    def close(self) -> None:
        if "_drawn" in vars(self):
            self._drawn.stop()


@contextmanager
def progress_bar(planned: Mapping[str, int] = {}, is_secret: Callable[[], bool] = lambda: False) -> Iterator[Bar]:
    """Yields a bar, and clears it at the end. `planned` has the number of entries of each version that is to come."""
    bar = Bar(planned, is_secret)
    try:
        yield bar
    finally:
        bar.close()
