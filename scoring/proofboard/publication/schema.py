"""Defines the format of standings.json: all that a site shows of a version's results, and no score on any one item.

Pages are made from this alone. So they can be built without the key to sealed gold, and stay as they were published
whatever a later scorer would say. build.py fills it in, and standings.py reads its tables as standings.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, GetPydanticSchema, ValidationError
from pydantic_core import core_schema

from proofboard.analyses.curve import Curves
from proofboard.analyses.oracle import OracleTest
from proofboard.analyses.probe_means import ProbeMean
from proofboard.analyses.searches import Searches
from proofboard.board.frozen import unreadable_error
from proofboard.board.settings import FORMAT, Format
from proofboard.contamination.splits import ProbeTest
from proofboard.files.canonical import to_json
from proofboard.files.text import read_text
from proofboard.gates.record import Funnel
from proofboard.score.entries import Entry
from proofboard.standings.agreement import Fit, PairAgreement
from proofboard.standings.averages import Average, Member
from proofboard.standings.slices import Slice
from proofboard.standings.standings import Score
from proofboard.stats.sample import Difference
from proofboard.tasks.metric import Measure


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def _as_figures(_: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
    """Has pydantic store a score as a list of its six figures."""
    read = core_schema.no_info_after_validator_function(
        lambda figures: Score(*figures), handler.generate_schema(tuple[float, float, float, int, int, int])
    )
    written = core_schema.plain_serializer_function_ser_schema(lambda score: score.figures)
    return core_schema.json_or_python_schema(read, core_schema.is_instance_schema(Score), serialization=written)


class PublishedTable(_Part):
    """The stored standings of one split, slice and variant."""

    split: str
    slice: Slice = ()
    variant: str | None = None
    items: int
    clusters: int
    approximate: bool
    signature: str
    step: float | None = None
    withheld: bool = False
    average: Average | None = None
    members: list[Member] = []
    scores: dict[str, dict[str, Annotated[Score, GetPydanticSchema(_as_figures)]]]
    """The scores by metric and entry. What is undefined is left out."""
    answered: dict[str, int] = {}
    differs: dict[str, str] = {}
    """On a whole split, by the metric that ranks: for each entry, a 1 for each entry that it is told apart from."""
    leader: str | None = None
    behind: dict[str, Difference] = {}
    """The leader minus each entry."""


class Judge(_Part):
    name: str
    summary: str
    model: str | None = None
    answered_as: list[str] = []
    own_prompts: dict[str, str] = {}


@dataclass(frozen=True)
class ContaminationGap:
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
    """How many items one probe flags, and how many of those the echo control flags too."""

    flagged: int
    shared_with_echo: int
    gaps: dict[str, dict[str, ContaminationGap]] = {}
    """The gaps by metric and entry, for the entries that are built on this model."""


class Contamination(_Part):
    """What a version's probes flag, and what that does to the scores."""

    tests: list[ProbeTest]
    counts: dict[str, int]
    echo: int
    """How many items the echo control flags."""
    probes: dict[str, ProbeFacts]
    circular: list[str]
    """The metrics that get no gap."""
    gaps: dict[str, dict[str, ContaminationGap]] = {}
    """The gaps by metric and entry."""
    sweeps: list[Sweep] = []


class LabelFacts(_Part):
    """How well the judges fit one set of recorded labels."""

    name: str
    by: str
    entries: int
    left_out: int
    rows: list[tuple[str, Fit]]


class VoteFacts(_Part):
    """How well the scores and the reviewers fit one set of people's votes."""

    name: str
    by: str
    votes: int
    battles: int
    """How many combinations of an item and an ordered pair of entries were voted on."""
    left_out: list[str]
    win_rates: dict[str, float]
    """Each entry's share of wins, with each battle going to the side of its mean vote."""
    correlations: dict[str, tuple[float | None, float | None]]
    """By metric, Pearson's and Spearman's correlation with the win rates."""
    reviewers: dict[str, tuple[float, int]]
    """The share of battles that each reviewer decided as the votes did, and their number."""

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
    """What a version has changed since the one that it follows. A list of items is None where it is not given."""

    since: str
    sealed: bool
    """Whether either version's gold is sealed."""
    shared: int
    added: list[str]
    dropped: list[str]
    reworded: list[str]
    """The items with the same id, but another question or other documents."""
    settings: list[str]
    corrected: list[str] | None = None
    now_clean: list[str] | None = None
    no_longer_clean: list[str] | None = None
    movements: list[Movement] = []


class Advisory(_Part):
    """What a probe that came after the version opened would flag."""

    model: str
    failure: str | None = None
    flagged: int = 0
    flagged_among_clean: int = 0
    still_clean: int = 0
    scores: dict[str, tuple[float, float, float]] = {}
    """On the items that are still clean: the value and interval of each entry."""
    means: list[ProbeMean] = []


class Publication(_Part):
    """The whole of standings.json."""

    format: Format = FORMAT
    reference: str
    inputs: str
    """A hash of all on the benchmark's side that the numbers depend on. It needs no key to compute."""
    sealed: bool = False
    rank_on: str = "all"
    failure: str | None = None
    """Why its probes could not be tested."""
    metrics: list[Measure]
    """The metrics, with the one that ranks first."""
    notes: list[str] = []
    judges: list[Judge] = []
    contamination: Contamination | None = None
    panel: list[PairAgreement] = []
    labels: list[LabelFacts] = []
    votes: list[VoteFacts] = []
    overview: dict[str, Any] = {}
    """What the task's own page shows."""
    listed: list[Entry]
    """Every entry, without its item scores. That includes those that are carried for only some of the items."""
    tables: list[PublishedTable]
    runs: dict[str, dict[str, dict[str, list[float | None]]]] = {}
    """Each run's own score, by split, metric and entry. It is empty with one run, and under a seal."""
    searches: dict[str, Searches] = {}
    curves: Curves | None = None
    oracles: dict[str, OracleTest] = {}
    probe_means: list[ProbeMean] = []
    """Those of the probes that decide the splits. An advisory probe has its own."""
    is_final: bool = False
    """Whether it was stored as the version closed."""
    changes: Changes | None = None
    advisory: list[Advisory] = []
    funnels: list[Funnel] = []
    withdrawn_since: list[str] = Field([], exclude=True)
    """Entries that were withdrawn after it closed. They keep their numbers."""
    erratum: "Publication | None" = Field(None, exclude=True)
    """What today's scorer makes of a closed version, if that differs."""

    @classmethod
    def read(cls, path: Path) -> "Publication":
        try:
            return cls.model_validate_json(read_text(path))
        except ValidationError as error:
            raise unreadable_error(path, error) from None

    def to_json(self) -> str:
        """The text of standings.json, with a line for each entry and table so that a diff shows what has changed."""
        fields = {"format": self.format} | self.model_dump(mode="json", exclude_defaults=True)
        parts = []
        for key, value in fields.items():
            text = "[\n" + ",\n".join(map(to_json, value)) + "\n]" if isinstance(value, list) else to_json(value)
            parts.append(f'"{key}": {text}')
        return "{\n" + ",\n".join(parts) + "\n}\n"

    @property
    def entries(self) -> Sequence[Entry]:
        """The entries in the standings, without those that are carried for only some of the items."""
        return [entry for entry in self.listed if not entry.partial]

    @property
    def every_probe_mean(self) -> list[ProbeMean]:
        """The means of all probes, advisory ones too."""
        return [*self.probe_means, *(mean for advisory in self.advisory for mean in advisory.means)]

    @property
    def splits(self) -> list[str]:
        """The names of the published splits, with the one that ranks first."""
        return [table.split for table in self.tables if not (table.slice or table.variant)]
