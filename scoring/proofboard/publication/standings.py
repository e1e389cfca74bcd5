"""Reads a table of a publication as a `Ranking`, so that it is shown like standings that are computed.

The ranking that is computed from item scores is in standings/standings.py.
"""

from functools import cached_property

from proofboard.problems import InputError, Problem, quoted, suggestion
from proofboard.publication.schema import Publication, PublishedTable
from proofboard.score.entries import Entry
from proofboard.standings.slices import Slice
from proofboard.standings.standings import Ranking, Score, metric_named
from proofboard.stats.sample import Difference


class PublishedStandings(Ranking):
    """A ranking that knows only what was published, which is not every pair's comparison."""

    def __init__(self, publication: Publication, table: PublishedTable, rank_by: str | None = None) -> None:
        self.reference, self.judges = publication.reference, [judge.name for judge in publication.judges]
        self.metrics = {metric.name: metric for metric in publication.metrics if metric.name in table.scores}
        self.metric = metric_named(self.metrics, rank_by)
        self.split, self.slice, self.signature = table.split, table.slice, table.signature
        self.items, self.clusters, self.approximate = table.items, table.clusters, table.approximate
        self.step, self.withheld = table.step, table.withheld
        self.average, self.members = table.average, table.members
        self._entries, self._table = publication.entries, table
        self._by_headline = self.metric is publication.metrics[0]

    @classmethod
    def find(
        cls,
        publication: Publication,
        split: str | None = None,
        pairs: Slice = (),
        variant: str | None = None,
        rank_by: str | None = None,
    ) -> "PublishedStandings":
        """The standings of a split (by default the ranking one), slice and variant. Refuses those not published."""
        split = split or publication.rank_on
        if split not in publication.splits:
            raise InputError(Problem(f"there is no split {quoted(split)}", suggestion(split, publication.splits)))
        for table in publication.tables:
            if (table.split, set(table.slice), table.variant) == (split, set(pairs), variant):
                return cls(publication, table, rank_by)
        fix = "Its gold is sealed: slices appear when it closes, and a maintainer can add --private."
        raise InputError(Problem(f"those standings of {publication.reference} are not published", fix))

    def _scores_by(self, metric: str) -> dict[str, Score]:
        return self._table.scores[metric]

    def difference(self, a: str, b: str) -> Difference | None:
        return self._table.behind.get(b) if self._by_headline and a == self._table.leader else None

    def differ(self, a: str, b: str) -> bool:
        if self._by_headline and a in self._columns and b in self._columns:
            return self._table.differs[a][self._columns[b]] == "1"
        # Where only rank ranges were published, those that do not meet are the pairs that are known to differ.
        ranges = sorted(score.rank_range for entry in (a, b) if (score := self.score(entry)))
        return len(ranges) == 2 and ranges[0][1] < ranges[1][0]

    def alike(self, a: str, b: str) -> bool:
        if self._by_headline and a in self._columns and b in self._columns:
            return not self.differ(a, b)
        # No entry is clearly better than one whose range reaches first place.
        scores = self.score(a), self.score(b)
        return all(score is not None and score.best_rank == 1 for score in scores)

    def answered(self, entry: Entry) -> int | None:
        return self._table.answered.get(entry.id)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {entry: column for column, entry in enumerate(self._table.differs)}
