"""Gives what lies behind an entry's scores, item by item: statistics, outcomes and described answers.

pages/explorer/ shows them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from proofboard.board.layout import Board
from proofboard.language import tr
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, EntrySource, read_entry_predictions
from proofboard.score.grading import ItemScores, statistics_of
from proofboard.score.predictions import Predictions
from proofboard.score.steps.moves import moves_in
from proofboard.score.steps.reading import Step
from proofboard.tasks.abilities import Explains
from proofboard.tasks.blocks import Block, Decision, Decisions, Heading, Passages, Places, Text
from proofboard.tasks.metric import ITEMS
from proofboard.tasks.outcomes import Outcome, unanswered_outcome


def outcomes(definition: Definition) -> list[Outcome]:
    """Every outcome that an item can have, from the best to the worst, in the language of the page being made."""
    own = list(Explains.of(definition.task).outcomes)
    if definition.repeats:
        own.insert(1, _mixed_outcome())
    return [*own, unanswered_outcome()]


def _mixed_outcome() -> Outcome:
    return Outcome("runs-differ", tr("Runs differ"), "partly")


def item_statistics(definition: Definition, scores: ItemScores) -> list[Mapping[str, float]]:
    names = statistics_of(definition)
    return [dict(zip(names, row, strict=True)) for row in scores.values.tolist()]


def item_outcomes(definition: Definition, scores: ItemScores) -> list[Outcome]:
    """An entry's outcome on each item, in the benchmark's order: that of its runs, or else that they differ."""
    by_run, mixed = [_run_outcomes(definition, run) for run in scores.runs], _mixed_outcome()
    if len(by_run) == 1:
        return by_run[0]
    return [own[0] if own.count(own[0]) == len(own) else mixed for own in zip(*by_run, strict=True)]


def _run_outcomes(definition: Definition, run: ItemScores) -> list[Outcome]:
    explains, names = Explains.of(definition.task), [ITEMS, *definition.task.statistics]
    known, none = {outcome.name: outcome for outcome in explains.outcomes}, unanswered_outcome()
    outcome = explains.outcome
    return [
        known[outcome(dict(zip(names, row, strict=True)))] if answered else none
        for row, answered in zip(run.values.tolist(), run.answered.tolist(), strict=True)
    ]


def described_answers(board: Board, definition: Definition, source: EntrySource, entry: Entry) -> Iterator[list[Block]]:
    """The blocks that describe an entry's answer to each item, or each run's answer, in the benchmark's order.

    They tell much about the gold, so they are not for sealed gold.
    """
    assert entry.submission
    assert entry.scores
    predictions, scores = read_entry_predictions(source, board, definition, entry.submission), entry.scores.runs
    by_run = [_described_run(definition, predictions, at, run) for at, run in enumerate(scores)]
    if len(by_run) == 1:
        yield from by_run[0]
        return
    fared = zip(*(_run_outcomes(definition, run) for run in scores), strict=True)
    for blocks, own in zip(zip(*by_run, strict=True), fared, strict=True):
        yield list(_runs_together(blocks, own))


def _described_run(
    definition: Definition, predictions: Predictions, position: int, run: ItemScores
) -> Iterator[list[Block]]:
    judges, describe = [judge.name for judge in definition.judges], Explains.of(definition.task).describe_answer
    for key, detail in zip(definition.benchmark.items, run.details, strict=True):
        case = predictions.runs[position].get(key)
        try:
            blocks = list(describe(case, detail, judges)) if case else []
        except Exception as error:
            # One entry's text must not take the site down.
            blocks = [Text(tr("Answer"), tr("The task failed to describe it ({error}).", error=type(error).__name__))]
        if steps := predictions.steps(position, key):
            blocks.append(_trail(steps))
        yield blocks


def _trail(steps: Sequence[Step]) -> Block:
    """The steps that a system took, each search but the first with its move."""
    moves = chain([""], (tr(move) for move in moves_in(steps)))
    notes = (" · ".join(filter(None, [step.tool, next(moves) if step.is_search else ""])) for step in steps)
    rows = [Decision(step.query or "–", [], note) for step, note in zip(steps, notes, strict=True)]
    return Decisions(tr("Steps, as its team gives them"), rows)


def _runs_together(blocks: Sequence[list[Block]], fared: Sequence[Outcome]) -> Iterator[Block]:
    """The blocks of one item's runs, each under a heading with its outcome. Runs that are alike are shown once."""
    alike: dict[str, list[int]] = {}
    for at, run in enumerate(zip(blocks, fared, strict=True)):
        alike.setdefault(repr(run), []).append(at)
    cited: dict[str, list[str]] = {}
    for runs in alike.values():
        numbers = ", ".join(str(at + 1) for at in runs)
        title = tr("Runs {numbers}", numbers=numbers) if len(runs) > 1 else tr("Run {number}", number=numbers)
        yield Heading(title, fared[runs[0]])
        for block in blocks[runs[0]]:
            if isinstance(block, Places):
                yield Places([replace(mark, label=f"{title}: {mark.label}") for mark in block.marks])
            elif isinstance(block, Passages):
                for passage, label in block.labels.items():
                    cited.setdefault(passage, []).append(f"{title}: {label}")
            else:
                yield block
    yield Passages({passage: "; ".join(labels) for passage, labels in cited.items()})
