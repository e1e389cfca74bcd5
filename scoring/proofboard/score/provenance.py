"""Who sent an entry's present answers, and when. The time decides which of two identical entries is the copy."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from proofboard.board.branch_tree import is_blob
from proofboard.board.frozen import Frozen
from proofboard.board.git import git_answer
from proofboard.board.layout import ORIGINS, Board
from proofboard.board.submission import predictions_path
from proofboard.board.writing import to_json, write_file
from proofboard.problems import InputError

FORMAT = 1


@dataclass(frozen=True)
class Origin:
    """What GitHub knows of an entry. Nothing here comes from the entry's own files."""

    owner: str | None
    """The account that added the entry. None if it was pushed without a pull request."""
    pull_request: int | None
    """The one that brought its present predictions."""
    merged: datetime
    turn: int | None
    """Their place among the files that their sender has had merged for the version. None for a maintainer's."""


def origin(board: Board, folder: Path) -> Origin | None:
    """None if nothing is recorded for the predictions that the folder holds now."""
    with suppress(OSError, ValueError, KeyError, TypeError, InputError):
        stored = json.loads((board.results_of(folder.parent) / ORIGINS).read_bytes())["entries"][folder.name]
        if is_blob(predictions_path(folder).read_bytes(), stored["blob"]):
            merged = datetime.fromisoformat(stored["merged"])
            return Origin(stored["owner"], stored["pull_request"], merged, stored["turn"])
    return None


def record_origins(board: Board, version: Path, origins: Mapping[str, tuple[str, Origin]]) -> None:
    """Takes, for each entry, git's id of its predictions and their origin."""
    lines = [
        f"{to_json(entry)}: " + to_json({"blob": blob, **asdict(found), "merged": found.merged.isoformat()})
        for entry, (blob, found) in sorted(origins.items())
    ]
    entries = ",\n".join(lines)
    write_file(board.results_of(version) / ORIGINS, f'{{"format": {FORMAT}, "entries": {{\n{entries}\n}}}}\n')


def first_seen(record: Path, predictions: Path, fingerprint: str) -> datetime:
    """Recorded until the answers change. A file's own time, which no clone knows, counts only until git has it."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(record.read_bytes())
        is_same = stored["predictions"] == fingerprint or _is_closed(record)
        if is_same and not (stored.get("uncommitted") and _committed(predictions)):
            return datetime.fromisoformat(stored["first_seen"])
    committed = _committed(predictions)
    time = datetime.fromtimestamp(committed or predictions.stat().st_mtime, UTC)
    row = {"format": FORMAT, "predictions": fingerprint, "first_seen": time.isoformat(), "uncommitted": not committed}
    write_file(record, to_json(row) + "\n")
    return time


def _is_closed(record: Path) -> bool:
    """Then the answers cannot have changed, though a later scorer may read them otherwise."""
    frozen = Frozen.read(record.parents[4].joinpath("benchmarks", *record.parts[-4:-2]))
    return bool(frozen and frozen.closing)


def _committed(path: Path) -> int | None:
    """When git got the file as it is now. In a fresh clone the file's own time is only that of the checkout."""
    if not any((folder / ".git").exists() for folder in path.absolute().parents):
        return None
    if git_answer(path.parent, "status", "--porcelain", "--", path.name) != "":
        return None
    time = git_answer(path.parent, "log", "-1", "--first-parent", "--format=%ct", "--", path.name)
    return int(time) if time and time.isdecimal() else None
