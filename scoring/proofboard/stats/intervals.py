"""Computes 95% intervals for values on a scale from 0 to 1.

The variances that they rest on come from spread.py. Differences of two values are in contrasts.py.
"""

import numpy as np
from scipy import special

from proofboard.stats.spread import Spread, step_of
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
    tail, down, up = np.full_like(value, TAIL), spread.down, spread.up
    if grouped:
        # The variance rests on few numbers, so go as far into the tail as Student's t would.
        tail = special.ndtr(-critical(spread.freedom))
        # The unseen observation is one of the sample's effective size (Korn and Graubard, 1998), or half a cluster.
        weight = np.fmax(ratio(spread.variance, value * (1 - value)), 0.5 / (np.maximum(spread.freedom, 0) + 1))
        down, up = np.maximum(down, step_of(value, weight)), np.maximum(up, step_of(1 - value, weight))
    low = _lower_bound(value, spread.variance, down, spread.most, tail)
    high = 1 - _lower_bound(1 - value, spread.variance, up, 1 - spread.least, tail)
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
