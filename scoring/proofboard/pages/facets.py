"""What readers can filter a leaderboard's entries by."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from proofboard.language import tr
from proofboard.pages.view import VersionView
from proofboard.score.entries import Entry


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    rows: list[int] = field(default_factory=list)
    """The positions of its entries in the table as it is first shown."""


@dataclass(frozen=True)
class Facet:
    name: str
    """Its key in the page's address."""
    label: str
    options: list[Option]


def facets(view: VersionView) -> list[Facet]:
    """Those that tell some entries from others."""
    entries = view.ranking.entries
    found: dict[tuple[str, str], dict[str, Option]] = {}
    for row, entry in enumerate(entries):
        for name, title, value, label in _traits(view, entry):
            found.setdefault((name, title), {}).setdefault(value, Option(value, label)).rows.append(row)
    return [
        Facet(name, title, sorted(options.values(), key=lambda option: option.label.casefold()))
        for (name, title), options in sorted(found.items(), key=lambda each: (each[0][0].startswith("tag."), each[0]))
        if any(len(option.rows) < len(entries) for option in options.values())
    ]


def _traits(view: VersionView, entry: Entry) -> Iterator[tuple[str, str, str, str]]:
    """Each as the facet's name and label, and the option's value and label."""
    yield "scored", tr("Scored"), *_answer(entry.scored)
    yield "copy", tr("Copy of another"), *_answer(entry.copy_of is not None)
    yield "carried", tr("Carried forward"), *_answer(entry.carried_from is not None)
    yield "withdrawn", tr("Withdrawn after the close"), *_answer(entry.id in view.publication.withdrawn_since)
    if (declared := entry.submission) is None:
        return
    if declared.open_weights is not None:
        yield "open-weights", tr("Open weights"), *_answer(declared.open_weights)
    if declared.base_model:
        yield "model", tr("Base model"), declared.base_model, declared.base_model
        if view.contamination:
            yield "probed", tr("Model probed"), *_answer(view.probe_of(entry) is not None)
    for tag, value in declared.tags.items():
        yield f"tag.{tag}", tag, value, value


def _answer(holds: bool) -> tuple[str, str]:
    return ("yes", tr("yes")) if holds else ("no", tr("no"))
