"""What standings show, whether they are computed here or were published."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from proofboard.problems import InputError, Problem, quoted, suggestion
from proofboard.score.entries import Entry
from proofboard.standings.sample import Difference
from proofboard.standings.slices import Slice
from proofboard.tasks.metric import Measure

MeasureT = TypeVar("MeasureT", bound=Measure)


@dataclass(frozen=True, slots=True)
class Score:
    """One entry's value on one metric."""

    value: float
    low: float
    high: float
    rank: int
    rank_range: tuple[int, int]
    leads: bool
    """Whether it is the best, and some entry is worse."""
    metric: Measure


def metric_named(metrics: Mapping[str, MeasureT], name: str | None) -> MeasureT:
    """By default the first, which is the one that ranks."""
    if (name := name or next(iter(metrics))) not in metrics:
        raise InputError(Problem(f"{quoted(name)} is not a metric here", suggestion(name, metrics)))
    return metrics[name]


class Ranking(ABC):
    """Every entry's scores on one split and slice."""

    reference: str
    judges: Sequence[str]
    metrics: Mapping[str, Measure]
    metric: Measure
    """The one that it is ranked by."""
    split: str
    slice: Slice
    items: int
    clusters: int
    approximate: bool
    signature: str
    step: float | None = None
    """What its scores are rounded to, since the gold is sealed."""
    withheld: bool = False
    """It has so few items that any score would give sealed gold away."""
    _entries: Sequence[Entry]

    def score(self, entry: str, metric: str | None = None) -> Score | None:
        """None if the entry is not scored, or the metric is undefined for it."""
        if (name := metric or self.metric.name) not in self._scores:
            self._scores[name] = self._scores_by(name)
        return self._scores[name].get(entry)

    @abstractmethod
    def _scores_by(self, metric: str) -> dict[str, Score]: ...

    @cached_property
    def _scores(self) -> dict[str, dict[str, Score]]:
        return {}

    @abstractmethod
    def difference(self, a: str, b: str) -> Difference | None:
        """`a` minus `b`, paired by item; None if that was not published."""

    @abstractmethod
    def differ(self, a: str, b: str) -> bool:
        """Whether the two can be told apart, allowing for the number of entries, as rank ranges do."""

    def alike(self, a: str, b: str) -> bool:
        """Whether the two are known not to differ. A publication leaves some pairs open."""
        return not self.differ(a, b)

    @abstractmethod
    def answered(self, entry: Entry) -> int | None: ...

    def __repr__(self) -> str:
        return repr(self.frame[["rank", "best_rank", "worst_rank", self.metric.name]])

    @cached_property
    def entries(self) -> list[Entry]:
        """Best first, and those without a rank last."""
        return sorted(self._entries, key=lambda e: (score.rank if (score := self.score(e.id)) else math.inf, e.id))

    @cached_property
    def ranked(self) -> list[Entry]:
        return [entry for entry in self.entries if self.score(entry.id)]

    def status(self, entry: Entry) -> tuple[str, str | None]:
        """The entry's status here, and the reason if it has no rank."""
        if not entry.scored or self.score(entry.id):
            return entry.status, entry.reason
        if self.withheld or self.step:
            return "unranked", "scores on so few items would give the sealed gold away"
        if entry.reason:
            return "unranked", entry.reason
        return "unranked", f"{self.metric.name} is undefined for it" if self.items else "there are no items here"

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row for each entry, best first, with METRIC, METRIC_low and METRIC_high for each metric."""
        counts = ["rank", "best_rank", "worst_rank", "answered"]
        values = [name + part for name in self.metrics for part in ("", "_low", "_high")]
        rows = []
        for entry in self.entries:
            row: list[Any] = [entry.id, entry.name, entry.submission and entry.submission.team, *self.status(entry)]
            own = self.score(entry.id)
            row += [*((own.rank, *own.rank_range) if own else [None] * 3), self.answered(entry)]
            for name in self.metrics:
                row += (score.value, score.low, score.high) if (score := self.score(entry.id, name)) else [None] * 3
            rows.append(row)
        frame = pd.DataFrame(rows, columns=["entry", "name", "team", "status", "reason", *counts, *values])
        return frame.astype(dict.fromkeys(counts, "Int64") | dict.fromkeys(values, "float64")).set_index("entry")

    def to_dict(self) -> dict[str, Any]:
        """What `standings --format json` prints and the site serves."""
        name, version = self.reference.split("@")
        return {
            "benchmark": name,
            "version": version,
            "split": self.split,
            "slice": [{"tag": tag, "value": value} for tag, value in self.slice],
            "items": self.items,
            "clusters": self.clusters,
            "approximate": self.approximate,
            **({"rounded_to": self.step} if self.step else {}),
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
            "carried_from": entry.carried_from,
            "scores": {name: described(self.score(entry.id, name)) for name in self.metrics},
        }
