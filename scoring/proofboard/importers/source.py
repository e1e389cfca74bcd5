"""The rows of a file to import, each able to say where it stands."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.records import Record, read_records
from proofboard.importers.parquet import is_parquet, read_parquet
from proofboard.problems import Fault, Problem


@dataclass(frozen=True, eq=False)
class SourceRow:
    values: Record
    path: Path
    line: int | None
    number: int | None = None
    """Its position from 1, where no line tells it apart: in Parquet, or in a JSON array on one line."""

    @property
    def place(self) -> str:
        return f"{f'row {self.number}' if self.number else f'line {self.line}'} of {self.path.name}"

    def problem(self, fault: Fault) -> Problem:
        field = ": ".join(filter(None, [f"row {self.number}" if self.number else None, fault.field]))
        return Problem(fault.message, fault.fix, self.path, self.line, field or None)


def read_source(path: Path, columns: Collection[str]) -> tuple[list[SourceRow], list[Problem]]:
    """The rows that can be read, and the problems of the rest. `columns` are those that may be used, in lower case."""
    if is_parquet(path):
        return [SourceRow(row, path, None, number) for number, row in enumerate(read_parquet(path, columns), 1)], []
    records, problems = read_records(path, columns)
    on_line = Counter(line for line, _ in records)
    numbered = enumerate(records, 1)
    return [SourceRow(row, path, line, n if on_line[line] > 1 else None) for n, (line, row) in numbered], problems
