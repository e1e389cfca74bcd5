"""The sources of a benchmark that was imported from several files, and the files of a system that answer each.

A source is named after its file, and its items have that name as a tag. Files that are plainly shards of one set count
as one source. Where the sources' own ids clash, an item's id is SOURCE/ID.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from proofboard.board.benchmark import Benchmark
from proofboard.files.fields import one_line
from proofboard.files.names import slug
from proofboard.files.tables import Table

SOURCE_TAGS = ("source", "source_file")
"""The tag that names an item's source. The second is for rows that have the first already."""

_SUFFIXES = re.compile(r"\.[a-z]+(\.gz)?$", re.IGNORECASE)
_SHARD = re.compile(
    r"(^|[-_. ])(\d+[-_]of[-_]\d+(-[0-9a-f]{16})?|(part|shard|chunk|batch)[-_. ]?\d+|0\d{2,})$", re.IGNORECASE
)


def _stem(file: Path) -> str:
    return _SHARD.sub("", _SUFFIXES.sub("", file.name))


def source_names(files: Sequence[Path]) -> dict[Path, str]:
    """The name of each file's source: the file's own without suffix and shard number, or else that of its folder."""
    stems = {file: _stem(file) for file in files}
    folders = {file: file.parent.resolve() for file in files}
    top = os.path.commonpath(list(folders.values()))
    names = {}
    for file, stem in stems.items():
        folder = folders[file].relative_to(top).parts
        if folder and len(set(stems.values())) == 1:
            parts = folder
        elif any(stems[other] == stem and folders[other] != folders[file] for other in files):
            parts = (*folder, stem)
        else:
            parts = (stem,)
        names[file] = one_line("-".join(filter(None, parts))) or folders[file].name
    return names


def id_prefix(source: str) -> str:
    return f"{source}/"


def _tag(benchmark: Benchmark) -> str:
    return next((tag for tag in reversed(SOURCE_TAGS) if tag in benchmark.tag_values), "")


def sources_of(files: Iterable[Path], benchmark: Benchmark) -> dict[Path, str]:
    """The source of each file that has the name of one of the benchmark's, in any letter case."""
    known = {name.casefold(): name for name in benchmark.tag_values.get(_tag(benchmark), ())}
    names = {file: one_line(_stem(file)).casefold() for file in files}
    return {file: known[name] for file, name in names.items() if name in known}


def files_named_after(files: Iterable[Path], benchmark: Benchmark) -> list[Path]:
    """The files that have the benchmark's own name, as one has in a folder with a system's output on many sets."""
    return [file for file in files if slug(_stem(file)) == benchmark.name]


def by_source(table: Table, benchmark: Benchmark) -> dict[str, Table]:
    """The rows of each source. It is empty unless every row is from a file that is named after one."""
    if not _tag(benchmark):
        return {}
    files = {row.path for row in table.rows}
    names = sources_of(files, benchmark)
    if len(names) < len(files):
        return {}
    rows = defaultdict(list)
    for row in table.rows:
        rows[names[row.path]].append(row)
    return {name: replace(table, rows=own) for name, own in rows.items()}


@dataclass(frozen=True)
class Source(Benchmark):
    """The items of one source as a benchmark of their own, under the ids that they had in that source's file."""

    whole: Benchmark
    source: str
    prefix: str
    """What the whole benchmark has in front of those ids."""

    @classmethod
    def of(cls, whole: Benchmark, source: str) -> "Source":
        tag = _tag(whole)
        own = {key: item for key, item in whole.items.items() if source in item.tags.get(tag, ())}
        prefix = id_prefix(source) if all(key.startswith(id_prefix(source)) for key in own) else ""
        items = {key.removeprefix(prefix): item for key, item in own.items()}
        exclude = tuple(key.removeprefix(prefix) for key in whole.settings.exclude if key.startswith(prefix))
        settings = whole.settings.model_copy(update={"exclude": exclude})
        return cls(
            whole.folder, whole.file, settings, items, whole.documents, whole.seal, whole.frozen, whole, source, prefix
        )

    @property
    def reference(self) -> str:
        return f"the source {self.source} of {self.whole.reference}"

    @cached_property
    def order(self) -> list[str]:
        if self.prefix:
            return [key.removeprefix(self.prefix) for key in self.whole.order if key.startswith(self.prefix)]
        # Nothing says which source an excluded item was in.
        return [key for key in self.whole.order if key in self.items]
