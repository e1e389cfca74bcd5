"""Building the site: pages are rendered first, so MkDocs needs no hook or plugin of ours.

The rendered pages and the board's own in one folder, with the settings that a site builder needs for them.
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
from proofboard.language import using_language
from proofboard.pages.destination import replacing_site
from proofboard.pages.size import check_size
from proofboard.pages.translations import SCRIPTS, catalog_of
from proofboard.pages.view import VersionView
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED

THEME = SHIPPED / "templates" / "theme"
_ASSETS = SHIPPED / "site" / "assets"


@contextmanager
def _mkdocs(board: Board, **settings: Any) -> Iterator[Any]:
    """The board's settings, as MkDocs reads them."""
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


def _undate(sitemap: Path) -> None:
    """MkDocs dates each page with the day of the build, which is untrue and would make two builds differ."""
    if sitemap.exists():
        write_file(sitemap, undated := re.sub(rb"\s*<lastmod>[^<]*</lastmod>", b"", sitemap.read_bytes()))
        write_file(sitemap.with_suffix(".xml.gz"), gzip.compress(undated, mtime=0))


def _name_build(site: Path) -> None:
    """By its files. The workflow Publish reads this from the live site, to see that it is the one just deployed."""
    files = sorted((path.relative_to(site).as_posix(), file_digest(path)) for path in site.rglob("*") if path.is_file())
    write_file(site / "build-id.txt", f"{digest(files)[:16]}\n")


Render = Callable[[Board, Sequence[VersionView]], list[Problem]]
"""Renders the versions, which are scored and published by then, and returns warnings."""


@contextmanager
def site_builder(board: Board, out: Path, *, strict: bool = False, url: str | None = None) -> Iterator[Render]:
    """Gives the function that builds the site, which takes the place of `out` if the block ends without an error.

    `out` and mkdocs.yml are checked on entering, so that a fault in either is told before anything is scored.
    """
    with (
        replacing_site(board, out) as draft,
        # Beside the draft, so that it is cleared up with that after a kill.
        tempfile.TemporaryDirectory(dir=draft.parent) as docs,
        _mkdocs(board, docs_dir=docs, site_dir=str(draft), strict=strict or None, site_url=url) as config,
    ):

        def render(board: Board, views: Sequence[VersionView]) -> list[Problem]:
            from mkdocs.commands.build import build
            from pathspec.gitignore import GitIgnoreSpec

            config.update(stage(board, views, Path(docs), config))
            config.not_in_nav = GitIgnoreSpec.from_lines(config.not_in_nav.splitlines())
            # After the board's own overrides of the theme, and before the theme itself.
            config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(THEME))
            config.plugins.on_startup(command="build", dirty=False)
            build(config)
            config.plugins.on_shutdown()
            _undate(draft / "sitemap.xml")
            _name_build(draft)
            return check_size(board, draft)

        yield render


@contextmanager
def project_writer(board: Board, out: Path) -> Iterator[Render]:
    """Like `site_builder`, but stops at a project from which Zensical or MkDocs alone can build the site."""
    with replacing_site(board, out) as draft:
        (docs := draft / "docs").mkdir()
        with _mkdocs(board, docs_dir=str(docs), site_dir=str(draft / "_site")) as config:

            def render(board: Board, views: Sequence[VersionView]) -> list[Problem]:
                settings = stage(board, views, docs, config)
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


def _render(board: Board, views: Sequence[VersionView], docs: Path, config: Any) -> Any:
    """Returns the navigation."""
    language, names = str(config.theme.get("language") or "en"), (config.site_name, config.repo_url, config.site_url)

    from plotly.offline import get_plotlyjs

    from proofboard.pages.rendering import Pages

    with using_language(catalog_of(board, language)):
        pages = Pages(board, views, *names)
        for name, text in pages.files():
            write_file(docs / name, text)
        navigation = pages.navigation()
    write_file(docs / "assets" / "catalog.js", f"export default {to_json(catalog_of(board, language, SCRIPTS))};\n")
    write_file(docs / "assets" / "plotly.min.js", get_plotlyjs())
    return navigation


def stage(board: Board, views: Sequence[VersionView], docs: Path, config: Any) -> dict[str, Any]:
    """Fills `docs`. Returns the settings that take the place of the board's, as mkdocs.yml would hold them."""
    navigation = _render(board, views, docs, config)
    shutil.copytree(_ASSETS, docs / "assets", dirs_exist_ok=True, copy_function=shutil.copyfile)

    # The board's own file of the same name wins, except for index.md, which the home page has taken in.
    own = [path.relative_to(board.site) for path in sorted(board.site.rglob("*")) if path.is_file()]
    shown = [path for path in own if not any(part.startswith(".") for part in path.parts)]
    new = [path.as_posix() for path in shown if path.suffix == ".md" and not (docs / path).exists()]
    for path in own:
        if path != Path("index.md"):
            source = board.site / path
            write_file(docs / path, read_text(source) if path.suffix == ".md" else source.read_bytes())

    styles = [f"assets/{path.name}" for path in sorted(_ASSETS.glob("proofboard*.css"), key=lambda path: path.stem)]
    return {
        "nav": [*navigation, *(config.nav or new)],
        "not_in_nav": "\n".join(["/benchmarks/*/*/entries/", *new]),
        "extra_css": [*styles, *config.extra_css],
        # A rendered page has no source file to edit.
        "edit_uri": "",
        "edit_uri_template": None,
    }
