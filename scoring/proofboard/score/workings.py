"""What lies behind an entry's scores, item by item."""

from collections.abc import Mapping

from proofboard.score.definition import Definition
from proofboard.score.grading import ItemScores, statistics_of
from proofboard.tasks.outcomes import Outcome, unanswered


def outcomes(definition: Definition) -> list[Outcome]:
    """All that an item can have, from the best to the worst, in the language of the page being made."""
    return [*definition.task.outcomes, unanswered()]


def item_statistics(definition: Definition, scores: ItemScores) -> list[Mapping[str, float]]:
    names = statistics_of(definition)
    return [dict(zip(names, row, strict=True)) for row in scores.values.tolist()]


def item_outcomes(definition: Definition, scores: ItemScores) -> list[Outcome]:
    """An entry's outcome on each item, in the benchmark's order."""
    known, none = {outcome.name: outcome for outcome in definition.task.outcomes}, unanswered()
    return [
        known[definition.task.outcome(statistics)] if answered else none
        for statistics, answered in zip(item_statistics(definition, scores), scores.answered, strict=True)
    ]
