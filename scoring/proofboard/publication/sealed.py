"""Scores on sealed gold, made too coarse to show the outcome of one item."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import special

from proofboard.board.benchmark import Benchmark
from proofboard.publication.schema import (
    PublishedTable,
)
from proofboard.publication.tables import answered_by_entry, compared_table, scores_by_entry
from proofboard.score.grading import statistics_of
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import Slice
from proofboard.standings.standings import Score, Standings
from proofboard.stats.intervals import TAIL
from proofboard.stats.ranks import rank
from proofboard.tasks.metric import ITEMS, Array, Measure, Metric

FEWEST_ITEMS = 10

_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_ITEMS_A_STEP = 2


def step_for(items: int) -> float | None:
    """None if no score on so few may be shown."""
    return next(s for s in _STEPS if round(s * items, 9) >= _ITEMS_A_STEP) if items >= FEWEST_ITEMS else None


def rounded(value: float, step: float, whole: Callable[[float], int] = lambda steps: math.floor(steps + 0.5)) -> float:
    return round(whole(round(value / step, 9)) * step, 9)


def support(metric: Metric, statistics: Sequence[str], values: Array, answered: NDArray[np.bool_]) -> int:
    """How many items a score rests on: for a ratio, those that count below the line. `values` are by item.

    It is 0 for an entry with few answers, as a metric such as Macro-F1 would show the outcome of each.
    """
    if answered.sum() < FEWEST_ITEMS:
        return 0
    columns = {name: values[:, at, None] for at, name in enumerate(statistics)}
    with np.errstate(all="ignore"):
        defined = ~np.isnan(metric(columns)).ravel()
    # A metric such as a correlation has no value on any one item, and rests on them all.
    counted = defined if defined.any() else ~defined
    return int((counted & np.any([columns[name].ravel() for name in metric.reads or [ITEMS]], axis=0)).sum())


def coarse_value(value: float, metric: Measure, step: float) -> float:
    """Half a step can be one item. At an end of the scale it is left out, or a lone guess would show."""
    step *= metric.scale[1] - metric.scale[0]
    return next((end for end in metric.scale if round(abs(value - end) / step, 9) <= 0.5), rounded(value, step))


def _outwards(score: Score, metric: Measure, step: float) -> Score:
    step *= metric.scale[1] - metric.scale[0]
    low, high = rounded(score.low, step, math.floor), rounded(score.high, step, math.ceil)
    return replace(score, value=rounded(score.value, step), low=low, high=high)


def _by_support(score: Score, metric: Measure, items: int, clusters: int) -> Score:
    """All that round to an end of the scale get the interval of the furthest that could, which tells none apart."""
    step, (least, most) = step_for(items), metric.scale
    assert step is not None
    if (value := coarse_value(score.value, metric, step)) in metric.scale:
        count = min(items, clusters)
        reach = (most - least) * float(special.betaincinv(count * step / 2 + 1, count * (1 - step / 2), 1 - TAIL))
        low, high = max(least, value - reach), min(most, value + reach)
        score = replace(score, value=value, low=min(score.low, low), high=max(score.high, high))
    return _outwards(score, metric, step)


def coarse(
    table: PublishedTable, metrics: Sequence[Measure], supports: Mapping[str, Mapping[str, int]]
) -> PublishedTable:
    """Only rounded scores, and ranks by those. On a part of the items, not even how many an entry has answered: by
    leaving one out, a team would learn whether it belongs there. `supports` are by metric and entry.
    """
    changes = {"answered": table.answered if table.split == "all" and not table.slice else {}, "behind": {}}
    if (step := step_for(table.items)) is None:
        hidden = {"scores": {name: {} for name in table.scores}, "differs": {}, "withheld": bool(table.items)}
        return table.model_copy(update={**changes, **hidden, "leader": None})

    scores = {
        metric.name: {
            entry: _by_support(each, metric, supports[metric.name][entry], table.clusters)
            for entry, each in table.scores[metric.name].items()
        }
        for metric in metrics
    }
    return table.model_copy(update={**changes, "scores": ranked_anew(scores, metrics), "step": step, "leader": None})


def ranked_anew(scores: Mapping[str, Mapping[str, Score]], metrics: Sequence[Measure]) -> dict[str, dict[str, Score]]:
    """By the values as they stand. A rank range widens as far as it must to hold the new rank."""
    found: dict[str, dict[str, Score]] = {}
    for metric in (metric for metric in metrics if metric.name in scores):
        own = scores[metric.name]
        ranks = map(int, rank(np.array([score.value for score in own.values()]), metric.higher_is_better))
        found[metric.name] = {
            entry: replace(
                old, rank=new, best_rank=min(old.best_rank, new), worst_rank=min(max(old.worst_rank, new), len(own))
            )
            for (entry, old), new in zip(own.items(), ranks, strict=True)
        }
    return found


def shows_slices(benchmark: Benchmark) -> bool:
    return not benchmark.seal or benchmark.settings.reveal == "slices" or benchmark.settings.status == "closed"


def sealed_table(leaderboard: Leaderboard, split: str, pairs: Slice) -> PublishedTable:
    """An entry whose score rests on few items is left out before ranks are made, just as if it had none."""
    definition, everyone = leaderboard.definition, leaderboard.standings(split, pairs)
    metrics, statistics = list(definition.metrics.values()), statistics_of(definition)
    mask = leaderboard.mask(split) & leaderboard.slice_masks.of(pairs)
    rows = {e.id: (e.scores.values[mask], e.scores.answered[mask]) for e in leaderboard.entries if e.scores}
    supports = {m.name: {entry: support(m, statistics, *own) for entry, own in rows.items()} for m in metrics}

    @cache
    def without(*left_out: str) -> Standings:
        entries = [entry for entry in leaderboard.entries if entry.id not in left_out]
        return replace(leaderboard, entries=entries).standings(split, pairs) if left_out else everyone

    among = {name: without(*(key for key in own if own[key] < FEWEST_ITEMS)) for name, own in supports.items()}
    own = {
        "scores": {name: scores_by_entry(each, name) for name, each in among.items()},
        "answered": answered_by_entry(everyone),
    }
    return coarse(compared_table(among[definition.rank_by]).model_copy(update=own), metrics, supports)
