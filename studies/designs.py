"""Populations whose true scores are known in closed form, without any of the code under test.

A layout draws each entry's *luck* on each item: exactly uniform on (0, 1), but correlated between the entries on an
item and between the items of a cluster. A kind turns luck into item statistics, with a mean that follows from the
entry's level.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from proofboard.tasks.metric import ITEMS, Array, MacroF1, Metric, Share, Sums, ratio

Labels = NDArray[np.intp]
Statistics = dict[str, Array]

ENTRIES = 6
FIELDS = {
    "tied": np.full(ENTRIES, 0.6),
    "spread": np.array([0.15, 0.3, 0.5, 0.5, 0.7, 0.85]),
    "near 1": np.array([0.8, 0.9, 0.95, 0.95, 0.98, 0.995]),
    "near 0": np.array([0.005, 0.02, 0.05, 0.05, 0.1, 0.2]),
    "spaced": 0.4 + 0.05 * np.arange(ENTRIES),
}
"""The level of each entry."""

_STREAMS = 2  # One for the score; one for what it is conditional on, a denominator or a gold label.
_SHARED = 0.5  # The part of any variance that is the item's or cluster's difficulty, and so common to all entries.


@dataclass(frozen=True)
class Layout:
    """How items come in clusters."""

    name: str
    clusters: int
    sizes: tuple[int, ...] = (1,)
    """A cluster's size is one of these, each as likely."""
    correlation: float = 0
    """Between two items of a cluster, on the normal scale behind luck."""
    tilt: float = 0
    """How much harder a cluster is, in standard deviations, for each factor of e in its size."""

    def draw(self, generator: np.random.Generator) -> list[tuple[Array, Labels]]:
        """Two samples of `luck[stream, entry, item]` and clusters. Clustered ones share half their clusters."""
        offset = self.clusters if self.sizes == (1,) else self.clusters // 2
        sizes = generator.choice(self.sizes, offset + self.clusters)
        effects = _normal(generator, len(sizes))
        samples = []
        for chosen in np.arange(self.clusters), np.arange(self.clusters) + offset:
            labels = np.repeat(chosen, sizes[chosen])
            own = _normal(generator, len(labels))
            score, other = np.sqrt(self.correlation) * effects[..., labels] + np.sqrt(1 - self.correlation) * own
            samples.append((np.array([self._tilted(score, sizes[labels]), special.ndtr(other)]), labels))
        return samples

    def _tilted(self, normal: Array, sizes: NDArray[np.int64]) -> Array:
        """Shifts each item by its cluster's size, then applies the distribution function of that mixture over items."""
        shifted = normal + self.tilt * np.log(sizes)
        parts = self.sizes if self.tilt else (1,)
        result: Array = np.sum([size * special.ndtr(shifted - self.tilt * np.log(size)) for size in parts], axis=0)
        return result / sum(parts)


def _normal(generator: np.random.Generator, count: int) -> Array:
    shared, own = (generator.standard_normal((_STREAMS, rows, count)) for rows in (1, ENTRIES))
    result: Array = np.sqrt(_SHARED) * shared + np.sqrt(1 - _SHARED) * own
    return result


LAYOUTS = (
    Layout("20 items", 20),
    Layout("60 items", 60),
    Layout("400 items", 400),
    Layout("20 clusters of 10, weakly alike", 20, (10,), 0.1),
    Layout("20 clusters of 1 to 12, alike", 20, (1, 2, 3, 4, 8, 12), 0.4),
    Layout("20 clusters of 2 to 8, very alike", 20, (2, 4, 6, 8), 0.85),
    Layout("30 clusters of 1 to 25, the large ones harder", 30, (1, 2, 3, 5, 10, 25), 0.3, 0.3),
    Layout("100 clusters of 1 to 8, alike", 100, (1, 2, 3, 4, 8), 0.4),
)


def values_of(statistics: Statistics) -> Array:
    """`[entry, item, statistic]`, with the statistic `items` first."""
    return np.stack([np.ones_like(next(iter(statistics.values()))), *statistics.values()], axis=2)


class Kind(ABC):
    """A metric, and a population for it."""

    name: str
    family: str
    metric: Metric = Share(name="share", title="Share", meaning="The mean score.", part="part")

    @abstractmethod
    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        """Each statistic but `items`, as `[entry, item]`. Low luck is good."""

    def truth(self, levels: Array, statistics: Statistics) -> Array:
        """The value of each entry on the whole population."""
        return levels


class Binary(Kind):
    name, family = "right or wrong", "binary"

    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        return {"part": 1.0 * (luck[0] < levels[:, None])}


class Skewed(Kind):
    """A power of a uniform number, whose mean is 1 / (1 + power)."""

    name, family = "skewed", "graded"

    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        return {"part": (1 - luck[0]) ** (1 / levels[:, None] - 1)}


class Narrow(Kind):
    """Uniform within 0.2 of the level, as text similarities tend to be."""

    name, family = "narrow", "graded"

    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        reach = np.minimum(0.2, np.minimum(levels, 1 - levels))
        return {"part": levels[:, None] + reach[:, None] * (1 - 2 * luck[0])}


class Brittle(Kind):
    """Constant but for rare zeros. Of two tied entries, the one that fails more often wins every other item."""

    name, family = "constant but for rare zeros", "graded"

    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        failures = np.minimum([0.01, 0.03, 0, 0.12, 0.06, 0.2], 1 - levels)
        return {"part": (levels / (1 - failures))[:, None] * (luck[0] >= failures[:, None])}


class Ratio(Kind):
    """Each entry has its own denominator, of 15% to 90% of the items."""

    name, family = "own denominator", "ratio"
    metric = Share(name="ratio", title="Ratio", meaning="A rate.", part="part", whole="whole", higher_is_better=False)

    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        whole = 1.0 * (luck[1] < np.array([0.6, 0.3, 0.9, 0.15, 0.5, 0.75])[:, None])
        return {"part": whole * (luck[0] < levels[:, None]), "whole": whole}


@dataclass(frozen=True, kw_only=True)
class AgainstPool(Metric):
    """Not linear, and dependent on every entry: the chance of being right where a random entry is wrong."""

    def __call__(self, sums: Sums) -> Array:
        accuracy = ratio(sums["part"], sums[ITEMS])
        result: Array = accuracy * (1 - accuracy.mean(axis=-1, keepdims=True))
        return result


class PlugIn(Binary):
    name, family = "depends on the pool", "plug-in"
    metric = AgainstPool(name="against_pool", title="Against the pool", meaning="Right where others are wrong.")

    def truth(self, levels: Array, statistics: Statistics) -> Array:
        return levels * (1 - float(levels.mean()))


class Verdicts(Kind):
    """Entries are worse at rarer labels. A wrong answer is none, or another label by its frequency in gold."""

    family = "Macro-F1"
    metric: MacroF1

    def __init__(self, name: str, frequencies: list[float]) -> None:
        self.name = name
        self.metric = MacroF1(name="macro_f1", title="Macro-F1", meaning="Mean F1.", labels=len(frequencies))
        self._frequencies = np.array(frequencies) / sum(frequencies)
        others = self._frequencies * (1 - np.eye(len(frequencies)))
        self._mistakes = np.column_stack([0.9 * others / others.sum(axis=1, keepdims=True), np.full(len(others), 0.1)])

    def _recall(self, levels: Array) -> Array:
        result: Array = levels[:, None] ** np.sqrt(self._frequencies.max() / self._frequencies)
        return result

    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        gold = np.searchsorted(self._frequencies.cumsum()[:-1], luck[1, 0])
        wrong = (generator.random((*luck[0].shape, 1)) > self._mistakes.cumsum(axis=1)[gold, :-1]).sum(axis=2)
        predicted = np.where(luck[0] < self._recall(levels)[:, gold], gold, wrong)
        names = [name for row in self.metric.cells for name in row]
        cells = gold * (self.metric.labels + 1) + predicted
        return dict(zip(names, 1.0 * (cells == np.arange(len(names))[:, None, None]), strict=True))

    def f1(self, levels: Array) -> Array:
        """The population's F1, as `[entry, label]`."""
        hits = self._recall(levels) * self._frequencies
        false_alarms = (self._frequencies - hits) @ self._mistakes[:, :-1]
        result: Array = 2 * hits / (self._frequencies + hits + false_alarms)
        return result

    def truth(self, levels: Array, statistics: Statistics) -> Array:
        """The population's F1, averaged over the labels in this sample's gold: what the metric claims to be."""
        present = [any(statistics[name].any() for name in row) for row in self.metric.cells]
        result: Array = self.f1(levels)[:, present].mean(axis=1)
        return result


class Runs(Kind):
    """The mean of 4 runs of each item. They are alike, as they share the item's chance, which is that of `Skewed`."""

    name, family = "the mean of 4", "runs"
    runs = 4

    def statistics(self, levels: Array, luck: Array, generator: np.random.Generator) -> Statistics:
        return {"part": self.score(generator.binomial(self.runs, (1 - luck[0]) ** (1 / levels[:, None] - 1)))}

    def score(self, right: NDArray[np.int64]) -> Array:
        """An item's score, from how many of its runs are right."""
        return right / self.runs

    @staticmethod
    def all_right(levels: Array, runs: int) -> Array:
        """The share of items on which this many runs would all be right."""
        return 1 / (1 + runs * (1 / levels - 1))


class PassAt(Runs):
    name = "pass_at_2 of 4"

    def score(self, right: NDArray[np.int64]) -> Array:
        return 1 - special.comb(self.runs - right, 2) / math.comb(self.runs, 2)

    def truth(self, levels: Array, statistics: Statistics) -> Array:
        return 2 * levels - self.all_right(levels, 2)


class PassAll(Runs):
    name = "pass_all_3 of 4"

    def score(self, right: NDArray[np.int64]) -> Array:
        return special.comb(right, 3) / math.comb(self.runs, 3)

    def truth(self, levels: Array, statistics: Statistics) -> Array:
        return self.all_right(levels, 3)


RUNS = (Runs(), PassAt(), PassAll())

KINDS = (
    Binary(),
    Skewed(),
    Narrow(),
    Brittle(),
    Ratio(),
    Verdicts("3 equal labels", [1, 1, 1]),
    Verdicts("2 labels, one of 5%", [95, 5]),
    Verdicts("4 labels, two of 7%", [61, 25, 7, 7]),
    Verdicts("8 labels, down to 1%", [40, 25, 15, 8, 5, 4, 2, 1]),
    PlugIn(),
)
