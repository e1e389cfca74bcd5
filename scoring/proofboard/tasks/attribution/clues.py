"""Gives the places of an attribution item's gold as clues, for the gates, and takes back which of them are crucial."""

from collections.abc import Sequence

from proofboard.board.benchmark import Item
from proofboard.board.context import passages_of
from proofboard.tasks.abilities import Clue
from proofboard.tasks.attribution.rows import AttributionGold


def clues_of(item: Item, gold: AttributionGold) -> list[Clue] | None:
    """The gold's own `clues`, or else a clue for each of its places. None if the item is meant to be unanswerable."""
    if not gold.evidence:
        return None
    if gold.clues:
        return [Clue(text) for text in gold.clues]
    passages = {passage.id: passage for passage in passages_of(item.context)}
    clues = []
    for place in gold.evidence:
        document = item.documents[place.doc - 1] if place.page and item.documents else None
        passage = passages.get(place.passage)
        text = ": ".join(filter(None, [passage.title, passage.text])) if passage else place.text
        clues.append(Clue(text, document, place.page, place.box, passage, place.crucial))
    return clues


def marked_crucial(gold: AttributionGold, crucial: Sequence[bool]) -> AttributionGold:
    """The gold with each place marked as crucial or not. One whose clues are texts stays as it is."""
    if gold.clues:
        return gold
    places = zip(gold.evidence, crucial, strict=True)
    return gold.model_copy(
        update={"evidence": tuple(each.model_copy(update={"crucial": is_so}) for each, is_so in places)}
    )
