"""Says what a page links to: the site's menu, a version's tabs, and the versions beside it.

Each list has a bounded length, so a page does not grow with the number of versions or entries.
"""

from collections.abc import Sequence
from typing import Any

from proofboard.board.layout import Board
from proofboard.language import tr
from proofboard.pages.sections import SECTIONS
from proofboard.pages.suite_view import SuiteView
from proofboard.pages.view import VersionView
from proofboard.suites.suite import latest_of
from proofboard.text.display import inert

View = VersionView | SuiteView

NEARBY = 5
"""The most versions in a page's menu of versions. The benchmark's own page lists them all."""


class Navigation:
    """The links of a whole site, which a template knows as `navigation`."""

    def __init__(self, board: Board, views: Sequence[VersionView], suites: Sequence[SuiteView]) -> None:
        self.versions: dict[str, list[View]] = {}
        """The versions of each suite and benchmark, by its folder in the site."""
        every: list[View] = [*suites, *views]
        for view in every:
            self.versions.setdefault(view.parent, []).append(view)
        self.latest = {parent: _latest(board, versions) for parent, versions in self.versions.items()}
        self._tabs = {view.path: _tabs(view) for view in views}
        self._pages = {
            view.path: {*self._tabs[view.path], *(f"entries/{entry.id}/" for entry in view.entries)}
            | {f"slices/{metric.name}/" for metric in view.metrics[1:] if "slices/" in self._tabs[view.path]}
            for view in views
        }

    def tabs(self, view: View) -> dict[str, str]:
        """The label of each of a version's pages, by its address from the version's folder."""
        return self._tabs.get(view.path, {})

    def nearby(self, view: View) -> list[View]:
        """The latest version and those around this one, with the last first."""
        versions, latest = self.versions[view.parent], self.latest[view.parent]
        at = versions.index(view)
        nearest = sorted(range(len(versions)), key=lambda n: (versions[n] not in (view, latest), abs(n - at)))
        return [versions[n] for n in sorted(nearest[:NEARBY], reverse=True)]

    def same_page(self, other: View, page: str) -> str:
        """The address of `page` in another version's folder, or that of its ranking if it has no such page."""
        return page if page in self._pages.get(other.path, ()) else ""

    def menu(self) -> list[dict[str, Any]]:
        """The site's menu, as `nav` in mkdocs.yml would list it. The theme prints labels as they are."""
        menu: list[dict[str, Any]] = [{tr("Home"): "index.md"}]
        for label, kind in ((tr("Suites"), SuiteView), (tr("Benchmarks"), VersionView)):
            if own := [view for view in self.latest.values() if isinstance(view, kind)]:
                menu.append({label: [{inert(view.settings.title): f"{view.path}/index.md"} for view in own]})
        return [*menu, {tr("How scores are made"): "scoring.md"}, {tr("Submit"): "submit.md"}]


def _latest(board: Board, versions: Sequence[View]) -> View:
    folders = [board.root / view.path for view in versions]
    latest = latest_of(folders) if isinstance(versions[0], SuiteView) else board.latest(versions[0].name)
    return versions[folders.index(latest)]


def _tabs(view: VersionView) -> dict[str, str]:
    return {
        "" if page == "index.md" else f"{page.removesuffix('.md')}/": label
        for section in SECTIONS
        for label, page in section.pages(view).items()
    }
