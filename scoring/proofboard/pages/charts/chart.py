"""A chart: a question, its answer, a figure, and the same numbers as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from proofboard.score.entries import Entry
from proofboard.standings.standings import Score
from proofboard.text import display


class TableCell(NamedTuple):
    text: str
    small: str = ""

    @classmethod
    def of(cls, score: Score | None) -> "TableCell":
        return cls(shown(score), display.interval(score))


class SeriesStyle(NamedTuple):
    """How a series is drawn, and how the key shows it. Each has a shape of its own, for those who see no colour."""

    symbol: str
    glyph: str
    colour: str


@dataclass(frozen=True, kw_only=True)
class Chart:
    id: str
    question: str
    answer: Sequence[str]
    """Sentences."""
    note: Sequence[str]
    """Sentences on how to read the figure."""
    figure: dict[str, Any]
    key: Sequence[tuple[SeriesStyle, str]] = ()
    columns: Sequence[TableCell]
    rows: Sequence[tuple[Entry, Sequence[TableCell]]]
    least_width: int = 0
    """In pixels. On a narrower screen the figure scrolls."""


def shown(score: Score | None) -> str:
    return display.figure(score.value, score.metric) if score else display.NOTHING
