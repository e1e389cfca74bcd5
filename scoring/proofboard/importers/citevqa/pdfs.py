"""CiteVQA's list of PDFs, and the maintainer's copies of them."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from proofboard.files.fields import WebAddress
from proofboard.files.tables import read_table
from proofboard.importers.citevqa.rows import Pdf, absent_columns, typed
from proofboard.importers.document_copies import copy_of, files_in
from proofboard.importers.draft import Copy
from proofboard.problems import Fault, Problem, quoted, refuse, some

_ADDRESS = TypeAdapter[str](WebAddress)


def name_of(track_id: str) -> str:
    return f"{track_id}.pdf"


def read_pdfs(path: Path) -> tuple[dict[str, Pdf], list[Problem]]:
    table = read_table(path, list(Pdf.model_fields))
    rows, problems = table.rows, table.problems
    refuse(absent_columns(rows, Pdf))
    pdfs: dict[str, Pdf] = {}
    places: dict[str, str] = {}
    for row in rows:
        if pdf := typed(row, Pdf, problems):
            first = places.setdefault(pdf.track_id, row.place)
            if pdfs.setdefault(pdf.track_id, pdf) != pdf:
                message = f"{quoted(pdf.track_id)} is also on {first}, with other values"
                problems.append(row.problem(Fault(message, "Keep one.", "track_id")))
    return pdfs, problems


def find_copies(pdfs: Iterable[Pdf], folder: Path, notes: list[str]) -> tuple[dict[str, Copy], dict[str, str]]:
    """By track id, the copies that can be used, and why the others cannot."""
    files = files_in(folder)
    copies, lacking, resized, unlinked = {}, {}, [], []
    for pdf in pdfs:
        name = name_of(pdf.track_id)
        if name not in files:
            lacking[pdf.track_id] = f"{quoted(name)} is not in {folder.name}/"
            continue
        try:
            copy = copy_of(name, files[name], _address(pdf.url))
        except Fault as fault:
            # A link that has died often answers with a web page, which a downloader saves under the PDF's name.
            lacking[pdf.track_id] = fault.message
            continue
        if pdf.page_count not in (None, copy.listing.pages):
            # The gold's pages and boxes would point into another edition.
            lacking[pdf.track_id] = f"{quoted(name)} has {copy.listing.pages} pages, and CiteVQA's {pdf.page_count}"
            continue
        copies[pdf.track_id] = copy
        resized += [name] if pdf.content_length not in (None, copy.listing.size) else []
        unlinked += [] if copy.listing.url else [name]
    if resized:
        notes.append(f"These have CiteVQA's number of pages but another size, and may be revised: {some(resized)}.")
    if unlinked:
        notes.append(f"These have no http or https address, so others need a mirror to get them: {some(unlinked)}.")
    return copies, lacking


def _address(text: str) -> str | None:
    with suppress(ValidationError):
        return _ADDRESS.validate_python(text.replace(" ", "%20"))
    return None
