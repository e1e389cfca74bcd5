"""Works out the entry that merging a pull request would leave, and fetches its files.

They are fetched as data, into a folder outside the checkout, where `pull_check.py` reads them.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.submission import is_predictions
from proofboard.files.atomic import write_file
from proofboard.files.git import git, git_answer, is_blob
from proofboard.github.changes import Change, Node, tree_listing
from proofboard.github.client import GitHub
from proofboard.github.refusals import REGULAR, is_entry_file
from proofboard.problems import InputError, Problem, ServiceError, refuse, some

_LFS = b"version https://git-lfs"


@dataclass(frozen=True)
class ProposedEntry:
    """One entry's files, before and after the merge of a pull request."""

    folder: Path
    """The entry's folder, relative to the repository's root."""
    before: dict[str, Node]
    """The entry's files on the default branch."""
    after: dict[str, Node]
    """Its files as the pull request has them."""
    is_behind: bool
    """Whether the entry has changed on the board since the branch began, so that a merge would give unchecked files."""

    @classmethod
    def of(cls, root: Path, base: str, changes: Sequence[Change]) -> "ProposedEntry":
        """Applies `changes`, which must all lie in one entry's folder, to that folder at the merge base."""
        folder = Path(*changes[0].parts[:4])
        now, then = (_files(root, commit, folder) for commit in ("HEAD", base))
        changed: dict[str, Node | None] = {**then, **{"/".join(each.parts[4:]): each.node for each in changes}}
        return cls(folder, now, {name: node for name, node in changed.items() if node}, now != then)

    @property
    def brings_predictions(self) -> bool:
        """Whether the pull request adds, changes or removes a file of predictions."""
        before, after = (
            {k: v.id for k, v in files.items() if is_predictions(k)} for files in (self.before, self.after)
        )
        return before != after

    def stage(self, github: GitHub, root: Path, scratch: Path) -> Path:
        """Writes the proposed entry under `scratch`, and returns its folder.

        Only regular files are written, and only under the names that an entry may hold.
        """
        folder, problems = scratch / self.folder, []
        names = [name for name in self.after if is_predictions(name)]
        if len(names) > 1:
            raise InputError(Problem(f"holds more than one file of predictions: {some(names)}", "Keep one.", folder))
        folder.mkdir(parents=True)
        for name, node in self.after.items():
            if is_entry_file(name) and node.mode in REGULAR:
                data = (
                    git(root, "cat-file", "blob", node.id)
                    if node == self.before.get(name)
                    else _download_blob(github, node)
                )
                write_file(folder / name, data)
                if data.startswith(_LFS):
                    fix = "Commit the file itself; gzip it if it is large."
                    problems.append(Problem("is a Git LFS pointer", fix, folder / name))
        refuse(problems)
        return folder


def _files(root: Path, commit: str, folder: Path) -> dict[str, Node]:
    tree = f"{commit}:{folder.as_posix()}"
    return tree_listing(root, tree) if git_answer(root, "cat-file", "-t", tree) == "tree" else {}


def _download_blob(github: GitHub, node: Node) -> bytes:
    data = base64.b64decode(github.call("git.get_blob", file_sha=node.id)["content"])
    if not is_blob(data, node.id):
        raise ServiceError("GitHub sent a file that does not match its hash")
    return data
