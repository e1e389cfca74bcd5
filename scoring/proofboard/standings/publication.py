"""All that a site shows of a version's results, and nothing of any one item: the format of standings.json.

Pages are made from this alone. So they can be built without the key to sealed gold, and stay as they were published
whatever a later scorer would say.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from proofboard.board.frozen import unreadable
from proofboard.board.settings import FORMAT, Format
from proofboard.board.submission import Submission
from proofboard.board.text import read_text
from proofboard.board.writing import to_json
from proofboard.contamination.splits import ProbeTest
from proofboard.problems import Problem
from proofboard.score.entries import Entry, Status
from proofboard.score.provenance import Origin
from proofboard.standings.agreement import Fit, PairAgreement
from proofboard.standings.sample import Difference
from proofboard.standings.slices import Slice
from proofboard.tasks.metric import Measure


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Figures(NamedTuple):
    value: float
    low: float
    high: float
    rank: int
    best_rank: int
    worst_rank: int


class Table(_Part):
    split: str
    slice: Slice = ()
    variant: str | None = None
    items: int
    clusters: int
    approximate: bool
    signature: str
    step: float | None = None
    withheld: bool = False
    scores: dict[str, dict[str, Figures]]
    """By metric and entry. What is undefined is left out."""
    answered: dict[str, int] = {}
    differs: dict[str, str] = {}
    """On a whole split, by the metric that ranks: for each entry, a 1 for each entry that it is told apart from."""
    leader: str | None = None
    behind: dict[str, Difference] = {}
    """The leader minus each entry."""


class Listed(_Part):
    """An entry, without its item scores."""

    id: str
    status: Status
    submission: Submission | None = None
    reason: str | None = None
    fingerprint: str | None = None
    sha256: str | None = None
    first_seen: datetime | None = None
    origin: Origin | None = None
    copy_of: str | None = None
    carried_from: str | None = None
    partial: bool = False
    problems: tuple[Problem, ...] = Field((), exclude=True)
    """Not stored, as they name paths on this machine."""

    @classmethod
    def of(cls, entry: Entry) -> "Listed":
        return cls(**{name: getattr(entry, name) for name in cls.model_fields})

    @cached_property
    def entry(self) -> Entry:
        return Entry(**{name: getattr(self, name) for name in type(self).model_fields})


class Judge(_Part):
    name: str
    summary: str
    model: str | None = None
    answered_as: list[str] = []
    own_prompts: dict[str, str] = {}


@dataclass(frozen=True)
class Gap:
    """An entry's score on flagged items minus that on clean ones."""

    gap: float
    low: float
    high: float


class Sweep(_Part):
    """The ranking on the items that would be clean at another threshold."""

    test: str
    threshold: float
    items: int
    scores: dict[str, tuple[float, int]]
    """By entry, its value and rank."""


class ProbeFacts(_Part):
    flagged: int
    shared_with_echo: int
    gaps: dict[str, dict[str, Gap]] = {}
    """By metric and entry, for the entries that are built on this model."""


class Contamination(_Part):
    tests: list[ProbeTest]
    counts: dict[str, int]
    echo: int
    """How many items the echo control flags."""
    probes: dict[str, ProbeFacts]
    circular: list[str]
    """The metrics that get no gap."""
    gaps: dict[str, dict[str, Gap]] = {}
    """By metric and entry."""
    sweeps: list[Sweep] = []


class LabelFacts(_Part):
    name: str
    by: str
    entries: int
    left_out: int
    rows: list[tuple[str, Fit]]


class VoteFacts(_Part):
    name: str
    by: str
    votes: int
    battles: int
    """Items and ordered pairs that were voted on."""
    left_out: list[str]
    win_rates: dict[str, float]
    """By entry, with each battle going to the side of its mean vote."""
    correlations: dict[str, tuple[float | None, float | None]]
    """By metric, Pearson's and Spearman's with those win rates."""
    reviewers: dict[str, tuple[float, int]]
    """The share of battles that each decided as the votes did, and their number."""

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump() | {
            "correlations": {name: {"pearson": r, "spearman": rho} for name, (r, rho) in self.correlations.items()},
            "reviewers": {name: {"same": same, "battles": count} for name, (same, count) in self.reviewers.items()},
        }


class Movement(_Part):
    """An entry's score on the items that two versions share, under the gold and judges of each."""

    entry: str
    items: int
    before: float
    after: float
    change: Difference | None = None


class Changes(_Part):
    since: str
    sealed: bool
    """Whether either version's gold is."""
    shared: int
    added: list[str]
    dropped: list[str]
    reworded: list[str]
    """Same id, but another question or other documents."""
    settings: list[str]
    corrected: list[str] | None = None
    now_clean: list[str] | None = None
    no_longer_clean: list[str] | None = None
    movements: list[Movement] = []


class Advisory(_Part):
    model: str
    failure: str | None = None
    flagged: int = 0
    flagged_among_clean: int = 0
    still_clean: int = 0
    scores: dict[str, tuple[float, float, float]] = {}
    """On the items that are still clean: the value and interval of each entry."""


class Publication(_Part):
    format: Format = FORMAT
    reference: str
    inputs: str
    """A hash of all on the benchmark's side that the numbers depend on. It needs no key to compute."""
    sealed: bool = False
    rank_on: str = "all"
    failure: str | None = None
    """Why its probes could not be tested."""
    metrics: list[Measure]
    """With the one that ranks first."""
    notes: list[str] = []
    judges: list[Judge] = []
    contamination: Contamination | None = None
    panel: list[PairAgreement] = []
    labels: list[LabelFacts] = []
    votes: list[VoteFacts] = []
    overview: dict[str, Any] = {}
    """What the task's own page shows."""
    listed: list[Listed]
    tables: list[Table]
    is_final: bool = False
    """It was stored as the version closed."""
    changes: Changes | None = None
    advisory: list[Advisory] = []
    withdrawn_since: list[str] = Field([], exclude=True)
    """Entries that were withdrawn after it closed. They keep their numbers."""
    erratum: "Publication | None" = Field(None, exclude=True)
    """What today's scorer makes of a closed version, if that differs."""

    @classmethod
    def read(cls, path: Path) -> "Publication":
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable(path, error) from None

    def to_json(self) -> str:
        """With a line for each entry and each table, so that a diff shows what has changed."""
        parts = [
            f'"{key}": '
            + ("[\n" + ",\n".join(map(to_json, value)) + "\n]" if isinstance(value, list) else to_json(value))
            for key, value in ({"format": self.format} | self.model_dump(mode="json", exclude_defaults=True)).items()
        ]
        return "{\n" + ",\n".join(parts) + "\n}\n"

    @property
    def entries(self) -> Sequence[Entry]:
        return [listed.entry for listed in self.listed if not listed.partial]

    @property
    def splits(self) -> list[str]:
        """With the one that ranks first."""
        return [table.split for table in self.tables if not (table.slice or table.variant)]
