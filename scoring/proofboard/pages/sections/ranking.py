"""The leaderboard and its slices."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Leaderboard"): "index.md"} | ({tr("More slices"): "slices.md"} if view.other_breakdowns else {})


def files(view: VersionView, render: Render) -> Iterator[File]:
    yield "index.md", render("leaderboard")
    if view.other_breakdowns:
        yield "slices.md", render("slices")
