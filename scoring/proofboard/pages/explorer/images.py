"""Draws pages of documents as small images for the item explorer, within the benchmark's `page_images_mb`.

The images are kept in the user's cache. No document is downloaded for them.
"""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from proofboard.board.benchmark import Benchmark
from proofboard.board.documents import cache
from proofboard.board.documents.document import Document
from proofboard.board.documents.downloads import downloading
from proofboard.files.atomic import write_file
from proofboard.files.limits import MB
from proofboard.pages.explorer.chunks import DocumentPage
from proofboard.problems import InputError, Problem, ServiceError, some
from proofboard.workers import in_order

PIXELS, QUALITY = 1100, 35
"""The longer side, which is 94 dpi on A4, and WebP's quality: about the least at which small print can be read."""


class PageImage(NamedTuple):
    document: str
    page: int
    file: str
    data: bytes


def page_images(benchmark: Benchmark, wanted: Iterable[DocumentPage]) -> Iterator[PageImage]:
    """Yields the wanted pages in order, until the next would pass the budget. One that cannot be had is passed over."""
    budget = benchmark.settings.page_images_mb * MB
    if not (benchmark.shows_documents and budget):
        return
    documents = {name: document for name, document in benchmark.documents.items() if document.has_pages}
    drawable = [(name, page) for name, page in wanted if name is not None and name in documents]
    for image in in_order(partial(_page_image, documents, set()), drawable):
        budget -= len(image.data)
        if budget < 0:
            return
        if image.data:
            yield image


def _page_image(documents: Mapping[str, Document], absent: set[Path], wanted: tuple[str, int]) -> PageImage:
    name, page = wanted
    file = f"{documents[name].checksum[:24]}-{page}-{PIXELS}q{QUALITY}.webp"
    data = _read_cached(file)
    if not data and (data := _render_page(documents[name], page, absent)):
        _write_cached(file, data)
    return PageImage(name, page, file, data)


def _read_cached(file: str) -> bytes:
    """The image of that name in the cache, or no bytes if it is missing or cut short."""
    try:
        data = (cache.root() / "pages" / file).read_bytes()
    except OSError:
        return b""
    # A WebP file starts with its length, which tells one that was cut short.
    return data if int.from_bytes(data[4:8], "little") + 8 == len(data) else b""


def _write_cached(file: str, data: bytes) -> None:
    with suppress(OSError):
        write_file(cache.root() / "pages" / file, data)


def _render_page(document: Document, number: int, absent: set[Path]) -> bytes:
    """Draws a page as WebP, or returns no bytes if that fails.

    A document that is not on this machine is added to `absent`, and not looked for again.
    """
    from pypdfium2 import PdfiumError

    if document.path in absent:
        return b""
    try:
        with downloading(False):
            image = document.image(number, PIXELS)
    except ServiceError:
        absent.add(document.path)
        return b""
    except (PdfiumError, InputError):
        return b""
    data = io.BytesIO()
    image.save(data, "WEBP", quality=QUALITY, method=2)
    return data.getvalue()


def absent_documents(benchmark: Benchmark) -> Iterator[Problem]:
    """Yields a warning if documents whose pages the site is to show are not on this machine."""
    shows_pages = benchmark.shows_documents and benchmark.settings.page_images_mb
    if names := [name for name, document in benchmark.documents.items() if shows_pages and not document.path.is_file()]:
        message = f"{benchmark.reference} may show blank pages, as this machine lacks {some(names)}"
        yield Problem(message, f"Run `proofboard documents {benchmark.reference}` before the build.")
