"""Reads and checks translations: templates/languages/LANGUAGE/*.yaml, each a mapping from English texts to theirs.

`language.tr` looks a text up in the catalog that is read here.
"""

import re
from collections.abc import Iterator

from pydantic import RootModel

from proofboard.board.layout import Board
from proofboard.files.yaml_file import YamlFile
from proofboard.language import tr
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED

SCRIPTS = "script"
"""Files whose names start so hold the texts of the site's scripts, and are served to browsers."""

PLACEHOLDER = re.compile(r"\{\w+(?::[^{}\s]*)?\}")
_LOGGED = re.compile(r"^(- \d{4}-\d\d-\d\d: )(.+?\.)(?= |$)", re.MULTILINE)


def catalog_of(board: Board, language: str, prefix: str = "") -> dict[str, str]:
    """The translations into `language` from the files whose names start with `prefix`. The board's own texts win."""
    catalog: dict[str, str] = {}
    for templates in (SHIPPED / "templates", board.templates):
        for path in sorted((templates / "languages" / language).glob(f"{prefix}*.yaml")):
            file = YamlFile.read(path)
            texts = file.parse(RootModel[dict[str, str]]).root
            if problems := list(_placeholder_problems(file, texts)):
                raise InputError(*problems)
            # A line break could end a table's row, or a page's front matter.
            catalog |= {english: " ".join(text.split()) for english, text in texts.items()}
    return catalog


def translated_changelog(changelog: str) -> str:
    """A changelog with the first sentence of each dated line translated, if a command wrote it."""
    return _LOGGED.sub(lambda line: line[1] + tr(line[2]), changelog)


def _stray_braces(text: str) -> list[str]:
    return re.findall("[{}]", PLACEHOLDER.sub("", text))


def _placeholder_problems(file: YamlFile, texts: dict[str, str]) -> Iterator[Problem]:
    for english, text in texts.items():
        known, line = PLACEHOLDER.findall(english), file.lines[(english,)]
        fix = f"Use only {', '.join(known)}, untranslated." if known else "Remove it."
        if unknown := [name for name in PLACEHOLDER.findall(text) if name not in known]:
            yield Problem(f"the translation has {unknown[0]}, which the English text has not", fix, file.path, line)
        elif _stray_braces(text) != _stray_braces(english):
            yield Problem("the translation has a brace that belongs to no placeholder", fix, file.path, line)
