"""Scoring a pull request's file, without secrets or, once a maintainer has approved it, with them."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from proofboard.board.layout import Board
from proofboard.observers.runner import Runner
from proofboard.problems import ServiceError
from proofboard.score import results_branch
from proofboard.score.predictions import Predictions
from proofboard.teams.preview import Preview, preview

Desks = Callable[[], AbstractContextManager[Runner]]
"""Each runner reads the store anew, and all share one budget."""
ROUNDS = 4


def unpaid(board: Board, desks: Desks, predictions: Predictions, replaces: str | None) -> Preview:
    with desks() as runner:
        return preview(board, predictions, runner, replaces=replaces)


def paid(board: Board, desks: Desks, predictions: Predictions, replaces: str | None) -> Preview:
    """Its verdicts are on the results branch when this returns, so the site will show these very scores."""
    predictions.definition.unlocked()
    for _ in range(ROUNDS):
        try:
            with desks() as runner:
                found = preview(board, predictions, runner, replaces=replaces)
        finally:
            pushed = results_branch.push(board)
        if not pushed.overruled:
            return found
    raise ServiceError("other runs kept storing verdicts on the same answers first")
