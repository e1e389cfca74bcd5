"""Reads pdf_source.csv, CiteVQA's list of PDFs, and checks the maintainer's copies against it."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from proofboard.files.fields import WebAddress
from proofboard.files.tables import read_table
from proofboard.importers.citevqa.rows import Pdf, absent_columns, parse_row
from proofboard.importers.document_copies import copy_of, files_in
from proofboard.importers.draft import Copy
from proofboard.problems import Fault, Problem, quoted, refuse, some

_ADDRESS = TypeAdapter[str](WebAddress)


def pdf_name(track_id: str) -> str:
    return f"{track_id}.pdf"


def read_pdfs(path: Path) -> tuple[dict[str, Pdf], list[Problem]]:
    """The listed PDFs by track id, and the problems of the faulty rows."""
    table = read_table(path, list(Pdf.model_fields))
    rows, problems = table.rows, table.problems
    refuse(absent_columns(rows, Pdf))
    pdfs: dict[str, Pdf] = {}
    places: dict[str, str] = {}
    for row in rows:
        if pdf := parse_row(row, Pdf, problems):
            first = places.setdefault(pdf.track_id, row.place)
            if pdfs.setdefault(pdf.track_id, pdf) != pdf:
                message = f"{quoted(pdf.track_id)} is also on {first}, with other values"
                problems.append(row.problem(Fault(message, "Keep one.", "track_id")))
    return pdfs, problems


def find_copies(pdfs: Iterable[Pdf], folder: Path, notes: list[str]) -> tuple[dict[str, Copy], dict[str, str]]:
    """The copies in `folder` that can be used, and why the others cannot, both by track id.

    Doubts about a usable copy are added to `notes`.
    """
    files = files_in(folder)
    copies, lacking, resized, unlinked = {}, {}, [], []
    for pdf in pdfs:
        name = pdf_name(pdf.track_id)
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
        if pdf.content_length not in (None, copy.listing.size):
            resized.append(name)
        if not copy.listing.url:
            unlinked.append(name)
    if resized:
        notes.append(f"These have CiteVQA's number of pages but another size, and may be revised: {some(resized)}.")
    if unlinked:
        notes.append(f"These have no http or https address, so others need a mirror to get them: {some(unlinked)}.")
    return copies, lacking


def _address(text: str) -> str | None:
    with suppress(ValidationError):
        return _ADDRESS.validate_python(text.replace(" ", "%20"))
    return None
