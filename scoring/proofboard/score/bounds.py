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
    """Stands in for whatever is not free, and gives every query one reply, or else the least or the top score."""

    name = "no judge"

    def __init__(self, reply: Observation | bool) -> None:
        self.identity, self._reply = f"assumed.{reply}", reply

    def observe(self, queries: Iterable[Query]) -> Replies:
        for query in queries:
            top = 1 if isinstance(query, SufficiencyQuery) else TOP_SCORE
            yield query, self._reply if isinstance(self._reply, Observation) else Observation(self._reply * top)


def bounds(predictions: Predictions, desk: Desk, mask: NDArray[np.bool_]) -> dict[str, tuple[float, float]]:
    """The least and the most that each metric could be, whatever the judges say. Equal for a judge-free metric."""
    definition = predictions.definition

    def sums(reply: Observation | bool) -> dict[str, Array]:
        assumed = _Assumed(reply)

        def observers(query: Query) -> Sequence[Observer]:
            real = definition.observers(query)
            return real if isinstance(query, SufficiencyQuery) and real[0].free else [assumed]

        values = ItemScores.of(definition, grade("preview", predictions, desk, observers)).values[mask]
        return dict(zip(statistics_of(definition), values.sum(axis=0)[:, None], strict=True))

    replies: Sequence[Observation | bool] = definition.task.extreme_replies or (False, True)
    extremes = [sums(reply) for reply in replies]
    found = {}
    for name, metric in definition.metrics.items():
        # Where the judges decide what a share is taken of, its extremes lie elsewhere than at theirs.
        if isinstance(metric, Share) and len({each[metric.whole].item() for each in extremes}) > 1:
            found[name] = metric.scale
        else:
            values = sorted(float(metric(each)[0]) for each in extremes)
            found[name] = (values[0], values[-1])
    return found
