"""Writes the BibTeX entry with which a paper cites a benchmark version."""

import re
from urllib.parse import quote

from proofboard.problems import printable
from proofboard.text.latex import ESCAPES

# BibTeX counts a brace even after a backslash, so a lone one would end the field.
_ESCAPES = ESCAPES | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}


def bibtex(
    reference: str, title: str, board: str, year: int | None = None, url: str | None = None, author: str | None = None
) -> str:
    """A `@misc` entry for the version `reference`, which is NAME@VERSION, on the board that is named `board`.

    Without an author, the board's maintainers are named. Without a year or a URL, that field is left out.
    """
    key = re.sub(r"[^A-Za-z0-9._+-]", "-", reference)
    fields = {
        # The inner braces keep a style from splitting a name, and from changing a title's capitals.
        "author": f"{{{_escaped(author or f'{board} maintainers')}}}",
        "title": f"{{{_escaped(title)} ({_escaped(reference.partition('@')[2])})}}",
        "howpublished": _escaped(board),
        "year": year,
        # Styles print it verbatim, so it is escaped as a URL and not as LaTeX.
        "url": quote(url, safe=":/?#@&=+,;%") if url else None,
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    return "\n".join([f"@misc{{{key},", *lines, "}"]) + "\n"


def _escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in printable(" ".join(text.split())))
