"""Standings that are computed from item scores."""

from collections.abc import Sequence

import numpy as np

from proofboard.contamination.splits import Mask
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
        mask: Mask,
        *,
        split: str,
        slice: Slice,
        rank_by: str | None,
        signature: str,
    ) -> None:
        """`sample` holds the entries that have scores, in their order, on the items that `mask` picks."""
        self.reference, self.judges = definition.benchmark.reference, [judge.name for judge in definition.judges]
        self.metrics = self._metrics = definition.metrics
        self.metric = metric_named(self._metrics, rank_by)
        self.split, self.slice, self.signature = split, slice, signature
        self.items, self.clusters, self.approximate = sample.items, sample.clusters, sample.approximate
        self._entries, self._sample, self._mask = entries, sample, mask
        self._rows = {entry.id: row for row, entry in enumerate(entry for entry in entries if entry.scores)}
        self._estimates: dict[str, Estimate] = {}

    def score(self, entry: str, metric: str | None = None) -> Score | None:
        estimate, row = self._estimate(metric), self._rows.get(entry)
        if row is None or np.isnan(estimate.value[row]):
            return None
        value, low, high = float(estimate.value[row]), float(estimate.low[row]), float(estimate.high[row])
        rank_range = int(estimate.best_rank[row]), int(estimate.worst_rank[row])
        rank = int(estimate.rank[row])
        return Score(
            value, low, high, rank, rank_range, rank == 1 and bool((estimate.rank > 1).any()), self._metric(metric)
        )

    def difference(self, a: str, b: str, metric: str | None = None) -> Difference:
        """`a` minus `b`, paired by item, with its 95% interval and p-value."""
        return self._sample.difference(self._metric(metric), self._row(a), self._row(b))

    def differences(self, a: Sequence[str], b: Sequence[str], metric: str | None = None) -> Differences:
        """Each entry in `a` minus each in `b`, as arrays."""
        rows = (np.array([self._row(entry) for entry in each], dtype=np.intp) for each in (a, b))
        return self._sample.differences(self._metric(metric), *rows)

    def differ(self, a: str, b: str, metric: str | None = None) -> bool:
        return bool(self._estimate(metric).differs[self._row(a), self._row(b)])

    def answered(self, entry: Entry) -> int | None:
        return int(entry.scores.answered[self._mask].sum()) if entry.scores else None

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
