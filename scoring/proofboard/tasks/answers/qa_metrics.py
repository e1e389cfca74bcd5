"""The qa metrics that score one answer at a time. The attribution task can grade its answers by them too.

To add a qa metric:

1. Write a function here like `_exact_match`, which scores an answer against one accepted answer, from 0 to 1.
2. Add an `AnswerMetric` to `QA_METRICS`, with that function as `score` and the metric's name as both `name` and `part`.
   A benchmark can then list it in `options.metrics`. An option that it needs is a field of `AnswerOptions`.
3. Translate its `title` and `meaning` in `templates/languages/zh/qa.yaml`, at the top of the repository.
4. Run `make docs`, which lists it in `docs/reference/tasks/qa.md`, and give its exact rule there.
5. Test it in `tests/tasks/test_qa.py`.

BLEU and chrF, which are computed over all items at once, are in `tasks/qa/bleu_chrf.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofboard.tasks.answers import overlap
from proofboard.tasks.answers.choice import chosen_letter, gold_letter
from proofboard.tasks.answers.formula import is_formula, without_layout
from proofboard.tasks.answers.number import number_match, value_of
from proofboard.tasks.answers.rows import AnswerOptions
from proofboard.tasks.metric import Share


@dataclass(frozen=True, kw_only=True)
class AnswerMetric(Share):
    """A metric that is the mean over items of each answer's best score against an accepted answer."""

    score: Callable[[str, str, Sequence[str], AnswerOptions], float]
    """Scores from 0 to 1, given the answer, one accepted answer, the item's choices and the options."""
    gold_flaw: Callable[[str, Sequence[str]], str | None] = lambda gold, choices: None
    """Says why no answer could score against an accepted answer, given that and the item's choices; or gives None."""

    def best(self, answer: str, accepted: Sequence[str], choices: Sequence[str], options: AnswerOptions) -> float:
        """The answer's highest score against any of the accepted answers. An empty answer scores 0."""
        return max(self.score(answer, gold, choices, options) for gold in accepted) if answer else 0.0


def _exact_match(answer: str, gold: str, choices: Sequence[str], options: AnswerOptions) -> float:
    if options.keep_symbols and is_formula(gold):
        return float(without_layout(answer) == without_layout(gold))
    return overlap.exact_match(answer, gold, options.by_character)


def _choice(answer: str, gold: str, choices: Sequence[str], options: AnswerOptions) -> float:
    letter = chosen_letter(answer, choices)
    return float(letter != "" and letter == gold_letter(gold, choices))


QA_METRICS = {
    metric.name: metric
    for metric in (
        AnswerMetric(
            name="exact_match",
            part="exact_match",
            title="Exact match",
            meaning="The share of answers that equal an accepted one, but for letter case, punctuation and articles.",
            score=_exact_match,
        ),
        AnswerMetric(
            name="token_f1",
            part="token_f1",
            title="Token F1",
            meaning="The F1 of the words that an answer shares with the closest accepted one.",
            score=lambda answer, gold, choices, options: overlap.token_overlap(answer, gold, options.by_character).f1,
        ),
        AnswerMetric(
            name="anls",
            part="anls",
            title="ANLS",
            meaning="1 less the share of characters to edit to reach an accepted answer, or 0 from a half up.",
            score=lambda answer, gold, choices, options: overlap.anls(answer, gold),
        ),
        AnswerMetric(
            name="number",
            part="number",
            title="Right number",
            meaning="The share of answers whose last number is the gold's.",
            score=lambda answer, gold, choices, options: number_match(answer, gold, options.tolerance or "0"),
            gold_flaw=lambda gold, choices: "holds no number" if value_of(gold) is None else None,
        ),
        AnswerMetric(
            name="choice",
            part="choice",
            title="Right choice",
            meaning="The share of answers that pick the right choice. One that picks none or several is wrong.",
            score=_choice,
            gold_flaw=lambda gold, choices: None if gold_letter(gold, choices) else "is no letter or text of a choice",
        ),
        AnswerMetric(
            name="rouge_l",
            part="rouge_l",
            title="ROUGE-L",
            meaning="The F1 of the longest sequence of words that an answer shares with an accepted one.",
            score=lambda answer, gold, choices, options: overlap.rouge_l(answer, gold, options.by_character),
        ),
    )
}
