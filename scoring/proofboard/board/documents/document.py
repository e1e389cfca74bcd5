"""A document of a benchmark version: a PDF, images of pages, or a text.

A `Document` lies in a folder. A `ListedDocument` is known from a manifest, and is downloaded when its file is needed.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING
from urllib.parse import quote

from proofboard.board.documents import cache, downloads
from proofboard.board.documents.manifest import Listing
from proofboard.board.documents.page_images import IMAGES, PAGES, last_page, page_image
from proofboard.files.canonical import file_digest, to_json
from proofboard.problems import InputError, Problem, ServiceError, quoted, some

if TYPE_CHECKING:
    from PIL.Image import Image

_TEXTS = (".txt", ".md", ".html", ".htm", ".xml", ".json", ".csv", ".tex")


@dataclass(frozen=True)
class Document:
    """A document that lies in a folder."""

    path: Path

    def file(self) -> Path:
        """The document's path on this machine. Raises `ServiceError` if it cannot be had."""
        return self.path

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_image(self) -> bool:
        """Whether it is an image, or a zip with an image for each page."""
        return self.suffix in (*IMAGES, PAGES)

    @property
    def has_pages(self) -> bool:
        return self.suffix not in _TEXTS

    @cached_property
    def checksum(self) -> str:
        return file_digest(self.path)

    def text(self) -> str:
        """All of its text, which for a PDF is its text layer. An image has none."""
        if self.is_image:
            return ""
        if self.suffix != ".pdf":
            return self.file().read_text("utf-8", "replace")
        import pypdfium2

        with closing(pypdfium2.PdfDocument(self.file())) as pdf:
            return "\n".join(page.get_textpage().get_text_bounded() for page in pdf)

    def image(self, number: int, pixels: int) -> "Image":
        """The page `number`, counted from 1, with `pixels` on its longer side."""
        return page_image(self.file(), number, pixels, self.is_image)

    @cached_property
    def pages(self) -> int:
        """The number of its last page."""
        if self.is_image:
            return last_page(self.path)
        import pypdfium2

        try:
            pdf = pypdfium2.PdfDocument(self.path)
        except pypdfium2.PdfiumError as error:
            message = f"cannot be opened as a PDF ({str(error).rstrip('.')})"
            raise InputError(Problem(message, "Replace it with a whole, unlocked copy.", self.path)) from None
        try:
            return len(pdf)
        finally:
            pdf.close()


class ListedDocument(Document):
    """A document that a manifest lists. Only `file` needs the document itself, and downloads it if that is allowed."""

    def __init__(self, listing: Listing, mirror: str | None, needed_by: Iterable[str]) -> None:
        super().__init__(cache.place_of(listing))
        self.listing, self.mirror, self.needed_by = listing, mirror, tuple(needed_by)
        self.failure: str | None = None
        """Why no address gave the document. Once it is set, they are not asked again."""
        self._verified = False
        self._lock = Lock()

    @property
    def suffix(self) -> str:
        return Path(self.listing.name).suffix.lower()

    @cached_property
    def checksum(self) -> str:
        return self.listing.sha256

    @cached_property
    def pages(self) -> int:
        if self.listing.pages is None and self.suffix in IMAGES:
            return 1
        if self.listing.pages is None:
            message = f"the manifest gives no pages for {quoted(self.listing.name)}, and this task cites pages"
            raise InputError(Problem(message, "List a PDF, with the number of its pages."))
        return self.listing.pages

    def addresses(self) -> Iterator[tuple[str, str]]:
        """Each address in the order of trying, as what messages call it and its URL."""
        if self.mirror:
            yield "the mirror", f"{self.mirror.rstrip('/')}/{quote(self.listing.name)}"
        if self.listing.url:
            yield "its URL", self.listing.url

    def file(self) -> Path:
        name = quoted(self.listing.name)
        with self._lock:
            if not (self._verified or self.failure or cache.matches(self.listing, self.path)):
                if not downloads.is_allowed():
                    raise ServiceError(f"the document {name} is not on this machine: run `proofboard score`")
                self.failure = self._download()
            if self.failure:
                raise ServiceError(
                    f"the document {name} cannot be had: {self.failure}. It is needed by {some(self.needed_by)}. "
                    f"If it is gone for good, add to benchmark.yaml, or to its list: {exclude_line(self.needed_by)}"
                )
            self._verified = True
        return self.path

    def _download(self) -> str | None:
        """Tries each address in turn. Returns why none gave the document, or None once one has."""
        causes = []
        for place, url in self.addresses():
            try:
                downloads.download(self.listing, url)
            except ServiceError as error:
                causes.append(f"{place} {error}")
            else:
                return None
        return ", and ".join(causes) or "it has no URL, and the benchmark no mirror"


def exclude_line(ids: Iterable[str]) -> str:
    """The line of benchmark.yaml that leaves these items out."""
    return f"exclude: {to_json(list(dict.fromkeys(ids)))}"
