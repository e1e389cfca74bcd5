"""Finds that a table has a row for each run of an item, as a system's results do, and makes one item of those rows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.files.canonical import digest
from proofboard.files.records import SourceRow
from proofboard.files.tables import Table
from proofboard.importers.draft import DraftRow
from proofboard.problems import Fault, quoted
from proofboard.score.run_rows import RUN_NAMES


@dataclass(frozen=True)
class Runs:
    """How a table repeats its items."""

    count: int
    key: str
    """The column that the rows of one item share."""
    column: str | None
    """The column that names a row's run, if there is one."""
    items: Mapping[SourceRow, tuple[str, str]]
    """Each row's source and key."""
    are_files: bool = False
    """Whether each file is one run, and so no source."""

    @property
    def note(self) -> str:
        each = f"one for each {quoted(self.column)}" if self.column else "one for each run"
        return (
            f"Made one item of the {self.count} rows that share a {quoted(self.key)}, {each}. "
            f"That sets `runs: {self.count}`, unless --set or --like gives another."
        )


def find_runs(table: Table, keys: Sequence[str], names: Mapping[Path, str], outputs: Collection[str]) -> Runs | None:
    """The runs, if one of the columns `keys` repeats once for each. `names` are the sources of the table's files.

    Without a column for the run, every key must be there equally often, in a table that has one of `outputs`.
    """
    columns = [table.names[name] for name in RUN_NAMES if name in table.names]
    has_output = not table.names.keys().isdisjoint(outputs)
    if not (columns or has_output):
        return None
    for key in keys:
        texts = table.texts(key)
        items = {row: (names[row.path], text) for row, text in zip(table.rows, texts, strict=True)}
        for column in columns:
            labels = table.texts(column)
            count = len(set(labels))
            are_files = (
                len({(row.path, label) for row, label in zip(items, labels, strict=True)}) == count == len(names)
            )
            own = {row: ("", text) for row, (_, text) in items.items()} if are_files else items
            times = Counter(own.values())
            is_once_a_run = len(set(zip(own.values(), labels, strict=True))) == len(labels)
            if count > 1 and is_once_a_run and 2 * len(labels) > count * len(times) and len(labels) > len(times):
                return Runs(max(times.values()), key, column, own, are_files)
        times = Counter(items.values())
        count = max(times.values())
        is_even = count > 1 and min(times.values()) == count and all(texts)
        # A file that was only pasted twice has no rows that differ.
        if is_even and has_output and len({(item, repr(row.values)) for row, item in items.items()}) > len(times):
            return Runs(count, key, None, items)
    return None


def merge_runs(rows: Sequence[DraftRow], runs: Runs) -> list[DraftRow]:
    """The first row of each item, with the problems of all its rows. Rows that disagree are one such problem."""
    groups = defaultdict(list)
    for row in rows:
        groups[runs.items[row.source]].append(row)
    for first, *others in groups.values():
        for row in others:
            ours, theirs = first.item | first.gold, row.item | row.gold
            differing = [name for name in ours | theirs if digest(ours.get(name)) != digest(theirs.get(name))]
            if differing and not (first.problems or row.problems):
                message = f"differs from {first.source.place}, which is another run of the same {quoted(runs.key)}"
                row.blame(Fault(message, "Give all runs of an item the same value.", differing[0]))
            first.problems += row.problems
    return [group[0] for group in groups.values()]
