"""The attribution task's metrics, and the thresholds behind SAA, which is strict attributed accuracy.

`Attribution.grade` in `task.py` computes their statistics.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofboard.queries import PASS
from proofboard.tasks.answers.qa_metrics import QA_METRICS
from proofboard.tasks.attribution.places import MIN_IOU
from proofboard.tasks.attribution.rows import AttributionOptions, Kind
from proofboard.tasks.metric import Share

ENOUGH_RECALL = 0.6
ANSWERABLE = "answerable"
"""The statistic that is 1 for an item whose gold has evidence."""
CITES = "cites"
"""The statistic that is 1 for an answer that cites anything."""


@dataclass(frozen=True)
class Thresholds:
    """The least scores that earn SAA, and the least IoU at which a cited box hits a gold box."""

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
        whole=ANSWERABLE,
    ),
    Share(
        name="precision",
        title="Precision",
        meaning="The share of cited boxes that overlap any gold box with IoU ≥ 0.5; 0 with no citation.",
        part="precision",
        whole=ANSWERABLE,
    ),
    Share(
        name="f1",
        title="Box F1",
        meaning="The harmonic mean of each item's recall and precision.",
        part="f1",
        whole=ANSWERABLE,
    ),
    Share(
        name="page_recall",
        title="Page recall",
        meaning="The share of pages with crucial evidence that are cited.",
        part="page_recall",
        whole=ANSWERABLE,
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

_WITHOUT_BOXES = {
    "recall": ("Recall", "The share of the crucial gold evidence that is cited."),
    "precision": ("Precision", "The share of citations that are gold evidence; 0 with no citation."),
    "f1": ("Evidence F1", "The harmonic mean of each item's recall and precision."),
}
_EVIDENCE_MATCH = Share(
    name="evidence_match",
    title="Evidence match",
    meaning="The share of items that cite all the crucial evidence, and nothing that is not evidence.",
    part="evidence_match",
    whole=ANSWERABLE,
)
_JOINT = (
    Share(
        name="joint_match",
        title="Joint match",
        meaning="The share of items with both an exact match and an evidence match.",
        part="joint_match",
        whole=ANSWERABLE,
    ),
    Share(
        name="joint_f1",
        title="Joint F1",
        meaning="The F1 of the answer's precision times the evidence's, and the answer's recall times the evidence's.",
        part="joint_f1",
        whole=ANSWERABLE,
    ),
)


def metrics_of(options: AttributionOptions, kinds: Sequence[Kind]) -> list[Share]:
    """The metrics that mean something for these kinds of evidence and this way of grading answers."""
    by_name = {metric.name: metric for metric in METRICS}
    last = by_name.pop("misattributed")
    if not options.relevance:
        del by_name["relevance"]
    if "box" not in kinds:
        del by_name["page_recall"]
        for name, (title, meaning) in _WITHOUT_BOXES.items():
            by_name[name] = replace(by_name[name], title=title, meaning=meaning)
    if "box" not in kinds or options.answer_metric:
        by_name["evidence_match"] = _EVIDENCE_MATCH
    if options.answer_metric:
        # The paper's SAA is defined by a judge's scores.
        del by_name["saa_paper"]
        by_name["answer"] = replace(by_name["answer"], meaning=QA_METRICS[options.answer_metric].meaning)
        by_name |= {each.name: each for each in (QA_METRICS["exact_match"], QA_METRICS["token_f1"], *_JOINT)}
    return [*by_name.values(), last]
