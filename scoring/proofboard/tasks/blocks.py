"""The kinds of block in which a task describes an item and its answers in the item explorer.

All their text is plain text. `quotes` marks a block that may be copied from the benchmark's documents, which is left
out wherever those are not shown.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from proofboard.board.context import Passage
from proofboard.language import translation
from proofboard.queries import Box
from proofboard.tasks.outcomes import Outcome


@dataclass(frozen=True)
class Text:
    title: str
    text: str
    quotes: bool = False


@dataclass(frozen=True)
class Texts:
    """A numbered list of texts."""

    title: str
    texts: Sequence[str]
    quotes: bool = False


@dataclass(frozen=True)
class Ruling:
    """One verdict on a subject, with who or what gave it."""

    by: str
    verdict: str
    good: bool | None
    """Whether the verdict is for the entry or against it; None if it is neither."""
    reason: str = ""


@dataclass(frozen=True)
class Decision:
    """One subject, such as a criterion or a citation, with each ruling on it."""

    subject: str
    rulings: Sequence[Ruling]
    note: str = ""


@dataclass(frozen=True)
class Decisions:
    """A table with a row for each decision."""

    title: str
    rows: Sequence[Decision]
    quotes: bool = False
    """Whether the rulings' reasons may quote the documents. It says nothing of the table's other texts."""


@dataclass(frozen=True)
class Mark:
    """A labelled box on a page of a document."""

    label: str
    document: str | None
    page: int
    box: Box
    minor: bool = False


@dataclass(frozen=True)
class Places:
    """Boxes to draw on pages. Those of the gold and those of the answer are drawn together."""

    marks: Sequence[Mark]


@dataclass(frozen=True)
class Context:
    """The text that an item is answered from. It is shown once, with the passages of the gold and the answer marked."""

    passages: Sequence[Passage]


@dataclass(frozen=True)
class Passages:
    """What to mark in the context: each passage's label by its id."""

    labels: Mapping[str, str]


@dataclass(frozen=True)
class Heading:
    """A title over the blocks that follow it, such as those of one run, with how that answer fared."""

    title: str
    outcome: Outcome


Block = Heading | Text | Texts | Decisions | Places | Context | Passages


def fields_of(row: Mapping[str, Any]) -> Iterator[Block]:
    """A block for each field of a row that holds something, other than its id.

    Any field but an answer or a label is taken to quote the documents.
    """
    for name, value in row.items():
        if name != "id" and value not in (None, "", [], {}):
            title = translation(name.replace("_", " ").capitalize())
            quotes = name not in ("answer", "label")
            if isinstance(value, list):
                yield Texts(title, [_as_text(each) for each in value], quotes)
            else:
                yield Text(title, _as_text(value), quotes)


def _as_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{name}: {_as_text(each)}" for name, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_as_text, value))
    if value is None:
        return "–"
    return f"{value:.6g}" if isinstance(value, float) else str(value)
