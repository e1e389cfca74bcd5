"""Writes the BibTeX entry with which a paper cites a benchmark version. A board names no authors, so it has none."""

import re
from urllib.parse import quote

from proofboard.problems import printable
from proofboard.text.export import LATEX_ESCAPES

# BibTeX counts a brace even after a backslash, so a lone one would end the field.
_ESCAPES = LATEX_ESCAPES | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}


def bibtex(reference: str, title: str, board: str, year: int | None = None, url: str | None = None) -> str:
    """A `@misc` entry for the version `reference`, which is NAME@VERSION, on the board that is named `board`.

    Without a year or a URL, that field is left out.
    """
    key = re.sub(r"[^A-Za-z0-9._+-]", "-", reference)
    fields = {
        # The inner braces keep a style from changing its capitals.
        "title": f"{{{_escaped(title)}, version {_escaped(reference.partition('@')[2])}}}",
        "howpublished": _escaped(board),
        "year": year,
        # Styles print it verbatim, so it is escaped as a URL and not as LaTeX.
        "url": quote(url, safe=":/?#@&=+,;%") if url else None,
        # What a style sorts and labels by, where there is no author.
        "key": _escaped(key),
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    return "\n".join([f"@misc{{{key},", *lines, "}"]) + "\n"


def _escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in printable(" ".join(text.split())))
