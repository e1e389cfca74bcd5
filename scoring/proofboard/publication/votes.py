"""Compares people's votes on pairs of answers with the scores and with the reviewers. Votes never enter a score."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from proofboard.board.reviews import OUTCOMES, REVIEWS, VOTES, Review, ReviewLog
from proofboard.publication.schema import VoteFacts
from proofboard.reviews.logs import CurrentAnswers, kept_logs
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.metric import Array

_FEWEST = 3
"""The fewest entries that get a correlation, as two always correlate fully."""

_Battle = tuple[str, str, str]
"""An item and an ordered pair of entries."""


def kept_votes(leaderboard: Leaderboard) -> Iterator[VoteFacts]:
    """The comparison with each set of votes that is stored with the version."""
    return (compare_with_votes(leaderboard, *each) for each in kept_logs(leaderboard.benchmark, VOTES).items())


def compare_with_votes(leaderboard: Leaderboard, name: str, log: ReviewLog) -> VoteFacts:
    """Computes win rates from a log of votes, and how well each metric and each reviewer agrees with them."""
    from scipy.stats import rankdata

    present = CurrentAnswers(leaderboard.benchmark, leaderboard.scored)
    votes = [each.review for each in present.standing(log)]
    battles = _majorities(votes)
    outcomes: dict[str, list[float]] = defaultdict(list)
    for (_, a, b), outcome in battles.items():
        outcomes[a].append(outcome)
        outcomes[b].append(1 - outcome)
    rates = {entry: float(np.mean(own)) for entry, own in sorted(outcomes.items())}

    sample, correlations = leaderboard.sample(leaderboard.mask("all")), {}
    by_people = np.array([rates.get(entry.id, np.nan) for entry in leaderboard.scored])
    for metric in leaderboard.definition.metrics.values():
        values = sample.values(metric)
        both = ~np.isnan(values + by_people)
        ours, theirs = values[both].round(12), by_people[both].round(12)
        correlations[metric.name] = _pearson(ours, theirs), _pearson(rankdata(ours), rankdata(theirs))

    reviews: dict[str, list[Review]] = defaultdict(list)
    for kept in kept_logs(leaderboard.benchmark, REVIEWS).values():
        for review, *_ in present.standing(kept):
            reviews[review.reviewer].append(review)
    same = {
        reviewer: [outcome == battles[battle] for battle, outcome in _majorities(own).items() if battle in battles]
        for reviewer, own in sorted(reviews.items())
        if reviewer in present.answers
    }
    return VoteFacts(
        name=name,
        by=log.by,
        votes=len(votes),
        battles=len(battles),
        left_out=sorted({entry for each in log.reviews() for entry in (each.a, each.b)} - rates.keys()),
        win_rates=rates,
        correlations=correlations,
        reviewers={reviewer: (float(np.mean(each)), len(each)) for reviewer, each in same.items() if each},
    )


def _majorities(votes: Iterable[Review]) -> dict[_Battle, float]:
    """For each item and ordered pair, the side that the mean vote is on: 1 for the first, 0 for the second, or 0.5."""
    leads: dict[_Battle, float] = defaultdict(float)
    for item, _, a, b, verdicts in votes:
        leads[item, a, b] += OUTCOMES[verdicts[0]] - 0.5
    return {battle: 0.5 + float(np.sign(lead)) / 2 for battle, lead in leads.items()}


def _pearson(ours: Array, theirs: Sequence[float] | Array) -> float | None:
    if len(ours) < _FEWEST or not (np.ptp(ours) and np.ptp(theirs)):
        return None
    return float(np.corrcoef(ours, theirs)[0, 1])
