"""Makes the page that a task may add of its own, from its template and the overview in the publication."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    if view.task.page and view.publication.overview:
        return {tr(view.task.page_title): f"{view.task.page}.md"}
    return {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    entries = {entry.id: entry for entry in view.ranking.entries}
    for name in pages(view).values():
        yield name, render(f"tasks/{view.task.page}", overview=view.publication.overview, entries=entries)
