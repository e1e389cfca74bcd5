"""The images of items, as a model is shown them."""

import base64
import io
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from proofboard.board.documents.document import Document
from proofboard.board.documents.page_images import upright
from proofboard.problems import InputError, Problem, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_SIDE = 1024
"""Each image is sent with every review, so it is kept well under what hosted models allow."""
ROUGH_TOKENS = 1000


class Images:
    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self.data_url = lru_cache(maxsize=32)(self._data_url)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {document.checksum: name for name, document in self._documents.items()}

    def image(self, checksum: str) -> "Image":
        """Upright, and on white where it is transparent."""
        from PIL import Image

        path = self._documents[name := self._names[checksum]].file()
        try:
            image = upright(path)
        except (OSError, ValueError, Image.DecompressionBombError):
            message = f"the document {quoted(name)} cannot be read as an image, and reviewers are shown nothing else"
            raise InputError(Problem(message, "Give a PNG, JPEG or WebP file.", path)) from None
        image.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
        return image

    def _data_url(self, checksum: str) -> str:
        self.image(checksum).save(data := io.BytesIO(), "JPEG", quality=90)
        return "data:image/jpeg;base64," + base64.b64encode(data.getvalue()).decode()
