"""The peer-review task's metrics: peer score, win rate and rating.

Each is fitted to all entries at once, and so anew in every resample and slice. `games.py` makes their statistics.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from proofboard.tasks.metric import Array, Metric, Share, Sums, ratio

WON, MET = "won", "met"
"""The statistics that sum an entry's outcomes and count its reviews.

With `:REVIEWER`, they hold only the reviews that this reviewer gave of pairs outside its team.
"""
LOST = "lost"
"""With `:ENTRY`, the statistic that sums the outcomes that went to that opponent."""

AVERAGE, REACH = 1000, 1000
_ELO = 400 / math.log(10)
_SETTLED = 1e-12
_PLAIN_STEPS, _MOST_STEPS = 100, 1000
_WEIGHTS_SETTLED = 1e-14
"""The change in weights at which the fit stops, which is well below the difference that parts two ranks."""
_LEAST_WEIGHT = 1e-100
"""The weight of a reviewer with a score of 0.

Where only such reviewers have reviewed an entry, they count alike. Beside any other weight, it rounds away.
"""


def weights_of(scores: Array) -> Array:
    """The reviewers' weights, from their peer scores. One that nobody else has reviewed counts as an average one."""
    return np.maximum(np.nan_to_num(scores, nan=0.5), _LEAST_WEIGHT)


def peer_scores(won: Array, met: Array, reviewers: list[int]) -> Array:
    """Each entry's mean outcome, with each review weighted by its reviewer's own score, iterated until it settles.

    `won` and `met` are `[..., entry, reviewer]`, and `reviewers` gives each reviewer's position among the entries.
    """
    weights = np.ones((*won.shape[:-2], len(reviewers)))
    for step in range(_MOST_STEPS):
        scores = ratio((won @ weights[..., None])[..., 0], (met @ weights[..., None])[..., 0])
        earned = weights_of(scores[..., reviewers])
        if np.abs(earned - weights).max(initial=0) < _WEIGHTS_SETTLED:
            break
        # Half steps have the same resting points, and end a cycle between two rankings.
        weights = earned if step < _PLAIN_STEPS else (weights + earned) / 2
    return scores


def ratings(lost: Array) -> Array:
    """Bradley-Terry ratings on the Elo scale, fitted by Newton's method to `lost`, which is `[..., loser, winner]`."""
    games, wins = lost + lost.swapaxes(-1, -2), lost.sum(axis=-2)
    strength, diagonal = np.zeros(wins.shape), np.arange(wins.shape[-1])
    for _ in range(_MOST_STEPS):
        chance = expit(strength[..., :, None] - strength[..., None, :])
        # One tie with an average entry keeps an unbeaten one finite.
        against_average = expit(strength)
        slope = wins + 0.5 - (games * chance).sum(axis=-1) - against_average
        curvature = -games * chance * (1 - chance)
        curvature[..., diagonal, diagonal] = against_average * (1 - against_average) - curvature.sum(axis=-1) + 1e-9
        step = np.linalg.solve(curvature, slope[..., None])[..., 0]
        strength += step / np.maximum(np.abs(step).max(axis=-1, keepdims=True), 1)
        if np.abs(step).max() < math.sqrt(_SETTLED) / 10:
            break
    played = games.sum(axis=-1) > 0
    mean = ratio((strength * played).sum(axis=-1, keepdims=True), played.sum(axis=-1, keepdims=True))
    points = np.where(played, _ELO * (strength - mean), 0)
    # Cutting them off at the ends of the scale would make ties of the very entries that are furthest apart.
    points /= np.maximum(np.abs(points).max(axis=-1, keepdims=True) / REACH, 1)
    return np.where(played, AVERAGE + points, np.nan)


@dataclass(frozen=True, kw_only=True)
class PeerScore(Metric):
    entries: tuple[str, ...]
    reviewers: tuple[str, ...]

    def __call__(self, sums: Sums) -> Array:
        won, met = (np.stack([sums[f"{kind}:{name}"] for name in self.reviewers], axis=-1) for kind in (WON, MET))
        return peer_scores(won, met, [self.entries.index(name) for name in self.reviewers])


@dataclass(frozen=True, kw_only=True)
class WinRate(Metric):
    def __call__(self, sums: Sums) -> Array:
        return ratio(sums[WON], sums[MET])

    @property
    def on_item(self) -> Share:
        return Share(name=self.name, title=self.title, meaning=self.meaning, part=WON, whole=MET)


@dataclass(frozen=True, kw_only=True)
class Rating(Metric):
    entries: tuple[str, ...]

    def __call__(self, sums: Sums) -> Array:
        return ratings(np.stack([sums[f"{LOST}:{name}"] for name in self.entries], axis=-1))


def metrics_of(entries: tuple[str, ...], reviewers: tuple[str, ...]) -> list[Metric]:
    return [
        PeerScore(
            name="peer_score",
            title="Peer score",
            meaning="The mean outcome of an entry's reviews, each weighted by its reviewer's own peer score. "
            "Reviews of the reviewer's own team are left out.",
            ours=True,
            entries=entries,
            reviewers=reviewers,
        ),
        WinRate(name="win_rate", title="Win rate", meaning="The mean outcome of all its reviews. A tie counts half."),
        Rating(
            name="rating",
            title="Rating",
            meaning="Bradley-Terry strength on the Elo scale, from all reviews. The average is 1000, "
            "and a lead of 400 means odds of 10 to 1.",
            ours=True,
            scale=(AVERAGE - REACH, AVERAGE + REACH),
            # Near even odds, a win rate that is 50 points higher is worth about 350 on this scale, and not 1,000.
            pull=0.35,
            entries=entries,
        ),
    ]


def statistics_of(entries: tuple[str, ...], reviewers: tuple[str, ...]) -> list[str]:
    """The names of a pool's statistics, in the order in which `Games.statistics` gives their values."""
    by_reviewer = [f"{kind}:{name}" for kind in (WON, MET) for name in reviewers]
    return [WON, MET, *by_reviewer, *(f"{LOST}:{name}" for name in entries)]
