"""Checks what a board needs of its repository: `github doctor` lists the shortfalls, and `github setup` mends them.

Start at `_REQUIREMENTS` below, which names each check and its file. A shortfall that cannot be mended here comes with
the fix for a person.
"""

from collections.abc import Iterator

from proofboard.github.client import RefusedError
from proofboard.github.setup import access, environments, files, rules
from proofboard.github.setup.access import approvals_offer
from proofboard.github.setup.requirement import Shortfall, Target
from proofboard.problems import InputError, Problem

__all__ = ["PRIVATE_NOTE", "Shortfall", "Target", "approvals_offer", "shortfall_of_refusal", "shortfalls"]

PRIVATE_NOTE = (
    "This repository is private. Pages, rulesets and environments then need a paid plan, and required reviewers "
    "GitHub Enterprise. Teams need access, and leave to fork."
)

_REQUIREMENTS = {
    "Actions": access.check_actions,
    "forks and pull requests": access.check_pull_requests,
    "Pages": rules.check_pages,
    "the environments": environments.check_protection,
    "the branches' rules": rules.check_branches,
    "the board's addresses": files.check_addresses,
    "the code owners": files.check_code_owners,
    "the workflows": files.check_workflows,
    "the secrets": environments.check_secrets,
}


def shortfalls(target: Target, fewer_approvals: bool = False) -> Iterator[Shortfall]:
    """Yields all that the repository lacks, and with `fewer_approvals` the offer to loosen approvals too.

    They are found one by one, so that each requirement sees what was mended for those before it.
    """
    if not target.github.about.get("permissions", {}).get("admin"):
        message = f"only an admin of {target.github.repository} can see and change its settings"
        raise InputError(Problem(message, "Use an admin's token."))
    if len(target.reviewers) > environments.MOST_REVIEWERS:
        raise InputError(Problem(f"GitHub allows {environments.MOST_REVIEWERS} reviewers", "Name fewer."))
    for what, requirement in _REQUIREMENTS.items():
        try:
            yield from requirement(target)
        except RefusedError as error:
            yield shortfall_of_refusal(target, f"{what} cannot be checked", error)
    if fewer_approvals and (offer := approvals_offer(target)):
        yield offer


def shortfall_of_refusal(target: Target, message: str, error: RefusedError) -> Shortfall:
    """Makes a shortfall of GitHub's refusal to show or change a setting, with the likely fixes."""
    plan = "Make the repository public, or change its plan. " if target.github.about["private"] else ""
    return Shortfall(f"{message}: {error}", f"{plan}A classic token needs the scope `repo`.")
