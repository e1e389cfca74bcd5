"""The attribution task's metrics, and the thresholds behind SAA."""

from proofboard.tasks.metric import Share

PASS = 4
"""The judge's score, of 5, from which an answer is right and citations are relevant."""
ENOUGH_RECALL = 0.6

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
