"""Who sent an entry's present answers, and when, as GitHub knows it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from proofboard.board.branch_tree import is_blob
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
