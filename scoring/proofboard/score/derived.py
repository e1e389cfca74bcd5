"""Results that can be derived again at no cost, stored only to save time.

Each file names a hash of its inputs and of the scorer's own code. One that names another is out of date and is never
used, so a stale score cannot be shown as current.
"""

import inspect
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from proofboard.board.frozen import STANDINGS
from proofboard.board.layout import Board
from proofboard.board.writing import digest, to_json, write_file
from proofboard.score.definition import Definition
from proofboard.score.desk import Desk
from proofboard.source_code import PACKAGE, code_digest

FORMAT = 1

_SCORER = ("queries.py", "board/**/*.py", "tasks/**/*.py", "observers/**/*.py", "score/*.py", "contamination/*.py")


@cache
def scorer_digest(task: type) -> str:
    """With all the code of the package that a task comes from, if that is not ours."""
    file, home = Path(inspect.getfile(task)), sys.modules.get(task.__module__.partition(".")[0])
    folders = [] if file.resolve().is_relative_to(PACKAGE) else getattr(home, "__path__", [])
    return code_digest(_SCORER, file, *sorted(path for folder in folders for path in Path(folder).rglob("*.py")))


def forget_derived(board: Board) -> None:
    """For when observations have changed, which the files' hashes do not cover."""
    for pattern in ("scores/*.json", "*probes/*.json", "echo.json", STANDINGS):
        for path in list(board.results.glob(f"*/*/{pattern}")):
            path.unlink(missing_ok=True)


def derived(path: Path, definition: Definition, desk: Desk, inputs: object, derive: Callable[[], Any]) -> Any:
    """The JSON value that `derive` returns, from `path` if that is current."""
    # Even encrypted, the size of a file of item scores would tell how many are right.
    if definition.benchmark.seal or desk.fresh:
        return derive()
    wanted = {"format": FORMAT, "inputs": digest([definition.digest, scorer_digest(type(definition.task)), inputs])}
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(path.read_bytes())
        if all(stored[key] == value for key, value in wanted.items()):
            return stored["result"]
    result = derive()
    write_file(path, to_json(wanted | {"result": result}) + "\n")
    return result
