"""Treats the items of one split or slice as a sample, and estimates values, intervals, rank ranges and differences.

The variances come from spread.py, the intervals from intervals.py, the tests of pairs from contrasts.py, and the ranks
from ranks.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from proofboard.problems import InputError
from proofboard.stats import spread
from proofboard.stats.bootstrap import RESAMPLES, SEED, resample
from proofboard.stats.clusters import Clusters
from proofboard.stats.contrasts import Contrast
from proofboard.stats.intervals import interval
from proofboard.stats.means import Part
from proofboard.stats.ranks import rank, rank_range, told_apart
from proofboard.stats.spread import Residuals, Spread
from proofboard.tasks.metric import Array, MacroF1, Measure, Metric, Share, undeclared_statistic
from proofboard.tasks.runs import formula_of

METHOD = f"beta2-b{RESAMPLES}-s{SEED}"
"""The method's name in signatures. The digit after "beta" goes up with any change that moves an interval."""

ENOUGH_CLUSTERS = 20
"""The fewest effective clusters for which coverage is measured. With fewer, intervals are called approximate."""


@dataclass(frozen=True)
class Estimate:
    """One metric's values, intervals, ranks and rank ranges, as arrays over entries. NaN where it is undefined."""

    value: Array
    low: Array
    high: Array
    rank: Array
    best_rank: Array
    worst_rank: Array
    differs: NDArray[np.bool_]
    """`[entry, entry]`: the pairs that are told apart, allowing for the number of rivals."""


@dataclass(frozen=True)
class Difference:
    """One entry minus another on the same items, not adjusted for other comparisons. NaN if either is undefined."""

    value: float
    low: float
    high: float
    p: float


@dataclass(frozen=True)
class Differences:
    """The fields of `Difference` for many pairs, as `[entry, other entry]`."""

    value: Array
    low: Array
    high: Array
    differs: NDArray[np.bool_]
    """The pairs that are told apart, allowing for the number of rivals."""


@dataclass(frozen=True)
class Gaps:
    """Each entry's value on one set of items minus its value on another. NaN if either is undefined."""

    value: Array
    low: Array
    high: Array


class Moments:
    """The entries' values from 0 to 1 and their covariances, from which intervals, ranks and differences follow."""

    def __init__(self, metric: Measure, value: Array, own: Spread, residuals: Residuals, grouped: bool) -> None:
        """`grouped` says that some cluster has several items."""
        self._metric, self._value, self._own, self._grouped = metric, value, own, grouped
        covariance = residuals @ residuals.T
        variance = covariance.diagonal() + own.hidden
        self._pair_variance = variance[:, None] + variance - (covariance + covariance.T)
        skewness = (residuals * residuals) @ residuals.T
        cubes = skewness.diagonal()
        self._pair_cubes = cubes[:, None] - cubes - 3 * (skewness - skewness.T)
        self._binary_items = np.rint(own.freedom + 1) * own.is_binary

    def estimate(self) -> Estimate:
        """Each entry's value with its 95% interval and its rank with its 95% range, and which pairs are told apart."""
        return self._estimate

    @cached_property
    def _estimate(self) -> Estimate:
        metric, value = self._metric, self._value
        low, high = interval(value, self._own, self._grouped)
        differs = told_apart(self.contrast, value, self._own.freedom)
        ranks = rank(value, metric.higher_is_better)
        return Estimate(
            _scaled(metric, value),
            _scaled(metric, low),
            _scaled(metric, high),
            ranks,
            *rank_range(ranks, differs),
            differs,
        )

    def difference(self, a: int, b: int) -> Difference:
        """Entry `a` minus entry `b`."""
        contrast = self.contrast(np.array(a), np.array(b))
        low, high = contrast.interval()
        span = _span(self._metric)
        return Difference(span * float(contrast.value), span * float(low), span * float(high), float(contrast.p()))

    def contrast(self, a: NDArray[np.intp], b: NDArray[np.intp]) -> Contrast:
        own = self._own
        # The steps add up, because one unseen item can be bad for one entry and good for the other.
        return Contrast(
            value=self._value[a] - self._value[b],
            variance=self._pair_variance[a, b],
            cubes=self._pair_cubes[a, b],
            down=own.down[a] + own.up[b],
            up=own.up[a] + own.down[b],
            freedom=np.minimum(own.freedom[a], own.freedom[b]),
            items=np.minimum(self._binary_items[a], self._binary_items[b]),
        )


class Sample:
    """Item statistics `values[entry, item, statistic]`, with a cluster label, any integer, for each item."""

    def __init__(self, statistics: Sequence[str], values: Array, clusters: NDArray[np.intp]) -> None:
        if values.shape[1:] != (len(clusters), len(statistics)):
            raise ValueError(f"expected values[entry, {len(clusters)}, {len(statistics)}], got {values.shape}")
        self._statistics = list(statistics)
        self._values = np.asarray(values, dtype=np.float64)
        self._labels = clusters
        self._clusters = Clusters.of(clusters)
        # By identity, because a plug-in's metric need not be hashable. Holding the metric keeps its id from reuse.
        self._known: dict[int, Moments] = {}
        self._resampled: dict[Clusters, Array] = {}
        self.items = len(clusters)
        self.clusters = self._clusters.count
        self.approximate = self._clusters.effective < ENOUGH_CLUSTERS

    def values(self, metric: Metric) -> Array:
        """The value of each entry, with none of the work that an interval takes."""
        return _scaled(metric, self._shares(metric))

    def _shares(self, metric: Metric) -> Array:
        """Each entry's value on a scale from 0 to 1, on which all the statistics are done."""
        if self._is_empty:
            return np.full(len(self._values), np.nan)
        try:
            value = _unscaled(metric, metric(self._sums))
        except KeyError as error:
            raise InputError(undeclared_statistic(f"the task's metric {metric.name}", error.args[0])) from None
        # An entry that is within the scale on all items may leave it on a few. It has no score on those.
        return np.where(metric.is_outside(_scaled(metric, value)), np.nan, np.clip(value, 0, 1))

    def estimate(self, metric: Metric) -> Estimate:
        """Each entry's value with its 95% interval and its rank with its 95% range, and which pairs are told apart."""
        return self.moments(metric).estimate()

    def difference(self, metric: Metric, a: int, b: int) -> Difference:
        """Entry `a` minus entry `b`, paired by item."""
        return self.moments(metric).difference(a, b)

    def differences(self, metric: Metric, a: NDArray[np.intp], b: NDArray[np.intp]) -> Differences:
        """Each entry in `a` minus each in `b`."""
        contrast = self.moments(metric).contrast(a[:, None], b)
        # Student's t is most of the work, and most metrics give every pair the same degrees of freedom.
        freedom = np.unique(contrast.freedom)
        if len(freedom) == 1:
            contrast = replace(contrast, freedom=freedom)
        value, low, high = (_span(metric) * each for each in (contrast.value, *contrast.interval()))
        return Differences(value, low, high, self.estimate(metric).differs[a[:, None], b])

    def as_part(self, metric: Metric, clusters: Clusters) -> Part:
        """The sample as one part of a mean. `clusters` are those of its items, as all the parts number them."""
        return Part(*self._spread(metric, self._shares(metric), clusters), clusters)

    @property
    def _is_empty(self) -> bool:
        return self._values.size == 0

    @cached_property
    def _sums(self) -> dict[str, Array]:
        return dict(zip(self._statistics, (np.ones(self.items) @ self._values).T, strict=True))

    def moments(self, metric: Metric) -> Moments:
        """The entries' values with their spread, computed once a metric."""
        if id(metric) not in self._known:
            value = self._shares(metric)
            own, residuals = self._spread(metric, value, self._clusters)
            self._known[id(metric)] = Moments(metric, value, own, residuals, self._clusters.grouped)
        return self._known[id(metric)]

    def _spread(self, metric: Metric, value: Array, clusters: Clusters) -> tuple[Spread, Residuals]:
        """The spread by a closed form for a share or Macro-F1, and by the bootstrap for any other metric."""
        value = np.nan_to_num(value)
        if self._is_empty:
            return Spread(value, value, value, value), np.zeros((len(value), 1))
        # A mean over runs varies as its formula does on each item's mean statistics.
        metric = formula_of(metric)
        if isinstance(metric, Share) and has_closed_form(metric):
            part, whole = (self._values[:, :, self._statistics.index(name)] for name in (metric.part, metric.whole))
            return spread.of_share(value, part, whole, clusters)
        if isinstance(metric, MacroF1) and has_closed_form(metric):
            return spread.of_macro_f1(value, metric, self._statistics, self._values, clusters)
        if clusters not in self._resampled:
            self._resampled[clusters] = resample(self._values, clusters)
        resampled = _unscaled(metric, metric(dict(zip(self._statistics, self._resampled[clusters], strict=True))))
        return spread.of_resamples(value, resampled, clusters, metric.pull)


def has_closed_form(metric: Metric) -> bool:
    """Whether a metric's variance comes from a formula, and not from the bootstrap."""
    # A subclass with a formula of its own is not what the closed forms describe.
    formula = type(formula_of(metric)).__call__
    return (formula is Share.__call__ and metric.is_share) or formula is MacroF1.__call__


def gaps_between(metric: Metric, first: Sample, second: Sample) -> Gaps:
    """Each entry's value on `first` minus that on `second`, with its 95% interval.

    The samples hold the same entries on disjoint items. A cluster may have items in both.
    """
    if len(first._values) != len(second._values):
        raise ValueError(f"a gap needs the same entries twice, got {len(first._values)} and {len(second._values)}")
    one, other = first._shares(metric), second._shares(metric)
    # One numbering for both lines up their residuals, so that what a shared cluster does to both is accounted for.
    both = Clusters.of(np.concatenate([first._labels, second._labels]))
    a, residuals_a = first._spread(metric, one, Clusters(both.positions[: first.items], both.count))
    b, residuals_b = second._spread(metric, other, Clusters(both.positions[first.items :], both.count))
    contrast = Contrast(
        value=one - other,
        variance=a.variance + b.variance - 2 * (residuals_a * residuals_b).sum(axis=1),
        cubes=np.einsum("ij,ij,ij->i", *[residuals_a - residuals_b] * 3),
        # An unseen item falls in one sample only, so the two steps are independent.
        down=np.hypot(a.down, b.up),
        up=np.hypot(a.up, b.down),
        freedom=np.minimum(a.freedom, b.freedom),
    )
    low, high = contrast.interval()
    # Half a step corrects for continuity, as Hauck and Anderson (1986) do for two proportions.
    low, high = np.maximum(low - contrast.down / 2, -1), np.minimum(high + contrast.up / 2, 1)
    return Gaps(*(_span(metric) * each for each in (contrast.value, low, high)))


def _span(metric: Measure) -> float:
    return metric.scale[1] - metric.scale[0]


def _scaled(metric: Measure, shares: Array) -> Array:
    return metric.scale[0] + _span(metric) * shares


def _unscaled(metric: Metric, values: Array) -> Array:
    return (values - metric.scale[0]) / _span(metric)
