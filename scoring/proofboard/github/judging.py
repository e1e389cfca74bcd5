"""Scoring a pull request's file, without secrets or, once a maintainer has approved it, with them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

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
    sealed = predictions.definition.unlocked().benchmark.seal
    for _ in range(ROUNDS):
        try:
            with desks() as desk, _uncounted(desk) if sealed else nullcontext():
                found = preview(board, predictions, desk, replaces=replaces)
        finally:
            pushed = branch.push(board)
        if not pushed.overruled:
            return found
    raise ServiceError("other runs kept storing verdicts on the same answers first")


@contextmanager
def _uncounted(desk: Desk) -> Iterator[None]:
    """Keeps the number of queries out of the log, as it depends on the gold and on earlier verdicts."""
    desk.progress = None
    try:
        yield
    finally:
        if desk.budget:
            desk.budget.observers.clear()
