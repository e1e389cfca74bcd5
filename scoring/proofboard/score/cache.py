"""Caches results that can be derived again at no cost, such as item scores, only to save time.

Each file names a hash of its inputs and of the scorer: the whole package, a plug-in's code, and the libraries. One that
names another is out of date and is never used, so a stale score cannot be shown as current.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from proofboard.board.frozen import STANDINGS
from proofboard.board.layout import Board
from proofboard.files.atomic import write_file
from proofboard.files.canonical import digest
from proofboard.observers.runner import Runner
from proofboard.score.definition import Definition
from proofboard.source_code import scorer_digest

FORMAT = 1


def clear_cached(board: Board) -> None:
    """Deletes every cached result. Call it when observations have changed, which the files' hashes do not cover."""
    for pattern in ("scores/*.json", "oracles/*.json", "*probes/*.json", "echo.json", STANDINGS):
        for path in list(board.results.glob(f"*/*/{pattern}")):
            path.unlink(missing_ok=True)


def cached(path: Path, definition: Definition, runner: Runner, inputs: object, derive: Callable[[], Any]) -> Any:
    """The JSON value that `derive` returns: read from `path` if that is current, and otherwise derived and stored."""
    # Even encrypted, the size of a file of item scores would tell how many are right.
    if definition.benchmark.seal or runner.fresh:
        return derive()
    wanted = {"format": FORMAT, "inputs": digest([definition.digest, scorer_digest(type(definition.task)), inputs])}
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = from_json(path.read_bytes())
        if all(stored[key] == value for key, value in wanted.items()):
            return stored["result"]
    result = derive()
    write_file(path, to_json(wanted | {"result": result}) + b"\n")
    return result
