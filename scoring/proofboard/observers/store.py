"""Stores each observation under a hash of all that went into it, so that it is never asked for again.

Observations are spread over JSON lines files by the start of their key, and sorted by key. Git joins two versions of
such a file by keeping the lines of both; of two lines with one key, the first stands. Sealed versions have their own
store, in sealed_store.py.
"""

import shutil
import tempfile
import uuid
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from pydantic_core import from_json

from proofboard.files.atomic import errors_naming, make_durable, write_file
from proofboard.files.canonical import digest, to_json, to_json_lines
from proofboard.observers.contract import Observer
from proofboard.problems import InputError, Problem
from proofboard.queries import Observation, Query
from proofboard.source_code import scorer_digest

FORMAT = 1

FOLDER, FAILURES, MODELS = "observations", "failures", "models"

_NEEDED_DISK_BYTES = 1 << 18
"""Bytes that the disk must take before anything is paid for: about the replies that can be under way at once."""

Row = dict[str, Any]
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Failure:
    """How a query failed, and in how many runs in a row it has failed that way."""

    kind: str
    runs: int


def key_of(observer: Observer, query: Query) -> str:
    """The key of an observation: a hash of the observer's recipe and of the query's type and fields.

    A free observer's keys also hash the code and its libraries, so that no ranking mixes the replies of two scorers.
    """
    code = [scorer_digest(type(observer))] if observer.free else []
    return digest([observer.recipe(query), type(query).__name__, vars(query), *code])[:32]


def _observation(row: Row) -> Observation:
    return Observation(float(row["score"]), row["reason"], tuple(row.get("texts", ())), row.get("model", ""))


def _checked_key(row: Row) -> str:
    """Returns a row's key, and raises if the row is not a whole observation."""
    _observation(row)
    return str(row["key"])


def _line(row: Row) -> bytes:
    return to_json(row).encode()


def _join_lines(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


class Store:
    """The files under results/observations/: observations, failures, and the names of the models that answered.

    Without `keep`, what is added is known to this object only, and nothing is written.
    """

    def __init__(self, results: Path, keep: bool = True) -> None:
        self.results, self.keep, self._folder = results, keep, results / FOLDER
        # Rows are held as lines, since a large board has millions, and parsed rows take several times the memory.
        self._shards: dict[str, dict[str, bytes]] = {}
        self._unwritten: dict[str, list[bytes]] = {}
        self._unsorted: set[str] = set()
        self._appended = self._folder / ".appended"
        """A folder that names each file with lines out of order, for the next run if this one is killed."""
        self._lock = FileLock(self._folder / ".lock")
        self._free_recipes: set[str] = set()
        """The recipes that this run knows to cost nothing."""
        self._overruled_marker = self._folder / ".overruled"
        self._opened_after = self._last_overruling()

    def scratch(self) -> "Store":
        """Returns a store that keeps nothing, and starts from the files that this one has read."""
        store = Store(self.results, keep=False)
        store._shards = {prefix: dict(shard) for prefix, shard in self._shards.items()}
        return store

    @contextmanager
    def spending(self, waiting: Callable[[], None]) -> Iterator[None]:
        """Holds the lock on spending, and checks that the disk has room. Calls `waiting` if another run holds it.

        A run takes it before it reads anything, since two runs would pay for the same queries.
        """
        if not self.keep:
            yield
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._folder / ".spending.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            waiting()
            lock.acquire()
        try:
            with errors_naming(self._folder), tempfile.TemporaryFile(dir=self._folder) as trial:
                trial.write(bytes(_NEEDED_DISK_BYTES))
            yield
        finally:
            lock.release()

    @property
    def is_overruled(self) -> bool:
        """Whether observations that it may have read have since given way to those that were pushed first."""
        return self._last_overruling() != self._opened_after

    def overrule(self) -> None:
        """Tells the runs under way that local observations have given way to those that were pushed first."""
        write_file(self._overruled_marker, uuid.uuid4().hex)

    def get(self, key: str) -> Observation | None:
        return _observation(row) if (row := self.row(key)) else None

    def has(self, key: str) -> bool:
        return key in self._shard(key[:2])

    def row(self, key: str) -> Row | None:
        return from_json(line) if (line := self._shard(key[:2]).get(key)) else None

    def place(self, key: str, filed_under: str | None = None) -> tuple[Path, int | None]:
        """The file and line of an observation."""
        path = self._path((filed_under or key)[:2])
        lines = path.read_bytes().splitlines() if path.exists() else []
        return path, next((number for number, line in enumerate(lines, start=1) if key.encode() in line), None)

    def rows(self) -> Iterator[Row]:
        for path in sorted(self._folder.glob("??.jsonl")):
            yield from map(from_json, self._shard(path.stem).values())

    def add(self, key: str, recipe: str, observation: Observation, paid: bool = False) -> None:
        """Stores a new observation. `recipe` says which observer made it, and how."""
        row = {"format": FORMAT, "key": key, "observer": recipe, "score": float(observation.score)}
        row |= {"reason": observation.reason}
        if observation.texts:
            row["texts"] = observation.texts
        if observation.model:
            row["model"] = observation.model
        if not paid:
            self._free_recipes.add(recipe)
        self.put(row, paid)

    def put(self, row: Row, paid: bool = False) -> None:
        """Stores a row. A paid one is on disk when this returns, and any other waits for `flush` or `save`."""
        prefix, line = row["key"][:2], _line(row)
        self._shard(prefix).setdefault(row["key"], line)
        self._unsorted.add(prefix)
        if paid and self.keep:
            self._append_to_shards({prefix: [line]}, durable=True)
        elif self.keep:
            self._unwritten.setdefault(prefix, []).append(line)

    def flush(self) -> None:
        """Appends what was added. Unlike `save`, this takes no longer as the store grows."""
        if self._unwritten:
            self._append_to_shards(self._unwritten, durable=False)
            self._unwritten = {}

    def save(self) -> None:
        """Writes what was added, in order. Where another run has stored the same observation, its reply stands."""
        if not (self.keep and (self._unsorted or self._appended.exists())):
            return
        with self.locked():
            for prefix in sorted(self._unsorted | {path.name for path in self._appended.glob("??")}):
                shard = self._shards[prefix] = self._shards.get(prefix, {}) | self._read_shard(prefix)
                data = _join_lines(shard[key] for key in sorted(shard))
                free = sum(data.count(_line({"observer": recipe})[1:-1]) for recipe in self._free_recipes)
                write_file(self._path(prefix), data, durable=free < len(shard))
            shutil.rmtree(self._appended, ignore_errors=True)
        self._unwritten.clear()
        self._unsorted.clear()

    @cached_property
    def failures(self) -> dict[str, Failure]:
        """The failures, by key, of the queries whose last attempt got an unusable reply."""
        return self._read_failures()

    def record_failures(self, changes: dict[str, Failure | None]) -> None:
        """Records each key's new failure, or forgets its old one where the change is None."""
        if not changes:
            return
        if not self.keep:
            self.failures = {key: failure for key, failure in (self.failures | changes).items() if failure}
            return
        with self.locked():
            self.failures = {key: failure for key, failure in (self._read_failures() | changes).items() if failure}
            rows = [{"format": FORMAT, "key": key, **vars(failure)} for key, failure in sorted(self.failures.items())]
            if rows:
                write_file(self._path(FAILURES), to_json_lines(rows))
            else:
                self._path(FAILURES).unlink(missing_ok=True)

    @cached_property
    def models(self) -> dict[str, list[str]]:
        """For each model that has been asked, the names under which its server may answer."""
        names: dict[str, list[str]] = {}
        for asked, answered in self._read(MODELS, lambda row: (str(row["asked"]), str(row["answered"]))):
            names.setdefault(asked, []).append(answered)
        return names

    def pin_model(self, asked: str, answered: str) -> bool:
        """Whether `answered` is the name that this model's server gave before. The first such name is recorded."""
        if asked not in self.models:
            self.models[asked] = [answered]
            if self.keep:
                with self.locked():
                    line = _line({"format": FORMAT, "asked": asked, "answered": answered})
                    self._append(MODELS, [line], durable=True)
        return answered in self.models[asked]

    def _last_overruling(self) -> bytes:
        return self._overruled_marker.read_bytes() if self._overruled_marker.exists() else b""

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.jsonl"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Holds the lock on writing. On first use, it writes the folder's settings for git."""
        if not (self._folder / ".gitignore").exists():
            write_file(self._folder / ".gitattributes", "*.jsonl merge=union eol=lf\n")
            write_file(self._folder / ".gitignore", "*.lock\n*.tmp\n")
        with self._lock:
            yield

    def _append_to_shards(self, lines: dict[str, list[bytes]], durable: bool) -> None:
        with self.locked():
            self._appended.mkdir(exist_ok=True)
            marked = {path.name for path in self._appended.iterdir()}
            for prefix in lines:
                if prefix not in marked:
                    (self._appended / prefix).touch()
                self._append(prefix, lines[prefix], durable)

    def _append(self, name: str, lines: Iterable[bytes], durable: bool) -> None:
        """Appends lines to a file, after it has ended or dropped an unfinished last line. The caller holds the lock."""
        with errors_naming(path := self._path(name)), path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            if file.read(1) not in (b"", b"\n"):
                file.seek(0)
                data = file.read()
                whole = whole_lines(data)
                file.truncate(len(whole))
                if whole == data:
                    file.write(b"\n")
            file.write(_join_lines(lines))
            if durable:
                make_durable(file)

    def _shard(self, prefix: str) -> dict[str, bytes]:
        """The lines, by key, of the file for the keys that start with `prefix`. It is read on first use."""
        if prefix not in self._shards:
            shard = self._shards[prefix] = self._read_shard(prefix)
            # Git leaves a file out of order when it has joined two versions of it.
            if list(shard) != sorted(shard):
                self._unsorted.add(prefix)
        return self._shards[prefix]

    def _read_shard(self, prefix: str) -> dict[str, bytes]:
        known = {line: key for key, line in self._shards.get(prefix, {}).items()}
        shard: dict[str, bytes] = {}
        for number, line in self._lines(prefix):
            shard.setdefault(known.get(line) or self._parse_line(prefix, number, line, _checked_key), line)
        return shard

    def _read_failures(self) -> dict[str, Failure]:
        return dict(self._read(FAILURES, lambda row: (row["key"], Failure(row["kind"], int(row["runs"])))))

    def _read(self, name: str, typed: Callable[[Row], _Value]) -> Iterator[_Value]:
        return (self._parse_line(name, number, line, typed) for number, line in self._lines(name))

    def _lines(self, name: str) -> Iterator[tuple[int, bytes]]:
        path = self._path(name)
        lines = whole_lines(path.read_bytes().removeprefix(BOM_UTF8)).splitlines() if path.exists() else []
        return ((number, line) for number, line in enumerate(lines, start=1) if line.strip())

    def _parse_line(self, name: str, number: int, line: bytes, typed: Callable[[Row], _Value]) -> _Value:
        try:
            if (row := from_json(line))["format"] == FORMAT:
                return typed(row)
            problem = Problem(f"is in format {row['format']}", "Upgrade Proofboard.", self._path(name), number)
        except (ValueError, KeyError, TypeError):
            fix = "Restore the file, or delete the line to have its observation made again."
            problem = Problem("this stored observation is damaged", fix, self._path(name), number)
        raise InputError(problem)


def whole_lines(data: bytes) -> bytes:
    """Drops a last line that a full disk cut short. That reply is lost, and will be asked for again."""
    start = data.rfind(b"\n") + 1
    try:
        from_json(data[start:] or b"0")
    except ValueError:
        return data[:start]
    return data
