"""Cuts an item's documents into passages (sentences, table rows and chart values) and indexes them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sample.baselines.blocks import Block, Piece, read_blocks
from sample.baselines.bm25 import Index
from sample.baselines.words import sentences, terms

_CAPTION = re.compile(r"(?:Table|Figure|表|图) ?\d+\.? ")


@dataclass(frozen=True)
class Place:
    doc: int
    page: int
    box: tuple[int, int, int, int]


@dataclass(frozen=True)
class Passage:
    """`cells` pairs each column's name with its value, where the passage is a table row."""

    place: Place
    text: str
    cells: tuple[tuple[str, str], ...] = ()


class Library:
    """The passages of one item's documents."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.passages = list(passages)
        self.places = list(dict.fromkeys(passage.place for passage in self.passages))
        self.index = Index(passage.text for passage in self.passages)

    def search(self, query: str, count: int) -> list[Passage]:
        return [self.passages[position] for position in self.index.ranked(terms(query))[:count]]


@cache
def library_of(paths: tuple[Path, ...]) -> Library:
    return Library(
        passage
        for doc, path in enumerate(paths, 1)
        for block in read_blocks(path)
        for passage in _passages(block, Place(doc, block.page, block.box))
    )


def _passages(block: Block, place: Place) -> Iterator[Passage]:
    first, last = block.lines[0][0].text, block.lines[-1][0].text
    if _CAPTION.match(first):
        head = [piece.text for piece in block.lines[1]]
        for line in block.lines[2:]:
            cells = tuple(zip(head, (piece.text for piece in line), strict=False))
            yield Passage(place, ", ".join(f"{name}: {value}" for name, value in cells) + ".", cells)
    elif caption := _CAPTION.match(last):
        for label, value in _plotted(block.lines[:-1]):
            yield Passage(place, f"{last[caption.end() :]}: {label.text}, {value.text}.")
    else:
        # A first line in smaller type than the rest is a label, not part of the first sentence.
        lines = [" ".join(p.text for p in line) for line in block.lines if line[0].size >= block.lines[-1][0].size]
        for sentence in sentences((" " if first.isascii() else "").join(lines)):
            yield Passage(place, sentence)


def _plotted(lines: tuple[tuple[Piece, ...], ...]) -> list[tuple[Piece, Piece]]:
    """Each label of a chart with its value, which is printed either beside it or above it."""
    if all(len(line) == 2 for line in lines):
        return [(line[0], line[1]) for line in lines]
    values = sorted((piece for line in lines[:-1] for piece in line), key=lambda piece: piece.left)
    return list(zip(lines[-1], values, strict=False))
