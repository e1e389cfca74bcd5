"""Builds a board's site with MkDocs, or writes a project from which MkDocs or Zensical alone can build it.

The pages that rendering.py makes are first written into one folder with the board's own, so MkDocs needs no hook or
plugin of ours. destination.py puts the result in the place of the last site.
"""

import gzip
import logging
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from proofboard.board.layout import CONFIG, Board
from proofboard.files.atomic import write_file
from proofboard.files.canonical import digest, file_digest, to_json
from proofboard.files.text import read_text
from proofboard.files.yaml_file import to_yaml
from proofboard.language import tr, using_language
from proofboard.pages.destination import replacing_site
from proofboard.pages.size import check_size
from proofboard.pages.translations import SCRIPTS, catalog_of
from proofboard.pages.view import VersionView
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED
from proofboard.suites.current import PublishedSuite

THEME = SHIPPED / "templates" / "theme"
_ASSETS = SHIPPED / "site" / "assets"


@contextmanager
def _mkdocs_config(board: Board, **settings: Any) -> Iterator[Any]:
    """Loads mkdocs.yml with `settings` laid over it, and turns an error of MkDocs in the block into an `InputError`."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    # Python prints a warning only if no handler takes it, and a strict build has one that merely counts.
    if logging.lastResort:
        logging.getLogger("mkdocs").addHandler(logging.lastResort)
    try:
        yield load_config(str(board.root / CONFIG), **settings)
    except MkDocsException as error:
        message = f"MkDocs stopped ({str(error.message).strip().rstrip('!.')})"
        raise InputError(Problem(message, "Mend what it reports above.", board.root / CONFIG)) from None


def _remove_sitemap_dates(sitemap: Path) -> None:
    """Removes the day of the build, which MkDocs gives each page: it is untrue, and would make two builds differ."""
    if sitemap.exists():
        undated = re.sub(rb"\s*<lastmod>[^<]*</lastmod>", b"", sitemap.read_bytes())
        write_file(sitemap, undated)
        write_file(sitemap.with_suffix(".xml.gz"), gzip.compress(undated, mtime=0))


def _write_build_id(site: Path) -> None:
    """Writes a hash of the site's files to build-id.txt.

    The workflow Publish reads it from the live site, to see that this is the one just deployed.
    """
    files = sorted((path.relative_to(site).as_posix(), file_digest(path)) for path in site.rglob("*") if path.is_file())
    write_file(site / "build-id.txt", f"{digest(files)[:16]}\n")


Build = Callable[[Board, Sequence[VersionView], Sequence[PublishedSuite]], list[Problem]]
"""A function that writes the site for versions and suites that are published already. It returns its warnings."""


@contextmanager
def site_builder(board: Board, out: Path, *, strict: bool = False, url: str | None = None) -> Iterator[Build]:
    """Yields the function that builds the site, which takes the place of `out` if the block ends without an error.

    `out` and mkdocs.yml are checked on entering, so that a fault in either is told before anything is scored.
    """
    with (
        replacing_site(board, out) as draft,
        # Beside the draft, so that it is cleared up with that after a kill.
        tempfile.TemporaryDirectory(dir=draft.parent) as docs,
        _mkdocs_config(board, docs_dir=docs, site_dir=str(draft), strict=strict or None, site_url=url) as config,
    ):

        def render(board: Board, views: Sequence[VersionView], suites: Sequence[PublishedSuite]) -> list[Problem]:
            from mkdocs.commands.build import build
            from pathspec.gitignore import GitIgnoreSpec

            settings = _fill_docs(board, views, suites, Path(docs), config)
            config.extra.update(settings.pop("extra"))
            config.update(settings)
            config.not_in_nav = GitIgnoreSpec.from_lines(config.not_in_nav.splitlines())
            # After the board's own overrides of the theme, and before the theme itself.
            config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(THEME))
            config.plugins.on_startup(command="build", dirty=False)
            build(config)
            config.plugins.on_shutdown()
            _remove_sitemap_dates(draft / "sitemap.xml")
            _write_build_id(draft)
            return check_size(board, draft)

        yield render


@contextmanager
def project_writer(board: Board, out: Path) -> Iterator[Build]:
    """Yields the function that writes a project from which Zensical or MkDocs alone can build the site.

    The project takes the place of `out` if the block ends without an error.
    """
    with replacing_site(board, out) as draft:
        (docs := draft / "docs").mkdir()
        with _mkdocs_config(board, docs_dir=str(docs), site_dir=str(draft / "_site")) as config:

            def render(board: Board, views: Sequence[VersionView], suites: Sequence[PublishedSuite]) -> list[Problem]:
                settings = _fill_docs(board, views, suites, docs, config)
                for overrides in filter(None, [THEME, config.theme.custom_dir]):
                    shutil.copytree(overrides, draft / "theme", dirs_exist_ok=True, copy_function=shutil.copyfile)
                # Zensical's "classic" is the look of Material, for which the styles are made.
                variant = config.theme.get("variant", "classic")
                theme = {"name": config.theme.name, "custom_dir": "theme", "variant": variant}
                # Inherited, not rewritten, since the board's file may hold tags such as !ENV.
                shutil.copyfile(board.root / CONFIG, draft / "board.yml")
                own = {"INHERIT": "board.yml", "docs_dir": "docs", "site_dir": "_site", "theme": theme}
                write_file(draft / CONFIG, to_yaml(own | settings))
                return check_size(board, docs)

            yield render


def _write_pages(
    board: Board, views: Sequence[VersionView], suites: Sequence[PublishedSuite], docs: Path, config: Any
) -> dict[str, Any]:
    """Writes the rendered pages, Plotly and the scripts' translations into `docs`.

    Returns the settings that are in the site's language: its menu, and the theme's own texts.
    """
    from plotly.offline import get_plotlyjs

    from proofboard.pages.rendering import Pages

    language = str(config.theme.get("language") or "en")
    with using_language(catalog_of(board, language)):
        pages = Pages(board, views, suites, config)
        for name, text in pages.files():
            write_file(docs / name, text)
        words = {
            "not_found": tr("There is no page at this address."),
            "home": tr("Home"),
            "permalink": tr("Permanent link"),
            "dark": tr("Switch to dark mode"),
            "light": tr("Switch to light mode"),
            "made_with": tr("Made with"),
        }
        settings = {"nav": pages.navigation.menu(), "extra": {"proofboard_words": words}}
    write_file(docs / "assets" / "catalog.js", f"export default {to_json(catalog_of(board, language, SCRIPTS))};\n")
    write_file(docs / "assets" / "plotly.min.js", get_plotlyjs())
    return settings


def _fill_docs(
    board: Board, views: Sequence[VersionView], suites: Sequence[PublishedSuite], docs: Path, config: Any
) -> dict[str, Any]:
    """Fills `docs` with the rendered pages, the assets and the board's own files.

    Returns the settings that take the place of the board's, as mkdocs.yml would hold them.
    """
    worded = _write_pages(board, views, suites, docs, config)
    shutil.copytree(_ASSETS, docs / "assets", dirs_exist_ok=True, copy_function=shutil.copyfile)

    # The board's own file of the same name wins, except for index.md, which the home page has taken in.
    own_files = [path.relative_to(board.site) for path in sorted(board.site.rglob("*")) if path.is_file()]
    visible = [path for path in own_files if not any(part.startswith(".") for part in path.parts)]
    new_pages = [path.as_posix() for path in visible if path.suffix == ".md" and not (docs / path).exists()]
    for path in own_files:
        if path != Path("index.md"):
            source = board.site / path
            write_file(docs / path, read_text(source) if path.suffix == ".md" else source.read_bytes())

    styles = [f"assets/{path.name}" for path in sorted(_ASSETS.glob("proofboard*.css"), key=lambda path: path.stem)]
    return {
        "nav": [*worded["nav"], *(config.nav or new_pages)],
        "extra": worded["extra"],
        "not_in_nav": "\n".join(["/benchmarks/", "/suites/", *new_pages]),
        "extra_css": [*styles, *config.extra_css],
        # A rendered page has no source file to edit.
        "edit_uri": "",
        "edit_uri_template": None,
    }
