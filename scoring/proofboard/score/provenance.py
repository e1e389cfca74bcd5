"""Who sent an entry's present answers, and when, as GitHub knows it.

When an entry's answers came, as far as git or the files can tell. It decides which of two entries is the copy.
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


def first_seen(record: Path, predictions: Path, fingerprint: str, is_closed: bool) -> datetime | None:
    """Recorded until the answers change. A file's own time, which no clone knows, counts only until git has it.

    None if the file came before a shallow clone's history begins. In a version that `is_closed` the answers cannot
    have changed, though a later scorer may read them otherwise.
    """
    stored, earliest = {}, None
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(record.read_bytes())
        is_same = is_closed or stored["predictions"] == fingerprint
        if is_same and not (stored.get("uncommitted") and _commit(predictions)):
            return datetime.fromisoformat(stored["first_seen"])
        earliest = stored.get("replaces", None if is_same else stored["first_seen"])
    commit = _commit(predictions)
    is_cut_off = commit and not commit[1:] and _is_shallow(predictions.parent)
    time = (
        None if is_cut_off else datetime.fromtimestamp(int(commit[0]) if commit else predictions.stat().st_mtime, UTC)
    )
    # With no time, it still shows that the board holds these answers.
    row = {"format": FORMAT, "predictions": fingerprint, "first_seen": time and time.isoformat()}
    write_file(record, to_json(row | {"uncommitted": not commit} | ({"replaces": earliest} if earliest else {})) + "\n")
    return time


def is_uncommitted(record: Path) -> bool:
    """Whether its time is only that of the file."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return bool(json.loads(record.read_bytes())["uncommitted"])
    return False


def had_other_answers(record: Path, time: datetime) -> bool:
    """Whether the entry was scored by then with answers that it has since replaced."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return datetime.fromisoformat(json.loads(record.read_bytes())["replaces"]) <= time
    return False


@contextmanager
def as_of(folder: Path, time: datetime) -> Iterator[Path | None]:
    """A copy of the entry's file of predictions as git had it then, if it had one."""
    before = f"--before={int(time.timestamp())} +0000"
    commit = git_answer(folder, "log", "-1", "--first-parent", before, "--format=%H", "--", ".")
    names = (git_answer(folder, "ls-tree", "--name-only", commit) or "").splitlines() if commit else []
    with TemporaryDirectory() as scratch:
        if name := next(filter(is_predictions, names), None):
            Path(scratch, name).write_bytes(git(folder, "show", f"{commit}:./{name}"))
        yield Path(scratch, name) if name else None


def _commit(path: Path) -> list[str]:
    """The time and the parents of the commit that made the file what it is now. Empty if there is none."""
    if not any((folder / ".git").exists() for folder in path.absolute().parents):
        return []
    if git_answer(path.parent, "status", "--porcelain", "--", path.name) != "":
        return []
    return (git_answer(path.parent, "log", "-1", "--first-parent", "--format=%ct %p", "--", path.name) or "").split()


def _is_shallow(folder: Path) -> bool:
    return git_answer(folder, "rev-parse", "--is-shallow-repository") == "true"
