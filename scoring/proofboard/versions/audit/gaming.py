"""The audit's gaming entries: what entries that do no work would score, and when that is advice or a defect.

They are graded in memory, and never join the board. Each task supplies its own, through `Audits.gamers`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from proofboard.board.benchmark import Item
from proofboard.contamination.splits import Mask
from proofboard.files.canonical import digest
from proofboard.observers.runner import Runner
from proofboard.observers.store import Store
from proofboard.problems import ServiceError
from proofboard.score.baselines import predictions_of
from proofboard.score.bounds import bounds
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry
from proofboard.score.grading import ItemScores, grade
from proofboard.standings.leaderboard import Leaderboard
from proofboard.stats.sample import Sample
from proofboard.tasks import Gamer, Metric
from proofboard.tasks.abilities import Audits
from proofboard.tasks.baselines import CONSTANT
from proofboard.text.display import NOTHING, counted, figure
from proofboard.text.report import ReportLines, ReportTable
from proofboard.versions.audit.composition import item_noun, ranked_items
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding
from proofboard.versions.audit.page_text import PageText

PAID_ITEMS = 200
"""Enough to see a score within 7 points, and citing everything costs some twenty verdicts an item."""

_EMPTY = Gamer("empty", "answers nothing", lambda item: {})

_SOLVED = 0.9
"""The share of the metric's scale at which the constant entry wins."""
_HALFWAY = 0.5
"""The share of the way from the constant entry's score to a perfect one at which any other wins."""
_FEWEST_ITEMS = 10
"""On fewer, one lucky guess is most of a score."""
_LEVEL = 0.05

_FIXES = {CONSTANT: "Add items whose gold differs, or rank by a metric that a constant answer does badly on."}
_FIX = "Read the items that it passes. Reword them, change the judge or its prompt, or rank by another metric."
_FIX_INFORMED = "Rank by a metric that holds such padding against an entry, or tighten the task's options."


@dataclass(frozen=True)
class _Column:
    """One column of the table of scores: a gaming entry, or the best real entry."""

    name: str
    summary: str
    ranges: dict[str, tuple[float, float]]
    """The least and the most that each metric could be."""
    real: bool = False

    def cell(self, metric: Metric) -> str:
        return " to ".join(dict.fromkeys(figure(end, metric) for end in self.ranges.get(metric.name, ()))) or NOTHING

    def record(self) -> dict[str, Any]:
        scores = {
            name: None if np.isnan([low, high]).any() else {"value": low if low == high else None, "range": [low, high]}
            for name, (low, high) in self.ranges.items()
        }
        return {"entry": self.name, "real": self.real, "scores": scores}


def gaming_section(
    leaderboard: Leaderboard, positions: FilePositions, page_text: PageText, runner: Runner
) -> AuditSection:
    """Scores the gaming entries on the split that ranks, or bounds their scores where a judge is not asked."""
    definition, everything = leaderboard.definition, ranked_items(leaderboard)
    if not everything:
        return AuditSection()
    if definition.is_pooled:
        return AuditSection(["No gaming entry is tried: here a score comes from the pool, which they are not in."])
    items = affordable_items(definition, everything)
    ids = {item.id for item in items}
    mask = np.array([key in ids for key in definition.benchmark.items])
    gamers, section = [_EMPTY, *Audits.of(definition.task).gamers(items, page_text)], AuditSection()

    scored: dict[str, Entry] = {}
    bounded: dict[str, dict[str, tuple[float, float]]] = {}
    for gamer in gamers:
        predictions = predictions_of(gamer, definition, items)
        if gamer.informed and page_text.absent:
            continue
        try:
            scores = ItemScores.of(definition, grade(gamer.name, predictions, runner))
            scored[gamer.name] = Entry(gamer.name, "ranked", scores=scores)
        except ServiceError as error:
            with suppress(ServiceError):
                # On a runner of its own, so that what stands in for the judges is never stored.
                bounded[gamer.name] = bounds(predictions, Runner(Store(runner.store.results, keep=False)), mask)
            only_waits = bool(page_text.absent) or (bool(runner.pending) and gamer.name in bounded)
            if runner.budget is not None or not only_waits:
                section.failures.append(f"the gaming entry {gamer.name} is not scored: {error}")

    best = _best_entry(leaderboard, mask)
    sample = replace(leaderboard, entries=[*scored.values(), *best]).sample(mask)
    values = {name: sample.values(metric).tolist() for name, metric in definition.metrics.items()}
    known = [{name: (each[row], each[row]) for name, each in values.items()} for row in range(len(scored) + len(best))]
    ranges = bounded | dict(zip(scored, known, strict=False))
    columns = [_Column(gamer.name, gamer.summary, ranges.get(gamer.name, {})) for gamer in gamers]
    columns += [_Column(entry.id, "is the best real entry", known[-1], real=True) for entry in best]

    which_items = counted(len(everything), item_noun(leaderboard))
    if len(items) < len(everything):
        which_items = f"{len(items):,} of the {which_items}"
    rows = [[metric.title, *(column.cell(metric) for column in columns)] for metric in definition.metrics.values()]
    legend = [f"{column.name} {column.summary}." for column in columns]
    if bounded:
        legend.append("A range is the least and the most that any verdicts could give.")
    header = ["", *("best entry" if column.real else column.name for column in columns)]
    unit = "in percent" if all(each.is_share for each in definition.metrics.values()) else "with shares in percent"
    section.blocks += [f"Gaming entries, {unit}, on {which_items}:", ReportTable([header, *rows]), ReportLines(legend)]
    section.facts["gaming"] = {"items": len(items), "entries": [column.record() for column in columns]}
    judged = [gamer for gamer in gamers if gamer.name in scored]
    section.findings += _gaming_findings(judged, best, sample, definition.metrics[definition.rank_by], positions)
    section.findings += _unscored_findings(
        [gamer.name for gamer in gamers if gamer.name not in scored], page_text, positions
    )
    return section


def affordable_items(definition: Definition, items: list[Item]) -> list[Item]:
    """The items to grade in an audit: all of them, or a sample if verdicts cost money.

    The sample goes by a hash of the id, so the next version draws the same items.
    """
    if all(observer.free for observer in [*definition.judges, *definition.similarities.values()]):
        return items
    drawn = set(sorted((item.id for item in items), key=digest)[:PAID_ITEMS])
    return [item for item in items if item.id in drawn]


def _best_entry(leaderboard: Leaderboard, mask: Mask) -> list[Entry]:
    """The real entry that leads on the masked items, as a list of one or none."""
    metric = leaderboard.definition.metrics[leaderboard.definition.rank_by]
    values = leaderboard.sample(mask).values(metric) * (1 if metric.higher_is_better else -1)
    return [] if np.isnan(values).all() else [leaderboard.scored[np.nanargmax(values)]]


def _unscored_findings(names: Sequence[str], page_text: PageText, positions: FilePositions) -> Iterator[Finding]:
    if names:
        reference = positions.definition.benchmark.reference
        if page_text.absent:
            key, fix = "documents", f"Run `proofboard documents {reference}`."
        else:
            key, fix = "judges", f"Run `proofboard audit {reference} --judge`."
        yield Finding("not-checked", positions.setting(key, f"gaming entries are not scored: {', '.join(names)}", fix))


def _gaming_findings(
    gamers: Sequence[Gamer], best: Sequence[Entry], sample: Sample, metric: Metric, positions: FilePositions
) -> Iterator[Finding]:
    """A finding for each gaming entry that scores too well on `metric`.

    That is one that wins outright, that the best real entry does not clearly beat, or that clearly beats guessing. Only
    a win on enough items, with no help from the gold, is a defect. `sample` holds the gamers, and then the best real
    entry if there is one.
    """
    values = sample.values(metric)
    worst, perfect = metric.scale if metric.higher_is_better else metric.scale[::-1]
    merits, shown = (values - worst) / (perfect - worst), [figure(value, metric) for value in values.tolist()]
    # What guessing earns is no fault of the benchmark, so the others are held against the constant entry.
    guess = next((row for row, gamer in enumerate(gamers) if gamer.name == CONSTANT), 0)
    floor = float(np.nan_to_num(merits[guess]))

    def ahead(a: int, b: int) -> bool:
        return bool(merits[a] > merits[b] and sample.difference(metric, a, b).p < _LEVEL)

    for row, gamer in enumerate(gamers):
        if not merits[row] > 0:
            continue
        wins = merits[row] >= (_SOLVED if row == guess else floor + _HALFWAY * (1 - floor))
        if row != guess and not gamer.informed and merits[row] <= floor:
            continue
        if wins:
            why = ""
        elif best and not ahead(len(gamers), row):
            why = f", and the best real entry ({shown[-1]}) is not ahead of it by more than noise"
        elif not gamer.informed and ahead(row, guess):
            why = f", which is more than guessing earns ({shown[guess]})"
        else:
            continue
        message = f"the gaming entry {gamer.name}, which {gamer.summary}, has {metric.title} {shown[row]}"
        fix = _FIX_INFORMED if gamer.informed else _FIXES.get(gamer.name, _FIX)
        defect = bool(wins) and not gamer.informed and sample.items >= _FEWEST_ITEMS
        yield Finding("gaming", positions.setting("rank_by", message + why, fix), (gamer.name,), defect)
