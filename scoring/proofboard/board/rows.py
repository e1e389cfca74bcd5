"""Validates records as typed rows: items, gold, predictions and probes all come in here.

A task declares its gold as a `Row` and its predictions as a `Prediction`. `read_rows` reads a board's own files, while
a team's file, of any shape, goes through score/prediction_files.py first.
"""

import gzip
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import length_hint
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from proofboard.files import limits
from proofboard.files.canonical import to_json_lines
from proofboard.files.fields import Line, Text
from proofboard.files.records import Record, SourceRow, read_records
from proofboard.files.validation import faults
from proofboard.problems import Fault, InputError, Problem, quoted, some

ID_SPELLINGS = ("id", "claim_id", "question_id", "index")
ANSWER_SPELLINGS = ("model_predict", "predicted_answer", "prediction", "answer")

_COMPRESS_FROM = 5 * limits.MB
_LISTS_TOO_LARGE = Fault(
    f"the lists up to here hold more than {limits.ALL_LIST_ELEMENTS:,} elements or {limits.FILE_BYTES:,} characters, "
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
    unranked: ClassVar[Collection[str]] = ()
    """The fields that no score rests on. They neither make an entry a copy nor hide that it is one."""

    @property
    def answered(self) -> bool:
        """False for a row that is there but empty, as a failed call leaves it. It scores like a missing row."""
        return True


class FreeAnswer(Prediction):
    """A prediction that is a text and nothing else."""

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
    by_id: dict[str, RowT] = field(default_factory=dict)
    sources: dict[str, SourceRow] = field(default_factory=dict)
    """Where each row stands in its file. These hold none of its values."""
    problems: list[Problem] = field(default_factory=list)

    @cached_property
    def lines(self) -> dict[str, int]:
        """The line of each row by its id, or 0 for a row that has none."""
        return {key: source.line or 0 for key, source in self.sources.items()}


def read_rows(path: Path, model: type[RowT]) -> Rows[RowT]:
    """Reads one of a board's own files, whose rows have our names for their fields or one of the `spellings`."""
    records, problems = read_records(path, model.spellings.get("id", ["id"]))
    if len(records) == 1 and not any(isinstance(value, str | int | float) for value in records[0].values.values()):
        fix = 'Give a list of rows, with nothing around it. In pandas: to_json(orient="records").'
        raise InputError(Problem("holds one object of columns or lists, and no rows", fix, path))
    return spelled_rows(path, model, records, problems)


def first_spellings(model: type[Row], present: Collection[str]) -> dict[str, str]:
    """For each field, the first of its `spellings` that a file has, or else its own name."""
    return {
        name: next((spelling for spelling in model.spellings.get(name, ()) if spelling in present), name)
        for name in model.model_fields
    }


def spelled_rows(path: Path, model: type[RowT], records: list[SourceRow], problems: Sequence[Problem]) -> Rows[RowT]:
    """Types records whose keys may be in any letter case or any of the model's `spellings`.

    `problems` are those met in reading the file. It refuses a file in which no row has a required field.
    """
    present = {key for record in records for key in record.values}
    if any(key != _folded_key(key) for key in present):
        for record in records:
            record.values = folded(record.values)
        present = {key for record in records for key in record.values}
    source = first_spellings(model, present)
    absent = [name for name, info in model.model_fields.items() if info.is_required() and source[name] not in present]
    if absent and records:
        has = f"The file has {some(sorted(present), 12)}."
        raise InputError(
            *problems, *(Problem("no row has this field", f"Name it {quoted(n)}. {has}", path, None, n) for n in absent)
        )
    renamed = {name: spelling for name, spelling in source.items() if spelling != name}
    if renamed:
        for record in records:
            given = {name: record.values[spelling] for name, spelling in renamed.items() if spelling in record.values}
            record.values = {key: value for key, value in record.values.items() if key not in renamed} | given
    return typed_rows(path, model, records, problems, renamed)


def typed_rows(
    path: Path, model: type[RowT], records: Iterable[SourceRow], problems: Sequence[Problem], theirs: Mapping[str, str]
) -> Rows[RowT]:
    """Validates records that have our names for their fields, and collects the problems of bad and repeated rows.

    `problems` are those met in reading the file. Messages use `theirs`, the name that the file has for each field.
    """
    rows = Rows[RowT](path, problems=list(problems))
    elements = characters = 0
    model.model_rebuild()
    validate = model.__pydantic_validator__.validate_python
    for record in records:
        try:
            row: RowT = validate(record.values)
        except ValidationError as error:
            for location, fault in faults(error, model):
                if fault.field and (name := str(location[0])) in theirs:
                    fault.field = theirs[name] + fault.field.removeprefix(name)
                rows.problems.append(record.problem(fault))
        else:
            # A list in a cell, or a question with many answers, is far larger here than in the file.
            for value in vars(row).values():
                if value and isinstance(value, tuple):
                    elements += len(value)
                    characters += sum(map(length_hint, value))
            if elements > limits.ALL_LIST_ELEMENTS or characters > limits.FILE_BYTES:
                raise InputError(record.problem(_LISTS_TOO_LARGE))
            key = row.key
            if first := rows.sources.get(key):
                where = first.where if first.path == record.path else first.place
                message = f"{quoted(key)} is on {where} and again on {record.where}"
                fault = Fault(message, "Keep one row for each item.", theirs.get("id", "id"))
                rows.problems.append(record.problem(fault))
            else:
                rows.by_id[key], rows.sources[key] = row, SourceRow({}, record.path, record.line, record.number)
        if len(rows.problems) >= limits.BAD_ROWS:
            raise too_many_errors(path, rows.problems)
    return rows


def dumps(rows: Iterable[Row]) -> list[Record]:
    """The rows as JSON values, without the fields that have their defaults."""
    return [row.__pydantic_serializer__.to_python(row, mode="json", exclude_defaults=True) for row in rows]


def too_many_errors(path: Path, problems: Sequence[Problem]) -> InputError:
    """The error for a file whose reading stopped at the limit of bad rows."""
    message = f"reading stopped after {limits.BAD_ROWS:,} errors"
    return InputError(Problem(message, "Mend these first.", path, is_cutoff=True), *problems[: limits.BAD_ROWS])


def _folded_key(key: object) -> str:
    return str(key).strip().casefold()


def folded(record: Record) -> Record:
    """A record with its keys stripped and in lower case.

    Beside `evidence`, an `Evidence` is another field (CiteVQA's gold) and is dropped.
    """
    lower = {_folded_key(key): value for key, value in record.items()}
    if len(lower) == len(record):
        return lower
    return lower | {key: value for key, value in record.items() if key in lower}


def packed(stem: str, rows: Iterable[Record]) -> tuple[str, bytes]:
    """A file name and its content for some rows, as JSON lines that are compressed if large."""
    data = to_json_lines(rows).encode()
    if len(data) > limits.FILE_BYTES:
        message = f"the rows to store take more than {limits.FILE_BYTES:,} bytes, which is the limit for one file"
        raise InputError(Problem(message, "Shorten the answers, as by leaving out a model's thoughts."))
    if len(data) < _COMPRESS_FROM:
        return f"{stem}.jsonl", data
    return f"{stem}.jsonl.gz", gzip.compress(data, mtime=0)
