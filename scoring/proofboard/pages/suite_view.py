"""Gathers what the templates know of one version of a suite, and makes its page and downloads."""

from collections.abc import Iterator, Sequence

from proofboard.board.benchmark import CHANGELOG
from proofboard.board.layout import Board
from proofboard.files.text import read_text
from proofboard.language import tr, using_language
from proofboard.pages.corrections import corrections_of
from proofboard.pages.ranking.columns import metric_columns
from proofboard.pages.ranking.sheet import Sheet, sheet_of
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.sections.downloads import archives, tables
from proofboard.pages.view import VersionView
from proofboard.publication.standings import PublishedStandings
from proofboard.suites.current import PublishedSuite
from proofboard.suites.errata import differences


class SuiteView:
    """One version of a suite, which a template knows as `suite`."""

    def __init__(self, board: Board, published: PublishedSuite, views: Sequence[VersionView]) -> None:
        suite, self.results = published.suite, published.results(board)
        self.publication, self.settings = published.publication, suite.settings
        self.name, self.version = suite.folder.parent.name, suite.folder.name
        self.reference, self.status, self.since = suite.reference, suite.status, suite.since
        self.parent, self.path = f"suites/{self.name}", f"suites/{self.name}/{self.version}"
        self.title = f"{self.settings.title} ({self.version})"
        self.ranking = PublishedStandings.find(self.publication)
        self.views = {view.benchmark.reference: view for view in views if view.benchmark.folder in suite.members}
        """The view of each member, by its NAME@VERSION."""
        self.metrics = self.publication.metrics
        self.scored = [entry for entry in self.publication.entries if entry.scored]
        self.closing, self.erratum = suite.frozen.closing if suite.frozen else None, self.publication.erratum
        self.mismatches = len(differences(self.publication, self.erratum)) if self.erratum else 0
        self.corrections = corrections_of(self.publication)
        changes = (change for view in self.views.values() for change in view.scorer_changes)
        self.scorer_changes = list(dict.fromkeys(changes))
        changelog = suite.folder / CHANGELOG
        self.changelog = read_text(changelog) if changelog.exists() else ""

    @property
    def sheet(self) -> Sheet:
        """The overall ranking as its table shows it, in the site's language."""
        cautions = []
        if self.ranking.ranked and self.ranking.approximate:
            sentence = tr("A member is a small sample, so intervals and rank ranges are approximate.")
            cautions.append((tr("Small sample"), sentence))
        if self.publication.sealed:
            sentence = tr("A member that was scored under a seal counts with the rounded scores that it published.")
            cautions.append((tr("Rounded scores"), sentence))
        return sheet_of({"all": self.ranking}, "all", cautions, f"proofboard standings {self.reference}")

    def has_page_in(self, member: str, entry: str) -> bool:
        """Whether an entry has a page in a member. It may have left one that stayed open when the suite closed."""
        view = self.views[member]
        return any(each.id == entry and view.has_page(each) for each in view.entries)

    def files(self, render: Render) -> Iterator[File]:
        """The version's page, and its downloads, which are in English whatever the site's language."""
        yield "index.md", render("suite", suite=self, columns=metric_columns(self.ranking, self.metrics[1:]))
        with using_language({}):
            downloads = [*tables({"all": self.ranking}), *archives(self.results)]
        yield from downloads
