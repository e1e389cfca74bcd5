"""Standings that are computed from item scores."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from proofboard.problems import InputError, Problem, quoted, suggestion
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry
from proofboard.standings.ranking import Ranking, Score, metric_named
from proofboard.standings.sample import Difference, Differences, Estimate, Sample
from proofboard.standings.slices import Slice
from proofboard.tasks import Metric


class Standings(Ranking):
    def __init__(
        self,
        definition: Definition,
        entries: Sequence[Entry],
        sample: Sample,
        answered: Sequence[int],
        estimates: dict[str, Estimate],
        *,
        split: str,
        slice: Slice,
        rank_by: str | None,
        signature: str,
    ) -> None:
        """`sample` and `answered` hold the entries that have scores, in their order. `estimates` is filled in here."""
        self.reference, self.judges = definition.benchmark.reference, [judge.name for judge in definition.judges]
        self.metrics = self._metrics = definition.metrics
        self.metric = metric_named(self._metrics, rank_by)
        self.split, self.slice, self.signature = split, slice, signature
        self.items, self.clusters, self.approximate = sample.items, sample.clusters, sample.approximate
        self._entries, self._sample, self._answered, self._estimates = entries, sample, answered, estimates
        self._rows = {entry.id: row for row, entry in enumerate(entry for entry in entries if entry.scores)}

    def _scores_by(self, metric: str) -> dict[str, Score]:
        found, measure = self._estimate(metric), self._metric(metric)
        columns = found.value, found.low, found.high, found.rank, found.best_rank, found.worst_rank
        contested = bool((found.rank > 1).any())
        return {
            entry: Score(value, low, high, int(rank), (int(best), int(worst)), rank == 1 and contested, measure)
            for entry, (value, low, high, rank, best, worst) in zip(
                self._rows, np.transpose(columns).tolist(), strict=True
            )
            if not math.isnan(value)
        }

    def difference(self, a: str, b: str, metric: str | None = None) -> Difference:
        """`a` minus `b`, paired by item, with its 95% interval and p-value."""
        return self._sample.difference(self._metric(metric), self._row(a), self._row(b))

    def differences(self, a: Sequence[str], b: Sequence[str], metric: str | None = None) -> Differences:
        """Each entry in `a` minus each in `b`, as arrays."""
        rows = (np.array([self._row(entry) for entry in each], dtype=np.intp) for each in (a, b))
        return self._sample.differences(self._metric(metric), *rows)

    def differ(self, a: str, b: str, metric: str | None = None) -> bool:
        return bool(self._estimate(metric).differs[self._row(a), self._row(b)])

    def differing(self, entries: Sequence[str]) -> NDArray[np.bool_]:
        """`differ` for every pair of these."""
        rows = [self._row(entry) for entry in entries]
        return self._estimate(None).differs[np.ix_(rows, rows)]

    def answered(self, entry: Entry) -> int | None:
        return self._answered[self._rows[entry.id]] if entry.scores else None

    def _metric(self, name: str | None) -> Metric:
        return metric_named(self._metrics, name or self.metric.name)

    def _estimate(self, name: str | None) -> Estimate:
        metric = self._metric(name)
        if metric.name not in self._estimates:
            self._estimates[metric.name] = self._sample.estimate(metric)
        return self._estimates[metric.name]

    def _row(self, entry: str) -> int:
        if entry not in self._rows:
            raise InputError(Problem(f"{quoted(entry)} is not a scored entry", suggestion(entry, self._rows)))
        return self._rows[entry]
