"""The standings, for other programs."""

from proofboard.language import using_language
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.text.export import EXPORTS

_ENDINGS = {"json": "json", "csv": "csv", "markdown": "md.txt", "latex": "tex"}
"""Of a file that ends in .md, MkDocs would make a page."""


def pages(view: VersionView) -> dict[str, str]:
    return {}


def files(view: VersionView, render: Render) -> list[File]:
    """What `standings --format` prints, whatever the site's language."""
    with using_language({}):
        return [
            (f"standings-{split}.{ending}", EXPORTS[format](standings))
            for split, standings in view.standings.items()
            for format, ending in _ENDINGS.items()
        ]
