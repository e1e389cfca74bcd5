"""Rounds and withholds scores on sealed gold, so that a publication does not show the outcome of one item.

This is all that a seal hides in a publication, with the file that does it:

- Here: scores are rounded to a step that is worth two items, and intervals and ranks are made from the rounded
  scores. No score is given that rests on fewer than `FEWEST_ITEMS` items or answers. A table has no leader
  and no paired differences, and counts an entry's answers only on all items. Slices wait for the close, unless the
  version has `reveal: slices`. With `average_over`, an item counts as much as one of the smallest part does.
  A probe's mean is rounded in the same way, and a funnel of the gates needs `FEWEST_ITEMS` tested items.
- build.py gives searches only on all items. It leaves out the curve of evidence, the variants, the gaps, the ranks at
  other thresholds, the judges' agreement with each other and with labels, the votes, the task's overview and each
  run's own score.
- changes.py names no item whose gold or split has changed. It rounds each entry's score before and after, gives no
  paired difference, and gives neither score while slices are withheld.
- advisory.py gives no scores on the items that an advisory probe leaves clean.
- current.py hands no item scores to the pages, so there is no page Items or Compare, and no floors or oracle tests.

For the files that a seal encrypts, see `SECRETS` in board/seal.py.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import special

from proofboard.analyses.estimates import RATIO, Figure
from proofboard.analyses.probe_means import ProbeMean, probe_means
from proofboard.board.benchmark import Benchmark
from proofboard.contamination.splits import Splits
from proofboard.gates.record import Funnel, Record
from proofboard.publication.schema import PublishedTable
from proofboard.publication.tables import answered_by_entry, scores_by_entry, table_with_comparisons
from proofboard.score.definition import Definition
from proofboard.score.grading import statistics_of
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import Slice
from proofboard.standings.standings import Score, Standings
from proofboard.stats.intervals import TAIL
from proofboard.stats.ranks import NOISE, rank
from proofboard.tasks.metric import ITEMS, Array, Measure, Metric
from proofboard.tasks.runs import MeanOverRuns

FEWEST_ITEMS = 10

_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_ITEMS_A_STEP = 2


def rounding_step(items: int) -> float | None:
    """The finest step, as a share of the scale, that is worth two of this many items. None if they are too few."""
    if items < FEWEST_ITEMS:
        return None
    return next(step for step in _STEPS if round(step * items, 9) >= _ITEMS_A_STEP)


def _round_to_step(
    value: float, step: float, whole: Callable[[float], int] = lambda steps: math.floor(steps + 0.5)
) -> float:
    """Rounds to a multiple of `step`: the nearest one, unless `whole` is `math.floor` or `math.ceil`."""
    return round(whole(round(value / step, 9)) * step, 9)


def _in_heaviest_items(parts: NDArray[np.intp]) -> int:
    """How many items a mean over these items' `parts` is worth, if each weighed as one of the smallest part does."""
    sizes = np.unique(parts, return_counts=True)[1]
    return len(sizes) * int(sizes.min()) if len(sizes) else 0


def supporting_items(
    metric: Metric, statistics: Sequence[str], values: Array, answered: NDArray[np.bool_], parts: NDArray[np.intp]
) -> int:
    """How many items a score rests on: for a ratio, those that count below the line. `values` are by item.

    A mean over several `parts` rests on fewer, as an item of a small part moves it further. It is 0 for an entry with
    few answers, as a metric such as Macro-F1 would show the outcome of each.
    """
    if answered.sum() < FEWEST_ITEMS:
        return 0
    if isinstance(metric, MeanOverRuns):
        # One run that rests on few items would show them through the mean.
        return min(supporting_items(metric.metric, *run, parts) for run in metric.each_run(statistics, values))
    columns = {name: values[:, at, None] for at, name in enumerate(statistics)}
    with np.errstate(all="ignore"):
        defined = ~np.isnan(metric(columns)).ravel()
    # A metric such as a correlation has no value on any one item, and rests on them all.
    counted = defined if defined.any() else ~defined
    is_read = np.any([columns[name].ravel() for name in metric.reads or [ITEMS]], axis=0)
    return _in_heaviest_items(parts[counted & is_read])


def rounded_value(value: float, metric: Measure, step: float) -> float:
    """Rounds a value to `step`, which is a share of the metric's scale.

    Half a step can be one item. So a value within half a step of an end of the scale becomes that end, or a lone right
    guess would show.
    """
    step *= metric.scale[1] - metric.scale[0]
    for end in metric.scale:
        if round(abs(value - end) / step, 9) <= 0.5:
            return end
    return _round_to_step(value, step)


def _interval_around(value: float, metric: Measure, step: float, count: float) -> tuple[float, float]:
    """The interval, rounded outwards, of any score on `count` right-or-wrong items that rounds to `value`."""
    least, most = metric.scale
    span = most - least
    fewest, greatest = (count * np.clip((value - least) / span + half, 0, 1) for half in (-step / 2, step / 2))
    low = special.betaincinv(fewest, count - fewest + 1, TAIL) if fewest > 0 else 0
    high = special.betaincinv(greatest + 1, count - greatest, 1 - TAIL) if greatest < count else 1
    return (
        _round_to_step(least + span * float(low), step * span, math.floor),
        _round_to_step(least + span * float(high), step * span, math.ceil),
    )


def rounded_score(score: Score, metric: Measure, items: int, clusters: int) -> Score:
    """Rounds a score to the step for the number of `items` that it rests on.

    The ends of its own interval, even rounded, would tell apart the scores that round alike. So it gets an interval
    that follows from the rounded value: that of so many items or, if its own is wider, of half as many, and so on.
    """
    step = rounding_step(items)
    assert step is not None
    value = rounded_value(score.value, metric, step)
    # At an end of the scale, nothing shows how alike the items of a cluster are.
    count: float = min(items, clusters) if value in metric.scale else items
    low, high = _interval_around(value, metric, step, count)
    while count > 1 and (score.low < low - NOISE or score.high > high + NOISE):
        count /= 2
        low, high = _interval_around(value, metric, step, count)
    if count <= 1:
        low, high = metric.scale
    return replace(score, value=value, low=low, high=high)


def published_means(splits: Splits, leaderboard: Leaderboard, sealed: bool) -> list[ProbeMean]:
    """The means of some probes. If `sealed` they are rounded, and one that rests on few items is left out."""
    means = list(probe_means(splits, leaderboard))
    if not sealed:
        return means

    def rounded(each: ProbeMean) -> ProbeMean:
        score = rounded_score(
            Score(each.mean.value, each.mean.low, each.mean.high, 1, 1, 1), RATIO, each.items, each.clusters
        )
        return replace(each, mean=Figure(score.value, score.low, score.high), echo=None)

    return [rounded(each) for each in means if each.items >= FEWEST_ITEMS]


def published_funnels(definition: Definition) -> list[Funnel]:
    """The funnel of each reader that has tried the version's items: under a seal, only if it has tried enough."""
    funnels = (record.funnel(definition) for record in Record.all_of(definition))
    return [funnel for funnel in funnels if funnel.tested >= (FEWEST_ITEMS if definition.benchmark.seal else 1)]


def _rounded_table(
    table: PublishedTable, metrics: Sequence[Measure], items: int, supports: Mapping[str, Mapping[str, int]]
) -> PublishedTable:
    """The table with only rounded scores and ranks by those.

    `items` is how many it is worth as a whole, and `supports` how many each score rests on, by metric and entry.

    On a part of the items it does not even say how many an entry has answered: by leaving one out, a team would learn
    whether it belongs there.
    """
    changes = {"answered": table.answered if table.split == "all" and not table.slice else {}, "behind": {}}
    if (step := rounding_step(items)) is None:
        hidden = {"scores": {name: {} for name in table.scores}, "differs": {}, "withheld": bool(table.items)}
        return table.model_copy(update={**changes, **hidden, "leader": None})

    scores = {
        metric.name: {
            entry: rounded_score(each, metric, supports[metric.name][entry], table.clusters)
            for entry, each in table.scores[metric.name].items()
        }
        for metric in metrics
    }
    return table.model_copy(update={**changes, "scores": rerank(scores, metrics), "step": step, "leader": None})


def rerank(scores: Mapping[str, Mapping[str, Score]], metrics: Sequence[Measure]) -> dict[str, dict[str, Score]]:
    """Ranks each metric's scores again by their values. A rank range widens as far as it must to hold the new rank."""
    reranked: dict[str, dict[str, Score]] = {}
    for metric in metrics:
        if metric.name not in scores:
            continue
        own = scores[metric.name]
        ranks = map(int, rank(np.array([score.value for score in own.values()]), metric.higher_is_better))
        reranked[metric.name] = {
            entry: replace(
                old, rank=new, best_rank=min(old.best_rank, new), worst_rank=min(max(old.worst_rank, new), len(own))
            )
            for (entry, old), new in zip(own.items(), ranks, strict=True)
        }
    return reranked


def shows_slices(benchmark: Benchmark) -> bool:
    """Whether a version's slices may be published. Under a seal that takes its close, or `reveal: slices`."""
    return not benchmark.seal or benchmark.settings.reveal == "slices" or benchmark.settings.status == "closed"


def sealed_table(leaderboard: Leaderboard, split: str, pairs: Slice) -> PublishedTable:
    """The table of one split and slice, as it may be published under a seal.

    An entry whose score rests on few items is left out before ranks are made, just as if it had none.
    """
    definition, everyone = leaderboard.definition, leaderboard.standings(split, pairs)
    metrics, statistics = list(definition.metrics.values()), statistics_of(definition)
    mask = leaderboard.mask(split) & leaderboard.slice_masks.of(pairs)
    parts = leaderboard.parts[mask]
    rows = {e.id: (e.scores.values[mask], e.scores.answered[mask], parts) for e in leaderboard.entries if e.scores}
    supports = {m.name: {entry: supporting_items(m, statistics, *own) for entry, own in rows.items()} for m in metrics}

    @cache
    def without(*left_out: str) -> Standings:
        entries = [entry for entry in leaderboard.entries if entry.id not in left_out]
        return replace(leaderboard, entries=entries).standings(split, pairs) if left_out else everyone

    among = {name: without(*(key for key in own if own[key] < FEWEST_ITEMS)) for name, own in supports.items()}
    own = {
        "scores": {name: scores_by_entry(each, name) for name, each in among.items()},
        "answered": answered_by_entry(everyone),
    }
    table = table_with_comparisons(among[definition.rank_by]).model_copy(update=own)
    return _rounded_table(table, metrics, _in_heaviest_items(parts), supports)
