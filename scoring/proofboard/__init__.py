"""Proofboard turns a git repository of raw predictions into a leaderboard.

This file is the Python API, which docs/reference/python.md describes. The command line starts in cli/, and
docs/contributors/architecture.md says what each folder is for.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from proofboard.problems import InputError

if TYPE_CHECKING:
    from proofboard.standings.leaderboard import Leaderboard
    from proofboard.teams.links import Link

__all__ = ["InputError", "__version__", "check_links", "find_links", "leaderboard"]

__version__ = "0.3.0"


def leaderboard(benchmark: str, board: str | os.PathLike[str] = ".") -> "Leaderboard":
    """The leaderboard of the benchmark NAME or NAME@VERSION. Scores what is missing, as far as that costs nothing."""
    # Imported here so that the command line starts without pandas.
    from proofboard.board.layout import Board
    from proofboard.board.lock import board_lock
    from proofboard.standings.leaderboard import Leaderboard

    opened = Board.open(Path(board))
    with board_lock(opened):
        return Leaderboard.read(opened, opened.version(benchmark))


def find_links(text: str) -> list[str]:
    """The URLs that plain text or Markdown cites, each once and without its fragment. Nothing is requested."""
    from proofboard.tasks.citations.urls import find_urls

    return find_urls(text)


def check_links(text: str, **settings: Any) -> list["Link"]:
    """Requests each URL that a text cites, and returns its state. docs/reference/settings.md has the settings."""
    from proofboard.teams.links import check_text

    return check_text(text, **settings)
