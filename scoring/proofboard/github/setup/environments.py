"""Checks and mends the environments `judging` and `publishing`, and checks the secrets that they should hold."""

from collections.abc import Iterator
from typing import Any

from proofboard.github.runs import JUDGING
from proofboard.github.secret_names import USUAL_SECRETS, needed_secrets, set_secret_command
from proofboard.github.setup.requirement import Shortfall, Target
from proofboard.problems import some

PUBLISHING = "publishing"
MOST_REVIEWERS = 6

_NAMED_BRANCHES = {"protected_branches": False, "custom_branch_policies": True}


def check_protection(target: Target) -> Iterator[Shortfall]:
    """Yields where an environment is missing or not limited to the default branch, or `judging` lacks a reviewer."""
    for name in (JUDGING, PUBLISHING):
        yield from _check_environment(target, name)


def _check_environment(target: Target, name: str) -> Iterator[Shortfall]:
    github, branch = target.github, target.branch
    environment = github.find("repos.get_environment", environment_name=name)
    before = _settings(environment or {})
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
        if ("branch", branch) not in policies:
            lacks.append(f"does not admit {branch}")

    def mend() -> None:
        if wanted != before:
            github.call("repos.create_or_update_environment", environment_name=name, **wanted)
        if ("branch", branch) not in policies:
            github.call("repos.create_deployment_branch_policy", environment_name=name, name=branch, type="branch")

    if lacks:
        fault = " and ".join(lacks) if environment else "does not exist"
        yield Shortfall(f"the environment {name} {fault}", f"{fix}.", mend)
    if others := [pattern for kind, pattern in policies if (kind, pattern) != ("branch", branch)]:
        message = f"the environment {name} also gives its secrets to {some(others)}"
        yield Shortfall(message, f"Under Settings, Environments, leave only the branch {branch}.")


def _settings(environment: Any) -> dict[str, Any]:
    """Returns the settings of an environment that an update must repeat so as not to lose them."""
    settings = {"deployment_branch_policy": environment.get("deployment_branch_policy")}
    for rule in environment.get("protection_rules", ()):
        settings |= {key: rule[key] for key in ("wait_timer", "prevent_self_review") if key in rule}
        if rule.get("reviewers"):
            settings["reviewers"] = [{"type": each["type"], "id": each["reviewer"]["id"]} for each in rule["reviewers"]]
    return settings


def check_secrets(target: Target) -> Iterator[Shortfall]:
    """Yields each secret that an environment lacks, and each that is stored where any workflow can read it."""
    github, needed = target.github, needed_secrets(target.board)
    if needed:
        for environment in (JUDGING, PUBLISHING):
            yield from _missing_secrets(target, environment, needed)
    exposed = "{} is a secret of the {}, where any branch's workflow can read it without approval".format
    for name in sorted(_secret_names(target, "actions.list_repo_secrets") & {*needed, *USUAL_SECRETS}):
        yield Shortfall(exposed(name, "repository"), f"Run: gh secret delete {name} --repo {github.repository}")
    if target.in_organisation:
        for name in sorted(_secret_names(target, "actions.list_repo_organization_secrets") & {*needed, *USUAL_SECRETS}):
            yield Shortfall(
                exposed(name, "organisation"), "In the organisation's settings, withhold it from this repository."
            )


def _missing_secrets(target: Target, environment: str, needed: list[str]) -> Iterator[Shortfall]:
    stored: set[str] = set()
    if target.github.find("repos.get_environment", environment_name=environment):
        stored = _secret_names(target, "actions.list_environment_secrets", environment_name=environment)
    for name in needed:
        if name not in stored:
            command = set_secret_command(name, environment, target.github.repository)
            yield Shortfall(f"the environment {environment} lacks the secret {name}", f"Run: {command}")


def _secret_names(target: Target, operation: str, **parameters: Any) -> set[str]:
    return {secret["name"] for secret in target.github.pages(operation, "secrets", **parameters)}
