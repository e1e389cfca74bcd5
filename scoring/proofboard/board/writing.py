"""Writing files and folders so that a reader, or a crash, finds the old state or the new one and nothing between."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from proofboard.board.drafts import beside, swap_in, workspace
from proofboard.problems import InputError, Problem

# Made once, as `json.dumps` with options makes another for each call, and there is a call for each observation.
_WRITTEN = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
_HASHED = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


def to_json(value: Any) -> str:
    return _WRITTEN.encode(value)


def to_json_lines(rows: Iterable[Any]) -> str:
    return "".join(to_json(row) + "\n" for row in rows)


def digest(value: Any) -> str:
    """A hash of a JSON value's meaning, which key order and line ends do not change."""
    return hashlib.sha256(_HASHED.encode(value).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def make_durable(file: BinaryIO) -> None:
    """So that it outlasts a power cut."""
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A write that fails, as on a full disk, names no file of itself. The message must say which disk it is."""
    try:
        yield
    except shutil.Error as error:
        raise OSError(None, str(error.args[0][0][2]), str(path)) from error
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = str(path)
        raise


def write_file(path: Path, content: str | bytes, durable: bool = False) -> None:
    """`durable` is for what could not be made again after a power cut. It takes a wait for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = beside(path)
    try:
        with naming(path), draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                make_durable(file)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


@contextmanager
def new_folder(path: Path, replace: bool = True) -> Iterator[Path]:
    """An empty folder that takes the place of `path` if the block ends without an error. Two runs take turns."""
    with naming(path), workspace(path) as place:
        if path.exists() and not replace:
            raise InputError(Problem("exists already, as another run has just made it", "Choose another name.", path))
        # Under the names that it will have, as a version takes its own from its folders.
        (draft := place / path.parent.name / path.name).mkdir(parents=True)
        yield draft
        swap_in(draft, path, place)
