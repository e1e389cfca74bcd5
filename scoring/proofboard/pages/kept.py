"""The rendered pages of a board's last build, kept in the user's cache for as long as nothing behind them changes."""

import json
import sys
import time
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from proofboard.board import cache
from proofboard.board.branch_tree import Branch
from proofboard.board.drafts import workspace
from proofboard.board.keys import known_keys
from proofboard.board.layout import CONFIG, ORIGINS, Board
from proofboard.board.writing import digest, file_digest, to_json
from proofboard.shipped import SHIPPED

_STAMP = ".stamp.json"
_LOADED = time.time_ns()


class KeptPages:
    def __init__(self, board: Board, settings: object) -> None:
        """Made before the board is read, so that a file which changes during the build counts as changed."""
        self._board, self._path = board, cache.root() / "sites" / f"{digest(str(board.root))[:32]}.zip"
        own = [board.benchmarks, board.submissions, board.templates, board.site / "index.md", board.root / CONFIG]
        more = [board.root / ".github", SHIPPED / "templates", *board.results.glob(f"*/*/{ORIGINS}")]
        files = _contents([*own, *more])
        self._sources = files and digest(
            [settings, files, Branch(board.root, board.results.name).commit, sorted(known_keys())]
        )

    def restore(self, docs: Path) -> Any:
        """Puts the pages in `docs` and returns their navigation, or else returns None."""
        # A damaged archive can raise almost anything.
        with suppress(Exception), zipfile.ZipFile(self._path) as kept:
            stamp = json.loads(kept.read(_STAMP))
            if (
                stamp["sources"] == self._sources
                and stamp["code"] == _times(stamp["code"])
                and stamp["others"] == _contents(map(Path, stamp["folders"]))
                and kept.testzip() is None
            ):
                kept.extractall(docs, (name for name in kept.namelist() if name != _STAMP))
                return stamp["navigation"]
        return None

    def keep(self, docs: Path, navigation: object, folders: Iterable[Path]) -> None:
        """`folders` are those that the pages have turned out to depend on."""
        # Whatever has run, other packages' tasks and the libraries included.
        files = [getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())]
        code = _times(filter(None, files))
        if any(found and found[0] > _LOADED for found in code.values()):
            return
        # The build itself writes results, so they can only be looked at now.
        folders = [self._board.results, *folders]
        stamp = {"sources": self._sources, "code": code, "folders": [*map(str, folders)], "others": _contents(folders)}
        if not (self._sources and stamp["others"]):
            return
        with suppress(OSError), workspace(self._path) as place:
            with zipfile.ZipFile(place / self._path.name, "w", strict_timestamps=False) as kept:
                kept.writestr(_STAMP, to_json(stamp | {"navigation": navigation}))
                for path in docs.rglob("*"):
                    kept.write(path, path.relative_to(docs))
            (place / self._path.name).replace(self._path)


def _contents(places: Iterable[Path]) -> str | None:
    """A hash of the names and bytes of the files there. None if one is a link, which could lead anywhere."""
    with suppress(OSError):
        paths = [path for place in places for path in [place, *place.rglob("*")]]
        if not any(path.is_symlink() for path in paths):
            return digest({str(path): path.is_file() and file_digest(path) for path in paths})
    return None


def _times(files: Iterable[str]) -> dict[str, list[int] | None]:
    found: dict[str, list[int] | None] = dict.fromkeys(files)
    for file in found:
        with suppress(OSError):
            status = Path(file).stat()
            found[file] = [status.st_mtime_ns, status.st_size]
    return found
