"""Gathers what the templates know of one benchmark version, from its public files and its publication.

Most members of `VersionView` are read only in templates/, some by their names as strings.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from proofboard import geometry
from proofboard.board.benchmark import CHANGELOG
from proofboard.board.layout import Board
from proofboard.board.reported import read_reported
from proofboard.files.canonical import to_json
from proofboard.files.names import is_name
from proofboard.files.text import read_text
from proofboard.gates.record import FOLDER, Record
from proofboard.gates.trial import GATES
from proofboard.language import tr
from proofboard.pages.corrections import corrections_of
from proofboard.publication.current import PublishedVersion
from proofboard.publication.diff import mismatches
from proofboard.publication.schema import ContaminationGap, Movement, PublishedTable
from proofboard.publication.standings import PublishedStandings
from proofboard.score.entries import Entry
from proofboard.standings import relations
from proofboard.standings.slices import Slice, slice_label
from proofboard.standings.standings import Ranking
from proofboard.tasks.abilities import Presents
from proofboard.text.display import all_of, step
from proofboard.text.findings import leaders, name_of, robustness

EXAMPLE_TEXT = re.compile(r'(?<=")[A-Z][a-z, URL]+\.(?=["\s])')
"""A sentence that stands in a task's example for what a team would write."""


@dataclass(frozen=True)
class Breakdown:
    """The slices of one tag, or of several crossed."""

    tags: tuple[str, ...]
    by_split: dict[str, dict[str, PublishedStandings]]
    """By split, then by the slice's label."""

    @property
    def title(self) -> str:
        return all_of(tag.replace("_", " ") for tag in self.tags)

    @property
    def is_geometry(self) -> bool:
        return self.tags == (geometry.TAG,)


class VersionView:
    """One version of a benchmark, which a template knows as `view`."""

    def __init__(self, board: Board, version: PublishedVersion) -> None:
        definition, publication = version.definition, version.publication
        self.board, self.published, self.definition = board, version, definition
        self.leaderboard, self.floors = version.leaderboard, version.floors
        """`floors` has, by metric, what an entry that does no work would do, and its score."""
        self.publication, self.contamination = publication, publication.contamination
        self.benchmark, self.settings = definition.benchmark, definition.benchmark.settings
        self.task = Presents.of(definition.task)
        """The task, with a default for each member of the ability `Presents` that it does not define."""
        self.entries, self.judges, self.metrics = publication.entries, publication.judges, publication.metrics
        self.scored = [entry for entry in self.entries if entry.scored]
        self.is_paid = not definition.is_free
        self.name, self.version, self.status = self.benchmark.name, self.benchmark.version, self.settings.status
        self.since = self.settings.closed or self.settings.opened
        self.parent, self.path = f"benchmarks/{self.name}", f"benchmarks/{self.name}/{self.version}"
        self.title = f"{self.settings.title} ({self.benchmark.version})"
        self.standings = {split: PublishedStandings.find(publication, split) for split in publication.splits}
        self.ranking = self.standings[publication.rank_on]
        self.beside = self.standings.get("all" if publication.rank_on != "all" else "clean")
        """The split that the leaderboard shows beside the one that it ranks on."""
        self.variants = {
            table.variant: PublishedStandings(publication, table) for table in publication.tables if table.variant
        }
        self.reported = read_reported(self.benchmark.folder, definition.reportable)
        self.reported_metrics = [m for m in self.metrics if any(m.name in each.scores for each in self.reported)]
        changelog = self.benchmark.folder / CHANGELOG
        self.changelog = read_text(changelog) if changelog.exists() else ""
        self.has_changes = bool(self.changelog or publication.changes)
        self.has_gates = any((self.benchmark.folder / FOLDER).glob("*.json*"))
        """Whether a reader has tried the items, even if no funnel can be shown."""
        self.is_pool = definition.is_pooled
        self.has_geometry = geometry.TAG in self.benchmark.tag_values
        self.erratum = publication.erratum
        self.mismatches = len(mismatches(publication, self.erratum)) if self.erratum else 0
        self.corrections, self.scorer_changes = corrections_of(publication), definition.scorer_changes
        self.reference, self.closing = self.benchmark.reference, self.benchmark.closing

    def withdrawals(self, splits: Mapping[str, Ranking], shown: str) -> list[str]:
        """A sentence for each leader that the findings on the split `shown` can name, if it was withdrawn since."""
        named = [shown] if shown == "flagged" else [split for split in splits if split != "flagged"]
        names = {entry.id: name_of(entry) for split in named for entry in leaders(splits[split])}
        return [
            tr("{name} was withdrawn after this version closed. Its numbers stay as they were published.", name=name)
            for entry, name in names.items()
            if entry in self.publication.withdrawn_since
        ]

    def rounding(self, standings: Ranking) -> list[str]:
        """The sentence, if any, on how sealed scores are rounded. It belongs wherever a rounded score is shown."""
        if not standings.step:
            return []
        rule = tr(
            "rounded to {step} (more coarsely on fewer items), and entries that round alike share a rank",
            step=step(standings.step),
        )
        if self.benchmark.seal:
            return [tr("The gold is sealed, so scores are {rule}.", rule=rule)]
        return [tr("These scores were published before the gold was, so they are {rule}.", rule=rule)]

    @property
    def answer_only(self) -> dict[str, str]:
        """For a metric that asks for an answer's evidence too, the name of the metric of the answer alone."""
        gap = self.task.attribution_gap
        return {gap[1]: gap[0]} if gap and set(gap) <= set(self.ranking.metrics) else {}

    @property
    def robustness(self) -> str | None:
        """A sentence on whether the order depends on the judge or on the thresholds."""
        return robustness(self.ranking, self.variants)

    @property
    def movements(self) -> list[tuple[Entry, Movement]]:
        """How each entry moved since the previous version: in ranking order, then those that lack some items."""
        moved = {each.entry: each for each in self.publication.changes.movements} if self.publication.changes else {}
        entries = [*self.ranking.entries, *(entry for entry in self.publication.listed if entry.partial)]
        return [(entry, moved[entry.id]) for entry in entries if entry.id in moved]

    @staticmethod
    def has_page(entry: Entry) -> bool:
        """Whether the entry has a page. One whose folder has no valid name is listed, but gets no address."""
        return is_name(entry.id)

    @property
    def example(self) -> str:
        """An example of one row of a prediction file, as JSON."""
        row = self.definition.task.example(next(iter(self.benchmark.items.values())))
        return EXAMPLE_TEXT.sub(lambda match: tr(match[0]), to_json(row))

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        """The published slices, grouped by their tags, with geometry first."""
        by_tags: dict[tuple[str, ...], dict[str, dict[str, PublishedStandings]]] = {}
        for table in self.publication.tables:
            if table.slice:
                by_split = by_tags.setdefault(tuple(tag for tag, _ in table.slice), {})
                by_split.setdefault(table.split, {})[slice_label(table.slice)] = PublishedStandings(
                    self.publication, table
                )
        return sorted((Breakdown(*each) for each in by_tags.items()), key=lambda breakdown: not breakdown.is_geometry)

    @cached_property
    def tables(self) -> dict[Slice, dict[str, PublishedTable]]:
        """The published tables by slice and split, without variants. The empty slice, of every item, is first."""
        by_slice: dict[Slice, dict[str, PublishedTable]] = {(): {}}
        for table in self.publication.tables:
            if not table.variant:
                by_slice.setdefault(table.slice, {})[table.split] = table
        return by_slice

    def failed_items(self, reader: str) -> dict[str, list[str]]:
        """The ids of the version's items that fail each gate with a reader. None is given where the gold is sealed."""
        records = Record.all_of(self.definition) if self.leaderboard else []
        tried = [pair for each in records if each.reader == reader for pair in each.current(self.definition).items()]
        return {gate: ids for gate in GATES if (ids := [key for key, each in tried if each.outcome == gate])}

    def gap(self, entry: Entry, metric: str | None = None, probe: str | None = None) -> ContaminationGap | None:
        """The entry's gap between flagged and clean items, if one is published: by all probes, or by `probe` alone."""
        if self.contamination is None:
            return None
        gaps = self.contamination.probes[probe].gaps if probe else self.contamination.gaps
        return gaps.get(metric or self.ranking.metric.name, {}).get(entry.id)

    def rank_change(self, entry: Entry) -> int | None:
        """How many places the entry gains on the clean split."""
        everything, clean = (self.standings[split].score(entry.id) for split in ("all", "clean"))
        return everything.rank - clean.rank if everything and clean else None

    def is_circular(self, metric: str) -> bool:
        """Whether the metric rests on the similarity that defines the split, and so gets no gap."""
        return self.contamination is not None and metric in self.contamination.circular

    def probe_of(self, entry: Entry) -> str | None:
        """The probe of the entry's own base model, if there is one."""
        return relations.probe_of(entry, self.contamination.probes if self.contamination else ())

    def kinship(self, entry: Entry) -> list[str]:
        """How the entry's base model is related to each judge's, which may then favour it."""
        return relations.kinship(entry, {judge.name: judge.model for judge in self.judges})

    def before_cutoff(self, entry: Entry) -> int | None:
        """How many items were published before the entry's knowledge cutoff, or None if that cannot be known."""
        return relations.before_cutoff(entry, self.benchmark)
