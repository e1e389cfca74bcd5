"""Merges two copies of a store's file, ours and that of the results branch (see score/results_branch.py).

The same observations give the same bytes, in whatever order they came.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from proofboard.files.canonical import to_json_lines
from proofboard.observers.store import Row, whole_lines
from proofboard.problems import InputError, Problem


def rows_of(data: bytes | None, path: Path, *fields: str) -> dict[tuple[str, ...], Row]:
    """Parses JSON lines into rows, keyed by the values of `fields`. Of two rows with one key, the first stands."""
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


def _sorted_lines(rows: Iterable[tuple[tuple[str, ...], Row]]) -> bytes:
    return to_json_lines(row for _, row in sorted(rows, key=lambda pair: pair[0])).encode()


def merge_by_union(ours: bytes | None, theirs: bytes | None, path: Path, *fields: str) -> tuple[bytes, int, int, int]:
    """Merges two files by union. Where both have a row with the same `fields`, theirs stands.

    Returns the merged file, and how many rows only they have, only we have, and both have with different content.
    """
    own, other = rows_of(ours, path, *fields), rows_of(theirs, path, *fields)
    overruled = sum(own[key] != other[key] for key in own.keys() & other.keys())
    return (
        _sorted_lines((own | other).items()),
        len(other.keys() - own.keys()),
        len(own.keys() - other.keys()),
        overruled,
    )


def merge_changes(base: bytes | None, ours: bytes | None, theirs: bytes | None, path: Path) -> bytes:
    """Merges rows that can change or go, as failures do: takes theirs, and applies our changes since `base`."""
    before, own, other = (rows_of(data, path, "key") for data in (base, ours, theirs))
    merged = other | {key: own.get(key) for key in before.keys() | own.keys() if before.get(key) != own.get(key)}
    return _sorted_lines((key, row) for key, row in merged.items() if row)
