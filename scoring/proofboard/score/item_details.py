"""Gives what lies behind an entry's scores, item by item: statistics, outcomes and described answers.

pages/explorer/ shows them.
"""

from collections.abc import Iterator, Mapping

from proofboard.board.layout import Board
from proofboard.language import tr
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, EntrySource, read_entry_predictions
from proofboard.score.grading import ItemScores, statistics_of
from proofboard.tasks.abilities import Explains
from proofboard.tasks.blocks import Block, Text
from proofboard.tasks.outcomes import Outcome, unanswered_outcome


def outcomes(definition: Definition) -> list[Outcome]:
    """Every outcome that an item can have, from the best to the worst, in the language of the page being made."""
    return [*Explains.of(definition.task).outcomes, unanswered_outcome()]


def item_statistics(definition: Definition, scores: ItemScores) -> list[Mapping[str, float]]:
    names = statistics_of(definition)
    return [dict(zip(names, row, strict=True)) for row in scores.values.tolist()]


def item_outcomes(definition: Definition, scores: ItemScores) -> list[Outcome]:
    """An entry's outcome on each item, in the benchmark's order."""
    known, none = {outcome.name: outcome for outcome in Explains.of(definition.task).outcomes}, unanswered_outcome()
    return [
        known[Explains.of(definition.task).outcome(statistics)] if answered else none
        for statistics, answered in zip(item_statistics(definition, scores), scores.answered, strict=True)
    ]


def described_answers(board: Board, definition: Definition, source: EntrySource, entry: Entry) -> Iterator[list[Block]]:
    """The blocks that describe an entry's answer to each item, in the benchmark's order.

    They tell much about the gold, so they are not for sealed gold.
    """
    assert entry.submission
    assert entry.scores
    cases = read_entry_predictions(source, board, definition, entry.submission).cases
    judges = [judge.name for judge in definition.judges]
    for key, detail in zip(definition.benchmark.items, entry.scores.details, strict=True):
        case = cases.get(key)
        try:
            blocks = list(Explains.of(definition.task).describe_answer(case, detail, judges)) if case else []
        except Exception as error:
            # One entry's text must not take the site down.
            blocks = [Text(tr("Answer"), tr("The task failed to describe it ({error}).", error=type(error).__name__))]
        yield blocks
