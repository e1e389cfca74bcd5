"""Says which versions and items take an oracle test, and reads an entry's oracle file. oracle.py grades it.

The two are apart so that `check`, `fetch` and `submit` need not load the statistics.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.settings import Reading
from proofboard.board.submission import Submission
from proofboard.gates.clues import Sources
from proofboard.problems import InputError, Problem, refuse, some
from proofboard.score.costs import COST
from proofboard.score.definition import Definition
from proofboard.score.predictions import Predictions
from proofboard.score.steps.reading import STEPS
from proofboard.tasks.abilities import Gates, Presents


def items_with_evidence(definition: Definition) -> list[str]:
    """The ids of the items whose gold evidence a team can be given. No other is in the test."""
    task, sources = definition.task, Sources(definition.benchmark)
    items = definition.benchmark.items
    return [key for key, item in items.items() if sources.can_show(Gates.of(task).clues(item, task.gold[key]))]


def oracle_problems(definition: Definition) -> Iterator[Problem]:
    """The reason, if any, why a version has no oracle test."""
    task, reference = definition.task, definition.benchmark.reference
    if definition.benchmark.seal:
        fix = "The oracle test needs public gold."
        yield Problem(f"{reference} is sealed, and its evidence would give the gold away", fix)
    elif not items_with_evidence(definition):
        yield Problem(f"the gold of {reference} has no evidence or clues to give", "The oracle test needs some.")
    elif Presents.of(task).answer_share is None:
        yield Problem(f"{task.headline} has no value on one item", "The oracle test needs a metric that has.")


def read_oracle(
    paths: Sequence[Path], board: Board, definition: Definition, submission: Submission, given: Reading | None = None
) -> Predictions:
    """Reads and checks an oracle file, or its runs, as any predictions are. `given` is how the command line says to."""
    refuse(replace(problem, path=paths[0]) for problem in oracle_problems(definition))
    if given:
        # What the entry's own file has beside its answers, this one need not.
        answers = {target: path for target, path in given.map.items() if target.partition(".")[0] not in (STEPS, COST)}
        given = given.model_copy(update={"map": answers})
    # Its coverage is of the items with evidence alone.
    benchmark, wanted = definition.benchmark, items_with_evidence(definition)
    lenient = replace(benchmark, settings=benchmark.settings.model_copy(update={"min_coverage": 0}))
    read = Predictions.read(paths, board, replace(definition, benchmark=lenient), submission, given)
    tested = tested_items(read)
    if not tested or len(tested) / len(wanted) < benchmark.settings.min_coverage:
        message = f"has rows for {len(tested):,} of the {len(wanted):,} items with evidence"
        fix = f"Add rows for {some(sorted({*wanted} - {*tested}))}. An answer may be null."
        raise InputError(Problem(message, fix, paths[0]))
    return replace(read, definition=definition)


def tested_items(oracle: Predictions) -> list[str]:
    """The ids of the items with evidence for which every run of an oracle file has a row."""
    return [key for key in items_with_evidence(oracle.definition) if all(key in run.by_id for run in oracle.file.runs)]
