"""The rendered pages and the board's own in one folder, with the settings that a site builder needs for them."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from proofboard.board.layout import Board
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json
from proofboard.files.text import read_text
from proofboard.language import using_language
from proofboard.pages.translations import SCRIPTS, catalog_of
from proofboard.pages.view import VersionView
from proofboard.shipped import SHIPPED

THEME = SHIPPED / "templates" / "theme"
_ASSETS = SHIPPED / "site" / "assets"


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
