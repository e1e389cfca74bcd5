"""Renders a document's pages, whether it is a PDF, one image, or a zip of images that are named by their pages."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING

from proofboard.files import limits
from proofboard.problems import InputError, Problem
from proofboard.queries import Box

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfPage

FAINTEST_INK = 16
"""The least difference between two shades of grey, from 0 to 255, that counts as something drawn."""

IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp", ".gif")
PAGES = ".zip"
"""The suffix of a document that has an image for each page."""
_NUMBERED = re.compile(r"(?:(?P<document>.*?)(?:[-_/ ]+(?:p|pg|page)?[-_ ]?))?(?P<page>\d{1,6})", re.IGNORECASE)


def parse_page_name(name: str) -> tuple[str, int] | None:
    """The document and the page that an image's path names, as report_4.png, report-page-4.png and report/4.png do."""
    path = PurePosixPath(name)
    if path.suffix.lower() not in IMAGES:
        return None
    match = _NUMBERED.fullmatch(name.removesuffix(path.suffix))
    return (match["document"] or "", int(match["page"])) if match else None


def zip_pages(pages: Mapping[int, Path]) -> bytes:
    """Zips the images of a document's pages as they are, with the same bytes every time."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number, path in sorted(pages.items()):
            member = zipfile.ZipInfo(f"{number}{path.suffix.lower()}")
            member.create_system = 3
            archive.writestr(member, path.read_bytes())
    return data.getvalue()


@contextmanager
def _reading_images(path: Path) -> Iterator[None]:
    """Turns a failure to read an image or a zip inside the block into a problem of that file."""
    from PIL import Image

    try:
        yield
    except (OSError, ValueError, zipfile.BadZipFile, Image.DecompressionBombError):
        fix = "Give a PNG, JPEG or WebP file, or a zip of them with names such as 1.png."
        raise InputError(Problem("cannot be read as images of pages", fix, path)) from None


def _page_members(archive: zipfile.ZipFile) -> dict[int, zipfile.ZipInfo]:
    """The images in a zip by their page numbers, without those past the limit of size and macOS's own copies."""
    members = {}
    for member in archive.infolist():
        if member.file_size > limits.FILE_BYTES or "__MACOSX" in member.filename:
            continue
        if named := parse_page_name(member.filename):
            _, page = named
            members[page] = member
    return members


def last_page(path: Path) -> int:
    """The number of the last page of an image, or of a zip of them, which need not have every page before it."""
    from PIL import Image

    with _reading_images(path):
        if not zipfile.is_zipfile(path):
            Image.open(path).close()
            return 1
        with zipfile.ZipFile(path) as archive:
            return max(_page_members(archive))


def open_upright(file: Path | IO[bytes]) -> "Image":
    """Opens an image, turned as its EXIF data says, and on white where it is transparent."""
    from PIL import Image, ImageOps

    with Image.open(file) as opened:
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


@contextmanager
def pdf_page(path: Path, number: int) -> Iterator["PdfPage"]:
    """Opens a PDF's page with its form's fields made part of it, as PDFium otherwise neither draws nor reads them."""
    import pypdfium2

    with pypdfium2.PdfDocument(path) as document:
        document.init_forms()
        if document.formenv:
            with closing(document[number - 1]) as page:
                pypdfium2.raw.FPDFPage_Flatten(page, pypdfium2.raw.FLAT_NORMALDISPLAY)
        with closing(document[number - 1]) as page:
            yield page


def pages_without_text(path: Path) -> list[int]:
    """The numbers of a PDF's pages that have no text, not even in the fields of a form."""
    import pypdfium2

    def is_bare(page: "PdfPage") -> bool:
        with closing(page):
            return not page.get_textpage().get_text_bounded().strip()

    with pypdfium2.PdfDocument(path) as document:
        doubtful = [number for number, page in enumerate(document, 1) if is_bare(page)]
    bare = []
    for number in doubtful:
        with pdf_page(path, number) as page:
            if is_bare(page):
                bare.append(number)
    return bare


def has_ink(path: Path, number: int, box: Box = (0, 0, 1000, 1000)) -> bool:
    """Whether anything is drawn inside a box on a page of a PDF."""
    image = page_image(path, number, 1000, is_image=False).convert("L")
    x1, y1, x2, y2 = (round(edge * side / 1000) for edge, side in zip(box, image.size * 2, strict=True))
    shades = image.crop((x1, y1, max(x2, x1 + 1), max(y2, y1 + 1))).tobytes()
    return max(shades) - min(shades) >= FAINTEST_INK


def page_image(path: Path, number: int, pixels: int, is_image: bool) -> "Image":
    """A page as a reader sees it, with `pixels` on its longer side. A page that a zip lacks is white.

    Call it from one thread, as PDFium is not thread-safe.
    """
    from PIL import Image, ImageOps

    if not is_image:
        with pdf_page(path, number) as page:
            image: Image.Image = page.render(scale=pixels / max(page.get_size())).to_pil().convert("RGB")
            return image
    if (stored := stored_image(path, number)) is None:
        return Image.new("RGB", (round(pixels / 2**0.5), pixels), "white")
    return ImageOps.contain(stored, (pixels, pixels))


def stored_image(path: Path, number: int) -> "Image | None":
    """A page of an image or of a zip of them, at its own size. None if the zip lacks that page."""
    with _reading_images(path):
        if not zipfile.is_zipfile(path):
            return open_upright(path)
        with zipfile.ZipFile(path) as archive:
            member = _page_members(archive).get(number)
            return open_upright(io.BytesIO(archive.read(member))) if member else None
