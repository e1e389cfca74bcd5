"""Draws the seeded bootstrap over clusters, with the same weights for every entry.

It serves the metrics for which spread.py has no formula. `spread.of_resamples` makes a variance of the result.
"""

import numpy as np

from proofboard.stats.clusters import Clusters
from proofboard.tasks.metric import Array

RESAMPLES = 1000
SEED = 0
_BATCH = 100  # Bounds the memory that the weights take.


def resample(values: Array, clusters: Clusters) -> Array:
    """Turns `values[entry, item, statistic]` into the sums of each resample, `[statistic, resample, entry]`.

    Clusters are reweighted (the Bayesian bootstrap) instead of redrawn. No item ever drops out, so a rare label or a
    small denominator cannot vanish and leave the metric undefined, or defined as something else.
    """
    generator = np.random.default_rng(SEED)
    sums = np.empty((values.shape[2], RESAMPLES, values.shape[0]))
    for start in range(0, RESAMPLES, _BATCH):
        weights = generator.standard_exponential((_BATCH, clusters.count))
        weights /= weights.mean(axis=1, keepdims=True)
        sums[:, start : start + _BATCH] = (weights[:, clusters.positions] @ values).T
    return sums
