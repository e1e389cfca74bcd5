"""Probes: one model's closed-book output for every item."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from proofboard.board.benchmark import ADVISORY, PROBES, SETTINGS, Benchmark
from proofboard.board.fields import Text, one_line
from proofboard.board.layout import Board
from proofboard.board.names import NAME_RULE, checked_name, is_name, model_key
from proofboard.board.pieces import EVIDENCE_SPELLINGS, Pieces
from proofboard.board.records import SUFFIXES, Record, format_of, read_records
from proofboard.board.rows import ANSWER_SPELLINGS, ID_SPELLINGS, Prediction, folded, packed, typed_rows
from proofboard.board.seal import decrypted, withholding
from proofboard.board.submission import visible
from proofboard.board.writing import digest
from proofboard.problems import InputError, Problem, quoted, refuse, some
from proofboard.score.predictions import id_problems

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
        if format_of(path) not in SUFFIXES or not is_name(model):
            raise InputError(Problem("is not a probe's file name", f"Name it MODEL.jsonl. {NAME_RULE}", path))
        if model_key(model) in map(model_key, found):
            raise InputError(Problem(f"is a second probe of {quoted(model)}", "Keep one.", path))
        found[model] = path
    return found


def row_type(benchmark: Benchmark) -> type[Prediction]:
    """A probe's row, with the fields that the benchmark's tests read."""
    tests = benchmark.settings.contamination
    if not (tests.evidence or tests.answer):
        fix = "Add `contamination: {evidence: {meteor: 0.25}}` or, if it has a judge, `contamination: {answer: 0.8}`."
        raise InputError(Problem("names no test for probes", fix, benchmark.folder / SETTINGS))
    return _BothRow if tests.evidence and tests.answer else _EvidenceRow if tests.evidence else _AnswerRow


def read_probe(path: Path, board: Board, benchmark: Benchmark) -> Probe:
    model = row_type(benchmark)
    with withholding(path):
        return _read(path, model, board, benchmark)


def _read(path: Path, model: type[Prediction], board: Board, benchmark: Benchmark) -> Probe:
    records, problems = read_records(path, [*ID_SPELLINGS, "claim"])
    records = [(line, folded(record)) for line, record in records]
    asked = {(key, item.question) for key, item in benchmark.items.items()}
    records = [
        (line, row) for line, row in records if ASKED not in row or (str(row.get("id")), str(row[ASKED])) in asked
    ]
    keys = {key for _, record in records for key in record}
    if "claim" in keys and not keys & set(ID_SPELLINGS):
        records = list(_by_claim(path, records, benchmark, problems))
    rows = typed_rows(path, model, records, problems)
    refuse([*rows.problems, *id_problems(rows, board, benchmark)])
    return {key: rows.by_id[key] for key in benchmark.items if key in rows.by_id}


def _by_claim(
    path: Path, records: list[tuple[int, Record]], benchmark: Benchmark, problems: list[Problem]
) -> Iterator[tuple[int, Record]]:
    """Gives ids to rows that have only the claim's text."""

    ids, rows = defaultdict(list), defaultdict(list)
    for item in benchmark.items.values():
        ids[one_line(item.question)].append(item.id)
    for line, record in records:
        rows[one_line(str(record.get("claim", "")))].append((line, record))
    for claim, found in rows.items():
        if claim not in ids:
            # The text of an excluded item is not at hand, so any unknown claim may be one.
            if benchmark.settings.exclude:
                continue
            message = f"{benchmark.reference} has no item that reads {quoted(claim)}"
            problems.append(Problem(message, "Copy the claim exactly, or give ids.", path, found[0][0], "claim"))
        elif len(found) > len(ids[claim]):
            message = f"is on lines {some([line for line, _ in found])}, more often than in the benchmark"
            problems.append(Problem(message, "Keep one row for each item.", path, found[-1][0], "claim"))
        # Items that share a claim were asked the same thing, so any of its rows serves. Sorting makes the choice
        # independent of the file's order.
        found.sort(key=lambda row: digest(row[1]))
        for position, key in enumerate(ids.get(claim, [])):
            line, record = found[position % len(found)]
            yield line, record | {"id": key}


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
    if before and (decrypted(before) if benchmark.seal else before.read_bytes()) == data:
        return before
    if before and not replace:
        raise InputError(Problem("this model has another probe already", "Pass --replace to overwrite it.", before))
    path = benchmark.write_secret(benchmark.folder / probe_folder(benchmark) / file_name, data)
    if before and not before.samefile(path):
        before.unlink()
    return path
