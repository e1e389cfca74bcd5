"""The oracle test: an entry's answers against those that it gave with only the gold evidence before it.

It tells failing to find the evidence from failing to reason over it, after CiteVQA (arXiv 2605.12882). The four counts
are ours. teams/gold_context.py writes the items that such answers are to.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from proofboard.analyses.estimates import Figure
from proofboard.board.frozen import checkout_digest
from proofboard.board.layout import Board
from proofboard.board.settings import Reading
from proofboard.board.submission import Submission, oracle_path
from proofboard.contamination.splits import Mask
from proofboard.gates.clues import Sources
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, ServiceError, refuse
from proofboard.queries import PASS, TOP_SCORE
from proofboard.score.cache import cached
from proofboard.score.costs import COST
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, scorer_failure
from proofboard.score.grading import ItemScores, grade, statistics_of
from proofboard.score.predictions import Predictions
from proofboard.score.steps.reading import STEPS
from proofboard.standings.leaderboard import Leaderboard
from proofboard.tasks.abilities import Gates, Presents

CASES = ("both", "only_oracle", "only_without", "neither")
"""Where an item is right. With `only_oracle` the entry failed to find, and with `neither` it failed to reason."""


@dataclass(frozen=True)
class SplitOracle:
    """One entry's oracle test on one split."""

    items: int
    without: Figure | None
    oracle: Figure | None
    gain: Figure | None
    """The second minus the first, paired by item."""
    counts: dict[str, int]
    """The items in each of `CASES`."""


@dataclass(frozen=True)
class OracleTest:
    """One entry's oracle test, or why it has none yet."""

    splits: dict[str, SplitOracle] = field(default_factory=dict)
    failure: str | None = None
    is_invalid: bool = False
    """Whether the file is at fault, and not a judge."""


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
    return Predictions.read(paths, board, definition, submission, given)


def oracle_tests(board: Board, leaderboard: Leaderboard, runner: Runner) -> dict[str, OracleTest]:
    """The test of each scored entry that has an oracle file. A failure here is told, and takes no rank away.

    A carried entry has none, as this version's evidence may not be what it was given.
    """
    definition, tests = leaderboard.definition, {}
    for entry in leaderboard.scored:
        folder = board.submissions_of(definition.benchmark.folder) / entry.id
        try:
            if not entry.carried_from and (path := oracle_path(folder)):
                tests[entry.id] = _test(leaderboard, entry, *_scores(path, entry, board, definition, runner))
        except InputError as error:
            tests[entry.id] = OracleTest(failure=error.problems[0].describe(folder), is_invalid=True)
        except ServiceError as error:
            tests[entry.id] = OracleTest(failure=str(error))
        except OSError:
            raise
        except (Exception, SystemExit) as error:
            tests[entry.id] = OracleTest(failure=scorer_failure(error, definition))
    return tests


def _scores(path: Path, entry: Entry, board: Board, definition: Definition, runner: Runner) -> tuple[ItemScores, Mask]:
    """Grades the answers of an oracle file, and says which items are tested: those with evidence, and with a row.

    Its citations would point into other documents, so none is judged.
    """

    def graded() -> object:
        assert entry.submission
        read, alone = (
            read_oracle([path], board, definition, entry.submission),
            Gates.of(definition.task).without_evidence,
        )
        runs = [
            {key: replace(case, prediction=alone(case.prediction)) for key, case in run.items()} for run in read.runs
        ]
        tested = [key for key in items_with_evidence(definition) if all(key in run.by_id for run in read.file.runs)]
        return {"grades": grade(f"{entry.id}, oracle", replace(read, runs=runs), runner), "tested": tested}

    settings = definition.benchmark.settings
    inputs = [path.name, checkout_digest(path), settings.min_coverage, settings.predictions.model_dump()]
    stored = board.results_of(definition.benchmark.folder) / "oracles" / f"{entry.id}.json"
    result = cached(stored, definition, runner, inputs, graded)
    return ItemScores.of(definition, result["grades"]), np.isin(list(definition.benchmark.items), result["tested"])


def _test(leaderboard: Leaderboard, entry: Entry, oracle: ItemScores, tested: Mask) -> OracleTest:
    definition, share = leaderboard.definition, Presents.of(leaderboard.definition.task).answer_share
    assert entry.scores and share
    metric, values = definition.metrics[share.name], np.array([entry.scores.values, oracle.values])
    on_item = metric.on_item or share
    by_item = on_item(dict(zip(statistics_of(definition), values.transpose(2, 0, 1), strict=True)))
    without, helped = np.round(by_item, 9) >= PASS / TOP_SCORE
    cases = without & helped, ~without & helped, without & ~helped, ~without & ~helped
    splits = {}
    for split in leaderboard.split_names:
        mask = leaderboard.mask(split) & tested
        sample = leaderboard.sample_of(values[:, mask], mask)
        estimate, gain = sample.estimate(metric), Figure.of_difference(sample.difference(metric, 1, 0))
        counts = {name: int((case & mask).sum()) for name, case in zip(CASES, cases, strict=True)}
        splits[split] = SplitOracle(sample.items, Figure.at(estimate, 0), Figure.at(estimate, 1), gain, counts)
    return OracleTest(splits)
