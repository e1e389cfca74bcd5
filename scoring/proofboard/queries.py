"""The queries that a task may put to an observer, and the observations that answer them.

Tasks (tasks/) ask, and observers (observers/) answer. A reply is stored under a key made of its query's class name and
fields, so renaming either loses what was paid for.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, cast, get_args

from proofboard.problems import quoted

TOP_SCORE = 5
"""Judges score from 0 to this."""
PASS = 4
"""From this score on, an answer is right, a citation is relevant, and a criterion is met."""
PASS_MARK = PASS / TOP_SCORE
"""The same for a score from 0 to 1."""

MAX_STATEMENT = 2000
"""How many characters of an answer a judge is shown beside one cited place."""
MAX_KEY_WORDS = 500
"""How many key words the lexical judge takes in an answer to a rubric, beside twice those of the reference."""

JUDGES, LINKS = "judges", "links"

Box = tuple[float, float, float, float]
"""x1, y1, x2, y2, from 0 to 1000, from the top left of the page."""


@dataclass(frozen=True)
class Observation:
    """One observer's reply to one query: a score with its reason, or the texts that it was asked to write."""

    score: float = 0.0
    reason: str = ""
    texts: tuple[str, ...] = ()
    """Among judges only the lexical one gives texts: the words of a cited statement that it did not find."""
    model: str = ""
    """The model that answered, as its server names it."""


class Shown(str):
    """A team's text as a judge is shown it, which keeps in `written` the text as the team wrote it."""

    written: str

    @classmethod
    def of(cls, shown: str, written: str) -> str:
        """The text `shown`, which is a plain `str` if it does not differ from `written`."""
        if shown == written:
            return written
        text = cls(shown)
        text.written = written
        return text


class Query:
    """A question for an observer.

    Each subclass is a frozen dataclass, whose name and fields make the key under which a reply is stored.
    """

    @property
    def observer(self) -> str:
        """The name of who answers it: `JUDGES`, `LINKS`, a similarity, or a name among the task's `observers`."""
        raise NotImplementedError

    @property
    def extremes(self) -> Sequence[Observation]:
        """The replies that take a metric to its ends, for the bounds of a file that is not judged yet."""
        return Observation(0), Observation(1)

    @property
    def subject(self) -> str:
        """What the query is about, in words for a message."""
        question = getattr(self, "question", "")
        return quoted(question) if question else "a text"

    @property
    def position(self) -> tuple[str, int]:
        """A sort key. Queries are asked in this order, so that an observer opens each page once."""
        return "", 0

    @property
    def as_written(self) -> "Query":
        """This query with the team's texts untouched. A reply that is stored for that one answers this one too."""
        written = {name: text.written for name, text in vars(self).items() if isinstance(text, Shown)}
        return cast(Query, replace(cast(Any, self), **written)) if written else self


class JudgeQuery(Query):
    """A query that each judge of the panel scores from 0 to `TOP_SCORE`."""

    observer = JUDGES
    extremes = Observation(0), Observation(TOP_SCORE)
    prompt: ClassVar[str] = ""
    """For a task's own query, what a chat judge is told. It is then shown the query's fields."""


@dataclass(frozen=True)
class AnswerQuery(JudgeQuery):
    """For the judges: does this answer agree with the gold answer?"""

    question: str
    gold: str
    answer: str


@dataclass(frozen=True)
class RelevanceQuery(JudgeQuery):
    """For the judges: does this part of a page back the statement?"""

    question: str
    statement: str
    document: str
    """The PDF's checksum, so that a verdict outlives a renamed file and not a changed one."""
    page: int
    box: Box

    @property
    def position(self) -> tuple[str, int]:
        return self.document, self.page


@dataclass(frozen=True)
class CriterionQuery(JudgeQuery):
    """For the judges: is this criterion true of the answer? They reply `TOP_SCORE` or 0."""

    question: str
    gold: str
    """A reference answer, if there is one."""
    criterion: str
    answer: str


@dataclass(frozen=True)
class SupportQuery(CriterionQuery):
    """For the judges: do an item's clues support this criterion? They stand in the place of an answer and its gold."""

    @classmethod
    def of(cls, question: str, criterion: str, clues: Sequence[str]) -> "SupportQuery":
        text = "\n\n".join(clues)
        return cls(question, text, criterion, text)


@dataclass(frozen=True)
class SufficiencyQuery(Query):
    """For a similarity: how much of the gold evidence do these pieces hold?"""

    similarity: str
    gold: tuple[str, ...]
    pieces: tuple[str, ...]

    @property
    def observer(self) -> str:
        return self.similarity


@dataclass(frozen=True)
class RecallQuery(Query):
    """For a probed model: answer this from memory, or write an article on it."""

    question: str
    form: Literal["answer", "article"]


class Crop(NamedTuple):
    """A part of a page that a model is shown as an image."""

    document: str
    """The document's checksum."""
    page: int
    box: Box
    masks: tuple[Box, ...] = ()
    """The boxes on that page that are painted white."""


@dataclass(frozen=True)
class ReadingQuery(Query):
    """For a reader: answer this question from these clues, of which there may be none."""

    question: str
    form: Literal["short", "full"]
    """Whether the answer is wanted alone, or with the steps that lead to it."""
    choices: tuple[str, ...] = ()
    clues: tuple[str | Crop, ...] = ()

    @staticmethod
    def declines(reply: str) -> bool:
        """Whether a reply is a mark that stands for no answer, as "?" does. A metric may take it for the gold "A"."""
        return bool(reply) and not reply.strip("?？.。…-–—*_`'\"“”()（） \n")


@dataclass(frozen=True)
class ExtractionQuery(Query):
    """For a model: list the pieces of evidence in this article."""

    question: str
    article: str


@dataclass(frozen=True)
class LinkQuery(Query):
    """For the link checker: does this URL exist? `LinkCheck.of` reads the reply."""

    url: str

    observer = LINKS

    @property
    def extremes(self) -> Sequence[Observation]:
        return [LinkCheck(state, "", "").observation for state in get_args(LinkState)]

    @property
    def subject(self) -> str:
        return quoted(self.url)


@dataclass(frozen=True)
class ReviewQuery(Query):
    """For a reviewer: which answer is better? Its verdicts, two if there are images, are the reply's texts."""

    reviewer: str
    question: str
    images: tuple[str, ...]
    """The images' checksums."""
    first: str
    second: str


@dataclass(frozen=True)
class QuestionQuery(Query):
    """For a reviewer: write a question on these images."""

    reviewer: str
    question: str
    """What the new question should be about."""
    images: tuple[str, ...]


@dataclass(frozen=True)
class ClipQuery(Query):
    """For a pair of embedding models: how near is this text to these images?"""

    image_model: str
    text_model: str
    question: str
    images: tuple[str, ...]
    text: str


LinkState = Literal["live", "stale", "hallucinated", "unknown"]


@dataclass(frozen=True)
class LinkCheck:
    """What the link checker found out about one URL."""

    state: LinkState
    reason: str
    checked: str
    """The date of the check, in UTC."""
    archived: str = ""
    """The address of a stale URL's copy."""
    final: str = ""
    """Where a live URL was redirected to."""
    last_live: str = ""
    """For a stale URL with no copy, the date on which an earlier round found it live."""

    @classmethod
    def of(cls, observation: Observation) -> "LinkCheck":
        """Reads the reply to a `LinkQuery`."""
        state, *others = observation.texts[:5]
        return cls(cast(LinkState, state), observation.reason, *others)

    @property
    def observation(self) -> Observation:
        """The check as it is stored: the score is 1 for a live URL, and the texts are the fields but the reason."""
        texts: tuple[str, ...] = (self.state, self.checked, self.archived, self.final)
        if self.last_live:
            texts += (self.last_live,)
        return Observation(float(self.state == "live"), self.reason, texts)

    @property
    def facts(self) -> dict[str, str]:
        """The fields that are not empty, by name."""
        return {name: value for name, value in vars(self).items() if value}


Seen = Mapping[Query, tuple[Observation, ...]]
"""The replies so far: one for each judge of the panel, or one from the similarity."""


def mean_score(observations: tuple[Observation, ...]) -> float:
    return sum(observation.score for observation in observations) / len(observations)
