"""frozen.json: what an open version has promised not to change, and what a closed one has published."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from proofboard.board.settings import FORMAT, Format
from proofboard.files.atomic import write_file
from proofboard.files.fields import Strict
from proofboard.files.text import read_text
from proofboard.problems import InputError, Problem

FROZEN, STANDINGS, OBSERVATIONS = "frozen.json", "standings.json", "observations.json"
_BINARY = (".gz", ".age", ".parquet", ".xlsx")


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
    scorer: dict[str, str] = Field(default_factory=dict)
    """What it was opened with, or closed with: each part's version or hash. Proofboard 0.2.0 recorded none."""

    @classmethod
    def read(cls, version: Path) -> "Frozen | None":
        if not (path := version / FROZEN).exists():
            return None
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable(path, error) from None

    def write(self, version: Path) -> None:
        text = json.dumps(self.model_dump(mode="json"), indent=1, ensure_ascii=False) + "\n"
        write_file(version / FROZEN, text, durable=True)


def unreadable(path: Path, error: ValidationError) -> InputError:
    """For a file that only Proofboard writes."""
    if any(detail["loc"] == ("format",) and detail["type"] == "value_error" for detail in error.errors()):
        return InputError(Problem("is in a later format", "Upgrade Proofboard.", path))
    is_derived = path.parents[2].name == "results"
    fix = "Delete it, and run `proofboard results pull`." if is_derived else "Restore it from git."
    return InputError(Problem("is damaged", fix, path))


def checkout_digest(path: Path) -> str:
    """The SHA-256 of a file with line feeds for line ends, as git may write others in a checkout on Windows."""
    return content_digest(path.name, path.read_bytes())


def content_digest(name: str, data: bytes) -> str:
    """The same, for what a file of that name would hold."""
    return hashlib.sha256(data if name.lower().endswith(_BINARY) else data.replace(b"\r\n", b"\n")).hexdigest()
