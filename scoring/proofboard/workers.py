"""Spreads work that costs nothing over the machine's cores, and gives its results in order.

Workers only save time. Whatever one fails at is done again in this process, so results and errors are the same with any
number of them. score/entries.py scores entries this way, and pages/explorer/bundle.py packs their answers.
"""

import gc
import math
import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from proofboard.problems import InputError, Problem, quoted

VARIABLE = "PROOFBOARD_WORKERS"
WORTH_SECONDS = {"fork": 0.25, "spawn": 4.0}
"""How much work must be left for workers to pay for their start, by the way in which they are started."""
_MOST_BY_DEFAULT = 8  # Each holds one entry's predictions in memory.

is_command_line = False
"""Whether the main program is ours. A worker that is not forked imports it again, which a script may not expect."""

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_job: tuple[Callable[[Any], Any], Sequence[Any]]


def in_order(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], here: Callable[[_Task], _Result] | None = None
) -> Iterator[_Result]:
    """Yields `work(task)` for each task. It begins in this process, and starts workers if the rest would take long.

    `here` stands in for `work` in this process, and is called in no fixed order.
    `work` and the tasks must be picklable, and so must the results.
    """
    here, count, spent = here or work, worker_count(), 0.0
    start_method = cache(_start_method)
    for done, task in enumerate(tasks):
        left = len(tasks) - done
        expected = spent / done * left if done and min(count, left) > 1 else -math.inf
        method = start_method() if expected > min(WORTH_SECONDS.values()) else None
        if method and expected > WORTH_SECONDS[method]:
            yield from _by_workers(work, tasks[done:], here, method, min(count, left))
            return
        start = time.perf_counter()
        result = here(task)
        spent += time.perf_counter() - start
        yield result


def worker_count() -> int:
    """The most processes to work in, this one included: as many as the environment says, or else one for each core."""
    if given := os.environ.get(VARIABLE, "").strip():
        if not (given.isdecimal() and len(given) < 4 and int(given)):
            raise InputError(Problem(f"is {quoted(given)}", "Give a number of processes, from 1.", field=VARIABLE))
        return int(given)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_BY_DEFAULT)


def _start_method() -> str | None:
    """A fork starts at once, but is safe only on Linux, and only while the process has no other thread."""
    if sys.platform == "linux" and threading.active_count() == 1:
        # A library that is ready for forks, as NumPy's OpenBLAS is, ends its threads at the first.
        with suppress(OSError), warnings.catch_warnings(action="ignore"):
            os.waitpid(os.fork() or os._exit(0), 0)
        if len(list(Path("/proc/self/task").glob("*"))) == 1:
            return "fork"
    return "spawn" if is_command_line else None


def _by_workers(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], here: Callable[[_Task], _Result], method: str, count: int
) -> Iterator[_Result]:
    """Shares the tasks among `count` processes, of which this is one. Each takes the next task when it is free."""
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    waiting, results = deque(range(len(tasks))), {position: Future[_Result]() for position in range(len(tasks))}

    def take(do: Callable[[int], _Result]) -> bool:
        """Does the next task, and returns whether there was one."""
        try:
            position = waiting.popleft()
        except IndexError:
            return False
        try:
            results[position].set_result(do(position))
        except Exception as error:
            results[position].set_exception(error)
        return True

    def feed() -> None:
        while take(lambda position: pool.submit(_do, position).result()):
            pass

    feeders = []
    with ExitStack() as stack:
        # Where no worker can be started, this process takes every task.
        with suppress(Exception):
            pool = stack.enter_context(
                ProcessPoolExecutor(count - 1, get_context(method), _begin, (work, tasks, method))
            )
            # The first submission forks the workers, which has to come before the threads.
            pool.submit(int)
            feeders = [threading.Thread(target=feed) for _ in range(count - 1)]
        for feeder in feeders:
            feeder.start()
            stack.callback(feeder.join)
        stack.callback(waiting.clear)
        for position, task in enumerate(tasks):
            while not results[position].done() and take(lambda own: here(tasks[own])):
                pass
            has_failed = results[position].exception()
            # A result is let go once it is yielded, so that memory does not grow with the number of tasks.
            result = results.pop(position)
            yield here(task) if has_failed else result.result()


def _begin(work: Callable[[Any], Any], tasks: Sequence[Any], method: str) -> None:
    """Prepares a worker, which leaves Ctrl+C to its parent and never outlives it."""
    global _job
    _job = work, tasks
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if method == "fork":
        # A search for cycles would touch, and so copy, all the memory that is shared with the parent.
        gc.freeze()
        _reopen_files()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _reopen_files() -> None:
    """Gives a forked worker its own position in each file that is being read, such as WordNet's or a PDF."""
    if sys.platform == "linux":
        import fcntl

        for link in list(Path("/proc/self/fd").iterdir()):
            old = int(link.name)
            if link.is_file() and fcntl.fcntl(old, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
                new = os.open(link, os.O_RDONLY)
                os.lseek(new, os.lseek(old, 0, os.SEEK_CUR), os.SEEK_SET)
                os.dup2(new, old)
                os.close(new)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(position: int) -> Any:
    work, tasks = _job
    return work(tasks[position])
