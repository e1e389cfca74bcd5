"""Item scores from predictions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from proofboard.observers.contract import Observer
from proofboard.queries import PASS, JudgeQuery, Query, Seen
from proofboard.score.definition import Definition
from proofboard.score.desk import Desk
from proofboard.score.predictions import Predictions
from proofboard.tasks.contract import Grade
from proofboard.tasks.metric import ITEMS, Array, undeclared


class GradedItem(TypedDict):
    id: str
    answered: bool
    statistics: dict[str, float]
    detail: dict[str, Any]
    decisions: list[str]
    """For each judge, its decisions as ones and zeros."""
    variants: dict[str, dict[str, float]]
    """The statistics that differ under another threshold, or under one judge alone."""


class Graded(TypedDict):
    items: list[GradedItem]
    votes: dict[str, dict[str, int]]
    """For each kind of query, how often the panel voted each way: "101" if only the second judge failed it."""


def statistics_of(definition: Definition) -> list[str]:
    return [ITEMS, *definition.task.statistics]


def grade(
    label: str, predictions: Predictions, desk: Desk, observers: Callable[[Query], Sequence[Observer]] | None = None
) -> Graded:
    """A grade for every item of the benchmark, answered or not. `observers` stands in for the benchmark's own."""
    definition, task = predictions.definition, predictions.definition.task

    def ask(seen: Seen) -> Iterator[Query]:
        for case in predictions.cases.values():
            yield from task.ask(case.item, case.gold, case.prediction, seen)

    seen = desk.settle(label, ask, observers or definition.observers, seal=definition.benchmark.seal)
    grader = task.for_entry(list(predictions.cases.values()), seen)
    panel = {} if observers else definition.panel
    judged = {query: replies for query, replies in seen.items() if panel and isinstance(query, JudgeQuery)}
    alone = {
        name: {**seen, **{query: (replies[at],) for query, replies in judged.items()}} for at, name in enumerate(panel)
    }

    items: list[GradedItem] = []
    declared = set(statistics_of(definition))
    for key, item in definition.benchmark.items.items():
        case = predictions.cases.get(key)
        graded = partial(grader.grade, item, task.gold[key], case.prediction if case else None)
        outcome = graded(seen)
        statistics = {name: float(value) for name, value in outcome.statistics.items() if value}
        variants = dict(outcome.variants)
        variants |= {name: {**dict.fromkeys(statistics, 0), **graded(own).statistics} for name, own in alone.items()}
        changes = {
            variant: {name: float(value) for name, value in values.items() if value != statistics.get(name, 0)}
            for variant, values in variants.items()
        }
        if unknown := set(statistics).union(*changes.values()) - declared:
            raise ValueError(undeclared("`grade`", min(unknown)).describe())
        items.append(
            {
                "id": key,
                "answered": bool(case),
                "statistics": statistics,
                "detail": dict(outcome.detail),
                "decisions": [_bits(decisions) for decisions in outcome.decisions],
                "variants": {variant: changed for variant, changed in changes.items() if changed},
            }
        )

    votes: dict[str, dict[str, int]] = {}
    for query, replies in judged.items():
        tally = votes.setdefault(type(query).__name__.removesuffix("Query").lower(), {})
        pattern = _bits(reply.score >= PASS for reply in replies)
        tally[pattern] = tally.get(pattern, 0) + 1
    return {"items": items, "votes": votes}


def _bits(decisions: Iterable[bool]) -> str:
    return "".join("1" if decision else "0" for decision in decisions)


@dataclass(frozen=True)
class ItemScores:
    values: Array
    """By item and statistic."""
    answered: NDArray[np.bool_]
    decisions: Sequence[Sequence[str]]
    votes: Mapping[str, Mapping[str, int]]
    changes: Mapping[str, Sequence[tuple[int, int, float]]]
    """For each variant, the cells of `values` that it changes."""
    details: Sequence[Mapping[str, Any]]
    """The `detail` of each item's grade."""

    @classmethod
    def of(cls, definition: Definition, graded: Graded) -> "ItemScores":
        items = graded["items"]
        columns = {name: column for column, name in enumerate(statistics_of(definition))}
        values = np.zeros((len(items), len(columns)))
        values[:, columns[ITEMS]] = 1
        changes: dict[str, list[tuple[int, int, float]]] = {}
        for row, item in enumerate(items):
            for name, value in item["statistics"].items():
                values[row, columns[name]] = value
            for variant, changed in item["variants"].items():
                changes.setdefault(variant, []).extend((row, columns[name], value) for name, value in changed.items())
        answered = np.array([item["answered"] for item in items], dtype=bool)
        decisions, details = [item["decisions"] for item in items], [item["detail"] for item in items]
        return cls(values, answered, decisions, graded["votes"], changes, details)

    def grades(self, definition: Definition) -> dict[str, Grade]:
        """By item, with every statistic."""
        names = statistics_of(definition)
        return {
            key: Grade(dict(zip(names, row, strict=True)), detail)
            for key, row, detail in zip(definition.benchmark.items, self.values.tolist(), self.details, strict=True)
        }

    def under(self, variant: str) -> "ItemScores":
        values = self.values.copy()
        for row, column, value in self.changes.get(variant, ()):
            values[row, column] = value
        return replace(self, values=values)
