"""Checks a file of predictions against the version that it answers, and pairs each answer with its item and gold.

prediction_files.py reads the file's rows, and grading.py scores the result.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from proofboard.board.frozen import STANDINGS, checkout_digest
from proofboard.board.layout import Board
from proofboard.board.rows import Rows, dumps
from proofboard.board.settings import Reading
from proofboard.board.submission import Submission, predictions_path
from proofboard.files.canonical import digest
from proofboard.files.fields import as_list, one_line
from proofboard.files.records import SourceRow
from proofboard.problems import Fault, InputError, Problem, quoted, refuse, some
from proofboard.score.columns import output_field
from proofboard.score.costs import COST
from proofboard.score.definition import Definition
from proofboard.score.harness_logs import read_logs
from proofboard.score.prediction_files import ParsedFile, Reader, row_without_thoughts
from proofboard.score.run_rows import RUN
from proofboard.score.steps.reading import STEPS, Step
from proofboard.tasks import Case
from proofboard.tasks.abilities import Advises, Checks

_SUSPICIOUS_SHARE = 0.9
_CHINESE = re.compile(r"[\u3400-\u9fff]")
_GARBLED = re.compile(r"\?{3}|\ufffd|[\x80-\u03ff\u2200-\u25ff]{6}")


@dataclass(frozen=True)
class Predictions:
    """A system's valid answers to a version's items."""

    definition: Definition
    file: ParsedFile
    """Its rows as the team wrote them."""
    runs: Sequence[dict[str, Case[Any, Any]]]
    """For each run, the answered items, in the benchmark's order and the task's conventions.

    They have no gold without the key.
    """

    @classmethod
    def read(
        cls,
        files: Path | Sequence[Path],
        board: Board,
        definition: Definition,
        submission: Submission,
        given: Reading | None = None,
    ) -> "Predictions":
        """Reads and checks a file, or several that are one entry's runs or parts.

        `given` is how the command line says to read them, if they are the user's own.
        """
        paths = [files] if isinstance(files, Path) else files
        return cls._read(paths, _reader(board, definition, given), definition, submission, is_own=given is not None)

    @classmethod
    def of_entry(cls, folder: Path, board: Board, definition: Definition, submission: Submission) -> "Predictions":
        """Reads the predictions in an entry's folder.

        An entry that the board has scored stays valid, even if it has become too long, or its columns are in doubt.
        """
        path = predictions_path(folder)
        try:
            return cls.read(path, board, definition, submission)
        except InputError:
            held = _recorded_hashes(board, definition.benchmark.folder, folder.name)
            if not held:
                raise
            for accepted in (False, True):
                with suppress(InputError):
                    reader = replace(_reader(board, definition), accepted=accepted)
                    predictions = cls._read([path], reader, definition, submission, is_held=True)
                    if predictions.fingerprint in held or (not accepted and checkout_digest(path) in held):
                        return predictions
            raise

    @classmethod
    def _read(
        cls,
        paths: Sequence[Path],
        reader: Reader,
        definition: Definition,
        submission: Submission,
        is_own: bool = False,
        is_held: bool = False,
    ) -> "Predictions":
        benchmark, path = definition.benchmark, paths[0]
        logs = read_logs(paths, reader, definition) if is_own else None
        file = logs or reader.read(reader.table(*paths), path)
        rows = file.rows
        if not is_held:
            refuse(_length_problems(rows, definition))
        answered = _answered_rows(file.runs, definition, rows.problems)
        refuse(islice(_coverage_problems(file, definition), 1))
        if not any(answered) and benchmark.settings.min_coverage:
            fix = f"{file.summary} If the output is elsewhere, name it with --map."
            if any(row.answered for row in rows.by_id.values()):
                fix = "Each is only a thought, which is not scored. Was the output cut off before its answer?"
            raise InputError(Problem("has no answer in any row", fix, path))
        predictions = cls._of(definition, file, answered, submission)
        # In a pull request, a refusal that hung on sealed gold would tell the team about it.
        may_use_gold = not benchmark.seal or (is_own and bool(definition.task.gold))
        name = output_field(reader.model)
        # A file with only our own names has no other column that could be the output, or a copy of the gold.
        if may_use_gold and name and not file.is_ours:
            predictions._refuse_gold(name)
        return predictions

    def _refuse_gold(self, name: str) -> None:
        """Refuses what only the gold shows: that it was read in place of the output, or that rows are out of place."""
        cases = self.cases.values()
        given = self.file.gold_copies
        copies = [_first_text(given.get(case.item.id)) for case in cases] if given else []
        read = sum(_is_gold(getattr(case.prediction, name), case.gold, name) for case in cases)
        unread = sum(_is_gold(copy, case.gold, name) for copy, case in zip(copies, cases, strict=False))
        if read >= _SUSPICIOUS_SHARE * len(cases) and read > unread:
            self.file.refuse_rivals()
        refuse(self._other_gold_problems(name))
        if self.file.by_position and self.file.gold_copies and unread < len(cases):
            golds = [_first_text(_gold_values(case.gold, name)) for case in cases]
            if sorted(copies) == sorted(golds):
                message = "repeats the gold in another order than the items have, so its rows only seem to have ids"
                raise InputError(Problem(message, "Give each row its item's id or question.", self.rows.path))

    def _other_gold_problems(self, name: str) -> Iterator[Problem]:
        """A problem for each file whose lines repeat other gold than their items have. It quotes no gold."""
        differing: dict[Path, list[tuple[str, SourceRow]]] = defaultdict(list)
        for key, row, copy in self.file.copies_by_line:
            theirs, ours = _gold_texts(copy), _gold_texts(list(_gold_values(self.definition.task.gold.get(key), name)))
            if theirs and ours and theirs.isdisjoint(ours):
                differing[row.path].append((key, row))
        for rows in differing.values():
            key, row = rows[0]
            more = f", as do {len(rows) - 1:,} more" if len(rows) > 1 else ""
            message = f"repeats another gold than its item {quoted(key)} has{more}"
            fix = "Give the rows of the same data in the same order. If only the gold has changed, pass --match line."
            yield row.problem(Fault(message, fix))

    @property
    def rows(self) -> Rows[Any]:
        return self.file.rows

    @cached_property
    def cases(self) -> dict[str, Case[Any, Any]]:
        """The items that any run answers, in the benchmark's order, each with its first answer."""
        if len(self.runs) == 1:
            return self.runs[0]
        first = {key: case for run in reversed(self.runs) for key, case in run.items()}
        return {key: first[key] for key in self.definition.benchmark.items if key in first}

    @property
    def covered(self) -> int:
        """How many items have a row, in the run that has the fewest."""
        return min(len(run.by_id) for run in self.file.runs)

    def stored_rows(self) -> Iterator[dict[str, Any]]:
        """The rows as `submit` stores them: the fields that are scored, and any run, cost and steps."""
        for key in self.definition.benchmark.items:
            for number, (run, costs) in enumerate(zip(self.file.runs, self.file.costs, strict=True), 1):
                if key in run.by_id:
                    row = run.by_id[key].model_dump(mode="json", exclude_defaults=True)
                    if len(self.runs) > 1:
                        row[RUN] = number
                    if key in costs:
                        row[COST] = costs[key]
                    if steps := self.steps(number - 1, key):
                        row[STEPS] = [step.model_dump() for step in steps]
                    yield row

    def steps(self, run: int, key: str) -> Sequence[Step]:
        """The steps that the system took for an item, in the run at that position."""
        return self.file.trails[run].get(key, ()) if self.file.trails else ()

    def carried(self, definition: Definition, submission: Submission, items: Set[str]) -> "Predictions":
        """The answers to only these items, as predictions for the later version `definition`."""
        runs = [replace(run, by_id={k: row for k, row in run.by_id.items() if k in items}) for run in self.file.runs]
        costs = [{key: cost for key, cost in run.items() if key in items} for run in self.file.costs]
        trails = [{key: trail for key, trail in run.items() if key in items} for run in self.file.trails]
        file = replace(self.file, runs=runs, costs=costs, trails=trails)
        return self._of(definition, file, _answered_rows(runs, definition, []), submission)

    @classmethod
    def _of(
        cls, definition: Definition, file: ParsedFile, answered: Sequence[Mapping[str, Any]], submission: Submission
    ) -> "Predictions":
        task, checks = definition.task, Checks.of(definition.task)
        gold, adapt, for_item = task.gold, checks.adapt, checks.for_item
        runs: list[dict[str, Case[Any, Any]]] = [
            {
                key: Case(item, gold.get(key), for_item(item, adapt(run[key], submission)))
                for key, item in definition.benchmark.items.items()
                if key in run
            }
            for run in answered
        ]
        return cls(definition, file, runs)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the answers, the same for two files that give the same ones in whatever format or order."""
        return self._run_fingerprints[0] if len(self.runs) == 1 else digest(self._run_fingerprints)

    @cached_property
    def _run_fingerprints(self) -> list[str]:
        return [digest(list(run.values())) for run in self.dumped]

    @cached_property
    def dumped(self) -> list[dict[str, dict[str, Any]]]:
        """For each run, the answers as JSON values, by item."""
        return [dict(zip(run, dumps([case.prediction for case in run.values()]), strict=True)) for run in self.runs]

    def advice(self) -> Iterator[Problem]:
        """Warnings about what is worth a look in a file that is valid."""
        path, task = self.rows.path, self.definition.task
        if missing := [key for key in self.definition.benchmark.items if key not in self.cases]:
            fix = "An item with no answer scores 0."
            given = (run.by_id[key] for run in self.file.runs for key in missing if key in run.by_id)
            if thoughts := sum(row.answered for row in given):
                fix += (
                    f" In {thoughts:,} of these rows there is only a thought, as when output is cut off. "
                    "A maintainer can have thoughts scored, with `predictions: {keep_thoughts: true}`."
                )
            yield Problem(f"has no answer for {some(missing)}", fix, path)
        if len(self.runs) > 1:
            yield from self._run_advice()
        yield from self.file.notes
        sources = {
            key: rows.sources[key]
            for rows, run in zip(self.file.runs[::-1], self.runs[::-1], strict=True)
            for key in run
        }
        if garbled := [key for key, case in self.cases.items() if _is_garbled(case)]:
            message = f"{len(garbled):,} answers look like Chinese that was saved in another encoding"
            yield sources[garbled[0]].problem(Fault(message, "Write the file as UTF-8 from the start."))
        cases, sealed = list(self.cases.values()), self.definition.benchmark.seal
        remarks = Advises.of(task).remark([(case.item, case.prediction) for case in cases])
        from_gold = () if sealed else Advises.of(task).advise(cases)
        for key, fault in [*remarks, *from_gold]:
            yield sources[key].problem(fault) if key else fault.at(path)
        if sealed:
            return
        repeats = sum(Advises.of(task).repeats_gold(case.gold, case.prediction) for case in self.cases.values())
        if repeats and repeats >= _SUSPICIOUS_SHARE * len(self.cases):
            message = f"{repeats:,} of {len(self.cases):,} answers repeat the gold nearly word for word"
            yield Problem(message, "A maintainer should ask how they were made.", path)

    def _run_advice(self) -> Iterator[Problem]:
        """Warnings about items that only some runs answer, and about a run that repeats another."""
        path, hashes = self.rows.path, self._run_fingerprints
        if partly := [key for key in self.cases if any(key not in run for run in self.runs)]:
            yield Problem(f"has no answer in some runs for {some(partly)}", "An item scores 0 in such a run.", path)
        if again := next((at for at, each in enumerate(hashes) if each in hashes[:at]), None):
            message = f"run {again + 1} has the same answers as run {hashes.index(hashes[again]) + 1}"
            yield Problem(message, "Unless the system always answers alike, one run was given twice.", path)


def texts_in(value: Any) -> Iterator[str]:
    """Each text and number in a row's JSON, whatever its task."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        for each in parts:
            if isinstance(each, str):
                yield each
            else:
                yield from texts_in(each)
    elif value is not None:
        yield str(value)


def _coverage_problems(file: ParsedFile, definition: Definition) -> Iterator[Problem]:
    """A problem for each run that has rows for too few of the items."""
    benchmark, needed = definition.benchmark, definition.benchmark.settings.min_coverage
    for number, run in enumerate(file.runs, 1):
        if len(run.by_id) / len(benchmark.items) < needed:
            missing = [key for key in benchmark.items if key not in run.by_id]
            which = f" in run {number} of {len(file.runs)}" if len(file.runs) > 1 else ""
            message = (
                f"has rows for {len(run.by_id):,} of {len(benchmark.items):,} items{which}, "
                f"and {benchmark.reference} needs {100 * needed:g}%"
            )
            yield Problem(message, f"Add rows for {some(missing)}. An answer may be null.", run.path)


def _length_problems(rows: Rows[Any], definition: Definition) -> Iterator[Problem]:
    """A problem for each answer over the version's limit, as judges are paid by length and similarities slow down.

    A thought that is set aside reaches neither, and does not count.
    """
    benchmark = definition.benchmark
    limit = benchmark.settings.max_answer_characters
    message = f"holds more than {limit:,} characters, which is the limit for one answer to {benchmark.reference}"
    fix = "Shorten it; evidence and citations count too. A maintainer can raise `max_answer_characters`."
    for key, row in rows.by_id.items():
        # Its JSON is longer than its texts, and is many times faster to measure.
        if len(row.__pydantic_serializer__.to_json(row)) > limit:
            values = row_without_thoughts(row, benchmark).model_dump(mode="json", exclude_defaults=True, exclude={"id"})
            if sum(map(len, texts_in(values))) > limit:
                yield rows.sources[key].problem(Fault(message, fix))


def _recorded_hashes(board: Board, version: Path, entry: str) -> set[str]:
    """The hashes, of its answers or of its file, under which the board has recorded an entry."""
    results, hashes = board.results_of(version), set[str]()
    for record in (version / STANDINGS, results / STANDINGS, results / "provenance" / f"{entry}.json"):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stored = json.loads(record.read_bytes())
            own = next((each for each in stored.get("listed", ()) if each["id"] == entry), stored)
            hashes |= {own[key] for key in ("fingerprint", "sha256", "predictions") if own.get(key)}
    return hashes


def _is_garbled(case: Case[Any, Any]) -> bool:
    return bool(_CHINESE.search(case.item.question) and _GARBLED.search(case.prediction.model_dump_json()))


def _reader(board: Board, definition: Definition, given: Reading | None = None) -> Reader:
    task = definition.task
    return Reader(board, definition.benchmark, task.prediction_type, given or Reading(), Checks.of(task).is_label)


def _answered_rows(runs: Sequence[Rows[Any]], definition: Definition, more: list[Problem]) -> list[dict[str, Any]]:
    """Each run's rows that hold an answer once thoughts are set aside. Refuses their faults along with `more`."""
    faults, problems, by_run = Checks.of(definition.task).prediction_faults, list(more), []
    for rows in runs:
        bare = {key: row_without_thoughts(row, definition.benchmark) for key, row in rows.by_id.items()}
        answered = {key: row for key, row in bare.items() if row.answered}
        problems += [rows.sources[key].problem(fault) for key, row in answered.items() for fault in faults(row)]
        by_run.append(answered)
    refuse(problems)
    return by_run


def _first_text(value: Any) -> str:
    first = value[0] if isinstance(value, list | tuple) and value else value
    return first.strip() if isinstance(first, str) else str(first)


def _gold_texts(value: Any) -> set[str]:
    """The answers in a gold or in a copy of it, whatever their spacing and case, and without a worked solution."""
    values = [value]
    with suppress(Fault):
        values += as_list(value)
    texts = (str(each).rpartition("\n#### ")[2] for each in values if isinstance(each, str | int | float))
    return {one_line(text).casefold().removesuffix(".0") for text in texts} - {""}


def _is_gold(output: Any, gold: Any, name: str) -> bool:
    """Whether an output is the gold, or the worked solution that GSM8K's gold is cut out of."""
    return (output.rpartition("\n#### ")[2] if isinstance(output, str) else output) in _gold_values(gold, name)


def _gold_values(gold: Any, name: str) -> tuple[Any, ...]:
    """The values that the gold accepts for the field `name`."""
    value = getattr(gold, name, ())
    return value if isinstance(value, tuple) else (value,)
