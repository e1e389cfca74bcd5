"""Reads a file of answers with no board, for `proofboard links`, and writes it again with corrected answers.

The columns are found as `submit` finds them, in score/columns.py, but no row is matched to an item.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field

from proofboard.board.benchmark import ITEMS
from proofboard.board.rows import Prediction, Rows, typed_rows
from proofboard.files.atomic import write_file
from proofboard.files.fields import Text
from proofboard.files.mapping import QUESTION_NAMES, checked_mapping, map_row
from proofboard.files.records import SourceRow
from proofboard.files.tables import Table, read_table
from proofboard.problems import Fault, InputError, Problem, quoted, refuse, some
from proofboard.score.columns import Columns, known_names
from proofboard.score.prediction_files import value_at
from proofboard.tasks.citations.task import CitedAnswer
from proofboard.tasks.citations.urls import find_urls
from proofboard.tasks.thoughts import without_thoughts


class _Question(Prediction):
    question: Text = Field("", description="the question")


class _Answer(CitedAnswer, _Question):
    number: int

    @property
    def key(self) -> str:
        """The row's number, since an id has a row for each run."""
        return str(self.number)


@dataclass(frozen=True)
class AnswerFile:
    """A file's answers, in its order."""

    columns: Columns
    paths: dict[str, str]
    """Where each field is in a row."""
    rows: Rows[_Answer]
    cited: list[tuple[str, str]]
    """The row's id and the URL of each citation."""

    @classmethod
    def read(
        cls, path: Path, max_urls: int | None, mapping: Iterable[tuple[str, str]] = (), whole: bool = False
    ) -> "AnswerFile":
        """Reads the ids and the answers or, if `whole`, all that a correction needs. `mapping` is that of `--map`.

        An answer that cites more than `max_urls` is refused. None sets no limit.
        """
        given = checked_mapping(mapping, CitedAnswer.model_fields | _Question.model_fields, "predictions")
        table = read_table(path, known_names(CitedAnswer), all_columns=whole or bool(given))
        for target, column in given.items():
            if column:
                table.require(column, f"--map {target}")
        columns = Columns(table, CitedAnswer)
        found = {"id": columns.id_column(())[0], "question": _question_column(table), **columns.fields(taken=given)}
        paths = {name: each for name, each in (found | given).items() if each and (whole or name in ("id", "answer"))}
        faults: list[Problem] = []
        records = []
        for number, row in enumerate(table.rows, 1):
            own: list[Fault] = []
            values = {"id": number, "number": number} | map_row(paths, partial(value_at, row, paths), own)
            faults += map(row.problem, own)
            records.append(SourceRow(values, row.path, row.line, row.number))
        rows = typed_rows(path, _Answer, records, [*table.problems, *faults], paths)
        limit = None if max_urls is None else max_urls + 1
        urls = {key: find_urls(without_thoughts(row.answer), limit) for key, row in rows.by_id.items()}
        too_many = [
            rows.sources[key].problem(Fault(f"cites more than {max_urls:,} URLs", "Cite fewer, or raise --max-urls."))
            for key, cited in urls.items()
            if max_urls and len(cited) > max_urls
        ]
        refuse([*rows.problems, *too_many])
        return cls(columns, paths, rows, [(rows.by_id[key].id, url) for key, cited in urls.items() for url in cited])

    @property
    def ids(self) -> list[str]:
        return [row.id for row in self.rows.by_id.values()]

    def with_questions(self, source: Path | None) -> list[tuple[str, str]]:
        """Each row's question and answer. The question is that of its id in the file `source`, or else its own."""
        if source is None:
            return [(row.question, row.answer) for row in self.rows.by_id.values()]
        if "id" not in self.paths:
            fix = "Name the column with --map id=PATH, or give each row its question."
            raise InputError(Problem("has no ids by which to find the questions", fix, self.rows.path))
        questions = _read_questions(source / ITEMS if source.is_dir() else source)
        if missing := [key for key in dict.fromkeys(self.ids) if key not in questions]:
            raise InputError(Problem(f"has no row for {some(missing)}", "Give the items that were answered.", source))
        return [(questions[row.id].question, row.answer) for row in self.rows.by_id.values()]

    def write_corrected(self, out: Path, answers: Sequence[str]) -> None:
        """Writes every row as JSON lines, with its new answer and its first one."""
        rows = map(self._corrected_row, self.columns.table.rows, self.rows.by_id.values(), answers)
        # Not `to_json`: the other fields may hold a NaN or half an emoji, and are written as they came.
        text = "".join(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)
        write_file(out, text.encode(errors="backslashreplace"), durable=True)

    def _corrected_row(self, source: SourceRow, row: _Answer, answer: str) -> dict[str, Any]:
        """The row with the new answer in its own column too, so that whatever read the file reads this one alike.

        Another column that `submit` could take for the answer gets `original_` before its name.
        """
        values: dict[str, Any] = {}
        for name, value in source.values.items():
            if name == self.paths["answer"]:
                values[name] = answer
            elif name.strip().casefold() == "answer" or not self.columns.is_plain(name):
                values[f"original_{name}"] = value
            else:
                values[name] = value
        if self.paths.get("id", "id").strip().casefold() not in known_names(CitedAnswer):
            values["id"] = row.id
        return values | {"answer": answer, "first_answer": row.first_answer or row.answer}


def corrected_path(file: Path, out: Path | None, questions: Path | None) -> Path:
    """Where the corrected answers go: `out`, or else beside the file. Refuses a file that is being read."""
    out = out or file.with_name(f"{Path(file.name.removesuffix('.gz')).stem}.corrected.jsonl")
    inputs = [file, *([questions, questions / ITEMS] if questions else [])]
    if out.exists() and any(each.exists() and out.samefile(each) for each in inputs):
        raise InputError(Problem("is being read, and is never overwritten", "Choose another --out.", out))
    if out.suffix != ".jsonl" or out.is_dir():
        raise InputError(Problem("would hold JSON lines", "Give --out the name of a file that ends in .jsonl.", out))
    return out


def _question_column(table: Table) -> str | None:
    """The first column that has a usual name for questions and holds only texts, as a chat's messages are not."""
    named = (table.names[name] for name in QUESTION_NAMES if name in table.names)
    return next((name for name in named if not any(isinstance(v, list | dict) for v in table.column(name))), None)


def _read_questions(path: Path) -> dict[str, _Question]:
    table = read_table(path, [*known_names(_Question), *QUESTION_NAMES])
    key, question = Columns(table, _Question).id_column(())[0], _question_column(table)
    if not (key and question):
        fix = f"Give the items.jsonl that `proofboard fetch` wrote. This file has {some(table.paths, 12)}."
        raise InputError(Problem(f"no row has {quoted('question' if key else 'id')}", fix, path))
    paths = {"id": key, "question": question}
    for row in table.rows:
        row.values = map_row(paths, partial(value_at, row, paths), [])
    rows = typed_rows(path, _Question, table.rows, table.problems, paths)
    refuse(rows.problems)
    return rows.by_id
