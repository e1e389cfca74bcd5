"""Writes a table as LaTeX that needs no package, and fits the page of a plain article.

Columns that pass the width go on in a block below, and rows that pass the height in another float.
site/assets/ranking/latex.js writes the same for the table on screen.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofboard.problems import printable

ESCAPES = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    "–": "--",
    "−": "$-$",
    "×": r"$\times$",
    "≥": r"$\geq$",
    **{mark: "\\" + mark for mark in "&%$#_{}"},
}

_BEYOND_PDFLATEX = re.compile(r"[^ -~–−×≥—‘’“”À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĆćČčĚěĞğİıŁłŃńŐőŘřŚśŞşŠšŰűŹ-ž]+")
_PREAMBLE = [
    "% pdfLaTeX lacks some scripts, and prints the second text. XeLaTeX and LuaLaTeX print the first.",
    r"\providecommand{\unicodeor}[2]{\ifdefined\Umathcode#1\else#2\fi}",
]
_CONTINUED = r"{\normalsize\tablename~\thetable{} (continued)}"
# In characters of the table's font, each taken to be 0.55 em wide.
_LINE, _NAME, _WORD, _GAP = 76, 26, 14, 2
_LINES_ON_A_PAGE, _FLOATS_IN_WAITING = 44, 12


class Row(NamedTuple):
    """An entry's folder name, and its cells, of which the first two are its rank and its name."""

    entry: str
    cells: Sequence[str]


def table(header: Sequence[str], rows: Sequence[Row], caption: str, signature: str) -> str:
    """One float or more, of which the first has the caption, and the others say that they continue it."""
    widths = [max([_heading_width(title), *(_width(row.cells[n]) for row in rows)]) for n, title in enumerate(header)]
    widths[1] = min(widths[1], _NAME)
    floats: list[list[str]] = []
    room = 0
    for block in _blocks(widths):
        for part, height in _parts(rows):
            if height > room:
                floats.append([])
                room = _LINES_ON_A_PAGE
            room -= height
            floats[-1] += _tabular(header, part, widths, block)
    lines = []
    for n, body in enumerate(floats):
        lines += [r"\clearpage"] if n and n % _FLOATS_IN_WAITING == 0 else []
        lines += [r"\begin{table*}[tp]", r"\centering\footnotesize\setlength{\tabcolsep}{0.4em}"]
        lines += [_CONTINUED if n else rf"\caption{{{_escaped(caption)}}}", *body, r"\end{table*}"]
    preamble = _PREAMBLE if any(r"\unicodeor" in line for line in lines) else []
    return "\n".join([f"% {printable(signature)}", *preamble, *lines]) + "\n"


def _heading_width(title: str) -> int:
    """The width that keeps a title's words whole and puts it on about three lines, unless it is very long."""
    return min(max([_width(title) // 3 + 1, *map(_width, title.split())]), _WORD)


def _blocks(widths: Sequence[int]) -> list[list[int]]:
    """The positions of the columns in each block. Every block has the names, and the first the ranks."""
    blocks = [[0, 1]]
    for n in range(2, len(widths)):
        if blocks[-1][-1] > 1 and sum(widths[each] + _GAP for each in [*blocks[-1], n]) > _LINE:
            blocks.append([1])
        blocks[-1].append(n)
    return blocks


def _parts(rows: Sequence[Row]) -> Iterator[tuple[list[Row], int]]:
    """Yields runs of rows that fit on a page, each with its height in lines, that of the header included."""
    part: list[Row] = []
    height = 4
    for row in rows:
        lines = 1 if _width(row.cells[1]) <= _NAME else _width(row.cells[1]) // (_NAME - 6) + 1
        if height + lines > _LINES_ON_A_PAGE:
            yield part, height
            part, height = [], 4
        part.append(row)
        height += lines
    yield part, height


def _tabular(header: Sequence[str], rows: Sequence[Row], widths: Sequence[int], block: Sequence[int]) -> list[str]:
    def boxed(text: str, n: int, at: str) -> str:
        side = "right" if n < 2 else "left"
        return rf"\parbox[{at}]{{{0.55 * widths[n]:.2f}em}}{{\ragged{side}\strut {text}\strut}}"

    def cell(row: Row, n: int) -> str:
        text = _escaped(row.cells[n], breaks=True)
        if n == 1 and _BEYOND_PDFLATEX.search(row.cells[n]):
            text = rf"\unicodeor{{{text}}}{{{_escaped(row.entry, breaks=True)}}}"
        return boxed(text, n, "t") if n == 1 and widths[n] > _WORD else text

    head = " & ".join(boxed(_escaped(header[n], breaks=True), n, "b") for n in block)
    body = [" & ".join(cell(row, n) for n in block) + r" \\" for row in rows]
    sides = "".join("l" if n < 2 else "r" for n in block)
    opening = rf"\par\medskip\begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}{sides}@{{}}}}"
    return [opening, r"\hline", head + r" \\", r"\hline", *body, r"\hline", r"\end{tabular*}"]


def _width(text: str) -> int:
    """About how many digits wide a text is. A capital counts a half more, and a Chinese character double."""
    wide = sum(character >= "\u2e80" or character in "MWm" for character in text)
    return len(text) + wide + sum(map(str.isupper, text)) // 2


def _escaped(text: str, breaks: bool = False) -> str:
    """Escapes a text. With `breaks`, a word that is too long for a column may be broken."""
    words = []
    for word in printable(text).split():
        size = 4 if breaks and _width(word) > _WORD and not re.fullmatch(r"[\d().–−]+", word) else len(word)
        parts = ("".join(ESCAPES.get(c, c) for c in word[at : at + size]) for at in range(0, len(word), size))
        words.append(r"\penalty900{}".join(parts))
    return _BEYOND_PDFLATEX.sub(r"\\unicodeor{\g<0>}{?}", " ".join(words))
