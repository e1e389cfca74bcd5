"""Whose answers a version scores: its own entries, and those of the versions that it follows."""

import html
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from proofboard.board.benchmark import Benchmark
from proofboard.board.layout import Board
from proofboard.score.definition import Definition


@dataclass(frozen=True)
class Seat:
    folder: Path
    source: Definition
    """The version that it was submitted to."""
    items: frozenset[str] | None = None
    """For a carried entry, the items to which its answers still apply."""

    def is_partial(self, definition: Definition, rows: int) -> bool:
        items, needed = len(definition.benchmark.items), definition.benchmark.settings.min_coverage
        return self.items is not None and (len(self.items) < items or rows / items < needed)


def same_items(old: Benchmark, new: Benchmark) -> list[str]:
    """Those with the same id that pose the same. An import may since have made `&amp;` into `&`."""
    return [key for key in new.items if key in old.items and _posed(old, key) == _posed(new, key)]


def _posed(benchmark: Benchmark, key: str) -> tuple[object, ...]:
    return html.unescape(benchmark.items[key].question), *benchmark.posed(key)[1:]


def roster(board: Board, definition: Definition) -> list[Seat]:
    """Of entries with one name, that of the latest version counts."""
    benchmark, seats = definition.benchmark, list[Seat]()
    for source in _sources(definition):
        items = None if source is definition else frozenset(same_items(source.benchmark, benchmark))
        closing, taken = benchmark.closing or source.benchmark.closing, {seat.folder.name.lower() for seat in seats}
        for folder in board.entries(source.benchmark.folder):
            frozen = closing and closing.entries.get(folder.name)
            if folder.name.lower() in taken:
                continue
            if not closing or (frozen and frozen.version == source.benchmark.version):
                seats.append(Seat(folder, source, items))
            elif folder.name in closing.unscored and not benchmark.closing:
                # It is not carried, and nor is an older entry that it took the place of.
                seats.append(Seat(folder, source, frozenset()))
    return sorted((seat for seat in seats if seat.items != frozenset()), key=lambda seat: seat.folder.name)


def displaced(board: Board, definition: Definition, name: str) -> Path | None:
    """The carried entry whose place a new one of this name would take."""
    seats = (seat for seat in roster(board, definition) if seat.items is not None)
    return next((seat.folder for seat in seats if seat.folder.name.lower() == name.lower()), None)


def _sources(definition: Definition) -> Iterator[Definition]:
    for source in takewhile(lambda each: each.task.name == definition.task.name, definition.lineage):
        # Entries to an earlier version that still takes some would be a way round the quota.
        if source is definition or not definition.benchmark.seal or source.benchmark.settings.status == "closed":
            yield source
