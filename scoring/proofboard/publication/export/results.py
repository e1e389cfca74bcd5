"""Gathers what an export may hold: a publication's ranked entries, with what the board says of itself and of them.

Nothing here reads an item's score or the clock, so an export shows no more than the site does, and is repeatable.
"""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from functools import cached_property

from proofboard.board.benchmark import SETTINGS, Benchmark
from proofboard.board.layout import CONFIG, Board
from proofboard.board.settings import ExportSettings
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import Problem
from proofboard.publication.schema import Publication
from proofboard.publication.standings import PublishedStandings
from proofboard.score.entries import Entry
from proofboard.standings.standings import Ranking
from proofboard.text import display
from proofboard.text.export import members_of


@dataclass(frozen=True)
class Export:
    """The files of one format by their paths, with a warning for each fact that the board lacks."""

    files: dict[str, str]
    warnings: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class Results:
    """A publication, with the facts about its board and version that it does not hold itself."""

    board: Board
    publication: Publication
    path: str
    """The version's folder in the board, which is also its place on the site."""
    settings: ExportSettings = field(default_factory=ExportSettings)
    settings_file: str = SETTINGS
    """The name of the file in that folder that holds `settings`."""
    status: str = "draft"
    day: date | None = None
    """The date on which the version closed, or else opened."""
    runs: int = 1
    """How many runs of each item an entry brings."""

    @classmethod
    def of(cls, board: Board, benchmark: Benchmark, publication: Publication) -> "Results":
        """The results of a benchmark's version."""
        path, settings = f"benchmarks/{benchmark.name}/{benchmark.version}", benchmark.settings
        day = settings.closed or settings.opened
        return cls(board, publication, path, settings.export, SETTINGS, settings.status, day, settings.runs)

    @cached_property
    def _config(self) -> dict[str, object]:
        return YamlFile.read(self.board.root / CONFIG).values

    @property
    def site_name(self) -> str:
        return str(self._config.get("site_name") or "unknown")

    @property
    def site_url(self) -> str | None:
        """The site's address with a final slash, if mkdocs.yml spells one out."""
        url = self._config.get("site_url")
        return f"{url.rstrip('/')}/" if isinstance(url, str) and url.startswith(("https://", "http://")) else None

    @property
    def url(self) -> str | None:
        """The address of the version's leaderboard."""
        return f"{self.site_url}{self.path}/" if self.site_url else None

    @cached_property
    def splits(self) -> dict[str, Ranking]:
        """The standings of each published split, with the one that ranks first."""
        return {split: PublishedStandings.find(self.publication, split) for split in self.publication.splits}

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries that are ranked, and have not been withdrawn since the version closed."""
        ranked = self.splits[self.publication.rank_on].ranked
        return [entry for entry in ranked if entry.id not in self.publication.withdrawn_since]

    @property
    def left_out(self) -> dict[str, str]:
        """The status of each entry that is not exported, by its id."""
        ranking = self.splits[self.publication.rank_on]
        unranked = {entry.id: ranking.status(entry)[0] for entry in ranking.entries if not ranking.score(entry.id)}
        return unranked | dict.fromkeys(self.publication.withdrawn_since, "withdrawn")

    def time_of(self, entry: Entry) -> datetime | None:
        """When the board got the entry's predictions or, if it has no record of that, the version's own date."""
        moment = entry.origin.merged if entry.origin else entry.first_seen
        if moment is None and self.day:
            return datetime.combine(self.day, time(), UTC)
        return moment

    def cautions(self, entry: Entry, standings: Ranking) -> list[str]:
        """The sentences that must go wherever the entry's scores in these standings go."""
        said = display.outside_grades(self.publication.metrics)
        if standings.members:
            said.append(members_of(standings))
        if self.runs > 1:
            said.append(f"Every score rests on {self.runs} runs of each item.")
        if standings.average:
            said.append(f"Every score is the plain mean over the values of {standings.average.tag}, not over items.")
        if self.status == "draft":
            said.append("The version is a draft, so its items and scores may change.")
        if standings.step:
            said.append(f"The gold is sealed, so scores are rounded to {display.step(standings.step)}.")
        if standings.approximate:
            said.append("The sample is small, so intervals are approximate.")
        if self.publication.erratum:
            said.append("A later scorer gives other figures, which the site shows as an erratum.")
        if entry.copy_of:
            said.append(f"Its answers are the same, or nearly so, as those of the entry {entry.copy_of}.")
        return said

    def missing_setting(self, key: str, message: str, fix: str) -> Problem:
        """The problem of a fact that the setting `export.KEY` would give."""
        return Problem(message, fix, self.board.root / self.path / self.settings_file, None, f"export.{key}")

    @property
    def address_warnings(self) -> list[Problem]:
        if self.site_url:
            return []
        message = "is missing, so the files do not link to the site"
        return [Problem(message, "Give the site's address.", self.board.root / CONFIG, None, "site_url")]
