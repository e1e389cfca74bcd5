"""The attribution task's metrics, and the thresholds behind SAA."""

from dataclasses import dataclass

from proofboard.queries import PASS
from proofboard.tasks.attribution.boxes import MIN_IOU
from proofboard.tasks.metric import Share

ENOUGH_RECALL = 0.6


@dataclass(frozen=True)
class Thresholds:
    answer: float = PASS
    relevance: float = PASS
    recall: float = ENOUGH_RECALL
    iou: float = MIN_IOU


VARIANTS = {
    "answer ≥ 3": Thresholds(answer=3),
    "answer ≥ 5": Thresholds(answer=5),
    "relevance ≥ 3": Thresholds(relevance=3),
    "relevance ≥ 5": Thresholds(relevance=5),
    "recall ≥ 0.4": Thresholds(recall=0.4),
    "recall ≥ 0.8": Thresholds(recall=0.8),
    "IoU ≥ 0.3": Thresholds(iou=0.3),
    "IoU ≥ 0.7": Thresholds(iou=0.7),
}

METRICS = (
    Share(
        name="saa",
        title="SAA",
        meaning="Strict attributed accuracy: the share of items with the right answer and the right evidence, "
        "with guards against citing everything.",
        part="saa",
        ours=True,
    ),
    Share(
        name="saa_paper",
        title="SAA (paper)",
        meaning=f"The share of items with answer ≥ {PASS} of 5, and relevance ≥ {PASS} of 5 or recall ≥ "
        f"{ENOUGH_RECALL} over every citation. Citing everything satisfies it.",
        part="saa_paper",
    ),
    Share(
        name="answer",
        title="Answer",
        meaning="The judge's score for the answer against the gold answer, with citations removed.",
        part="answer",
    ),
    Share(
        name="relevance",
        title="Relevance",
        meaning="The judge's score for how well each cited place backs its statement; 0 with no citation.",
        part="relevance",
    ),
    Share(
        name="recall",
        title="Recall",
        meaning="The share of crucial gold boxes that a cited box overlaps with IoU ≥ 0.5.",
        part="recall",
    ),
    Share(
        name="precision",
        title="Precision",
        meaning="The share of cited boxes that overlap any gold box with IoU ≥ 0.5; 0 with no citation.",
        part="precision",
    ),
    Share(name="f1", title="Box F1", meaning="The harmonic mean of each item's recall and precision.", part="f1"),
    Share(
        name="page_recall",
        title="Page recall",
        meaning="The share of pages with crucial evidence that are cited.",
        part="page_recall",
    ),
    Share(
        name="misattributed",
        title="Misattributed",
        meaning="Among right answers, the share that earn no SAA: right answer, wrong evidence.",
        part="misattributed",
        whole="right",
        higher_is_better=False,
        ours=True,
    ),
)
