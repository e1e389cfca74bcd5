"""Lists the ways in which the check of a pull request can end, each with its commit status and its sentence.

The wording is fixed, so that a status never holds a user's text. `pull_check.py` picks the ending, and `comments.py`
posts it.
"""

from dataclasses import dataclass, field
from enum import Enum

from proofboard.text.report import Report


class Ending(Enum):
    """How a check ends: the state of the commit's status, and the sentence for the status and the comment."""

    NO_ENTRY = "success", "No entry is changed, so there is nothing to score."
    MIXED = "success", "A maintainer's change that is not just one entry. It is not checked or scored here."
    DETAILS = "success", "Only the entry's details change, and they are valid."
    WITHDRAWN = "success", "The entry is withdrawn once this is merged."
    SCORED = "success", "The entry is valid and scored."
    UNRANKED = "success", "The entry is valid. It is ranked once it is merged and has reviews."
    WAITING = "pending", "The entry is valid. It is scored once a maintainer approves this commit."
    JUDGING = "pending", "A maintainer has approved this commit, and it is being scored."
    REFUSED = "failure", "This cannot be merged as it is. Mend each fault in the report, and push again."
    COSTLY = "failure", "Not judged: it would cost more than the board allows for one entry."
    FAILED = "error", "Not scored, and that is not the team's fault. A maintainer can run the check again."

    def __init__(self, state: str, description: str) -> None:
        self.state, self.description = state, description


@dataclass(frozen=True)
class CheckOutcome:
    """How a check ended, with the report that makes up the rest of the comment."""

    ending: Ending
    report: Report = field(default_factory=Report)
