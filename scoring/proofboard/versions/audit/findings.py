"""What each check of an audit returns, and the lines of a version's files that its findings can point at."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import GOLD, ITEMS, Item
from proofboard.board.rows import read_rows
from proofboard.problems import Problem
from proofboard.score.definition import Definition
from proofboard.text.report import Block


@dataclass(frozen=True)
class Finding:
    """A defect or a piece of advice, with the name of the check that found it."""

    check: str
    problem: Problem
    about: tuple[str, ...] = ()
    """The ids of the items, or the name of the gaming entry. A defect that is about none cannot be accepted."""
    defect: bool = False


@dataclass
class AuditSection:
    """The result of one check: the blocks that it adds to the report, and its findings."""

    blocks: list[Block] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    """What the blocks say, as JSON values."""
    failures: list[str] = field(default_factory=list)
    """What a failing service, such as a judge, kept the check from doing."""


@dataclass(frozen=True)
class FilePositions:
    """Makes problems that point at the line of an item, of its gold, or of a setting in a version's files."""

    definition: Definition

    def item(self, key: str, message: str, fix: str, field: str | None = None) -> Problem:
        return Problem(message, fix, self.definition.benchmark.folder / ITEMS, self.item_lines[key], field)

    def gold(self, key: str, message: str, fix: str, field: str | None = None) -> Problem:
        return Problem(message, fix, self.gold_file, self._gold_lines[key], field)

    def setting(self, key: str, message: str, fix: str) -> Problem:
        return self.definition.benchmark.file.problem((key,), message, fix)

    @property
    def gold_file(self) -> Path:
        return self.definition.benchmark.secret(self.definition.benchmark.folder / GOLD)

    @cached_property
    def item_lines(self) -> Mapping[str, int]:
        return read_rows(self.definition.benchmark.folder / ITEMS, Item).lines

    @cached_property
    def _gold_lines(self) -> Mapping[str, int]:
        return read_rows(self.gold_file, self.definition.task.gold_type).lines
