"""What a pull request is told: one comment that is edited in place, and a status on the commit."""

import time
from typing import Any

from proofboard.github import client
from proofboard.github.client import GitHub, RefusedError
from proofboard.github.outcomes import CheckOutcome, Ending
from proofboard.github.pulls import Pull, pull_at
from proofboard.github.runs import Run
from proofboard.problems import ServiceError

MARKER, BOT, CONTEXT = "<!-- proofboard -->", "github-actions[bot]", "proofboard"
LONGEST = 65_536
_ATTEMPTS = 3


def body_of(pull: Pull, outcome: CheckOutcome) -> str:
    opening = f"{MARKER}\n**{outcome.ending.description}** (Commit {pull.commit})\n\n"
    return opening + outcome.report.markdown(LONGEST - len(opening.encode()))


def tell(run: Run, pull: Pull, outcome: CheckOutcome) -> bool:
    """False, with nothing said, if the pull request has moved on from that commit."""
    body = body_of(pull, outcome)
    run.summarise(body)
    try:
        told = _comment(run.github, pull, body, create=outcome.ending not in (Ending.NO_ENTRY, Ending.MIXED))
    except ServiceError:
        set_status(run, pull, Ending.FAILED)
        raise
    if told:
        set_status(run, pull, outcome.ending)
    return told


def set_status(run: Run, pull: Pull, ending: Ending) -> None:
    words: dict[str, Any] = {"state": ending.state, "description": ending.description, "target_url": run.url}
    run.github.call("repos.create_commit_status", sha=pull.commit, context=CONTEXT, **words)


def _is_ours(comment: Any) -> bool:
    """Anybody can write the marker, and other workflows write as the same bot."""
    user = comment["user"]
    return bool(user and (user["login"], user["type"]) == (BOT, "Bot") and comment.get("body", "").startswith(MARKER))


def _comment(github: GitHub, pull: Pull, body: str, create: bool, attempt: int = 1) -> bool:
    ours = next(filter(_is_ours, github.pages("issues.list_comments", issue_number=pull.number)), None)
    if not pull_at(github, pull.number, pull.commit):
        return False
    try:
        if ours and ours["body"].strip() != body.strip():
            github.call("issues.update_comment", comment_id=ours["id"], body=body)
        elif create and not ours:
            github.call("issues.create_comment", repeatable=False, issue_number=pull.number, body=body)
    except ServiceError as error:
        # A comment may have been made despite the failure, or deleted since the listing. Another listing tells.
        if attempt == _ATTEMPTS or (isinstance(error, RefusedError) and error.status != 404):
            raise
        time.sleep(client.FIRST_WAIT * attempt)
        return _comment(github, pull, body, create, attempt + 1)
    return True
