"""Reads and writes frozen.json: what an open version has promised not to change, and what a closed one has published.

freezing.py decides what goes into it, and compares a version with it.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from proofboard.board.settings import FORMAT, Format
from proofboard.files.atomic import write_file
from proofboard.files.fields import Strict, is_unset
from proofboard.files.text import read_text
from proofboard.problems import InputError, Problem

FROZEN, STANDINGS, OBSERVATIONS = "frozen.json", "standings.json", "observations.json"
_BINARY = (".gz", ".age", ".parquet", ".xlsx")


class FrozenEntry(Strict):
    """An entry's file of predictions as it was when the version closed."""

    version: str
    """The version that the entry was submitted to."""
    file: str
    sha256: str
    box_order: str
    oracle: str = Field("", exclude_if=is_unset)
    """The hash of its oracle file, if the version published that test."""


class Closing(Strict):
    """What closing a version records: the release of Proofboard that did it, and the entries."""

    proofboard: str
    entries: dict[str, FrozenEntry]
    """The entries that were scored, by name."""
    unscored: list[str]


class Frozen(Strict):
    """The content of frozen.json: the frozen settings, and the hashes of files and documents by name."""

    format: Format = FORMAT
    settings: dict[str, Any]
    files: dict[str, str]
    documents: dict[str, str]
    closing: Closing | None = None
    scorer: dict[str, str] = Field(default_factory=dict)
    """The code that it was opened or closed with: each part's version or hash. Proofboard 0.2.0 recorded none."""

    @classmethod
    def read(cls, version: Path) -> "Frozen | None":
        """Reads frozen.json in a version's folder. A draft has none, and gives None."""
        if not (path := version / FROZEN).exists():
            return None
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable_error(path, error) from None

    def write(self, version: Path) -> None:
        text = json.dumps(self.model_dump(mode="json"), indent=1, ensure_ascii=False) + "\n"
        write_file(version / FROZEN, text, durable=True)


def unreadable_error(path: Path, error: ValidationError) -> InputError:
    """The error for a file that only Proofboard writes and that does not validate: it is damaged, or too new."""
    if any(detail["loc"] == ("format",) and detail["type"] == "value_error" for detail in error.errors()):
        return InputError(Problem("is in a later format", "Upgrade Proofboard.", path))
    is_derived = path.parents[2].name == "results"
    fix = "Delete it, and run `proofboard results pull`." if is_derived else "Restore it from git."
    return InputError(Problem("is damaged", fix, path))


def checkout_digest(path: Path) -> str:
    """The SHA-256 of a file with line feeds for line ends, as git may write others in a checkout on Windows."""
    return content_digest(path.name, path.read_bytes())


def content_digest(name: str, data: bytes) -> str:
    """The `checkout_digest` that a file of this name would have if it held `data`."""
    return hashlib.sha256(data if name.lower().endswith(_BINARY) else data.replace(b"\r\n", b"\n")).hexdigest()
