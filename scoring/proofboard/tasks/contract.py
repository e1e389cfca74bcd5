"""What a task must provide. Everything else (resampling, splits, slices, pages) is built on this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel

from proofboard.board.benchmark import Item
from proofboard.board.documents import Document
from proofboard.board.rows import Prediction, Row
from proofboard.board.submission import Submission
from proofboard.board.writing import to_json
from proofboard.language import tr
from proofboard.problems import Fault
from proofboard.queries import Box, Observation, Query, Seen
from proofboard.tasks.blocks import Block, Mark, Places, fields_of
from proofboard.tasks.gaming import CONSTANT, NO_ANSWER, Gamer, Paragraphs, with_answers
from proofboard.tasks.metric import Metric
from proofboard.tasks.outcomes import Outcome, leading_share, marks, marks_by

OptionsT = TypeVar("OptionsT", bound=BaseModel)
GoldT = TypeVar("GoldT", bound=Row)
PredictionT = TypeVar("PredictionT", bound=Prediction)


@dataclass(frozen=True)
class Grade:
    """The outcome of one item."""

    statistics: Mapping[str, float]
    """Numbers that add up over items. One that is left out is 0."""
    detail: Mapping[str, Any] = field(default_factory=dict)
    """Why, as JSON values, for a reader who looks at this one item."""
    decisions: Sequence[Sequence[bool]] = ()
    """For each judge, the yes-or-no decisions that recorded labels can be held against."""
    variants: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each of the task's `variants`, the statistics that it changes."""


@dataclass(frozen=True)
class Case(Generic[GoldT, PredictionT]):
    """An answered item."""

    item: Item
    gold: GoldT
    prediction: PredictionT


class GoldBox(NamedTuple):
    field: str
    """Where the gold row has it."""
    document: str | None
    """None if the item names none."""
    page: int
    box: Box


class Task(ABC, Generic[OptionsT, GoldT, PredictionT]):
    """One kind of benchmark. An instance belongs to one benchmark version."""

    name: ClassVar[str]
    revision: ClassVar[int]
    """Raised whenever the same predictions and observations could get another score."""
    summary: ClassVar[str]
    source: ClassVar[str]
    """Where the metrics come from, apart from those marked as ours."""
    headline: ClassVar[str]
    attribution_gap: ClassVar[tuple[str, str] | None] = None
    """A metric of answers alone, and one on its scale that asks for their evidence too. The site plots the two."""
    prediction_format: ClassVar[str]
    """Markdown that tells a team what a row holds."""
    needs_judge: ClassVar[bool] = False
    checks_links: ClassVar[bool] = False
    """Whether it asks `LinkQuery`. The replies are dated, and belong to the version's `round`."""
    extreme_replies: ClassVar[Sequence[Observation]] = ()
    """Replies that take each metric to its ends if every query gets one. By default, the least and the top score."""
    has_gold: ClassVar[bool] = True
    """If not, its benchmarks have no gold file, and its `gold_type` is `Row`, which holds only the id."""
    page: ClassVar[str | None] = None
    """Its own page on the site: PAGE.md, from templates/tasks/PAGE.md.j2, which may lie beside the task's module."""
    page_title: ClassVar[str] = "Details"
    options_type: type[OptionsT]
    gold_type: type[GoldT]
    prediction_type: type[PredictionT]

    def __init__(self, options: OptionsT, gold: Mapping[str, GoldT], documents: Mapping[str, Document]) -> None:
        """Raises `Fault` if the options do not fit the gold or the documents.

        `gold` is empty where it is sealed and the key is not at hand. The task is then asked only about predictions.
        """
        self.options, self.gold, self.documents = options, gold, documents

    @property
    @abstractmethod
    def metrics(self) -> Sequence[Metric]: ...

    @property
    @abstractmethod
    def statistics(self) -> Sequence[str]:
        """The name of every statistic that `grade` may return."""

    @abstractmethod
    def ask(self, item: Item, gold: GoldT, prediction: PredictionT, seen: Seen) -> Iterable[Query]:
        """The observations that grading needs. Called again with the replies, until it lists nothing new."""

    def for_entry(self, cases: Sequence[Case[GoldT, PredictionT]], seen: Seen) -> Self:
        """The task that grades this entry: a copy, if an item's grade depends on the entry's other answers."""
        return self

    @abstractmethod
    def grade(self, item: Item, gold: GoldT, prediction: PredictionT | None, seen: Seen) -> Grade:
        """The item's outcome. With no prediction it scores zero, and still counts in every denominator."""

    @abstractmethod
    def example(self, item: Item) -> dict[str, Any]:
        """A valid placeholder prediction. It is public, so it must not depend on the item's gold."""

    @property
    def notes(self) -> Sequence[str]:
        """What a reader must know about the options to read the scores rightly."""
        return ()

    def overview(self, grades: Mapping[str, Mapping[str, Grade]]) -> Mapping[str, Any]:
        """What its `page` shows, as JSON values, from each scored entry's statistics and detail on each item.

        It is published with the standings, unless the gold is sealed. If it is empty, there is no page.
        """
        return {}

    @property
    def inferred_options(self) -> Mapping[str, Any]:
        """Options that it has worked out from the gold, for a sample of the items or a sealed version to keep."""
        return {}

    @property
    def variants(self) -> Sequence[str]:
        """Other choices of the task's thresholds, in words. The site shows the ranking under each."""
        return ()

    @property
    def outcomes(self) -> Sequence[Outcome]:
        """The ways in which an answer can fare, from the best to the worst."""
        return marks()

    def outcome(self, statistics: Mapping[str, float]) -> str:
        """The name of an answered item's outcome. By default, by the headline metric or else the first share."""
        return marks_by(leading_share(self.metrics, self.headline), statistics)

    def describe_gold(self, item: Item, gold: GoldT) -> Iterable[Block]:
        """For the item explorer, where the gold is public. By default, each of the row's fields, and its boxes."""
        yield from fields_of(gold.model_dump(mode="json"))
        boxes = enumerate(self.gold_boxes(item, gold), 1)
        yield Places([Mark(tr("Gold {n}", n=n), box.document, box.page, box.box) for n, box in boxes])

    def describe_answer(
        self, case: Case[GoldT, PredictionT], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterable[Block]:
        """The same for an answer, given the `detail` of its grade and the judges' names."""
        yield from fields_of(case.prediction.model_dump(mode="json"))
        yield from fields_of({f"grade: {name}": value for name, value in detail.items()})

    def decision_count(self, gold: GoldT) -> int:
        """How many yes-or-no decisions a judge makes of an answer to this item."""
        return 0

    def decision_score(self, gold: GoldT, decisions: Sequence[bool]) -> float:
        """The item's score, from 0 to 1, by one judge's decisions or by recorded labels."""
        return sum(decisions) / len(decisions)

    def gold_faults(self, item: Item, gold: GoldT) -> Iterable[Fault]:
        return ()

    def prediction_faults(self, prediction: PredictionT) -> Iterable[Fault]:
        """Why the row must be refused."""
        return ()

    def adapt(self, prediction: PredictionT, submission: Submission) -> PredictionT:
        """The prediction in the task's own conventions, given those that the team declared."""
        return prediction

    def remark(self, answers: Sequence[tuple[Item, PredictionT]]) -> Iterable[tuple[str | None, Fault]]:
        """What costs the entry points without making its file invalid, each with the id of an item that shows it."""
        return ()

    def advise(self, cases: Sequence[Case[GoldT, PredictionT]]) -> Iterable[tuple[str | None, Fault]]:
        """The same, as far as only the gold shows it. Not called where the gold is sealed."""
        return ()

    def repeats_gold(self, gold: GoldT, prediction: PredictionT) -> bool:
        """Whether the prediction is closer to the gold's own wording than a system would come by itself."""
        return False

    def gold_evidence(self, gold: GoldT) -> tuple[str, ...]:
        """The texts that a probe's evidence is matched against. With none, the item is untested."""
        return ()

    def gold_answer(self, gold: GoldT) -> str:
        """What two items that ask the same must agree on."""
        return to_json(gold.model_dump(mode="json", exclude={"id"}))

    def gold_boxes(self, item: Item, gold: GoldT) -> Iterable[GoldBox]:
        """The places in documents that the gold points at."""
        return ()

    def label_counts(self, golds: Iterable[GoldT]) -> Mapping[str, int]:
        """How many of these have each label, if the task has labels. One that none has counts 0."""
        return {}

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        """The ways to score on these items without doing the task. By default, variations on `example`."""
        if isinstance(self.example(items[0]).get("answer"), str):
            return with_answers(self.example, NO_ANSWER, self.needs_judge)
        return [Gamer(CONSTANT, "gives every item the example prediction", self.example)]

    closed_book_refusal: ClassVar[str | None] = "it has no judge of answers"
    """Why this task cannot test probes by their answers; None if it can."""

    @property
    def takes_probes(self) -> bool:
        """Whether any test of contamination could apply. Gold is not looked at, as it may be sealed."""
        return self.closed_book_refusal is None or type(self).gold_evidence is not Task.gold_evidence

    def closed_book(self, item: Item, gold: GoldT, answer: str) -> Sequence[Query]:
        """The judges' queries about an answer given from memory."""
        raise NotImplementedError

    def closed_book_score(self, item: Item, gold: GoldT, answer: str, seen: Seen) -> float:
        """That answer's score, from 0 to 1."""
        raise NotImplementedError

    def gold_article(self, gold: GoldT) -> str:
        """A text from which the gold's evidence can be extracted, if it has none yet."""
        return ""

    def with_evidence(self, gold: GoldT, pieces: Sequence[str], model: str) -> GoldT:
        """The gold with what a model extracted from its article."""
        raise NotImplementedError


AnyTask = Task[Any, Any, Any]
