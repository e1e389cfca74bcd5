"""Answers a question that lists its candidates, by finding a date or a number for each and taking the extreme."""

import re

from sample.baselines.passages import Library, Passage
from sample.baselines.words import date, numbers, terms

_LEAST = re.compile(r"\b(?:first|earlier|earliest|less|least|fewer|cheaper|smaller|shorter|lower)\b|[更最][早少低短小]")
_MOST = re.compile(
    r"\b(?:last|later|latest|more|most|larger|longer|higher|wider|brighter|harder|better)\b|[更最][晚多高长大宽]"
)
_IN_TIME = re.compile(r"\b(?:first|earlier|earliest|last|later|latest)\b|[更最][早晚]")


def choose(question: str, library: Library) -> list[Passage]:
    """A passage for each candidate, the winner's first. Empty if the question is not such a choice."""
    least = _LEAST.search(question)
    candidates = candidates_of(question)
    if len(candidates) < 2 or not (least or _MOST.search(question)):
        return []
    in_time = bool(_IN_TIME.search(question))
    context = library.index.scores(terms(question))
    values = [_value(passage.text, in_time) for passage in library.passages]
    found: dict[int, tuple[float, ...]] = {}
    for candidate in candidates:
        own = library.index.scores(terms(candidate))
        usable = [n for n, value in enumerate(values) if value and own[n] and n not in found]
        if usable:
            best = max((own[n] + context[n], -n) for n in usable)
            found[-best[1]] = values[-best[1]]
    return [library.passages[n] for n in sorted(found, key=found.__getitem__, reverse=not least)]


def candidates_of(question: str) -> list[str]:
    if not question.isascii():
        listing = next((clause for clause in question.split("，") if re.search("[、和]|还是", clause)), "")
        return re.split("[、和]|还是", listing)
    if " or " in question:
        return re.split(", | or ", re.split("[:,] ", question, maxsplit=1)[-1])
    return re.split(", | and ", question) if question.startswith("Which of") else []


def _value(text: str, in_time: bool) -> tuple[float, ...]:
    return (date(text) if in_time else None) or tuple(numbers(text)[:1])
