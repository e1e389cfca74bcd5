"""Makes the downloads of a version: its standings on each split, and its results for other collections."""

from collections.abc import Mapping

from proofboard.language import using_language
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.publication.export import every_eval_ever, hugging_face
from proofboard.publication.export.folder import zipped
from proofboard.publication.export.results import Results
from proofboard.standings.standings import Ranking
from proofboard.text.export import EXPORTS

_ENDINGS = {"json": "json", "csv": "csv", "markdown": "md.txt", "latex": "tex"}
"""The ending of each format's file. MkDocs would make a page of one that ends in .md."""


def pages(view: VersionView) -> dict[str, str]:
    return {}


def files(view: VersionView, render: Render) -> list[File]:
    """The files hold what `standings --format` prints and `export` writes, in English whatever the site's language."""
    with using_language({}):
        return [*tables(view.standings), *archives(Results.of(view.board, view.benchmark, view.publication))]


def tables(by_split: Mapping[str, Ranking]) -> list[File]:
    """Each split's standings in each format."""
    return [
        (f"standings-{split}.{ending}", EXPORTS[format](standings))
        for split, standings in by_split.items()
        for format, ending in _ENDINGS.items()
    ]


def archives(results: Results) -> list[File]:
    """A zip for each format of `export` that the version has the facts for, if it has a ranked entry."""
    if not results.splits[results.publication.rank_on].ranked:
        return []
    exports = {"eee": every_eval_ever.export(results)}
    if results.settings.names_hf_task:
        exports["hf"] = hugging_face.export(results)
    return [(f"results-{format}.zip", zipped(export.files)) for format, export in exports.items()]
