"""Makes the Items page, where readers explore each item's gold and answers. pages/explorer/ makes its data.

Where the gold is sealed there is no page and no file.
"""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.explorer.bundle import Bundle
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Items"): "items.md"} if view.leaderboard else {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    if not view.leaderboard:
        return
    yield "items.md", render("items")
    ranks = {entry.id: rank for rank, entry in enumerate(view.ranking.ranked)}
    entries = sorted(view.leaderboard.scored, key=lambda entry: ranks.get(entry.id, len(ranks)))
    for name, content in Bundle(view.board, view.leaderboard, entries).files():
        yield f"data/items/{name}", content
