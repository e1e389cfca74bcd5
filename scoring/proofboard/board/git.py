"""The git repository that a board lies in."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from proofboard.problems import ServiceError, printable


class GitError(ServiceError):
    pass


def git(folder: Path, *arguments: str, given: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
    """What a git command prints. Paths are taken literally, and never as patterns."""
    variables = {**os.environ, "GIT_LITERAL_PATHSPECS": "1", "LC_ALL": "C", **(environment or {})}
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], input=given, capture_output=True, env=variables)
    except FileNotFoundError:
        raise GitError("git is not installed") from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        raise GitError(f"git {arguments[0]} failed ({printable(said)[:400]})")
    return done.stdout


def git_answer(folder: Path, *arguments: str) -> str | None:
    """The same as text, or None where git says no, as it does outside a repository."""
    try:
        return git(folder, *arguments).decode(errors="replace").strip()
    except GitError:
        return None
