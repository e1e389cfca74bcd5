"""Computes what the peer-review task's own page shows: who beats whom, and each reviewer's weight and biases."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from proofboard.tasks.metric import Array, ratio
from proofboard.tasks.peer_review.biases import reviewer_biases
from proofboard.tasks.peer_review.games import Games, Positions
from proofboard.tasks.peer_review.metrics import weights_of

_LARGE, _NAMED = 0.1, 3


def overview_of(games: Games, scores: Array, lengths: Array, clusters: Positions) -> dict[str, Any]:
    """The page's figures as JSON values.

    `scores` are the entries' peer scores on all items, and `lengths` those of the answers, as `[entry, item]`.
    """
    entries = games.entries
    wins = np.zeros((len(entries), len(entries)))
    np.add.at(wins, (games.a, games.b), games.outcome)
    np.add.at(wins, (games.b, games.a), 1 - games.outcome)
    met = wins + wins.T
    shares = ratio(wins, met)
    weights = weights_of(scores[[entries.index(name) for name in games.reviewers]])

    reviewers = {}
    for at, (name, tests) in enumerate(zip(games.reviewers, reviewer_biases(games, lengths, clusters), strict=True)):
        mine = games.reviewer == at
        team = {entries[each] for each in np.union1d(games.a[mine & games.own_a], games.b[mine & games.own_b])}
        reviewers[name] = {"weight": float(weights[at] / weights.sum()), "team": sorted(team - {name}), **tests}
    return {
        "reviews": len(games.outcome),
        "counted": int(games.fair.sum()),
        "wins": {
            entry: {entries[other]: [float(shares[at, other]), round(met[at, other])] for other in met[at].nonzero()[0]}
            for at, entry in enumerate(entries)
        },
        "reviewers": reviewers,
        "swayed": {
            "first": _most_swayed(reviewers, "first", lambda value: abs(value - 0.5)),
            "own": _most_swayed(reviewers, "own", lambda value: value),
        },
    }


def _most_swayed(reviewers: Mapping[str, Any], bias: str, size: Callable[[float], float]) -> list[str]:
    """The few reviewers whose bias is large and beyond noise, the strongest first. The page names them."""
    tests = {name: own[bias] for name, own in reviewers.items() if own[bias] and own[bias]["beyond_noise"]}
    sizes = {name: round(size(test["value"]), 9) for name, test in tests.items()}
    return sorted((name for name in sizes if sizes[name] >= _LARGE), key=lambda name: -sizes[name])[:_NAMED]
