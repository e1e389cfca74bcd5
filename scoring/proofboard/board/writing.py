"""Writing files and folders so that a reader, or a crash, finds the old state or the new one and nothing between."""

import hashlib
import json
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Made once, as `json.dumps` with options makes another for each call, and there is a call for each observation.
_WRITTEN = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
_HASHED = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


def to_json(value: Any) -> str:
    return _WRITTEN.encode(value)


def to_json_lines(rows: Iterable[Any]) -> str:
    return "".join(to_json(row) + "\n" for row in rows)


def digest(value: Any) -> str:
    """A hash of a JSON value's meaning, which key order and line ends do not change."""
    return hashlib.sha256(_HASHED.encode(value).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _beside(path: Path) -> Path:
    # The leading dot hides it from everything that lists a board.
    return path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")


def write_file(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _beside(path)
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `path`, and of anything there, if the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, old = _beside(path), _beside(path)
    draft.mkdir()
    try:
        yield draft
        if path.exists():
            path.rename(old)
        try:
            draft.rename(path)
        except OSError:
            if old.exists():
                old.rename(path)
            raise
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
