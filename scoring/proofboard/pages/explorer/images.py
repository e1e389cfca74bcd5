"""Pages of documents as small images, within the benchmark's budget. No document is downloaded for them."""

import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from proofboard.board import cache
from proofboard.board.benchmark import Benchmark
from proofboard.board.documents import Document
from proofboard.board.downloads import downloading
from proofboard.board.limits import MB
from proofboard.board.writing import write_file
from proofboard.pages.explorer.chunks import PageOf
from proofboard.problems import Problem, ServiceError, some

PIXELS, QUALITY = 1100, 35
"""The longer side, which is 94 dpi on A4, and WebP's quality: about the least at which small print can be read."""


class PageImage(NamedTuple):
    document: str
    page: int
    file: str
    data: bytes


def page_images(benchmark: Benchmark, wanted: Iterable[PageOf]) -> Iterator[PageImage]:
    """In the order given, until the next would pass the budget. A page that cannot be had is passed over."""
    left = benchmark.settings.page_images_mb * MB
    if not (benchmark.shows_documents and left):
        return
    with closing(_Renderer()) as renderer:
        for name, page in wanted:
            if name is None or (document := benchmark.documents.get(name)) is None:
                continue
            file = f"{document.checksum[:24]}-{page}-{PIXELS}q{QUALITY}.webp"
            if data := _cached(file) or _kept(file, renderer.render(document, page)):
                if (left := left - len(data)) < 0:
                    return
                yield PageImage(name, page, file, data)


def _cached(file: str) -> bytes:
    try:
        data = (cache.root() / "pages" / file).read_bytes()
    except OSError:
        return b""
    # A WebP file starts with its length, which tells one that was cut short.
    return data if int.from_bytes(data[4:8], "little") + 8 == len(data) else b""


def _kept(file: str, data: bytes) -> bytes:
    if data:
        with suppress(OSError):
            write_file(cache.root() / "pages" / file, data)
    return data


class _Renderer:
    """Keeps the last document open, since an item's pages mostly come from one."""

    def __init__(self) -> None:
        self._open = ExitStack()
        self._path: Path | None = None
        self._absent: set[Path] = set()

    def close(self) -> None:
        self._open.close()
        self._path = None

    def render(self, document: Document, number: int) -> bytes:
        """As a reader sees it, turned and cropped, which is what boxes are measured on. Empty if it fails."""
        import pypdfium2

        if document.path in self._absent:
            return b""
        try:
            if document.path != self._path:
                self.close()
                with downloading(False):
                    self._pdf = self._open.enter_context(pypdfium2.PdfDocument(document.file()))
                self._path = document.path
            with closing(self._pdf[number - 1]) as page:
                image = page.render(scale=PIXELS / max(page.get_size())).to_pil().convert("RGB")
        except (ServiceError, pypdfium2.PdfiumError):
            if self._path is None:
                self._absent.add(document.path)
            return b""
        image.save(data := io.BytesIO(), "WEBP", quality=QUALITY, method=2)
        return data.getvalue()


def absent_documents(benchmark: Benchmark) -> Iterator[Problem]:
    """Those that the site is to show, and that are not on this machine."""
    wanted = benchmark.shows_documents and benchmark.settings.page_images_mb
    if names := [name for name, document in benchmark.documents.items() if wanted and not document.path.is_file()]:
        message = f"{benchmark.reference} may show blank pages, as this machine lacks {some(names)}"
        yield Problem(message, f"Run `proofboard documents {benchmark.reference}` before the build.")
