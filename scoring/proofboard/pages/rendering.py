"""Renders the pages of a board from its Jinja templates, as Markdown for MkDocs.

Whatever a template prints is escaped here. The modules in sections/ say which files a version has, and site.py writes
them.
"""

import inspect
import posixpath
import re
import traceback
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup
from mkdocs.utils.meta import get_data

from proofboard import __version__, geometry
from proofboard.board.github_host import foreign_host
from proofboard.board.layout import Board
from proofboard.files.text import read_text
from proofboard.language import fill_in, tr, translation
from proofboard.pages import cells, leads
from proofboard.pages.gold_changes import gold_changes
from proofboard.pages.navigation import Navigation, View
from proofboard.pages.notice import with_notice
from proofboard.pages.ranking.columns import metric_columns, slice_columns
from proofboard.pages.sections import SECTIONS, ranking
from proofboard.pages.sections.contract import File
from proofboard.pages.shared_probes import comparisons
from proofboard.pages.suite_view import SuiteView
from proofboard.pages.translations import translated_changelog
from proofboard.pages.view import VersionView
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED
from proofboard.standings.leaderboard import ENOUGH_CLEAN_ITEMS
from proofboard.stats.sample import ENOUGH_CLUSTERS
from proofboard.suites.current import PublishedSuite
from proofboard.text import display, findings
from proofboard.text.bibtex import bibtex

LATEST = "latest"
"""benchmarks/NAME/latest/ leads to the version that was opened last, unless a version has that name itself."""

_REDIRECT = Markup("""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{0}</title><link rel="canonical" href="{0}">
<script>location.replace(document.querySelector("link").href + location.search + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={0}"></noscript><a href="{0}">{0}</a></html>
""")


_FILTERS = (
    "percent",
    "points",
    "interval",
    "rank_range",
    "counted",
    "items_of",
    "coefficient",
    "figure",
    "signed",
    "dollars",
    "size_of",
    "step",
    "series",
    "all_of",
    "any_of",
    "outside_grades",
)


def _as_text(value: object) -> Markup:
    """Escapes a value that is not `Markup`. All that a template prints goes through it, so none can forget to."""
    return value if isinstance(value, Markup) else _inert("" if value is None else str(value))


@lru_cache(maxsize=50_000)
def _inert(text: str) -> Markup:
    return Markup(display.inert(text))


def _translate(text: str, **values: object) -> Markup:
    """Translates a text for templates, which call it `_`. The text may hold HTML, and what is filled in is escaped."""
    return Markup(fill_in(translation(text), {name: _as_text(value) for name, value in values.items()}))


def _site_path(view: View, name: str) -> str:
    """The path in the site of one of a version's files.

    Each page becomes a folder's index, since a link in HTML starts at the page's address in MkDocs, but at its file in
    Zensical.
    """
    is_loose = name.endswith(".md") and Path(name).stem != "index"
    return f"{view.path}/{name.removesuffix('.md')}/index.md" if is_loose else f"{view.path}/{name}"


class Pages:
    """All generated files of a site, and its navigation.

    A template is looked for in the board's templates/, then among the shipped ones, and then beside a task's module.
    """

    def __init__(
        self,
        board: Board,
        views: Sequence[VersionView],
        suites: Sequence[PublishedSuite],
        config: Mapping[str, Any],
    ) -> None:
        """`config` holds the settings of mkdocs.yml."""
        name, repository, url = config["site_name"], config["repo_url"], config["site_url"]
        repository = repository and repository.rstrip("/").removesuffix(".git")
        self._config = config
        self._board = board
        self._views = views
        self._suites = [SuiteView(board, each, views) for each in suites]
        self.navigation = Navigation(board, views, self._suites)
        tasks = dict.fromkeys(Path(inspect.getfile(type(view.definition.task))) for view in views)
        folders = [board.templates, SHIPPED / "templates", *(file.with_name("templates") for file in tasks)]
        self._jinja = jinja2.Environment(
            loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
            autoescape=True,
            finalize=_as_text,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._jinja.filters |= {name: getattr(display, name) for name in _FILTERS}
        self._jinja.filters |= {
            "tr": tr,
            "changelog": translated_changelog,
            "lead": findings.lead,
            "named": findings.name_of,
            "names_of": findings.names_of,
            "original_of": findings.original_of,
        }
        self._jinja.globals |= {
            "_": _translate,
            "bibtex": self._citation,
            "first_sheet": lambda view: view.sheet if isinstance(view, SuiteView) else ranking.first_sheet(view),
            "metric_columns": metric_columns,
            "slice_columns": slice_columns,
            "cells": cells,
            "leads": leads,
            "shared_probes": comparisons,
            "gold_changes": gold_changes,
            "site_name": name,
            "site_url": url,
            "repository": repository,
            "hosted": None if foreign_host(repository or "") else repository,
            "wheel": max((path.name for path in board.root.glob(".github/proofboard/proofboard-*.whl")), default=None),
            "navigation": self.navigation,
            "views": self._views,
            "suites": self._suites,
            "left_out": [place.relative_to(board.root).as_posix() for place in board.left_out],
            "geometries": geometry.MEANINGS,
            "proofboard_version": __version__,
            "enough_clean_items": ENOUGH_CLEAN_ITEMS,
            "enough_clusters": ENOUGH_CLUSTERS,
        }

    def files(self) -> Iterator[File]:
        """Yields each file's path in the site, and its content."""
        yield "index.md", self._home()
        yield "submit.md", self._render("submit")
        yield "scoring.md", self._render("scoring")
        for parent, versions in self.navigation.versions.items():
            latest = self.navigation.latest[parent]
            yield f"{parent}/index.md", self._render("versions", versions=versions, latest=latest)
            has_own_latest = any(view.version.lower() == LATEST for view in versions)
            for view in versions:
                for name, content in self._version_files(view):
                    yield _site_path(view, name), content
                    if view is latest and not has_own_latest:
                        for alias, copy in _latest_aliases(view.version, name, content):
                            yield f"{parent}/{alias}", copy

    def _home(self) -> str:
        """The overview of a board or, if it has one benchmark and no suite, that benchmark's ranking."""
        path = self._board.site / "index.md"
        intro = read_text(path) if path.exists() else ""
        match list(self.navigation.latest.values()):
            case [VersionView() as only]:
                text, meta = get_data(intro)
                # What `init` wrote introduces a list of leaderboards, and says nothing under a ranking.
                if text == get_data(read_text(SHIPPED / "templates/new-board/site/index.md"))[0]:
                    text = ""
                # The benchmark's title is the page's one first-level heading.
                home = {"text": re.sub(r"\A\s*# ", "## ", text), "description": meta.get("description")}
                return self._render("leaderboard", view=only, home=home, **ranking.page_values(only))
        return self._render("home", intro=intro)

    def _citation(self, view: View) -> str:
        """A draft is dated by its latest entry."""
        seen = [entry.first_seen.year for entry in view.publication.entries if entry.first_seen]
        year = view.since.year if view.since else max(seen, default=None)
        site, board = self._config["site_url"], self._config["site_name"]
        url = f"{site}{view.path}/" if site else self._config["repo_url"]
        return bibtex(view.reference, view.settings.title, board, year, url, self._config["site_author"])

    def _version_files(self, view: View) -> Iterator[File]:
        yield "citation.bib", self._citation(view)
        if isinstance(view, SuiteView):
            yield from view.files(self._render)
            return
        for section in SECTIONS:
            yield from section.files(view, partial(self._render, view=view))

    def _render(self, template: str, **values: object) -> str:
        try:
            page = self._jinja.get_template(f"{template}.md.j2").render(values)
        except jinja2.TemplateError as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
            path, line = (Path(frames[-1].filename), frames[-1].lineno) if frames else (None, None)
            raise InputError(Problem(str(error.message).rstrip("."), "Mend the template.", path, line)) from None
        view = values.get("view") or values.get("suite")
        return with_notice(page, view.metrics) if isinstance(view, VersionView | SuiteView) else page


def _latest_aliases(version: str, name: str, content: str | bytes) -> Iterator[File]:
    """Yields what latest/ holds for one of a version's files.

    That is a redirect for a page, a copy for a download, as programs follow no such redirect, and nothing for data/.
    """
    if name.endswith(".md"):
        page = f"/{name}".removesuffix(".md").removesuffix("/index")
        yield (
            f"{LATEST}{page}/index.html",
            _REDIRECT.format(posixpath.relpath(f"/{version}{page}", f"/{LATEST}{page}") + "/"),
        )
    elif not name.startswith("data/"):
        yield f"{LATEST}/{name}", content
