"""What a reader may want to know beside the scores."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    found = [(tr("Judges"), "judges", view.judges), (tr("Changes"), "changes", view.has_changes)]
    return {label: f"{page}.md" for label, page, exists in found if exists} | {tr("Instructions"): "instructions.md"}


def files(view: VersionView, render: Render) -> Iterator[File]:
    for name in pages(view).values():
        yield name, render(name.removesuffix(".md"))
