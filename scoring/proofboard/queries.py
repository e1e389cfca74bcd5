"""The questions that a task may put to an observer. Tasks ask them, observers answer them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, cast

TOP_SCORE = 5
"""Judges score from 0 to this."""
PASS = 4
"""From this score on, an answer is right, a citation is relevant, and a criterion is met."""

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
class CriterionQuery:
    """For the judges: is this criterion true of the answer? They reply `TOP_SCORE` or 0."""

    question: str
    gold: str
    """A reference answer, if there is one."""
    criterion: str
    answer: str


@dataclass(frozen=True)
class SufficiencyQuery:
    """For a similarity: how much of the gold evidence do these pieces hold?"""

    similarity: str
    gold: tuple[str, ...]
    pieces: tuple[str, ...]


@dataclass(frozen=True)
class RecallQuery:
    """For a probed model: answer this from memory, or write an article on it."""

    question: str
    form: Literal["answer", "article"]


@dataclass(frozen=True)
class ExtractionQuery:
    """For a model: list the pieces of evidence in this article."""

    question: str
    article: str


@dataclass(frozen=True)
class LinkQuery:
    """For the link checker: does this URL exist? `LinkCheck.of` reads the reply."""

    url: str


@dataclass(frozen=True)
class ReviewQuery:
    """For a reviewer: which answer is better? Its verdicts, two if there are images, are the reply's texts."""

    reviewer: str
    question: str
    images: tuple[str, ...]
    """Their checksums."""
    first: str
    second: str


@dataclass(frozen=True)
class QuestionQuery:
    """For a reviewer: write a question on these images."""

    reviewer: str
    question: str
    """What it should be about."""
    images: tuple[str, ...]


@dataclass(frozen=True)
class ClipQuery:
    """For a pair of embedding models: how near is this text to these images?"""

    image_model: str
    text_model: str
    question: str
    images: tuple[str, ...]
    text: str


PeerQuery = ReviewQuery | QuestionQuery | ClipQuery
JudgeQuery = AnswerQuery | RelevanceQuery | CriterionQuery
Query = JudgeQuery | SufficiencyQuery | RecallQuery | ExtractionQuery | LinkQuery | PeerQuery


@dataclass(frozen=True)
class Observation:
    """One observer's reply to one query: a score with its reason, or the texts that it was asked to write."""

    score: float = 0.0
    reason: str = ""
    texts: tuple[str, ...] = ()
    model: str = ""
    """The model that answered, as its server names it."""


LinkState = Literal["live", "stale", "hallucinated", "unknown"]


@dataclass(frozen=True)
class LinkCheck:
    state: LinkState
    reason: str
    checked: str
    """The date, in UTC."""
    archived: str = ""
    """The address of a stale URL's copy."""
    final: str = ""
    """Where a live one was redirected to."""
    last_live: str = ""
    """For a stale one with no copy, the date on which an earlier round found it live."""

    @classmethod
    def of(cls, observation: Observation) -> "LinkCheck":
        state, *others = observation.texts[:5]
        return cls(cast(LinkState, state), observation.reason, *others)

    @property
    def observation(self) -> Observation:
        texts = self.state, self.checked, self.archived, self.final, *filter(None, [self.last_live])
        return Observation(float(self.state == "live"), self.reason, texts)

    @property
    def facts(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value}


Seen = Mapping[Query, tuple[Observation, ...]]
"""The replies so far: one for each judge of the panel, or one from the similarity."""


def mean_score(observations: tuple[Observation, ...]) -> float:
    return sum(observation.score for observation in observations) / len(observations)
