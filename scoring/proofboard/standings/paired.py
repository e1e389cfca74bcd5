"""Gives the figures of a `Paired`, by which a task's own page compares two gradings of the same items.

Tasks cannot compute intervals, so publication/build.py calls this for each that it finds in a task's overview.
"""

import math
from typing import Any

import numpy as np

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
    estimate, change = sample.estimate(metric), sample.difference(metric, 1, 0)
    before, after = map(_figure, estimate.value.tolist(), estimate.low.tolist(), estimate.high.tolist())
    figures = {"before": before, "after": after, "change": _figure(change.value, change.low, change.high)}
    return {**figures, "approximate": bool(sample.approximate)}


def _figure(value: float, low: float, high: float) -> dict[str, Any] | None:
    # Rounded, so that another processor's last digits do not change the stored file.
    return None if math.isnan(value) else {"value": round(value, 12), "interval": [round(low, 12), round(high, 12)]}
