"""How a paper cites a benchmark version. A board names no authors, so neither does this."""

import re
from urllib.parse import quote

from proofboard.problems import printable
from proofboard.text.export import _LATEX

# BibTeX counts a brace even after a backslash, so a lone one would end the field.
_ESCAPES = _LATEX | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}


def bibtex(reference: str, title: str, board: str, year: int | None = None, url: str | None = None) -> str:
    """`reference` is NAME@VERSION, and `board` the board's name. Without a year or a URL, that field is left out."""
    key = re.sub(r"[^A-Za-z0-9._+-]", "-", reference)
    fields = {
        # The inner braces keep a style from changing its capitals.
        "title": f"{{{_escaped(title)}, version {_escaped(reference.partition('@')[2])}}}",
        "howpublished": _escaped(board),
        "year": year,
        # Styles print it verbatim, so it is escaped as a URL and not as LaTeX.
        "url": url and quote(url, safe=":/?#@&=+,;%"),
        # What a style sorts and labels by, where there is no author.
        "key": _escaped(key),
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    return "\n".join([f"@misc{{{key},", *lines, "}"]) + "\n"


def _escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in printable(" ".join(text.split())))
