"""The pages of a board, as Markdown for MkDocs."""

import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from proofboard import __version__, geometry
from proofboard.board.layout import Board
from proofboard.board.text import read_text
from proofboard.pages.alias import LATEST, aliased
from proofboard.pages.charts import heatmap
from proofboard.pages.view import VersionView
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED
from proofboard.standings import display
from proofboard.standings.export import to_json
from proofboard.standings.leaderboard import ENOUGH_CLEAN_ITEMS
from proofboard.standings.sample import ENOUGH_CLUSTERS

_FILTERS = ("percent", "points", "interval", "rank_range", "counted", "items_of", "coefficient", "step")


def _as_text(value: object) -> Markup:
    """Applied to whatever a template prints, so that no template can forget to escape."""
    return value if isinstance(value, Markup) else Markup(display.inert("" if value is None else str(value)))


def _pages(view: VersionView) -> dict[str, str]:
    """A version's pages, by their labels."""
    pages = [
        ("Leaderboard", "index", True),
        ("More slices", "slices", view.other_breakdowns),
        ("Judges", "judges", view.judges),
        ("Changes", "changes", view.has_changes),
        ("Instructions", "instructions", True),
    ]
    return {label: page for label, page, exists in pages if exists}


class Pages:
    def __init__(self, board: Board, views: Sequence[VersionView], name: str, repository: str | None) -> None:
        self._board = board
        self._views = views
        self._jinja = jinja2.Environment(
            loader=jinja2.FileSystemLoader([board.templates, SHIPPED / "templates"], encoding="utf-8-sig"),
            autoescape=True,
            finalize=_as_text,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._jinja.filters |= {name: getattr(display, name) for name in _FILTERS} | {"heatmap": heatmap}
        self._jinja.globals |= {
            "site_name": name,
            "repository": repository,
            "wheel": max((path.name for path in board.root.glob(".github/proofboard/proofboard-*.whl")), default=None),
            "views": self._views,
            "geometries": geometry.MEANINGS,
            "proofboard_version": __version__,
            "enough_clean_items": ENOUGH_CLEAN_ITEMS,
            "enough_clusters": ENOUGH_CLUSTERS,
        }

    def files(self) -> Iterator[tuple[str, str]]:
        """Each file's path and text."""
        intro = self._board.site / "index.md"
        yield "index.md", self._render("home", intro=read_text(intro) if intro.exists() else "")
        yield "submit.md", self._render("submit")
        yield "scoring.md", self._render("scoring")
        taken = {view.benchmark.name for view in self._views if view.benchmark.version.lower() == LATEST}
        for view in self._views:
            yield from (files := list(self._of_version(view)))
            if view.is_latest and view.benchmark.name not in taken:
                yield from aliased(view.path, files)

    def _of_version(self, view: VersionView) -> Iterator[tuple[str, str]]:
        for page in _pages(view).values():
            yield f"{view.path}/{page}.md", self._render("leaderboard" if page == "index" else page, view=view)
        for entry in filter(view.has_page, view.entries):
            yield f"{view.path}/entries/{entry.id}/index.md", self._render("entry", view=view, entry=entry)
        for split, standings in view.standings.items():
            yield f"{view.path}/standings-{split}.json", to_json(standings)

    def navigation(self) -> list[dict[str, Any]]:
        def section(view: VersionView) -> dict[str, Any]:
            # The theme prints labels as they are.
            return {
                display.inert(view.title): [{label: f"{view.path}/{page}.md"} for label, page in _pages(view).items()]
            }

        versions = (
            [{"Benchmarks": [section(view) for view in sorted(self._views, key=lambda view: not view.is_latest)]}]
            if self._views
            else []
        )
        return [{"Home": "index.md"}, *versions, {"How to submit": "submit.md"}, {"How scores are made": "scoring.md"}]

    def _render(self, page: str, **values: object) -> str:
        try:
            return self._jinja.get_template(f"{page}.md.j2").render(values)
        except jinja2.TemplateError as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
            path, line = (Path(frames[-1].filename), frames[-1].lineno) if frames else (None, None)
            raise InputError(Problem(str(error.message).rstrip("."), "Mend the template.", path, line)) from None
