"""Lists what the controls of a ranking offer: its splits, slices, metrics, columns and filters."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from proofboard.files.canonical import digest
from proofboard.language import tr
from proofboard.pages.view import Breakdown, VersionView
from proofboard.score.entries import Entry
from proofboard.standings.slices import Slice, slice_label

_MOST_COLUMNS = 8


def file_stem(pairs: Slice) -> str:
    """The start of the names of the files that hold a slice's sheets.

    It is a hash, as tag values make no safe names, and as a cached page must never get another slice's numbers.
    """
    return f"data/ranking/{digest(pairs)[:12]}"


def first_breakdown(view: VersionView) -> Breakdown | None:
    """The tag whose slices are the first columns, or None if the other metrics are."""
    for breakdown in view.breakdowns:
        is_wanted = breakdown.is_geometry or breakdown.tags == (view.settings.average_over,)
        is_few = len(breakdown.by_split[view.ranking.split]) <= _MOST_COLUMNS
        if is_wanted or (is_few and len(view.metrics) == 1):
            return breakdown
    return None


def choices_of(view: VersionView) -> dict[str, Any]:
    """What site/assets/ranking/page.js reads. Each list has its default first."""
    if not view.scored:
        return {}
    slices = [
        {
            "pairs": [f"{tag}={value}" for tag, value in pairs],
            "by": ",".join(tag for tag, _ in pairs),
            "label": slice_label(pairs),
            "items": {split: table.items for split, table in view.tables[pairs].items()},
            "stem": file_stem(pairs),
        }
        for pairs in [(), *(s.slice for each in view.breakdowns for s in each.by_split[view.ranking.split].values())]
    ]
    first = first_breakdown(view)
    return {
        "splits": list(view.standings),
        "slices": slices,
        "tags": {",".join(each.tags): tr(each.title) for each in view.breakdowns},
        "metrics": [
            {"name": each.name, "title": tr(each.title), "higher": each.higher_is_better, "isShare": each.is_share}
            for each in view.metrics
        ],
        "columns": f"by.{','.join(first.tags)}" if first else "metrics",
        "answerOnly": view.answer_only,
        "facets": [asdict(facet) for facet in facets(view)],
    }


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
