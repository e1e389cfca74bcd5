"""Prints for every command: results go to standard output, and progress and messages to standard error.

Each line is first made safe for a terminal, and for the log of a workflow.
"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from proofboard.problems import Problem, condense, printable

INPUT_AT_FAULT, INCOMPLETE = 1, 3
"""Exit statuses."""


def _safe_line(text: str) -> str:
    # GitHub Actions obeys a line that starts with "::", and "##[" anywhere.
    text = printable(text).replace("##[", "## [")
    return f"'{text}" if text.lstrip().startswith("::") else text


def say(message: str) -> None:
    """Prints a message on standard error."""
    print(_safe_line(message), file=sys.stderr)


def show(result: str) -> None:
    """Prints a line of a result on standard output."""
    print(_safe_line(result))


def short_path(path: Path) -> str:
    """Returns a path for printing, relative to the current folder if it lies inside that."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def report(problems: Iterable[Problem], kind: str = "error") -> None:
    """Prints problems as messages that start with `kind`. A fault that many rows share is told once."""
    for problem in condense(problems):
        say(f"{kind}: {problem.describe(Path.cwd())}")


def show_table(rows: Sequence[Sequence[str]], left: int) -> None:
    """Prints a header and rows at their full width, with the column `left` flush left and the others flush right."""
    from rich.cells import cell_len

    cells = [[_safe_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = [(cell, " " * (width - cell_len(cell))) for cell, width in zip(row, widths, strict=True)]
        show("  ".join(cell + pad if at == left else pad + cell for at, (cell, pad) in enumerate(padded)).rstrip())
