"""What can be said of a file's scores without asking a judge."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from proofboard.observers.contract import Observer, Replies
from proofboard.queries import TOP_SCORE, Observation, Query, SufficiencyQuery
from proofboard.score.desk import Desk
from proofboard.score.grading import ItemScores, grade, statistics_of
from proofboard.score.predictions import Predictions
from proofboard.tasks.metric import Array, Share


class _Assumed(Observer):
    """Stands in for whatever costs money, and gives every query the least or the most that it could get."""

    name = "no judge"

    def __init__(self, best: bool) -> None:
        self.identity, self._best = f"assumed.{best}", best

    def observe(self, queries: Iterable[Query]) -> Replies:
        for query in queries:
            yield query, Observation(self._best * (1 if isinstance(query, SufficiencyQuery) else TOP_SCORE))


def bounds(predictions: Predictions, desk: Desk, mask: NDArray[np.bool_]) -> dict[str, tuple[float, float]]:
    """The least and the most that each metric could be, whatever the judges say. Equal for a judge-free metric."""
    definition = predictions.definition

    def sums(best: bool) -> dict[str, Array]:
        assumed = _Assumed(best)

        def observers(query: Query) -> Sequence[Observer]:
            real = definition.observers(query)
            return real if isinstance(query, SufficiencyQuery) and real[0].free else [assumed]

        values = ItemScores.of(definition, grade("preview", predictions, desk, observers)).values[mask]
        return dict(zip(statistics_of(definition), values.sum(axis=0)[:, None], strict=True))

    worst, best = sums(False), sums(True)
    found = {}
    for name, metric in definition.metrics.items():
        # Where the judges decide what a share is taken of, its extremes lie elsewhere than at theirs.
        if isinstance(metric, Share) and worst[metric.whole] != best[metric.whole]:
            found[name] = (0.0, 1.0)
        else:
            low, high = sorted([float(metric(worst)[0]), float(metric(best)[0])])
            found[name] = (low, high)
    return found
