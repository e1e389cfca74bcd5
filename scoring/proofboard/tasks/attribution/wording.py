"""What teams and readers are told of an attribution benchmark: the format of a prediction, and how SAA is earned.

Both depend on the benchmark's kinds of evidence.
"""

from collections.abc import Iterator, Sequence

from proofboard.queries import MAX_STATEMENT, PASS, PASS_MARK
from proofboard.tasks.attribution.metrics import ENOUGH_RECALL
from proofboard.tasks.attribution.places import MIN_IOU
from proofboard.tasks.attribution.rows import AttributionOptions, Kind

FORMATS: dict[Kind, str] = {
    "box": "Each row has the item's `id` and an `answer`. Put a citation after the statement that it backs, as "
    '`<bbox doc="1" page="3" x1="80" y1="120" x2="920" y2="260" />`, or list them in `citations` as '
    '`{"doc": 1, "page": 3, "box": [80, 120, 920, 260]}`. Documents and pages count from 1, and boxes run from '
    "0 to 1000 from the top left. CiteVQA's output (`index`, `model_predict`) is read as it is.",
    "page": "Each row has the item's `id`, an `answer`, and `citations`: the pages that prove it, as `[3, 4]`, or as "
    '`[{"doc": 2, "page": 3}]` where an item has several documents. Documents and pages count from 1. If the '
    "documents do not hold the answer, say so and cite nothing.",
    "passage": "Each row has the item's `id`, an `answer`, and `citations`: the ids of the passages that prove it. A "
    "paragraph of the item's `context` with no `id` goes by its position, from 1. A sentence goes by its "
    'paragraph\'s title and its index from 0, as `["Title", 0]`. If no passage holds the answer, say so and '
    "cite nothing. HotpotQA's output (`answer`, `sp`) is read as it is.",
}


def scoring_notes(
    options: AttributionOptions, kinds: Sequence[Kind], counts_all: bool, unanswerable: bool
) -> Iterator[str]:
    """The sentences that say how an item earns SAA under these options.

    `counts_all` is whether citations have no limit, and `unanswerable` whether any item has no gold evidence.
    """
    if "box" in kinds and not options.answer_metric:
        if not options.relevance:
            yield (
                "Relevance is not judged here, so SAA rests on recall alone. Its scores are far lower than the paper's "
                "and cannot be compared with them."
            )
        yield (
            f"An item earns SAA with answer ≥ {PASS} of 5, and either relevance ≥ {PASS} of 5 or recall ≥ "
            f"{ENOUGH_RECALL} at IoU ≥ {MIN_IOU}. "
            f"Two guards are Proofboard's own: only an answer's first {options.max_citations} citations count, "
            f"and recall earns SAA only with a precision of at least {options.min_precision:g}."
        )
    else:
        yield (
            f"An item earns SAA if its answer scores {PASS_MARK:.0%} or more by "
            f"{options.answer_metric or 'judge'}, and its citations have a recall of at least {ENOUGH_RECALL:.0%} and "
            f"a precision of at least {options.min_precision:.0%}."
        )
        if options.relevance:
            yield f"A relevance of {PASS} of 5 or more stands in for recall and precision."
        if not counts_all:
            yield f"Only an answer's first {options.max_citations} citations count."
    if options.relevance:
        yield (
            "Relevance earns SAA only if the citations that pass back the answer itself, so cite after the sentence "
            f"that gives it. A judge sees at most {MAX_STATEMENT:,} characters of the answer beside each place."
        )
    if unanswerable:
        yield (
            "An item with no gold evidence earns SAA with the right answer and no citation, and is in no mean of "
            "recall or precision."
        )
