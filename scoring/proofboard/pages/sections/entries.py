"""A page and a badge for each entry."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

from proofboard.pages.badge import badge, badge_text
from proofboard.pages.explorer.bundle import tag_key
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.score.item_details import outcomes
from proofboard.standings.standings import Ranking


def pages(view: VersionView) -> dict[str, str]:
    return {}


def _items_query(entry: str, standings: Ranking) -> str:
    """Has the explorer show the items behind one of the entry's scores."""
    tags = {tag_key(tag): value for tag, value in standings.slice}
    return urlencode({"entry": entry, "split": standings.split, **tags})


def files(view: VersionView, render: Render) -> Iterator[File]:
    misattributed = next((each for each in outcomes(view.definition) if each.name == "wrong-evidence"), None)
    render = partial(render, misattributed=view.task.attribution_gap and misattributed)
    for entry in filter(view.has_page, view.entries):
        halves = badge_text(view, entry)
        page = render("entry", entry=entry, badge=": ".join(halves), items_query=partial(_items_query, entry.id))
        yield f"entries/{entry.id}/index.md", page
        # Also for one with no rank, or a README that shows its badge would show a broken image.
        yield f"entries/{entry.id}/badge.svg", badge(*halves)
