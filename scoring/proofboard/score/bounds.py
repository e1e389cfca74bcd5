"""What can be said of a file's scores without asking a judge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from proofboard.observers.contract import Observer, Replies
from proofboard.queries import TOP_SCORE, Observation, Query, SufficiencyQuery
from proofboard.score.desk import Desk
from proofboard.score.grading import ItemScores, grade, statistics_of
from proofboard.score.predictions import Predictions
from proofboard.tasks.metric import Array, Share


@dataclass(frozen=True)
class _Assumed:
    """Stands in for the judges, and gives every query the same score."""

    score: int
    name = summary = "no judge"
    free = True

    @property
    def identity(self) -> str:
        return f"assumed.{self.score}"

    def observe(self, queries: Sequence[Query]) -> Replies:
        return ((query, Observation(self.score)) for query in queries)


def bounds(predictions: Predictions, desk: Desk, mask: NDArray[np.bool_]) -> dict[str, tuple[float, float]]:
    """The least and the most that each metric could be, whatever the judges say. Equal for a judge-free metric."""
    definition = predictions.definition

    def sums(score: int) -> dict[str, Array]:
        def observers(query: Query) -> Sequence[Observer]:
            return definition.observers(query) if isinstance(query, SufficiencyQuery) else [_Assumed(score)]

        values = ItemScores.of(definition, grade("preview", predictions, desk, observers)).values[mask]
        return dict(zip(statistics_of(definition), values.sum(axis=0)[:, None], strict=True))

    worst, best = sums(0), sums(TOP_SCORE)
    found = {}
    for name, metric in definition.metrics.items():
        # Where the judges decide what a share is taken of, its extremes lie elsewhere than at theirs.
        if isinstance(metric, Share) and worst[metric.whole] != best[metric.whole]:
            found[name] = (0.0, 1.0)
        else:
            low, high = sorted([float(metric(worst)[0]), float(metric(best)[0])])
            found[name] = (low, high)
    return found
