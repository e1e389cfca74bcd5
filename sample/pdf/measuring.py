"""Measures and wraps text.

ASCII is set in a standard PDF font and every other character is one em wide, so gold boxes can be computed on a
machine that has no Chinese font.
"""

import re

from reportlab.pdfbase.pdfmetrics import stringWidth

from sample.pdf.marks import INK, SANS, Line, Mark, Rectangle, Text

# A word, or one Chinese character, with any punctuation that must not begin a line.
_UNBREAKABLE = re.compile(r"(?:[!-~]+|[^ -~])[，。、；：？）]* ?")


def runs(text: str) -> list[str]:
    """The stretches of the text that are each set in one font."""
    return re.findall(r"[ -~]+|[^ -~]+", text)


def width(text: str, font: str, size: float) -> float:
    return sum(stringWidth(run, font, size) if run.isascii() else len(run) * size for run in runs(text))


def wrap(text: str, font: str, size: float, measure: float) -> list[str]:
    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if width((lines[-1] + piece).rstrip(), font, size) > measure:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def centred(x: float, baseline: float, text: str, size: float, colour: str = INK) -> Text:
    return Text(x - width(text, SANS, size) / 2, baseline, text, SANS, size, colour)


def extent(marks: list[Mark]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of the marks together."""
    points: list[tuple[float, float]] = []
    for mark in marks:
        match mark:
            case Text(x, baseline, text, font, size):
                points += [(x, baseline - 0.9 * size), (x + width(text, font, size), baseline + 0.25 * size)]
            case Rectangle(x, y, wide, high):
                points += [(x, y), (x + wide, y + high)]
            case Line():
                points += mark.points
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
