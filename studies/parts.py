"""Populations in several parts for the coverage study: those of `average_over`, and suites.

Each part is one of the populations of designs.py, in which the entries have levels of their own.
"""

from dataclasses import dataclass

import numpy as np

from proofboard.publication.sealed import rounded_score
from proofboard.standings.standings import scores_of
from proofboard.stats.averaged_sample import AveragedSample
from proofboard.stats.clusters import Clusters
from proofboard.stats.means import Part
from proofboard.stats.sample import Moments, Sample
from proofboard.suites.overall import overall_moments
from proofboard.tasks.metric import ITEMS, Array
from studies.designs import ENTRIES, Kind, Labels, Layout, values_of

_APART = 10_000  # More than any part has clusters.
_LEANING = np.array([1, 1, -1, 0.5, 1, -1])
"""How much better each entry is in the odd parts than in the even ones."""


@dataclass(frozen=True)
class Drawn:
    """One part of a sample, with the entries' true values on it."""

    statistics: list[str]
    values: Array
    labels: Labels
    truth: Array


@dataclass(frozen=True)
class Parts:
    """The parts of a benchmark whose score is their plain mean."""

    name: str
    layouts: tuple[Layout, ...]
    shared: bool = False
    """Whether every part asks the same items, so that each cluster lies in all of them."""

    @property
    def shares(self) -> Array:
        return np.full(len(self.layouts), 1 / len(self.layouts))

    def draw(self, kind: Kind, levels: Array, generator: np.random.Generator) -> list[Drawn]:
        """Draws each part. An entry's levels in the parts differ, and their weighted mean is its own level."""
        signs = np.arange(len(self.layouts)) % 2
        offsets = 0.6 * np.outer(signs - self.shares @ signs, _LEANING * np.minimum(levels, 1 - levels))
        drawn: list[Drawn] = []
        for number, (layout, own) in enumerate(zip(self.layouts, levels + offsets, strict=True)):
            if not (self.shared and drawn):
                (luck, labels), _ = layout.draw(generator)
                labels = labels + number * _APART
            statistics = kind.statistics(own, luck, generator)
            drawn.append(Drawn([ITEMS, *statistics], values_of(statistics), labels, kind.truth(own, statistics)))
        return drawn

    def truth(self, drawn: list[Drawn]) -> Array:
        mean: Array = self.shares @ np.array([part.truth for part in drawn])
        return mean


def averaged(drawn: list[Drawn], first_label: int = 0) -> Sample:
    values = np.concatenate([part.values for part in drawn], axis=1)
    labels = np.concatenate([part.labels for part in drawn]) + first_label
    parts = np.repeat(np.arange(len(drawn)), [len(part.labels) for part in drawn])
    return AveragedSample(drawn[0].statistics, values, labels, parts)


@dataclass(frozen=True)
class Members(Parts):
    """The members of a suite."""

    weights: tuple[float, ...] = ()
    sealed: tuple[int, ...] = ()
    """The positions of those of which only rounded scores and intervals are known."""

    @property
    def shares(self) -> Array:
        return np.array([weight / sum(self.weights) for weight in self.weights])

    def moments(self, kind: Kind, drawn: list[Drawn]) -> Moments:
        everything = np.unique(np.concatenate([member.labels for member in drawn]))
        values, parts = [], []
        for position, member in enumerate(drawn):
            sample = Sample(member.statistics, member.values, member.labels)
            clusters = Clusters(np.searchsorted(everything, member.labels), len(everything))
            if position in self.sealed:
                exact = scores_of(list(map(str, range(ENTRIES))), sample.estimate(kind.metric)).values()
                rounded = [rounded_score(score, kind.metric, sample.items, sample.clusters) for score in exact]
                value, low, high = np.array([score.figures[:3] for score in rounded]).T
                parts.append(Part.of_intervals(value, low, high, sample.items, sample.clusters, clusters))
            else:
                value = sample.values(kind.metric)
                parts.append(sample.as_part(kind.metric, clusters))
            values.append(value)
        return overall_moments(kind.metric, np.array(values), self.shares, parts)


def _items(*counts: int) -> tuple[Layout, ...]:
    return tuple(Layout("", count) for count in counts)


_CLUSTERED = Layout("", 20, (1, 2, 3, 4, 8, 12), 0.4)

AVERAGES = (
    Parts("Average: 5 and 400 items", _items(5, 400)),
    Parts("Average: 20, 60 and 300 items", _items(20, 60, 300)),
    Parts("Average: 200 and 400 items", _items(200, 400)),
    Parts("Average: 10 parts of 1 to 6 items", _items(1, 2, 2, 3, 3, 3, 3, 4, 5, 6)),
    Parts("Average: 20 clusters, and 30 items", (_CLUSTERED, *_items(30))),
    Parts("Average: 3 parts that share 20 clusters", (_CLUSTERED,) * 3, shared=True),
)
SUITES = (
    Members("Suite: 20, 60 and 400 items, weighted 3:1:1", _items(20, 60, 400), weights=(3, 1, 1)),
    Members("Suite: 2 members that share 60 items", _items(60, 60), shared=True, weights=(1, 2)),
    Members("Suite: 20 clusters sealed, and 200 items", (_CLUSTERED, *_items(200)), weights=(1, 1), sealed=(0,)),
    Members(
        "Suite: 20, 20, 50 and 400 items, all sealed", _items(20, 20, 50, 400), weights=(1,) * 4, sealed=(0, 1, 2, 3)
    ),
    Members("Suite: 2 that share 400 items, one sealed", _items(400, 400), shared=True, weights=(1, 1), sealed=(0,)),
)
