"""Computes the curve of answers against the quality of their evidence, as CiteVQA (arXiv 2605.12882) draws it.

The bins, the intervals and the point for answers that cite nothing are ours. A task gives the quality through
`Presents.evidence_quality`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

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
    rise: Figure | None
    """The score in the second of `compared_bins`, minus that in the first."""


def compared_bins(answers: Sequence[int]) -> tuple[int, int] | None:
    """The positions of the worst and the best bin that have enough answers or, failing two such, any."""
    for least in (ENOUGH_ANSWERS, 1):
        if len(filled := [at for at, count in enumerate(answers) if at and count >= least]) > 1:
            return filled[0], filled[-1]
    return None


@dataclass(frozen=True)
class Curves:
    """The curves on the split that ranks."""

    pooled: Curve
    """Of all entries' answers together. An item with all its answers is one draw."""
    entries: dict[str, Curve]


def curves_of(leaderboard: Leaderboard) -> Curves | None:
    """The curve of each scored entry and of all together. None if the task has none, or nothing is cited."""
    mask = leaderboard.mask(leaderboard.rank_on)
    clusters, total, entries = leaderboard.clusters[mask], np.zeros((2, BINS + 1, mask.sum())), {}
    for entry in leaderboard.entries:
        if entry.scores:
            runs = [_binned(leaderboard.definition, run) for run in entry.scores.runs]
            if runs[0] is None:
                return None
            binned = np.sum(np.array(runs), axis=0)[:, :, mask]
            entries[entry.id] = _curve(binned, clusters)
            total += binned
    return Curves(_curve(total, clusters), entries) if total[1, 1:].any() else None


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
    estimate, ends = sample.estimate(RATIO), compared_bins(answers)
    rise = Figure.of_difference(sample.difference(RATIO, ends[1], ends[0])) if ends else None
    return Curve(answers, [Figure.at(estimate, at) for at in range(BINS + 1)], rise)
