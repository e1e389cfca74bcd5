"""Writes a board's .github folder from templates/github, with the wheel that `pinned_wheel.py` builds.

Checksums of what was written last tell a maintainer's edits from an older Proofboard's files.
"""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from proofboard.board.layout import Board
from proofboard.files.atomic import write_file
from proofboard.files.git import git_answer
from proofboard.files.text import read_text
from proofboard.github.addresses_and_codeowners import CODEOWNERS, codeowners_path
from proofboard.github.pinned_wheel import CONSTRAINTS, WHEEL, own_wheel
from proofboard.github.secret_names import USUAL_SECRETS, needed_secrets, secret_line
from proofboard.problems import Problem, refuse
from proofboard.shipped import SHIPPED

TEMPLATES = SHIPPED / "templates" / "github"

REQUIREMENTS, _CHECKSUMS = "proofboard/requirements.txt", "proofboard/checksums.txt"
_STARTERS = (CODEOWNERS, "pull_request_template.md", "zizmor.yml")
"""The files that are written once, and then belong to the maintainers."""
_HEADING = "# What the workflows install. `proofboard github workflows` keeps the lines that you add."
_OUR_LINE = re.compile(r"(\S*proofboard-\S+\.whl|\.)\[embeddings[a-z,]*\]|--constraint (\.\./\.\./)?constraints\.txt")
_BRANCH = re.compile(r"(?m)^( +branches: \[)(.+)(\])$")


@dataclass
class WrittenFiles:
    """The files that `write_workflows` wrote or deleted, and those that it left alone."""

    changed: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    """The files that differ from Proofboard's, and were left so."""


def write_workflows(board: Board, branch: str | None, edits: Literal["refuse", "keep", "overwrite"]) -> WrittenFiles:
    """Brings .github up to date with this Proofboard.

    `edits` is what to do with a file that a maintainer has changed, and that Proofboard would change as well.
    """
    folder, done = board.root / ".github", WrittenFiles()
    files = workflow_files(board, branch or _default_branch(board)) | _pinned_files(board)
    before, now = _checksums(folder), {name: _checksum(data) for name, data in files.items()}
    present = {name: _checksum((folder / name).read_bytes()) for name in {*now, *before} if (folder / name).is_file()}
    edited = sorted(name for name in present if present[name] not in (before.get(name), now.get(name)))
    if edits == "refuse":
        message = "has changes that Proofboard did not make, so nothing was written"
        fix = "Commit it, run this again with --force, and take your changes back from `git diff`."
        refuse(Problem(message, fix, folder / name) for name in edited if before.get(name) != now.get(name))
    if edits != "overwrite":
        done.kept = [folder / name for name in edited]

    wanted: dict[str, bytes | None] = {**dict.fromkeys(before), **files, REQUIREMENTS: _requirements(board)}
    for name in _STARTERS:
        if not (codeowners_path(board) if name == CODEOWNERS else folder / name).exists():
            wanted[name] = (TEMPLATES / name).read_bytes()
    # A file that was here before Proofboard gets no checksum, so that it is never taken for an edit of ours.
    known = {name: now[name] for name in sorted(now) if name in before or folder / name not in done.kept}
    wanted[_CHECKSUMS] = "".join(f"{checksum}  {name}\n" for name, checksum in known.items()).encode()
    for name, data in wanted.items():
        path = folder / name
        if path not in done.kept and data != (path.read_bytes() if path.is_file() else None):
            done.changed.append(path)
            if data is None:
                path.unlink()
            else:
                write_file(path, data)
    return done


def workflow_files(board: Board, branch: str) -> dict[str, bytes]:
    """The workflows and their actions, by their paths in .github."""
    secrets = [secret_line(name) for name in dict.fromkeys([*USUAL_SECRETS, *needed_secrets(board)])]
    # A filter takes + and ! for parts of a pattern.
    pattern = branch if branch in ("main", "master") else json.dumps(re.sub(r"[+!]", r"\\\g<0>", branch))
    files = {}
    for path in sorted([*TEMPLATES.glob("workflows/*.yml"), *TEMPLATES.glob("actions/*/*.yml")]):
        text = re.sub(r"(?m)^( *)# SECRETS$", lambda at: "\n".join(at[1] + line for line in secrets), read_text(path))
        files[path.relative_to(TEMPLATES).as_posix()] = _BRANCH.sub(lambda at: at[1] + pattern + at[3], text).encode()
    return files


def published_branches(workflow: str) -> list[str]:
    """Lists the branches whose pushes start a workflow, given its text."""
    match = _BRANCH.search(workflow)
    return [name.strip("\"' ").replace("\\", "") for name in match[2].split(",")] if match else []


def _holds_the_source(board: Board) -> bool:
    """Whether the board is in Proofboard's own repository, whose workflows install from the checkout."""
    return (board.root / "scoring" / "proofboard" / "__init__.py").is_file()


def _pinned_files(board: Board) -> dict[str, bytes]:
    if _holds_the_source(board):
        return {}
    return {f"proofboard/{WHEEL}": own_wheel(), "proofboard/constraints.txt": CONSTRAINTS.read_bytes()}


def _requirements(board: Board) -> bytes:
    """Writes the text of requirements.txt: our lines, and then those that a maintainer has added."""
    # Installers find a package from where they run, and constraints from the file that names them.
    source, up = (".", "../../") if _holds_the_source(board) else (f"./.github/proofboard/{WHEEL}", "")
    path = board.root / ".github" / REQUIREMENTS
    lines = read_text(path).splitlines() if path.exists() else []
    added = [line for line in lines if line != _HEADING and not _OUR_LINE.fullmatch(line.strip())]
    return "\n".join(
        [_HEADING, f"{source}[embeddings,parquet]", f"--constraint {up}constraints.txt", *added, ""]
    ).encode()


def _default_branch(board: Board) -> str:
    """Guesses the default branch with no network: the remote's, or the only one, or else the one in publish.yml."""
    if (board.root / ".git").exists():
        if remote := git_answer(board.root, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"):
            return remote.removeprefix("refs/remotes/origin/")
        local = git_answer(board.root, "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")
        names = (local or git_answer(board.root, "branch", "--show-current") or "").split()
        if len(names) == 1:
            return names[0]
    path = board.root / ".github" / "workflows" / "publish.yml"
    branches = published_branches(read_text(path)) if path.exists() else []
    return branches[0] if branches else "main"


def _checksum(data: bytes) -> str:
    # A checkout on Windows may have changed the line ends, and that is no edit.
    return hashlib.sha256(data if b"\0" in data else data.replace(b"\r\n", b"\n")).hexdigest()


def _checksums(folder: Path) -> dict[str, str]:
    text = read_text(folder / _CHECKSUMS) if (folder / _CHECKSUMS).exists() else ""
    return {
        name: checksum for checksum, name in re.findall(r"(?m)^([0-9a-f]{64})  ((?:\w[\w.+-]*/)+\w[\w.+-]*)$", text)
    }
