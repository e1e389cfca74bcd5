"""Reads the words of a PDF's page with their places, and finds the text under a cited box.

Boxes run from 0 to 1000 across and down the page as it is displayed.
"""

import ctypes
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from proofboard.board.documents.page_images import pdf_page
from proofboard.queries import Box

_SCALE = 1000
# PDFium maps to whole pixels, so ask for many more of them than a box has units.
_PIXELS = 1_000_000
# A box takes or leaves a word whole: clipping must not turn 1,200 into 200. Chinese has no spaces to go by.
_WORD = re.compile(r"([^\s\x02\u3000-\u9fff\uff0c]+\x02?|\S)(\s*)")


@dataclass(frozen=True)
class Region:
    """The text under a box, and the box's shares of the page's area and text, from 0 to 1."""

    text: str
    area_share: float = 0.0
    text_share: float = 0.0
    page_has_text: bool = True


class Word(NamedTuple):
    text: str
    gap: str
    """What follows the word: a space, a line break or nothing."""
    box: Box

    def lies_in(self, box: Box) -> bool:
        """Whether the word's centre is in the box."""
        x, y = (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2
        return box[0] <= x <= box[2] and box[1] <= y <= box[3]


@dataclass(frozen=True)
class Page:
    """The words of one page, in the order of its text layer."""

    words: tuple[Word, ...]

    @classmethod
    def read(cls, path: Path, number: int) -> "Page":
        return cls(_read_words(path, number))

    def words_in(self, box: Box) -> list[Word]:
        return [word for word in self.words if word.lies_in(box)]

    def region(self, box: Box) -> Region:
        """Collects the words whose centres lie in the box, and measures how much of the page it covers."""
        x1, y1, x2, y2 = (min(max(edge, 0), _SCALE) for edge in box)
        parts: list[str] = []
        gap, covered = "", 0
        for word in self.words:
            if word.lies_in(box):
                parts += [gap, word.text]
                gap = word.gap
                covered += len(word.text)
            elif gap != "\n":
                gap = word.gap or " "
        return Region(
            text="".join(parts).strip(),
            area_share=max(x2 - x1, 0) * max(y2 - y1, 0) / _SCALE**2,
            text_share=covered / max(sum(len(word.text) for word in self.words), 1),
            page_has_text=bool(self.words),
        )


def _read_words(path: Path, number: int) -> tuple[Word, ...]:
    from pypdfium2 import raw

    with pdf_page(path, number) as page:
        layer = page.get_textpage()
        codes = (raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars()))
        characters = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
        words = []
        x, y = ctypes.c_int(), ctypes.c_int()

        def displayed(across: float, up: float) -> tuple[float, float]:
            # The renderer's own mapping, so rotation, CropBox and MediaBox are as a reader sees them.
            raw.FPDF_PageToDevice(page, 0, 0, _PIXELS, _PIXELS, 0, across, up, x, y)
            return x.value * _SCALE / _PIXELS, y.value * _SCALE / _PIXELS

        for match in _WORD.finditer(characters):
            ends = [layer.get_charbox(index, loose=True) for index in (match.start(), match.end(1) - 1)]
            left, bottom, right, top = zip(*ends, strict=True)
            xs, ys = zip(displayed(min(left), min(bottom)), displayed(max(right), max(top)), strict=True)
            # PDFium writes a hyphen that ends a line as U+0002, and characters past U+FFFF as two halves.
            text = match[1].replace("\x02", "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if "\n" in match[2] or "\x02" in match[1]:
                gap = "\n"
            elif match[2]:
                gap = " "
            else:
                gap = ""
            words.append(Word(text, gap, (min(xs), min(ys), max(xs), max(ys))))
        return tuple(word for word in words if word.lies_in((0, 0, _SCALE, _SCALE)))
