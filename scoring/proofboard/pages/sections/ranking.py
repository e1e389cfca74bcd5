"""Makes a version's leaderboard page, with its filters and a file for each slice and metric that it can switch to.

Every table is worded and rounded here. The template prints the first and site/assets/ranking-table.js the others, so
neither computes anything.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from proofboard.files.canonical import digest, to_json
from proofboard.language import tr
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.problems import command
from proofboard.publication.schema import PublishedTable
from proofboard.publication.standings import PublishedStandings
from proofboard.score.entries import Entry
from proofboard.standings.slices import Slice, slice_label
from proofboard.standings.standings import Ranking, Score, Standings
from proofboard.text import display
from proofboard.text.findings import clean_against_all, lead, leaders


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Ranking"): "index.md"}


def files(view: VersionView, render: Render) -> Iterator[File]:
    yield "index.md", render("leaderboard", sheets=next(ranking_tables(view, ())), choices=_choices(view))
    if not view.entries:
        return
    for pairs in view.tables:
        for position, by_split in enumerate(ranking_tables(view, pairs)):
            yield (
                f"{_file_stem(pairs)}-{position}.json",
                to_json({split: vars(each) for split, each in by_split.items()}),
            )


def _file_stem(pairs: Slice) -> str:
    """The start of the names of a slice's files.

    It is a hash, as tag values make no safe names, and as a cached page must never get another slice's numbers.
    """
    return f"data/ranking/{digest(pairs)[:12]}"


def _choices(view: VersionView) -> dict[str, Any]:
    """What the page's controls offer, each with its default first."""

    def slice_option(pairs: Slice, group: str | None = None) -> dict[str, Any]:
        name = slice_label(pairs) if pairs else tr("Whole split")
        labels = {
            split: f"{name} ({display.counted(table.items, 'item')})" for split, table in view.tables[pairs].items()
        }
        return {"pairs": [f"{tag}={value}" for tag, value in pairs], "group": group, "labels": labels}

    slices = {(): None} | {
        standings.slice: breakdown.title
        for breakdown in view.breakdowns
        for standings in breakdown.by_split[view.ranking.split].values()
    }
    return {
        "splits": list(view.standings),
        "slices": [slice_option(pairs, group) | {"stem": _file_stem(pairs)} for pairs, group in slices.items()],
        "metrics": [{"name": metric.name, "higher": metric.higher_is_better} for metric in view.metrics],
        "facets": [asdict(facet) for facet in facets(view)],
    }


class Cell(NamedTuple):
    """One entry's score, as the leaderboard prints it."""

    rank: int
    rank_range: str
    may_lead: bool
    """Whether its rank range reaches first place."""
    value: str
    interval: str
    bar: tuple[str, str, str]
    """Where the interval starts, where the value lies and where the interval ends, in percent of the bar."""


@dataclass(frozen=True)
class RankingTable:
    """What the leaderboard shows for one split, slice and metric. The page's script reads its fields as JSON."""

    split: str
    heading: str
    size: str
    approximate: bool
    findings: list[str]
    cautions: list[str]
    cells: dict[str, Cell]
    reasons: dict[str, str]
    """Why an entry has no cell, where neither its marks nor the finding say so."""
    leaders: list[str]
    """The first two entries, which the others are offered for comparison with."""
    beside: str | None
    """The split that is shown next to this one."""
    change: str
    """The caption of the column of rank changes."""
    changes: dict[str, int]
    """The places that each entry gains on the clean split."""
    command: str


class _StandingsWithPairs(PublishedStandings):
    """Published standings that turn to the item scores to tell whether two entries differ.

    A publication keeps the tests of pairs only for its headline, and rank ranges leave some pairs open. Where the item
    scores give the published ranges, they decide those pairs, so that a finding agrees with its table.
    """

    def __init__(
        self, view: VersionView, table: PublishedTable, metric: str, live: Callable[[str], Standings] | None
    ) -> None:
        super().__init__(view.publication, table, metric)
        self._live = None if table.differs and self.metric is view.metrics[0] else live

    def differ(self, a: str, b: str) -> bool:
        known, ranges = super().differ(a, b), self._ranges(self, a, b)
        if known or self._live is None or len(ranges) < 2 or all(best == 1 for best, _ in ranges):
            return known
        live = self._live(self.split)
        return self._ranges(live, a, b) == ranges and live.differ(a, b, self.metric.name)

    def alike(self, a: str, b: str) -> bool:
        known = super().alike(a, b)
        if known or self._live is None or super().differ(a, b):
            return known
        live = self._live(self.split)
        return self._ranges(live, a, b) == self._ranges(self, a, b) and not live.differ(a, b, self.metric.name)

    def _ranges(self, standings: Ranking, *entries: str) -> list[tuple[int, int]]:
        return [score.rank_range for entry in entries if (score := standings.score(entry, self.metric.name))]


def _size_label(standings: Ranking) -> str:
    items = display.counted(standings.items, "item")
    if standings.withheld:
        return tr("{items}, too few to show", items=items)
    return tr("{items}, approximate", items=items) if standings.items and standings.approximate else items


def _cell(score: Score, span: tuple[float, float]) -> Cell:
    low, value, high = (display.position(each, span) for each in (score.low, score.value, score.high))
    figure = display.figure(score.value, score.metric)
    may_lead = score.rank_range[0] == 1
    return Cell(score.rank, display.rank_range(score), may_lead, figure, display.interval(score), (low, value, high))


def ranking_tables(view: VersionView, pairs: Slice) -> Iterator[dict[str, RankingTable]]:
    """Yields the tables of one slice by split, for each metric in turn."""
    leaderboard = None if view.publication.sealed or view.erratum else view.leaderboard
    live = cache(partial(leaderboard.standings, where=pairs)) if leaderboard else None
    for metric in view.metrics:
        splits = {
            split: _StandingsWithPairs(view, table, metric.name, live) for split, table in view.tables[pairs].items()
        }
        yield _tables_by_split(view, splits)


def _tables_by_split(view: VersionView, splits: Mapping[str, Ranking]) -> dict[str, RankingTable]:
    span = display.span(splits[view.ranking.split].metric, splits.values())
    cells = {
        split: {entry.id: _cell(score, span) for entry in standings.ranked if (score := standings.score(entry.id))}
        for split, standings in splits.items()
    }
    tables = {}
    for split, standings in splits.items():
        other = "all" if split == "clean" else split
        clean = cells.get("clean", {})
        # What is said of an empty clean split is untrue of a slice that merely has no clean item.
        is_slice_without_clean = bool(standings.slice) and not clean
        findings = [lead(standings)]
        if split != "flagged" and not is_slice_without_clean:
            findings += clean_against_all(splits, split)
        beside = None
        if "clean" in splits:
            beside = "all" if split == "clean" else "clean"
        top = leaders(standings)
        tables[split] = RankingTable(
            split=tr(split),
            heading=tr("{metric}, {split}", metric=tr(standings.metric.title), split=tr(split)),
            size=_size_label(standings),
            approximate=standings.approximate,
            findings=findings,
            cautions=[*view.withdrawals(splits, split), *_cautions(view, standings)],
            cells=cells[split],
            reasons=_reasons(standings),
            leaders=[entry.id for entry in [*top, *standings.ranked[len(top) :]][:2]],
            beside=beside,
            change=f"{tr(other)} → {tr('clean')}",
            changes={entry: each.rank - clean[entry].rank for entry, each in cells[other].items() if entry in clean},
            command=_command(view, standings),
        )
    return tables


def _reasons(standings: Ranking) -> dict[str, str]:
    """The reason for each scored entry on which the metric is undefined, by the entry's id."""
    if not standings.items or standings.withheld:
        return {}
    reason = tr("{metric} is undefined for it", metric=tr(standings.metric.title))
    return {e.id: reason for e in standings.entries if e.scored and not e.reason and not standings.score(e.id)}


def _cautions(view: VersionView, standings: Ranking) -> list[str]:
    """The warnings that go with a table: a small sample, rounded scores, or a metric that the split biases."""
    cautions = []
    if standings.ranked and standings.approximate:
        items = display.counted(standings.items, "item")
        cautions.append(
            tr("Small sample: {items}. Intervals and rank ranges are approximate.", items=items)
            if standings.clusters == standings.items
            else tr(
                "Small sample: {items}, grouped by {tag} into only {draws}. Intervals and rank ranges are approximate.",
                items=items,
                draws=standings.clusters,
                tag=view.settings.cluster,
            )
        )
    cautions += view.rounding(standings)
    if standings.split != "all" and view.is_circular(standings.metric.name):
        cautions.append(tr("This metric is built on the similarity that defines the split, so the split biases it."))
    return cautions


def _command(view: VersionView, standings: Ranking) -> str:
    """The command that prints these standings."""
    words = ["proofboard", "standings", standings.reference, "--split", standings.split]
    words += [word for tag, value in standings.slice for word in ("--slice", f"{tag}={value}")]
    if standings.metric is not view.metrics[0]:
        words += ["--rank-by", standings.metric.name]
    return command(*words)


@dataclass(frozen=True)
class Option:
    """One value of a facet, with the entries that have it."""

    value: str
    label: str
    rows: list[int] = field(default_factory=list)
    """The positions of its entries in the table as it is first shown."""


@dataclass(frozen=True)
class Facet:
    """A property of entries that readers can filter the leaderboard by."""

    name: str
    """Its key in the page's address."""
    label: str
    options: list[Option]


def facets(view: VersionView) -> list[Facet]:
    """The facets that tell some of the version's entries from others, with the entries' own tags last."""
    entries = view.ranking.entries
    by_facet: dict[tuple[str, str], dict[str, Option]] = {}
    for row, entry in enumerate(entries):
        for name, title, value, label in _facet_values(view, entry):
            by_facet.setdefault((name, title), {}).setdefault(value, Option(value, label)).rows.append(row)
    return [
        Facet(name, title, sorted(options.values(), key=lambda option: option.label.casefold()))
        for (name, title), options in sorted(
            by_facet.items(), key=lambda each: (each[0][0].startswith("tag."), each[0])
        )
        if any(len(option.rows) < len(entries) for option in options.values())
    ]


def _facet_values(view: VersionView, entry: Entry) -> Iterator[tuple[str, str, str, str]]:
    """Yields the entry's value for each facet: the facet's name and label, then the option's value and label."""
    yield "scored", tr("Scored"), *_yes_or_no(entry.scored)
    yield "copy", tr("Copy of another"), *_yes_or_no(entry.copy_of is not None)
    yield "carried", tr("Carried forward"), *_yes_or_no(entry.carried_from is not None)
    yield "withdrawn", tr("Withdrawn after the close"), *_yes_or_no(entry.id in view.publication.withdrawn_since)
    if (declared := entry.submission) is None:
        return
    if declared.open_weights is not None:
        yield "open-weights", tr("Open weights"), *_yes_or_no(declared.open_weights)
    if declared.base_model:
        yield "model", tr("Base model"), declared.base_model, declared.base_model
        if view.contamination:
            yield "probed", tr("Model probed"), *_yes_or_no(view.probe_of(entry) is not None)
    for tag, value in declared.tags.items():
        yield f"tag.{tag}", tag, value, value


def _yes_or_no(holds: bool) -> tuple[str, str]:
    return ("yes", tr("yes")) if holds else ("no", tr("no"))
