"""Defines what a chart holds, for templates/parts/chart.j2 to print."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from proofboard.analyses.estimates import Figure
from proofboard.files.canonical import to_json
from proofboard.language import tr
from proofboard.score.entries import Entry
from proofboard.standings.standings import Score
from proofboard.text import display


class TableCell(NamedTuple):
    """A cell of a chart's table: a text, and a smaller one after it, such as a score's interval."""

    text: str
    small: str = ""

    @classmethod
    def of(cls, score: Score | None) -> "TableCell":
        return cls(score_text(score), display.interval(score))

    @classmethod
    def of_share(cls, share: Figure | None) -> "TableCell":
        if share is None:
            return cls(display.NOTHING)
        return cls(display.percent(share.value), f"{display.percent(share.low)}–{display.percent(share.high)}")

    @classmethod
    def of_gap(cls, gap: Figure | None) -> "TableCell":
        """A difference of two shares."""
        if gap is None:
            return cls(display.NOTHING)
        return cls(
            display.points(gap.value), tr("{low} to {high}", low=display.points(gap.low), high=display.points(gap.high))
        )


class SeriesStyle(NamedTuple):
    """How a series is drawn, and how the key shows it. Each has a shape of its own, for those who see no colour."""

    symbol: str
    glyph: str
    colour: str


@dataclass(frozen=True, kw_only=True)
class Chart:
    """A question, its answer, a figure, and the same numbers as a table."""

    id: str
    question: str
    answer: Sequence[str]
    """Sentences that answer the question."""
    note: Sequence[str]
    """Sentences on how to read the figure."""
    figure: dict[str, Any]
    key: Sequence[tuple[SeriesStyle, str]] = ()
    columns: Sequence[TableCell]
    rows: Sequence[tuple[Entry | str, Sequence[TableCell]]]
    """Each row starts with an entry, or with a text in the place of one."""
    least_width: int = 0
    """The width in pixels that the figure needs. On a narrower screen it scrolls."""
    is_stacked: bool = False
    """Whether a phone shows each row of the table as a block."""

    @property
    def file(self) -> tuple[str, str]:
        """The figure's file: its path from the version's folder, and its content."""
        return f"data/charts/{self.id}.json", to_json(self.figure)


def score_text(score: Score | None) -> str:
    """A score's value as the tables print it, or the mark for a missing one."""
    return display.figure(score.value, score.metric) if score else display.NOTHING
