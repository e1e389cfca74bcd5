"""Finds the blocks of a single-column PDF: whatever text and drawing lies between two bands of white space."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pypdfium2 as pdfium

WHITE_SPACE = 9.0
HEADING_SIZE = 12.0
MARGIN = 0.07


@dataclass(frozen=True)
class Piece:
    """A run of text on one baseline or, with no text, a drawing. Points from the top left."""

    left: float
    top: float
    right: float
    bottom: float
    text: str = ""
    size: float = 0.0


@dataclass(frozen=True)
class Block:
    page: int
    box: tuple[int, int, int, int]
    lines: tuple[tuple[Piece, ...], ...]


def read_blocks(path: Path) -> list[Block]:
    """The body's blocks in reading order, without headings, running heads and footers."""
    blocks = []
    with pdfium.PdfDocument(path) as pdf:
        for number, page in enumerate(pdf, 1):
            width, height = page.get_size()
            for band in _bands([*_text(page, height), *_drawings(page, height)]):
                text = [piece for piece in band if piece.text]
                top, bottom = min(p.top for p in band) / height, max(p.bottom for p in band) / height
                if not text or max(p.size for p in text) >= HEADING_SIZE or bottom < MARGIN or top > 1 - MARGIN:
                    continue
                left, right = min(p.left for p in band) / width, max(p.right for p in band) / width
                box = (round(1000 * left), round(1000 * top), round(1000 * right), round(1000 * bottom))
                blocks.append(Block(number, box, _lines(text)))
    return blocks


def _text(page: pdfium.PdfPage, height: float) -> list[Piece]:
    # Heights come from the baseline and the font size. Glyph boxes would vary with the fonts that a machine has.
    text = page.get_textpage()
    pieces: list[Piece] = []
    for index in range(text.count_chars()):
        if pdfium.raw.FPDFText_IsGenerated(text, index):
            continue
        character = chr(pdfium.raw.FPDFText_GetUnicode(text, index))
        size = pdfium.raw.FPDFText_GetFontSize(text, index)
        matrix = pdfium.raw.FS_MATRIX()
        pdfium.raw.FPDFText_GetMatrix(text, index, matrix)
        left, _, right, _ = text.get_charbox(index, loose=True)
        baseline = height - matrix.f
        piece = Piece(left, baseline - 0.9 * size, right, baseline + 0.25 * size, character, size)
        if pieces and abs(pieces[-1].bottom - piece.bottom) < 0.5 and abs(left - pieces[-1].right) < size / 2:
            pieces[-1] = replace(pieces[-1], right=right, text=pieces[-1].text + character)
        else:
            pieces.append(piece)
    return pieces


def _drawings(page: pdfium.PdfPage, height: float) -> Iterator[Piece]:
    for drawing in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = drawing.get_bounds()
        yield Piece(left, height - top, right, height - bottom)


def _bands(pieces: list[Piece]) -> list[list[Piece]]:
    bands: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.top):
        if not bands or piece.top - max(other.bottom for other in bands[-1]) > WHITE_SPACE:
            bands.append([])
        bands[-1].append(piece)
    return bands


def _lines(pieces: list[Piece]) -> tuple[tuple[Piece, ...], ...]:
    lines: dict[int, list[Piece]] = {}
    for piece in sorted(pieces, key=lambda piece: piece.left):
        lines.setdefault(round(piece.bottom), []).append(piece)
    return tuple(tuple(lines[bottom]) for bottom in sorted(lines))
