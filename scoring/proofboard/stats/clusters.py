"""Groups items into clusters, each of which counts as one draw from the population.

`cluster_labels` in standings/slices.py reads each item's cluster from the benchmark.
"""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from proofboard.tasks.metric import Array


class Clusters:
    """Which of `count` clusters each item is in. A cluster may be empty, so that two samples can share a numbering."""

    def __init__(self, positions: NDArray[np.intp], count: int) -> None:
        self.positions = positions
        self.count = count
        sizes = np.bincount(positions, minlength=count)
        self.grouped = bool((sizes > 1).any())
        self.effective = float(len(positions) ** 2 / max((sizes**2).sum(), 1))
        """How many equal clusters would carry as much information as these do."""

    @classmethod
    def of(cls, labels: NDArray[np.intp]) -> Self:
        """Numbers the clusters by first appearance, so that no resample depends on what a cluster is called."""
        _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
        return cls(np.argsort(np.argsort(first))[inverse], len(first))

    def total(self, values: Array) -> Array:
        """Sums `values[entry, item]` within each cluster, which gives `[entry, cluster]`."""
        totals = np.empty((len(values), self.count))
        for total, row in zip(totals, values, strict=True):
            total[:] = np.bincount(self.positions, row, self.count)
        return totals
