"""The blocks in which the item explorer shows an attribution item's gold, and an answer with its citations."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from proofboard.board.benchmark import Item
from proofboard.board.context import passages_of
from proofboard.language import tr
from proofboard.queries import PASS, PASS_MARK, TOP_SCORE
from proofboard.tasks.answers.explorer import accepted_blocks
from proofboard.tasks.answers.rows import each_of
from proofboard.tasks.attribution.citations import Citation, with_numbers
from proofboard.tasks.attribution.places import hits, iou
from proofboard.tasks.attribution.rows import AttributionGold, Place
from proofboard.tasks.blocks import Block, Context, Decision, Decisions, Mark, Passages, Places, Ruling, Text, Texts


def gold_blocks(item: Item, gold: AttributionGold) -> Iterator[Block]:
    """The blocks that show an item's accepted answers, its evidence and its context."""
    yield from accepted_blocks(item, each_of(gold.answer))
    if not gold.evidence:
        yield Text(tr("Evidence"), tr("There is none, so an answer must cite nothing."))
    if any(evidence.text for evidence in gold.evidence):
        yield Texts(tr("Evidence"), [evidence.text or "–" for evidence in gold.evidence], quotes=True)
    labelled = [
        (tr("Gold {n}", n=n) if each.crucial else tr("Gold {n}, optional", n=n), each)
        for n, each in enumerate(gold.evidence, 1)
    ]
    yield Places([_mark(label, item, each, not each.crucial) for label, each in labelled if not each.passage])
    yield Passages({each.passage: label for label, each in labelled if each.passage})
    yield Context(list(passages_of(item.context)))


def answer_blocks(
    item: Item,
    gold: AttributionGold,
    answer: str,
    counted: Sequence[Citation],
    uncounted: int,
    detail: Mapping[str, Any],
    judges: Sequence[str],
) -> Iterator[Block]:
    """The blocks that show an answer, its judgement, its citations, and the gold pages or passages that it missed.

    `counted` are the citations that count, and `uncounted` is the number of those past the limit.
    """
    yield Text(tr("Answer"), with_numbers(answer))
    if (score := detail.get("score")) is not None:
        ruling = Ruling("", f"{100 * score:.0f}%", score >= PASS_MARK)
        yield Decisions(tr("Judgement"), [Decision(tr("Does it agree with the gold answer?"), [ruling])])
    if rulings := _rulings(judges, detail["answer"]):
        yield Decisions(tr("Judgement"), [Decision(tr("Does it agree with the gold answer?"), rulings)])
    judged = any(detail["relevance"])
    rows = [
        _citation_decision(tr("Cited {n}", n=n), citation.place, gold, _rulings(judges, replies))
        for n, (citation, replies) in enumerate(zip(counted, detail["relevance"], strict=True), 1)
    ]
    if uncounted:
        rows.append(Decision(tr("{n} more", n=uncounted), [], tr("Only the first {n} count.", n=len(counted))))
    title = tr("Citations, and whether each backs its statement") if judged else tr("Citations")
    yield Decisions(title, rows, quotes=True) if rows else Text(title, tr("It cites nothing."))
    missed = [
        (n, each)
        for n, each in enumerate(gold.evidence, 1)
        if each.crucial and not each.box and not any(hits(citation.place, each) for citation in counted)
    ]
    if missed:
        gone = [Ruling("", tr("Not cited"), False)]
        yield Decisions(tr("Missed"), [Decision(tr("Gold {n}", n=n), gone, _place_name(each)) for n, each in missed])
    labelled = [(tr("Cited {n}", n=n), each.place) for n, each in enumerate(counted, 1) if each.place]
    yield Places([_mark(label, item, place) for label, place in labelled if not place.passage])
    yield Passages({place.passage: label for label, place in labelled if place.passage})


def _place_name(place: Place) -> str:
    return place.passage or tr("Page {page}", page=place.page)


def _citation_decision(label: str, place: Place | None, gold: AttributionGold, rulings: list[Ruling]) -> Decision:
    """The row for one citation. A box is measured against the nearest gold box; any other place hits or misses."""
    if place is None or (place.box and any(each.box for each in gold.evidence)):
        return Decision(label, rulings, _box_note(place, gold))
    hit = next((n for n, each in enumerate(gold.evidence, 1) if hits(place, each)), None)
    verdict = tr("Gold {n}", n=hit) if hit else tr("Not in the gold")
    return Decision(label, [Ruling("", verdict, bool(hit)), *rulings], _place_name(place))


def _mark(label: str, item: Item, place: Place, minor: bool = False) -> Mark:
    document = item.documents[place.doc - 1] if item.documents else tr("Document {n}", n=place.doc)
    return Mark(label, document, place.page or 0, place.area, minor)


def _rulings(judges: Sequence[str], replies: Sequence[tuple[float, str]]) -> list[Ruling]:
    return [
        Ruling(judge, f"{score:g}/{TOP_SCORE}", score >= PASS, reason)
        for judge, (score, reason) in zip(judges, replies, strict=False)
    ]


def _box_note(place: Place | None, gold: AttributionGold) -> str:
    """A sentence on how a cited box compares with the nearest gold box on its page."""
    if place is None:
        return tr("It is malformed, or points at no page.")
    on_page = [(n, each) for n, each in enumerate(gold.evidence, 1) if (each.doc, each.page) == (place.doc, place.page)]
    if not on_page:
        return tr("No gold box is on its page.")
    n, nearest = max(on_page, key=lambda pair: iou(place.area, pair[1].area))
    if not (overlap := iou(place.area, nearest.area)):
        return tr("It touches no gold box.")
    if hits(place, nearest):
        return tr("It matches Gold {n} (IoU {iou}).", n=n, iou=f"{overlap:.2f}")
    # Rounded down, so that a near miss does not read as the threshold.
    return tr("It overlaps Gold {n} too little (IoU {iou}).", n=n, iou=f"{int(overlap * 100) / 100:.2f}")
