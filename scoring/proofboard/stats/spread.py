"""Estimates how far a metric could move on other items: by what the sample shows, and by what it may have missed.

Shares and Macro-F1 have closed forms, and any other metric uses the resamples of bootstrap.py. intervals.py turns the
result into an interval, and contrasts.py into a test.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from proofboard.stats.clusters import Clusters
from proofboard.tasks.metric import Array, MacroF1, ratio

# Macro-F1's constants, set by `studies.coverage`. The first two count items of each label.
_SMOOTHING = 0.25
_HIDDEN = 0.625
_UNSEEN = 3  # The rule of three: the most of a kind to expect in a sample that happens to show none.
_ALIKE = 0.2  # The correlation within a cluster that an unseen observation is taken to have, set by the same study.

_Weight = TypeVar("_Weight", float, Array)


@dataclass(frozen=True)
class Spread:
    """The uncertainty of each entry's value, as arrays over entries.

    Where a value is undefined they hold finite numbers that mean nothing.
    """

    variance: Array
    down: Array
    """How far the value would fall if the sample had one more observation, of the worst kind."""
    up: Array
    """How far the value would rise with one more observation of the best kind."""
    freedom: Array
    """Degrees of freedom of the variance."""
    hidden: Array | float = 0
    """The part of the variance that no item shows, so that pairing two entries cannot cancel it."""
    least: Array | float = 0
    most: Array | float = 1
    """No reweighting of the items takes the value outside `least` to `most`."""
    is_binary: NDArray[np.bool_] | bool = False
    """Whether the value is the mean of independent items that are each right or wrong."""


Residuals = Array
"""`[entry, cluster or resample]`, scaled so that the product of two rows is the covariance of their values."""


def of_share(value: Array, part: Array, whole: Array, clusters: Clusters) -> tuple[Spread, Residuals]:
    """The spread of a share, whose numerator `part` and denominator `whole` are given as `[entry, item]`."""
    total = whole.sum(axis=1, keepdims=True)
    total[total <= 0] = 1
    sizes = whole / total
    observed = _ObservedVariance((part - value[:, None] * whole) / total, sizes, clusters)
    down, up = step_of(value, observed.unseen), step_of(1 - value, observed.unseen)
    scores = ratio(part, whole)
    least, most = np.fmin.reduce(scores, axis=1, initial=1), np.fmax.reduce(scores, axis=1, initial=0)
    is_binary = not clusters.grouped and ((scores == 0) | (scores == 1)).all(axis=1) & (whole == 1).all(axis=1)
    return Spread(observed.variance, down, up, observed.freedom, 0, least, most, is_binary), observed.residuals


def of_macro_f1(
    value: Array, metric: MacroF1, statistics: Sequence[str], values: Array, clusters: Clusters
) -> tuple[Spread, Residuals]:
    """The spread of Macro-F1 over the labels in this sample's gold, which stay the same however it is perturbed."""
    entries, items, _ = values.shape
    position = {name: index for index, name in enumerate(statistics)}
    cells = np.array([[position[name] for name in row] for row in metric.cells])
    table = (np.ones(items) @ values)[:, cells]
    diagonal = np.arange(metric.labels)
    hits, in_gold = table[:, diagonal, diagonal], table.sum(axis=2)
    mentions = in_gold + table.sum(axis=1)[:, :-1]  # F1 is 2 * hits / mentions.
    labels = np.maximum((in_gold > 0).sum(axis=1, keepdims=True), 1)
    weights = (in_gold > 0) / labels

    # Slopes are taken with a fraction of a hit, a miss and a false alarm added, because at 0 or 1 one of them vanishes.
    smoothed = mentions + 4 * _SMOOTHING
    f1 = 2 * (hits + _SMOOTHING) / smoothed
    per_hit, per_error = 2 * weights * (1 - f1) / smoothed, -weights * f1 / smoothed
    # A wrong answer is an error for both labels; no answer, for the gold label only.
    per_cell = per_error[:, :, None] + np.pad(per_error, ((0, 0), (0, 1)))[:, None, :]
    per_cell[:, diagonal, diagonal] = per_hit
    slopes = np.zeros((entries, len(statistics), 1))
    slopes[:, cells, 0] = per_cell
    influence = (values @ slopes)[:, :, 0]
    observed = _ObservedVariance(
        influence - influence.mean(axis=1, keepdims=True), np.full((1, items), 1 / items), clusters
    )

    # A label with two items, both missed, shows no variance, yet weighs as much as a common one.
    weight = np.fmax(observed.unseen, observed.design_effect / items)
    hidden = _HIDDEN * items * weight * (_sum_of_squares(per_hit) + 2 * _sum_of_squares(per_error))

    def step(towards: int) -> Array:
        # F1 flattens quickly for a rare label, so the slope would overstate how far unseen items can take it.
        added = _UNSEEN * items * weight[:, None] / labels
        moved: Array = (weights * 2 * (hits + added * towards) / (mentions + 2 * added)).sum(axis=1)
        return np.maximum(np.abs(moved - value) / _UNSEEN, step_of(np.abs(towards - value), weight))

    freedom = np.broadcast_to(observed.freedom, entries)
    return Spread(observed.variance + hidden, step(0), step(1), freedom, hidden), observed.residuals


def of_resamples(value: Array, resampled: Array, clusters: Clusters, pull: float = 1) -> tuple[Spread, Residuals]:
    """The spread of any metric, from its bootstrapped values `resampled[resample, entry]`."""
    defined = np.isfinite(resampled)
    count = defined.sum(axis=0)
    effective = clusters.effective
    # Reweighting G clusters shows (G - 1) / (G + 1) of the variance of their mean.
    scale = (effective + 1) / max(effective - 1, 1) / np.maximum(count, 1)
    residuals = (np.where(defined, resampled - value, 0) * np.sqrt(scale)).T
    variance = _sum_of_squares(residuals)
    # A metric may rest on few of the items. Its variance then shows that each of them weighs more.
    least = _unseen_weight(1 / len(clusters.positions), 1 / effective)
    unseen = np.clip(np.nan_to_num(ratio(variance, value * (1 - value))), least, 1)
    freedom = np.where(2 * count > len(resampled), effective - 1, 0)
    return Spread(variance, pull * step_of(value, unseen), pull * step_of(1 - value, unseen), freedom), residuals


class _ObservedVariance:
    """The variance that the items show, its degrees of freedom, and the weight of an observation that they do not show.

    `influence` is each item's pull on the value and `sizes` its part of the denominator, both as `[entry, item]`.
    """

    def __init__(self, influence: Array, sizes: Array, clusters: Clusters) -> None:
        item = cluster = _sum_of_squares(sizes)
        independent = _sum_of_squares(influence)
        self.residuals = clusters.total(influence)
        if clusters.grouped:
            sizes = clusters.total(sizes)
            cluster = _sum_of_squares(sizes)
            # A large cluster drags the value towards itself, which hides part of its own residual.
            self.residuals /= np.sqrt(np.maximum(1 - sizes, 1e-6))
        # Clusters that happen to look alike are not taken to be better than independent items.
        self.variance = np.maximum(_sum_of_squares(self.residuals), independent)
        self.design_effect = np.fmin(ratio(self.variance, independent), ratio(cluster, item))
        self.freedom = np.nan_to_num(ratio(np.ones(1), cluster) - 1)
        self.unseen = _unseen_weight(item, cluster)


def _unseen_weight(item: _Weight, cluster: _Weight) -> _Weight:
    """The weight of an unseen observation, given an item's and a cluster's: an item times Kish's design effect."""
    return item + _ALIKE * (cluster - item)


def step_of(distance: Array, weight: Array) -> Array:
    """How far a mean moves when an observation that far away joins it."""
    return distance * weight / (1 + weight)


def _sum_of_squares(rows: Array) -> Array:
    result: Array = np.einsum("ij,ij->i", rows, rows)
    return result
