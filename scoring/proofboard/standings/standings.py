"""Holds every entry's scores and ranks on one split and slice.

`Ranking` is all that pages and exports may ask of standings. `Standings` computes it from item scores, and
`PublishedStandings` in publication/standings.py reads it from a publication.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from proofboard.problems import InputError, Problem, quoted, suggestion
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry
from proofboard.standings.averages import Average, Member
from proofboard.standings.slices import Slice
from proofboard.stats.sample import Difference, Differences, Estimate, Sample
from proofboard.tasks import Metric
from proofboard.tasks.metric import Measure

if TYPE_CHECKING:
    # It takes a fifth of a second to import, and most commands make no frame.
    import pandas as pd

MeasureT = TypeVar("MeasureT", bound=Measure)


_TEXTS, _COUNTS = ("entry", "name", "team", "status", "reason"), ("rank", "best_rank", "worst_rank", "answered")
_NO_METRIC = Measure(name="", title="", meaning="")
STORED_FIGURES = ("value", "low", "high", "rank", "best_rank", "worst_rank")
"""The fields of a `Score` that standings.json holds, in their order there."""


@dataclass(frozen=True, slots=True)
class Score:
    """One entry's value on one metric, with its 95% interval, its rank and its range of ranks."""

    value: float
    low: float
    high: float
    rank: int
    best_rank: int
    worst_rank: int
    # These two follow from the table that the score is in, and `Ranking.score` fills them in.
    leads: bool = False
    """Whether it is the best, and some entry is worse."""
    metric: Measure = _NO_METRIC

    @property
    def rank_range(self) -> tuple[int, int]:
        return self.best_rank, self.worst_rank

    @property
    def figures(self) -> tuple[float, float, float, int, int, int]:
        """The values of `STORED_FIGURES`."""
        return self.value, self.low, self.high, self.rank, self.best_rank, self.worst_rank


def scores_of(entries: Sequence[str], estimate: Estimate) -> dict[str, Score]:
    """The score of each of the `entries` for which the estimate has a value."""
    columns = estimate.value, estimate.low, estimate.high, estimate.rank, estimate.best_rank, estimate.worst_rank
    return {
        entry: Score(value, low, high, int(rank), int(best), int(worst))
        for entry, (value, low, high, rank, best, worst) in zip(entries, np.transpose(columns).tolist(), strict=True)
        if not math.isnan(value)
    }


def metric_named(metrics: Mapping[str, MeasureT], name: str | None) -> MeasureT:
    """The metric of that name, or by default the first, which is the one that ranks. Refuses an unknown name."""
    name = name or next(iter(metrics))
    if name not in metrics:
        raise InputError(Problem(f"{quoted(name)} is not a metric here", suggestion(name, metrics)))
    return metrics[name]


class Ranking(ABC):
    """Every entry's scores on one split and slice."""

    reference: str
    judges: Sequence[str]
    metrics: Mapping[str, Measure]
    metric: Measure
    """The metric that ranks the entries."""
    split: str
    slice: Slice
    items: int
    clusters: int
    approximate: bool
    signature: str
    step: float | None = None
    """Under a seal, the step that its scores are rounded to."""
    withheld: bool = False
    """Whether it has so few items that any score would give sealed gold away."""
    average: Average | None = None
    """With `average_over`, what its scores are the mean over."""
    members: Sequence[Member] = ()
    """In a suite, the benchmark versions that the overall score is the mean of."""
    _entries: Sequence[Entry]

    def score(self, entry: str, metric: str | None = None) -> Score | None:
        """An entry's score, by default on the ranking metric. None if it is not scored, or the metric is undefined."""
        name = metric or self.metric.name
        if name not in self._scores:
            scores = self._scores_by(name)
            is_contested = any(score.rank > 1 for score in scores.values())
            self._scores[name] = {
                key: Score(*score.figures, leads=is_contested and score.rank == 1, metric=self.metrics[name])
                for key, score in scores.items()
            }
        return self._scores[name].get(entry)

    @abstractmethod
    def _scores_by(self, metric: str) -> dict[str, Score]: ...

    @cached_property
    def _scores(self) -> dict[str, dict[str, Score]]:
        return {}

    @abstractmethod
    def difference(self, a: str, b: str) -> Difference | None:
        """Entry `a` minus entry `b`, paired by item; None if that was not published."""

    @abstractmethod
    def differ(self, a: str, b: str) -> bool:
        """Whether the two can be told apart, allowing for the number of entries, as rank ranges do."""

    def alike(self, a: str, b: str) -> bool:
        """Whether the two are known not to differ. A publication leaves some pairs open."""
        return not self.differ(a, b)

    @abstractmethod
    def answered(self, entry: Entry) -> int | None:
        """How many of these items the entry answered; None if it is not scored, or that was not published."""

    def __repr__(self) -> str:
        return repr(self.frame[["rank", "best_rank", "worst_rank", self.metric.name]])

    @cached_property
    def entries(self) -> list[Entry]:
        """All entries, best first, with an original before its copies, and those without a rank last."""

        def place(entry: Entry) -> tuple[float, bool, str]:
            score = self.score(entry.id)
            return score.rank if score else math.inf, entry.copy_of is not None, entry.id

        return sorted(self._entries, key=place)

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
        if not self.items:
            return "unranked", "there are no items here"
        return "unranked", f"{self.metric.name} is undefined for it"

    def table(self) -> tuple[list[str], list[list[Any]]]:
        """A header, and a row for each entry, best first, with METRIC, METRIC_low and METRIC_high for each metric."""
        values = [name + part for name in self.metrics for part in ("", "_low", "_high")]
        rows = []
        for entry in self.entries:
            team = entry.submission.team if entry.submission else None
            row: list[Any] = [entry.id, entry.name, team, *self.status(entry)]
            own = self.score(entry.id)
            row += [own.rank, own.best_rank, own.worst_rank] if own else [None] * 3
            row.append(self.answered(entry))
            for name in self.metrics:
                score = self.score(entry.id, name)
                row += [score.value, score.low, score.high] if score else [None] * 3
            rows.append(row)
        return [*_TEXTS, *_COUNTS, *values], rows

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """The `table` as a data frame, indexed by entry."""
        import pandas as pd

        header, rows = self.table()
        kinds = {name: "Int64" if name in _COUNTS else "float64" for name in header[len(_TEXTS) :]}
        return pd.DataFrame(rows, columns=header).astype(kinds).set_index("entry")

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
            **({"average_over": asdict(self.average)} if self.average else {}),
            **({"members": [asdict(member) for member in self.members]} if self.members else {}),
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
            "team": entry.submission.team if entry.submission else None,
            "status": status,
            **({"reason": reason} if reason else {}),
            "rank": own["rank"],
            "rank_range": own["rank_range"],
            "answered": self.answered(entry),
            "copy_of": entry.copy_of,
            "carried_from": entry.carried_from,
            "scores": {name: described(self.score(entry.id, name)) for name in self.metrics},
        }


class Standings(Ranking):
    """A ranking that is computed from item scores, each metric when it is first asked for."""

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
        average: Average | None,
        signature: str,
    ) -> None:
        """`sample` and `answered` hold the entries that have scores, in their order. `estimates` is filled in here."""
        self.reference, self.judges = definition.benchmark.reference, [judge.name for judge in definition.judges]
        self.metrics = self._metrics = definition.metrics
        self.metric = metric_named(self._metrics, rank_by)
        self.split, self.slice, self.average, self.signature = split, slice, average, signature
        self.items, self.clusters, self.approximate = sample.items, sample.clusters, sample.approximate
        self._entries, self._sample, self._answered, self._estimates = entries, sample, answered, estimates
        self._rows = {entry.id: row for row, entry in enumerate(entry for entry in entries if entry.scores)}

    def _scores_by(self, metric: str) -> dict[str, Score]:
        return scores_of(list(self._rows), self._estimate(metric))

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
        """A matrix that says, for every pair of these entries, whether the ranking metric tells them apart."""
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
