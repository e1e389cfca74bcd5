"""Sends an entry's folder to a board as a pull request, through GitHub's API, for `submit --pr`.

Each step first looks at what is there, so a second run completes a first. `teams/submit.py` writes the folder.
"""

import base64
import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofboard.board.submission import ORACLE, PREDICTIONS, SUBMISSION, is_predictions, oracle_path, predictions_path
from proofboard.files.git import is_blob
from proofboard.files.text import read_text
from proofboard.github.client import GitHub, RefusedError
from proofboard.github.refusals import PREDICTIONS_BYTES
from proofboard.github.remote import PULL_REQUEST_TEMPLATE, RemoteBoard, head_of
from proofboard.github.token import MORE_SCOPES
from proofboard.problems import InputError, Problem, ServiceError

FORK_SECONDS, FIRST_WAIT = 300, 0.5

_Repository = dict[str, Any]
"""`owner` and `repo`, as a call takes them. Empty for the board."""


@dataclass(frozen=True)
class SentEntry:
    """The address of an entry's pull request, and whether this run opened it and made a commit."""

    url: str
    opened: bool
    committed: bool


def send_entry(github: GitHub, board: RemoteBoard, folder: Path, tell: Callable[[str], None]) -> SentEntry:
    """Commits an entry to a branch, in a fork if need be, and opens its pull request unless one is open.

    `folder` ends in NAME/VERSION/ENTRY. `tell` is given messages for the user.
    """
    files = {
        path.name: path.read_bytes()
        for path in (folder / SUBMISSION, predictions_path(folder), oracle_path(folder))
        if path
    }
    if (size := max(map(len, files.values()))) > PREDICTIONS_BYTES:
        message = f"the predictions take {size:,} bytes when packed, and a pull request may bring {PREDICTIONS_BYTES:,}"
        raise InputError(Problem(message, "Shorten the answers, or ask the maintainers to add the entry."))
    name, version, entry = folder.parts[-3:]
    place = f"submissions/{name}/{version}/{entry}"
    title = f"{'Replace' if (board.root / place).exists() else 'Add'} {entry} in {name}@{version}"
    try:
        home = _writable_repository(github, tell)
        stem = f"proofboard/{name}/{version}/{entry}"
        branch, head, pull, clashing = _choose_branch(github, board, home, stem, place)
        # A new branch starts from the board's own head, since a fork may lag behind it.
        source, start = (home, head) if head else ({}, board.commit)
        changes = _upload_changes(github, home, place, _listing(github, place, start, **source), files)
        if not (changes or head):
            raise InputError(Problem("the board has this very entry already", "There is nothing to send."))
        if changes:
            parent = github.call("git.get_commit", commit_sha=start, **source)
            tree = github.call("git.create_tree", tree=changes, base_tree=parent["tree"]["sha"], **home)
            made = github.call("git.create_commit", message=title, tree=tree["sha"], parents=[start], **home)
            _point_branch(github, home, branch, made["sha"], exists=head is not None)
        url = (pull or _open_pull(github, board, f"{home['owner']}:{branch}", title))["html_url"]
        for old in clashing:
            github.call("pulls.update", pull_number=old["number"], state="closed")
            tell(f"Closed {old['html_url']}: the board's {entry} has changed since, so it could not be merged.")
    except RefusedError as error:
        if error.status not in (401, 403, 404):
            raise
        # That is how GitHub refuses a fine-grained token, and a branch that brings a fork the board's newer workflows.
        raise InputError(Problem(f"{error}, which is most often for want of a scope", MORE_SCOPES)) from None
    return SentEntry(url, opened=pull is None, committed=bool(changes))


def _writable_repository(github: GitHub, tell: Callable[[str], None]) -> _Repository:
    """Returns the board if the user may push to it, and else their fork, once GitHub has made it.

    Asked to fork again, GitHub names the old fork.
    """
    if github.about.get("permissions", {}).get("push"):
        return {"owner": github.owner, "repo": github.name}
    fork = github.call("repos.create_fork", default_branch_only=True)
    home = {"owner": fork["owner"]["login"], "repo": fork["name"]}
    deadline = time.monotonic() + FORK_SECONDS
    for attempt in itertools.count():
        if head_of(github, fork["default_branch"], **home):
            break
        if time.monotonic() > deadline:
            raise ServiceError(f"GitHub is still making the fork {fork['full_name']}: run this again later")
        if not attempt:
            tell(f"Waiting for GitHub to make the fork {fork['full_name']}...")
        time.sleep(FIRST_WAIT * 2 ** min(attempt, 4))
    return home


def _pulls(github: GitHub, head: str, state: str) -> list[Any]:
    return list(github.pages("pulls.list", head=head, state=state))


def _choose_branch(
    github: GitHub, board: RemoteBoard, home: _Repository, stem: str, place: str
) -> tuple[str, str | None, Any, list[Any]]:
    """The entry's branch, with its head and open pull request if it has them, and the user's pull requests that clash.

    A branch is passed over if its pull request has ended or is a colleague's. So is one that clashes with the board,
    as GitHub starts no workflow while there is a conflict, and a commit there would never get its comment.
    """
    user = github.call("users.get_authenticated")["id"]
    clashing: list[Any] = []
    number = 0
    while True:
        number += 1
        branch = f"{stem}-{number}"
        pulls = _pulls(github, f"{home['owner']}:{branch}", "all")
        own = [pull for pull in pulls if pull["state"] == "open" and (pull["user"] or {}).get("id") == user]
        if pulls and not own:
            continue
        head = head_of(github, branch, **home)
        if not head or not _clashes(github, board, head, place):
            return branch, head, own[0] if own else None, clashing
        clashing += own


def _clashes(github: GitHub, board: RemoteBoard, head: str, place: str) -> bool:
    """Whether the entry's folder has changed on the board since the branch began."""
    if not (compared := github.find("repos.compare_commits", basehead=f"{board.commit}...{head}")):
        return True
    base = compared["merge_base_commit"]["sha"]
    return base != board.commit and _listing(github, place, base) != _listing(github, place, board.commit)


def _listing(github: GitHub, place: str, commit: str, **repository: Any) -> dict[str, str]:
    """Returns git's id of each file in the folder `place` at a commit, by name."""
    contents = github.find("repos.get_content", path=place, ref=commit, **repository) or ()
    return {each["name"]: each["sha"] for each in contents}


def _upload_changes(
    github: GitHub, home: _Repository, place: str, present: dict[str, str], files: dict[str, bytes]
) -> list[dict[str, Any]]:
    """Uploads the files that differ from the parent commit, and returns the entries for the new tree.

    Predictions under another name are deleted, and any other file stays.
    """
    stems = [stem for stem in (PREDICTIONS, ORACLE) if any(is_predictions(name, stem) for name in files)]
    replaced = (name for name in present for stem in stems if is_predictions(name, stem) and name not in files)
    blobs: dict[str, str | None] = dict.fromkeys(replaced)
    for name, data in files.items():
        if not is_blob(data, present.get(name)):
            content = base64.b64encode(data).decode()
            blobs[name] = github.call("git.create_blob", content=content, encoding="base64", **home)["sha"]
    return [{"path": f"{place}/{name}", "mode": "100644", "type": "blob", "sha": sha} for name, sha in blobs.items()]


def _point_branch(github: GitHub, home: _Repository, branch: str, commit: str, exists: bool) -> None:
    operation, ref = ("git.update_ref", f"heads/{branch}") if exists else ("git.create_ref", f"refs/heads/{branch}")
    try:
        github.call(operation, ref=ref, sha=commit, **home)
    except RefusedError:
        # A request whose reply was lost is refused when it is repeated.
        if head_of(github, branch, **home) != commit:
            raise


def _open_pull(github: GitHub, board: RemoteBoard, head: str, title: str) -> Any:
    template = board.root / PULL_REQUEST_TEMPLATE
    body = read_text(template) if template.exists() else ""
    try:
        return github.call("pulls.create", head=head, base=github.about["default_branch"], title=title, body=body)
    except RefusedError:
        if not (pulls := _pulls(github, head, "open")):
            raise
        return pulls[0]
