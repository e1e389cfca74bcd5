"""What entries that do no work would score. They are graded in memory, and never join the board."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from proofboard.board.benchmark import Item
from proofboard.board.writing import digest
from proofboard.contamination.splits import Mask
from proofboard.observers.store import Store
from proofboard.problems import ServiceError
from proofboard.score.bounds import bounds
from proofboard.score.definition import Definition
from proofboard.score.desk import Desk
from proofboard.score.entries import Entry
from proofboard.score.gamers import predictions_of
from proofboard.score.grading import ItemScores, grade
from proofboard.standings.display import NOTHING, counted, figure
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.report import Listing, Table
from proofboard.tasks import Gamer, Metric
from proofboard.tasks.abilities import Audits
from proofboard.versions.audit.composition import noun, ranked_items
from proofboard.versions.audit.findings import Finding, Places, Section
from proofboard.versions.audit.gains import gains
from proofboard.versions.audit.paper import Paper

PAID_ITEMS = 200
"""Enough to see a score within 7 points, and citing everything costs some twenty verdicts an item."""

_EMPTY = Gamer("empty", "answers nothing", lambda item: {})


@dataclass(frozen=True)
class _Line:
    """Of the table."""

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


def gaming(leaderboard: Leaderboard, places: Places, paper: Paper, desk: Desk) -> Section:
    definition, everything = leaderboard.definition, ranked_items(leaderboard)
    if not everything:
        return Section()
    if definition.is_pooled:
        return Section(["No gaming entry is tried: here a score comes from the pool, which they are not in."])
    items = affordable(definition, everything)
    ids = {item.id for item in items}
    mask = np.array([key in ids for key in definition.benchmark.items])
    gamers, section = [_EMPTY, *Audits.of(definition.task).gamers(items, paper)], Section()

    scored: dict[str, Entry] = {}
    bounded: dict[str, dict[str, tuple[float, float]]] = {}
    for gamer in gamers:
        predictions = predictions_of(gamer, definition, items)
        if gamer.informed and paper.absent:
            continue
        try:
            scores = ItemScores.of(definition, grade(gamer.name, predictions, desk))
            scored[gamer.name] = Entry(gamer.name, "ranked", scores=scores)
        except ServiceError as error:
            with suppress(ServiceError):
                # On a desk of its own, so that what stands in for the judges is never stored.
                bounded[gamer.name] = bounds(predictions, Desk(Store(desk.store.results, keep=False)), mask)
            if desk.budget is not None or not (paper.absent or (desk.pending and gamer.name in bounded)):
                section.failures.append(f"the gaming entry {gamer.name} is not scored: {error}")

    best = _best(leaderboard, mask)
    sample = replace(leaderboard, entries=[*scored.values(), *best]).sample(mask)
    values = {name: sample.values(metric).tolist() for name, metric in definition.metrics.items()}
    known = [{name: (each[row], each[row]) for name, each in values.items()} for row in range(len(scored) + len(best))]
    ranges = bounded | dict(zip(scored, known, strict=False))
    lines = [_Line(gamer.name, gamer.summary, ranges.get(gamer.name, {})) for gamer in gamers]
    lines += [_Line(entry.id, "is the best real entry", known[-1], real=True) for entry in best]

    of = f"{len(items):,} of the " * (len(items) < len(everything)) + counted(len(everything), noun(leaderboard))
    rows = [[metric.title, *(line.cell(metric) for line in lines)] for metric in definition.metrics.values()]
    legend = [f"{line.name} {line.summary}." for line in lines]
    legend += ["A range is the least and the most that any verdicts could give."] * bool(bounded)
    header = ["", *("best entry" if line.real else line.name for line in lines)]
    unit = "in percent" if all(each.is_share for each in definition.metrics.values()) else "with shares in percent"
    section.blocks += [f"Gaming entries, {unit}, on {of}:", Table([header, *rows]), Listing(legend)]
    section.facts["gaming"] = {"items": len(items), "entries": [line.record() for line in lines]}
    judged = [gamer for gamer in gamers if gamer.name in scored]
    section.findings += gains(judged, best, sample, definition.metrics[definition.rank_by], places)
    section.findings += _unscored([gamer.name for gamer in gamers if gamer.name not in scored], paper, places)
    return section


def affordable(definition: Definition, items: list[Item]) -> list[Item]:
    """A sample if verdicts cost money. It goes by a hash of the id, so the next version draws the same items."""
    if all(observer.free for observer in [*definition.judges, *definition.similarities.values()]):
        return items
    drawn = set(sorted((item.id for item in items), key=digest)[:PAID_ITEMS])
    return [item for item in items if item.id in drawn]


def _best(leaderboard: Leaderboard, mask: Mask) -> list[Entry]:
    """The leader on these items, if there is one."""
    metric = leaderboard.definition.metrics[leaderboard.definition.rank_by]
    values = leaderboard.sample(mask).values(metric) * (1 if metric.higher_is_better else -1)
    return [] if np.isnan(values).all() else [leaderboard.scored[np.nanargmax(values)]]


def _unscored(names: Sequence[str], paper: Paper, places: Places) -> Iterator[Finding]:
    if names:
        reference = places.definition.benchmark.reference
        key, command = ("documents", f"documents {reference}") if paper.absent else ("judges", "")
        fix = f"Run `proofboard {command or f'audit {reference} --judge'}`."
        yield Finding("not-checked", places.setting(key, f"gaming entries are not scored: {', '.join(names)}", fix))
