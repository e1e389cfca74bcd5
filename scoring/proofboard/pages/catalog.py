"""Translations: templates/languages/LANGUAGE/*.yaml, each from English texts to their translations."""

from pydantic import RootModel

from proofboard.board.layout import Board
from proofboard.board.yaml_file import YamlFile
from proofboard.shipped import SHIPPED

SCRIPTS = "script"
"""Files whose names start so hold the texts of the site's scripts, and are served to browsers."""


def catalog_of(board: Board, language: str, files: str = "") -> dict[str, str]:
    """The board's own texts win."""
    found: dict[str, str] = {}
    for templates in (SHIPPED / "templates", board.templates):
        for path in sorted((templates / "languages" / language).glob(f"{files}*.yaml")):
            found |= YamlFile.read(path).parse(RootModel[dict[str, str]]).root
    return found
