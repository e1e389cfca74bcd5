"""Finds the pull request that brought each commit, and keeps the answers in results/merges.jsonl.

GitHub is asked once for each commit, as a workflow has 1,000 requests an hour. `owners.py` derives the entries' owners
and the quotas from the answers.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from proofboard.board.layout import Board
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json_lines
from proofboard.github.client import GitHub
from proofboard.github.pulls import Account, author_of, is_by_maintainer
from proofboard.observers.store_union import rows_of
from proofboard.problems import InputError, Problem

FORMAT, MERGES = 1, "merges.jsonl"
_LINK_DELAY = timedelta(hours=1)
"""How long GitHub may take to link a commit to its pull request. A younger commit with none is asked about again."""


@dataclass(frozen=True)
class Commit:
    id: str
    time: datetime
    subject: str


@dataclass(frozen=True)
class Merge:
    """How a commit reached the default branch."""

    pull_request: int | None
    """None for a direct push, which only a maintainer can make."""
    author: Account | None
    time: datetime
    by_maintainer: bool


def merges_of(github: GitHub, board: Board, commits: Sequence[Commit]) -> dict[str, Merge]:
    """Returns each commit's merge, by the commit's id. The answers so far are stored even if GitHub fails half way."""
    path = board.results / MERGES
    rows = {key: row for (key,), row in rows_of(path.read_bytes() if path.exists() else None, path, "commit").items()}
    known = len(rows)
    unsettled: dict[str, Any] = {}
    try:
        for commit in commits:
            if commit.id not in rows:
                row = _fetch_row(github, commit)
                settled = row["pull_request"] or abs(datetime.now(UTC) - commit.time) > _LINK_DELAY
                (rows if settled else unsettled)[commit.id] = row
    finally:
        if len(rows) > known:
            write_file(path, to_json_lines(rows[key] for key in sorted(rows)))
    with suppress(KeyError, TypeError, ValueError):
        if all(row["format"] == FORMAT for row in rows.values()):
            return {key: _merge_of_row(row) for key, row in (rows | unsettled).items()}
    fix = "Upgrade Proofboard, or delete the file on the results branch."
    raise InputError(Problem("is not in a format that can be read here", fix, path))


def _merge_of_row(row: Any) -> Merge:
    author = Account(row["account_id"], row["account"]) if row["account_id"] else None
    return Merge(row["pull_request"], author, datetime.fromisoformat(row["merged"]), row["maintainer"])


def _fetch_row(github: GitHub, commit: Commit) -> dict[str, Any]:
    """Asks GitHub which pull request brought a commit, and returns its row of merges.jsonl."""
    listed = github.pages("repos.list_pull_requests_associated_with_commit", commit_sha=commit.id)
    merged = [each for each in listed if each["merged_at"] and each["base"]["repo"]["id"] == github.about["id"]]
    # A pull request also counts as merged once its commits have arrived through another, as a copy's would.
    named = re.findall(r"^Merge pull request #(\d+) ", commit.subject)
    pull = min(
        merged,
        key=lambda each: (str(each["number"]) not in named, each.get("merge_commit_sha") != commit.id, each["number"]),
        default=None,
    )
    author = author_of(pull) if pull else None
    return {
        "format": FORMAT,
        "commit": commit.id,
        "pull_request": pull["number"] if pull else None,
        "account": author.login if author else None,
        "account_id": author.id if author else None,
        "merged": (datetime.fromisoformat(pull["merged_at"]) if pull else commit.time).isoformat(),
        "maintainer": not pull or is_by_maintainer(github, pull),
    }
