"""Gives a probe's mean score on each contamination test, by which versions that share the probe can be compared.

Unlike the share of flagged items, the mean does not depend on a version's threshold.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from proofboard.analyses.estimates import RATIO, Figure, ratios
from proofboard.contamination.splits import ANSWER, Splits
from proofboard.files.names import model_key
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.abilities import Probes


@dataclass(frozen=True)
class ProbeMean:
    """One probe's mean score on one test, from 0 to 1, over the `items` on which it could be tested."""

    model: str
    test: str
    by: str
    """What gives the scores: a similarity, a metric of answers, or the judges."""
    items: int
    clusters: int
    mean: Figure
    echo: float | None
    """The echo control's mean on those items: what the test gives with no memory at all. None under a seal."""


def probe_means(splits: Splits, leaderboard: Leaderboard) -> Iterator[ProbeMean]:
    """The mean of each probe on each test."""
    definition, clusters = leaderboard.definition, leaderboard.clusters
    grader = ", ".join(definition.answer_graders)
    if not Probes.of(definition.task).answer_metric:
        # Each task asks its judges something else.
        grader += f" ({definition.task.name})"
    for model, scores in splits.probes.items():
        for test, own, echo in zip(splits.tests, scores, splits.echo, strict=True):
            tested = ~np.isnan(own)
            # A cosine can fall below 0.
            sample = ratios(np.clip(np.nan_to_num([own[tested], echo[tested]]), 0, 1), np.ones(1), clusters[tested])
            estimate = sample.estimate(RATIO)
            if mean := Figure.at(estimate, 0):
                yield ProbeMean(
                    model,
                    test.name,
                    grader if test.name == ANSWER else test.name,
                    sample.items,
                    sample.clusters,
                    mean,
                    round(float(estimate.value[1]), 12),
                )


def by_probe(means: Mapping[str, Iterable[ProbeMean]]) -> list[dict[str, ProbeMean]]:
    """Groups the means of several versions by model and by what scores it. Each group is by version."""
    groups: dict[tuple[str, str], dict[str, ProbeMean]] = {}
    for reference, own in means.items():
        for mean in own:
            groups.setdefault((model_key(mean.model), mean.by), {})[reference] = mean
    return [group for _, group in sorted(groups.items())]
