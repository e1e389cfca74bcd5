"""Typed rows: items, gold, predictions and probes all come in here."""

import gzip
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from proofboard.board import limits
from proofboard.board.fields import Line
from proofboard.board.records import Record, read_records
from proofboard.board.validation import faults
from proofboard.board.writing import to_json_lines
from proofboard.problems import InputError, Problem, quoted, some

ID_SPELLINGS = ("id", "claim_id", "question_id", "index")
ANSWER_SPELLINGS = ("model_predict", "predicted_answer", "prediction", "answer")

_COMPRESS_FROM = 5 * limits.MB


class Row(BaseModel):
    """A row that a maintainer writes. An unknown field is an error: in public items it could even be the answer."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    spellings: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The names that other tools give a field. The first that occurs anywhere in a file holds for all its rows, so
    that a gold `label` beside `pred_label` is never read, not even in a row that lacks the prediction."""

    id: Line = Field(description="the item's id")


class Prediction(Row):
    """A row that a system writes. Fields that the task does not read are ignored."""

    model_config = ConfigDict(extra="ignore")
    spellings: ClassVar[Mapping[str, Sequence[str]]] = {"id": ID_SPELLINGS}

    @property
    def answered(self) -> bool:
        """False for a row that is there but empty, as a failed call leaves it. It counts like a missing row."""
        return True


RowT = TypeVar("RowT", bound=Row)


@dataclass(frozen=True)
class Rows(Generic[RowT]):
    """A file's rows by id. The caller adds its own problems to `problems` and then refuses them all at once."""

    path: Path
    by_id: dict[str, RowT]
    lines: dict[str, int]
    problems: list[Problem]


def read_rows(path: Path, model: type[RowT]) -> Rows[RowT]:
    return typed_rows(path, model, *read_records(path, model.spellings.get("id", ["id"])))


def typed_rows(
    path: Path, model: type[RowT], records: Sequence[tuple[int, Record]], problems: Sequence[Problem]
) -> Rows[RowT]:
    rows = Rows[RowT](path, {}, {}, list(problems))
    records = [(line, folded(record)) for line, record in records]
    present = {key for _, record in records for key in record}
    source = {
        field: next((name for name in model.spellings.get(field, ()) if name in present), field)
        for field in model.model_fields
    }
    absent = [f for f, info in model.model_fields.items() if info.is_required() and source[f] not in present]
    if absent and records:
        found = f"The file has {some(sorted(present), 12)}."
        for field in absent:
            names = " or ".join(quoted(name) for name in model.spellings.get(field, [field]))
            rows.problems.append(Problem("no row has this field", f"Name it {names}. {found}", path, None, field))
        raise InputError(*rows.problems)

    renamed = {field: name for field, name in source.items() if name != field}
    for line, record in records:
        values = {key: value for key, value in record.items() if key not in renamed}
        values |= {field: record[name] for field, name in renamed.items() if name in record}
        try:
            row = model.model_validate(values)
        except ValidationError as error:
            for location, fault in faults(error, model):
                if fault.field and (field := str(location[0])) in renamed:
                    fault.field = renamed[field] + fault.field.removeprefix(field)
                rows.problems.append(fault.at(path, line))
        else:
            if row.id in rows.by_id:
                message = f"{quoted(row.id)} is on line {rows.lines[row.id]} and again on line {line}"
                rows.problems.append(Problem(message, "Keep one row for each item.", path, line, source["id"]))
            else:
                rows.by_id[row.id], rows.lines[row.id] = row, line
        if len(rows.problems) >= limits.BAD_ROWS:
            message = f"reading stopped after {limits.BAD_ROWS:,} errors"
            raise InputError(Problem(message, "Mend these first.", path), *rows.problems)
    return rows


def folded(record: Record) -> Record:
    """Keys in lower case. Beside `evidence`, an `Evidence` is another field (CiteVQA's gold) and is dropped."""
    lower = {str(key).strip().casefold(): value for key, value in record.items()}
    return lower | {key: value for key, value in record.items() if key in lower}


def packed(stem: str, rows: Iterable[Row]) -> tuple[str, bytes]:
    """A file name and its content for some rows: only the fields that are read, and compressed if large."""
    data = to_json_lines(row.model_dump(mode="json", exclude_defaults=True) for row in rows).encode()
    return (f"{stem}.jsonl", data) if len(data) < _COMPRESS_FROM else (f"{stem}.jsonl.gz", gzip.compress(data, mtime=0))
