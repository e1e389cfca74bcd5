"""A pull request, pinned to one commit, and the account behind it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from proofboard.github.client import GitHub
from proofboard.problems import InputError, Problem, quoted

_GHOST = "ghost"
"""The login that GitHub gives for every deleted account."""


@dataclass(frozen=True)
class Account:
    id: int
    """A login can be given up, and taken by somebody else. This number cannot."""
    login: str


@dataclass(frozen=True)
class Pull:
    number: int
    commit: str
    described: Any
    """As GitHub gave it."""

    @property
    def author(self) -> Account | None:
        return author_of(self.described)


def author_of(described: Any) -> Account | None:
    user = described["user"]
    return Account(user["id"], user["login"]) if user and user["login"] != _GHOST else None


def pull_of_event(github: GitHub, event: Any) -> Pull | None:
    """None if there is nothing to report on, as when a later push has a run of its own."""
    if not (run := event.get("workflow_run")):
        number = str((event.get("inputs") or {}).get("pull", "")).strip()
        if not (number.isascii() and number.isdecimal() and (found := github.find("pulls.get", pull_number=number))):
            raise InputError(Problem(f"there is no pull request {quoted(number)}", "Give its number as `pull`."))
        return _pinned(github, found, found["head"]["sha"])
    if run["event"] != "pull_request" or not (source := run["head_repository"]):
        return None
    # For a fork, the event's own list of pull requests is empty.
    for found in github.pages("pulls.list", state="open", head=f"{source['owner']['login']}:{run['head_branch']}"):
        head = found["head"]
        same = head["repo"] and head["repo"]["id"] == source["id"] and head["ref"] == run["head_branch"]
        if same and (pull := _pinned(github, found, run["head_sha"])):
            return pull
    return None


def pull_at(github: GitHub, number: int, commit: str) -> Pull | None:
    """None unless it is open, and that commit is its head at this moment."""
    return _pinned(github, github.call("pulls.get", pull_number=number), commit)


def _pinned(github: GitHub, found: Any, commit: str) -> Pull | None:
    # A status belongs to the commit. One given against another base would still stand after a change of base.
    aimed = found["state"] == "open" and found["base"]["ref"] == github.about["default_branch"]
    return Pull(found["number"], commit, found) if aimed and found["head"]["sha"] == commit else None


def is_maintainers(github: GitHub, described: Any) -> bool:
    """Not if it is opened from somebody else's fork, whose owner can push to it."""
    if not (author := author_of(described)):
        return False
    source = described["head"]["repo"]
    owner = source["owner"] if source else described["head"]["user"]
    own = bool(owner and owner["id"] == author.id) or bool(source and source["id"] == github.about["id"])
    return own and _can_write(github, author.login)


@lru_cache(maxsize=1024)
def _can_write(github: GitHub, login: str) -> bool:
    found = github.find("repos.get_collaborator_permission_level", username=login)
    return bool(found) and found["permission"] in ("admin", "write")
