"""The parts of a source: its documents, and the questions and claims about them."""

import re
from dataclasses import dataclass
from typing import Literal

Cells = tuple[str, ...]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    key: str
    text: str
    aside: bool = False

    def statements(self) -> list[str]:
        return re.split(r"(?<=\.) (?=[A-Z])", self.text)


@dataclass(frozen=True)
class Table:
    key: str
    caption: str
    head: Cells
    rows: tuple[Cells, ...]

    def statements(self) -> list[str]:
        return [
            ", ".join(f"{name}: {cell}" for name, cell in zip(self.head, row, strict=True)) + "." for row in self.rows
        ]


@dataclass(frozen=True)
class Chart:
    key: str
    caption: str
    shape: Literal["bars", "columns", "line"]
    rows: tuple[Cells, ...]

    def statements(self) -> list[str]:
        subject = self.caption.partition(". ")[2]
        return [f"{subject}: {label}, {value}." for label, value in self.rows]


Evidence = Paragraph | Table | Chart
Block = Heading | Evidence


@dataclass(frozen=True)
class Document:
    file: str
    title: str
    pages: tuple[tuple[Block, ...], ...]


@dataclass(frozen=True)
class Question:
    """`crucial` and `supporting` are keys of blocks."""

    geometry: str
    text: str
    answer: str
    crucial: tuple[str, ...]
    supporting: tuple[str, ...] = ()
    general_knowledge: bool = False


@dataclass(frozen=True)
class Claim:
    text: str
    label: str
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """One fictional organisation. Its items share documents, so they form one cluster."""

    name: str
    organisation: str
    published: str
    language: str
    domain: str
    typeface: str
    accent: str
    documents: tuple[Document, ...]
    questions: tuple[Question, ...]
    claims: tuple[Claim, ...]
