"""What a board needs of its repository. `github doctor` lists the gaps, and `github setup` mends those that it can."""

from collections.abc import Iterator

from proofboard.github.client import RefusedError
from proofboard.github.setup import access, environments, files, rules
from proofboard.github.setup.access import approvals
from proofboard.github.setup.requirement import Shortfall, Subject
from proofboard.problems import InputError, Problem

__all__ = ["PRIVATE", "Shortfall", "Subject", "approvals", "gaps", "refusal"]

PRIVATE = (
    "This repository is private. Pages, rulesets and environments then need a paid plan, and required reviewers "
    "GitHub Enterprise. Teams need access, and leave to fork."
)

_REQUIREMENTS = {
    "Actions": access.actions,
    "forks and pull requests": access.pull_requests,
    "Pages": rules.pages,
    "the environments": environments.protection,
    "the branches' rules": rules.branches,
    "the board's addresses": files.addresses,
    "the code owners": files.code_owners,
    "the workflows": files.workflows,
    "the secrets": environments.secrets,
}


def gaps(target: Subject, fewer_approvals: bool = False) -> Iterator[Shortfall]:
    """Found one by one, so that each requirement sees what was mended for those before it."""
    if not target.github.about.get("permissions", {}).get("admin"):
        message = f"only an admin of {target.github.repository} can see and change its settings"
        raise InputError(Problem(message, "Use an admin's token."))
    if len(target.reviewers) > environments.MOST_REVIEWERS:
        raise InputError(Problem(f"GitHub allows {environments.MOST_REVIEWERS} reviewers", "Name fewer."))
    for what, requirement in _REQUIREMENTS.items():
        try:
            yield from requirement(target)
        except RefusedError as error:
            yield refusal(target, f"{what} cannot be checked", error)
    if fewer_approvals and (offer := approvals(target)):
        yield offer


def refusal(target: Subject, message: str, error: RefusedError) -> Shortfall:
    plan = "Make the repository public, or change its plan. " * target.github.about["private"]
    return Shortfall(f"{message}: {error}", f"{plan}A classic token needs the scope `repo`.")
