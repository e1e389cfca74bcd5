"""What a task may do beyond grading. Each ability is a protocol, and what it says in code is its default.

A task inherits from none of them. It defines the members that it wants, and `Explains.of(task)` finds those by name.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, Self, cast

from proofboard.board.benchmark import Item
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import Submission
from proofboard.files.canonical import to_json
from proofboard.language import tr
from proofboard.problems import Fault
from proofboard.queries import Box, Query, Seen
from proofboard.tasks.baselines import CONSTANT, NO_ANSWER, Gamer, Paragraphs, with_answers
from proofboard.tasks.blocks import Block, Mark, Places, fields_of
from proofboard.tasks.contract import AnyTask, Case, Grade
from proofboard.tasks.outcomes import Outcome, default_outcome, default_outcomes, leading_share

Remark = tuple[str | None, Fault]
"""Advice, with the id of an item that shows its cause."""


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
    task: AnyTask
    """For a default, the task that it stands in for."""

    @classmethod
    def of(cls, task: AnyTask) -> Self:
        return cast(Self, _WithDefaults(task, cls))


class Checks(Ability, Protocol):
    """Refuses what cannot be scored."""

    def settings_faults(self, settings: BenchmarkSettings) -> Iterable[Fault]:
        """Each with the key of benchmark.yaml as its field."""
        return ()

    def gold_faults(self, item: Item, gold: Any) -> Iterable[Fault]:
        return ()

    def prediction_faults(self, prediction: Any) -> Iterable[Fault]:
        """Why the row must be refused."""
        return ()

    def is_label(self, text: str) -> bool:
        """Whether the text is one of a few that every answer is among. A column of those could be the output."""
        return False

    def adapt(self, prediction: Any, submission: Submission) -> Any:
        """The prediction in the task's own conventions, given those that the team declared."""
        return prediction

    def for_item(self, item: Item, prediction: Any) -> Any:
        """The prediction with what only its item can settle, such as the position of a document that it names."""
        return prediction

    @property
    def inferred_options(self) -> Mapping[str, Any]:
        """Options that it has worked out from the gold, for a sample of the items or a sealed version to keep."""
        return {}

    @property
    def unscored_metrics(self) -> Sequence[str]:
        """Those that the options turn off. A paper may still report them."""
        return ()


class Advises(Ability, Protocol):
    """Tells a team what costs it points in a file that is valid."""

    def remark(self, answers: Sequence[tuple[Item, Any]]) -> Iterable[Remark]:
        return ()

    def advise(self, cases: Sequence[Case[Any, Any]]) -> Iterable[Remark]:
        """What only the gold shows. Not called where the gold is sealed."""
        return ()

    def repeats_gold(self, gold: Any, prediction: Any) -> bool:
        """Whether the prediction is closer to the gold's own wording than a system would come by itself."""
        return False


class Observes(Ability, Protocol):
    """Asks more than the judges and the similarities that its metrics name."""

    checks_links: bool = False
    """Whether it asks `LinkQuery`. The replies are dated, and belong to the version's `round`."""

    @property
    def observers(self) -> Mapping[str, Any]:
        """Each `Observer` of its own, by the name that its queries give."""
        return {}

    @property
    def signature(self) -> str:
        """Code from elsewhere that can move its scores, such as a library and its version."""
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
    """Has its judges make yes-or-no decisions, which recorded labels can be held against."""

    def decision_count(self, gold: Any) -> int:
        return 0

    def decision_score(self, gold: Any, decisions: Sequence[bool]) -> float:
        """The item's score, from 0 to 1, by one judge's decisions or by recorded labels."""
        return sum(decisions) / len(decisions)


class Probes(Ability, Protocol):
    """Tests a model's closed-book output, by its answer or by its evidence."""

    closed_book_refusal: str | None = "it has no judge of answers"
    """Why probes cannot be tested by their answers; None if they can."""

    def closed_book(self, item: Item, gold: Any, answer: str) -> Sequence[Query]:
        """The judges' queries about an answer given from memory."""
        return ()

    def closed_book_score(self, item: Item, gold: Any, answer: str, seen: Seen) -> float:
        """That answer's score, from 0 to 1."""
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


class GoldBox(NamedTuple):
    field: str
    """Where the gold row has it."""
    document: str | None
    """None if the item names none."""
    page: int
    box: Box


class Audits(Ability, Protocol):
    """Tells an audit what to look at."""

    def gold_answer(self, gold: Any) -> str:
        """What two items that ask the same must agree on."""
        return to_json(gold.model_dump(mode="json", exclude={"id"}))

    def gold_boxes(self, item: Item, gold: Any) -> Iterable[GoldBox]:
        """The places in documents that the gold points at."""
        return ()

    def label_counts(self, golds: Iterable[Any]) -> Mapping[str, int]:
        """How many of these have each label, if the task has labels. One that none has counts 0."""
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

    def describe_gold(self, item: Item, gold: Any) -> Iterable[Block]:
        """Called only where the gold is public. By default, each of the row's fields, and its boxes."""
        yield from fields_of(gold.model_dump(mode="json"))
        boxes = enumerate(Audits.of(self.task).gold_boxes(item, gold), 1)
        yield Places([Mark(tr("Gold {n}", n=n), box.document, box.page, box.box) for n, box in boxes])

    def describe_answer(
        self, case: Case[Any, Any], detail: Mapping[str, Any], judges: Sequence[str]
    ) -> Iterable[Block]:
        """An answer, given the `detail` of its grade and the judges' names. By default, the fields of both."""
        yield from fields_of(case.prediction.model_dump(mode="json"))
        yield from fields_of({f"grade: {name}": value for name, value in detail.items()})


class Presents(Ability, Protocol):
    """Adds to the site. Templates see a task as this."""

    attribution_gap: tuple[str, str] | None = None
    """A metric of answers alone, and one on its scale that asks for their evidence too. The site plots the two."""
    page: str | None = None
    """Its own page: PAGE.md, from templates/tasks/PAGE.md.j2, which may lie beside the task's module."""
    page_title: str = "Details"

    def overview(self, grades: Mapping[str, Mapping[str, Grade]]) -> Mapping[str, Any]:
        """What its `page` shows, as JSON values, from each scored entry's statistics and detail on each item.

        It is published with the standings, unless the gold is sealed. If it is empty, there is no page.
        """
        return {}

    @property
    def variants(self) -> Sequence[str]:
        return Varies.of(self.task).variants

    @property
    def takes_probes(self) -> bool:
        """Whether any test of contamination could apply. Gold is not looked at, as it may be sealed."""
        return Probes.of(self.task).closed_book_refusal is None or hasattr(self.task, "gold_evidence")


@dataclass
class Source:
    """What an import has read. A task may change any part, to suit the data."""

    items: list[dict[str, Any]]
    golds: list[dict[str, Any]]
    """The fields of each row as the file had them, in the order of `items`."""
    options: dict[str, Any]
    """Those that the maintainer gave, which a task adds to."""
    has_cells: bool = False
    """It is CSV or a workbook, where a list can only be written as text."""
    is_parallel_text: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """One sentence on each thing that was chosen."""


class Imports(Protocol):
    """Fits itself to a table. It is asked of the class, as there is no benchmark yet."""

    reads_item_fields: Sequence[str] = ()
    """What is read with no --map: `choices`, `context`, or `passages` for a context that is a list. Teams see it."""

    @staticmethod
    def prepare(source: Source) -> None:
        return

    @classmethod
    def of(cls, task: type[AnyTask]) -> "Imports":
        return cast(Imports, _WithDefaults(task, cls))
