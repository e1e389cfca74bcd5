"""When an entry's answers came, as far as git or the files can tell. It decides which of two entries is the copy."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from proofboard.board.git import git, git_answer
from proofboard.board.submission import is_predictions
from proofboard.board.writing import to_json, write_file

FORMAT = 1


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
