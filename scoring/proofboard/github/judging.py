"""Scoring a pull request's file, without secrets or, once a maintainer has approved it, with them."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from proofboard.board.layout import Board
from proofboard.problems import ServiceError
from proofboard.score import branch
from proofboard.score.desk import Desk
from proofboard.score.predictions import Predictions
from proofboard.standings.preview import Preview, preview

Desks = Callable[[], AbstractContextManager[Desk]]
"""Each desk reads the store anew, and all share one budget."""
ROUNDS = 4


def unpaid(board: Board, desks: Desks, predictions: Predictions, replaces: str | None) -> Preview:
    with desks() as desk:
        return preview(board, predictions, desk, replaces=replaces)


def paid(board: Board, desks: Desks, predictions: Predictions, replaces: str | None) -> Preview:
    """Its verdicts are on the results branch when this returns, so the site will show these very scores."""
    predictions.definition.unlocked()
    for _ in range(ROUNDS):
        try:
            with desks() as desk:
                found = preview(board, predictions, desk, replaces=replaces)
        finally:
            pushed = branch.push(board)
        if not pushed.overruled:
            return found
    raise ServiceError("other runs kept storing verdicts on the same answers first")
