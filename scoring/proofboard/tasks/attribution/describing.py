"""An attributed answer and its gold, for a reader who looks at one item."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from proofboard.board.benchmark import Item
from proofboard.language import tr
from proofboard.queries import PASS, TOP_SCORE
from proofboard.tasks.attribution.boxes import hits, iou
from proofboard.tasks.attribution.citations import Citation, with_numbers
from proofboard.tasks.attribution.rows import AttributionGold, Place
from proofboard.tasks.blocks import Block, Decision, Decisions, Mark, Places, Ruling, Text, Texts


def gold_blocks(item: Item, gold: AttributionGold) -> Iterator[Block]:
    yield Text(tr("Answer"), gold.answer)
    if any(evidence.text for evidence in gold.evidence):
        yield Texts(tr("Evidence"), [evidence.text or "–" for evidence in gold.evidence], quotes=True)
    yield Places(
        [
            _mark(tr("Gold {n}", n=n) if each.crucial else tr("Gold {n}, optional", n=n), item, each, not each.crucial)
            for n, each in enumerate(gold.evidence, 1)
        ]
    )


def answer_blocks(
    item: Item,
    gold: AttributionGold,
    answer: str,
    counted: Sequence[Citation],
    uncounted: int,
    detail: Mapping[str, Any],
    judges: Sequence[str],
) -> Iterator[Block]:
    yield Text(tr("Answer"), with_numbers(answer))
    if rulings := _rulings(judges, detail["answer"]):
        yield Decisions(tr("Judgement"), [Decision(tr("Does it agree with the gold answer?"), rulings)])
    rows = [
        Decision(tr("Cited {n}", n=n), _rulings(judges, replies), _against_gold(citation.place, gold))
        for n, (citation, replies) in enumerate(zip(counted, detail["relevance"], strict=True), 1)
    ]
    if uncounted:
        rows.append(Decision(tr("{n} more", n=uncounted), [], tr("Only the first {n} count.", n=len(counted))))
    judged = any(row.rulings for row in rows)
    title = tr("Citations, and whether each backs its statement") if judged else tr("Citations")
    yield Decisions(title, rows, quotes=True) if rows else Text(title, tr("It cites nothing."))
    yield Places([_mark(tr("Cited {n}", n=n), item, each.place) for n, each in enumerate(counted, 1) if each.place])


def _mark(label: str, item: Item, place: Place, minor: bool = False) -> Mark:
    document = item.documents[place.doc - 1] if item.documents else tr("Document {n}", n=place.doc)
    return Mark(label, document, place.page, place.box, minor)


def _rulings(judges: Sequence[str], replies: Sequence[tuple[float, str]]) -> list[Ruling]:
    return [
        Ruling(judge, f"{score:g}/{TOP_SCORE}", score >= PASS, reason)
        for judge, (score, reason) in zip(judges, replies, strict=False)
    ]


def _against_gold(place: Place | None, gold: AttributionGold) -> str:
    if place is None:
        return tr("It is malformed, or points at no page.")
    beside = [(n, each) for n, each in enumerate(gold.evidence, 1) if (each.doc, each.page) == (place.doc, place.page)]
    if not beside:
        return tr("No gold box is on its page.")
    n, nearest = max(beside, key=lambda pair: iou(place.box, pair[1].box))
    if not (overlap := iou(place.box, nearest.box)):
        return tr("It touches no gold box.")
    if hits(place, nearest):
        return tr("It matches Gold {n} (IoU {iou}).", n=n, iou=f"{overlap:.2f}")
    # Rounded down, so that a near miss does not read as the threshold.
    return tr("It overlaps Gold {n} too little (IoU {iou}).", n=n, iou=f"{int(overlap * 100) / 100:.2f}")
