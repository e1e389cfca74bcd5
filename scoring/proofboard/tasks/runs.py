"""The metrics of a benchmark with several runs of each item: each of the task's as a mean, pass@K and pass^K.

A task grades one run at a time, and knows nothing of the others. `Repeats` joins those grades into one row of
statistics for each item, so that intervals resample items and never runs.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofboard.tasks.contract import AnyTask
from proofboard.tasks.metric import ITEMS, Array, Measure, Metric, Share, Sums, ratio
from proofboard.tasks.outcomes import leading_share

_USUAL_K = (1, 2, 3, 4, 5, 10, 100)
_ANSWERED = "runs:answered"
"""The statistic of each run that is 1 for an item that it answers."""
_CAN_PASS = "runs:can_pass"
"""The statistic that is 1 for an item on which the share behind pass@K has a value in some run."""


@dataclass(frozen=True, kw_only=True)
class MeanOverRuns(Metric):
    """A metric that is computed on each run alone, and then averaged over the runs in which it is defined."""

    metric: Metric
    runs: Sequence[Mapping[str, str]]
    """For each run, the name under which it has each of the task's statistics."""

    def __call__(self, sums: Sums) -> Array:
        of_runs = ({ITEMS: sums[ITEMS]} | {name: sums[own] for name, own in run.items()} for run in self.runs)
        values = np.array([self.metric(each) for each in of_runs])
        return ratio(np.nansum(values, axis=0), (~np.isnan(values)).sum(axis=0))

    @property
    def reads(self) -> Sequence[str]:
        return [run.get(name, name) for run in self.runs for name in self.metric.reads]

    @property
    def on_item(self) -> Share | None:
        return self.metric.on_item

    def each_run(
        self, statistics: Sequence[str], values: Array
    ) -> Iterator[tuple[list[str], Array, NDArray[np.bool_]]]:
        """Takes `values[item, statistic]` apart: for each run, the task's statistics, their values, and its answers."""
        position = {name: at for at, name in enumerate(statistics)}
        for run in self.runs:
            own = values[:, [position[name] for name in (ITEMS, *run.values())]]
            yield [ITEMS, *run], own, values[:, position[run[_ANSWERED]]] > 0


def formula_of(metric: Metric) -> Metric:
    """The task's own metric, of which this one may be the mean over runs."""
    return metric.metric if isinstance(metric, MeanOverRuns) else metric


@dataclass(frozen=True)
class Repeats:
    """The metrics and the statistics of a task whose items are each answered `count` times."""

    task: AnyTask
    count: int

    @cached_property
    def metrics(self) -> list[Metric]:
        """The task's metrics as means over the runs, and then pass@K and pass^K, unless the task has those names."""
        means = [each if _is_mean_of_items(each) else self.mean(each, range(self.count)) for each in self.task.metrics]
        taken = {metric.name for metric in means}
        return [*means, *(metric for metric in self._chances if metric.name not in taken)]

    def mean(self, metric: Metric, runs: Sequence[int]) -> MeanOverRuns:
        """One of the task's metrics as its mean over some runs, which count from 0."""
        described: dict[str, Any] = {each.name: getattr(metric, each.name) for each in fields(Measure)}
        return MeanOverRuns(**described, pull=metric.pull, metric=metric, runs=[self._names[run] for run in runs])

    @cached_property
    def statistics(self) -> list[str]:
        """The names of the task's statistics, which hold means over the runs, then each run's, then those of passes."""
        passes = [_CAN_PASS, *(metric.part for metric in self._chances)] if self._chances else []
        return [*self.task.statistics, *(name for run in self._names for name in run.values()), *passes]

    def join(self, values: Array, answered: NDArray[np.bool_]) -> Array:
        """The count of items and the `statistics`, as `[item, statistic]`.

        `values` has the count of items and the task's statistics, as `[run, item, statistic]`. `answered` is
        `[run, item]`.
        """
        columns = [values.mean(axis=0), *np.dstack([values[:, :, 1:], answered])]
        if share := self._marks:
            marks = share(dict(zip([ITEMS, *self.task.statistics], np.moveaxis(values, 2, 0), strict=True)))
            merit = marks if share.higher_is_better else 1 - marks
            passed = (answered & (merit >= 1 - 1e-9)).sum(axis=0)
            columns += [~np.isnan(marks).all(axis=0), np.array(list(self._chances.values())).T[passed]]
        return np.column_stack(columns)

    @cached_property
    def _names(self) -> list[dict[str, str]]:
        statistics = [*self.task.statistics, _ANSWERED]
        return [{name: f"run {run}:{name}" for name in statistics} for run in range(1, self.count + 1)]

    @cached_property
    def _marks(self) -> Share | None:
        """The share by which a run of an item has full marks. A count, a rating or a task of BLEU alone has none."""
        share = leading_share(self.task.metrics, self.task.headline)
        return share if share and share.is_share else None

    @cached_property
    def _chances(self) -> dict[Share, list[float]]:
        """Each pass@K and pass^K, with its value on an item that has 0, 1, 2 and so on runs at full marks."""
        share, n = self._marks, self.count
        if share is None:
            return {}

        def metric(name: str, title: str, meaning: str) -> Share:
            return Share(
                name=name,
                title=title,
                meaning=meaning,
                part=f"runs:{name}",
                whole=ITEMS if share.whole == ITEMS else _CAN_PASS,
                similarity=share.similarity,
                graded_elsewhere=share.graded_elsewhere,
            )

        at_least_one, every = {}, {}
        for k in sorted({n, *(k for k in _USUAL_K if k < n)}):
            drawn = f"With {k} of an item's {n} runs drawn at random, the chance that"
            at = metric(f"pass_at_{k}", f"pass@{k}", f"{drawn} at least one has full marks by {share.name}.")
            at_least_one[at] = [1 - comb(n - passed, k) / comb(n, k) for passed in range(n + 1)]
            all_ = metric(f"pass_all_{k}", f"pass^{k}", f"{drawn} all have full marks by {share.name}.")
            every[all_] = [comb(passed, k) / comb(n, k) for passed in range(n + 1)]
        return at_least_one | every


def _is_mean_of_items(metric: Metric) -> bool:
    """Whether the metric is a plain mean over items, so that averaging its statistic averages the metric."""
    return isinstance(metric, Share) and type(metric).__call__ is Share.__call__ and metric.whole == ITEMS
