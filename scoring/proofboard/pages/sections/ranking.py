"""The leaderboard, and a file for each slice and metric that a reader can switch it to."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from proofboard.files.canonical import digest, to_json
from proofboard.language import tr
from proofboard.pages.facets import facets
from proofboard.pages.ranking_table import ranking_tables
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.standings.slices import Slice, slice_label
from proofboard.text.display import counted


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Leaderboard"): "index.md"}


def files(view: VersionView, render: Render) -> Iterator[File]:
    yield "index.md", render("leaderboard", sheets=next(ranking_tables(view, ())), choices=_choices(view))
    for pairs in view.tables if view.entries else ():
        for position, by_split in enumerate(ranking_tables(view, pairs)):
            yield f"{_stem(pairs)}-{position}.json", to_json({split: vars(each) for split, each in by_split.items()})


def _stem(pairs: Slice) -> str:
    """A hash, as tag values make no safe names, and as a cached page must never get another slice's numbers."""
    return f"data/ranking/{digest(pairs)[:12]}"


def _choices(view: VersionView) -> dict[str, Any]:
    """What the page's controls offer, each with its default first."""

    def described(pairs: Slice, group: str | None = None) -> dict[str, Any]:
        name = slice_label(pairs) if pairs else tr("Whole split")
        labels = {split: f"{name} ({counted(table.items, 'item')})" for split, table in view.tables[pairs].items()}
        return {"pairs": [f"{tag}={value}" for tag, value in pairs], "group": group, "labels": labels}

    slices = {(): None} | {
        standings.slice: breakdown.title
        for breakdown in view.breakdowns
        for standings in breakdown.by_split[view.ranking.split].values()
    }
    return {
        "splits": list(view.standings),
        "slices": [described(pairs, group) | {"stem": _stem(pairs)} for pairs, group in slices.items()],
        "metrics": [{"name": metric.name, "higher": metric.higher_is_better} for metric in view.metrics],
        "facets": [asdict(facet) for facet in facets(view)],
    }
