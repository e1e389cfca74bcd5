"""What is printed on the pages of a version's documents."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from proofboard.board.documents import Document
from proofboard.observers.pdf import Page
from proofboard.problems import ServiceError
from proofboard.queries import Box

_PIXELS = 1000
_FAINTEST_INK = 16
_LINE_GAP = 0.8
"""A line that starts further below the last, in heights of a line, starts a paragraph."""


class Paper:
    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self._paragraphs: dict[tuple[str, int], list[Box]] = {}
        self.absent: set[str] = set()
        """The documents that were wanted, and are not on this machine."""

    def blank(self, name: str, number: int, boxes: Sequence[Box]) -> set[Box] | None:
        """The boxes with neither text nor ink under them, or None if the document is not at hand."""
        if (path := self._file(name)) is None:
            return None
        page = self._page(name, path, number)
        self._paragraphs[name, number] = _paragraphs(page)
        wordless = [box for box in boxes if not page.words_in(box)]
        return _inkless(self._documents[name], number, wordless) if wordless else set()

    def paragraphs(self, name: str, number: int) -> list[Box]:
        if (name, number) not in self._paragraphs:
            path = self._file(name)
            self._paragraphs[name, number] = _paragraphs(self._page(name, path, number)) if path else []
        return self._paragraphs[name, number]

    def _page(self, name: str, path: Path, number: int) -> Page:
        return Page(()) if self._documents[name].is_image else Page.read(path, number)

    def _file(self, name: str) -> Path | None:
        try:
            return None if name in self.absent else self._documents[name].file()
        except ServiceError:
            self.absent.add(name)
            return None


def _inkless(document: Document, number: int, boxes: Sequence[Box]) -> set[Box]:
    shades = np.array(document.image(number, _PIXELS).convert("L"), dtype=np.int16)
    # Paper need not be white, and the inside of a chart's bar is ink although it is all of one shade.
    ink = np.abs(shades - np.bincount(shades.ravel()).argmax()) >= _FAINTEST_INK

    def has_ink(box: Box) -> bool:
        x1, y1, x2, y2 = (edge * side / 1000 for edge, side in zip(box, ink.shape[::-1] * 2, strict=True))
        return bool(ink[int(y1) : int(np.ceil(y2)), int(x1) : int(np.ceil(x2))].any())

    return {box for box in boxes if not has_ink(box)}


def _paragraphs(page: Page) -> list[Box]:
    """Runs of words in reading order, as a plain layout parser would find them."""
    found: list[Box] = []
    for word in page.words:
        x1, y1, x2, y2 = (float(min(max(round(edge), 0), 1000)) for edge in word.box)
        if found and found[-1][1] - (y2 - y1) <= y1 <= found[-1][3] + _LINE_GAP * (y2 - y1):
            left, top, right, bottom = found.pop()
            x1, y1, x2, y2 = min(x1, left), min(y1, top), max(x2, right), max(y2, bottom)
        found.append((x1, y1, x2, y2))
    return found
