"""A new board."""

import shutil
from pathlib import Path

from proofboard.board.layout import CONFIG
from proofboard.board.writing import write_file
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED

SAMPLES = ("sample-reports", "sample-claims", "sample-chronicles")

_STARTER = SHIPPED / "templates" / "new-board"
_GIT_FILES = ("gitignore", "gitattributes")


def make_board(root: Path, sample: bool) -> None:
    """Adds a board to a folder, which may be a repository that has files already. None of them is overwritten."""
    samples = [Path(kind, name) for kind in ("benchmarks", "submissions") for name in SAMPLES] if sample else []
    for path in [Path(CONFIG), *samples]:
        if (root / path).exists():
            raise InputError(Problem("exists already", "Make the board in another folder.", root / path))
    if not all((SHIPPED / path).is_dir() for path in samples):
        fix = "Leave out --sample, or install Proofboard from its own repository."
        raise InputError(Problem("this Proofboard came from a board, and so has no samples", fix))

    for path in samples:
        shutil.copytree(SHIPPED / path, root / path, copy_function=shutil.copyfile)
    for folder in ("benchmarks", "submissions", "templates"):
        if not (root / folder).exists():
            write_file(root / folder / ".gitkeep", "")
    for name in _GIT_FILES:
        path = root / f".{name}"
        parts = [*([path.read_bytes()] if path.exists() else []), (_STARTER / name).read_bytes()]
        # Later lines win, and our rule for all files must not undo a repository's own for some.
        write_file(path, b"\n".join(parts[::-1] if name == "gitattributes" else parts))
    # The settings come last, as they are what makes the folder a board.
    for name in ("README.md", "site/index.md", CONFIG):
        if not (root / name).exists():
            write_file(root / name, (_STARTER / name).read_bytes())
