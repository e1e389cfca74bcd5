"""Scores each probe against the gold, on each of a benchmark's contamination tests.

The probes are read by probes.py, and splits.py turns their scores into splits.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import TypeVar

import numpy as np

from proofboard.board.benchmark import Benchmark
from proofboard.board.layout import Board
from proofboard.contamination.probes import Probe, probe_files, read_probe
from proofboard.contamination.splits import ANSWER, Splits, configured_tests
from proofboard.files.canonical import file_digest
from proofboard.observers.runner import Runner
from proofboard.problems import Problem, ServiceError, refuse
from proofboard.queries import SufficiencyQuery, mean_score
from proofboard.score.cache import cached
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Probes
from proofboard.tasks.metric import Array

_ECHOES = 10
"""How many times the echo control gives the question as a piece of evidence."""
_Result = TypeVar("_Result")


def settings_problems(definition: Definition) -> Iterator[Problem]:
    """Yields a problem for each test under `contamination` that this task or this gold cannot run."""
    benchmark, task = definition.benchmark, definition.task
    tests, probes = benchmark.settings.contamination, Probes.of(task)
    if tests.answer and probes.closed_book_refusal:
        message = f"the task {task.name} cannot test probes by their answers, as {probes.closed_book_refusal}"
        yield benchmark.file.problem(("contamination", "answer"), message, "Test their evidence instead.")
    if tests.evidence and not definition.locked and not any(probes.gold_evidence(gold) for gold in task.gold.values()):
        message = "no item's gold has evidence text to match"
        yield benchmark.file.problem(
            ("contamination", "evidence"), message, "Add some, as with `proofboard extract`, or remove this test."
        )


def rank_on_problems(benchmark: Benchmark) -> Iterator[Problem]:
    """Yields a problem if `rank_on` names a split that needs a probe, and the version has none."""
    if benchmark.settings.rank_on in ("clean", "flagged") and not probe_files(benchmark):
        message = "there is no such split without a probe"
        yield benchmark.file.problem(("rank_on",), message, "Add one with `proofboard probe`, or remove this key.")


def compute_splits(
    board: Board, definition: Definition, runner: Runner, files: Mapping[str, Path] | None = None
) -> Splits | None:
    """Computes the version's splits, or those that the probes in `files` would give. None if there is no probe."""
    benchmark = definition.benchmark
    refuse([*settings_problems(definition), *rank_on_problems(benchmark)])
    files = files or probe_files(benchmark)
    if not files:
        return None
    tests = configured_tests(benchmark.settings.contamination)
    results = board.results_of(benchmark.folder)

    def scores(stored: Path, file: Path | None) -> Array:
        def derive() -> list[list[float | None]]:
            probe = read_probe(file, board, benchmark) if file else _echo_probe(definition)
            return _run_all(partial(_score_probe, stored.stem, test.name, probe, definition, runner) for test in tests)

        source = [file.name, file_digest(file)] if file else None
        inputs = [[test.name for test in tests], source]
        return np.array(cached(stored, definition, runner, inputs, derive), dtype=float)

    stored = [(results / file.parent.name / f"{model}.json", file) for model, file in files.items()]
    *probes, echo = _run_all(partial(scores, *each) for each in [*stored, (results / "echo.json", None)])
    return Splits(tests, dict(zip(files, probes, strict=True)), echo)


def _run_all(steps: Iterable[Callable[[], _Result]]) -> list[_Result]:
    """Takes every step before it raises the first failure, so that a dry run counts, and a real one asks, them all."""
    results, failures = [], []
    for step in steps:
        try:
            results.append(step())
        except ServiceError as error:
            failures.append(error)
    if failures:
        raise failures[0]
    return results


def _echo_probe(definition: Definition) -> Probe:
    """Makes the echo control: a probe that only repeats each question."""
    items = definition.benchmark.items
    return {
        key: SimpleNamespace(answer=item.question, evidence=(item.question,) * _ECHOES) for key, item in items.items()
    }


def _score_probe(label: str, test: str, probe: Probe, definition: Definition, runner: Runner) -> list[float | None]:
    """Scores a probe on one test, from 0 to 1 for each item, and with None where there is nothing to test."""
    items, task = definition.benchmark.items, definition.task
    probes = Probes.of(task)
    if test == ANSWER:
        answers = {key: (items[key], task.gold[key], row.answer) for key, row in probe.items() if row.answer}
        asked = [query for case in answers.values() for query in probes.closed_book(*case)]
        seen = runner.collect_replies(label, lambda seen: asked, definition.observers, seal=definition.benchmark.seal)
        return [probes.closed_book_score(*answers[key], seen) if key in answers else None for key in items]
    queries = {
        key: SufficiencyQuery(test, gold, row.evidence)
        for key, row in probe.items()
        if row.evidence and (gold := probes.gold_evidence(task.gold[key]))
    }
    seen = runner.collect_replies(
        label, lambda seen: queries.values(), definition.observers, seal=definition.benchmark.seal
    )
    return [mean_score(seen[queries[key]]) if key in queries else None for key in items]
