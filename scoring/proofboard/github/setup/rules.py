"""Checks and mends how Pages is built, and the rulesets of the default branch and the results branch."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from proofboard.github.comments import STATUS_CONTEXT
from proofboard.github.setup.requirement import Shortfall, Target
from proofboard.score import results_branch as results

_ADMINS = {"actor_type": "RepositoryRole", "actor_id": 5, "bypass_mode": "always"}
_KEEP_HISTORY = [{"type": "deletion"}, {"type": "non_fast_forward"}]
_REVIEW = {
    "type": "pull_request",
    "parameters": {
        "require_code_owner_review": True,
        "dismiss_stale_reviews_on_push": True,
        "required_approving_review_count": 0,
        "require_last_push_approval": False,
        "required_review_thread_resolution": False,
    },
}
_CHECK = {
    "type": "required_status_checks",
    # Not strict, or each merge would make every other team update its branch.
    "parameters": {
        "required_status_checks": [{"context": STATUS_CONTEXT}],
        "strict_required_status_checks_policy": False,
    },
}


def check_pages(target: Target) -> Iterator[Shortfall]:
    """Yields a shortfall unless Pages is on, and built by a workflow."""
    site = target.github.find("repos.get_pages")
    if not site or site.get("build_type") != "workflow":
        operation = "repos.update_information_about_pages_site" if site else "repos.create_pages_site"
        mend = partial(target.github.call, operation, build_type="workflow")
        yield Shortfall(
            "Pages is built from a branch" if site else "Pages is off", "Publish Pages from workflows.", mend
        )


def check_branches(target: Target) -> Iterator[Shortfall]:
    """Yields where a merge needs no code owner's review or no status of ours, or the results branch can be lost."""
    name, active = target.branch, _active_rules(target, target.branch)
    reviewed = any(rule.get("require_code_owner_review") for rule in active.get("pull_request", ()))
    checks = [check for rule in active.get("required_status_checks", ()) for check in rule["required_status_checks"]]
    lacks = []
    if not reviewed:
        lacks.append("a code owner's review")
    if all(check["context"] != STATUS_CONTEXT for check in checks):
        lacks.append(f"the status {STATUS_CONTEXT}")
    if lacks:
        yield Shortfall(
            f"no ruleset makes a change to {name} wait for {' or '.join(lacks)}",
            f"Require a pull request, a code owner's review and the status {STATUS_CONTEXT} on {name}, "
            "except of admins.",
            partial(
                _add_ruleset, target, "default branch", "~DEFAULT_BRANCH", [_REVIEW, _CHECK, *_KEEP_HISTORY], [_ADMINS]
            ),
        )
    if not {rule["type"] for rule in _KEEP_HISTORY} <= _active_rules(target, results.NAME).keys():
        yield Shortfall(
            f"the branch {results.NAME}, which holds what was paid for, can be deleted or overwritten",
            f"Forbid deleting and force-pushing {results.NAME}.",
            partial(_add_ruleset, target, results.NAME, f"refs/heads/{results.NAME}", _KEEP_HISTORY, []),
        )


def _active_rules(target: Target, branch: str) -> dict[str, list[Any]]:
    """Returns the parameters of the rules in force on a branch, by type, whichever ruleset they are from."""
    by_type: dict[str, list[Any]] = {}
    for rule in target.github.pages("repos.get_branch_rules", branch=branch):
        by_type.setdefault(rule["type"], []).append(rule.get("parameters", {}))
    return by_type


def _add_ruleset(target: Target, title: str, ref: str, rules: list[Any], bypass: list[Any]) -> None:
    """Adds a new ruleset under a free name. Where several apply the strictest rule wins, so this can weaken none."""
    taken = {ruleset["name"] for ruleset in target.github.pages("repos.get_repo_rulesets")}
    name, number = f"Proofboard: {title}", 1
    while name in taken:
        number += 1
        name = f"Proofboard: {title} ({number})"
    target.github.call(
        "repos.create_repo_ruleset",
        repeatable=False,
        name=name,
        target="branch",
        enforcement="active",
        conditions={"ref_name": {"include": [ref], "exclude": []}},
        rules=rules,
        bypass_actors=bypass,
    )
