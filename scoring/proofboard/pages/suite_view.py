"""Gathers what the templates know of one version of a suite, and makes its page and downloads."""

from collections.abc import Iterator, Sequence

from proofboard.board.benchmark import CHANGELOG
from proofboard.files.text import read_text
from proofboard.language import using_language
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.publication.standings import PublishedStandings
from proofboard.suites.current import PublishedSuite
from proofboard.text.export import EXPORTS
from proofboard.text.findings import lead

_ENDINGS = {"json": "json", "csv": "csv", "markdown": "md.txt", "latex": "tex"}


class SuiteView:
    """One version of a suite, which a template knows as `suite`."""

    def __init__(self, published: PublishedSuite, views: Sequence[VersionView], is_latest: bool) -> None:
        suite = published.suite
        self.publication, self.settings, self.is_latest = published.publication, suite.settings, is_latest
        self.name, self.version = suite.folder.parent.name, suite.folder.name
        self.reference, self.status, self.since = suite.reference, suite.status, suite.since
        self.path = f"suites/{self.name}/{self.version}"
        self.title = f"{self.settings.title} ({self.version})"
        self.ranking = PublishedStandings.find(self.publication)
        self.views = {view.benchmark.reference: view for view in views if view.benchmark.folder in suite.members}
        """The view of each member, by its NAME@VERSION."""
        changelog = suite.folder / CHANGELOG
        self.changelog = read_text(changelog) if changelog.exists() else ""

    @property
    def finding(self) -> str:
        """A sentence on who leads, in the site's language."""
        return lead(self.ranking)

    def has_page_in(self, member: str, entry: str) -> bool:
        """Whether an entry has a page in a member. It may have left one that stayed open when the suite closed."""
        view = self.views[member]
        return any(each.id == entry and view.has_page(each) for each in view.entries)

    def files(self, render: Render) -> Iterator[File]:
        """The version's page, and what `standings --format` prints, in English whatever the site's language."""
        yield "index.md", render("suite", suite=self)
        with using_language({}):
            exports = [(f"standings-all.{end}", EXPORTS[format](self.ranking)) for format, end in _ENDINGS.items()]
        yield from exports
