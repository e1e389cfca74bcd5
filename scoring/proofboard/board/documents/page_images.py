"""A document's pages as images, whether it is a PDF, one image, or a zip of images that are named by their pages."""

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

IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp", ".gif")
PAGES = ".zip"
_NUMBERED = re.compile(r"(?:(?P<document>.*?)(?:[-_/ ]+(?:p|pg|page)?[-_ ]?))?(?P<page>\d{1,6})", re.IGNORECASE)


def numbered(name: str) -> tuple[str, int] | None:
    """The document and the page that an image's path names, as report_4.png, report-page-4.png and report/4.png do."""
    path = PurePosixPath(name)
    found = path.suffix.lower() in IMAGES and _NUMBERED.fullmatch(name.removesuffix(path.suffix))
    return (found["document"] or "", int(found["page"])) if found else None


def bound(pages: Mapping[int, Path]) -> bytes:
    """One zip of the images as they are, with the same bytes every time."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for number, path in sorted(pages.items()):
            member = zipfile.ZipInfo(f"{number}{path.suffix.lower()}")
            member.create_system = 3
            archive.writestr(member, path.read_bytes())
    return data.getvalue()


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    from PIL import Image

    try:
        yield
    except (OSError, ValueError, zipfile.BadZipFile, Image.DecompressionBombError):
        fix = "Give a PNG, JPEG or WebP file, or a zip of them with names such as 1.png."
        raise InputError(Problem("cannot be read as images of pages", fix, path)) from None


def _members(archive: zipfile.ZipFile) -> dict[int, zipfile.ZipInfo]:
    members = (each for each in archive.infolist() if each.file_size <= limits.FILE_BYTES)
    return {page[1]: each for each in members if "__MACOSX" not in each.filename and (page := numbered(each.filename))}


def last_page(path: Path) -> int:
    """Of an image or a zip of them, which need not have every page before it."""
    from PIL import Image

    with _readable(path):
        if not zipfile.is_zipfile(path):
            Image.open(path).close()
            return 1
        with zipfile.ZipFile(path) as archive:
            return max(_members(archive))


def upright(file: Path | IO[bytes]) -> "Image":
    """Turned as its EXIF data says, and on white where it is transparent."""
    from PIL import Image, ImageOps

    with Image.open(file) as opened:
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


@contextmanager
def pdf_page(path: Path, number: int) -> Iterator["PdfPage"]:
    """With the fields of its form made part of it, as PDFium otherwise neither draws nor reads them."""
    import pypdfium2

    with pypdfium2.PdfDocument(path) as document:
        document.init_forms()
        if document.formenv:
            with closing(document[number - 1]) as page:
                pypdfium2.raw.FPDFPage_Flatten(page, pypdfium2.raw.FLAT_NORMALDISPLAY)
        with closing(document[number - 1]) as page:
            yield page


def pages_without_text(path: Path) -> list[int]:
    import pypdfium2

    def is_bare(page: "PdfPage") -> bool:
        with closing(page):
            return not page.get_textpage().get_text_bounded().strip()

    with pypdfium2.PdfDocument(path) as document:
        doubtful = [number for number, page in enumerate(document, 1) if is_bare(page)]
    found = []
    for number in doubtful:
        with pdf_page(path, number) as page:
            found += [number] * is_bare(page)
    return found


def has_ink(path: Path, number: int, box: Box = (0, 0, 1000, 1000)) -> bool:
    """Whether anything is drawn there on a page of a PDF."""
    image = page_image(path, number, 1000, is_image=False).convert("L")
    x1, y1, x2, y2 = (round(edge * side / 1000) for edge, side in zip(box, image.size * 2, strict=True))
    shades = image.crop((x1, y1, max(x2, x1 + 1), max(y2, y1 + 1))).tobytes()
    return max(shades) - min(shades) >= FAINTEST_INK


def page_image(path: Path, number: int, pixels: int, is_image: bool) -> "Image":
    """As a reader sees it, with `pixels` on its longer side. Call it from one thread, as PDFium is not thread-safe."""
    from PIL import Image, ImageOps

    if not is_image:
        with pdf_page(path, number) as page:
            image: Image.Image = page.render(scale=pixels / max(page.get_size())).to_pil().convert("RGB")
            return image
    with _readable(path):
        if not zipfile.is_zipfile(path):
            return ImageOps.contain(upright(path), (pixels, pixels))
        with zipfile.ZipFile(path) as archive:
            if (member := _members(archive).get(number)) is None:
                return Image.new("RGB", (round(pixels / 2**0.5), pixels), "white")
            return ImageOps.contain(upright(io.BytesIO(archive.read(member))), (pixels, pixels))
