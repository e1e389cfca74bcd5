"""Item scores from predictions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from proofboard.observers.contract import Observer
from proofboard.queries import Query, Seen
from proofboard.score.definition import Definition
from proofboard.score.desk import Desk
from proofboard.score.predictions import Predictions
from proofboard.tasks.metric import ITEMS, Array


class GradedItem(TypedDict):
    id: str
    answered: bool
    statistics: dict[str, float]
    detail: dict[str, Any]


def statistics_of(definition: Definition) -> list[str]:
    return [ITEMS, *definition.task.statistics]


def grade(
    label: str, predictions: Predictions, desk: Desk, observers: Callable[[Query], Sequence[Observer]] | None = None
) -> list[GradedItem]:
    """A grade for every item of the benchmark, answered or not."""
    definition, task = predictions.definition, predictions.definition.task

    def ask(seen: Seen) -> Iterator[Query]:
        for case in predictions.cases.values():
            yield from task.ask(case.item, case.gold, case.prediction, seen)

    seen = desk.settle(label, ask, observers or definition.observers)
    graded: list[GradedItem] = []
    for key, item in definition.benchmark.items.items():
        case = predictions.cases.get(key)
        outcome = task.grade(item, task.gold[key], case.prediction if case else None, seen)
        statistics = {name: float(value) for name, value in outcome.statistics.items() if value}
        graded.append({"id": key, "answered": bool(case), "statistics": statistics, "detail": dict(outcome.detail)})
    return graded


@dataclass(frozen=True)
class ItemScores:
    values: Array
    """By item and statistic."""
    answered: NDArray[np.bool_]

    @classmethod
    def of(cls, definition: Definition, graded: Sequence[GradedItem]) -> "ItemScores":
        columns = {name: column for column, name in enumerate(statistics_of(definition))}
        values = np.zeros((len(graded), len(columns)))
        values[:, columns[ITEMS]] = 1
        for row, item in enumerate(graded):
            for name, value in item["statistics"].items():
                values[row, columns[name]] = value
        return cls(values, np.array([item["answered"] for item in graded], dtype=bool))
