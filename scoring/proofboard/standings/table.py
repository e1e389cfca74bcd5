"""Standings: every entry's scores on one split and slice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from proofboard.contamination.splits import Mask
from proofboard.problems import InputError, Problem, quoted, suggestion
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry
from proofboard.standings.sample import Difference, Estimate, Sample
from proofboard.standings.slices import Slice
from proofboard.tasks import Metric


@dataclass(frozen=True)
class Score:
    """One entry's value on one metric."""

    value: float
    low: float
    high: float
    rank: int
    rank_range: tuple[int, int]
    leads: bool
    """Whether it is the best, and some entry is worse."""


def metric_named(definition: Definition, name: str | None) -> Metric:
    if (name := name or definition.rank_by) not in definition.metrics:
        raise InputError(Problem(f"{quoted(name)} is not a metric here", suggestion(name, definition.metrics)))
    return definition.metrics[name]


class Standings:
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
        self.definition, self.sample, self.split, self.slice, self.signature = (
            definition,
            sample,
            split,
            slice,
            signature,
        )
        self.metric = metric_named(definition, rank_by)
        self.items = sample.items
        self.approximate = sample.approximate
        self._entries, self._mask = entries, mask
        self._rows = {entry.id: row for row, entry in enumerate(entry for entry in entries if entry.scores)}
        self._estimates: dict[str, Estimate] = {}

    def __repr__(self) -> str:
        return repr(self.frame[["rank", "best_rank", "worst_rank", self.metric.name]])

    @cached_property
    def entries(self) -> list[Entry]:
        """Best first, and those without a rank last."""
        return sorted(self._entries, key=lambda e: (score.rank if (score := self.score(e.id)) else math.inf, e.id))

    @property
    def ranked(self) -> list[Entry]:
        return [entry for entry in self.entries if self.score(entry.id)]

    def score(self, entry: str, metric: str | None = None) -> Score | None:
        """None if the entry is not scored, or the metric is undefined for it."""
        estimate, row = self._estimate(metric), self._rows.get(entry)
        if row is None or np.isnan(estimate.value[row]):
            return None
        value, low, high = float(estimate.value[row]), float(estimate.low[row]), float(estimate.high[row])
        rank_range = int(estimate.best_rank[row]), int(estimate.worst_rank[row])
        rank = int(estimate.rank[row])
        return Score(value, low, high, rank, rank_range, rank == 1 and bool((estimate.rank > 1).any()))

    def difference(self, a: str, b: str, metric: str | None = None) -> Difference:
        """`a` minus `b`, paired by item, with its 95% interval and p-value."""
        return self.sample.difference(self._metric(metric), self._row(a), self._row(b))

    def differ(self, a: str, b: str, metric: str | None = None) -> bool:
        """Whether the two can be told apart, allowing for the number of entries, as rank ranges do."""
        return bool(self._estimate(metric).differs[self._row(a), self._row(b)])

    def answered(self, entry: Entry) -> int | None:
        return int(entry.scores.answered[self._mask].sum()) if entry.scores else None

    def status(self, entry: Entry) -> tuple[str, str | None]:
        """The entry's status here, and the reason if it has no rank."""
        if entry.scores and not self.score(entry.id):
            return "unranked", f"{self.metric.name} is undefined for it" if self.items else "there are no items here"
        return entry.status, entry.reason

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each entry, best first, with METRIC, METRIC_low and METRIC_high for each metric."""
        counts = ["rank", "best_rank", "worst_rank", "answered"]
        values = [name + part for name in self.definition.metrics for part in ("", "_low", "_high")]
        rows = []
        for entry in self.entries:
            row: list[Any] = [entry.id, entry.name, entry.submission and entry.submission.team, *self.status(entry)]
            own = self.score(entry.id)
            row += [*((own.rank, *own.rank_range) if own else [None] * 3), self.answered(entry)]
            for name in self.definition.metrics:
                row += (score.value, score.low, score.high) if (score := self.score(entry.id, name)) else [None] * 3
            rows.append(row)
        frame = pd.DataFrame(rows, columns=["entry", "name", "team", "status", "reason", *counts, *values])
        return frame.astype(dict.fromkeys(counts, "Int64") | dict.fromkeys(values, "float64")).set_index("entry")

    def to_dict(self) -> dict[str, Any]:
        """What `standings --format json` prints and the site serves."""
        return {
            "benchmark": self.definition.benchmark.name,
            "version": self.definition.benchmark.version,
            "split": self.split,
            "slice": [{"tag": tag, "value": value} for tag, value in self.slice],
            "items": self.items,
            "clusters": self.sample.clusters,
            "approximate": self.approximate,
            "rank_by": self.metric.name,
            "signature": self.signature,
            "entries": [self._entry_dict(entry) for entry in self.entries],
        }

    def _entry_dict(self, entry: Entry) -> dict[str, Any]:
        def described(score: Score | None) -> dict[str, Any]:
            if score is None:
                return dict.fromkeys(["value", "low", "high", "rank", "rank_range"])
            values = {"value": score.value, "low": score.low, "high": score.high}
            return values | {"rank": score.rank, "rank_range": list(score.rank_range)}

        status, reason = self.status(entry)
        own = described(self.score(entry.id))
        return {
            "entry": entry.id,
            "name": entry.name,
            "team": entry.submission and entry.submission.team,
            "status": status,
            **({"reason": reason} if reason else {}),
            "rank": own["rank"],
            "rank_range": own["rank_range"],
            "answered": self.answered(entry),
            "copy_of": entry.copy_of,
            "scores": {name: described(self.score(entry.id, name)) for name in self.definition.metrics},
        }

    def _metric(self, name: str | None) -> Metric:
        return metric_named(self.definition, name) if name else self.metric

    def _estimate(self, name: str | None) -> Estimate:
        metric = self._metric(name)
        if metric.name not in self._estimates:
            self._estimates[metric.name] = self.sample.estimate(metric)
        return self._estimates[metric.name]

    def _row(self, entry: str) -> int:
        if entry not in self._rows:
            raise InputError(Problem(f"{quoted(entry)} is not a scored entry", suggestion(entry, self._rows)))
        return self._rows[entry]
