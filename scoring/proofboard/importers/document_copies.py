"""Finds the maintainer's own files of a benchmark's documents, and measures each for the manifest."""

from pathlib import Path

from proofboard.board.documents.document import Document
from proofboard.board.documents.manifest import Listing, document_name
from proofboard.board.documents.page_images import PAGES
from proofboard.files.fields import as_text
from proofboard.importers.draft import Copy
from proofboard.problems import Fault, InputError, Problem, quoted


def files_in(folder: Path) -> dict[str, Path]:
    """Every file under a folder, by its relative path."""
    if not folder.is_dir():
        raise InputError(Problem("is not a folder", "Name the folder of PDFs with --documents.", folder))
    return {as_text(path.relative_to(folder).as_posix()): path for path in sorted(folder.rglob("*")) if path.is_file()}


def copy_of(name: str, path: Path, url: str | None = None) -> Copy:
    """A document's file with its listing: its checksum, size and number of pages."""
    document = Document(path)
    try:
        # A task that cites no pages may have sources in plain text, or an archive of anything.
        pages = document.pages if document.suffix in (".pdf", PAGES) else None
    except InputError as error:
        if document.suffix != PAGES:
            raise Fault(f"{quoted(name)} {error.problems[0].message}", error.problems[0].fix) from None
        pages = None
    size = path.stat().st_size
    return Copy(Listing(name=document_name(name), url=url, sha256=document.checksum, size=size, pages=pages), path)
