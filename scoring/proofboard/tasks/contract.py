"""What every task provides. Resampling, splits, slices, versions and pages are built on this alone.

What a task may add, such as explaining an item or advising a team, is in `abilities.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel

from proofboard.board.benchmark import Item
from proofboard.board.documents.document import Document
from proofboard.board.rows import Prediction, Row
from proofboard.queries import Query, Seen
from proofboard.tasks.metric import ITEMS, Metric

OptionsT = TypeVar("OptionsT", bound=BaseModel)
GoldT = TypeVar("GoldT", bound=Row)
PredictionT = TypeVar("PredictionT", bound=Prediction)


@dataclass(frozen=True)
class Grade:
    """What a task's `grade` returns for one item."""

    statistics: Mapping[str, float]
    """Numbers that add up over items. One that is left out is 0."""
    detail: Mapping[str, Any] = field(default_factory=dict)
    """The reasons for the grade, as JSON values, for a reader who looks at this one item."""
    decisions: Sequence[Sequence[bool]] = ()
    """For each judge, the yes-or-no decisions that recorded labels can be held against."""
    variants: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each of the task's `variants`, the statistics that it changes."""


@dataclass(frozen=True)
class Case(Generic[GoldT, PredictionT]):
    """An answered item, with its gold and the entry's prediction."""

    item: Item
    gold: GoldT
    prediction: PredictionT


class Task(ABC, Generic[OptionsT, GoldT, PredictionT]):
    """One kind of benchmark. An instance belongs to one benchmark version."""

    name: ClassVar[str]
    revision: ClassVar[int] = 1
    """A number to raise whenever the same predictions and observations could get another score."""
    summary: ClassVar[str]
    source: ClassVar[str]
    """Where the metrics come from, apart from those marked as ours."""
    prediction_format: str
    """Markdown that tells a team what a row holds."""
    needs_judge: bool = False
    has_gold: ClassVar[bool] = True
    """Whether the task's benchmarks have a gold file. If not, `gold_type` is `Row`, which holds only the id."""

    options_type: type[OptionsT]
    gold_type: type[GoldT]
    prediction_type: type[PredictionT]

    def __init__(self, options: OptionsT, gold: Mapping[str, GoldT], documents: Mapping[str, Document]) -> None:
        """Sets the task up for one version, and raises `Fault` if the options do not fit the gold or the documents.

        `gold` is empty where it is sealed and the key is not at hand. The task is then asked only about predictions.
        """
        self.options, self.gold, self.documents = options, gold, documents

    @property
    @abstractmethod
    def metrics(self) -> Sequence[Metric]: ...

    @property
    def headline(self) -> str:
        """The name of the metric that ranks, unless a benchmark chooses another. By default, the first."""
        return self.metrics[0].name

    @property
    def statistics(self) -> Sequence[str]:
        """The name of every statistic that `grade` may return. By default, those that the metrics read."""
        return list(dict.fromkeys(name for metric in self.metrics for name in metric.reads if name != ITEMS))

    @property
    def notes(self) -> Sequence[str]:
        """What a reader must know about the options to read the scores rightly."""
        return ()

    def ask(self, item: Item, gold: GoldT, prediction: PredictionT, seen: Seen) -> Iterable[Query]:
        """The queries that grading an item needs. It is called again with the replies, until it lists nothing new."""
        return ()

    @abstractmethod
    def grade(self, item: Item, gold: GoldT, prediction: PredictionT | None, seen: Seen) -> Grade:
        """Grades one item. With no prediction the item scores zero, and still counts in every denominator."""

    @abstractmethod
    def example(self, item: Item) -> dict[str, Any]:
        """A valid placeholder prediction. It is public, so it must not depend on the item's gold."""


AnyTask = Task[Any, Any, Any]
