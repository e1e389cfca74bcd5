"""Reads a version's checks.jsonl: checks of URLs that `proofboard links` made elsewhere, kept as it printed them.

They stand in for the first round's checks of those URLs, so a board can be scored where the URLs cannot be reached.
"""

from pathlib import Path

from pydantic import Field

from proofboard.board.rows import Prediction, read_rows
from proofboard.files.fields import Date, Line, WebAddress
from proofboard.problems import refuse
from proofboard.queries import LinkCheck, LinkQuery, LinkState, Observation, Query

CHECKS = "checks.jsonl"


class CheckRow(Prediction):
    url: Line = Field(description="the URL as it was cited")
    state: LinkState = Field(description="live, stale, hallucinated or unknown")
    reason: Line = Field(description="what the host answered")
    checked: Date = Field(description="the date of the check")
    archived: WebAddress | None = Field(None, description="the address of a stale URL's copy")
    final: Line | None = Field(None, description="where a live URL was redirected to")

    @property
    def key(self) -> str:
        """A key that no other row has, since `links` prints a URL for each answer that cites it."""
        return str(id(self))


def read_checks(version: Path) -> dict[Query, Observation]:
    """The recorded reply to each URL's query, or nothing without the file. Of two rows on one URL, the first stands."""
    if not (version / CHECKS).exists():
        return {}
    rows = read_rows(version / CHECKS, CheckRow)
    refuse(rows.problems)
    checks: dict[Query, Observation] = {}
    for row in rows.by_id.values():
        check = LinkCheck(row.state, row.reason, row.checked.isoformat(), row.archived or "", row.final or "")
        checks.setdefault(LinkQuery(row.url), check.observation)
    return checks
