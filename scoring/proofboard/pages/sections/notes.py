"""Makes the pages on how a version is run: Judges, Changes and Instructions."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    by_label = {}
    if view.judges:
        by_label[tr("Judges")] = "judges.md"
    if view.has_changes:
        by_label[tr("Changes")] = "changes.md"
    by_label[tr("Instructions")] = "instructions.md"
    return by_label


def files(view: VersionView, render: Render) -> Iterator[File]:
    for page in pages(view).values():
        yield page, render(page.removesuffix(".md"))
