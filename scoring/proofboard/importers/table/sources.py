"""Tags the rows of an import of several files with the file that each came from, and keeps their ids apart.

An id that has its source in front is SOURCE/ID, where ID is the row's own or else its number within the source.
score/sources.py names the sources, and matches a system's files to them.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from proofboard.importers.draft import DraftRow
from proofboard.score.sources import SOURCE_TAGS, id_prefix


def tag_sources(rows: Sequence[DraftRow], names: Mapping[Path, str]) -> str | None:
    """Gives each row its source's name as a tag, and returns that tag. None if the rows have all that it could be."""
    taken = {str(tag).casefold() for row in rows if isinstance(row.item.get("tags"), dict) for tag in row.item["tags"]}
    tag = next((tag for tag in SOURCE_TAGS if tag not in taken), None)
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
            row.id = id_prefix(names[row.source.path]) + row.id
