"""Scores on sealed gold, made too coarse to show the outcome of one item."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from proofboard.standings.publication import Figures, Table
from proofboard.standings.ranks import rank
from proofboard.tasks.metric import Measure

FEWEST_ITEMS = 10

_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_ITEMS_A_STEP = 2


def step_for(items: int) -> float | None:
    """None if no score on so few may be shown."""
    return next(s for s in _STEPS if round(s * items, 9) >= _ITEMS_A_STEP) if items >= FEWEST_ITEMS else None


def rounded(value: float, step: float, whole: Callable[[float], int] = lambda steps: math.floor(steps + 0.5)) -> float:
    return round(whole(round(value / step, 9)) * step, 9)


def coarse(table: Table, metrics: Sequence[Measure]) -> Table:
    """Only rounded scores, and ranks by those. On a part of the items, not even how many an entry has answered: by
    leaving one out, a team would learn whether it belongs there.
    """
    changes = {"answered": table.answered if table.split == "all" and not table.slice else {}, "behind": {}}
    if (step := step_for(table.items)) is None:
        hidden = {"scores": {name: {} for name in table.scores}, "differs": {}, "withheld": bool(table.items)}
        return table.model_copy(update={**changes, **hidden, "leader": None})

    steps = {metric.name: step * (metric.scale[1] - metric.scale[0]) for metric in metrics}

    def outwards(figures: Figures, step: float) -> Figures:
        low, high = rounded(figures.low, step, math.floor), rounded(figures.high, step, math.ceil)
        return figures._replace(value=rounded(figures.value, step), low=low, high=high)

    scores = {
        name: {entry: outwards(each, steps[name]) for entry, each in found.items()}
        for name, found in table.scores.items()
    }
    return table.model_copy(update={**changes, "scores": ranked_anew(scores, metrics), "step": step, "leader": None})


def ranked_anew(
    scores: Mapping[str, Mapping[str, Figures]], metrics: Sequence[Measure]
) -> dict[str, dict[str, Figures]]:
    """By the values as they stand. A rank range widens as far as it must to hold the new rank."""
    found: dict[str, dict[str, Figures]] = {}
    for metric in (metric for metric in metrics if metric.name in scores):
        own = scores[metric.name]
        ranks = map(int, rank(np.array([figures.value for figures in own.values()]), metric.higher_is_better))
        found[metric.name] = {
            entry: old._replace(
                rank=new, best_rank=min(old.best_rank, new), worst_rank=min(max(old.worst_rank, new), len(own))
            )
            for (entry, old), new in zip(own.items(), ranks, strict=True)
        }
    return found
