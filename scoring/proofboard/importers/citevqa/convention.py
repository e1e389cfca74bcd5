"""Finds which way CiteVQA's gold writes its boxes and pages, by reading the text of the PDFs under the boxes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from proofboard.files.canonical import digest
from proofboard.importers.citevqa.rows import Element
from proofboard.importers.draft import Copy
from proofboard.observers.pdf import Page
from proofboard.problems import InputError, Problem
from proofboard.queries import Box

DESCRIBED_ORDER = "yxyx"

_BOXES_TO_READ = 200
_FEWEST_TRIGRAMS = 8
_MATCH, _MARGIN = 0.6, 0.2
_AGREEMENT = 0.9
# Well under all, since `content` comes from OCR and a PDF's own text may be garbled.
_TELLING_SHARE = 1 / 3
# The content of these types of element is a description or LaTeX, and not the page's text.
_WORDLESS = ("image", "figure", "chart", "equation", "formula")


class Convention(NamedTuple):
    """How boxes are written: the order of their axes, and the number of the first page."""

    box_order: str
    first_page: int

    def box(self, element: Element) -> Box:
        """An element's box with x first."""
        a, b, c, d = element.bbox
        return (b, a, d, c) if self.box_order == "yxyx" else (a, b, c, d)

    def page(self, element: Element) -> int:
        """An element's page, counted from 1."""
        return element.source_page_id + 1 - self.first_page

    def __str__(self) -> str:
        return f"{self.box_order[0]} first with pages from {self.first_page}"


_CONVENTIONS = [Convention(order, first) for order in ("yxyx", "xyxy") for first in (1, 0)]


def find_convention(
    boxes: Iterable[tuple[Copy, Element]], box_order: str | None, first_page: int | None, source: Path
) -> tuple[Convention, str]:
    """The convention that the boxes follow, and a sentence on the evidence for it.

    `box_order` and `first_page` are what the maintainer declares, which must not contradict that evidence.
    """
    votes, read = _votes(boxes)
    counts = [f"{votes[each]} hold their `content` when read {each}" for each in _CONVENTIONS if votes[each]]
    tally = ", and ".join(counts) or "none plainly holds its `content`"
    evidence = f"of {read} boxes on pages with text, {tally}"
    best = max(_CONVENTIONS, key=lambda each: votes[each])
    meant = Convention(box_order or DESCRIBED_ORDER, best.first_page if first_page is None else first_page)
    if votes[best] >= max(1, _TELLING_SHARE * read, _AGREEMENT * votes.total()):
        if meant == best:
            return best, f"Boxes are {best}: {evidence}."
        message = f"the PDFs contradict that boxes are {meant}: {evidence}"
        fix = f"If the PDFs are the right ones, pass --box-order {best.box_order} --first-page {best.first_page}."
    elif box_order and first_page is not None and votes[meant] == votes[best]:
        return meant, f"Boxes are taken as {meant} on your word, as the PDFs do not settle it: {evidence}."
    else:
        message = f"the PDFs do not settle the order of the axes and the number of the first page: {evidence}"
        fix = "Look at a few boxes in their PDFs, and pass what you find as --box-order and --first-page."
    raise InputError(Problem(message, fix, source, field="evidence"))


def _votes(boxes: Iterable[tuple[Copy, Element]]) -> tuple[Counter[Convention], int]:
    """Counts the votes for each convention, and the boxes that were read.

    A box votes for the convention under which it holds its content, if it plainly does so under no other.
    """
    from pypdfium2 import PdfiumError

    @lru_cache(maxsize=2)
    def page(copy: Copy, number: int) -> Page:
        try:
            return Page.read(copy.path, number) if 1 <= number <= (copy.listing.pages or 0) else Page(())
        except PdfiumError:
            return Page(())

    votes: Counter[Convention] = Counter()
    read = 0
    for copy, element in sorted(set(boxes), key=lambda box: digest([box[0].listing.name, box[1].model_dump()])):
        content = _trigrams(re.sub(r"</?\w+[^<>]*>", "", element.content))
        if element.type in _WORDLESS or content.total() < _FEWEST_TRIGRAMS:
            continue
        regions = {each: page(copy, each.page(element)).region(each.box(element)) for each in _CONVENTIONS}
        if not any(region.page_has_text for region in regions.values()):
            continue
        scores = Counter({each: _dice_coefficient(content, _trigrams(region.text)) for each, region in regions.items()})
        (first, top), (_, second) = scores.most_common(2)
        if top >= _MATCH and top - second >= _MARGIN:
            votes[first] += 1
        read += 1
        if read == _BOXES_TO_READ:
            break
    return votes, read


def _trigrams(text: str) -> Counter[str]:
    """Counts a text's runs of three letters or digits, so that spacing, hyphens and Chinese need no care."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
    return Counter(letters[at : at + 3] for at in range(len(letters) - 2))


def _dice_coefficient(a: Counter[str], b: Counter[str]) -> float:
    return 2 * (a & b).total() / (a.total() + b.total())
