"""Building the site: pages are rendered first, so MkDocs needs no hook or plugin of ours."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from proofboard.board.layout import CONFIG, Board
from proofboard.board.text import read_text
from proofboard.board.writing import to_json, write_file
from proofboard.language import speaking
from proofboard.pages.catalog import SCRIPTS, catalog_of
from proofboard.pages.destination import replacing_site
from proofboard.pages.rendering import Pages
from proofboard.pages.view import VersionView
from proofboard.problems import InputError, Problem
from proofboard.shipped import SHIPPED


def build_site(
    board: Board, views: Sequence[VersionView], out: Path, *, strict: bool = False, url: str | None = None
) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    with tempfile.TemporaryDirectory(prefix="proofboard-") as scratch, replacing_site(board, out) as draft:
        docs = Path(scratch)
        try:
            config = load_config(
                str(board.root / CONFIG), docs_dir=str(docs), site_dir=str(draft), strict=strict or None, site_url=url
            )
            language = str(config.theme.get("language") or "en")
            with speaking(catalog_of(board, language)):
                _stage(board, views, docs, config)
            words = to_json(catalog_of(board, language, SCRIPTS))
            write_file(docs / "assets" / "catalog.js", f"export default {words};\n")
            config.plugins.on_startup(command="build", dirty=False)
            build(config)
            config.plugins.on_shutdown()
        except MkDocsException as error:
            message = f"MkDocs stopped ({str(error.message).strip().rstrip('!.')})"
            raise InputError(Problem(message, "Mend what it reports above.", board.root / CONFIG)) from None


def _stage(board: Board, views: Sequence[VersionView], docs: Path, config: Any) -> None:
    """Fills `docs` with the rendered pages and the board's own, and tells MkDocs of them."""
    from pathspec.gitignore import GitIgnoreSpec
    from plotly.offline import get_plotlyjs

    pages = Pages(board, views, config.site_name, config.repo_url, config.site_url)
    for name, text in pages.files():
        write_file(docs / name, text)
    write_file(docs / "assets" / "plotly.min.js", get_plotlyjs())
    shutil.copytree(SHIPPED / "site" / "assets", docs / "assets", dirs_exist_ok=True, copy_function=shutil.copyfile)

    # The board's own file of the same name wins, except for index.md, which the home page has taken in.
    own = [path.relative_to(board.site) for path in sorted(board.site.rglob("*")) if path.is_file()]
    new = [path.as_posix() for path in own if path.suffix == ".md" and not (docs / path).exists()]
    for path in own:
        if path != Path("index.md"):
            source = board.site / path
            write_file(docs / path, read_text(source) if path.suffix == ".md" else source.read_bytes())

    config.nav = [*pages.navigation(), *(config.nav or new)]
    config.not_in_nav = GitIgnoreSpec.from_lines(["/benchmarks/*/*/entries/", *new])
    config.extra_css[:0] = [
        f"assets/{path.name}"
        for path in sorted((SHIPPED / "site" / "assets").glob("proofboard*.css"), key=lambda path: path.stem)
    ]
    config.extra_javascript.append("assets/proofboard.js")
    # A rendered page has no source file to edit.
    config.edit_uri = config.edit_uri_template = None
    # After the board's own overrides of the theme, and before the theme itself.
    config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(SHIPPED / "templates" / "theme"))
