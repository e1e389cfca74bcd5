"""Keeps what a reader made of each item in gates/READER.json, and counts those outcomes as a funnel.

The file belongs to the version, so the site needs neither the reader nor its replies. It tells much of the gold, and a
seal encrypts it. An outcome counts only while its item and gold are as they were tried.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from proofboard.board.frozen import unreadable_error
from proofboard.board.seal import LiftedSeal, mark_awaiting_seal
from proofboard.board.settings import FORMAT, Format
from proofboard.files.canonical import digest, to_json
from proofboard.files.fields import Strict
from proofboard.files.names import is_name, slug
from proofboard.files.text import read_text
from proofboard.gates.trial import GATES, OUTCOMES, Outcome, Result
from proofboard.score.definition import Definition

FOLDER = "gates"
_LONGEST_STEM = 50


@dataclass(frozen=True)
class Funnel:
    """How many items came to each outcome with one reader."""

    reader: str
    graded_by: list[str]
    """The judges of the reader's answers, or the metric that graded them."""
    crops: bool
    """Whether the reader was shown images of pages."""
    counts: dict[str, int]
    """By outcome. They are of the version's items, and of those that were excluded for failing a gate."""
    excluded: dict[str, int]
    """How many of each gate's failures the version leaves out."""

    @property
    def candidates(self) -> int:
        return sum(self.counts.values())

    @property
    def tested(self) -> int:
        return self.candidates - self.counts["untested"]

    @property
    def steps(self) -> Iterator[tuple[str, int, int]]:
        """Each gate, with the number of tested items that fail it and the number that are left after it."""
        left = self.tested
        for gate in GATES:
            left -= self.counts[gate]
            yield gate, self.counts[gate], left


class Tried(Strict):
    outcome: Outcome
    reason: str = ""
    of: str
    """A hash of the item and its gold."""


class Record(Strict):
    """The content of gates/READER.json."""

    format: Format = FORMAT
    reader: str
    graded_by: list[str]
    crops: bool
    items: dict[str, Tried]

    @classmethod
    def read(cls, path: Path) -> "Record":
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable_error(path, error) from None

    @classmethod
    def all_of(cls, definition: Definition) -> list["Record"]:
        """The record of each reader that has tried the version's items."""
        pattern = definition.benchmark.secret(Path("*.json")).name
        paths = (definition.benchmark.folder / FOLDER).glob(pattern)
        return [cls.read(path) for path in sorted(paths) if not path.name.startswith(".")]

    @classmethod
    def of(cls, definition: Definition, reader: str, crops: bool, results: Mapping[str, Result]) -> "Record":
        """A record of these results alone."""
        items = {
            key: Tried(outcome=each.outcome, reason=each.reason, of=_hash(definition, key))
            for key, each in results.items()
            if each.outcome != "untested"
        }
        return cls(reader=reader, graded_by=definition.answer_graders, crops=crops, items=items)

    def merged(self, definition: Definition) -> tuple["Record", int]:
        """This record with the stored outcome of each item that it lacks, and how many excluded items lose theirs.

        Outcomes are lost if they were tried in another way.
        """
        if (before := self._stored(definition)) is None:
            return self, 0
        if (before.graded_by, before.crops) == (self.graded_by, self.crops):
            return self.model_copy(update={"items": before.items | self.items}), 0
        return self, len((before.items.keys() - self.items.keys()) & {*definition.benchmark.settings.exclude})

    def _stored(self, definition: Definition) -> "Record | None":
        path = definition.benchmark.secret(self._path(definition))
        return self.read(path) if path.exists() else None

    def write(self, definition: Definition) -> Path:
        """Writes the record into the version, with a line for each item, and returns its path."""
        benchmark = definition.benchmark
        if self == self._stored(definition):
            # Encrypting it again would give other bytes.
            return benchmark.secret(self._path(definition))
        if isinstance(benchmark.seal, LiftedSeal):
            # The list of what git leaves out may be older than this folder.
            mark_awaiting_seal(benchmark.folder, True)
        head = json.dumps(self.model_dump(exclude={"items"}), ensure_ascii=False)[:-1]
        rows = (
            f"{to_json(key)}: {to_json(each.model_dump(exclude_defaults=True))}" for key, each in self.items.items()
        )
        text = head + ', "items": {\n' + ",\n".join(rows) + "\n}}\n"
        return benchmark.write_secret(self._path(definition), text.encode())

    def _path(self, definition: Definition) -> Path:
        stem = slug(self.reader)[:_LONGEST_STEM]
        if stem != self.reader or not is_name(stem):
            stem = f"{stem}-{digest(self.reader)[:6]}".lstrip("-")
        return definition.benchmark.folder / FOLDER / f"{stem}.json"

    def current(self, definition: Definition) -> dict[str, Tried]:
        """The outcomes of the version's items that have not changed since they were tried."""
        items = definition.benchmark.items
        return {key: each for key, each in self.items.items() if key in items and each.of == _hash(definition, key)}

    def funnel(self, definition: Definition) -> Funnel:
        benchmark, current = definition.benchmark, self.current(definition)
        left_out = (self.items[key].outcome for key in {*benchmark.settings.exclude} & self.items.keys())
        excluded = Counter(outcome for outcome in left_out if outcome in GATES)
        counts = Counter(current[key].outcome if key in current else "untested" for key in benchmark.items) + excluded
        by_outcome: dict[str, int] = {outcome: counts[outcome] for outcome in OUTCOMES}
        return Funnel(self.reader, self.graded_by, self.crops, by_outcome, {gate: excluded[gate] for gate in GATES})


def is_cut_short(results: Mapping[str, Result]) -> bool:
    """Whether over a fifth of the items wait for a reply. The early gates finish first, so a funnel would mislead."""
    waiting = sum(each.is_incomplete for each in results.values())
    return 4 * waiting > sum(each.outcome != "untested" for each in results.values())


def _hash(definition: Definition, key: str) -> str:
    gold = definition.task.gold[key].model_dump(mode="json", exclude_defaults=True)
    return digest([definition.benchmark.posed(key), gold])[:16]
