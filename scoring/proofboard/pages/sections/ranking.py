"""Makes a version's Ranking page, and a file of sheets for each slice and metric that it can switch to."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any

from proofboard.files.canonical import to_json
from proofboard.language import tr
from proofboard.pages.ranking.choices import choices_of, file_stem, first_breakdown
from proofboard.pages.ranking.columns import metric_columns, slice_columns
from proofboard.pages.ranking.sheet import Caution, Sheet, sheet_of
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.problems import command
from proofboard.publication.schema import PublishedTable
from proofboard.publication.standings import PublishedStandings
from proofboard.standings.slices import Slice
from proofboard.standings.standings import Ranking, Standings
from proofboard.text import display
from proofboard.text.findings import upsets


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Ranking"): "index.md"}


def files(view: VersionView, render: Render) -> Iterator[File]:
    yield "index.md", render("leaderboard", **page_values(view))
    for pairs in view.tables if view.scored else ():
        for position, sheets in enumerate(_sheets(view, pairs)):
            yield f"{file_stem(pairs)}-{position}.json", to_json({split: vars(each) for split, each in sheets.items()})


def first_sheet(view: VersionView) -> Sheet:
    """The sheet of the whole split and the metric that the version ranks by."""
    return next(_sheets(view, ()))[view.ranking.split]


def page_values(view: VersionView) -> dict[str, Any]:
    """What templates/leaderboard.md.j2 prints before a reader has chosen anything."""
    ranking = view.ranking
    answer_only = view.answer_only.get(ranking.metric.name)
    if breakdown := first_breakdown(view):
        columns = slice_columns(breakdown.by_split[ranking.split], ranking.metric)
    else:
        columns = metric_columns(ranking, [metric for metric in view.metrics[1:] if metric.name != answer_only])
    return {"sheet": first_sheet(view), "columns": columns if view.scored else [], "choices": choices_of(view)}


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


def _sheets(view: VersionView, pairs: Slice) -> Iterator[dict[str, Sheet]]:
    """Yields the sheets of one slice by split, for each metric in turn."""
    leaderboard = None if view.publication.sealed or view.erratum else view.leaderboard
    live = cache(partial(leaderboard.standings, where=pairs)) if leaderboard else None
    for metric in view.metrics:
        splits = {
            split: _StandingsWithPairs(view, table, metric.name, live) for split, table in view.tables[pairs].items()
        }
        yield {
            split: sheet_of(splits, split, list(_cautions(view, splits, split)), _command(view, standings))
            for split, standings in splits.items()
        }


def _cautions(view: VersionView, splits: Mapping[str, Ranking], split: str) -> Iterator[Caution]:
    """The warnings that go with the sheet of one split."""
    standings = splits[split]
    for sentence in view.withdrawals(splits, split):
        yield tr("Leader withdrawn"), sentence
    if standings.ranked and standings.approximate:
        items = display.counted(standings.items, "item")
        yield (
            tr("Small sample"),
            tr("Small sample: {items}. Intervals and rank ranges are approximate.", items=items)
            if standings.clusters == standings.items
            else tr(
                "Small sample: {items}, grouped by {tag} into only {draws}. Intervals and rank ranges are approximate.",
                items=items,
                draws=standings.clusters,
                tag=view.settings.cluster,
            ),
        )
    for sentence in view.rounding(standings):
        yield tr("Rounded to {step}", step=display.step(standings.step or 0)), sentence
    if split != "all" and view.is_circular(standings.metric.name):
        yield (
            tr("Biased by the split"),
            tr("This metric is built on the similarity that defines the split, so the split biases it."),
        )
    is_first = split == view.ranking.split and not standings.slice and standings.metric is view.metrics[0]
    if is_first and view.robustness and upsets(view.ranking, view.variants):
        yield tr("Leader depends on the judging"), view.robustness


def _command(view: VersionView, standings: Ranking) -> str:
    """The command that prints these standings."""
    words = ["proofboard", "standings", standings.reference, "--split", standings.split]
    words += [word for tag, value in standings.slice for word in ("--slice", f"{tag}={value}")]
    if standings.metric is not view.metrics[0]:
        words += ["--rank-by", standings.metric.name]
    return command(*words)
