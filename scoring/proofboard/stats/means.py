"""Combines parts into their weighted mean, with its spread. The parts are a tag's values, or a suite's members.

averaged_sample.py supplies the first kind, and suites/overall.py the second. The parts and their weights are fixed:
only the items within each part are a sample.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import special

from proofboard.stats.clusters import Clusters
from proofboard.stats.intervals import LEAST_FREEDOM, TAIL
from proofboard.stats.spread import Residuals, Spread
from proofboard.tasks.metric import Array, ratio


@dataclass(frozen=True)
class Part:
    """The uncertainty of every entry's value on one part. All parts of a mean number their clusters alike."""

    spread: Spread
    residuals: Residuals | None
    """None if the part's item scores are not known, so that nothing can be paired on it."""
    clusters: Clusters

    @classmethod
    def of_intervals(cls, value: Array, low: Array, high: Array, items: int, draws: int, clusters: Clusters) -> "Part":
        """The part that is known only by each entry's value and 95% interval, on `items` in `draws` clusters.

        Its variance is what the shorter side of the interval implies, and its steps are what then reaches each end. So
        an interval that was rounded outwards brings the doubt of its rounding along.
        """
        z = -special.ndtri(TAIL)
        reach = np.maximum([value - low, high - value], 0)
        # Each side reaches step + z * sqrt(variance + step**2), and no step is less than that of one item.
        least = np.array([value, 1 - value]) / (items + 1)
        variance = np.maximum((np.maximum(reach - least, 0) / z) ** 2 - least**2, 0).min(axis=0)
        down, up = (z * np.sqrt(reach**2 - (z**2 - 1) * variance) - reach) / (z**2 - 1)
        return cls(Spread(variance, down, up, np.full(len(value), draws - 1.0), hidden=variance), None, clusters)


def shares_of(values: Array, weights: Array) -> Array:
    """Each part's share of each entry's mean, given `values[part, entry]`. A part with no value has no share."""
    counted = weights[:, None] * ~np.isnan(values)
    return np.nan_to_num(ratio(counted, counted.sum(axis=0)))


def mean_of(values: Array, weights: Array) -> Array:
    """Each entry's weighted mean of `values[part, entry]`. NaN if it has a value on no part."""
    mean = (shares_of(values, weights) * np.nan_to_num(values)).sum(axis=0)
    return np.where(np.isnan(values).all(axis=0), np.nan, np.clip(mean, 0, 1))


def effective_clusters(parts: Sequence[Clusters], shares: Array) -> Array:
    """For each entry, how many equal clusters would carry as much information as those of the weighted parts do."""
    weights = np.zeros((shares.shape[1], parts[0].count))
    for clusters, share in zip(parts, shares, strict=True):
        held, sizes = np.unique(clusters.positions, return_counts=True)
        weights[:, held] += np.outer(share, sizes / sizes.sum())
    return np.nan_to_num(ratio(np.ones(1), (weights**2).sum(axis=1)))


def spread_of_mean(value: Array, parts: Iterable[Part], shares: Array) -> tuple[Spread, Residuals]:
    """The spread of each entry's mean `value`, in which the parts have `shares[part, entry]`.

    Parts are taken one at a time, as the residuals of many would fill the memory.
    """
    entries = shares.shape[1]
    residuals: Residuals = np.zeros((entries, 1))
    apart, hidden, least, most = np.zeros((4, entries))
    most_variance = np.nan_to_num(value * (1 - value))
    variances, weighted, known, clusterings = [], [], [], []
    for part, share in zip(parts, shares, strict=True):
        own = part.spread
        # One draw shows no variance, so it gets the most that scores with this mean can have.
        is_lone = own.freedom < LEAST_FREEDOM
        # G items show (G - 1) / G of their variance, which adds up over many small parts. Clusters are corrected.
        is_corrected = part.clusters.grouped or part.residuals is None
        scale = np.where(is_lone | is_corrected, 1, 1 + 1 / np.maximum(own.freedom, LEAST_FREEDOM))
        variances.append(share**2 * np.where(is_lone, most_variance, scale * own.variance))
        hidden += share**2 * np.where(is_lone, most_variance, own.hidden)
        least += share * np.where(is_lone, 0, own.least)
        most += share * np.where(is_lone, 1, own.most)
        if part.residuals is not None:
            scaled = np.where(is_lone, 0, share * np.sqrt(scale))[:, None] * part.residuals
            residuals = residuals + scaled
            apart += (scaled**2).sum(axis=1)
        # A part's own step is that of a draw among G + 1. In the mean, which has many more, it weighs as one of G.
        pull = share if part.residuals is None else share * (1 + 1 / (own.freedom + 1))
        weighted.append(Spread(variances[-1], pull * own.down, pull * own.up, own.freedom))
        known.append(part.residuals is not None)
        clusterings.append(part.clusters)
    # A cluster with items in several parts moves them together. It is never taken to make the mean more certain.
    together = np.maximum((residuals**2).sum(axis=1) - apart, 0)
    unknown = _unknown_covariance(weighted, known, clusterings)
    spread = Spread(
        variance=np.sum(variances, axis=0) + together + unknown,
        down=_largest_step([each.down for each in weighted], known, clusterings),
        up=_largest_step([each.up for each in weighted], known, clusterings),
        freedom=_freedom(weighted, clusterings, shares),
        hidden=hidden + unknown,
        least=least,
        most=most,
    )
    return spread, residuals


def _unknown_covariance(spreads: Sequence[Spread], known: Sequence[bool], parts: Sequence[Clusters]) -> Array:
    """What parts add to the variance by sharing clusters with one whose item scores are not known.

    The shared clusters are taken to go the same way in both.
    """
    total = np.zeros(len(spreads[0].variance))
    if all(known):
        return total
    for a, b in combinations(range(len(parts)), 2):
        if not (known[a] and known[b]):
            shared = len(np.intersect1d(parts[a].positions, parts[b].positions))
            correlation = np.minimum(shared / np.sqrt((spreads[a].freedom + 1) * (spreads[b].freedom + 1)), 1)
            total += 2 * correlation * np.sqrt(spreads[a].variance * spreads[b].variance)
    return total


def _largest_step(steps: Sequence[Array], known: Sequence[bool], parts: Sequence[Clusters]) -> Array:
    """How far one unseen cluster could move the mean: it falls where it weighs most, in as many parts as any does.

    The step of a part whose item scores are not known always counts, as all such parts may have been rounded one way.
    """
    by_cluster = np.zeros((len(steps[0]), parts[0].count))
    for step, is_known, clusters in zip(steps, known, parts, strict=True):
        by_cluster[:, np.unique(clusters.positions) if is_known else slice(None)] += step[:, None]
    largest: Array = by_cluster.max(axis=1)
    return largest


def _freedom(spreads: Sequence[Spread], parts: Sequence[Clusters], shares: Array) -> Array:
    """Satterthwaite's degrees of freedom, for parts whose draws vary alike, and no more than the clusters allow."""
    own = np.array([each.freedom for each in spreads])
    variances = shares**2 / (own + 1)
    # The variance of a part with one draw is a bound, and no estimate.
    doubt = np.where(own < LEAST_FREEDOM, 0, variances**2 / np.maximum(own, LEAST_FREEDOM)).sum(axis=0)
    freedom: Array = np.fmin(ratio(variances.sum(axis=0) ** 2, doubt), effective_clusters(parts, shares) - 1)
    return np.maximum(freedom, 0)
