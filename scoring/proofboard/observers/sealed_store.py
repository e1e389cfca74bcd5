"""The observations of sealed versions. A key is a hash against which a guess could be checked, so it is sealed too.

They lie in batches, each encrypted whole. A batch that has been pushed never changes, and has a number that gives its
turn; of two rows with one key, the first stands. Whoever removes or renames a batch locks results/ meanwhile.
"""

import gzip
import json
import time
import uuid
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from proofboard.files import locks
from proofboard.files.age import SEALED, LockedError, decrypted, encrypted, known_keys
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json_lines
from proofboard.observers.store import FORMAT, Failure, Row, Store
from proofboard.problems import InputError, Problem

FOLDER, UNSHARED = "sealed", "unshared-"


class SealedStore(Store):
    def __init__(self, results: Path, recipient: str, keep: bool = True) -> None:
        super().__init__(results, keep)
        self._recipient, self._batches = recipient, results / FOLDER / _short(recipient)
        self._new: list[Row] = []
        self._singles: list[Path] = []

    def has(self, key: str) -> bool:
        return key in self._observations

    def row(self, key: str) -> Row | None:
        return self._observations.get(key)

    def place(self, key: str, filed_under: str | None = None) -> tuple[Path, int | None]:
        return self._batches, None

    def put(self, row: Row, paid: bool = False) -> None:
        self._observations.setdefault(row["key"], row)
        self._new.append(row)
        if paid and self.keep:
            self._singles.append(self._write([row]))

    def flush(self) -> None:
        self.save()

    def save(self) -> None:
        """Joins what was added into one batch."""
        if self._new and self.keep:
            self._write(self._new)
        if self._singles:
            with locks.locked(self.results):
                for path in self._singles:
                    path.unlink(missing_ok=True)
        self._new, self._singles = [], []

    def record_failures(self, changes: dict[str, Failure | None]) -> None:
        self.failures = {key: failure for key, failure in (self.failures | changes).items() if failure}
        if changes and self.keep:
            self._write({"format": FORMAT, "key": key, **vars(each or Failure("", 0))} for key, each in changes.items())

    @cached_property
    def _stored(self) -> list[Row]:
        if not self._batches.exists():
            return []
        with locks.locked(self.results, shared=True):
            return [row for path in sorted(self._batches.glob(f"*{SEALED}")) for row in _rows(path)]

    @cached_property
    def _observations(self) -> dict[str, Row]:
        return {row["key"]: row for row in reversed(self._stored) if "runs" not in row}

    def _read_failures(self) -> dict[str, Failure]:
        last = {row["key"]: Failure(row["kind"], row["runs"]) for row in self._stored if "runs" in row}
        return {key: failure for key, failure in last.items() if failure.runs}

    def _write(self, rows: Iterable[Row]) -> Path:
        data = gzip.compress(to_json_lines(rows).encode(), mtime=0)
        path = self._batches / f"{UNSHARED}{time.time_ns()}-{uuid.uuid4().hex[:8]}{SEALED}"
        write_file(path, encrypted(data, self._recipient), durable=True)
        return path


def _short(recipient: str) -> str:
    return recipient[4:20]


def _rows(batch: Path) -> list[Row]:
    try:
        rows = [json.loads(line) for line in gzip.decompress(decrypted(batch)).splitlines()]
    except LockedError:
        fix = "Restore it from a backup, or delete it and have its verdicts paid for again."
        fix = fix if batch.name.startswith(UNSHARED) else "Run `proofboard results pull`, which restores it."
        raise InputError(Problem("this batch of sealed observations is damaged", fix, batch)) from None
    if any(row["format"] != FORMAT for row in rows):
        raise InputError(Problem("is in a later format", "Upgrade Proofboard.", batch))
    return rows


def refuse_damaged(batches: Iterable[Path]) -> None:
    """As far as their keys are at hand."""
    known = set(map(_short, known_keys()))
    for batch in batches:
        if batch.parent.name in known:
            _rows(batch)


def sealed_stores(store: Store) -> dict[str, SealedStore]:
    """One for each key at hand, by its public half."""
    return {recipient: SealedStore(store.results, recipient, store.keep) for recipient in known_keys()}
