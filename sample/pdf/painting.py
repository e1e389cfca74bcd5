"""Writes a laid-out document as a PDF, with the same bytes on every run."""

from functools import cache
from pathlib import Path

from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sample.content.model import Document, Source
from sample.pdf.layout import NOTICE, lay_out
from sample.pdf.marks import PAGE_HEIGHT, PAGE_WIDTH, Line, Mark, Rectangle, Text
from sample.pdf.measuring import runs, width


def paint(source: Source, document: Document, path: Path, chinese_font: Path) -> None:
    canvas = Canvas(str(path), pagesize=(PAGE_WIDTH, PAGE_HEIGHT), invariant=1, pageCompression=1)
    canvas.setTitle(document.title)
    canvas.setAuthor(source.organisation)
    canvas.setSubject(NOTICE[source.language])
    for page in lay_out(source, document):
        for mark in page.marks:
            _paint_mark(canvas, mark, chinese_font)
        canvas.showPage()
    canvas.save()


def _paint_mark(canvas: Canvas, mark: Mark, chinese_font: Path) -> None:
    canvas.setFillColor(HexColor(mark.colour))
    match mark:
        case Text():
            text = canvas.beginText(mark.x, PAGE_HEIGHT - mark.baseline)
            for run in runs(mark.text):
                font = mark.font if run.isascii() else _registered(chinese_font)
                if abs(stringWidth(run, font, mark.size) - width(run, mark.font, mark.size)) > 0.1:
                    raise ValueError(f"{chinese_font} does not set {run!r} at one em a character")
                text.setFont(font, mark.size)
                text.textOut(run)
            canvas.drawText(text)
        case Rectangle():
            canvas.rect(mark.x, PAGE_HEIGHT - mark.y - mark.height, mark.width, mark.height, stroke=0, fill=1)
        case Line():
            canvas.setStrokeColor(HexColor(mark.colour))
            canvas.setLineWidth(mark.width)
            points = [(x, PAGE_HEIGHT - y) for x, y in mark.points]
            canvas.lines([(*points[n], *points[n + 1]) for n in range(len(points) - 1)])


@cache
def _registered(font: Path) -> str:
    registerFont(TTFont(font.stem, str(font)))
    return font.stem
