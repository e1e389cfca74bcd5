"""Posts the pull request comment, which is one comment edited in place, and sets the status on the commit.

The comment's frame (the marker, the bold first line and the commit) is `comment_body` here. The sentence in that line,
which is also the status, is worded in `outcomes.py`; the scores, ranks and notes in `teams/preview.py`; and the reasons
for a refusal in `refusals.py`, `permissions.py`, `changes.py`, `proposed_entry.py` and `pull_check.py`, or by the code
that reads the faulty file. The notices on cost and quota are in `pull_check.py` and `permissions.py`, the board's own
failures are in `failures.py`, and `text/report.py` turns it all into Markdown.
"""

import time
from typing import Any

from proofboard.github import client
from proofboard.github.client import GitHub, RefusedError
from proofboard.github.outcomes import CheckOutcome, Ending
from proofboard.github.pulls import Pull, pull_at
from proofboard.github.runs import Run
from proofboard.problems import ServiceError

MARKER, BOT, STATUS_CONTEXT = "<!-- proofboard -->", "github-actions[bot]", "proofboard"
LONGEST_COMMENT = 65_536
_ATTEMPTS = 3


def comment_body(pull: Pull, outcome: CheckOutcome) -> str:
    """Writes the comment's Markdown, cut to the length that GitHub allows."""
    opening = f"{MARKER}\n**{outcome.ending.description}** (Commit {pull.commit})\n\n"
    return opening + outcome.report.markdown(LONGEST_COMMENT - len(opening.encode()))


def post_outcome(run: Run, pull: Pull, outcome: CheckOutcome) -> bool:
    """Posts the outcome as the run's summary, the pull request's comment and the commit's status.

    Returns False, with no comment or status, if the pull request has moved on from that commit.
    """
    body = comment_body(pull, outcome)
    run.summarise(body)
    try:
        posted = _write_comment(run.github, pull, body, create=outcome.ending not in (Ending.NO_ENTRY, Ending.MIXED))
    except ServiceError:
        set_status(run, pull, Ending.FAILED)
        raise
    if posted:
        set_status(run, pull, outcome.ending)
    return posted


def set_status(run: Run, pull: Pull, ending: Ending) -> None:
    words: dict[str, Any] = {"state": ending.state, "description": ending.description, "target_url": run.url}
    run.github.call("repos.create_commit_status", sha=pull.commit, context=STATUS_CONTEXT, **words)


def _is_ours(comment: Any) -> bool:
    """Whether a comment has both our marker and the workflows' bot as its author.

    Neither is enough: anybody can write the marker, and other workflows write as the same bot.
    """
    user = comment["user"]
    return bool(user and (user["login"], user["type"]) == (BOT, "Bot") and comment.get("body", "").startswith(MARKER))


def _write_comment(github: GitHub, pull: Pull, body: str, create: bool, attempt: int = 1) -> bool:
    """Edits our comment, or with `create` adds it if there is none. Returns False if the pull request has moved on."""
    comments = github.pages("issues.list_comments", issue_number=pull.number)
    ours = next((comment for comment in comments if _is_ours(comment)), None)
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
        return _write_comment(github, pull, body, create, attempt + 1)
    return True
