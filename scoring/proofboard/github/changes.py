"""Finds what merging a commit would change, by comparing git's own trees.

GitHub's lists of changed files are not used, as they are cut short and guess renames. `refusals.py` decides whether the
changes are allowed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from proofboard.files.git import git, git_answer
from proofboard.github.client import GitHub
from proofboard.problems import Problem

SUBMISSIONS = "submissions"
FOLDER = "040000"
"""The mode that git gives a folder."""
_MOST_FOLDERS = 20
"""How many folders one comparison opens, at a request each. An entry takes five."""

START_AGAIN = "Put the entry in one commit on a new branch from the board's default branch, as `submit --pr` does."


@dataclass(frozen=True)
class Node:
    """A file or folder in a git tree."""

    mode: str
    id: str
    size: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Change:
    """One path that a merge would add, change or delete."""

    parts: tuple[str, ...]
    node: Node | None
    """What would be at the path, or None if it is deleted. A folder that was not opened stands for all in it."""

    @property
    def path(self) -> Path:
        return Path("/".join(self.parts))


@dataclass(frozen=True)
class TreeDiff:
    """What a merge would change since `base`, the merge base, which is empty if there is none."""

    base: str = ""
    changes: tuple[Change, ...] = ()
    """Empty if the folder of submissions is as it was."""
    doubt: Problem | None = None
    """Why a merge might change more than `changes` shows."""


def merge_diff(github: GitHub, root: Path, commit: str) -> TreeDiff:
    """Finds what merging `commit` into the checkout at `root` would change. The checkout needs its whole history."""
    head = git(root, "rev-parse", "HEAD").decode().strip()
    if not (comparison := github.find("repos.compare_commits", basehead=f"{head}...{commit}")):
        return TreeDiff(doubt=Problem("the branch shares no history with the board", START_AGAIN))
    base, commits = comparison["merge_base_commit"]["sha"], {each["sha"]: each for each in comparison["commits"]}
    if not comparison["total_commits"]:
        return TreeDiff(base)
    tree = commits[commit]["commit"]["tree"]["sha"] if commit in commits else commit
    return TreeDiff(
        base, tuple(_TreeWalk(github, root).changes((), base, tree)), _history_problem(root, base, comparison)
    )


def _history_problem(root: Path, base: str, comparison: Any) -> Problem | None:
    """Says why the branch's history makes its diff unreliable, if it does.

    With several merge bases git merges against a blend of them, and can undo work that no diff shows.
    """
    commits = {each["sha"] for each in comparison["commits"]}
    if len(commits) < comparison["total_commits"]:
        return Problem(f"the branch has {comparison['total_commits']:,} commits, too many to check", "Squash them.")
    outside = {parent["sha"] for each in comparison["commits"] for parent in each["parents"]} - commits
    if git_answer(root, "rev-list", "--max-count=1", *sorted(outside), f"^{base}", "--") != "":
        return Problem("the branch's history crosses the board's in more than one place", START_AGAIN)
    return None


def tree_listing(root: Path, tree: str) -> dict[str, Node]:
    """Lists the files and folders, by name, of a tree that the checkout has."""
    lines = git(root, "ls-tree", "--full-tree", "-z", tree).decode(errors="replace").split("\0")[:-1]
    rows = ((*about.split(), name) for about, _, name in (line.partition("\t") for line in lines))
    return {name: Node(mode, blob) for mode, _, blob, name in rows}


@dataclass
class _TreeWalk:
    """Compares a tree in the checkout with one on GitHub, opening only the folders that differ."""

    github: GitHub
    root: Path
    opened: int = 0

    def changes(self, parts: tuple[str, ...], old: str | None, new: str | None) -> Iterator[Change]:
        self.opened += 1
        after = self._fetch_tree(new) if self.opened <= _MOST_FOLDERS else None
        if after is None:
            yield Change(parts, Node(FOLDER, new) if new else None)
            return
        before = tree_listing(self.root, old) if old else {}
        if not parts and before.get(SUBMISSIONS) == after.get(SUBMISSIONS):
            return
        for name in sorted(before.keys() | after.keys(), key=lambda name: (name != SUBMISSIONS, name)):
            was, now = before.get(name), after.get(name)
            if was == now:
                continue
            old_tree, new_tree = (node.id if node and node.mode == FOLDER else None for node in (was, now))
            if (was and not old_tree) or (now and not new_tree):
                yield Change((*parts, name), None if new_tree else now)
            if old_tree or new_tree:
                yield from self.changes((*parts, name), old_tree, new_tree)

    def _fetch_tree(self, tree: str | None) -> dict[str, Node] | None:
        """Lists a tree on GitHub. Returns None if the list is cut short, or has one name twice."""
        if not tree:
            return {}
        reply = self.github.call("git.get_tree", tree_sha=tree)
        nodes = {each["path"]: Node(each["mode"], each["sha"], each.get("size", 0)) for each in reply["tree"]}
        return None if reply["truncated"] or len(nodes) < len(reply["tree"]) else nodes
