"""How far a metric could move on other items: by what the sample shows, and by what it may have missed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from proofboard.standings.clusters import Clusters
from proofboard.tasks.metric import Array, MacroF1, ratio

SMOOTH = 0.5
UNSEEN = 3.0
POWER = 0.0


@dataclass(frozen=True)
class Spread:
    """Arrays over entries. Where a value is undefined they hold finite numbers that mean nothing."""

    variance: Array
    down: Array
    """How far the value would fall if the sample had one more observation, of the worst kind."""
    up: Array
    """How far it would rise with one of the best kind."""
    freedom: Array
    """Degrees of freedom of the variance."""


Residuals = Array
"""`[entry, cluster or resample]`, scaled so that the product of two rows is the covariance of their values."""


def of_share(value: Array, part: Array, whole: Array, clusters: Clusters) -> tuple[Spread, Residuals]:
    """For `part` and `whole` given as `[entry, item]`."""
    total = whole.sum(axis=1, keepdims=True)
    total[total <= 0] = 1
    sizes = whole / total
    seen = _Seen((part - value[:, None] * whole) / total, sizes, clusters)
    worst, best = seen.unseen(value), seen.unseen(1 - value)
    down, up = value * worst / (1 + worst), (1 - value) * best / (1 + best)
    return Spread(seen.variance, down, up, seen.freedom), seen.residuals


def of_macro_f1(
    value: Array, metric: MacroF1, statistics: Sequence[str], values: Array, clusters: Clusters
) -> tuple[Spread, Residuals]:
    """For the labels that occur in this sample's gold, which stay the same however the sample is perturbed."""
    entries, items, _ = values.shape
    position = {name: index for index, name in enumerate(statistics)}
    cells = np.array([[position[name] for name in row] for row in metric.cells])
    table = (np.ones(items) @ values)[:, cells]
    diagonal = np.arange(metric.labels)
    hits, in_gold = table[:, diagonal, diagonal], table.sum(axis=2)
    errors = in_gold + table.sum(axis=1)[:, :-1] - 2 * hits
    labels = np.maximum((in_gold > 0).sum(axis=1, keepdims=True), 1)
    share = (in_gold > 0) / labels

    extra = SMOOTH / labels
    mass = 2 * (hits + extra) + errors + 2 * extra
    f1 = 2 * (hits + extra) / mass
    per_error = -share * f1 / mass
    slopes = per_error[:, :, None] + np.pad(per_error, ((0, 0), (0, 1)))[:, None, :]
    slopes[:, diagonal, diagonal] = 2 * share * (1 - f1) / mass
    by_statistic = np.zeros((entries, len(statistics), 1))
    by_statistic[:, cells, 0] = slopes
    influence = (values @ by_statistic)[:, :, 0]
    seen = _Seen(influence - influence.mean(axis=1, keepdims=True), np.full((1, items), 1 / items), clusters)

    def moved(distance: Array, right: bool) -> Array:
        added = UNSEEN * items * seen.unseen(distance)[:, None] / labels ** (1 - POWER)
        twice = 2 * (hits + added * right)
        result: Array = np.abs((share * twice / (2 * hits + errors + 2 * added)).sum(axis=1) - value) / UNSEEN
        return result

    return Spread(
        seen.variance, moved(value, False), moved(1 - value, True), np.broadcast_to(seen.freedom, entries)
    ), seen.residuals


def of_resamples(value: Array, resampled: Array, clusters: Clusters) -> tuple[Spread, Residuals]:
    """For any metric, from its values `[resample, entry]`."""
    defined = np.isfinite(resampled)
    count = defined.sum(axis=0)
    effective = clusters.effective
    # Reweighting G clusters shows (G - 1) / (G + 1) of the variance of their mean.
    scale = (effective + 1) / max(effective - 1, 1) / np.maximum(count, 1)
    residuals = (np.where(defined, resampled - value, 0) * np.sqrt(scale)).T
    variance = _squares(residuals)
    # A metric may rest on few of the items. Its variance then shows that each of them weighs more than 1 / G.
    unseen = np.clip(np.nan_to_num(ratio(variance, value * (1 - value))), 1 / effective, 1)
    step = unseen / (1 + unseen)
    freedom = np.where(2 * count > len(resampled), effective - 1, 0)
    return Spread(variance, value * step, (1 - value) * step, freedom), residuals


class _Seen:
    """What the items show, given each one's pull on the value and its part of the denominator, as `[entry, item]`."""

    def __init__(self, influence: Array, sizes: Array, clusters: Clusters) -> None:
        self._item = _squares(sizes)
        self._independent = _squares(influence)
        self.residuals = clusters.total(influence)
        self._cluster = self._item
        if clusters.grouped:
            sizes = clusters.total(sizes)
            self._cluster = _squares(sizes)
            # A large cluster drags the value towards itself, which hides part of its own residual.
            self.residuals /= np.sqrt(np.maximum(1 - sizes, 1e-6))
        # Clusters that happen to look alike are not taken to be better than independent items.
        self.variance = np.maximum(_squares(self.residuals), self._independent)
        self.freedom = np.nan_to_num(ratio(np.ones(1), self._cluster) - 1)

    def unseen(self, distance: Array) -> Array:
        """The weight, relative to the sample, of an unseen observation that lies `distance` from the value.

        It is between an item and a cluster: an item times the design effect that the sample would have with a whole
        such cluster added. So a sample that varies too little to show how alike a cluster's items are gets the cluster.
        """
        missed = self._cluster * distance**2
        effect = ratio(self.variance + self._cluster * missed, self._independent + self._item * missed)
        return np.fmin(self._item * effect, self._cluster)


def _squares(rows: Array) -> Array:
    result: Array = np.einsum("ij,ij->i", rows, rows)
    return result
