"""`proofboard init`: makes a new board from the shipped starter files, with the sample benchmarks if they are wanted.

Its GitHub workflows are written by `github/workflows.py`.
"""

import shutil
from pathlib import Path

from proofboard.board.layout import CONFIG
from proofboard.files.atomic import new_folder, write_file
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED

SAMPLES = (
    "sample-reports",
    "sample-claims",
    "sample-chronicles",
    "sample-questions",
    "sample-peer-review",
    "sample-citations",
)

_STARTER = SHIPPED / "templates" / "new-board"
_GIT_FILES = ("gitignore", "gitattributes")


def make_board(root: Path, sample: bool) -> None:
    """Adds a board to a folder, which may be a repository that has files already. None of them is overwritten."""
    samples = [Path(kind, name) for kind in ("benchmarks", "submissions") for name in SAMPLES] if sample else []
    if (root / CONFIG).exists():
        fix = "Make the board in another folder. If `init` was cut short here, `proofboard github workflows` ends it."
        raise InputError(Problem("exists already", fix, root / CONFIG))
    for path in samples:
        # A sample that is here as it was shipped is from a run that was cut short.
        if (root / path).exists() and _contents(root / path) != _contents(SHIPPED / path):
            raise InputError(Problem("exists already", "Make the board in another folder.", root / path))
    if not all((SHIPPED / path).is_dir() for path in samples):
        fix = "Leave out --sample, or install Proofboard from its own repository."
        raise InputError(Problem("this Proofboard came from a board, and so has no samples", fix))

    for path in samples:
        with new_folder(root / path) as draft:
            shutil.copytree(SHIPPED / path, draft, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for folder in (root / "benchmarks", root / "submissions", root / "templates"):
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            (folder / ".gitkeep").touch()
    for name in _GIT_FILES:
        path = root / f".{name}"
        theirs, ours = path.read_bytes() if path.exists() else b"", (_STARTER / name).read_bytes()
        # Later lines win, and our rule for all files must not undo a repository's own for some.
        parts = [ours, theirs] if name == "gitattributes" else [theirs, ours]
        if ours not in theirs:
            write_file(path, b"\n".join(filter(None, parts)), durable=True)
    # The settings come last, as they are what makes the folder a board.
    for name in ("README.md", "site/index.md", CONFIG):
        if not (root / name).exists():
            write_file(root / name, (_STARTER / name).read_bytes())


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
