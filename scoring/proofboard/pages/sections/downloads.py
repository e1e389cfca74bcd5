"""Makes the downloads of a version: its standings on each split, in formats for other programs."""

from proofboard.language import using_language
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.text.export import EXPORTS

_ENDINGS = {"json": "json", "csv": "csv", "markdown": "md.txt", "latex": "tex"}
"""The ending of each format's file. MkDocs would make a page of one that ends in .md."""


def pages(view: VersionView) -> dict[str, str]:
    return {}


def files(view: VersionView, render: Render) -> list[File]:
    """The files hold what `standings --format` prints, in English whatever the site's language."""
    with using_language({}):
        return [
            (f"standings-{split}.{ending}", EXPORTS[format](standings))
            for split, standings in view.standings.items()
            for format, ending in _ENDINGS.items()
        ]
