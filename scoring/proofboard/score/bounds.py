"""Bounds a file's scores without asking a judge, by grading it with the extreme replies that each query could get."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from proofboard.observers.contract import Observer, Replies
from proofboard.observers.runner import Runner
from proofboard.queries import JUDGES, Query
from proofboard.score.grading import ItemScores, grade, statistics_of
from proofboard.score.predictions import Predictions
from proofboard.tasks.metric import Array, Share
from proofboard.tasks.runs import formula_of


class _AssumedJudge(Observer):
    """Stands in for the judges and for whatever is not free, and gives every query one of its extreme replies."""

    name = "no judge"

    def __init__(self, which: int) -> None:
        self.identity, self._which = f"assumed.{which}", which
        self.is_last = True
        """Whether no query so far has a further extreme."""

    def observe(self, queries: Iterable[Query]) -> Replies:
        for query in queries:
            reply, *further = query.extremes[self._which :] or query.extremes[-1:]
            self.is_last &= not further
            yield query, reply


def bounds(predictions: Predictions, runner: Runner, mask: NDArray[np.bool_]) -> dict[str, tuple[float, float]]:
    """The least and the most that each metric could be on the items in `mask`, whatever the judges say.

    The two are equal for a metric that needs no judge.
    """
    definition = predictions.definition

    def sums(assumed: _AssumedJudge) -> dict[str, Array]:
        def observers(query: Query) -> Sequence[Observer]:
            real = definition.observers(query)
            return real if query.observer != JUDGES and real[0].free else [assumed]

        values = ItemScores.of(definition, grade("preview", predictions, runner, observers)).values[mask]
        return dict(zip(statistics_of(definition), values.sum(axis=0)[:, None], strict=True))

    extremes = []
    for assumed in map(_AssumedJudge, itertools.count()):
        extremes.append(sums(assumed))
        if assumed.is_last:
            break
    by_metric = {}
    for name, metric in definition.metrics.items():
        # Where the judges decide what a share is taken of, its extremes lie elsewhere than at theirs.
        formula = formula_of(metric)
        if isinstance(formula, Share) and len({each[formula.whole].item() for each in extremes}) > 1:
            by_metric[name] = metric.scale
        else:
            values = sorted(float(metric(each)[0]) for each in extremes)
            by_metric[name] = (values[0], values[-1])
    return by_metric
