"""Finds the mistakes in an entry's citations that cost it points, and that its team can often mend."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from proofboard.board.benchmark import Item
from proofboard.board.context import passages_of
from proofboard.problems import Fault, quoted
from proofboard.tasks.attribution.citations import citations_of
from proofboard.tasks.attribution.places import hits, place_flaw, swap_axes
from proofboard.tasks.attribution.rows import PAGE_SIZE, AttributionGold, AttributionPrediction, Kind, Place
from proofboard.tasks.contract import Case

_FORMS = {
    "box": 'Cite as <bbox doc="1" page="3" x1="80" y1="120" x2="920" y2="260" />.',
    "page": 'List the pages under "citations", as {"doc": 1, "page": 3}.',
    "passage": 'List the passages under "citations", as {"passage": ID}.',
}


def with_axes_swapped(place: Place) -> Place:
    """The place with x and y swapped in its box, if it has one."""
    return place.model_copy(update={"box": swap_axes(place.box) if place.box else None})


def _next_page(place: Place) -> Place:
    return place.model_copy(update={"page": None if place.page is None else place.page + 1})


def _next_passage(place: Place) -> Place:
    is_number = re.fullmatch(r"\d{1,9}", place.passage)
    return place.model_copy(update={"passage": str(int(place.passage) + 1) if is_number else place.passage})


def _scale_to_page(place: Place) -> Place:
    return place.model_copy(update={"box": tuple(PAGE_SIZE * value for value in place.box) if place.box else None})


_OTHER_CONVENTIONS: list[tuple[str, str, Callable[[Place], Place]]] = [
    (
        "x and y were swapped",
        "If the system answers y first, declare box_order: yxyx (--box-order yxyx); if not, remove that.",
        with_axes_swapped,
    ),
    ("each page number were 1 higher", "Count pages from 1.", _next_page),
    ("each passage's number were 1 higher", "Count passages from 1.", _next_passage),
    (
        f"they were multiplied by {PAGE_SIZE}",
        f"Give coordinates from 0 to {PAGE_SIZE}, not from 0 to 1.",
        _scale_to_page,
    ),
]
"""For each: how the advice words it, the fix, and the change to a cited place."""


def citation_remarks(
    answers: Sequence[tuple[Item, AttributionPrediction]],
    pages_of: Callable[[Item], Sequence[int | None]],
    max_citations: int,
    kinds: Sequence[Kind],
) -> Iterator[tuple[str | None, Fault]]:
    """Advice that needs no gold, on citations that are missing, point nowhere, name no document or are too many.

    `pages_of` gives the page count of each of an item's documents.
    """
    cited = [(item, [citation.place for citation in citations_of(prediction)]) for item, prediction in answers]
    form = _FORMS[kinds[0]]
    if not any(places for _, places in cited):
        yield None, Fault("no answer has a citation, so SAA is 0 on every item that has evidence", form, "answer")

    flawed: dict[str, list[str]] = defaultdict(list)
    for item, places in cited:
        own = {passage.id for passage in passages_of(item.context)}
        for place in places:
            if place is None:
                flawed["is malformed"].append(item.id)
            elif why := place_flaw(place, pages_of(item)):
                flawed[why].append(item.id)
            elif place.kind not in kinds and not (place.box and "page" in kinds):
                flawed[f"is a {place.kind}, and the gold has none"].append(item.id)
            elif place.passage and item.context and place.passage not in own:
                flawed["names a passage that the item's context lacks"].append(item.id)
    for why, ids in flawed.items():
        message = f"a citation {why}, so it hits nothing ({len(ids):,} in the file)"
        yield ids[0], Fault(message, form, "answer")

    unread = [
        (item.id, place.unread)
        for item, places in cited
        for place in places
        if place and place.page and place.unread and len(item.documents) > 1
    ]
    if unread:
        item_id, key = unread[0]
        message = f"a citation has {quoted(key)}, which is not read, and no doc, so it means document 1"
        yield item_id, Fault(f"{message} ({len(unread):,} in the file)", "Give its position or name as doc.", "answer")

    if long := [item.id for item, places in cited if len(places) > max_citations]:
        message = f"only the first {max_citations} citations count, and {len(long):,} answers have more"
        yield long[0], Fault(message, "Cite only what backs the answer.", "answer")


def convention_advice(
    cases: Sequence[Case[AttributionGold, AttributionPrediction]], max_citations: int
) -> Iterator[tuple[str | None, Fault]]:
    """Advice if far more citations would hit the gold under another convention, or if hardly any hits a gold box."""
    kind = "box" if any(gold.box for case in cases for gold in case.gold.evidence) else "place"
    cited = [(case, [citation.place for citation in citations_of(case.prediction)]) for case in cases]

    def hit_count(change: Callable[[Place], Place]) -> int:
        counted = ((case, change(place)) for case, places in cited for place in places[:max_citations] if place)
        return sum(any(hits(place, gold) for gold in case.gold.evidence) for case, place in counted)

    as_given = hit_count(lambda place: place)
    total = sum(len(places[:max_citations]) for _, places in cited)
    factor = 3 if kind == "box" else 1.8
    enough_to_tell = max(factor * as_given, as_given + 3, total / 5)
    for how, fix, change in _OTHER_CONVENTIONS:
        changed = hit_count(change)
        if changed >= enough_to_tell:
            message = f"{as_given:,} citations hit a gold {kind}, and {changed:,} would if {how}"
            yield None, Fault(message, fix, "answer")
            return
    if kind == "box" and total >= 10 and as_given < total / 100:
        fix = f"Boxes run from 0 to {PAGE_SIZE} from the top left, not in points or pixels, around one passage each."
        yield None, Fault(f"{as_given:,} of {total:,} citations hit a gold box", fix, "answer")
