"""The task `graded`: each entry brings a score for each item, which a test harness or people gave it elsewhere.

There is no gold, and the board cannot recompute those scores. It only sums them, with intervals, slices and ranks.
"""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import Field

from proofboard.board.benchmark import Item
from proofboard.board.rows import ID_SPELLINGS, Prediction, Row
from proofboard.files.fields import Strict
from proofboard.queries import Seen
from proofboard.tasks.contract import Grade, Task
from proofboard.tasks.metric import Metric, Share

SCORE = Share(
    name="score",
    title="Score",
    meaning="The mean of the items' scores, which were given elsewhere.",
    part="score",
    graded_elsewhere=True,
)


class GradedOptions(Strict):
    """The task has no options."""


class GradedPrediction(Prediction):
    spellings: ClassVar = {"id": ID_SPELLINGS, "score": ("score", "resolved", "reward", "passed", "correct")}

    score: float | None = Field(ge=0, le=1, description="a number from 0 to 1, true or false, or null for none")

    @property
    def answered(self) -> bool:
        return self.score is not None


class Graded(Task[GradedOptions, Row, GradedPrediction]):
    name = "graded"
    summary = "What score did each item get elsewhere, from a test harness or from people?"
    source = "the benchmark's own graders"
    prediction_format = "Each row has the item's `id` and its `score`: a number from 0 to 1, or true or false."
    has_gold = False
    options_type, gold_type, prediction_type = GradedOptions, Row, GradedPrediction

    @property
    def metrics(self) -> Sequence[Metric]:
        return [SCORE]

    def grade(self, item: Item, gold: Row, prediction: GradedPrediction | None, seen: Seen) -> Grade:
        return Grade({"score": prediction.score or 0.0} if prediction else {})

    def example(self, item: Item) -> dict[str, Any]:
        return {"id": item.id, "score": 0}
