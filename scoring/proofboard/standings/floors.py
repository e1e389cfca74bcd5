"""Scores an entry that does no work on each metric that can be gamed, for readers to hold real scores against.

The task names those entries in `Audits.floors` (tasks/abilities.py).
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from proofboard.board.layout import Board
from proofboard.observers.runner import Runner
from proofboard.problems import ServiceError
from proofboard.score.baselines import predictions_of
from proofboard.score.cache import cached
from proofboard.score.entries import Entry
from proofboard.score.grading import ItemScores, grade
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks import Gamer
from proofboard.tasks.abilities import Audits


def floors(board: Board, leaderboard: Leaderboard, runner: Runner) -> dict[str, tuple[str, float]]:
    """For each metric that can be gamed, what the entry that does no work does, and its score on all items.

    Nothing is paid for, and no observation is kept.
    """
    definition, by_metric = leaderboard.definition, {}
    items = list(definition.benchmark.items.values())

    def score(name: str, gamer: Gamer) -> float:
        graded = grade(gamer.name, predictions_of(gamer, definition, items), Runner(runner.store.scratch()))
        entry = Entry(gamer.name, "ranked", scores=ItemScores.of(definition, graded))
        sample = replace(leaderboard, entries=[entry]).sample(np.ones(len(items), bool))
        return float(np.nan_to_num(sample.values(definition.metrics[name])[0]))

    for name, gamer in Audits.of(definition.task).floors(items).items():
        path = board.results_of(definition.benchmark.folder) / "scores" / f".{name}.json"
        with suppress(ServiceError):
            by_metric[name] = gamer.summary, cached(path, definition, runner, gamer.name, partial(score, name, gamer))
    return by_metric
