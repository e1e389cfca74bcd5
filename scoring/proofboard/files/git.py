"""Runs git in the repository that a board lies in.

`Branch` reads and writes a branch of the board's remote without checking it out, as score/results_branch.py does with
the results.
"""

import base64
import hashlib
import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from proofboard.problems import ServiceError, printable


class GitError(ServiceError):
    """A git command failed, or git is not installed."""


def git(folder: Path, *arguments: str, given: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
    """Runs a git command with `given` as its input, and returns its output. Paths are never taken as patterns."""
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
    """The output of a git command as text, or None if it fails, as it does outside a repository."""
    try:
        return git(folder, *arguments).decode(errors="replace").strip()
    except GitError:
        return None


REMOTE = "origin"

_AUTHOR = {"NAME": "Proofboard", "EMAIL": "proofboard@users.noreply.invalid"}


@dataclass(frozen=True)
class Branch:
    """The branch `name` on the remote of the repository at `root`."""

    root: Path
    name: str

    @property
    def commit(self) -> str | None:
        """The branch's commit as it was last fetched, or None if it never was."""
        return git_answer(self.root, "rev-parse", "--verify", "--quiet", f"refs/remotes/{REMOTE}/{self.name}")

    def fetch(self) -> str | None:
        """Fetches the branch and returns its commit, or None if the remote has no such branch."""
        ref, variables = f"refs/heads/{self.name}", _credentials()
        if not git(self.root, "ls-remote", REMOTE, ref, environment=variables):
            return None
        git(self.root, "fetch", "--no-tags", REMOTE, f"+{ref}:refs/remotes/{REMOTE}/{self.name}", environment=variables)
        return self.commit

    def files(self, commit: str | None) -> dict[str, str]:
        """The blob id of each regular file in a commit, by path."""
        if not commit:
            return {}
        listing = git(self.root, "ls-tree", "--full-tree", "-rz", commit).decode().split("\0")[:-1]
        rows = (line.split(maxsplit=3) for line in listing)
        return {path: blob for mode, _, blob, path in rows if mode.startswith("100") and _is_inside(path)}

    def read(self, blobs: Iterable[str]) -> dict[str, bytes]:
        """The content of each blob, by its id."""
        wanted = list(dict.fromkeys(blobs))
        data = git(self.root, "cat-file", "--batch", given="".join(f"{blob}\n" for blob in wanted).encode())
        contents, at = {}, 0
        for blob in wanted:
            start = data.index(b"\n", at) + 1
            end = start + int(data[at:start].split()[2])
            contents[blob], at = data[start:end], end + 1
        return contents

    def push(self, parent: str | None, changes: Mapping[str, Path | None], message: str) -> str:
        """Commits changes on top of `parent`, pushes the commit and returns it. Fails if somebody has pushed since.

        `changes` gives for each path in the branch the local file to put there, or None to remove it.
        """
        present = {name: path for name, path in changes.items() if path}
        paths = "".join(f"{path}\n" for path in present.values()).encode()
        blobs = git(self.root, "hash-object", "-w", "--no-filters", "--stdin-paths", given=paths).decode().split()
        tree = self.files(parent) | dict(zip(present, blobs, strict=True))
        removed = changes.keys() - present.keys()
        lines = "".join(f"100644 {blob}\t{name}\0" for name, blob in tree.items() if name not in removed)
        with tempfile.TemporaryDirectory() as scratch:
            own = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in _AUTHOR.items()}
            own["GIT_INDEX_FILE"] = str(Path(scratch, "index"))
            top = Path(git(self.root, "rev-parse", "--show-toplevel").decode().strip())
            git(top, "update-index", "-z", "--index-info", given=lines.encode(), environment=own)
            root = git(top, "write-tree", environment=own).decode().strip()
            parents = ["-p", parent] if parent else []
            made = git(top, "commit-tree", "--no-gpg-sign", *parents, "-m", message, root, environment=own)
        commit = made.decode().strip()
        git(self.root, "push", REMOTE, f"{commit}:refs/heads/{self.name}", environment=_credentials())
        return commit


def is_blob(data: bytes | None, blob: str | None) -> bool:
    """Whether git would store these bytes under that id. None stands for no file."""
    if data is None or blob is None:
        return data is None and blob is None
    return hashlib.new("sha1" if len(blob) == 40 else "sha256", b"blob %d\0%b" % (len(data), data)).hexdigest() == blob


def _is_inside(path: str) -> bool:
    """Whether a path stays inside the working tree and out of .git. Git itself tests that only on checkout."""
    return not any(part.lower() in ("", ".", "..", ".git") or {"\\", ":"} & set(part) for part in path.split("/"))


def _credentials() -> dict[str, str]:
    """The environment variables that give git a workflow's token, since a workflow's checkout keeps none.

    They hold for one command, and for GitHub's address only. Outside a workflow there are none.
    """
    server, token = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_TOKEN")
    if not (os.environ.get("GITHUB_ACTIONS") and server and token):
        return {}
    basic = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    at = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    return {
        "GIT_CONFIG_COUNT": str(at + 1),
        f"GIT_CONFIG_KEY_{at}": f"http.{server.rstrip('/')}/.extraheader",
        f"GIT_CONFIG_VALUE_{at}": f"Authorization: basic {basic}",
    }
