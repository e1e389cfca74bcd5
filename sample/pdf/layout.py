"""Places a document's blocks on its pages, and records the box of each."""

import math
from dataclasses import dataclass

from sample.content.model import Block, Chart, Document, Heading, Paragraph, Source, Table
from sample.pdf.charts import draw_chart
from sample.pdf.marks import (
    GREY,
    LEFT,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    RIGHT,
    RULE,
    SANS,
    TINT,
    WHITE,
    Line,
    Mark,
    Rectangle,
    Text,
)
from sample.pdf.measuring import extent, width, wrap
from sample.pdf.tables import draw_table

GAP, FOOT = 12.0, PAGE_HEIGHT - 40
FONTS = {"sans": ("Helvetica", "Helvetica-Bold", 9.5), "serif": ("Times-Roman", "Times-Bold", 10.5)}
NOTICE = {
    "en": "Model-written fictional sample. The organisation and its figures are invented.",
    "zh": "本文为模型撰写的虚构样例，所述机构及其数据均属虚构。",
}
ASIDE = {"en": "Background", "zh": "背景知识"}


@dataclass(frozen=True)
class Page:
    """`boxes` holds, by block key, [x1, y1, x2, y2] from 0 to 1000."""

    marks: list[Mark]
    boxes: dict[str, list[int]]


def lay_out(source: Source, document: Document) -> list[Page]:
    pages = []
    for number, blocks in enumerate(document.pages, 1):
        marks = _masthead(source, document) if number == 1 else _running_head(source, document)
        top = extent(marks)[3] + 2 * GAP
        boxes = {}
        for block in blocks:
            drawn = _draw(block, top, source)
            marks += drawn
            top = extent(drawn)[3] + GAP
            if not isinstance(block, Heading):
                boxes[block.key] = _box(drawn)
        if top > FOOT:
            raise ValueError(f"page {number} of {document.file} is too full")
        pages.append(Page(marks + _footer(source, number), boxes))
    return pages


def _draw(block: Block, top: float, source: Source) -> list[Mark]:
    regular, bold, size = FONTS[source.typeface]
    match block:
        case Heading():
            return [Text(LEFT, top + 13, block.text, bold, 13, source.accent)]
        case Paragraph(aside=True):
            lines = wrap(block.text, regular, size - 1, RIGHT - LEFT - 20)
            height = 21 + 12 * len(lines)
            return [
                Rectangle(LEFT, top, RIGHT - LEFT, height, TINT),
                Rectangle(LEFT, top, 2.5, height, source.accent),
                Text(LEFT + 10, top + 12, ASIDE[source.language], bold, 8, source.accent),
                *(Text(LEFT + 10, top + 25 + 12 * n, line, regular, size - 1) for n, line in enumerate(lines)),
            ]
        case Paragraph():
            size, leading = (10.5, 16.0) if source.language == "zh" else (size, 13.5)
            lines = wrap(block.text, regular, size, RIGHT - LEFT)
            return [Text(LEFT, top + 9 + leading * n, line, regular, size) for n, line in enumerate(lines)]
        case Table():
            return draw_table(block, top, source.accent)
        case Chart():
            return draw_chart(block, top, source.accent)


def _masthead(source: Source, document: Document) -> list[Mark]:
    regular, bold, _ = FONTS[source.typeface]
    banner = source.typeface == "sans"
    colour = WHITE if banner else source.accent
    return [
        Rectangle(0, 0, PAGE_WIDTH, 100, source.accent) if banner else Line(((LEFT, 96), (RIGHT, 96)), colour, 1.5),
        Text(LEFT, 44, source.organisation, regular, 11, colour),
        Text(LEFT, 69, document.title, bold, 17, colour),
        Text(LEFT, 86, source.published, regular, 9, colour),
    ]


def _running_head(source: Source, document: Document) -> list[Mark]:
    return [
        Text(LEFT, 34, source.organisation, SANS, 7.5, GREY),
        Text(RIGHT - width(document.title, SANS, 7.5), 34, document.title, SANS, 7.5, GREY),
        Line(((LEFT, 39), (RIGHT, 39)), RULE),
    ]


def _footer(source: Source, number: int) -> list[Mark]:
    return [
        Text(LEFT, FOOT + 14, NOTICE[source.language], SANS, 7, GREY),
        Text(RIGHT - 4, FOOT + 14, str(number), SANS, 7, GREY),
    ]


def _box(marks: list[Mark]) -> list[int]:
    left, top, right, bottom = extent(marks)
    return [
        math.floor(1000 * (left - 1) / PAGE_WIDTH),
        math.floor(1000 * (top - 1) / PAGE_HEIGHT),
        math.ceil(1000 * (right + 1) / PAGE_WIDTH),
        math.ceil(1000 * (bottom + 1) / PAGE_HEIGHT),
    ]
