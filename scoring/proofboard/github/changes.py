"""What merging a commit would change, from git's own trees. GitHub's lists of files are cut short and guess renames."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from proofboard.files.git import git, git_answer
from proofboard.github.client import GitHub
from proofboard.problems import Problem

SUBMISSIONS = "submissions"
FOLDER = "040000"
_FOLDERS = 20
"""How many are opened, at a request each. An entry takes five."""

START_AGAIN = "Put the entry in one commit on a new branch from the board's default branch, as `submit --pr` does."


@dataclass(frozen=True)
class Node:
    mode: str
    id: str
    size: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Change:
    parts: tuple[str, ...]
    node: Node | None
    """What would be there. A folder that was not opened stands for all in it."""

    @property
    def path(self) -> Path:
        return Path("/".join(self.parts))


@dataclass(frozen=True)
class TreeDiff:
    base: str = ""
    changes: tuple[Change, ...] = ()
    """Empty if the folder of submissions is as it was."""
    doubt: Problem | None = None
    """Why a merge might change more than that."""


def compare(github: GitHub, root: Path, commit: str) -> TreeDiff:
    """Against the checkout, which must have the whole history."""
    head = git(root, "rev-parse", "HEAD").decode().strip()
    if not (found := github.find("repos.compare_commits", basehead=f"{head}...{commit}")):
        return TreeDiff(doubt=Problem("the branch shares no history with the board", START_AGAIN))
    base, commits = found["merge_base_commit"]["sha"], {each["sha"]: each for each in found["commits"]}
    if not found["total_commits"]:
        return TreeDiff(base)
    tree = commits[commit]["commit"]["tree"]["sha"] if commit in commits else commit
    return TreeDiff(base, tuple(_Walk(github, root).changes((), base, tree)), _doubt(root, base, found))


def _doubt(root: Path, base: str, found: Any) -> Problem | None:
    """With several merge bases git merges against a blend of them, and can undo work that no diff shows."""
    commits = {each["sha"] for each in found["commits"]}
    if len(commits) < found["total_commits"]:
        return Problem(f"the branch has {found['total_commits']:,} commits, too many to check", "Squash them.")
    outside = {parent["sha"] for each in found["commits"] for parent in each["parents"]} - commits
    if git_answer(root, "rev-list", "--max-count=1", *sorted(outside), f"^{base}", "--") != "":
        return Problem("the branch's history crosses the board's in more than one place", START_AGAIN)
    return None


def listing(root: Path, tree: str) -> dict[str, Node]:
    """Of a tree that the checkout has."""
    lines = git(root, "ls-tree", "--full-tree", "-z", tree).decode(errors="replace").split("\0")[:-1]
    rows = ((*about.split(), name) for about, _, name in (line.partition("\t") for line in lines))
    return {name: Node(mode, blob) for mode, _, blob, name in rows}


@dataclass
class _Walk:
    github: GitHub
    root: Path
    opened: int = 0

    def changes(self, parts: tuple[str, ...], old: str | None, new: str | None) -> Iterator[Change]:
        self.opened += 1
        after = None if self.opened > _FOLDERS else self._fetched(new) if new else {}
        if after is None:
            yield Change(parts, Node(FOLDER, new) if new else None)
            return
        before = listing(self.root, old) if old else {}
        if not parts and before.get(SUBMISSIONS) == after.get(SUBMISSIONS):
            return
        for name in sorted(before.keys() | after.keys(), key=lambda name: (name != SUBMISSIONS, name)):
            if (was := before.get(name)) == (now := after.get(name)):
                continue
            trees = [node.id if node and node.mode == FOLDER else None for node in (was, now)]
            if (was and not trees[0]) or (now and not trees[1]):
                yield Change((*parts, name), None if trees[1] else now)
            if any(trees):
                yield from self.changes((*parts, name), *trees)

    def _fetched(self, tree: str) -> dict[str, Node] | None:
        """None unless every name is known, and stands for one thing."""
        found = self.github.call("git.get_tree", tree_sha=tree)
        nodes = {each["path"]: Node(each["mode"], each["sha"], each.get("size", 0)) for each in found["tree"]}
        return None if found["truncated"] or len(nodes) < len(found["tree"]) else nodes
