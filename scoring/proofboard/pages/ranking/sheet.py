"""Makes a sheet: the ranking on one split, slice and metric, with its finding and its axis.

The template prints the first sheet and site/assets/ranking/table.js the others, so neither computes a statistic.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from proofboard.language import tr
from proofboard.standings.standings import Ranking
from proofboard.text import display
from proofboard.text.findings import Badge, finding_of

_MOST_STEPS = 5


class Row(NamedTuple):
    """One ranked entry, with its figures as they are printed."""

    entry: str
    rank: int
    rank_range: str
    value: str
    low: str
    high: str


@dataclass(frozen=True)
class Sheet:
    """The page's script reads these fields as JSON."""

    size: str
    approximate: bool
    headline: str
    badges: list[Badge]
    findings: list[str]
    """The sentences behind the headline and the badges."""
    ticks: list[float]
    """The marks on the axis of the intervals, of which the first and the last are its ends."""
    rows: list[Row]
    reasons: dict[str, str]
    """Why a scored entry has no row, where neither its marks nor the finding say so."""
    caption: str
    signature: str
    command: str


Caution = tuple[str, str]
"""A badge's label, and the sentence that explains it."""


def sheet_of(splits: Mapping[str, Ranking], split: str, cautions: Sequence[Caution], command: str) -> Sheet:
    """The sheet of `split`, among standings that differ only in their split."""
    standings, finding = splits[split], finding_of(splits, split)
    metric = standings.metric
    scores = [(entry.id, score) for entry in standings.ranked if (score := standings.score(entry.id))]
    rows = [
        Row(entry, s.rank, display.rank_range(s), *(display.figure(each, metric) for each in (s.value, s.low, s.high)))
        for entry, s in scores
    ]
    unit = 100 if metric.is_share else 1
    ends = [unit * end for _, score in scores for end in (score.low, score.high) if math.isfinite(end)]
    return Sheet(
        size=display.size_of(standings),
        approximate=standings.approximate,
        headline=finding.headline,
        badges=[*finding.badges, *(Badge("caution", label) for label, _ in cautions)],
        findings=[*finding.sentences, *(sentence for _, sentence in cautions)],
        ticks=ticks_between(min(ends), max(ends)) if ends else [],
        rows=rows,
        reasons=_reasons(standings),
        caption=_caption(standings),
        signature=standings.signature,
        command=command,
    )


def ticks_between(low: float, high: float) -> list[float]:
    """Round, evenly spaced values that reach from `low` or below to `high` or above."""
    power = 10.0 ** math.floor(math.log10(max(high - low, 0.5) / _MOST_STEPS))
    for step in (power * factor for factor in (1, 2, 2.5, 5, 10, 20)):
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if last - first <= _MOST_STEPS:
            break
    return [round(n * step, 6) for n in range(first, max(last, first + 1) + 1)]


def _reasons(standings: Ranking) -> dict[str, str]:
    if not standings.items or standings.withheld:
        return {}
    reason = tr("{metric} is undefined for it", metric=tr(standings.metric.title))
    return {e.id: reason for e in standings.entries[len(standings.ranked) :] if e.scored and not e.reason}


def _caption(standings: Ranking) -> str:
    """Says what the table shows, for wherever it travels without its page."""
    facts = {"version": standings.reference, "metric": tr(standings.metric.title), "items": display.items_of(standings)}
    sentences = [
        tr("{version}, ranked by {metric} on {items}, with approximate 95% intervals.", **facts)
        if standings.approximate
        else tr("{version}, ranked by {metric} on {items}, with 95% intervals.", **facts)
    ]
    if standings.step:
        sentences.append(tr("Scores are rounded to {step}.", step=display.step(standings.step)))
    if standings.judges:
        sentences.append(tr("Judged by {names}.", names=display.series(standings.judges)))
    return " ".join([*sentences, *display.outside_grades(standings.metrics.values())])
