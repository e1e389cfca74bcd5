"""Sums each entry's searches and their moves by split, and sets the flagged items against the clean ones.

score/steps/ reads the steps, and counts the moves on each item.
"""

from dataclasses import dataclass

import numpy as np

from proofboard.analyses.estimates import RATIO, Figure, ratios
from proofboard.score.steps.moves import MOVES
from proofboard.standings.leaderboard import Leaderboard
from proofboard.stats.sample import Estimate, Gaps, gaps_between
from proofboard.tasks.metric import Array

PER_ITEM = "searches_per_item"
MEASURES = (PER_ITEM, *MOVES)
"""The searches for an item in one run, and each move's share of all moves."""


@dataclass(frozen=True)
class SplitSearches:
    """One entry's searches on one split, in all its runs."""

    items: int
    searches: int
    moves: dict[str, int]
    figures: dict[str, Figure | None]
    """By each of `MEASURES`."""


@dataclass(frozen=True)
class Searches:
    """How one entry searched."""

    splits: dict[str, SplitSearches]
    gaps: dict[str, Figure | None]
    """Flagged items minus clean ones, by each of `MEASURES`. Empty if there are no such splits."""


def searches_of(leaderboard: Leaderboard, sealed: bool) -> dict[str, Searches]:
    """The searches of each scored entry that has any.

    If `sealed` they are only on all items, as a team could tell an item's split by where its own searches are counted.
    """
    names = ["all"] if sealed else leaderboard.split_names
    searched = (entry for entry in leaderboard.scored if entry.moves)
    return {entry.id: _searches(np.array(entry.moves, dtype=float), leaderboard, names) for entry in searched}


def _searches(counts: Array, leaderboard: Leaderboard, splits: list[str]) -> Searches:
    """`counts` has a row of searches and one for each move, by item."""
    # Searches are taken as a share of the most on any one item, which makes them a ratio like the others.
    most = counts[0].max()
    wholes = np.vstack([np.full_like(counts[0], most), *[counts[1:].sum(axis=0)] * len(MOVES)])
    scales = [most / leaderboard.benchmark.settings.runs, *[1] * len(MOVES)]

    def figures(each: Estimate | Gaps) -> dict[str, Figure | None]:
        return {name: Figure.at(each, at, scales[at]) for at, name in enumerate(MEASURES)}

    samples, by_split = {}, {}
    for split in splits:
        mask = leaderboard.mask(split)
        sample = samples[split] = ratios(counts[:, mask], wholes[:, mask], leaderboard.clusters[mask])
        searches, *moves = map(int, counts[:, mask].sum(axis=1))
        by_move = dict[str, int](zip(MOVES, moves, strict=True))
        by_split[split] = SplitSearches(sample.items, searches, by_move, figures(sample.estimate(RATIO)))
    gaps = figures(gaps_between(RATIO, samples["flagged"], samples["clean"])) if "clean" in samples else {}
    return Searches(by_split, gaps)
