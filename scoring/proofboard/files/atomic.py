"""Writes files and folders so that a reader, or a crash, finds the old state or the new one and nothing between.

Each is written as a draft, under a hidden name, and takes its path's place when it is whole. `remove_drafts` clears
away the drafts that killed runs have left.
"""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from proofboard.files import locks
from proofboard.problems import InputError, Problem

# The leading dot hides a draft from everything that lists a board.
_DRAFT = re.compile(r"\.(?P<name>\.*[^.].*)\.[0-9a-f]{8}\.tmp")
_IGNORE, _DISPLACED = ".gitignore", ".displaced"


def make_durable(file: BinaryIO) -> None:
    """Waits until what was written to a file is on the disk, so that it outlasts a power cut."""
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Adds `path` to an `OSError` of the block that names no file.

    A write that fails, as on a full disk, names none of itself, and the message must say which disk it is.
    """
    try:
        yield
    except shutil.Error as error:
        raise OSError(None, str(error.args[0][0][2]), str(path)) from error
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = str(path)
        raise


def write_file(path: Path, content: str | bytes, durable: bool = False) -> None:
    """Writes a file whole or not at all, and makes its folder.

    `durable` is for what could not be made again after a power cut. It takes a wait for the disk.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _draft_path(path)
    try:
        with errors_naming(path), draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                make_durable(file)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


@contextmanager
def new_folder(path: Path, replace: bool = True) -> Iterator[Path]:
    """Yields an empty folder that takes the place of `path` if the block ends without an error. Two runs take turns."""
    with errors_naming(path), workspace(path) as place:
        if path.exists() and not replace:
            raise InputError(Problem("exists already, as another run has just made it", "Choose another name.", path))
        # The draft and its parent have their final names, as a version takes its own name from its folders.
        draft = place / path.parent.name / path.name
        draft.mkdir(parents=True)
        yield draft
        _swap_in(draft, path, place)


def _draft_path(path: Path, mark: str | None = None) -> Path:
    """The hidden name beside `path` for a draft of it. `mark` is eight hex digits, by default random ones."""
    return path.with_name(f".{path.name}.{mark or uuid.uuid4().hex[:8]}.tmp")


@contextmanager
def workspace(path: Path) -> Iterator[Path]:
    """Yields an empty folder beside `path`, which git leaves out, and removes it afterwards.

    One run at a time has the folder, and takes it over from a run that died.
    """
    folder = _draft_path(path, "0" * 8 if locks.SUPPORTED else None)
    with ExitStack() as held:
        # Whoever had it before removes it, and so a run that has waited holds the lock of a folder that is gone.
        while True:
            folder.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                lock = held.enter_context(locks.locked(folder))
                if lock is None or os.path.samestat(os.fstat(lock), folder.stat()):
                    break
            held.close()
        try:
            _clear(folder, path)
            (folder / _IGNORE).write_bytes(b"*\n")
            yield folder
        finally:
            with suppress(OSError):
                _remove(folder, path)


def _swap_in(draft: Path, path: Path, workspace: Path) -> None:
    """Puts a folder in the place of another. If the second rename fails, clearing the workspace undoes the first."""
    if path.exists():
        path.rename(workspace / _DISPLACED)
    draft.rename(path)


def remove_drafts(folder: Path, deep: bool = True) -> None:
    """Removes the drafts in a folder. No run that writes files there may be under way."""
    for parent, folders, files in os.walk(folder):
        for name in [*folders, *files]:
            if match := _DRAFT.fullmatch(name):
                draft = Path(parent, name)
                with suppress(OSError):
                    if name in files or draft.is_symlink():
                        draft.unlink()
                    else:
                        with locks.locked(draft, waiting=locks.give_up):
                            _remove(draft, draft.with_name(match["name"]))
        if not deep:
            return


def _clear(workspace: Path, path: Path) -> None:
    """Empties a workspace, after putting back the folder that `_swap_in` moved there if nothing took its place."""
    if (displaced := workspace / _DISPLACED).exists():
        # By a rename in either case, so that half of it is never taken for the whole.
        displaced.rename(_draft_path(displaced) if path.exists() else path)
    for each in workspace.iterdir():
        if each.is_dir() and not each.is_symlink():
            shutil.rmtree(each)
        elif each.name != _IGNORE:
            each.unlink()


def _remove(workspace: Path, path: Path) -> None:
    _clear(workspace, path)
    (workspace / _IGNORE).unlink(missing_ok=True)
    workspace.rmdir()
