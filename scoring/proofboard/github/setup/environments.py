"""The environments that hold the secrets, and the secrets in them."""

from collections.abc import Iterator
from typing import Any

from proofboard.github.runs import JUDGING
from proofboard.github.secret_names import USUAL, needed_secrets, setting
from proofboard.github.setup.requirement import Shortfall, Subject
from proofboard.problems import some

PUBLISHING = "publishing"
MOST_REVIEWERS = 6

_NAMED_BRANCHES = {"protected_branches": False, "custom_branch_policies": True}


def protection(target: Subject) -> Iterator[Shortfall]:
    for name in (JUDGING, PUBLISHING):
        yield from _protection(target, name)


def _protection(target: Subject, name: str) -> Iterator[Shortfall]:
    github, branch = target.github, target.branch
    found = github.find("repos.get_environment", environment_name=name)
    before = _settings(found or {})
    wanted: dict[str, Any] = before | {"deployment_branch_policy": _NAMED_BRANCHES}
    lacks = [] if before["deployment_branch_policy"] == _NAMED_BRANCHES else [f"is not limited to {branch}"]
    fix = f"Limit the environment {name} to {branch}"
    # Any one reviewer may approve, so another is added to those who are there only when asked for by name.
    if name == JUDGING and (target.named or "reviewers" not in before):
        present = before.get("reviewers", [])
        users = {login: {"type": "User", "id": number} for login, number in target.reviewers.items()}
        if new := {login: user for login, user in users.items() if user not in present}:
            wanted["reviewers"] = [*present, *new.values()]
            lacks.append(f"lacks the reviewer {some(list(new))}" if present else "has no required reviewer")
            fix += f", and let {some(list(new))} approve its jobs"

    policies = []
    if before["deployment_branch_policy"] == _NAMED_BRANCHES:
        listed = github.pages("repos.list_deployment_branch_policies", "branch_policies", environment_name=name)
        policies = [(policy.get("type", "branch"), policy["name"]) for policy in listed]
        lacks += [] if ("branch", branch) in policies else [f"does not admit {branch}"]

    def mend() -> None:
        if wanted != before:
            github.call("repos.create_or_update_environment", environment_name=name, **wanted)
        if ("branch", branch) not in policies:
            github.call("repos.create_deployment_branch_policy", environment_name=name, name=branch, type="branch")

    if lacks:
        yield Shortfall(f"the environment {name} {' and '.join(lacks) if found else 'does not exist'}", f"{fix}.", mend)
    if others := [pattern for kind, pattern in policies if (kind, pattern) != ("branch", branch)]:
        message = f"the environment {name} also gives its secrets to {some(others)}"
        yield Shortfall(message, f"Under Settings, Environments, leave only the branch {branch}.")


def _settings(environment: Any) -> dict[str, Any]:
    """All that an update must repeat so as not to lose it."""
    settings = {"deployment_branch_policy": environment.get("deployment_branch_policy")}
    for rule in environment.get("protection_rules", ()):
        settings |= {key: rule[key] for key in ("wait_timer", "prevent_self_review") if key in rule}
        if rule.get("reviewers"):
            settings["reviewers"] = [{"type": each["type"], "id": each["reviewer"]["id"]} for each in rule["reviewers"]]
    return settings


def secrets(target: Subject) -> Iterator[Shortfall]:
    github, needed = target.github, needed_secrets(target.board)
    for environment in (JUDGING, PUBLISHING) if needed else ():
        exists = github.find("repos.get_environment", environment_name=environment)
        stored = _names(target, "actions.list_environment_secrets", environment_name=environment) if exists else set()
        for name in (name for name in needed if name not in stored):
            command = setting(name, environment, github.repository)
            yield Shortfall(f"the environment {environment} lacks the secret {name}", f"Run: {command}")
    exposed = "{} is a secret of the {}, where any branch's workflow can read it without approval".format
    for name in sorted(_names(target, "actions.list_repo_secrets") & {*needed, *USUAL}):
        yield Shortfall(exposed(name, "repository"), f"Run: gh secret delete {name} --repo {github.repository}")
    if target.in_organisation:
        for name in sorted(_names(target, "actions.list_repo_organization_secrets") & {*needed, *USUAL}):
            yield Shortfall(
                exposed(name, "organisation"), "In the organisation's settings, withhold it from this repository."
            )


def _names(target: Subject, operation: str, **parameters: Any) -> set[str]:
    return {secret["name"] for secret in target.github.pages(operation, "secrets", **parameters)}
