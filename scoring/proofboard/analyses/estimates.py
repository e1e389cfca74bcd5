"""Estimates ratios of sums over items with the board's own 95% intervals, for figures that are no task's metric."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from proofboard.stats.sample import Difference, Estimate, Gaps, Sample
from proofboard.tasks.metric import Array, Share

RATIO = Share(name="ratio", title="", meaning="", part="part", whole="whole")


@dataclass(frozen=True)
class Figure:
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float, low: float, high: float, scale: float = 1) -> "Figure | None":
        """The figure, multiplied by `scale`. None if it is undefined."""
        # Rounded, so that another processor's last digits do not change the stored file.
        return None if math.isnan(value) else cls(*(round(float(each) * scale, 12) for each in (value, low, high)))

    @classmethod
    def at(cls, figures: Estimate | Gaps, position: int, scale: float = 1) -> "Figure | None":
        return cls.of(figures.value[position], figures.low[position], figures.high[position], scale)

    @classmethod
    def of_difference(cls, difference: Difference) -> "Figure | None":
        return cls.of(difference.value, difference.low, difference.high)


def ratios(parts: Array, wholes: Array, clusters: NDArray[np.intp]) -> Sample:
    """A sample for the metric `RATIO`, with an entry for each row of `parts[row, item]`.

    On each item, 0 <= part <= whole.
    """
    return Sample(["part", "whole"], np.stack(np.broadcast_arrays(parts, wholes), axis=-1), clusters)
