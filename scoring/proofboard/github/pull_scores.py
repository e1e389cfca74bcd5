"""Scores a pull request's file: without secrets or, once a maintainer has approved it, with them.

`teams/preview.py` computes and words the scores, and `pull_check.py` decides whether the file is scored at all.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager

from proofboard.board.layout import Board
from proofboard.observers.runner import Runner
from proofboard.problems import ServiceError
from proofboard.score import results_branch
from proofboard.score.predictions import Predictions
from proofboard.teams.preview import Preview, preview_file

OpenRunner = Callable[[], AbstractContextManager[Runner]]
"""Opens a runner. Each runner reads the store anew, and all share one budget."""
ROUNDS = 4
"""How often to try while other runs keep pushing other results first."""


def preview_unpaid(board: Board, open_runner: OpenRunner, predictions: Predictions, replaces: str | None) -> Preview:
    """Previews the file without pushing anything. `replaces` is the entry whose place it would take."""
    with open_runner() as runner:
        return preview_file(board, predictions, runner, replaces=replaces)


def preview_paid(board: Board, open_runner: OpenRunner, predictions: Predictions, replaces: str | None) -> Preview:
    """Previews the file with paid judges, and pushes their verdicts to the results branch.

    If another run's verdicts overrule them it scores again, so the site will show these very scores.
    """
    predictions.definition.unlocked()
    for _ in range(ROUNDS):
        try:
            with open_runner() as runner:
                result = preview_file(board, predictions, runner, replaces=replaces)
        finally:
            pushed = results_branch.push(board)
        if not pushed.overruled:
            return result
    raise ServiceError("other runs kept storing verdicts on the same answers first")
