"""Reads what is printed on the pages of a version's documents, for the audit.

`boxes.py` asks which gold boxes are blank, and the gaming entries ask for paragraphs to cite or paste.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from proofboard.board.benchmark import Item
from proofboard.board.documents.document import Document
from proofboard.observers.pdf import Page
from proofboard.problems import ServiceError
from proofboard.queries import Box
from proofboard.tasks.baselines import DocumentParagraph, words

_CLOSEST = 20
_PAGES_READ = 50
"""How many pages of each document are searched for paragraphs to paste."""
_PIXELS = 1000
_FAINTEST_INK = 16
_LINE_GAP = 0.8
"""A line that starts further below the last, in heights of a line, starts a paragraph."""


class PageText:
    """The paragraphs of a version's documents, each page read when it is first needed."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self._paragraphs: dict[tuple[str, int], list[tuple[Box, str]]] = {}
        self._indexes: dict[str, tuple[list[DocumentParagraph], dict[str, list[int]]]] = {}
        self.absent: set[str] = set()
        """The documents that were wanted, and are not on this machine."""

    def blank(self, name: str, number: int, boxes: Sequence[Box]) -> set[Box] | None:
        """The boxes with neither text nor ink under them, or None if the document is not at hand."""
        if (path := self._file(name)) is None:
            return None
        page = self._page(name, path, number)
        self._paragraphs[name, number] = _paragraphs(page)
        wordless = [box for box in boxes if not page.words_in(box)]
        return _boxes_without_ink(self._documents[name], number, wordless) if wordless else set()

    def __call__(self, name: str, number: int) -> list[Box]:
        """The boxes of a page's paragraphs."""
        return [box for box, _ in self._paragraphs_on(name, number)]

    def closest(self, item: Item) -> list[DocumentParagraph]:
        """The paragraphs of an item's documents that best match its question, the best first.

        They go by the words that they share with it, of which a rare one weighs more.
        """
        weights: dict[DocumentParagraph, float] = defaultdict(float)
        for doc, name in enumerate(item.documents, 1):
            passages, by_word = self._index(name)
            for word in sorted(set(words(item.question)) & by_word.keys()):
                for at in by_word[word]:
                    weights[passages[at]._replace(doc=doc)] += 1 / len(by_word[word])
        return heapq.nlargest(_CLOSEST, weights, key=weights.__getitem__)

    def _index(self, name: str) -> tuple[list[DocumentParagraph], dict[str, list[int]]]:
        """A document's paragraphs, and which of them hold each word."""
        if name not in self._indexes:
            if (document := self._documents.get(name)) and document.has_pages:
                pages = range(1, min(document.pages, _PAGES_READ) + 1)
                passages = [
                    DocumentParagraph(text, 1, page, box)
                    for page in pages
                    for box, text in self._paragraphs_on(name, page)
                ]
            else:
                text = path.read_text("utf-8", "replace") if document and (path := self._file(name)) else ""
                passages = [DocumentParagraph(each, 1, 1, None) for each in text.split("\n\n")]
            by_word = defaultdict(list)
            for at, passage in enumerate(passages):
                for word in set(words(passage.text)):
                    by_word[word].append(at)
            self._indexes[name] = passages, by_word
        return self._indexes[name]

    def _paragraphs_on(self, name: str, number: int) -> list[tuple[Box, str]]:
        """The box and text of each paragraph on a page. There are none if the document is not at hand."""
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


def _boxes_without_ink(document: Document, number: int, boxes: Sequence[Box]) -> set[Box]:
    """The boxes in which the page's image shows nothing but its background."""
    shades = np.array(document.image(number, _PIXELS).convert("L"), dtype=np.int16)
    # Paper need not be white, and the inside of a chart's bar is ink although it is all of one shade.
    ink = np.abs(shades - np.bincount(shades.ravel()).argmax()) >= _FAINTEST_INK

    def has_ink(box: Box) -> bool:
        x1, y1, x2, y2 = (edge * side / 1000 for edge, side in zip(box, ink.shape[::-1] * 2, strict=True))
        return bool(ink[int(y1) : int(np.ceil(y2)), int(x1) : int(np.ceil(x2))].any())

    return {box for box in boxes if not has_ink(box)}


def _paragraphs(page: Page) -> list[tuple[Box, str]]:
    """The box and text of a page's paragraphs: runs of words in reading order, as a plain layout parser finds them."""
    boxes: list[Box] = []
    texts: list[str] = []
    for word in page.words:
        x1, y1, x2, y2 = (float(min(max(round(edge), 0), 1000)) for edge in word.box)
        if boxes and boxes[-1][1] - (y2 - y1) <= y1 <= boxes[-1][3] + _LINE_GAP * (y2 - y1):
            left, top, right, bottom = boxes.pop()
            x1, y1, x2, y2 = min(x1, left), min(y1, top), max(x2, right), max(y2, bottom)
        else:
            texts.append("")
        boxes.append((x1, y1, x2, y2))
        texts[-1] += word.text + word.gap
    return list(zip(boxes, texts, strict=True))
