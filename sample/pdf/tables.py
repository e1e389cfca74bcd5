"""Draws a table under its caption."""

from itertools import accumulate

from sample.content.model import Table
from sample.pdf.marks import LEFT, RIGHT, RULE, SANS, SANS_BOLD, WHITE, Line, Mark, Rectangle, Text
from sample.pdf.measuring import width

SIZE, ROW, PADDING = 8.5, 16.0, 6.0


def draw_table(table: Table, top: float, accent: str) -> list[Mark]:
    rows = (table.head, *table.rows)
    needed = [max(width(cell, SANS_BOLD, SIZE) for cell in column) for column in zip(*rows, strict=True)]
    spare = (RIGHT - LEFT - PADDING - sum(needed)) / len(needed)
    starts = list(accumulate((column + spare for column in needed[:-1]), initial=LEFT + PADDING))
    marks: list[Mark] = [
        Text(LEFT, top + 8, table.caption, SANS_BOLD, SIZE, accent),
        Rectangle(LEFT, top + 13, RIGHT - LEFT, ROW, accent),
    ]
    marks += [Text(x, top + 24, cell, SANS_BOLD, SIZE, WHITE) for x, cell in zip(starts, table.head, strict=True)]
    for number, row in enumerate(table.rows, 2):
        bottom = top + 13 + number * ROW
        marks += [Text(x, bottom - 5, cell, SANS, SIZE) for x, cell in zip(starts, row, strict=True)]
        marks.append(Line(((LEFT, bottom), (RIGHT, bottom)), RULE))
    return marks
