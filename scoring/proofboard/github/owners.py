"""Finds who owns each entry, and how much of a quota each account has used, by replaying the default branch's history.

`merges.py` says who merged each commit, and `permissions.py` holds a pull request to the result.
"""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.submission import is_predictions
from proofboard.files.git import git
from proofboard.github.changes import SUBMISSIONS
from proofboard.github.client import GitHub
from proofboard.github.merges import Commit, Merge, merges_of
from proofboard.github.pulls import Account
from proofboard.problems import InputError, Problem
from proofboard.score.provenance import Origin, record_origins

Folder = tuple[str, ...]
"""An entry's folder, as the names of its benchmark, its version and itself."""
_Edit = tuple[Folder, str, str | None]
"""An entry's folder, a file's name in it, and the file's new blob, or None if it is deleted."""


@dataclass(frozen=True)
class Arrival:
    """The merge that brought an entry's predictions, with git's ids of their files."""

    blobs: frozenset[str]
    merge: Merge
    turn: int | None
    """Their place among the files that their sender has had merged for the version. None for a maintainer's."""


@dataclass
class History:
    """What the default branch's commits say of the entries: their owners, their arrivals and the quotas used."""

    owners: dict[Folder, Account | None] = field(default_factory=dict)
    arrivals: dict[Folder, Arrival] = field(default_factory=dict)
    """How each entry's present predictions arrived."""
    turns: Counter[tuple[Folder, int]] = field(default_factory=Counter)
    """How many prediction files have been merged, by version and account id."""
    logins: dict[int, str] = field(default_factory=dict)
    """The latest login that each account was seen with, by its id."""

    @classmethod
    def read(cls, github: GitHub, board: Board, version: Path | None = None) -> "History":
        """Replays the history of one version's entries, or by default of all."""
        log = _log(board.root, "/".join([SUBMISSIONS, *(version.parts[-2:] if version else ())]))
        merges, history = merges_of(github, board, list(log)), cls()
        files: dict[Folder, dict[str, str | None]] = defaultdict(dict)
        # Only a pull request's net effect was checked. A rebase also lands whatever its commits did on the way.
        for _, group in itertools.groupby(log, lambda each: merges[each.id].pull_request or each.id):
            commits = list(group)
            edits = [edit for commit in commits for edit in log[commit]]
            for folder, name, blob in edits:
                files[folder][name] = blob
            for folder in sorted({edit[0] for edit in edits}):
                history._apply_merge(
                    folder, {n: blob for n, blob in files[folder].items() if blob}, merges[commits[0].id]
                )
        return history

    def _apply_merge(self, folder: Folder, files: dict[str, str], merge: Merge) -> None:
        """Takes in one merge's change to an entry. `files` are the blobs that its folder holds afterwards, by name."""
        if not files:
            self.owners.pop(folder, None)
            self.arrivals.pop(folder, None)
            return
        self.owners.setdefault(folder, merge.author)
        if merge.author:
            self.logins[merge.author.id] = merge.author.login
        blobs = frozenset(blob for name, blob in files.items() if is_predictions(name))
        is_unchanged = folder in self.arrivals and self.arrivals[folder].blobs == blobs
        if blobs and not is_unchanged:
            turn = None
            if merge.author and not merge.by_maintainer:
                self.turns[folder[:2], merge.author.id] += 1
                turn = self.turns[folder[:2], merge.author.id]
            self.arrivals[folder] = Arrival(blobs, merge, turn)

    def login(self, folder: Folder) -> str | None:
        """Returns the login of an entry's owner, or None if no account owns it."""
        owner = self.owners.get(folder)
        return self.logins[owner.id] if owner else None

    def record(self, board: Board) -> None:
        """Writes each version's origins.json, so that scoring and pages need no network to know who sent an entry."""
        for version in board.versions():
            origins = {}
            for folder, arrival in self.arrivals.items():
                if folder[:2] == version.parts[-2:]:
                    origin = Origin(self.login(folder), arrival.merge.pull_request, arrival.merge.time, arrival.turn)
                    origins[folder[2]] = min(arrival.blobs), origin
            record_origins(board, version, origins)


def require_history(root: Path) -> None:
    """Refuses a shallow clone, whose one commit would seem to have added every entry."""
    if git(root, "rev-parse", "--is-shallow-repository").strip() == b"true":
        raise InputError(Problem("the checkout lacks its history", "Give actions/checkout `fetch-depth: 0`."))


def _log(root: Path, under: str) -> dict[Commit, list[_Edit]]:
    """Returns the commits that changed an entry in the folder `under`, oldest first, each with its edits."""
    require_history(root)
    options = "--first-parent --diff-merges=first-parent --reverse --root --raw --no-abbrev --no-renames -z"
    printed = git(root, "log", *options.split(), "--no-show-signature", "--format=%H %ct %s", "HEAD", "--", under)
    fields = iter(printed.decode(errors="replace").split("\0")[:-1])
    log: list[tuple[Commit, list[_Edit]]] = []
    for text in (each.lstrip("\n") for each in fields):
        if not text.startswith(":"):
            commit, time, subject = text.split(" ", 2)
            log.append((Commit(commit, datetime.fromtimestamp(int(time), UTC), subject), []))
        elif len(parts := next(fields).split("/", 4)) == 5:
            *_, blob, status = text.split()
            log[-1][1].append((tuple(parts[1:4]), parts[4], None if status == "D" else blob))
    return {commit: edits for commit, edits in log if edits}
