"""Proofboard turns a git repository of raw predictions into a leaderboard. docs/python.md describes this API."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from proofboard.problems import InputError

if TYPE_CHECKING:
    from proofboard.standings.leaderboard import Leaderboard

__all__ = ["InputError", "__version__", "leaderboard"]

__version__ = "0.2.0"


def leaderboard(benchmark: str, board: str | os.PathLike[str] = ".") -> "Leaderboard":
    """The leaderboard of NAME or NAME@VERSION. Scores what is missing, as far as that costs nothing."""
    # Imported here so that the command line starts without pandas.
    from proofboard.board.layout import Board
    from proofboard.standings.leaderboard import Leaderboard

    opened = Board.open(Path(board))
    return Leaderboard.read(opened, opened.version(benchmark))
