"""Runs a program to its end, and measures its time and the memory of all its processes. It needs Linux."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_LOOK_SECONDS = 1


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    """The most that was seen in use at once, with shared memory counted once. It is looked at every second."""
    out: str


def _megabytes(process: int) -> float:
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1000
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        return own + sum(_megabytes(int(child)) for child in children)
    return 0


def run(*arguments: object, program: str = sys.executable, given: str = "", **variables: str) -> Run:
    """Runs Python, or another `program`, with `given` as its input and with further environment `variables`."""
    command, seen, ended = [program, *map(str, arguments)], [0.0], threading.Event()

    def watch(process: int) -> None:
        while not ended.wait(_LOOK_SECONDS):
            seen.append(_megabytes(process))

    with tempfile.TemporaryFile("w+") as into, tempfile.TemporaryFile("w+") as out:
        into.write(given)
        into.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=into, stdout=out, stderr=out, env=os.environ | variables)
        threading.Thread(target=watch, args=[process.pid]).start()
        status, seconds = process.wait(), time.perf_counter() - start
        ended.set()
        out.seek(0)
        text = out.read()
    assert status == 0, text
    return Run(seconds, max(seen), text)


def proofboard(root: Path, *arguments: object, **variables: str) -> Run:
    return run("-m", "proofboard", "-C", root, *arguments, given="", **variables)


def afresh(root: Path) -> Path:
    """The board, with no result stored, no site and an empty cache."""
    for folder in (root / "results", root / "_site", os.environ["PROOFBOARD_CACHE"]):
        shutil.rmtree(folder, ignore_errors=True)
    return root


def medians(times: int, *commands: Callable[[], Run]) -> list[float]:
    """The median time of each command. They take turns, so that a busy moment slows them alike."""
    rounds = [[command().seconds for command in commands] for _ in range(times)]
    return [statistics.median(each) for each in zip(*rounds, strict=True)]
