"""Gives the figures of a `Paired`, by which a task's own page compares two gradings of the same items.

Tasks cannot compute intervals, so publication/build.py calls this for each that it finds in a task's overview.
"""

from typing import Any

import numpy as np

from proofboard.analyses.estimates import Figure
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.metric import ITEMS, Paired


def paired_figures(leaderboard: Leaderboard, paired: Paired) -> dict[str, Any]:
    """The metric `before` and `after`, and its `change`, on all items, and whether the intervals are `approximate`.

    Each of the three is a `value` with its 95% `interval`, or None where it is undefined.
    """
    if not isinstance(paired, Paired):
        raise TypeError(f"an overview holds a {type(paired).__name__}, which is no JSON value")
    metric, items = paired.metric, leaderboard.benchmark.items
    names = list(dict.fromkeys([ITEMS, *metric.reads]))
    values = [
        [[1 if name == ITEMS else side[key].get(name, 0) for name in names] for key in items]
        for side in (paired.before, paired.after)
    ]
    sample = leaderboard.sample_of(np.array(values, dtype=float), leaderboard.mask("all"), names)
    estimate, change = sample.estimate(metric), Figure.of_difference(sample.difference(metric, 1, 0))
    figures = {"before": Figure.at(estimate, 0), "after": Figure.at(estimate, 1), "change": change}
    stored = {name: each and {"value": each.value, "interval": [each.low, each.high]} for name, each in figures.items()}
    return {**stored, "approximate": bool(sample.approximate)}
