"""The type of a gold row's accepted answers, and the options of the metrics in `qa_metrics.py`."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from proofboard.files.fields import Strict, as_list, as_text, is_unset
from proofboard.problems import Fault, quoted
from proofboard.tasks.answers.extraction import Extraction


def _as_tolerance(value: Any) -> str:
    text = as_text(value).replace(" %", "%")
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d{1,2})?%?|", text):
        raise Fault(f"{quoted(text)} is not a tolerance", "Give a number such as 0.01, or a percentage such as 5%.")
    return text


def _as_accepted(value: Any) -> str | tuple[str, ...]:
    """Reads a gold answer as one text, or as a tuple of distinct accepted ones.

    Only a list is several answers, so a text such as "(1, 2)" is one. SQuAD has them under `text`.
    """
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
    """The accepted answers as a tuple, whether the gold has one or several."""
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
