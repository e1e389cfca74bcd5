"""Replaces or removes the folder that a site is built into, touching only the files that an earlier build put there."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofboard.board.layout import CONFIG, Board
from proofboard.files.atomic import new_folder, write_file
from proofboard.problems import InputError, Problem

MANIFEST = ".proofboard-site"
"""The file in a site that lists what the last build wrote there."""


def _refuse_mixing(board: Board, out: Path) -> None:
    sources = (board.benchmarks, board.suites, board.submissions, board.results, board.site, board.templates)
    if board.root.is_relative_to(out) or any(out.is_relative_to(source) for source in sources):
        raise InputError(
            Problem("would mix the site with the board's own files", "Choose another --out, or leave it out.", out)
        )


def _built_files(out: Path) -> set[str]:
    """The files that the last build wrote into `out`. Refuses a folder that no build made."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return set()
    try:
        return {*json.loads((out / MANIFEST).read_bytes()), MANIFEST}
    except (ValueError, TypeError):
        fix = "Take what you have added, such as a CNAME, out of its folder, delete the folder, and build again."
        raise InputError(Problem("this list of the site's files is damaged", fix, out / MANIFEST)) from None
    except OSError:
        fix = "Choose a new or empty folder with --out. Nothing in this one was touched."
        raise InputError(Problem("exists, and was not made by `proofboard build`", fix, out)) from None


def remove_sites(board: Board) -> list[Path]:
    """Takes what builds wrote out of each site in the board's folder, and returns those sites."""
    sites = []
    for parent, folders, files in os.walk(board.root):
        out = Path(parent)
        if MANIFEST in files:
            sites.append(out)
        is_other_board = out != board.root and CONFIG in files
        if MANIFEST in files or is_other_board:
            folders.clear()
        elif ".git" in folders:
            folders.remove(".git")
    for out in sites:
        if CONFIG in _built_files(out) and (out / "_site").is_dir():
            # This is a project from `build --pages`, and _site is what a generator has made of it.
            shutil.rmtree(out / "_site")
        with replacing_site(board, out):
            pass
        if list(out.iterdir()) == [out / MANIFEST]:
            shutil.rmtree(out)
    return sites


@contextmanager
def replacing_site(board: Board, out: Path) -> Iterator[Path]:
    """Yields a folder to build in, which takes the place of `out` only if the build succeeds."""
    _refuse_mixing(board, out)
    with new_folder(out) as draft:
        # Read inside the block, where no other build can change `out`.
        built = _built_files(out)
        yield draft
        files = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
        write_file(draft / MANIFEST, json.dumps(files, indent=0) + "\n", durable=True)
        # What somebody added since, such as a CNAME or a .git, stays.
        for path in sorted(out.rglob("*")):
            name = path.relative_to(out)
            if name.as_posix() in built:
                continue
            is_folder = path.is_dir() and not path.is_symlink()
            if is_folder and any(path.iterdir()):
                continue
            if (draft / name).exists():
                raise InputError(Problem("is not from a build, and the site has a file of that name", "Move it.", path))
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            if is_folder:
                (draft / name).mkdir()
            else:
                shutil.copy2(path, draft / name, follow_symlinks=False)
