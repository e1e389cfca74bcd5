"""What a metric is: a vectorised function of statistics that are summed over items.

`Share` and `MacroF1` are the general kinds. The metrics themselves are declared with their tasks; those of qa are in
`answers/qa_metrics.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from proofboard.problems import Problem, quoted

Array = NDArray[np.float64]

Sums = Mapping[str, Array]
"""Each statistic summed over items. The last axis is the entry; any axes before it are resamples."""

ITEMS = "items"
"""The statistic that is 1 for every item. The scorer adds it, so no task needs to."""


def undeclared_statistic(user: str, statistic: object) -> Problem:
    """The problem to report when `user`, a metric or `grade`, uses a statistic that the task does not declare."""
    message = f"{user} uses the statistic {quoted(statistic)}, which the task does not declare"
    return Problem(message, "Add it to the task's `statistics`, or mend its spelling.")


def ratio(part: Array, whole: Array) -> Array:
    """`part / whole`, and NaN where there is nothing to divide by."""
    quotient: Array = np.divide(part, whole, out=np.full(np.broadcast(part, whole).shape, np.nan), where=whole > 0)
    return quotient


@dataclass(frozen=True, kw_only=True)
class Measure:
    """A metric's name, meaning and scale, without its formula. Pages and the manual take their wording from it."""

    name: str
    title: str
    meaning: str
    higher_is_better: bool = True
    ours: bool = False
    """Whether the definition is Proofboard's own, as opposed to that of the task's source."""
    similarity: str | None = None
    """The text similarity that the metric is built on. It gets no gap on a split that this similarity defines."""
    scale: tuple[float, float] = (0, 1)
    """The least and the most that it can be. Intervals allow for one unseen item at either end, so keep them near."""
    graded_elsewhere: bool = False
    """Whether it rests on grades that came with the entries, which the board cannot recompute."""

    @property
    def is_share(self) -> bool:
        """Whether the scale is 0 to 1. A share is shown as a percentage, and any other metric as it is."""
        return self.scale == (0, 1)

    def is_outside(self, values: Array) -> NDArray[np.bool_]:
        """Whether each value is off the scale by more than rounding."""
        least, most = self.scale
        slack = 1e-9 * (most - least)
        return (values < least - slack) | (values > most + slack)


@dataclass(frozen=True, kw_only=True)
class Metric(Measure, ABC):
    """A measure with its formula, which turns summed statistics into a score within its `scale`."""

    pull: float = 1
    """How far one extreme item moves the metric, relative to how far it would move a mean of items on that scale."""

    @abstractmethod
    def __call__(self, sums: Sums) -> Array:
        """The value for every entry at once; NaN where it is undefined."""

    @property
    def reads(self) -> Sequence[str]:
        """The names of the statistics that the metric is computed from, as far as it can tell."""
        return ()

    @property
    def on_item(self) -> "Share | None":
        """The share that gives the metric's value on one item. None if it needs all items, or all entries."""
        return None


@dataclass(frozen=True, kw_only=True)
class Share(Metric):
    """A metric that divides the sum of one statistic by that of another.

    For each item, 0 <= part <= whole, unless the metric has a `scale` of its own.
    """

    part: str
    whole: str = ITEMS

    def __call__(self, sums: Sums) -> Array:
        return ratio(sums[self.part], sums[self.whole])

    @property
    def reads(self) -> Sequence[str]:
        return self.part, self.whole

    @property
    def on_item(self) -> "Share":
        return self


@dataclass(frozen=True)
class Paired:
    """Two gradings of the same items, for a task's `overview`. Each has the statistics of every item, by its id.

    The page gets the metric on both and its change, with intervals, from `standings/paired.py`.
    """

    metric: Metric
    before: Mapping[str, Mapping[str, float]]
    after: Mapping[str, Mapping[str, float]]


@cache
def cell(gold: int, predicted: int | None) -> str:
    """The statistic that counts one cell of a confusion table, by label position. None is "no answer"."""
    return f"confusion:{gold}:{'none' if predicted is None else predicted}"


@dataclass(frozen=True, kw_only=True)
class MacroF1(Metric):
    """The mean F1 of the labels that occur in gold, from the statistics that `cell` names."""

    labels: int

    @property
    def cells(self) -> list[list[str]]:
        """The confusion table's statistics: a row per gold label, a column per predicted one, "no answer" last."""
        return [[cell(gold, predicted) for predicted in [*range(self.labels), None]] for gold in range(self.labels)]

    @property
    def reads(self) -> Sequence[str]:
        return [name for row in self.cells for name in row]

    def __call__(self, sums: Sums) -> Array:
        table = np.array([[sums[name] for name in row] for row in self.cells])
        diagonal = np.arange(self.labels)
        in_gold = table.sum(axis=1)
        f1 = ratio(2 * table[diagonal, diagonal], in_gold + table.sum(axis=0)[: self.labels])
        return ratio(np.where(in_gold > 0, f1, 0).sum(axis=0), (in_gold > 0).sum(axis=0))
