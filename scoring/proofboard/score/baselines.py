"""Makes the predictions of entries that exist only in memory: those that do no work, and the gold itself.

Audits score them, and so does standings/floors.py.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from proofboard.board.benchmark import GOLD, Item
from proofboard.board.rows import Rows
from proofboard.score.definition import Definition
from proofboard.score.prediction_files import ParsedFile
from proofboard.score.predictions import Predictions
from proofboard.tasks import Case, Gamer
from proofboard.tasks.abilities import Checks


def predictions_of(gamer: Gamer, definition: Definition, items: Sequence[Item]) -> Predictions:
    """What a `Gamer` predicts for these items, in every run. A row that the task would refuse counts as no answer."""
    task, cases = definition.task, {}
    for item in items:
        with suppress(ValidationError):
            if fields := gamer.predict(item):
                prediction = task.prediction_type.model_validate({**fields, "id": item.id})
                if prediction.answered and not any(Checks.of(task).prediction_faults(prediction)):
                    cases[item.id] = Case[Any, Any](item, task.gold[item.id], prediction)
    file = ParsedFile([Rows(definition.benchmark.folder / GOLD)])
    return Predictions(definition, file, [cases] * definition.benchmark.settings.runs)
