"""Computes ranks, and each entry's rank range: the ranks that the evidence leaves open.

A range follows from the pairs of entries that are told apart, which `told_apart` decides from the tests of
contrasts.py. Under a seal, `rerank` in publication/sealed.py ranks the rounded scores and widens the ranges to fit.
Without the key, `scores_among` in publication/current.py adjusts the stored ranges for entries that have changed or
gone since.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from proofboard.stats.contrasts import Contrast
from proofboard.stats.intervals import TAIL, critical
from proofboard.tasks.metric import Array

Rows = NDArray[np.intp]

_HOPELESS = 1.5  # No statistic under this has a p-value under 0.05, by either of a contrast's tests.
NOISE = 1e-12
"""Values this close are equal: the same scores summed in another order differ by less."""


def rank(values: Array, higher_is_better: bool) -> Array:
    """The rank of each value: 1 + the number of better values. NaN stays NaN and takes no place."""
    costs = -values if higher_is_better else values
    better = np.searchsorted(np.sort(costs), costs - NOISE)
    return np.where(np.isnan(values), np.nan, better + 1.0)


def told_apart(contrast: Callable[[Rows, Rows], Contrast], values: Array, freedom: Array) -> NDArray[np.bool_]:
    """`[entry, entry]`: the pairs whose order is more than noise, given the `contrast` of any two entries.

    The pair's own 95% interval must leave out zero. And it must pass Holm's step-down over the rivals of one of the
    two, as in Mogstad, Romano, Shaikh and Wilhelm (2024). That sterner test allows for one unseen observation only.
    """
    entries, rivals = np.arange(len(values)), max(int(np.count_nonzero(~np.isnan(values))) - 1, 1)
    every = contrast(entries[:, None], entries)
    # P-values are most of the work, so only the pairs near a limit get one.
    statistic, stern = every.statistic(), critical(freedom, TAIL / rivals)
    is_clear = statistic > np.maximum(stern[:, None], stern)
    p = np.where(is_clear, 0.0, 1.0)
    a, b = np.nonzero(np.triu(~is_clear & (statistic > _HOPELESS)))
    near = contrast(a, b)
    p[a, b] = p[b, a] = np.where(near.p() < 2 * TAIL, near.p(unseen=1), 1)
    ordered = np.sort(p, axis=1)[:, :rivals]
    passes = np.logical_and.accumulate(ordered < 2 * TAIL / np.arange(rivals, 0, -1), axis=1)
    rejected = p <= np.where(passes, ordered, -1).max(axis=1, keepdims=True, initial=-1)
    differs: NDArray[np.bool_] = rejected | rejected.T
    return differs


def rank_range(ranks: Array, differs: NDArray[np.bool_]) -> tuple[Array, Array]:
    """The best and worst rank of each entry, if only the pairs in `differs` keep their order."""
    behind = differs & (ranks[:, None] > ranks)
    unranked = np.isnan(ranks)
    best = 1 + behind.sum(axis=1)
    worst = np.count_nonzero(~unranked) - behind.sum(axis=0)
    return np.where(unranked, np.nan, best), np.where(unranked, np.nan, worst)
