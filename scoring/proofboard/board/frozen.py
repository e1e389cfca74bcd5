"""frozen.json: what an open version has promised not to change, and what a closed one has published."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from proofboard.board.fields import Strict
from proofboard.board.settings import FORMAT, Format
from proofboard.board.text import read_text
from proofboard.board.writing import file_digest, write_file
from proofboard.problems import InputError, Problem

FROZEN, STANDINGS, OBSERVATIONS = "frozen.json", "standings.json", "observations.json"


class FrozenEntry(Strict):
    version: str
    """The one that it was submitted to."""
    file: str
    sha256: str
    box_order: str


class Closing(Strict):
    proofboard: str
    entries: dict[str, FrozenEntry]
    """Those that were scored."""
    unscored: list[str]


class Frozen(Strict):
    format: Format = FORMAT
    settings: dict[str, Any]
    files: dict[str, str]
    documents: dict[str, str]
    closing: Closing | None = None

    @classmethod
    def read(cls, version: Path) -> "Frozen | None":
        if not (path := version / FROZEN).exists():
            return None
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable(path, error) from None

    def write(self, version: Path) -> None:
        write_file(version / FROZEN, json.dumps(self.model_dump(mode="json"), indent=1, ensure_ascii=False) + "\n")


def unreadable(path: Path, error: ValidationError) -> InputError:
    """For a file that only Proofboard writes."""
    if any(detail["loc"] == ("format",) and detail["type"] == "value_error" for detail in error.errors()):
        return InputError(Problem("is in a later format", "Upgrade Proofboard.", path))
    return InputError(Problem("is damaged", "Restore it from git.", path))


def checkout_digest(path: Path) -> str:
    """The SHA-256 of a file with line feeds for line ends, as git may write others in a checkout on Windows."""
    if path.suffix.lower() in (".gz", ".age"):
        return file_digest(path)
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
