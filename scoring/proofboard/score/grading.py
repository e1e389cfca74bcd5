"""Grades predictions item by item: gets the observations that the task asks for, and then calls its `grade`.

The result is cached as `GradeColumns`, and read as `ItemScores`. standings/ sums those into metrics.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from proofboard.files.canonical import to_json
from proofboard.observers.contract import Observer
from proofboard.observers.runner import Runner
from proofboard.problems import ServiceError
from proofboard.queries import JUDGES, PASS, Query, Seen
from proofboard.score.definition import Definition
from proofboard.score.predictions import Predictions
from proofboard.tasks.abilities import Varies
from proofboard.tasks.contract import Case, Grade
from proofboard.tasks.metric import ITEMS, Array, undeclared_statistic


class GradeColumns(TypedDict):
    """One entry's grades as they are cached: by column, in the order of the benchmark's items.

    Columns are read many times faster than a row for each item.
    """

    answered: str
    """A 1 for each item that is answered, and a 0 for each other."""
    statistics: dict[str, list[float]]
    variants: dict[str, list[float]]
    """What differs under another threshold, or under one judge alone: row, column and value, over and over."""
    decisions: str
    """A line for each item, and on it a word of ones and zeros for each judge."""
    votes: dict[str, dict[str, int]]
    """For each kind of query, how often the panel voted each way: "101" if only the second judge failed it."""
    details: str
    """A JSON list of each grade's `detail`, left as text until a page needs it."""
    later_runs: NotRequired[list["GradeColumns"]]
    """With several runs, the fields above are the first one's, but for `votes`, which are those of all."""


def statistics_of(definition: Definition) -> list[str]:
    """The names of the columns of `ItemScores.values`: the count of items, the task's statistics, and any of runs."""
    return [ITEMS, *(definition.repeats or definition.task).statistics]


def grade(
    label: str, predictions: Predictions, runner: Runner, observers: Callable[[Query], Sequence[Observer]] | None = None
) -> GradeColumns:
    """Grades every item of the benchmark in each run, answered or not. `observers` stands in for the benchmark's own.

    The runs' queries are asked together, so one that several runs share is asked once.
    """
    definition, task = predictions.definition, predictions.definition.task

    def ask(seen: Seen) -> Iterator[Query]:
        for cases in predictions.runs:
            for case in cases.values():
                yield from task.ask(case.item, case.gold, case.prediction, seen)

    seen = runner.collect_replies(label, ask, observers or definition.observers, seal=definition.benchmark.seal)
    panel = {} if observers else definition.panel
    judged = {query: replies for query, replies in seen.items() if panel and query.observer == JUDGES}
    alone = {
        name: {**seen, **{query: (replies[at],) for query, replies in judged.items()}} for at, name in enumerate(panel)
    }
    graded, *later = (_grade_run(definition, cases, seen, alone) for cases in predictions.runs)
    if not observers:
        for run in (graded, *later):
            _check_scales(definition, {ITEMS: [len(definition.benchmark.items)], **run["statistics"]})
    if later:
        graded["later_runs"] = later
    for query, replies in judged.items():
        tally = graded["votes"].setdefault(type(query).__name__.removesuffix("Query").lower(), {})
        pattern = _bits(reply.score >= PASS for reply in replies)
        tally[pattern] = tally.get(pattern, 0) + 1
    return graded


class _Declared(dict[str, Any]):
    """Something for each statistic that the task declares, and an error that says so for any other."""

    def __missing__(self, name: str) -> Any:
        raise ValueError(undeclared_statistic("`grade`", name).describe())


def _grade_run(
    definition: Definition, cases: Mapping[str, Case[Any, Any]], seen: Seen, alone: Mapping[str, Seen]
) -> GradeColumns:
    """Grades one run from the replies that are `seen`. `alone` has them as each judge of a panel would give them."""
    task, items = definition.task, definition.benchmark.items
    grader = Varies.of(task).for_entry(list(cases.values()), seen)
    columns = _Declared({name: at for at, name in enumerate([ITEMS, *task.statistics])})
    table: dict[str, list[float]] = _Declared({name: [0] * len(items) for name in task.statistics})
    changes: dict[str, list[float]] = {}
    decisions, details = [], []
    grade_item, gold = grader.grade, task.gold
    for row, (key, item) in enumerate(items.items()):
        prediction = cases[key].prediction if key in cases else None
        outcome = grade_item(item, gold[key], prediction, seen)
        statistics = outcome.statistics
        for name, value in statistics.items():
            if value and name != ITEMS:
                table[name][row] = float(value)
        variants = dict(outcome.variants)
        for name, own in alone.items():
            variants[name] = {**dict.fromkeys(statistics, 0), **grade_item(item, gold[key], prediction, own).statistics}
        for variant, values in variants.items():
            for name, value in values.items():
                if value != statistics.get(name, 0):
                    changes.setdefault(variant, []).extend((row, columns[name], float(value)))
        decisions.append(" ".join(map(_bits, outcome.decisions)) if outcome.decisions else "")
        details.append(dict(outcome.detail))

    return {
        "answered": _bits(map(cases.__contains__, items)),
        "statistics": table,
        "variants": changes,
        "decisions": "\n".join(decisions),
        "votes": {},
        "details": to_json(details),
    }


def _check_scales(definition: Definition, statistics: Mapping[str, Sequence[float]]) -> None:
    """Raises if a metric leaves its scale, which is the scorer's failure and so no score.

    The message gives no value, which a seal may have to hide.
    """
    sums = {name: np.array([sum(values)], dtype=float) for name, values in statistics.items()}
    if not np.isfinite(list(sums.values())).all():
        raise ValueError("`grade` gave a statistic that is not a finite number")
    for metric in definition.task.metrics:
        least, most = metric.scale
        # A statistic that is not declared is no entry's fault, and is named with the standings.
        with suppress(KeyError):
            if metric.is_outside(metric(sums)).any():
                raise ServiceError(
                    f"the task's metric {metric.name} must lie between {least} and {most}, and for this entry does "
                    "not; a maintainer can cap it, or give it a `scale=(LEAST, MOST)` that holds every value"
                )


def _bits(decisions: Iterable[bool]) -> str:
    return "".join(["1" if decision else "0" for decision in decisions])


@dataclass(frozen=True)
class ItemScores:
    """One entry's statistics on each item, with the details, judges' decisions and variants of its grades."""

    values: Array
    """`[item, statistic]`."""
    answered: NDArray[np.bool_]
    details_json: str
    votes: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    changes: Mapping[str, Array] = field(default_factory=dict)
    """For each variant, the row, column and value of each cell of `values` that it changes."""
    decision_lines: str = ""
    several_runs: Sequence["ItemScores"] = ()
    """Each run's own scores, if there are several. The details and decisions here are then the first one's."""

    @classmethod
    def of(cls, definition: Definition, graded: GradeColumns) -> "ItemScores":
        """An entry's scores from its grades. An item counts as answered if any run answers it."""
        runs = [cls._of_run(definition, each) for each in (graded, *graded.get("later_runs", ()))]
        if (repeats := definition.repeats) is None:
            return runs[0]
        answered = np.array([run.answered for run in runs])
        values, changes = repeats.join(np.array([run.values for run in runs]), answered), {}
        for variant in dict.fromkeys(name for run in runs for name in run.changes):
            varied = repeats.join(np.array([run.under(variant).values for run in runs]), answered)
            changes[variant] = np.column_stack([*np.nonzero(varied != values), varied[varied != values]])
        return replace(runs[0], values=values, answered=answered.sum(axis=0) > 0, changes=changes, several_runs=runs)

    @classmethod
    def _of_run(cls, definition: Definition, graded: GradeColumns) -> "ItemScores":
        answered = np.frombuffer(graded["answered"].encode(), "S1") == b"1"
        columns = {ITEMS: [1.0] * len(answered), **graded["statistics"]}
        names = [ITEMS, *definition.task.statistics]
        values = np.column_stack([np.fromiter(columns[name], float, len(answered)) for name in names])
        changes = {name: np.array(cells, dtype=float).reshape(-1, 3) for name, cells in graded["variants"].items()}
        return cls(values, answered, graded["details"], graded["votes"], changes, graded["decisions"])

    @property
    def runs(self) -> Sequence["ItemScores"]:
        """The scores of each run, whose `values` have only the count of items and the task's statistics."""
        return self.several_runs or [self]

    @property
    def details(self) -> list[dict[str, Any]]:
        """The `detail` of each item's grade. Not kept, as a large board's would take gigabytes."""
        details: list[dict[str, Any]] = json.loads(self.details_json)
        return details

    @cached_property
    def decisions(self) -> list[list[str]]:
        """For each item and judge, the decisions as a word of ones and zeros."""
        return [line.split(" ") if line else [] for line in self.decision_lines.split("\n")]

    def grades(self, definition: Definition) -> dict[str, Grade]:
        """Each item's grade by its id, with every statistic of the task. Of several runs, it is the first one's."""
        names, values = [ITEMS, *definition.task.statistics], self.runs[0].values
        return {
            key: Grade(dict(zip(names, row, strict=True)), detail)
            for key, row, detail in zip(definition.benchmark.items, values.tolist(), self.details, strict=True)
        }

    def under(self, variant: str) -> "ItemScores":
        """The scores under another way of judging."""
        values = self.values.copy()
        if variant in self.changes:
            rows, columns, changed = self.changes[variant].T
            values[rows.astype(int), columns.astype(int)] = changed
        return replace(self, values=values)
