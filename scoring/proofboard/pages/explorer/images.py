"""Pages of documents as small images, within the benchmark's budget. No document is downloaded for them."""

import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from proofboard.board.benchmark import Benchmark
from proofboard.board.documents import cache
from proofboard.board.documents.document import Document
from proofboard.board.documents.downloads import downloading
from proofboard.files.atomic import write_file
from proofboard.files.limits import MB
from proofboard.pages.explorer.chunks import PageOf
from proofboard.problems import InputError, Problem, ServiceError, some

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
    absent: set[Path] = set()
    for name, page in wanted:
        if name is None or (document := benchmark.documents.get(name)) is None or not document.has_pages:
            continue
        file = f"{document.checksum[:24]}-{page}-{PIXELS}q{QUALITY}.webp"
        if data := _cached(file) or _kept(file, _rendered(document, page, absent)):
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


def _rendered(document: Document, number: int, absent: set[Path]) -> bytes:
    """Empty if it fails. A document that is not on this machine is added to `absent`, and not looked for again."""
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
    image.save(data := io.BytesIO(), "WEBP", quality=QUALITY, method=2)
    return data.getvalue()


def absent_documents(benchmark: Benchmark) -> Iterator[Problem]:
    """Those that the site is to show, and that are not on this machine."""
    wanted = benchmark.shows_documents and benchmark.settings.page_images_mb
    if names := [name for name, document in benchmark.documents.items() if wanted and not document.path.is_file()]:
        message = f"{benchmark.reference} may show blank pages, as this machine lacks {some(names)}"
        yield Problem(message, f"Run `proofboard documents {benchmark.reference}` before the build.")
