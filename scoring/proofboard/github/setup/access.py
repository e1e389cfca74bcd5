"""Checks that workflows can run, and that strangers can fork and open pull requests.

None of these settings is loosened unless a person does it or asks for it.
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from proofboard.github.client import RefusedError
from proofboard.github.setup.requirement import Shortfall, Target
from proofboard.github.workflows import workflow_files

_SETTINGS = "Under Settings, Actions, General"
_NEW_ACCOUNTS = "first_time_contributors_new_to_github"
_WAITING = {
    "first_time_contributors": "Until one of its pull requests is merged, each push of a team",
    "all_external_contributors": "Each push of a team",
}


def check_actions(target: Target) -> Iterator[Shortfall]:
    """Yields what keeps the workflows from running: Actions is off, an action is barred, or a workflow is disabled."""
    github, files = target.github, workflow_files(target.board, target.branch)
    allowed = github.call("actions.get_github_actions_permissions_repository")
    if not allowed["enabled"]:
        yield Shortfall("Actions is off, so no workflow runs", f"{_SETTINGS}, allow actions.")
        return
    if (policy := allowed.get("allowed_actions", "all")) != "all":
        selected = github.call("actions.get_allowed_actions_repository") if policy == "selected" else {}
        used = {name for data in files.values() for name in re.findall(r"uses: (\w\S+@\w+)", data.decode())}
        if barred := sorted(name.partition("@")[0] for name in used if not _admits(selected, name)):
            patterns = ", ".join(dict.fromkeys(re.sub("^actions/.*", "actions/*", f"{name}@*") for name in barred))
            yield Shortfall(f"the workflows may not use {', '.join(barred)}", f"{_SETTINGS}, allow {patterns}")
    for workflow in github.pages("actions.list_repo_workflows", "workflows"):
        if workflow["path"].removeprefix(".github/") in files and workflow["state"].startswith("disabled"):
            name = workflow["path"].rpartition("/")[2]
            yield Shortfall(
                f"the workflow {name} is disabled", f"Run: gh workflow enable {name} --repo {github.repository}"
            )


def _admits(selected: Any, action: str) -> bool:
    """Whether the repository's selection of allowed actions covers an action.

    GitHub does not say whom it has verified, so an action of others counts as allowed only by a pattern.
    """
    patterns = [pattern.strip().lower() for pattern in selected.get("patterns_allowed", ())]
    matching = [pattern for pattern in patterns if fnmatchcase(action, pattern.removeprefix("!"))]
    is_githubs = selected.get("github_owned_allowed") and action.startswith("actions/")
    return bool(matching or is_githubs) and not any(pattern.startswith("!") for pattern in matching)


def check_pull_requests(target: Target) -> Iterator[Shortfall]:
    """Yields what keeps a new team from forking, opening a pull request, or having it start a workflow."""
    github, about = target.github, target.github.about
    if about.get("archived"):
        yield Shortfall("the repository is archived", "Under Settings, General, unarchive it.")
    if not about.get("has_pull_requests", True):
        yield Shortfall("pull requests are off", "Under Settings, General, Features, turn them on.")
    elif about.get("pull_request_creation_policy", "all") != "all":
        yield Shortfall(
            "only collaborators may open pull requests", "Under Settings, General, Features, allow all users."
        )
    if not about.get("allow_forking", True):
        yield Shortfall("teams may not fork the repository", "Under Settings, General, Features, allow forking.")
    if about["private"]:
        forks = github.find("actions.get_private_repo_fork_pr_workflows_settings_repository")
        if forks and not forks["run_workflows_from_fork_pull_requests"]:
            fix = f"{_SETTINGS}, run workflows from fork pull requests, with no write token and no secrets."
            yield Shortfall("a fork's pull request starts no workflow", fix)
    elif (github.find("interactions.get_restrictions_for_repo") or {}).get("limit") not in (None, "existing_users"):
        yield Shortfall("an interaction limit keeps new teams out", "Under Settings, Moderation options, lift it.")


def approvals_offer(target: Target) -> Shortfall | None:
    """Offers to let the pushes of established accounts get their comment with nobody's approval.

    It is no fault to decline. Returns None if that holds already, or if the repository has no such setting.
    """
    github = target.github
    try:
        policy = github.call("actions.get_fork_pr_contributor_approval_permissions_repository")["approval_policy"]
    except RefusedError:
        # A private repository has no such setting.
        return None
    if not (who := _WAITING.get(policy)):
        return None
    operation = "actions.set_fork_pr_contributor_approval_permissions_repository"
    return Shortfall(
        f"{who} gets no comment before a maintainer approves its run",
        "Ask for approval only of accounts that are new to GitHub.",
        partial(github.call, operation, approval_policy=_NEW_ACCOUNTS),
    )
