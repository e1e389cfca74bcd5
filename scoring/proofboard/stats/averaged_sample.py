"""A sample on which every metric is the plain mean of its values on the sample's parts, for `average_over`.

means.py combines the parts. The intervals, ranks and differences are then those of any `Sample`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from proofboard.stats.clusters import Clusters
from proofboard.stats.means import effective_clusters, mean_of, shares_of, spread_of_mean
from proofboard.stats.sample import ENOUGH_CLUSTERS, Sample
from proofboard.stats.spread import Residuals, Spread
from proofboard.tasks.metric import Array, Metric


class AveragedSample(Sample):
    """A sample with a label, any integer, for each item's part. It has at least one item."""

    def __init__(
        self, statistics: Sequence[str], values: Array, clusters: NDArray[np.intp], parts: NDArray[np.intp]
    ) -> None:
        super().__init__(statistics, values, clusters)
        self._masks = [parts == part for part in np.unique(parts)]
        self._parts = [Sample(statistics, values[:, mask], clusters[mask]) for mask in self._masks]
        self._weights = np.ones(len(self._parts))
        self._own_clusters = self._by_part(self._clusters)
        shares = np.full((len(self._parts), 1), 1 / len(self._parts))
        self.approximate = bool(effective_clusters(self._own_clusters, shares)[0].round(9) < ENOUGH_CLUSTERS)

    def _by_part(self, clusters: Clusters) -> list[Clusters]:
        return [Clusters(clusters.positions[mask], clusters.count) for mask in self._masks]

    def _part_values(self, metric: Metric) -> Array:
        return np.array([part._shares(metric) for part in self._parts])

    def _shares(self, metric: Metric) -> Array:
        return mean_of(self._part_values(metric), self._weights)

    def _spread(self, metric: Metric, value: Array, clusters: Clusters) -> tuple[Spread, Residuals]:
        if self._is_empty:
            return super()._spread(metric, value, clusters)
        by_part = self._own_clusters if clusters is self._clusters else self._by_part(clusters)
        parts = (part.as_part(metric, own) for part, own in zip(self._parts, by_part, strict=True))
        return spread_of_mean(value, parts, shares_of(self._part_values(metric), self._weights))
