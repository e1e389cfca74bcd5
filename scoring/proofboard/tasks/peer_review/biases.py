"""Tests what sways each reviewer, other than the answers' merit: their order, their length, and its own team."""

import math
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from proofboard.tasks.metric import Array, ratio
from proofboard.tasks.peer_review.games import Flags, Games, Positions

LEVEL = 0.05
_Z = float(ndtri(1 - LEVEL / 2))


def score_test(values: Array, clusters: Positions, null: float, least: float) -> dict[str, float] | None:
    """The mean of values from `least` to 1, its 95% interval, and the p-value of its being `null`.

    Reviews of one item go together, so this is a score test on the sums of clusters, and the interval inverts it.
    """
    if not len(values):
        return None
    sums, sizes = np.bincount(clusters, values), np.bincount(clusters)
    total, count = float(sums.sum()), len(values)
    # One unseen cluster keeps a reviewer that never varies from seeming certain.
    unseen = (count / np.count_nonzero(sizes) / 2) ** 2
    z = (total - null * count) / math.sqrt(((sums - null * sizes) ** 2).sum() + unseen)
    a = count**2 - _Z**2 * float(sizes @ sizes)
    b = total * count - _Z**2 * float(sums @ sizes)
    c = total**2 - _Z**2 * (float(sums @ sums) + unseen)
    low, high = least, 1.0
    if a > 0:
        root = math.sqrt(b * b - a * c)
        low, high = (b - root) / a, (b + root) / a
    p = 2 * float(ndtr(-abs(z)))
    return {"value": total / count, "low": max(low, least), "high": min(high, 1), "p": p, "reviews": count}


def reviewer_biases(games: Games, lengths: Array, clusters: Positions) -> list[dict[str, Any]]:
    """For each reviewer, its counts of reviews and a `score_test` of each bias.

    `lengths` are those of the answers, as `[entry, item]`, and `clusters` has each item's cluster.
    """
    shape = lengths.shape[1], len(games.entries), len(games.entries)
    battle, swapped = (
        np.ravel_multi_index((games.item, *pair), shape) for pair in ((games.a, games.b), (games.b, games.a))
    )
    # What the other reviewers, with no stake in it, said of the same pair in the same order.
    _, same = np.unique(battle, return_inverse=True)
    said, fair = games.said, games.fair
    others = ratio(
        np.bincount(same, said * fair)[same] - said * fair, (np.bincount(same, fair)[same] - fair).astype(float)
    )
    longer = np.sign(lengths[games.a, games.item] - lengths[games.b, games.item])
    own = games.own_a.astype(float) - games.own_b

    def of_reviewer(mine: Flags) -> dict[str, Any]:
        def test(values: Array, where: Flags, null: float, least: float) -> dict[str, float] | None:
            chosen = mine & where & ~np.isnan(values)
            result = score_test(values[chosen], clusters[games.item[chosen]], null, least)
            if result is None:
                return None
            return result | {"beyond_noise": result["p"] < LEVEL / len(games.reviewers)}

        # Only with both orders of a pair does the first place say nothing of which answer is better.
        both = mine.copy()
        both[mine] = np.isin(swapped[mine], battle[mine])
        return {
            "reviews": int(mine.sum()),
            "counted": int((mine & fair).sum()),
            "picks_first": int((said[mine] == 1).sum()),
            "picks_second": int((said[mine] == 0).sum()),
            "first": test(said, both, 0.5, 0),
            "longer": test(0.5 + longer * (said - 0.5), longer != 0, 0.5, 0),
            "longer_than_others": test(longer * (said - others), fair & (longer != 0), 0, -1),
            "own": test(own * (said - others), own != 0, 0, -1),
        }

    return [of_reviewer(games.reviewer == at) for at in range(len(games.reviewers))]
