"""Defines what each check of a repository is given, a `Target`, and what it yields, a `Shortfall`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from proofboard.board.layout import Board
from proofboard.github.client import GitHub
from proofboard.problems import InputError, Problem, quoted


@dataclass(frozen=True)
class Shortfall:
    """One thing that the repository lacks. It has `mend` if `github setup` can put it right."""

    message: str
    fix: str
    """What a person does about it, or what `mend` does."""
    mend: Callable[[], object] | None = None


@dataclass
class Target:
    """The board and the repository that are being set up."""

    board: Board
    github: GitHub
    named: Sequence[str] = ()
    """The logins that were given with `--reviewer`."""

    @property
    def branch(self) -> str:
        return str(self.github.about["default_branch"])

    @property
    def in_organisation(self) -> bool:
        return bool(self.github.about["owner"]["type"] == "Organization")

    @cached_property
    def reviewers(self) -> dict[str, int]:
        """The account ids of those who are to approve judging, by login: the named ones, or else the caller."""
        users = [] if self.named else [self.github.call("users.get_authenticated")]
        for login in (name.removeprefix("@") for name in self.named):
            access = self.github.find("repos.get_collaborator_permission_level", username=login)
            if not access or access["permission"] not in ("admin", "write"):
                message = f"{quoted(login)} cannot push to {self.github.repository}, so cannot be a reviewer"
                raise InputError(Problem(message, "Check the login, or invite them under Settings, Collaborators."))
            users.append(access["user"])
        return {user["login"]: user["id"] for user in users}
