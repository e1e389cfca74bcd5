"""The PDFs of a benchmark version."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from proofboard.board.writing import file_digest
from proofboard.problems import InputError, Problem


@dataclass(frozen=True)
class Document:
    path: Path

    def file(self) -> Path:
        """The document on this machine."""
        return self.path

    @cached_property
    def checksum(self) -> str:
        return file_digest(self.path)

    @cached_property
    def pages(self) -> int:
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
