"""Writes values as JSON, and hashes values and files, in one way for the whole package."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# Made once, as `json.dumps` with options makes another for each call, and there is a call for each observation.
_WRITTEN = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
_HASHED = json.JSONEncoder(sort_keys=True, check_circular=False, separators=(",", ":"))


def to_json(value: Any) -> str:
    return _WRITTEN.encode(value)


def to_json_lines(rows: Iterable[Any]) -> str:
    return "".join(to_json(row) + "\n" for row in rows)


def digest(value: Any) -> str:
    """A hash of a JSON value's meaning, which key order and line ends do not change."""
    return hashlib.sha256(_HASHED.encode(value).encode()).hexdigest()


def file_digest(path: Path) -> str:
    """The SHA-256 of a file's bytes, in hex."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
