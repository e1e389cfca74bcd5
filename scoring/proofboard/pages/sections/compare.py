"""Head to head, for any two entries. Where the gold is sealed it has no page and no file."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.comparisons import Comparisons
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Compare"): "compare.md"} if view.leaderboard and len(view.scored) > 1 else {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    if not (view.leaderboard and pages(view)):
        return
    pairs = Comparisons(view, view.leaderboard)
    yield "compare.md", render("compare", pairs=pairs)
    if len(pairs.entries) > 1:
        for name, text in pairs.files():
            yield f"data/compare/{name}", text
