"""Records where an entry's present answers came from, and when.

An `Origin` is what GitHub knows. Without one, `first_seen` goes by git or by the file's own time. entries.py uses the
time to decide which of two entries is the copy.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from proofboard.board.layout import ORIGINS, Board
from proofboard.board.submission import is_predictions, predictions_path
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json
from proofboard.files.git import git, git_answer, is_blob
from proofboard.problems import InputError

FORMAT = 1


@dataclass(frozen=True)
class Origin:
    """What GitHub knows of an entry. Nothing here comes from the entry's own files."""

    owner: str | None
    """The account that added the entry. None if it was pushed without a pull request."""
    pull_request: int | None
    """The pull request that brought its present predictions."""
    merged: datetime
    turn: int | None
    """The file's place among those that its sender has had merged for the version. None for a maintainer's."""


def read_origin(board: Board, folder: Path) -> Origin | None:
    """The origin of the entry in a folder. None if nothing is recorded for the predictions that it holds now."""
    with suppress(OSError, ValueError, KeyError, TypeError, InputError):
        stored = json.loads((board.results_of(folder.parent) / ORIGINS).read_bytes())["entries"][folder.name]
        if is_blob(predictions_path(folder).read_bytes(), stored["blob"]):
            merged = datetime.fromisoformat(stored["merged"])
            return Origin(stored["owner"], stored["pull_request"], merged, stored["turn"])
    return None


def record_origins(board: Board, version: Path, origins: Mapping[str, tuple[str, Origin]]) -> None:
    """Writes a version's origins.json. `origins` has, by entry, git's id of its predictions and their origin."""
    lines = [
        f"{to_json(entry)}: " + to_json({"blob": blob, **asdict(origin), "merged": origin.merged.isoformat()})
        for entry, (blob, origin) in sorted(origins.items())
    ]
    entries = ",\n".join(lines)
    write_file(board.results_of(version) / ORIGINS, f'{{"format": {FORMAT}, "entries": {{\n{entries}\n}}}}\n')


def first_seen(record: Path, predictions: Path, fingerprint: str, is_closed: bool) -> datetime | None:
    """When an entry's answers first came. The time is kept in `record` until their `fingerprint` changes.

    A file's own time, which no clone knows, counts only until git has the file. The time is None if the file came
    before a shallow clone's history begins. In a version that `is_closed` the answers cannot have changed, though a
    later scorer may read them otherwise.
    """
    stored, earliest = {}, None
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(record.read_bytes())
        is_same = is_closed or stored["predictions"] == fingerprint
        if is_same and not (stored.get("uncommitted") and _last_commit(predictions)):
            return datetime.fromisoformat(stored["first_seen"])
        earliest = stored.get("replaces", None if is_same else stored["first_seen"])
    commit = _last_commit(predictions)
    has_parent = len(commit) > 1
    time: datetime | None
    if not commit:
        time = datetime.fromtimestamp(predictions.stat().st_mtime, UTC)
    elif not has_parent and _is_shallow(predictions.parent):
        time = None
    else:
        time = datetime.fromtimestamp(int(commit[0]), UTC)
    # With no time, the record still shows that the board holds these answers.
    row = {
        "format": FORMAT,
        "predictions": fingerprint,
        "first_seen": time.isoformat() if time else None,
        "uncommitted": not commit,
    }
    if earliest:
        row["replaces"] = earliest
    write_file(record, to_json(row) + "\n")
    return time


def is_uncommitted(record: Path) -> bool:
    """Whether the time in a record is only that of the file, and not of a commit."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return bool(json.loads(record.read_bytes())["uncommitted"])
    return False


def had_other_answers(record: Path, time: datetime) -> bool:
    """Whether a record shows that the entry was scored by `time` with answers that it has since replaced."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return datetime.fromisoformat(json.loads(record.read_bytes())["replaces"]) <= time
    return False


@contextmanager
def predictions_as_of(folder: Path, time: datetime) -> Iterator[Path | None]:
    """Yields a temporary copy of the entry's file of predictions as git had it at `time`, or None if it had none."""
    before = f"--before={int(time.timestamp())} +0000"
    commit = git_answer(folder, "log", "-1", "--first-parent", before, "--format=%H", "--", ".")
    names = (git_answer(folder, "ls-tree", "--name-only", commit) or "").splitlines() if commit else []
    with TemporaryDirectory() as scratch:
        name = next((name for name in names if is_predictions(name)), None)
        if name:
            Path(scratch, name).write_bytes(git(folder, "show", f"{commit}:./{name}"))
        yield Path(scratch, name) if name else None


def _last_commit(path: Path) -> list[str]:
    """The time and the parents of the commit that made the file what it is now. Empty if there is none."""
    if not any((folder / ".git").exists() for folder in path.absolute().parents):
        return []
    if git_answer(path.parent, "status", "--porcelain", "--", path.name) != "":
        return []
    return (git_answer(path.parent, "log", "-1", "--first-parent", "--format=%ct %p", "--", path.name) or "").split()


def _is_shallow(folder: Path) -> bool:
    return git_answer(folder, "rev-parse", "--is-shallow-repository") == "true"
