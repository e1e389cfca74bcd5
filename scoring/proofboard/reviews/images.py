"""Loads the items' images in the form in which reviewers and CLIP are shown them."""

import base64
import io
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from proofboard.board.documents.document import Document
from proofboard.board.documents.page_images import open_upright
from proofboard.problems import InputError, Problem, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_SIDE = 1024
"""An image's longest side in pixels. It is sent with every review, so this is well under what hosted models allow."""
ROUGH_TOKENS = 1000
"""The tokens that an estimate counts for one image."""


class Images:
    """A benchmark's images by checksum, as pixels or as JPEG data URLs."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self.data_url = lru_cache(maxsize=32)(self._data_url)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {document.checksum: name for name, document in self._documents.items()}

    def image(self, checksum: str) -> "Image":
        """Loads an image: upright, scaled down to fit, and on white where it is transparent."""
        from PIL import Image

        name = self._names[checksum]
        path = self._documents[name].file()
        try:
            image = open_upright(path)
        except (OSError, ValueError, Image.DecompressionBombError):
            message = f"the document {quoted(name)} cannot be read as an image, and reviewers are shown nothing else"
            raise InputError(Problem(message, "Give a PNG, JPEG or WebP file.", path)) from None
        image.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
        return image

    def _data_url(self, checksum: str) -> str:
        data = io.BytesIO()
        self.image(checksum).save(data, "JPEG", quality=90)
        return "data:image/jpeg;base64," + base64.b64encode(data.getvalue()).decode()
