"""Tests the difference of two values on a scale from 0 to 1, and gives its 95% interval.

The test is Student's over clusters, with two additions for samples that show too little variance. Unseen observations
are added, as Bonett and Price (2012) do for paired proportions. And where the sample is skewed against the lead, the
variance is that which it would have with no lead, as in Wilson's interval. ranks.py allows for the number of pairs.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from proofboard.stats.intervals import LEAST_FREEDOM, TAIL, critical
from proofboard.tasks.metric import Array

UNSEEN = 2
"""How many unseen observations a difference's own interval and p-value allow for."""
_TINY = 1e-12


@dataclass(frozen=True)
class Contrast:
    """One value minus another, with fields as in `Spread`, in arrays of any one shape."""

    value: Array
    variance: Array
    cubes: Array
    """The sum of the cubes of the clusters' residuals, whose sum of squares is the variance."""
    down: Array
    up: Array
    freedom: Array
    items: Array | float = 0
    """The number of items, where they are independent and each is right or wrong for both entries. Otherwise 0."""

    def interval(self) -> tuple[Array, Array]:
        """The low and high ends of the difference's 95% interval."""
        t = critical(self.freedom)
        low, high = self.value - self._reach(t, self.down, 1), self.value + self._reach(t, self.up, -1)
        if np.any(self.items):
            # On a handful of items, the exact test rules out zero a little sooner.
            exact = self._mcnemar() < 2 * TAIL
            low = np.where(exact & (self.value > 0), np.maximum(low, _TINY), low)
            high = np.where(exact & (self.value < 0), np.minimum(high, -_TINY), high)
        return np.maximum(low, -1), np.minimum(high, 1)

    def statistic(self, unseen: int = UNSEEN) -> Array:
        """The distance from zero in standard errors, with `unseen` observations that favour the lower value."""
        lead, step = np.abs(self.value), np.where(self.value > 0, self.down, self.up)
        variance = self.variance + unseen * step**2 + lead * self._growth(np.sign(self.value))
        statistic: Array = lead / np.sqrt(np.maximum(variance, _TINY**2)) * (self.freedom >= LEAST_FREEDOM)
        return statistic

    def p(self, unseen: int = UNSEEN) -> Array:
        """The two-sided p-value. By default it is under 0.05 exactly when the interval leaves out zero."""
        p: Array = 2 * special.stdtr(np.maximum(self.freedom, LEAST_FREEDOM), -self.statistic(unseen))
        return np.minimum(p, self._mcnemar()) if np.any(self.items) else p

    def _growth(self, direction: Array | int) -> Array:
        """How fast the variance grows as the value falls (1) or rises (-1): the size of the rare jumps that way."""
        variance = np.maximum(self.variance, _TINY**2)
        # No jump exceeds the root of the variance, whatever rounding has left of two equal entries' cubes.
        growth: Array = np.clip(-direction * self.cubes / variance, 0, np.sqrt(variance))
        return growth

    def _reach(self, t: Array, step: Array, direction: int) -> Array:
        """How far the value can fall or rise before that distance is `t` of the standard errors that it has there."""
        finite = np.where(np.isinf(t), 0, t)
        half = finite**2 * self._growth(direction) / 2
        reach = half + np.sqrt(half**2 + finite**2 * np.maximum(self.variance + UNSEEN * step**2, 0))
        return np.where(np.isinf(t), np.inf, reach)

    def _mcnemar(self) -> Array:
        """The p-value of McNemar's exact test, and 1 where that does not apply."""
        lead = np.nan_to_num(np.abs(self.value)) * self.items
        discordant = np.rint(self.items**2 * self.variance + lead * np.nan_to_num(np.abs(self.value)))
        losses = np.rint((discordant - lead) / 2)
        return np.where(lead > 0.5, 2 * special.betainc(discordant - losses, losses + 1, 0.5), 1)
