"""Says which versions and items take an oracle test, and reads an entry's oracle file. oracle.py grades it.

The two are apart so that `check`, `fetch` and `submit` need not load the statistics.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.settings import Reading
from proofboard.board.submission import Submission
from proofboard.gates.clues import Sources
from proofboard.problems import InputError, Problem, some
from proofboard.score.costs import COST
from proofboard.score.definition import Definition
from proofboard.score.predictions import Predictions
from proofboard.score.steps.reading import STEPS
from proofboard.tasks.abilities import Gates, Presents


def oracle_items(definition: Definition, file: Path | None = None) -> list[str]:
    """The ids of the items whose gold evidence a team can be given. No other is in the test.

    Raises `InputError`, about the oracle `file` if there is one, if the version has no oracle test.
    """
    task, benchmark = definition.task, definition.benchmark
    if benchmark.seal:
        message = f"{benchmark.reference} is sealed, and its evidence would give the gold away"
        raise InputError(Problem(message, "The oracle test needs public gold.", file))
    sources, clues = Sources(benchmark), Gates.of(task).clues
    items = [key for key, item in benchmark.items.items() if sources.can_show(clues(item, task.gold[key]))]
    if not items:
        message = f"the gold of {benchmark.reference} has no evidence or clues to give"
        raise InputError(Problem(message, "The oracle test needs some.", file))
    if Presents.of(task).answer_share is None:
        message = f"{task.headline} has no value on one item"
        raise InputError(Problem(message, "The oracle test needs a metric that has.", file))
    return items


def read_oracle(
    paths: Sequence[Path], board: Board, definition: Definition, submission: Submission, given: Reading | None = None
) -> tuple[Predictions, list[str]]:
    """Reads and checks an oracle file, or its runs, as any predictions are. `given` is how the command line says to.

    It also returns the ids of the tested items: those with evidence, for which every run has a row.
    """
    benchmark, wanted = definition.benchmark, oracle_items(definition, paths[0])
    if given:
        # What the entry's own file has beside its answers, this one need not.
        answers = {target: path for target, path in given.map.items() if target.partition(".")[0] not in (STEPS, COST)}
        given = given.model_copy(update={"map": answers})
    # Its coverage is of the items with evidence alone.
    lenient = replace(benchmark, settings=benchmark.settings.model_copy(update={"min_coverage": 0}))
    read = Predictions.read(paths, board, replace(definition, benchmark=lenient), submission, given)
    tested = [key for key in wanted if all(key in run.by_id for run in read.file.runs)]
    if not tested or len(tested) / len(wanted) < benchmark.settings.min_coverage:
        message = f"has rows for {len(tested):,} of the {len(wanted):,} items with evidence"
        fix = f"Add rows for {some(sorted({*wanted} - {*tested}))}. An answer may be null."
        raise InputError(Problem(message, fix, paths[0]))
    return replace(read, definition=definition), tested
