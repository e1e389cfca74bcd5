"""Computes the curve of answers against the quality of their evidence, as CiteVQA (arXiv 2605.12882) draws it.

The bins, the intervals and the point for answers that cite nothing are ours. A task gives the quality through
`Presents.evidence_quality`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from proofboard.analyses.estimates import RATIO, Figure, ratios
from proofboard.score.definition import Definition
from proofboard.score.grading import ItemScores
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.abilities import Presents
from proofboard.tasks.metric import ITEMS, Array

BINS = 5
"""Each is a fifth of the scale wide, and holds its lower end. The last holds 1 too."""
ENOUGH_ANSWERS = 10
"""A bin with fewer says little, and is passed over where others can be compared."""


@dataclass(frozen=True)
class Curve:
    """The answers that cite nothing, and then those in each bin from the worst evidence to the best."""

    answers: list[int]
    scores: list[Figure | None]


@dataclass(frozen=True)
class Rise:
    """The answers' score in a bin of good evidence against that in one of poor evidence, within the same entries.

    Each entry weighs the same in both, as Mantel and Haenszel weigh strata. Pooled answers would set one entry against
    another, and can then fall where every entry's own rise.
    """

    bins: tuple[int, int]
    """The positions of the two in a `Curve`, the poor one first."""
    scores: tuple[float, float]
    difference: Figure
    entries: int
    answers: tuple[int, int]
    """How many entries have answers in both bins, and how many answers they have in each."""


@dataclass(frozen=True)
class Curves:
    """The curves on the split that ranks."""

    pooled: Curve
    """Of all entries' answers together. An item with all its answers is one draw."""
    entries: dict[str, Curve]
    rise: Rise | None
    """None if no entry has answers in two bins."""


def curves_of(leaderboard: Leaderboard) -> Curves | None:
    """The curve of each scored entry and of all together. None if the task has none, or nothing is cited."""
    mask = leaderboard.mask(leaderboard.rank_on)
    clusters, total, entries = leaderboard.clusters[mask], np.zeros((2, BINS + 1, mask.sum())), {}

    def each_entry() -> Iterator[tuple[str, Array]]:
        for entry in leaderboard.entries:
            runs = (_binned(leaderboard.definition, run) for run in (entry.scores.runs if entry.scores else ()))
            if own := [binned for binned in runs if binned is not None]:
                yield entry.id, np.sum(own, axis=0)[:, :, mask]

    for key, binned in each_entry():
        entries[key] = _curve(binned, clusters)
        total += binned
    if not total[1, 1:].any():
        return None
    rise = _rise(np.array([each.answers for each in entries.values()]), each_entry(), clusters)
    return Curves(_curve(total, clusters), entries, rise)


def _rise(counts: Array, entries: Iterable[tuple[str, Array]], clusters: NDArray[np.intp]) -> Rise | None:
    """Compares the two bins furthest apart that have enough answers by the same entries or, failing those, any.

    `counts` has each entry's answers in each bin.
    """

    def shared(pair: tuple[int, int]) -> float:
        return float(counts[:, pair].min(axis=1).sum())

    pairs = filter(shared, combinations(range(1, BINS + 1), 2))
    bins = max(pairs, key=lambda pair: (shared(pair) >= ENOUGH_ANSWERS, pair[1] - pair[0], shared(pair)), default=None)
    if bins is None:
        return None
    # An answer in one bin weighs the entry's share in the other, so the entry weighs ab / (a + b) in each.
    weights = counts[:, bins[::-1]] / np.maximum(counts[:, bins].sum(axis=1, keepdims=True), 1)
    weighed = np.zeros((2, 2, len(clusters)))
    for (_, binned), own in zip(entries, weights, strict=True):
        weighed += binned[:, bins] * own[:, None]
    sample = ratios(weighed[0], weighed[1], clusters)
    poor, good = sample.values(RATIO).round(12).tolist()
    difference = Figure.of_difference(sample.difference(RATIO, 1, 0))
    in_both = counts[:, bins][counts[:, bins].all(axis=1)]
    with_poor, with_good = in_both.sum(axis=0).tolist()
    return Rise(bins, (poor, good), difference, len(in_both), (with_poor, with_good)) if difference else None


def _binned(definition: Definition, run: ItemScores) -> Array | None:
    """The score and the count of one run's answers, as `[2, point, item]`."""
    presents = Presents.of(definition.task)
    statistics = dict(zip([ITEMS, *definition.task.statistics], run.values.T, strict=True))
    if (scores := presents.answer_share) is None or (evidence := presents.evidence_quality(statistics)) is None:
        return None
    quality, cites = evidence
    point = np.where(cites, 1 + np.minimum(np.floor(np.round(quality * BINS, 9)), BINS - 1), 0)
    counted = (point == np.arange(BINS + 1)[:, None]) & run.answered & ~np.isnan(quality)
    return np.array([counted * statistics[scores.part], counted], dtype=float)


def _curve(binned: Array, clusters: NDArray[np.intp]) -> Curve:
    sample, answers = ratios(binned[0], binned[1], clusters), [int(count) for count in binned[1].sum(axis=1)]
    estimate = sample.estimate(RATIO)
    return Curve(answers, [Figure.at(estimate, at) for at in range(BINS + 1)])
