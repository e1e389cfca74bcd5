"""Tags the rows of an import of several files with the file that each came from, and keeps their ids apart.

Files that are plainly shards of one set count as one source. An id that has its source in front is SOURCE/ID, where ID
is the row's own or else its number within the source. So a system's file for one source can be matched by its name.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from proofboard.files.fields import one_line
from proofboard.importers.draft import DraftRow

_TAGS = ("source", "source_file")
_SUFFIXES = re.compile(r"\.[a-z]+(\.gz)?$", re.IGNORECASE)
_SHARD = re.compile(
    r"(^|[-_. ])(\d+[-_]of[-_]\d+(-[0-9a-f]{16})?|(part|shard|chunk|batch)[-_. ]?\d+|0\d{2,})$", re.IGNORECASE
)


def source_names(files: Sequence[Path]) -> dict[Path, str]:
    """The name of each file's source: the file's own without suffix and shard number, or else that of its folder."""
    stems = {file: _SHARD.sub("", _SUFFIXES.sub("", file.name)) for file in files}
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


def tag_sources(rows: Sequence[DraftRow], names: Mapping[Path, str]) -> str | None:
    """Gives each row its source's name as a tag, and returns that tag. None if the rows have all that it could be."""
    taken = {str(tag).casefold() for row in rows if isinstance(row.item.get("tags"), dict) for tag in row.item["tags"]}
    tag = next((tag for tag in _TAGS if tag not in taken), None)
    for row in rows:
        tags = row.item.get("tags", {})
        if tag and isinstance(tags, dict):
            row.item["tags"] = tags | {tag: names[row.source.path]}
    return tag


def ids_clash(rows: Sequence[DraftRow], names: Mapping[Path, str]) -> bool:
    """Whether some id occurs in two sources."""
    holders = defaultdict(set)
    for row in rows:
        if row.id:
            holders[row.id].add(names[row.source.path])
    return any(len(sources) > 1 for sources in holders.values())


def number_rows(rows: Sequence[DraftRow], names: Mapping[Path, str]) -> None:
    """Gives each row its number within its source as its id."""
    counts = Counter[str]()
    for row in rows:
        counts[names[row.source.path]] += 1
        row.id = str(counts[names[row.source.path]])


def prefix_ids(rows: Sequence[DraftRow], names: Mapping[Path, str]) -> None:
    for row in rows:
        if row.id:
            row.id = f"{names[row.source.path]}/{row.id}"
