"""The standings, for other programs."""

from collections.abc import Iterator

from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.standings.export import to_json


def pages(view: VersionView) -> dict[str, str]:
    return {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    for split, standings in view.standings.items():
        yield f"standings-{split}.json", to_json(standings)
