"""Pages, and the rules of the two branches."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from proofboard.github.comments import CONTEXT
from proofboard.github.setup.requirement import Shortfall, Subject
from proofboard.score import results_branch as results

_ADMINS = {"actor_type": "RepositoryRole", "actor_id": 5, "bypass_mode": "always"}
_KEPT = [{"type": "deletion"}, {"type": "non_fast_forward"}]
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
    "parameters": {"required_status_checks": [{"context": CONTEXT}], "strict_required_status_checks_policy": False},
}


def pages(target: Subject) -> Iterator[Shortfall]:
    site = target.github.find("repos.get_pages")
    if not site or site.get("build_type") != "workflow":
        operation = "repos.update_information_about_pages_site" if site else "repos.create_pages_site"
        mend = partial(target.github.call, operation, build_type="workflow")
        yield Shortfall(
            "Pages is built from a branch" if site else "Pages is off", "Publish Pages from workflows.", mend
        )


def branches(target: Subject) -> Iterator[Shortfall]:
    name, active = target.branch, _active(target, target.branch)
    reviewed = any(rule.get("require_code_owner_review") for rule in active.get("pull_request", ()))
    checks = [check for rule in active.get("required_status_checks", ()) for check in rule["required_status_checks"]]
    lacks = ["a code owner's review"] * (not reviewed)
    lacks += [f"the status {CONTEXT}"] * all(check["context"] != CONTEXT for check in checks)
    if lacks:
        yield Shortfall(
            f"no ruleset makes a change to {name} wait for {' or '.join(lacks)}",
            f"Require a pull request, a code owner's review and the status {CONTEXT} on {name}, except of admins.",
            partial(_add, target, "default branch", "~DEFAULT_BRANCH", [_REVIEW, _CHECK, *_KEPT], [_ADMINS]),
        )
    if not {rule["type"] for rule in _KEPT} <= _active(target, results.NAME).keys():
        yield Shortfall(
            f"the branch {results.NAME}, which holds what was paid for, can be deleted or overwritten",
            f"Forbid deleting and force-pushing {results.NAME}.",
            partial(_add, target, results.NAME, f"refs/heads/{results.NAME}", _KEPT, []),
        )


def _active(target: Subject, branch: str) -> dict[str, list[Any]]:
    """The parameters of the rules in force, by type, whichever ruleset they are from."""
    found: dict[str, list[Any]] = {}
    for rule in target.github.pages("repos.get_branch_rules", branch=branch):
        found.setdefault(rule["type"], []).append(rule.get("parameters", {}))
    return found


def _add(target: Subject, title: str, ref: str, rules: list[Any], bypass: list[Any]) -> None:
    """Always a new ruleset. Where several apply the strictest rule wins, so this can weaken none."""
    taken = {ruleset["name"] for ruleset in target.github.pages("repos.get_repo_rulesets")}
    names = (f"Proofboard: {title}" + f" ({number})" * (number > 1) for number in itertools.count(1))
    target.github.call(
        "repos.create_repo_ruleset",
        repeatable=False,
        name=next(name for name in names if name not in taken),
        target="branch",
        enforcement="active",
        conditions={"ref_name": {"include": [ref], "exclude": []}},
        rules=rules,
        bypass_actors=bypass,
    )
