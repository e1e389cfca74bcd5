"""The folder that a site is built into. A build replaces only the files that an earlier build put there."""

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


def _refuse_mixing(board: Board, out: Path) -> None:
    sources = (board.benchmarks, board.submissions, board.results, board.site, board.templates)
    if board.root.is_relative_to(out) or any(out.is_relative_to(source) for source in sources):
        raise InputError(
            Problem("would mix the site with the board's own files", "Choose another --out, or leave it out.", out)
        )


def _built_files(out: Path) -> set[str]:
    """What the last build wrote there. Refuses a folder that no build made."""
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
    found = []
    for parent, folders, files in os.walk(board.root):
        out = Path(parent)
        if MANIFEST in files:
            found.append(out)
        is_other_board = out != board.root and CONFIG in files
        folders[:] = [] if MANIFEST in files or is_other_board else [name for name in folders if name != ".git"]
    for out in found:
        if CONFIG in _built_files(out) and (out / "_site").is_dir():
            # What another generator has made of the pages.
            shutil.rmtree(out / "_site")
        with replacing_site(board, out):
            pass
        if list(out.iterdir()) == [out / MANIFEST]:
            shutil.rmtree(out)
    return found


@contextmanager
def replacing_site(board: Board, out: Path) -> Iterator[Path]:
    """A folder to build in. It takes the place of `out` only if the build succeeds."""
    _refuse_mixing(board, out)
    with new_folder(out) as draft:
        # Only now is it certain that no other build will change it.
        built = _built_files(out)
        yield draft
        files = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
        write_file(draft / MANIFEST, json.dumps(files, indent=0) + "\n", durable=True)
        # What somebody added since, such as a CNAME or a .git, stays.
        for path in sorted(out.rglob("*")):
            name = path.relative_to(out)
            if name.as_posix() in built or (path.is_dir() and not path.is_symlink() and any(path.iterdir())):
                continue
            if (draft / name).exists():
                raise InputError(Problem("is not from a build, and the site has a file of that name", "Move it.", path))
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir() and not path.is_symlink():
                (draft / name).mkdir()
            else:
                shutil.copy2(path, draft / name, follow_symlinks=False)
