"""Compares cited boxes, pages and passages with those of the gold, and checks that a place exists."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from proofboard.queries import Box
from proofboard.tasks.attribution.rows import PAGE_SIZE, Evidence, Place

MIN_IOU = 0.5

# Decimal coordinates that overlap by exactly a half must not miss by a rounding error.
_ROUNDING = 1e-9


def _area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def iou(a: Box, b: Box) -> float:
    """The area that two boxes share, over the area that they cover together."""
    shared = _area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))
    return shared / (_area(a) + _area(b) - shared) if shared else 0.0


def swap_axes(box: Box) -> Box:
    return box[1], box[0], box[3], box[2]


def hits(cited: Place | None, gold: Place, min_iou: float = MIN_IOU) -> bool:
    """Whether a cited place is the gold place, which for a gold box takes an IoU of `min_iou`.

    A gold page is hit by any box on it. A gold box is not hit by its page, which a reader would have to search.
    """
    if cited is None or (cited.doc, cited.page, cited.passage) != (gold.doc, gold.page, gold.passage):
        return False
    return not gold.box or (cited.box is not None and iou(cited.box, gold.box) >= min_iou - _ROUNDING)


def position_of(name: str, own: Sequence[str], every: Collection[str]) -> int:
    """The position, from 1, of the named document among an item's `own`; 0 if none or several fit the name.

    A name that fits none of `every` document of the benchmark can mean an item's only one.
    """

    def stem(path: str) -> str:
        return PurePosixPath(path.casefold()).name.removesuffix(".pdf")

    if name in own:
        return own.index(name) + 1
    matches = [position for position, each in enumerate(own, 1) if stem(name) in (stem(each), PurePosixPath(each).stem)]
    if matches:
        return matches[0] if len(matches) == 1 else 0
    if len(own) > 1 or any(stem(name) == stem(each) for each in every):
        return 0
    return 1


def place_flaw(place: Place, pages: Sequence[int | None]) -> str | None:
    """Why a place points nowhere, or None if it may exist.

    `pages` has the page count of each of the item's documents. A count is None, or the list empty, where it is unknown.
    """
    if place.page is None:
        return None
    x1, y1, x2, y2 = place.area
    if x2 <= x1 or y2 <= y1:
        return "is empty, as x2 and y2 are not greater than x1 and y1"
    if min(place.area) < 0 or max(place.area) > PAGE_SIZE:
        return f"is off the page, which runs from 0 to {PAGE_SIZE}"
    if place.doc < 1 or (pages and place.doc > len(pages)):
        return "names a document that the item lacks (they count from 1)"
    last = pages[place.doc - 1] if pages else None
    if place.page < 1 or (last is not None and place.page > last):
        return "names a page that the document lacks (they count from 1)"
    return None


@dataclass(frozen=True)
class PlaceOverlap:
    """How well an answer's citations cover the gold evidence, each figure from 0 to 1."""

    recall: float
    precision: float
    page_recall: float

    @property
    def f1(self) -> float:
        total = self.recall + self.precision
        return 2 * self.recall * self.precision / total if total else 0.0


def place_overlap(
    cited: Sequence[Place | None], evidence: Sequence[Evidence], min_iou: float = MIN_IOU
) -> PlaceOverlap:
    """The recall and precision of the cited places. Recall is of the crucial evidence, and precision against all.

    None stands for a citation that points nowhere: it hits nothing, and still counts against precision.
    """
    crucial = [gold for gold in evidence if gold.crucial]
    if not crucial:
        return PlaceOverlap(0.0, 0.0, 0.0)
    pages = {(gold.doc, gold.page, gold.passage) for gold in crucial}
    on_target = sum(any(hits(place, gold, min_iou) for gold in evidence) for place in cited)
    return PlaceOverlap(
        recall=sum(any(hits(place, gold, min_iou) for place in cited) for gold in crucial) / len(crucial),
        precision=on_target / len(cited) if cited else 0.0,
        page_recall=len(pages & {(place.doc, place.page, place.passage) for place in cited if place}) / len(pages),
    )
