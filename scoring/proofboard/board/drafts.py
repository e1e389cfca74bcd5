"""Drafts: what is written out of sight, to take a path's place when it is whole. And those that killed runs left."""

import ctypes
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from proofboard.board import locks

# The leading dot hides a draft from everything that lists a board.
_DRAFT = re.compile(r"\.(?P<name>\.*[^.].*)\.[0-9a-f]{8}\.tmp")
_IGNORE, _DISPLACED = ".gitignore", ".displaced"
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def beside(path: Path, mark: str | None = None) -> Path:
    return path.with_name(f".{path.name}.{mark or uuid.uuid4().hex[:8]}.tmp")


@contextmanager
def workspace(path: Path) -> Iterator[Path]:
    """An empty folder beside `path`, which git leaves out. One run at a time has it, and takes it over if one dies."""
    folder = beside(path, "0" * 8 if locks.EXIST else None)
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


def swap_in(draft: Path, path: Path, workspace: Path) -> None:
    """Puts a folder in the place of another. If that takes two steps and the second fails, the first is undone."""
    if not (path.exists() and _exchanged(draft, path)):
        if path.exists():
            path.rename(workspace / _DISPLACED)
        draft.rename(path)


def sweep(folder: Path, deep: bool = True) -> None:
    """Removes the drafts in a folder. No run that writes files there may be under way."""
    for parent, folders, files in os.walk(folder):
        for name in [*folders, *files]:
            if found := _DRAFT.fullmatch(name):
                draft = Path(parent, name)
                with suppress(OSError):
                    if name in files or draft.is_symlink():
                        draft.unlink()
                    else:
                        with locks.locked(draft, waiting=locks.give_up):
                            _remove(draft, draft.with_name(found["name"]))
        if not deep:
            return


def _exchanged(one: Path, other: Path) -> bool:
    """Most of Linux's file systems can swap two folders in one step, for which Python has no call."""
    swap = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return swap is not None and not swap(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE)


def _clear(workspace: Path, path: Path) -> None:
    if (displaced := workspace / _DISPLACED).exists():
        # By a rename in either case, so that half of it is never taken for the whole.
        displaced.rename(beside(displaced) if path.exists() else path)
    for each in workspace.iterdir():
        if each.is_dir() and not each.is_symlink():
            shutil.rmtree(each)
        elif each.name != _IGNORE:
            each.unlink()


def _remove(workspace: Path, path: Path) -> None:
    _clear(workspace, path)
    (workspace / _IGNORE).unlink(missing_ok=True)
    workspace.rmdir()
