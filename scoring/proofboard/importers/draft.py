"""A benchmark version that an importer has read, and that is not yet on the board.

Each row remembers where its fields came from, so that a fault is reported in the maintainer's own file. `writing.py`
puts a draft on the board.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from proofboard.board.documents.manifest import Listing
from proofboard.files.records import SourceRow
from proofboard.problems import Fault, Problem

_INDEX = re.compile(r"\[(\d*)\]")


class FieldOrigin(NamedTuple):
    """Where a field was read: a path in one row, or in each of several joined rows."""

    rows: Sequence[SourceRow]
    path: str


@dataclass(eq=False)
class DraftRow:
    """An item and its gold, both without the id, with the row of the source that they were read from."""

    source: SourceRow
    id: str = ""
    item: dict[str, Any] = field(default_factory=dict)
    gold: dict[str, Any] = field(default_factory=dict)
    origins: Mapping[str, FieldOrigin] = field(default_factory=dict)
    """Where each field was read, by our name for it, such as `evidence.page`."""
    problems: list[Problem] = field(default_factory=list)

    def blame(self, fault: Fault) -> None:
        """Records a fault in one of our fields under the file, line and name that the user knows it by."""
        ours = fault.field or ""
        name = next((name for name in _name_and_parents(_INDEX.sub("", ours)) if name in self.origins), None)
        if name is None:
            self.problems.append(self.source.problem(fault))
            return
        rows, path = self.origins[name]
        index = int(match[1]) if (match := _INDEX.search(ours)) else None
        if len(rows) > 1:
            row = rows[min(index or 0, len(rows) - 1)]
        else:
            row = rows[0]
            if ours.startswith(name) and "[]" not in path:
                path += ours.removeprefix(name)
            if index is not None:
                path = path.replace("[]", f"[{index}]", 1)
        self.problems.append(row.problem(Fault(fault.message, fault.fix, path)))


def _name_and_parents(name: str) -> Iterator[str]:
    """Yields a dotted name and then each of its parents: `evidence.page`, `evidence`."""
    while name:
        yield name
        name = name.rpartition(".")[0]


class Copy(NamedTuple):
    """The maintainer's own file of a document."""

    listing: Listing
    path: Path


@dataclass
class Draft:
    """All that an importer has read for a version, with the notes and problems to tell the maintainer."""

    settings: dict[str, Any]
    instructions: str
    rows: list[DraftRow]
    problems: list[Problem] = field(default_factory=list)
    """The problems that belong to no item, such as a line that is not JSON."""
    copies: dict[str, Copy] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    files: dict[str, str | bytes] = field(default_factory=dict)
    """Further texts, by their paths in the version's folder."""
    source_rows: list[DraftRow] = field(default_factory=list)
    """Every row of a table, in its order, with the repeats that `rows` leaves out. Empty for other sources."""
    has_cells: bool = False
    """The source is CSV or a workbook, where a list can only be written as text."""
    is_parallel_text: bool = False
