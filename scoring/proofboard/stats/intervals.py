"""Computes 95% intervals for a value and for the difference of two values, on a scale from 0 to 1.

The variances that they rest on come from spread.py.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from proofboard.stats.spread import Spread
from proofboard.tasks.metric import Array, ratio

TAIL = 0.025
LEAST_FREEDOM = 0.5  # Below this, the items are in effect one cluster, which says nothing about the next.


def critical(freedom: Array, tail: float = TAIL) -> Array:
    """The value of Student's t that has `tail` above it. It is infinite where there is no variance to go by."""
    return np.where(freedom < LEAST_FREEDOM, np.inf, -special.stdtrit(np.maximum(freedom, LEAST_FREEDOM), tail))


def interval(value: Array, spread: Spread, grouped: bool) -> tuple[Array, Array]:
    """The low and high ends of each value's 95% interval. `grouped` says that some cluster has several items.

    For independent items that are right or wrong, this is exactly Clopper-Pearson.
    """
    # With clusters the variance rests on few numbers, so go as far into the tail as Student's t would.
    tail = special.ndtr(-critical(spread.freedom)) if grouped else np.full_like(value, TAIL)
    low = _lower_bound(value, spread.variance, spread.down, spread.most, tail)
    high = 1 - _lower_bound(1 - value, spread.variance, spread.up, 1 - spread.least, tail)
    return np.minimum(low, value), np.maximum(high, value)


def _lower_bound(value: Array, variance: Array, step: Array, most: Array | float, tail: Array) -> Array:
    """The low end of an interval, as a quantile of a Beta distribution.

    The Beta has the moments of a Bayesian bootstrap of the sample and one unseen observation at 0.
    """
    mean = value - step
    weight = ratio(step, mean)
    variance = (variance / (1 + weight) + step**2) / (1 + 2 * weight)
    # A Beta that ends at the best score seen, not at 1, keeps the long tail of a near-constant score.
    size = ratio(mean * (most - mean), variance) - 1
    usable = (size > 0) & (tail > 1e-12)
    mean, size = np.where(usable, ratio(mean, np.asarray(most)), 0.5), np.where(usable, size, 1)
    quantile = special.betaincinv(mean * size, (1 - mean) * size, np.where(usable, tail, TAIL))
    return np.where(usable, most * quantile, 0)


@dataclass(frozen=True)
class Contrast:
    """One value minus another, with fields as in `Spread`, in arrays of any one shape."""

    value: Array
    variance: Array
    down: Array
    up: Array
    freedom: Array

    def interval(self) -> tuple[Array, Array]:
        """The low and high ends of the difference's 95% interval."""
        t = critical(self.freedom)
        low = self.value - self.down - t * self._standard_error(self.down)
        high = self.value + self.up + t * self._standard_error(self.up)
        return np.maximum(low, -1), np.minimum(high, 1)

    def statistic(self) -> Array:
        """The distance from zero in standard errors, after an unseen observation that favours the lower value."""
        step = np.where(self.value > 0, self.down, self.up)
        lead: Array = np.maximum(np.abs(self.value) - step, 0)
        return lead / self._standard_error(step)

    def p(self) -> Array:
        """The two-sided p-value, which is under 0.05 exactly when the interval leaves out zero."""
        statistic = self.statistic() * (self.freedom >= LEAST_FREEDOM)
        p: Array = 2 * special.stdtr(np.maximum(self.freedom, LEAST_FREEDOM), -statistic)
        return p

    def _standard_error(self, step: Array) -> Array:
        # Never zero, so that it can divide, and multiply an infinite t.
        error: Array = np.sqrt(np.maximum(self.variance + step**2, 1e-24))
        return error
