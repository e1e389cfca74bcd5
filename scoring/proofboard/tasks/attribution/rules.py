"""Says in one sentence which rule gave an answer SAA on one item, or denied it. The item explorer opens with it."""

from collections.abc import Mapping

from proofboard.language import tr
from proofboard.tasks.attribution.metrics import ANSWERABLE, ENOUGH_RECALL
from proofboard.tasks.attribution.rows import AttributionOptions


def deciding_rule(statistics: Mapping[str, float], options: AttributionOptions) -> str:
    """The sentence for an answered item with these statistics, as `Attribution.grade` gives them."""
    if not statistics["right"]:
        return tr("The answer does not agree with the gold, so no citation can earn it the item.")
    is_earned = statistics["saa"] == 1
    if not is_earned and statistics["misattributed"] != 1:
        return tr("The judges disagree, so it earns {share} of the item.", share=_percent(statistics["saa"]))
    if not statistics[ANSWERABLE]:
        if is_earned:
            return tr("The answer is right, and it rightly cites nothing, as the item has no evidence.")
        return tr("The answer is right, but it cites something where the item has no evidence.")
    recall, precision = statistics["recall"], statistics["precision"]
    found = {"found": _percent(recall), "needed": _percent(ENOUGH_RECALL)}
    if recall >= ENOUGH_RECALL and precision >= options.min_precision:
        return tr(
            "The answer is right, and its citations find {found} of the gold evidence, where {needed} is enough.",
            **found,
        )
    if is_earned:
        return tr(
            "The answer is right, and the judge finds that its citations back it, even where they are not the gold's."
        )
    if recall >= ENOUGH_RECALL:
        fault = tr(
            "The answer is right, but it cites too much: only {share} of its citations match the gold, "
            "where {needed} must",
            share=_percent(precision),
            needed=_percent(options.min_precision),
        )
    else:
        fault = tr(
            "The answer is right, but its citations find {found} of the gold evidence, where {needed} is needed",
            **found,
        )
    if options.relevance:
        return tr("{fault}, and the judge does not find that they back the answer.", fault=fault)
    return tr("{sentence}.", sentence=fault)


def _percent(share: float) -> str:
    """Rounded down, so that a near miss does not read as the threshold."""
    return f"{int(100 * share + 1e-9)}%"
