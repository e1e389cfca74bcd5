"""A page and a badge for each entry."""

from collections.abc import Iterator

from proofboard.pages.badge import badge, badge_text
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    return {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    for entry in filter(view.has_page, view.entries):
        yield f"entries/{entry.id}/index.md", render("entry", entry=entry, badge=": ".join(badge_text(view, entry)))
        # Also for one with no rank, or a README that shows its badge would show a broken image.
        yield f"entries/{entry.id}/badge.svg", badge(*badge_text(view, entry))
