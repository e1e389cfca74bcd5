"""Finds the pull request that a run is about, pinned to one commit, and says whether a maintainer is behind it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from proofboard.github.client import GitHub
from proofboard.problems import InputError, Problem, quoted

_GHOST = "ghost"
"""The login that GitHub gives for every deleted account."""


@dataclass(frozen=True)
class Account:
    """An account on GitHub."""

    id: int
    """What identifies the account. A login can be given up and taken by somebody else, and this number cannot."""
    login: str


@dataclass(frozen=True)
class Pull:
    """An open pull request to the default branch, at one commit."""

    number: int
    commit: str
    described: Any
    """The pull request's JSON, as GitHub gave it."""

    @property
    def author(self) -> Account | None:
        return author_of(self.described)


def author_of(described: Any) -> Account | None:
    """Returns the account that opened a pull request, given its JSON, or None if that account is deleted."""
    user = described["user"]
    return Account(user["id"], user["login"]) if user and user["login"] != _GHOST else None


def pull_of_event(github: GitHub, event: Any) -> Pull | None:
    """Finds the pull request that a workflow's event is about.

    Returns None if there is nothing to report on, as when a later push has a run of its own.
    """
    if not (run := event.get("workflow_run")):
        number = str((event.get("inputs") or {}).get("pull", "")).strip()
        is_number = number.isascii() and number.isdecimal()
        described = github.find("pulls.get", pull_number=number) if is_number else None
        if not described:
            raise InputError(Problem(f"there is no pull request {quoted(number)}", "Give its number as `pull`."))
        return _pull_if_current(github, described, described["head"]["sha"])
    if run["event"] != "pull_request" or not run["head_repository"]:
        return None
    source = run["head_repository"]
    # For a fork, the event's own list of pull requests is empty.
    for described in github.pages("pulls.list", state="open", head=f"{source['owner']['login']}:{run['head_branch']}"):
        head = described["head"]
        is_same_branch = head["repo"] and head["repo"]["id"] == source["id"] and head["ref"] == run["head_branch"]
        if is_same_branch and (pull := _pull_if_current(github, described, run["head_sha"])):
            return pull
    return None


def pull_at(github: GitHub, number: int, commit: str) -> Pull | None:
    """Fetches a pull request. Returns None unless it is open to the default branch with `commit` as its head."""
    return _pull_if_current(github, github.call("pulls.get", pull_number=number), commit)


def _pull_if_current(github: GitHub, described: Any, commit: str) -> Pull | None:
    # A status belongs to the commit. One given against another base would still stand after a change of base.
    is_open_to_default = described["state"] == "open" and described["base"]["ref"] == github.about["default_branch"]
    return (
        Pull(described["number"], commit, described)
        if is_open_to_default and described["head"]["sha"] == commit
        else None
    )


def is_by_maintainer(github: GitHub, described: Any) -> bool:
    """Whether a pull request's author can push to the board, and the branch is the board's or in their own fork.

    A branch in somebody else's fork does not count, as that fork's owner can push to it.
    """
    if not (author := author_of(described)):
        return False
    source = described["head"]["repo"]
    owner = source["owner"] if source else described["head"]["user"]
    own = bool(owner and owner["id"] == author.id) or bool(source and source["id"] == github.about["id"])
    return own and _can_write(github, author.login)


@lru_cache(maxsize=1024)
def _can_write(github: GitHub, login: str) -> bool:
    access = github.find("repos.get_collaborator_permission_level", username=login)
    return bool(access) and access["permission"] in ("admin", "write")
