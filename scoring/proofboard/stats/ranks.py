"""Computes ranks, and each entry's rank range: the ranks that the evidence leaves open.

A range follows from the pairs of entries that are told apart, which `Moments.estimate` in stats/sample.py decides with
`pair_tail` from here and `Contrast` from stats/intervals.py. Under a seal, `rerank` in publication/sealed.py ranks the
rounded scores and widens the ranges to fit. Without the key, `scores_among` in publication/current.py adjusts the
stored ranges for entries that have changed or gone since.
"""

import numpy as np
from numpy.typing import NDArray

from proofboard.stats.intervals import TAIL
from proofboard.tasks.metric import Array

NOISE = 1e-12
"""Values this close are equal: the same scores summed in another order differ by less."""


def rank(values: Array, higher_is_better: bool) -> Array:
    """The rank of each value: 1 + the number of better values. NaN stays NaN and takes no place."""
    costs = -values if higher_is_better else values
    better = np.searchsorted(np.sort(costs), costs - NOISE)
    return np.where(np.isnan(values), np.nan, better + 1.0)


def pair_tail(values: Array) -> float:
    """The tail probability for each pair that keeps an entry's range at 95% over all its rivals (Bonferroni)."""
    return TAIL / max(int(np.count_nonzero(~np.isnan(values))) - 1, 1)


def rank_range(ranks: Array, differs: NDArray[np.bool_]) -> tuple[Array, Array]:
    """The best and worst rank of each entry, if only the pairs in `differs` keep their order."""
    behind = differs & (ranks[:, None] > ranks)
    unranked = np.isnan(ranks)
    best = 1 + behind.sum(axis=1)
    worst = np.count_nonzero(~unranked) - behind.sum(axis=0)
    return np.where(unranked, np.nan, best), np.where(unranked, np.nan, worst)
