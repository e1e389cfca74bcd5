"""Checks the shape that a team's pull request must have: regular files, directly inside one entry's folder.

`changes.py` finds the changes, and `permissions.py` checks who may make them.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.submission import ORACLE, PREDICTIONS, SUBMISSION, is_predictions, is_submitted
from proofboard.files import limits
from proofboard.files.names import NAME_RULE, is_name
from proofboard.files.records import SUFFIXES
from proofboard.github.changes import FOLDER, SUBMISSIONS, Change
from proofboard.problems import Problem, quoted, some

README = "README.md"
PREDICTIONS_BYTES = 40 * limits.MB
"""The largest file of predictions, as committed.

GitHub's API takes a blob of about 40 MiB at most, and every clone of the board would carry it.
"""
REGULAR = ("100644", "100755")
"""The modes that git gives a regular file."""

_KINDS = {"120000": "is a symbolic link", "160000": "is a submodule"}


def is_entry_file(name: str) -> bool:
    return name in (SUBMISSION, README) or _holds_answers(name)


def _holds_answers(name: str) -> bool:
    return is_predictions(name) or is_predictions(name, ORACLE)


def entry_folders(changes: Sequence[Change]) -> list[tuple[str, ...]]:
    """Lists the entries' folders that the changes touch, each as the four parts of its path."""
    return sorted({each.parts[:4] for each in changes if each.parts[:1] == (SUBMISSIONS,) and len(each.parts) > 4})


def is_mixed(changes: Sequence[Change]) -> bool:
    """Whether the changes are plainly more than one entry's files, even allowing for files in the wrong folder."""
    return len(entry_folders(changes)) > 1 or any(
        each.parts[:1] != (SUBMISSIONS,) or (len(each.parts) < 5 and not is_submitted(each.path)) for each in changes
    )


def shape_problems(board: Board, changes: Sequence[Change]) -> Iterator[Problem]:
    """Yields every reason to refuse the changes that their paths, modes and sizes show, with no download."""
    versions = {version.parts[-2:] for version in board.versions()}
    for change in changes:
        if refusal := _refusal(board, versions, change):
            yield Problem(*refusal, change.path)
    if len(folders := entry_folders(changes)) > 1:
        names = some(["/".join(folder) for folder in folders])
        yield Problem(f"this changes {len(folders):,} entries: {names}", "Open one pull request for each.")
    for folder in folders:
        if not is_name(folder[3]):
            yield Problem("this cannot be the name of an entry's folder", NAME_RULE, Path("/".join(folder)))


def _refusal(board: Board, versions: set[tuple[str, ...]], change: Change) -> tuple[str, str] | None:
    """Returns the message and the fix for a change that is not allowed, and None for one that is."""
    parts, node = change.parts, change.node
    if not parts or (node and node.mode == FOLDER):
        return "holds more changes than can be checked", "Change only the files of one entry."
    if parts[0] != SUBMISSIONS or (not node and len(parts) < 5):
        what = "is changed" if node else "is deleted or moved"
        return f"{what}, and lies outside the entry's folder", "Restore it. Propose that in a pull request of its own."
    if not node:
        return None
    if node.mode not in REGULAR:
        return _KINDS.get(node.mode, "is not a regular file"), "Commit the files themselves."
    if len(parts) != 5:
        place = Path(*parts[:4], parts[-1]) if len(parts) > 5 and parts[1:3] in versions else change.path
        return "is in the wrong folder", board.right_place(place)
    if parts[1:3] not in versions:
        return f"this board has no benchmark {quoted('@'.join(parts[1:3]))}", board.right_place(change.path)
    if not is_entry_file(parts[4]):
        names = (
            f"{SUBMISSION}, {README}, and {PREDICTIONS} and {ORACLE} with one of {', '.join(SUFFIXES)} and perhaps .gz"
        )
        return "is not one of an entry's files", f"Rename it or leave it out. An entry holds {names}."
    limit = PREDICTIONS_BYTES if _holds_answers(parts[4]) else limits.YAML_BYTES
    if node.size > limit:
        packs = "`proofboard submit` keeps only what is scored, and compresses it."
        fix = packs if _holds_answers(parts[4]) else "Shorten it."
        return f"has {node.size:,} bytes, and the limit is {limit:,}", fix
    return None
