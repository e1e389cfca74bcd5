"""Proofboard turns a git repository of raw predictions into a leaderboard.

This file is the Python API, which docs/reference/python.md describes. The command line starts in cli/, and
docs/contributors/architecture.md says what each folder is for.
"""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from proofboard.problems import InputError

if TYPE_CHECKING:
    from proofboard.standings.leaderboard import Leaderboard
    from proofboard.teams.link_corrections import Correction
    from proofboard.teams.links import Link

__all__ = ["InputError", "__version__", "check_links", "correct_links", "find_links", "leaderboard"]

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


def correct_links(
    question: str, answer: str, model: Callable[[str], str] | Mapping[str, Any], **settings: Any
) -> "Correction":
    """Has a model replace or remove the hallucinated and stale URLs of its answer, in up to three revisions.

    `model` is a function from a prompt to a reply, or a chat model's settings. `settings` are those of `check_links`.
    """
    from proofboard.teams.link_corrections import correct_text

    return correct_text(question, answer, model, **settings)
