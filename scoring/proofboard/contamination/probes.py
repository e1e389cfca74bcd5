"""Probes: one model's closed-book output for every item."""

from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from proofboard.board.benchmark import ADVISORY, PROBES, SETTINGS, Benchmark
from proofboard.board.layout import Board
from proofboard.board.rows import ANSWER_SPELLINGS, ID_SPELLINGS, Prediction, packed
from proofboard.board.seal import withholding
from proofboard.board.settings import Reading
from proofboard.board.submission import visible
from proofboard.files.age import decrypted
from proofboard.files.fields import Text
from proofboard.files.names import NAME_RULE, checked_name, is_name, model_key
from proofboard.files.records import TEXT_SUFFIXES, format_of
from proofboard.files.tables import Table
from proofboard.problems import InputError, Problem, quoted, refuse
from proofboard.score.prediction_files import Reader, thoughtless
from proofboard.tasks.evidence_texts import EVIDENCE_SPELLINGS, Pieces

ASKED = "asked"
"""The question that a row answers, if it was copied from another version. It counts only while the item asks that."""

_SPELLINGS = {"id": ID_SPELLINGS, "answer": ANSWER_SPELLINGS, "evidence": EVIDENCE_SPELLINGS}


class _AnswerRow(Prediction):
    spellings: ClassVar = _SPELLINGS
    answer: Text = Field(description="the closed-book answer")


class _EvidenceRow(Prediction):
    spellings: ClassVar = _SPELLINGS
    evidence: Pieces = Field(description="a list of texts")


class _BothRow(_AnswerRow, _EvidenceRow):
    pass


Probe = dict[str, Any]
"""Rows by item id. Each has the fields that the benchmark's tests read: `answer`, `evidence` or both."""


def probe_files(benchmark: Benchmark, folder: str = PROBES) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in visible(benchmark.folder / folder):
        if path.suffix.lower() == ".md":
            continue
        model = path.name[: path.name.lower().rfind(format_of(path))]
        if format_of(path) not in TEXT_SUFFIXES or not is_name(model):
            raise InputError(Problem("is not a probe's file name", f"Name it MODEL.jsonl. {NAME_RULE}", path))
        if model_key(model) in map(model_key, found):
            raise InputError(Problem(f"is a second probe of {quoted(model)}", "Keep one.", path))
        found[model] = path
    return found


def row_type(benchmark: Benchmark) -> type[Prediction]:
    """A probe's row, with the fields that the benchmark's tests read."""
    tests = benchmark.settings.contamination
    if not (tests.evidence or tests.answer):
        fix = "Add `contamination: {evidence: {meteor: 0.25}}` or `contamination: {answer: 0.8}`."
        raise InputError(Problem("names no test for probes", fix, benchmark.folder / SETTINGS))
    return _BothRow if tests.evidence and tests.answer else _EvidenceRow if tests.evidence else _AnswerRow


def read_probe(path: Path, board: Board, benchmark: Benchmark) -> Probe:
    """One that the version holds. If it has opened with it, doubt about the file's columns comes too late."""
    try:
        return probe_in(path, board, benchmark, Reading())[0]
    except InputError:
        if not benchmark.frozen:
            raise
        return probe_in(path, board, benchmark, Reading(), accepted=True)[0]


def probe_in(
    path: Path, board: Board, benchmark: Benchmark, given: Reading, accepted: bool = False
) -> tuple[Probe, str]:
    """A model's output as a probe, and a sentence on how the file was read."""
    reader = Reader(board, benchmark, row_type(benchmark), given, closed_book=True, accepted=accepted)
    with withholding(path):
        table = reader.table(path)
        if ASKED in table.names:
            asked = {(key, item.question) for key, item in benchmark.items.items()}
            for row in table.rows:
                key = str(row.values.get("id"))
                if (key, str(question := row.values.pop(ASKED, None))) not in asked and question is not None:
                    row.values.clear()
            if not (table := Table([row for row in table.rows if row.values], table.problems)).rows:
                return {}, ""
        file = reader.read(table, path)
        refuse(file.rows.problems)
    rows = file.rows.by_id
    return {key: thoughtless(rows[key], benchmark) for key in benchmark.items if key in rows}, file.summary


def probe_name(benchmark: Benchmark, model: str) -> str:
    """The name that a new probe of this model gets, if the version takes one."""
    name = checked_name(model if is_name(model) or ".." in model else model_key(model) or model, "a probe")
    if probe_folder(benchmark) == ADVISORY and (frozen := existing_probe(benchmark, name, PROBES)):
        message = f"decides the clean split, and {benchmark.reference} is {benchmark.settings.status}"
        raise InputError(Problem(message, "Give the new probe another --model, or add it to a new version.", frozen))
    return name


def probe_folder(benchmark: Benchmark) -> str:
    """Once a version has opened, no probe moves its clean split."""
    return PROBES if benchmark.settings.status == "draft" else ADVISORY


def existing_probe(benchmark: Benchmark, name: str, folder: str | None = None) -> Path | None:
    files = probe_files(benchmark, folder or probe_folder(benchmark))
    return next((path for other, path in files.items() if model_key(other) == model_key(name)), None)


def add_probe(benchmark: Benchmark, name: str, probe: Probe, replace: bool = False) -> Path:
    """Adding the same probe again changes nothing, so a command that was cut short can simply be repeated."""
    before = existing_probe(benchmark, name)
    file_name, data = packed(name, probe.values())
    if before and (decrypted(before) if benchmark.is_encrypted else before.read_bytes()) == data:
        return before
    if before and not replace:
        raise InputError(Problem("this model has another probe already", "Pass --replace to overwrite it.", before))
    path = benchmark.write_secret(benchmark.folder / probe_folder(benchmark) / file_name, data)
    if before and not before.samefile(path):
        before.unlink()
    return path
