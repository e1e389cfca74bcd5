"""Crops the part of a page that a citation or a clue points at, as an image for a model."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofboard.board.documents.document import Document
from proofboard.board.documents.page_images import FAINTEST_INK
from proofboard.observers.pdf import Page, Word
from proofboard.problems import ServiceError
from proofboard.queries import Box

if TYPE_CHECKING:
    from PIL.Image import Image

PAGE_PIXELS = 2200
"""A page's longer side, which is about 190 dpi on A4."""
LARGEST_SIDE = 1568
"""The longest side that a crop may have. Hosted models scale down or refuse anything larger."""
_SMALLEST_SIDE = 32
_CHINESE = re.compile(r"[\u3400-\u9fff]")


@dataclass(frozen=True)
class RenderedPage:
    """A page's image and its words, from which any number of crops can be cut."""

    name: str
    image: "Image"
    text: Page

    @classmethod
    def render(cls, document: Document, number: int, name: str) -> "RenderedPage":
        """Renders a document's page. Call it from one thread only, as PDFium is not thread-safe."""
        text = Page(()) if document.is_image else Page.read(document.file(), number)
        return cls(f"page {number} of {name}", document.image(number, PAGE_PIXELS), text)

    def data_url(self, box: Box, masks: Sequence[Box] = ()) -> str:
        """Crops the box, with the `masks` painted white, as a JPEG in a data URL.

        Raises `ServiceError` if the text in it renders blank.
        """
        from PIL import Image

        words = [word for word in self.text.words_in(box) if any(map(str.isalnum, word.text))]
        chinese = [word for word in words if _CHINESE.match(word.text)]
        # A font that is missing renders as nothing, with no error. Digits in another font may still show.
        if self._is_blank(words, 1) or self._is_blank(chinese, 0.5):
            raise ServiceError(f"text on {self.name} renders blank: install a font for it, such as fonts-noto-cjk")
        crop, (left, top, _, _) = self._crop(box), self._pixels(box)
        for x1, y1, x2, y2 in map(self._pixels, masks):
            crop.paste("white", (x1 - left, y1 - top, x2 - left, y2 - top))
        crop.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
        sheet = Image.new("RGB", (max(crop.width, _SMALLEST_SIDE), max(crop.height, _SMALLEST_SIDE)), "white")
        sheet.paste(crop)
        data = io.BytesIO()
        sheet.save(data, "JPEG", quality=90)
        return "data:image/jpeg;base64," + base64.b64encode(data.getvalue()).decode()

    def _crop(self, box: Box) -> "Image":
        return self.image.crop(self._pixels(box))

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        x1, y1, x2, y2 = (round(edge * side / 1000) for edge, side in zip(box, self.image.size * 2, strict=True))
        return x1, y1, max(x2, x1 + 1), max(y2, y1 + 1)

    def _is_blank(self, words: Sequence[Word], share: float) -> bool:
        """Whether at least that share of the words leaves no ink."""
        most_inked, inked = len(words) * (1 - share), 0
        for word in words:
            shades = self._crop(word.box).convert("L").tobytes()
            if max(shades) - min(shades) >= FAINTEST_INK:
                inked += 1
            if inked > most_inked:
                return False
        return bool(words)


def rough_image_tokens(box: Box) -> int:
    """Estimates a crop's tokens, on an upright A4 page and at a token for each 750 pixels."""
    width, height = (box[2] - box[0]) * PAGE_PIXELS / 1414, (box[3] - box[1]) * PAGE_PIXELS / 1000
    scale = min(1.0, LARGEST_SIDE / max(width, height, 1))
    return max(85, round(width * height * scale**2 / 750))
