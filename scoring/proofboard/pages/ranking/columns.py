"""Makes the coloured columns of a table: one for each slice of a tag, or one for each metric.

site/assets/ranking/columns.js makes the same of the sheets that a reader switches to.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from proofboard.language import tr
from proofboard.standings.standings import Ranking, Score
from proofboard.tasks.metric import Measure

SHADES = 9
_LEAST_RANGE = 0.2
"""Shares are shaded over at least this range, so that a small difference does not look large."""


@dataclass(frozen=True)
class Column:
    """Each entry's score on one slice and metric."""

    key: str
    """Its name in the page's address, as the value of `sort`."""
    title: str
    metric: Measure
    standings: Ranking
    scores: dict[str, Score]
    shades: dict[str, int]
    """From 0 for the worst score to `SHADES` for the best."""


def slice_columns(slices: Mapping[str, Ranking], metric: Measure) -> list[Column]:
    """A column for each of the slices, which are given by their labels. All share one scale of shades."""
    by_label = {label: _scores(standings, metric) for label, standings in slices.items()}
    ends = _ends((score for scores in by_label.values() for score in scores.values()), metric)
    return [
        Column(",".join(map("=".join, each.slice)), label, metric, each, scores, _shades(scores, metric, *ends))
        for (label, each), scores in zip(slices.items(), by_label.values(), strict=True)
    ]


def metric_columns(standings: Ranking, metrics: Sequence[Measure]) -> list[Column]:
    """A column for each of the metrics, each with its own scale of shades."""
    columns = []
    for metric in metrics:
        scores = _scores(standings, metric)
        shades = _shades(scores, metric, *_ends(scores.values(), metric))
        columns.append(Column(f"metric.{metric.name}", tr(metric.title), metric, standings, scores, shades))
    return columns


def _scores(standings: Ranking, metric: Measure) -> dict[str, Score]:
    return {entry.id: score for entry in standings.entries if (score := standings.score(entry.id, metric.name))}


def _ends(scores: Iterable[Score], metric: Measure) -> tuple[float, float]:
    values = [score.value for score in scores] or [0]
    if not metric.is_share:
        return min(values), max(values)
    high = max(*values, _LEAST_RANGE)
    return min(*values, high - _LEAST_RANGE), high


def _shades(scores: Mapping[str, Score], metric: Measure, low: float, high: float) -> dict[str, int]:
    worst, width = low if metric.higher_is_better else high, high - low or 1
    return {entry: int(SHADES * abs(score.value - worst) / width + 0.5) for entry, score in scores.items()}
