"""Finds, reads and adds a version's probes. A probe is one model's closed-book output for every item.

live_probes.py gets one from a live model, and probe_tests.py scores them.
"""

from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from proofboard.board.benchmark import ADVISORY, PROBES, SETTINGS, Benchmark
from proofboard.board.layout import Board
from proofboard.board.rows import ANSWER_SPELLINGS, ID_SPELLINGS, Prediction, dumps, packed
from proofboard.board.seal import withholding_errors
from proofboard.board.settings import Reading
from proofboard.board.submission import visible_paths
from proofboard.files.age import decrypt
from proofboard.files.fields import Text
from proofboard.files.names import NAME_RULE, checked_name, is_name, model_key
from proofboard.files.records import TEXT_SUFFIXES, format_of
from proofboard.files.tables import Table
from proofboard.problems import InputError, Problem, quoted, refuse
from proofboard.score.definition import Definition
from proofboard.score.harness_logs import read_logs
from proofboard.score.prediction_files import ParsedFile, Reader, row_without_thoughts
from proofboard.tasks.evidence_texts import EVIDENCE_SPELLINGS, Pieces

ASKED = "asked"
"""The field for the question that a row answers, if it was copied from another version.

Such a row counts only while its item still asks that question.
"""

_SPELLINGS = {"id": ID_SPELLINGS, "answer": ANSWER_SPELLINGS, "evidence": EVIDENCE_SPELLINGS}


class _AnswerRow(Prediction):
    spellings: ClassVar = _SPELLINGS
    answer: Text = Field(description="the closed-book answer")


class _EvidenceRow(Prediction):
    spellings: ClassVar = _SPELLINGS
    evidence: Pieces = Field(description="a list of texts")


class _AnswerAndEvidenceRow(_AnswerRow, _EvidenceRow):
    pass


Probe = dict[str, Any]
"""Rows by item id. Each has the fields that the benchmark's tests read: `answer`, `evidence` or both."""


def probe_files(benchmark: Benchmark, folder: str = PROBES) -> dict[str, Path]:
    """Lists the probes' files in one of a version's folders, by model. Refuses a bad name, or two of one model."""
    files: dict[str, Path] = {}
    for path in visible_paths(benchmark.folder / folder):
        if path.suffix.lower() == ".md":
            continue
        model = path.name[: path.name.lower().rfind(format_of(path))]
        if format_of(path) not in TEXT_SUFFIXES or not is_name(model):
            raise InputError(Problem("is not a probe's file name", f"Name it MODEL.jsonl. {NAME_RULE}", path))
        if model_key(model) in map(model_key, files):
            raise InputError(Problem(f"is a second probe of {quoted(model)}", "Keep one.", path))
        files[model] = path
    return files


def row_type(benchmark: Benchmark) -> type[Prediction]:
    """The type of a probe's row, with the fields that the benchmark's tests read."""
    tests = benchmark.settings.contamination
    if not (tests.evidence or tests.answer):
        fix = "Add `contamination: {evidence: {meteor: 0.25}}` or `contamination: {answer: 0.8}`."
        raise InputError(Problem("names no test for probes", fix, benchmark.folder / SETTINGS))
    if tests.evidence and tests.answer:
        return _AnswerAndEvidenceRow
    return _EvidenceRow if tests.evidence else _AnswerRow


def read_probe(path: Path, board: Board, benchmark: Benchmark) -> Probe:
    """Reads a probe that the version holds. Once the version has opened, doubt about its columns refuses nothing."""
    try:
        return read_model_output(path, board, benchmark, Reading())[0]
    except InputError:
        if not benchmark.frozen:
            raise
        return read_model_output(path, board, benchmark, Reading(), accepted=True)[0]


def read_new_probe(path: Path, board: Board, definition: Definition, given: Reading) -> tuple[Probe, str]:
    """Reads what a maintainer gives as a probe: a harness's logs, or else what `read_model_output` reads."""
    benchmark = definition.benchmark
    reader = Reader(board, benchmark, row_type(benchmark), given, closed_book=True)
    if file := read_logs([path], reader, definition):
        return _probe_in(file, benchmark), file.summary
    return read_model_output(path, board, benchmark, given)


def read_model_output(
    path: Path, board: Board, benchmark: Benchmark, given: Reading, accepted: bool = False
) -> tuple[Probe, str]:
    """Reads any file of a model's output as a probe. Returns it with a sentence on how the file was read."""
    reader = Reader(board, benchmark, row_type(benchmark), given, closed_book=True, accepted=accepted)
    with withholding_errors(path):
        table = reader.table(path)
        if ASKED in table.names:
            asked = {(key, item.question) for key, item in benchmark.items.items()}
            for row in table.rows:
                key = str(row.values.get("id"))
                question = row.values.pop(ASKED, None)
                if question is not None and (key, str(question)) not in asked:
                    row.values.clear()
            table = Table([row for row in table.rows if row.values], table.problems)
            if not table.rows:
                return {}, ""
        file = reader.read(table, path)
        return _probe_in(file, benchmark), file.summary


def _probe_in(file: ParsedFile, benchmark: Benchmark) -> Probe:
    refuse(file.rows.problems)
    rows = file.rows.by_id
    return {key: row_without_thoughts(rows[key], benchmark) for key in benchmark.items if key in rows}


def probe_name(benchmark: Benchmark, model: str) -> str:
    """The name that a new probe of this model gets, if the version takes one."""
    if not is_name(model) and ".." not in model:
        model = model_key(model) or model
    name = checked_name(model, "a probe")
    if probe_folder(benchmark) == ADVISORY and (frozen := existing_probe(benchmark, name, PROBES)):
        message = f"decides the clean split, and {benchmark.reference} is {benchmark.settings.status}"
        raise InputError(Problem(message, "Give the new probe another --model, or add it to a new version.", frozen))
    return name


def probe_folder(benchmark: Benchmark) -> str:
    """The folder for a new probe. Once a version has opened, that is the advisory one, which moves no clean split."""
    return PROBES if benchmark.settings.status == "draft" else ADVISORY


def existing_probe(benchmark: Benchmark, name: str, folder: str | None = None) -> Path | None:
    """Finds a model's probe under any spelling of its name, by default in the folder for new probes."""
    files = probe_files(benchmark, folder or probe_folder(benchmark))
    return next((path for other, path in files.items() if model_key(other) == model_key(name)), None)


def add_probe(benchmark: Benchmark, name: str, probe: Probe, replace: bool = False) -> Path:
    """Writes a probe into the version, and returns its path.

    Adding the same probe again changes nothing, so a command that was cut short can simply be repeated.
    """
    before = existing_probe(benchmark, name)
    file_name, data = packed(name, dumps(probe.values()))
    if before:
        stored = decrypt(before) if benchmark.is_encrypted else before.read_bytes()
        if stored == data:
            return before
        if not replace:
            raise InputError(Problem("this model has another probe already", "Pass --replace to overwrite it.", before))
    path = benchmark.write_secret(benchmark.folder / probe_folder(benchmark) / file_name, data)
    if before and not before.samefile(path):
        before.unlink()
    return path
