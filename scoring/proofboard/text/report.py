"""Holds a report of paragraphs, tables and lists that reads the same on a terminal and in a comment on GitHub."""

import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.problems import Problem, condense, printable
from proofboard.text.display import for_github

_CUT = "\n\nThe rest is cut, as a comment holds no more. `proofboard preview` prints it all.\n"
_LONGEST_LINE = 2_000


@dataclass(frozen=True)
class ReportTable:
    rows: Sequence[Sequence[str]]
    """The cells of each row, with the header first."""


@dataclass(frozen=True)
class ReportLines:
    """A list with a bullet for each line."""

    lines: Sequence[str]


Block = str | ReportTable | ReportLines


@dataclass(frozen=True)
class Report:
    blocks: Sequence[Block] = ()
    """They hold plain text throughout, and nothing in them is taken as Markdown."""

    def __add__(self, other: "Report") -> "Report":
        return Report([*self.blocks, *other.blocks])

    def markdown(self, limit: int | None = None) -> str:
        """The report as Markdown of at most `limit` bytes. It is cut between lines, so no markup is left open."""
        lines = [line for block in self.blocks for line in [*_lines(block), ""]]
        if limit is None or len("\n".join(lines).encode()) <= limit:
            return "\n".join(lines)
        kept = bisect.bisect(
            range(len(lines)), limit, key=lambda count: len(("\n".join(lines[:count]) + _CUT).encode())
        )
        return "\n".join(lines[: max(kept - 1, 0)]).rstrip("\n") + _CUT


def problems_report(problems: Iterable[Problem], root: Path) -> Report:
    lines = [problem.describe(root) for problem in condense(problems)]
    return Report([ReportLines(lines)] if lines else [])


def _text(text: str) -> str:
    return for_github(printable(text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "..."))


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, ReportTable):
        header, *rows = ([_text(cell) for cell in row] for row in block.rows)
        yield from (f"| {' | '.join(row)} |" for row in [header, [":---", *["---:"] * (len(header) - 1)], *rows])
    elif isinstance(block, ReportLines):
        yield from (f"- {_text(line)}" for line in block.lines)
    else:
        yield _text(block)
