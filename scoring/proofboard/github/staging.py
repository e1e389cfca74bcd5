"""An entry as a merge would leave it, fetched as data into a folder outside the checkout."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.submission import is_predictions
from proofboard.files.atomic import write_file
from proofboard.files.git import git, git_answer, is_blob
from proofboard.github.changes import Change, Node, listing
from proofboard.github.client import GitHub
from proofboard.github.refusals import REGULAR, is_entrys
from proofboard.problems import InputError, Problem, ServiceError, refuse, some

_LFS = b"version https://git-lfs"


@dataclass(frozen=True)
class Proposal:
    folder: Path
    """From the repository's root."""
    before: dict[str, Node]
    """The entry's files on the default branch."""
    after: dict[str, Node]
    is_behind: bool
    """The entry has changed there since the branch began, so a merge would give files that nobody has checked."""

    @classmethod
    def of(cls, root: Path, base: str, changes: Sequence[Change]) -> "Proposal":
        """The changes all lie in one entry's folder."""
        folder = Path(*changes[0].parts[:4])
        now, then = (_files(root, commit, folder) for commit in ("HEAD", base))
        changed: dict[str, Node | None] = {**then, **{"/".join(each.parts[4:]): each.node for each in changes}}
        return cls(folder, now, {name: node for name, node in changed.items() if node}, now != then)

    @property
    def brings_predictions(self) -> bool:
        before, after = (
            {k: v.id for k, v in files.items() if is_predictions(k)} for files in (self.before, self.after)
        )
        return before != after

    def stage(self, github: GitHub, root: Path, scratch: Path) -> Path:
        """Writes only plain files under the names that an entry may hold."""
        folder, problems = scratch / self.folder, []
        if len(names := [name for name in self.after if is_predictions(name)]) > 1:
            raise InputError(Problem(f"holds more than one file of predictions: {some(names)}", "Keep one.", folder))
        folder.mkdir(parents=True)
        for name, node in self.after.items():
            if is_entrys(name) and node.mode in REGULAR:
                data = git(root, "cat-file", "blob", node.id) if node == self.before.get(name) else _blob(github, node)
                write_file(folder / name, data)
                if data.startswith(_LFS):
                    fix = "Commit the file itself; gzip it if it is large."
                    problems.append(Problem("is a Git LFS pointer", fix, folder / name))
        refuse(problems)
        return folder


def _files(root: Path, commit: str, folder: Path) -> dict[str, Node]:
    tree = f"{commit}:{folder.as_posix()}"
    return listing(root, tree) if git_answer(root, "cat-file", "-t", tree) == "tree" else {}


def _blob(github: GitHub, node: Node) -> bytes:
    data = base64.b64decode(github.call("git.get_blob", file_sha=node.id)["content"])
    if not is_blob(data, node.id):
        raise ServiceError("GitHub sent a file that does not match its hash")
    return data
