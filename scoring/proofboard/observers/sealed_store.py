"""Stores the observations of sealed versions in batches, each encrypted whole.

An observation's key is sealed too, since a guess at the gold could be checked against that hash. A batch that has been
pushed never changes, and has a number that gives its turn; of two rows with one key, the first stands. Whoever removes
or renames a batch locks results/ meanwhile.
"""

import gzip
import json
import time
import uuid
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from proofboard.files import locks
from proofboard.files.age import SEALED, LockedError, decrypt, encrypt, known_keys
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json_lines
from proofboard.observers.store import FORMAT, Failure, Row, Store
from proofboard.problems import InputError, Problem

FOLDER, UNSHARED = "sealed", "unshared-"


class SealedStore(Store):
    """The observations and failures that are encrypted to one public key, `recipient`."""

    def __init__(self, results: Path, recipient: str, keep: bool = True) -> None:
        super().__init__(results, keep)
        self._recipient, self._batch_folder = recipient, results / FOLDER / _folder_name(recipient)
        self._new_rows: list[Row] = []
        self._single_batches: list[Path] = []
        """A batch for each paid reply, written as it came. `save` replaces them by one."""

    def has(self, key: str) -> bool:
        return key in self._observations

    def row(self, key: str) -> Row | None:
        return self._observations.get(key)

    def place(self, key: str, filed_under: str | None = None) -> tuple[Path, int | None]:
        return self._batch_folder, None

    def put(self, row: Row, paid: bool = False) -> None:
        self._observations.setdefault(row["key"], row)
        self._new_rows.append(row)
        if paid and self.keep:
            self._single_batches.append(self._write([row]))

    def flush(self) -> None:
        self.save()

    def save(self) -> None:
        """Writes all that was added since the last save as one batch."""
        if self._new_rows and self.keep:
            self._write(self._new_rows)
        if self._single_batches:
            with locks.locked(self.results):
                for path in self._single_batches:
                    path.unlink(missing_ok=True)
        self._new_rows, self._single_batches = [], []

    def record_failures(self, changes: dict[str, Failure | None]) -> None:
        self.failures = {key: failure for key, failure in (self.failures | changes).items() if failure}
        if changes and self.keep:
            self._write({"format": FORMAT, "key": key, **vars(each or Failure("", 0))} for key, each in changes.items())

    @cached_property
    def _stored_rows(self) -> list[Row]:
        """The rows of all batches, in order. A row with "runs" is a failure, and any other is an observation."""
        if not self._batch_folder.exists():
            return []
        with locks.locked(self.results, shared=True):
            return [row for path in sorted(self._batch_folder.glob(f"*{SEALED}")) for row in _read_batch(path)]

    @cached_property
    def _observations(self) -> dict[str, Row]:
        return {row["key"]: row for row in reversed(self._stored_rows) if "runs" not in row}

    def _read_failures(self) -> dict[str, Failure]:
        last = {row["key"]: Failure(row["kind"], row["runs"]) for row in self._stored_rows if "runs" in row}
        return {key: failure for key, failure in last.items() if failure.runs}

    def _write(self, rows: Iterable[Row]) -> Path:
        data = gzip.compress(to_json_lines(rows).encode(), mtime=0)
        path = self._batch_folder / f"{UNSHARED}{time.time_ns()}-{uuid.uuid4().hex[:8]}{SEALED}"
        write_file(path, encrypt(data, self._recipient), durable=True)
        return path


def _folder_name(recipient: str) -> str:
    return recipient[4:20]


def _read_batch(batch: Path) -> list[Row]:
    try:
        rows = [json.loads(line) for line in gzip.decompress(decrypt(batch)).splitlines()]
    except LockedError:
        if batch.name.startswith(UNSHARED):
            fix = "Restore it from a backup, or delete it and have its verdicts paid for again."
        else:
            fix = "Run `proofboard results pull`, which restores it."
        raise InputError(Problem("this batch of sealed observations is damaged", fix, batch)) from None
    if any(row["format"] != FORMAT for row in rows):
        raise InputError(Problem("is in a later format", "Upgrade Proofboard.", batch))
    return rows


def refuse_damaged(batches: Iterable[Path]) -> None:
    """Raises `InputError` if a batch cannot be read. A batch whose private key is not at hand is skipped."""
    known = set(map(_folder_name, known_keys()))
    for batch in batches:
        if batch.parent.name in known:
            _read_batch(batch)


def sealed_stores(store: Store) -> dict[str, SealedStore]:
    """Opens a sealed store beside `store` for each private key at hand, and returns them by public key."""
    return {recipient: SealedStore(store.results, recipient, store.keep) for recipient in known_keys()}
