"""Joining two copies of a store's files. The same observations give the same bytes, in whatever order they came."""

import json
from collections.abc import Iterable
from pathlib import Path

from proofboard.files.canonical import to_json_lines
from proofboard.observers.store import Row, whole_lines
from proofboard.problems import InputError, Problem


def rows_of(data: bytes | None, path: Path, *fields: str) -> dict[tuple[str, ...], Row]:
    """By the values of some fields. Of two rows that share those, the first stands."""
    rows: dict[tuple[str, ...], Row] = {}
    for number, line in enumerate(whole_lines(data or b"").splitlines(), start=1):
        try:
            if line.strip():
                row = json.loads(line)
                rows.setdefault(tuple(str(row[field]) for field in fields), row)
        except (ValueError, KeyError, TypeError):
            fix = "Restore the file, or delete the line, here and on the results branch."
            raise InputError(Problem("this stored line is damaged", fix, path, number)) from None
    return rows


def _lines(rows: Iterable[tuple[tuple[str, ...], Row]]) -> bytes:
    return to_json_lines(row for _, row in sorted(rows, key=lambda pair: pair[0])).encode()


def united(ours: bytes | None, theirs: bytes | None, path: Path, *fields: str) -> tuple[bytes, int, int, int]:
    """The rows of both, with theirs standing; and how many only they have, only we have, and we have otherwise."""
    own, other = rows_of(ours, path, *fields), rows_of(theirs, path, *fields)
    overruled = sum(own[key] != other[key] for key in own.keys() & other.keys())
    return _lines((own | other).items()), len(other.keys() - own.keys()), len(own.keys() - other.keys()), overruled


def reconciled(base: bytes | None, ours: bytes | None, theirs: bytes | None, path: Path) -> bytes:
    """For rows that change and go, as failures do: theirs, with what we have changed since `base`."""
    before, own, other = (rows_of(data, path, "key") for data in (base, ours, theirs))
    merged = other | {key: own.get(key) for key in before.keys() | own.keys() if before.get(key) != own.get(key)}
    return _lines((key, row) for key, row in merged.items() if row)
