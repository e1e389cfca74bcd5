"""What a task may do beyond grading. Each ability is a protocol, and the code of a member is its default.

A task inherits from none of them. It defines the members that it wants, and a caller finds those by name, as in
`Explains.of(task)`. What every task must provide is in `contract.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, Self, cast

from proofboard.board.benchmark import Item
from proofboard.board.context import Passage
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import Submission
from proofboard.files.canonical import to_json
from proofboard.language import tr
from proofboard.problems import Fault
from proofboard.queries import Box, Query, Seen
from proofboard.tasks.baselines import CONSTANT, NO_ANSWER, Gamer, Paragraphs, with_answers
from proofboard.tasks.blocks import Block, Mark, Places, fields_of
from proofboard.tasks.contract import AnyTask, Case, Grade
from proofboard.tasks.metric import Array, Share
from proofboard.tasks.outcomes import Outcome, default_outcome, default_outcomes, default_rule, leading_share

Remark = tuple[str | None, Fault]
"""A piece of advice for a team, with the id of an item that shows its cause."""


class _WithDefaults:
    """A task, with an ability's defaults in place of the members that it lacks."""

    def __init__(self, task: object, ability: type) -> None:
        self.task, self._ability = task, ability

    def __getattr__(self, name: str) -> Any:
        # Not `getattr` with a default, which would hide an AttributeError inside one of the task's properties.
        owner = self.task if isinstance(self.task, type) else type(self.task)
        if hasattr(owner, name) or name in vars(self.task) or name not in vars(self._ability):
            return getattr(self.task, name)
        default = vars(self._ability)[name]
        return default.__get__(self) if hasattr(default, "__get__") else default


class Ability(Protocol):
    """The base of the abilities. Each is a group of optional members of a task."""

    task: AnyTask
    """The task that a default stands in for."""

    @classmethod
    def of(cls, task: AnyTask) -> Self:
        """The task, with this ability's defaults for the members that it does not define."""
        return cast(Self, _WithDefaults(task, cls))


class Checks(Ability, Protocol):
    """Refuses settings, gold and predictions that cannot be scored, and puts predictions in the task's conventions."""

    def settings_faults(self, settings: BenchmarkSettings) -> Iterable[Fault]:
        """Why the task cannot run under these settings. Each fault has a key of benchmark.yaml as its field."""
        return ()

    def gold_faults(self, item: Item, gold: Any) -> Iterable[Fault]:
        """Why an item's gold row must be refused."""
        return ()

    def prediction_faults(self, prediction: Any) -> Iterable[Fault]:
        """Why a prediction's row must be refused."""
        return ()

    def is_label(self, text: str) -> bool:
        """Whether the text is one of a few labels that every answer is among.

        A column of such texts in a team's file could be the system's output.
        """
        return False

    def adapt(self, prediction: Any, submission: Submission) -> Any:
        """The prediction in the task's own conventions, given those that the team declared."""
        return prediction

    def for_item(self, item: Item, prediction: Any) -> Any:
        """The prediction with what only its item can settle, such as the position of a document that it names."""
        return prediction

    @property
    def inferred_options(self) -> Mapping[str, Any]:
        """The options that the task worked out from the gold, for a sample of the items or a sealed version to keep."""
        return {}

    @property
    def unscored_metrics(self) -> Sequence[str]:
        """The names of the metrics that the options may turn off. A paper may still report them."""
        return ()


class Advises(Ability, Protocol):
    """Tells a team what costs it points in a file that is valid."""

    def remark(self, answers: Sequence[tuple[Item, Any]]) -> Iterable[Remark]:
        """Advice that needs no gold, from an entry's predictions and their items."""
        return ()

    def advise(self, cases: Sequence[Case[Any, Any]]) -> Iterable[Remark]:
        """Advice on what only the gold shows. It is not called where the gold is sealed."""
        return ()

    def repeats_gold(self, gold: Any, prediction: Any) -> bool:
        """Whether the prediction is closer to the gold's own wording than a system would come by itself."""
        return False


class Observes(Ability, Protocol):
    """Asks for observations beyond those of the judges and of the similarities that the task's metrics name."""

    checks_links: bool = False
    """Whether the task asks `LinkQuery`. The replies are dated, and belong to the version's `round`."""

    @property
    def observers(self) -> Mapping[str, Any]:
        """Each `Observer` that the task brings, by the name that its queries give."""
        return {}

    @property
    def signature(self) -> str:
        """A text that names the outside code that can move the task's scores, such as a library and its version."""
        return ""


class Varies(Ability, Protocol):
    """Grades the same observations in more than one way."""

    @property
    def variants(self) -> Sequence[str]:
        """Other choices of the task's thresholds, in words. The site shows the ranking under each."""
        return ()

    def for_entry(self, cases: Sequence[Case[Any, Any]], seen: Seen) -> AnyTask:
        """The task that grades this entry: a copy, if an item's grade depends on the entry's other answers."""
        return self.task


class Decides(Ability, Protocol):
    """Has the task's judges make yes-or-no decisions, which recorded labels can be held against."""

    def decision_count(self, gold: Any) -> int:
        """How many decisions each judge makes on an item with this gold."""
        return 0

    def decision_score(self, gold: Any, decisions: Sequence[bool]) -> float:
        """The item's score, from 0 to 1, by one judge's decisions or by recorded labels."""
        return sum(decisions) / len(decisions)


class Probes(Ability, Protocol):
    """Tests a model's closed-book output, by its answer or by its evidence."""

    closed_book_refusal: str | None = "it has no judge of answers"
    """Why probes cannot be tested by their answers; None if they can."""
    answer_metric: str = ""
    """The metric that grades such an answer, if no judge does. A model is then asked for the answer alone."""

    def closed_book(self, item: Item, gold: Any, answer: str) -> Sequence[Query]:
        """The judges' queries about an answer given from memory."""
        return ()

    def closed_book_score(self, item: Item, gold: Any, answer: str, seen: Seen) -> float:
        """The score, from 0 to 1, of an answer given from memory. `seen` has the replies to `closed_book`."""
        raise NotImplementedError

    def gold_evidence(self, gold: Any) -> tuple[str, ...]:
        """The texts that a probe's evidence is matched against. With none, the item is untested."""
        return ()

    def gold_article(self, gold: Any) -> str:
        """A text from which the gold's evidence can be extracted, if it has none yet."""
        return ""

    def with_evidence(self, gold: Any, pieces: Sequence[str], model: str) -> Any:
        """The gold with what a model extracted from its article."""
        raise NotImplementedError


@dataclass(frozen=True)
class Clue:
    """A piece of an item's evidence: a text, a place on a page, or both."""

    text: str = ""
    document: str | None = None
    """The name of the document that has the place."""
    page: int | None = None
    box: Box | None = None
    """None for a whole page."""
    passage: Passage | None = None
    """The passage of the item's context that it is, if it is one."""
    crucial: bool = True


class Gates(Ability, Protocol):
    """Gives an item's evidence as clues, for the gates and the oracle test. `Probes` judges a reader's answers."""

    def clues(self, item: Item, gold: Any) -> Sequence[Clue] | None:
        """The item's clues, or None if it is meant to have no answer. By default, the texts in the gold's `clues`."""
        return [Clue(text) for text in getattr(gold, "clues", ())]

    def criteria(self, gold: Any) -> Sequence[str]:
        """The statements that earn marks, which the clues must support."""
        return ()

    def with_crucial(self, gold: Any, crucial: Sequence[bool]) -> Any:
        """The gold with each of its `clues` marked as crucial or not. By default a gold has no such marks."""
        return gold

    def without_evidence(self, prediction: Any) -> Any:
        """The prediction's answer alone, which is all that is graded of an oracle file."""
        return prediction

    @property
    def has_clues(self) -> bool:
        """Whether the task's gold can have clues at all. The gold is not looked at, as it may be sealed."""
        return "clues" in self.task.gold_type.model_fields or hasattr(self.task, "clues")


class GoldBox(NamedTuple):
    """A box that an item's gold points at, on a page of a document."""

    field: str
    """The field of the gold row that holds the box."""
    document: str | None
    """The document's name, or None if the item names no document."""
    page: int
    box: Box


class Audits(Ability, Protocol):
    """Tells an audit what to look at."""

    def gold_answer(self, gold: Any) -> str:
        """The gold's answer as a text, on which two items that ask the same must agree."""
        return to_json(gold.model_dump(mode="json", exclude={"id"}))

    def gold_boxes(self, item: Item, gold: Any) -> Iterable[GoldBox]:
        """The places in documents that the gold points at."""
        return ()

    def label_counts(self, golds: Iterable[Any]) -> Mapping[str, int]:
        """How many of the gold rows have each label, if the task has labels. A label that none has counts 0."""
        return {}

    def ideal(self, item: Item, gold: Any) -> Mapping[str, Any]:
        """The fields of a prediction that says just what the gold does, and so should get full marks."""
        return {}

    def floors(self, items: Sequence[Item]) -> Mapping[str, Gamer]:
        """By metric, an entry that does no work and yet scores, whose score the site shows beside that metric."""
        return {}

    def gamers(self, items: Sequence[Item], paragraphs: Paragraphs) -> Sequence[Gamer]:
        """The ways to score on these items without doing the task. By default, variations on `example`."""
        if isinstance(self.task.example(items[0]).get("answer"), str):
            return with_answers(self.task.example, NO_ANSWER, self.task.needs_judge)
        return [Gamer(CONSTANT, "gives every item the example prediction", self.task.example)]


class Explains(Ability, Protocol):
    """Says how an answer fared, and why, in the item explorer."""

    @property
    def outcomes(self) -> Sequence[Outcome]:
        """The ways in which an answer can fare, from the best to the worst."""
        return default_outcomes()

    def outcome(self, statistics: Mapping[str, float]) -> str:
        """The name of an answered item's outcome. By default, by the headline metric or else the first share."""
        return default_outcome(leading_share(self.task.metrics, self.task.headline), statistics)

    def rule(self, statistics: Mapping[str, float]) -> str:
        """One sentence on what decided an answered item. By default, its value on the metric behind `outcome`."""
        return default_rule(leading_share(self.task.metrics, self.task.headline), statistics)

    def describe_gold(self, item: Item, gold: Any) -> Iterable[Block]:
        """The blocks that show an item's gold. By default, each of the row's fields, and its boxes.

        It is called only where the gold is public.
        """
        yield from fields_of(gold.model_dump(mode="json"))
        boxes = enumerate(Audits.of(self.task).gold_boxes(item, gold), 1)
        yield Places([Mark(tr("Gold {n}", n=n), box.document, box.page, box.box) for n, box in boxes])

    def describe_answer(
        self, case: Case[Any, Any], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterable[Block]:
        """The blocks that show an answer, given the `detail` of its grade and the judges' names.

        By default, they are the fields of the prediction and of the detail.
        """
        yield from fields_of(case.prediction.model_dump(mode="json"))
        yield from fields_of({f"grade: {name}": value for name, value in detail.items()})


class Presents(Ability, Protocol):
    """Adds pages and charts to the site. Templates see a task through this ability."""

    attribution_gap: tuple[str, str] | None = None
    """A metric of answers alone, and one on its scale that asks for their evidence too. The site plots the two."""
    page: str | None = None
    """The name of the task's own page: PAGE.md, from templates/tasks/PAGE.md.j2, which may lie beside its module."""
    page_title: str = "Details"

    def overview(self, grades: Mapping[str, Mapping[str, Grade]]) -> Mapping[str, Any]:
        """What the task's `page` shows, as JSON values, from each scored entry's grade on each item.

        It is published with the standings, unless the gold is sealed. If it is empty, there is no page.
        """
        return {}

    @property
    def answer_share(self) -> Share | None:
        """The share that scores one answer apart from its evidence: the first of `attribution_gap`, or the headline."""
        name = self.attribution_gap[0] if self.attribution_gap else self.task.headline
        shares = (metric.on_item for metric in self.task.metrics if metric.name == name)
        return next((share for share in shares if share and share.is_share and share.higher_is_better), None)

    def evidence_quality(self, statistics: Mapping[str, Array]) -> tuple[Array, Array] | None:
        """From an entry's statistics by item: how good each answer's evidence is, and whether it gives any.

        The first is from 0 to 1, or NaN for an item that needs none. The site plots `answer_share` against it.
        """
        return None

    @property
    def has_criteria(self) -> bool:
        return hasattr(self.task, "criteria")

    @property
    def takes_gates(self) -> bool:
        return Gates.of(self.task).has_clues and Probes.of(self.task).closed_book_refusal is None

    @property
    def variants(self) -> Sequence[str]:
        return Varies.of(self.task).variants

    @property
    def takes_probes(self) -> bool:
        """Whether any test of contamination could apply. Gold is not looked at, as it may be sealed."""
        return Probes.of(self.task).closed_book_refusal is None or hasattr(self.task, "gold_evidence")


@dataclass
class Source:
    """The items and gold that an import has read. A task's `prepare` may change any part, to suit the data."""

    items: list[dict[str, Any]]
    golds: list[dict[str, Any]]
    """The fields of each row as the file had them, in the order of `items`."""
    options: dict[str, Any]
    """The options that the maintainer gave, which a task adds to."""
    has_cells: bool = False
    """Whether the file is CSV or a workbook, where a list can only be written as text."""
    is_parallel_text: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """One sentence for the maintainer on each thing that was chosen."""


class Imports(Protocol):
    """Fits a task to a table that is being imported. It is asked of the class, as there is no benchmark yet."""

    reads_item_fields: Sequence[str] = ()
    """The fields of an item that are read with no --map, and that teams see.

    Each is `choices`, `context`, or `passages` for a context that is a list.
    """

    @staticmethod
    def prepare(source: Source) -> None:
        """Changes the gold, options and settings of `source` in place, to suit its data."""
        return

    @classmethod
    def of(cls, task: type[AnyTask]) -> "Imports":
        return cast(Imports, _WithDefaults(task, cls))
