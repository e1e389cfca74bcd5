"""A page for each entry."""

from collections.abc import Iterator

from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    return {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    for entry in filter(view.has_page, view.entries):
        yield f"entries/{entry.id}/index.md", render("entry", entry=entry)
