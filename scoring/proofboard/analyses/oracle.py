"""The oracle test: an entry's answers against those that it gave with only the gold evidence before it.

It tells failing to find the evidence from failing to reason over it, after CiteVQA (arXiv 2605.12882). The four counts
are ours. teams/gold_context.py writes the items that such answers are to.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from proofboard.analyses.estimates import Figure
from proofboard.analyses.oracle_files import read_oracle
from proofboard.board.frozen import checkout_digest
from proofboard.board.layout import Board
from proofboard.board.submission import oracle_path
from proofboard.contamination.splits import Mask
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, ServiceError
from proofboard.queries import PASS_MARK
from proofboard.score.cache import cached
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, scorer_failure
from proofboard.score.grading import ItemScores, grade, statistics_of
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
        read, tested = read_oracle([path], board, definition, entry.submission)
        alone = Gates.of(definition.task).without_evidence
        runs = [
            {key: replace(run[key], prediction=alone(run[key].prediction)) for key in tested if key in run}
            for run in read.runs
        ]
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
    without, helped = np.round(by_item, 9) >= PASS_MARK
    cases = without & helped, ~without & helped, without & ~helped, ~without & ~helped
    splits = {}
    for split in leaderboard.split_names:
        mask = leaderboard.mask(split) & tested
        sample = leaderboard.sample_of(values[:, mask], mask)
        estimate, gain = sample.estimate(metric), Figure.of_difference(sample.difference(metric, 1, 0))
        counts = {name: int((case & mask).sum()) for name, case in zip(CASES, cases, strict=True)}
        splits[split] = SplitOracle(sample.items, Figure.at(estimate, 0), Figure.at(estimate, 1), gain, counts)
    return OracleTest(splits)
