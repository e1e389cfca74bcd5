"""Typed rows: items, gold, predictions and probes all come in here."""

import difflib
import gzip
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import length_hint
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from proofboard.board import limits
from proofboard.board.fields import Line, Text
from proofboard.board.records import Record, read_records
from proofboard.board.validation import faults
from proofboard.board.writing import to_json_lines
from proofboard.problems import Fault, InputError, Problem, quoted, some

ID_SPELLINGS = ("id", "claim_id", "question_id", "index")
ANSWER_SPELLINGS = ("model_predict", "predicted_answer", "prediction", "answer")

_COMPRESS_FROM = 5 * limits.MB
_LISTS_TOO_LARGE = Fault(
    f"the lists up to here hold more than {limits.LISTED_ELEMENTS:,} elements or {limits.FILE_BYTES:,} characters, "
    "which is the limit",
    "Leave out what is not scored.",
)


class Row(BaseModel):
    """A row that a maintainer writes. An unknown field is an error: in public items it could even be the answer."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    spellings: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The names that other tools give a field. The first that occurs anywhere in a file holds for all its rows, so
    that a gold `label` beside `pred_label` is never read, not even in a row that lacks the prediction."""

    id: Line = Field(description="the item's id")

    @property
    def key(self) -> str:
        """What no two rows of a file may share."""
        return self.id


class Prediction(Row):
    """A row that a system writes. Fields that the task does not read are ignored."""

    model_config = ConfigDict(extra="ignore")
    spellings: ClassVar[Mapping[str, Sequence[str]]] = {"id": ID_SPELLINGS}

    @property
    def answered(self) -> bool:
        """False for a row that is there but empty, as a failed call leaves it. It counts like a missing row."""
        return True


class FreeAnswer(Prediction):
    """An answer that is text and nothing else."""

    # The last two come last because other files use them for the source or the question.
    spellings: ClassVar = {"id": ID_SPELLINGS, "answer": (*ANSWER_SPELLINGS, "article", "text")}

    answer: Text = Field(description="the answer, or null for none")

    @property
    def answered(self) -> bool:
        return bool(self.answer)


RowT = TypeVar("RowT", bound=Row)


@dataclass(frozen=True)
class Rows(Generic[RowT]):
    """A file's rows by id. The caller adds its own problems to `problems` and then refuses them all at once."""

    path: Path
    by_id: dict[str, RowT]
    lines: dict[str, int]
    problems: list[Problem]
    notes: list[Problem] = field(default_factory=list)
    """Fields that are ignored although their names suggest otherwise."""
    questions: dict[str, str] = field(default_factory=dict)
    """By id, the question or claim that a row repeats, if it does."""


def read_rows(path: Path, model: type[RowT]) -> Rows[RowT]:
    records, problems = read_records(path, model.spellings.get("id", ["id"]))
    if len(records) == 1 and not any(isinstance(value, str | int | float) for value in records[0][1].values()):
        fix = 'Give a list of rows, with nothing around it. In pandas: to_json(orient="records").'
        raise InputError(Problem("holds one object of columns or lists, and no rows", fix, path))
    return typed_rows(path, model, records, problems)


def typed_rows(
    path: Path, model: type[RowT], records: Sequence[tuple[int, Record]], problems: Sequence[Problem]
) -> Rows[RowT]:
    rows = Rows[RowT](path, {}, {}, list(problems))
    present = {key for _, record in records for key in record}
    if any(key != _folded_key(key) for key in present):
        records = [(line, folded(record)) for line, record in records]
        present = {key for _, record in records for key in record}
    source = {
        name: next((spelling for spelling in model.spellings.get(name, ()) if spelling in present), name)
        for name in model.model_fields
    }
    absent = [name for name, info in model.model_fields.items() if info.is_required() and source[name] not in present]
    for name in absent if records else ():
        fix = f"Name it {quoted(name)}. The file has {some(sorted(present), 12)}."
        rows.problems.append(Problem("no row has this field", fix, path, None, name))
    if absent and records:
        raise InputError(*rows.problems)
    rows.notes.extend(_ignored(path, source, present))

    renamed = {name: spelling for name, spelling in source.items() if spelling != name}
    elements = characters = 0
    for line, record in records:
        values = record
        if renamed:
            values = {key: value for key, value in record.items() if key not in renamed}
            values |= {name: record[spelling] for name, spelling in renamed.items() if spelling in record}
        try:
            row = model.model_validate(values)
        except ValidationError as error:
            for location, fault in faults(error, model):
                if fault.field and (name := str(location[0])) in renamed:
                    fault.field = renamed[name] + fault.field.removeprefix(name)
                rows.problems.append(fault.at(path, line))
        else:
            # A list in a cell, or a question with many answers, is far larger here than in the file.
            for value in vars(row).values():
                if isinstance(value, tuple):
                    elements, characters = elements + len(value), characters + sum(map(length_hint, value))
            if elements > limits.LISTED_ELEMENTS or characters > limits.FILE_BYTES:
                raise InputError(_LISTS_TOO_LARGE.at(path, line))
            if (key := row.key) in rows.by_id:
                message = f"{quoted(key)} is on line {rows.lines[key]} and again on line {line}"
                rows.problems.append(Problem(message, "Keep one row for each item.", path, line, source["id"]))
            else:
                rows.by_id[key], rows.lines[key] = row, line
                if isinstance(question := record.get("claim") or record.get("question"), str):
                    rows.questions[key] = question
        if len(rows.problems) >= limits.BAD_ROWS:
            raise too_many_errors(path, rows.problems)
    return rows


def too_many_errors(path: Path, problems: Sequence[Problem]) -> InputError:
    message = f"reading stopped after {limits.BAD_ROWS:,} errors"
    return InputError(Problem(message, "Mend these first.", path), *problems[: limits.BAD_ROWS])


def _ignored(path: Path, source: Mapping[str, str], present: set[str]) -> Iterator[Problem]:
    unread = sorted(present - set(source.values()))[:100]
    for name, spelling in source.items():
        if spelling != name and name in present:
            fix = f"If {quoted(name)} is the one to score, remove {quoted(spelling)}."
            yield Problem(f"is ignored, and {quoted(spelling)} is read in its place", fix, path, None, name)
        elif spelling not in present and (close := difflib.get_close_matches(name, unread, n=1, cutoff=0.8)):
            yield Problem("is ignored", f"Did you mean {quoted(name)}?", path, None, close[0])


def _folded_key(key: object) -> str:
    return str(key).strip().casefold()


def folded(record: Record) -> Record:
    """Keys in lower case. Beside `evidence`, an `Evidence` is another field (CiteVQA's gold) and is dropped."""
    lower = {_folded_key(key): value for key, value in record.items()}
    if len(lower) == len(record):
        return lower
    return lower | {key: value for key, value in record.items() if key in lower}


def packed(stem: str, rows: Iterable[Row]) -> tuple[str, bytes]:
    """A file name and its content for some rows: only the fields that are read, and compressed if large."""
    data = to_json_lines(row.model_dump(mode="json", exclude_defaults=True) for row in rows).encode()
    return (f"{stem}.jsonl", data) if len(data) < _COMPRESS_FROM else (f"{stem}.jsonl.gz", gzip.compress(data, mtime=0))
