"""The metrics that score one answer against one accepted answer, and the options that they share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from proofboard.files.fields import Strict, as_list, as_text, is_unset
from proofboard.problems import Fault, quoted
from proofboard.tasks.answers import overlap
from proofboard.tasks.answers.choice import chosen_letter, gold_letter
from proofboard.tasks.answers.extraction import Extraction
from proofboard.tasks.answers.formula import is_formula, without_layout
from proofboard.tasks.answers.number import number_match, value_of
from proofboard.tasks.metric import Share


def _as_tolerance(value: Any) -> str:
    text = as_text(value).replace(" %", "%")
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d{1,2})?%?|", text):
        raise Fault(f"{quoted(text)} is not a tolerance", "Give a number such as 0.01, or a percentage such as 5%.")
    return text


def _as_accepted(value: Any) -> str | tuple[str, ...]:
    """Only a list is several answers. A text such as "(1, 2)" is one. SQuAD has them under `text`."""
    if isinstance(value, dict) and "text" in value:
        value = value["text"]
    accepted: str | tuple[str, ...]
    if isinstance(value, list | tuple):
        texts = (
            as_text(each["text"] if isinstance(each, dict) and "text" in each else each) for each in as_list(value)
        )
        accepted = tuple(dict.fromkeys(filter(None, texts)))
    else:
        accepted = as_text(value)
    if not accepted:
        raise Fault("is empty", "Give it a value.")
    return accepted


Accepted = Annotated[str | tuple[str, ...], BeforeValidator(_as_accepted)]


def each_of(accepted: str | Sequence[str]) -> tuple[str, ...]:
    return (accepted,) if isinstance(accepted, str) else tuple(accepted)


class AnswerOptions(Strict):
    extract: Extraction = Field(
        None,
        exclude_if=is_unset,
        description="what to score of an answer: last-number, choice, boxed, first-line or {pattern: REGEX}; "
        "by default, all of it",
    )
    tolerance: Annotated[str, BeforeValidator(_as_tolerance)] = Field(
        "",
        exclude_if=is_unset,
        description="how far a number may be from the gold, as 0.01, or as 5% of the gold; by default, 0",
    )
    by_character: bool = Field(
        False, exclude_if=is_unset, description="true to count characters for words, as Chinese needs"
    )
    keep_symbols: bool = Field(
        False, exclude_if=is_unset, description="true if an exact match with a number or a formula needs its symbols"
    )


@dataclass(frozen=True, kw_only=True)
class AnswerMetric(Share):
    score: Callable[[str, str, Sequence[str], AnswerOptions], float]
    """Given the answer, one accepted answer, the item's choices and the options."""
    gold_flaw: Callable[[str, Sequence[str]], str | None] = lambda gold, choices: None
    """Why no answer could score against this gold."""

    def best(self, answer: str, accepted: Sequence[str], choices: Sequence[str], options: AnswerOptions) -> float:
        return max(self.score(answer, gold, choices, options) for gold in accepted) if answer else 0.0


def _exact_match(answer: str, gold: str, choices: Sequence[str], options: AnswerOptions) -> float:
    if options.keep_symbols and is_formula(gold):
        return float(without_layout(answer) == without_layout(gold))
    return overlap.exact_match(answer, gold, options.by_character)


def _choice(answer: str, gold: str, choices: Sequence[str], options: AnswerOptions) -> float:
    letter = chosen_letter(answer, choices)
    return float(letter != "" and letter == gold_letter(gold, choices))


METRICS = {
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
