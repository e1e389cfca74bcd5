"""A prediction file, checked against the benchmark that it answers."""

import re
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import ITEMS, Benchmark, Item
from proofboard.board.fields import one_line
from proofboard.board.layout import Board, reference_of
from proofboard.board.rows import Rows, read_rows
from proofboard.board.submission import Submission
from proofboard.board.writing import digest
from proofboard.problems import InputError, Problem, quoted, refuse, some
from proofboard.score.definition import Definition
from proofboard.tasks import Case
from proofboard.tasks.abilities import Advises, Checks

_SUSPICIOUS_SHARE = 0.9
_CHINESE = re.compile(r"[\u3400-\u9fff]")
_GARBLED = re.compile(r"\?{3}|\ufffd|[\x80-\u03ff\u2200-\u25ff]{6}")


@dataclass(frozen=True)
class Predictions:
    definition: Definition
    rows: Rows[Any]
    """As the team wrote them."""
    cases: dict[str, Case[Any, Any]]
    """The answered items, in the benchmark's order and the task's conventions. With no gold, if locked."""

    @classmethod
    def read(cls, path: Path, board: Board, definition: Definition, submission: Submission) -> "Predictions":
        benchmark, task = definition.benchmark, definition.task
        rows = read_rows(path, task.prediction_type)
        answered = {key: row for key, row in rows.by_id.items() if row.answered and key in benchmark.items}
        of_rows = [
            f.at(path, rows.lines[key]) for key, row in answered.items() for f in Checks.of(task).prediction_faults(row)
        ]
        refuse([*rows.problems, *of_rows, *id_problems(rows, board, benchmark)])

        needed = benchmark.settings.min_coverage
        if len(answered) / len(benchmark.items) < needed:
            missing = [key for key in benchmark.items if key not in answered]
            message = (
                f"answers {len(answered):,} of {len(benchmark.items):,} items, "
                f"and {benchmark.reference} needs {100 * needed:g}%"
            )
            raise InputError(Problem(message, f"Add answers for {some(missing)}.", path))
        return cls._of(definition, rows, answered, submission)

    def carried(self, definition: Definition, submission: Submission, items: Set[str]) -> "Predictions":
        """The answers to some items, for a later version."""
        rows = {key: self.rows.by_id[key] for key in self.cases if key in items}
        refuse(
            fault.at(self.rows.path)
            for row in rows.values()
            for fault in Checks.of(definition.task).prediction_faults(row)
        )
        return self._of(definition, self.rows, rows, submission)

    @classmethod
    def _of(
        cls, definition: Definition, rows: Rows[Any], answered: Mapping[str, Any], submission: Submission
    ) -> "Predictions":
        task = definition.task
        cases = {
            key: Case[Any, Any](item, task.gold.get(key), Checks.of(task).adapt(answered[key], submission))
            for key, item in definition.benchmark.items.items()
            if key in answered
        }
        return cls(definition, rows, cases)

    @cached_property
    def fingerprint(self) -> str:
        """The same for two files that give the same answers, whatever their format or order."""
        return digest([case.prediction.model_dump(mode="json", exclude_defaults=True) for case in self.cases.values()])

    def advice(self) -> Iterator[Problem]:
        """What is worth a look in a file that is valid."""
        path, task = self.rows.path, self.definition.task
        if missing := [key for key in self.definition.benchmark.items if key not in self.cases]:
            yield Problem(f"has no answer for {some(missing)}", "An item with no answer scores 0.", path)
        yield from self.rows.notes
        if garbled := [key for key, case in self.cases.items() if _is_garbled(case)]:
            message = f"{len(garbled):,} answers look like Chinese that was saved in another encoding"
            yield Problem(message, "Write the file as UTF-8 from the start.", path, self.rows.lines[garbled[0]])
        cases, sealed = list(self.cases.values()), self.definition.benchmark.seal
        remarks = Advises.of(task).remark([(case.item, case.prediction) for case in cases])
        for key, fault in [*remarks, *(() if sealed else Advises.of(task).advise(cases))]:
            yield fault.at(path, self.rows.lines[key] if key else None)
        if sealed:
            return
        repeats = sum(Advises.of(task).repeats_gold(case.gold, case.prediction) for case in self.cases.values())
        if repeats and repeats >= _SUSPICIOUS_SHARE * len(self.cases):
            message = f"{repeats:,} of {len(self.cases):,} answers repeat the gold nearly word for word"
            yield Problem(message, "A maintainer should ask how they were made.", path)


def _is_garbled(case: Case[Any, Any]) -> bool:
    return bool(_CHINESE.search(case.item.question) and _GARBLED.search(case.prediction.model_dump_json()))


def id_problems(rows: Rows[Any], board: Board, benchmark: Benchmark) -> Iterator[Problem]:
    """Ids that the benchmark lacks, and ids that a row's own copy of the question shows to be another item's."""

    asked = {one_line(item.question): key for key, item in benchmark.items.items()} if rows.questions else {}
    shifted = [
        (key, asked[one_line(question)])
        for key, question in rows.questions.items()
        if key in benchmark.items
        and one_line(question) in asked
        and one_line(question) != one_line(benchmark.items[key].question)
    ]
    for key, meant in shifted[:1]:
        message = (
            f"is {quoted(key)}, but the row repeats the question of item {quoted(meant)} ({len(shifted):,} such rows)"
        )
        yield Problem(message, "Give each row the id of its own item.", rows.path, rows.lines[key], "id")
    known = {*benchmark.items, *benchmark.settings.exclude}
    if unknown := [key for key in rows.by_id if key not in known]:
        message = f"{benchmark.reference} has no item {some(unknown)}"
        yield Problem(
            message, _likely_cause(set(rows.by_id), board, benchmark), rows.path, rows.lines[unknown[0]], "id"
        )


def _likely_cause(ids: set[str], board: Board, benchmark: Benchmark) -> str:
    for version in sorted(board.versions(), key=lambda folder: folder.parent.name != benchmark.name):
        with suppress(InputError):
            if ids <= read_rows(version / ITEMS, Item).by_id.keys():
                return f"The ids fit {reference_of(version)}: did you mean that version?"
    if {key.removesuffix(".0").lstrip("0") for key in ids} <= {key.lstrip("0") for key in benchmark.items}:
        return "Ids are compared as text, and a spreadsheet may have dropped leading zeros or added .0. Restore them."
    return f"Its ids are {some(list(benchmark.items), 3)}."
