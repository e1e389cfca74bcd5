"""Holds a pool's reviews as arrays, and adds them up to the statistics that `metrics.py` reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofboard.board.reviews import OUTCOMES
from proofboard.tasks.metric import Array, ratio
from proofboard.tasks.pool import Pool, Standing

Positions = NDArray[np.intp]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Games:
    """The reviews that count, as arrays with one game for each reviewer, item and ordered pair of entries.

    Where logs repeat a game, it has their mean, and counts once.
    """

    entries: tuple[str, ...]
    reviewers: tuple[str, ...]
    item: Positions
    reviewer: Positions
    a: Positions
    b: Positions
    outcome: Array
    """How much of each game A won, from 0 to 1."""
    said: Array
    """The outcome for A by the reviewer's first verdict alone, without the other parts of a mix."""
    own_a: Flags
    own_b: Flags

    @classmethod
    def of(cls, pool: Pool[Any], entries: tuple[str, ...], scored: Iterable[tuple[Standing, float]]) -> "Games":
        """The games among `entries`, from reviews with their outcomes. Any by or of another entry is left out."""
        items = {item.id: at for at, item in enumerate(pool.items)}
        places = {entry: at for at, entry in enumerate(entries)}
        rows = np.array(
            [
                (items[item], places[by], places[a], places[b], outcome, OUTCOMES[verdicts[0]], own_a, own_b)
                for ((item, by, a, b, verdicts), own_a, own_b), outcome in scored
                if by in places and a in places and b in places
            ]
        )
        shape = len(items), len(entries), len(entries), len(entries)
        keys, repeats = np.unique(np.ravel_multi_index(rows[:, :4].T.astype(np.intp), shape), return_inverse=True)
        outcome, said, own_a, own_b = (np.bincount(repeats, each) / np.bincount(repeats) for each in rows[:, 4:].T)
        item, by, a, b = np.unravel_index(keys, shape)
        reviewers, reviewer = np.unique(by, return_inverse=True)
        names = tuple(entries[at] for at in reviewers)
        return cls(entries, names, item, reviewer, a, b, outcome, said, own_a > 0, own_b > 0)

    @property
    def fair(self) -> Flags:
        """Whether each game's reviewer has no stake in it, as neither answer is of its own team."""
        return ~(self.own_a | self.own_b)

    def tallies(self, items: int) -> dict[str, list[dict[str, list[float]]]]:
        """By entry, item and opponent, the sum of the outcomes and the number of reviews."""
        shape = len(self.entries), items, len(self.entries)
        sides = np.r_[self.a, self.b], np.r_[self.item, self.item], np.r_[self.b, self.a]
        keys, game = np.unique(np.ravel_multi_index(sides, shape), return_inverse=True)
        tallies = np.column_stack([np.bincount(game, np.r_[self.outcome, 1 - self.outcome]), np.bincount(game)])
        by_entry: dict[str, list[dict[str, list[float]]]] = {
            entry: [{} for _ in range(items)] for entry in self.entries
        }
        places = np.transpose(np.unravel_index(keys, shape)).tolist()
        for (own, item, other), tally in zip(places, tallies.tolist(), strict=True):
            by_entry[self.entries[own]][item][self.entries[other]] = tally
        return by_entry

    def statistics(self, answered: Flags) -> Array:
        """The statistics as `[entry, item, statistic]`, in the order of `metrics.statistics_of`.

        `answered` is `[entry, item]`.
        """
        overall, lost = np.zeros((2, *answered.shape)), np.zeros((*answered.shape, len(self.entries)))
        won, met = np.zeros((2, *answered.shape, len(self.reviewers)))
        for own, other, outcome in ((self.a, self.b, self.outcome), (self.b, self.a, 1 - self.outcome)):
            np.add.at(overall[0], (own, self.item), outcome)
            np.add.at(overall[1], (own, self.item), 1)
            np.add.at(won, (own, self.item, self.reviewer), outcome * self.fair)
            np.add.at(met, (own, self.item, self.reviewer), self.fair)
            np.add.at(lost, (own, self.item, other), 1 - outcome)
        # An item with no answer is lost, with as many reviews as the entry has on an average item.
        missed = ~answered & overall[1].any(axis=0)
        reviewed = (overall[1] > 0).sum(axis=1)
        games = lost.sum(axis=1) + lost.sum(axis=1).T
        all_met = overall[1, ..., None]
        for part, total in ((all_met, all_met.sum(axis=1)), (met, met.sum(axis=1)), (lost, games)):
            part += missed[..., None] * ratio(total, reviewed[:, None])[:, None, :]
        return np.concatenate([np.moveaxis(overall, 0, -1), won, met, lost], axis=-1)
