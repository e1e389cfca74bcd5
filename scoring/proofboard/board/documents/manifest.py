"""Reads a manifest, which lists the documents that a board does not hold, with the address and checksum of each."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, ValidationError

from proofboard.board.rows import folded, too_many_errors
from proofboard.files import limits
from proofboard.files.fields import FilledText, Keyword, Strict, WebAddress, as_text
from proofboard.files.records import read_records
from proofboard.files.validation import faults
from proofboard.problems import Fault, Problem, quoted, refuse

MANIFEST = "documents.jsonl"

_Blank = BeforeValidator(lambda value: as_text(value) or None)


def document_name(text: str) -> str:
    """Checks that a document's name stays inside a folder on every system, as `fetch` writes it on a team's machine."""
    if re.search(r"[\\:\x00-\x1f]", text) or {"", ".", ".."} & set(text.split("/")):
        raise Fault(f"{quoted(text)} is not a plain file name", 'Give one such as "report.pdf" or "2024/report.pdf".')
    return text


def _checksum(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", text):
        raise Fault(f"{quoted(text)} is not a SHA-256 checksum", "Give the 64 characters that sha256sum prints.")
    return text


class Listing(Strict):
    """One row of a manifest."""

    name: Annotated[FilledText, AfterValidator(document_name)] = Field(description="the name that items use")
    url: Annotated[WebAddress | None, _Blank] = Field(None, description="the document's address")
    sha256: Annotated[str, Keyword, AfterValidator(_checksum)] = Field(description="the file's SHA-256 checksum")
    size: int = Field(gt=0, description="the file's size in bytes")
    pages: Annotated[PositiveInt | None, _Blank] = Field(None, description="the number of pages, for a PDF")

    def record(self) -> dict[str, Any]:
        """The row as a manifest holds it."""
        return self.model_dump(exclude_none=True)


def read_manifest(path: Path) -> dict[str, Listing]:
    """A manifest's rows by the documents' names. Refuses a manifest with a bad or repeated row."""
    records, problems = read_records(path, ["name"])
    listings: dict[str, Listing] = {}
    for record in records:
        line = record.line
        try:
            listing = Listing.model_validate(folded(record.values))
        except ValidationError as error:
            problems += [fault.at(path, line) for _, fault in faults(error, Listing)]
        else:
            if listings.setdefault(listing.name, listing) is not listing:
                problems.append(Problem(f"{quoted(listing.name)} is listed twice", "Keep one.", path, line, "name"))
        if len(problems) >= limits.BAD_ROWS:
            raise too_many_errors(path, problems)
    refuse(problems)
    return listings
