"""The questions that a task may put to an observer. Tasks ask them, observers answer them."""

from collections.abc import Mapping
from dataclasses import dataclass

TOP_SCORE = 5
"""Judges score from 0 to this."""

Box = tuple[float, float, float, float]
"""x1, y1, x2, y2, from 0 to 1000, from the top left of the page."""


@dataclass(frozen=True)
class AnswerQuery:
    """For the judges: does this answer agree with the gold answer?"""

    question: str
    gold: str
    answer: str


@dataclass(frozen=True)
class RelevanceQuery:
    """For the judges: does this part of a page back the statement?"""

    question: str
    statement: str
    document: str
    """The PDF's checksum, so that a verdict outlives a renamed file and not a changed one."""
    page: int
    box: Box


@dataclass(frozen=True)
class SufficiencyQuery:
    """For a similarity: how much of the gold evidence do these pieces hold?"""

    similarity: str
    gold: tuple[str, ...]
    pieces: tuple[str, ...]


Query = AnswerQuery | RelevanceQuery | SufficiencyQuery


@dataclass(frozen=True)
class Observation:
    """One observer's reply to one query."""

    score: float
    reason: str = ""


Seen = Mapping[Query, tuple[Observation, ...]]
"""The replies so far: one for each judge of the panel, or one from the similarity."""


def mean_score(observations: tuple[Observation, ...]) -> float:
    return sum(observation.score for observation in observations) / len(observations)
