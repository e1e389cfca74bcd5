"""Prepares an item's clues for a reader: puts them in document order, and gives any set of them as texts and crops.

A task lists the clues through `Gates` in tasks/abilities.py.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from proofboard.board.benchmark import Benchmark, Item
from proofboard.board.context import passages_of
from proofboard.board.documents.document import Document
from proofboard.files.fields import normalized
from proofboard.observers.pdf import Page
from proofboard.queries import Box, Crop
from proofboard.tasks.abilities import Clue

WHOLE_PAGE: Box = (0, 0, 1000, 1000)
_ELLIPSIS = re.compile(r"\.\.\.|…")


def _letters(text: str) -> str:
    """A text's letters and digits, which a line break, a ligature or another kind of quotation mark leaves alone."""
    return re.sub(r"[\W_]+", "", normalized("NFKC", text).casefold())


def _overlap(a: Clue, b: Clue) -> bool:
    one, other = a.box or WHOLE_PAGE, b.box or WHOLE_PAGE
    share_area = max(one[0], other[0]) < min(one[2], other[2]) and max(one[1], other[1]) < min(one[3], other[3])
    return (a.document, a.page) == (b.document, b.page) and share_area


class Sources:
    """The contexts and documents of a version's items. A document is read when it is first needed."""

    def __init__(self, benchmark: Benchmark) -> None:
        self._documents = benchmark.documents
        self._letters_of = lru_cache(maxsize=64)(lambda name: _letters(self._documents[name].text()))
        self._page = lru_cache(maxsize=64)(self._read_page)

    def letters(self, item: Item) -> str:
        """The letters of an item's context and documents, in order. Raises `ServiceError` if one cannot be had."""
        texts: list[str] = []
        title = ""
        for passage in passages_of(item.context):
            texts += [passage.text] if passage.title == title else [passage.title, passage.text]
            title = passage.title
        known = (name for name in item.documents if name in self._documents)
        return _letters("".join(texts)) + "".join(map(self._letters_of, known))

    @staticmethod
    def find(text: str, letters: str) -> int | None:
        """Where a quote starts in a source's `letters`, or None if it is not there. An ellipsis skips any part."""
        starts = [letters.find(_letters(part)) for part in _ELLIPSIS.split(text) if _letters(part)]
        return starts[0] if starts and min(starts) >= 0 else None

    def in_order(self, item: Item, clues: Sequence[Clue]) -> list[int]:
        """The positions of the clues in document order, as the gold's own order may be that of the reasoning.

        Texts stay as they are listed unless all are found in the item's source.
        """
        places: Sequence[tuple[float, ...]] = list(self._places(item, clues)) if len(clues) > 1 else ()
        return sorted(range(len(clues)), key=places.__getitem__ if len(places) == len(clues) else None)

    def _places(self, item: Item, clues: Sequence[Clue]) -> Iterator[tuple[float, ...]]:
        """A sort key for each clue whose place in the source is known."""
        passages, letters = list(passages_of(item.context)), None
        for clue in clues:
            if clue.page:
                left, top, _, _ = clue.box or WHOLE_PAGE
                yield item.documents.index(clue.document) if clue.document else 0, clue.page, top, left
            elif clue.passage:
                yield -1, passages.index(clue.passage)
            else:
                letters = self.letters(item) if letters is None else letters
                if (start := self.find(clue.text, letters)) is not None:
                    yield -1, start

    def page_source(self, clue: Clue) -> Document | None:
        """The document with a clue's page, or None if it is on no page that the board has."""
        document = self._documents.get(clue.document or "")
        return document if clue.page and document and document.has_pages else None

    def can_show(self, clues: Sequence[Clue] | None) -> bool:
        """Whether there are clues, and each has a page or a text."""
        return bool(clues) and all(clue.text or self.page_source(clue) for clue in clues or ())

    def shown(self, clue: Clue, hidden: Sequence[Clue], as_text: bool) -> str | Crop:
        """A clue as the reader gets it while the `hidden` ones are left out. An empty text if nothing is left of it.

        A place is a crop or, `as_text`, the words under it. Either lacks whatever a hidden place covers.
        """
        if not (clue.page and clue.document and (document := self.page_source(clue))):
            return clue.text
        box, masks = (
            clue.box or WHOLE_PAGE,
            tuple(each.box or WHOLE_PAGE for each in hidden if each.page and _overlap(clue, each)),
        )
        if not as_text:
            return Crop(document.checksum, clue.page, box, masks)
        page = self._page(clue.document, clue.page)
        if not page.words_in(box):
            return clue.text
        return Page(tuple(word for word in page.words if not any(map(word.lies_in, masks)))).region(box).text

    def _read_page(self, name: str, number: int) -> Page:
        document = self._documents[name]
        return Page(()) if document.is_image else Page.read(document.file(), number)
