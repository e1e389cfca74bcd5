"""Scores an attributed answer by a qa metric in place of a judge, where a benchmark sets `answer_metric`.

The figures are those that HotpotQA's scorer gives.
"""

from proofboard.board.benchmark import Item
from proofboard.tasks.answers.extraction import extract_answer
from proofboard.tasks.answers.overlap import Overlap, normalise, token_overlap
from proofboard.tasks.answers.qa_metrics import QA_METRICS
from proofboard.tasks.answers.rows import each_of
from proofboard.tasks.attribution import places
from proofboard.tasks.attribution.rows import AttributionGold, AttributionOptions

_POLAR = {"yes", "no", "noanswer"}


def answer_score(item: Item, gold: AttributionGold, text: str, options: AttributionOptions) -> float:
    """The answer's score by the benchmark's `answer_metric`, from 0 to 1.

    It is rounded, as an F1 of exactly 0.8 must reach that threshold.
    """
    answer = extract_answer(text, options.extract, item.choices)
    if options.answer_metric == "token_f1":
        return round(_best_token_overlap(answer, gold, options).f1, 12)
    return round(QA_METRICS[options.answer_metric].best(answer, each_of(gold.answer), item.choices, options), 12)


def joint_statistics(
    item: Item, gold: AttributionGold, text: str, cited: places.PlaceOverlap, options: AttributionOptions
) -> dict[str, float]:
    """The answer's exact match and token F1, alone and joined with `cited`, the overlap of its citations."""
    answer = extract_answer(text, options.extract, item.choices)
    exact = QA_METRICS["exact_match"].best(answer, each_of(gold.answer), item.choices, options)
    words = _best_token_overlap(answer, gold, options)
    return {
        "exact_match": exact,
        "token_f1": words.f1,
        "joint_match": exact if cited.f1 == 1 else 0.0,
        "joint_f1": Overlap(words.precision * cited.precision, words.recall * cited.recall).f1,
    }


def _best_token_overlap(answer: str, gold: AttributionGold, options: AttributionOptions) -> Overlap:
    """The answer's overlap in words with the closest accepted answer.

    A yes or a no gets nothing for a word that it shares with another answer.
    """
    shared = []
    for each in each_of(gold.answer):
        given, wanted = normalise(answer), normalise(each)
        if given == wanted or _POLAR.isdisjoint((given, wanted)):
            shared.append(token_overlap(answer, each, options.by_character))
    return max(shared, key=lambda overlap: overlap.f1, default=Overlap(0.0, 0.0))
