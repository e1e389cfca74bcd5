"""Reads any file of data or predictions as rows: JSON in its usual shapes, CSV, Parquet, a workbook, or plain lines.

score/prediction_files.py then maps a system's rows to a task's fields. To add a format:

1. Write a reader like parquet.py's. It keeps to limits.py, raises `InputError`, and returns only values that JSON
   could hold, so a date is text. Call it from `read_table`.
2. Add its suffix to `SUFFIXES` in records.py, by which an entry's folder may hold such a file.
3. Name it where users read of formats: search the repository for "xlsx".
4. Add it to `FORMS` in tests/score/test_prediction_files.py.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from proofboard.files import limits
from proofboard.files.fields import as_list, as_text
from proofboard.files.json_shapes import VALUE, rows_in, rows_of
from proofboard.files.mapping import PerElement, columns_of, follow, is_blank, occurs, paths_in
from proofboard.files.parquet import read_parquet
from proofboard.files.records import (
    TEXT_SUFFIXES,
    TOO_MANY_ROWS,
    BareNA,
    Record,
    SourceRow,
    find_header,
    format_of,
    is_csv,
    records_in,
    whole_json_value,
    within_limits,
)
from proofboard.files.text import read_text
from proofboard.files.xlsx import read_workbook
from proofboard.problems import Fault, InputError, Problem, quoted, suggestion

_ROWS_TO_SUGGEST_FROM = 200
_NO_TEXT = (list, dict, bytes)
_ZIP_START, _PARQUET_START = b"PK\x03\x04", b"PAR1"
_DECIMAL_OR_EMPTY = re.compile(r"-?\d+\.\d+|")


@dataclass
class Table:
    """The rows of one file, untyped. The methods take paths into a row, such as `answers[0]` (see mapping.py)."""

    rows: list[SourceRow]
    problems: list[Problem] = field(default_factory=list)
    """The problems of the rows that could not be read."""
    form: Literal["json", "parquet", "cells", "quoted cells", "lines"] = "json"
    """In cells, a list or a number is only text. They are quoted if every text is in quotes, as R writes them."""
    left_out: list[Path] = field(default_factory=list)
    """The files that came with its own, and were not read."""

    @property
    def path(self) -> Path:
        return self.rows[0].path

    @property
    def has_cells(self) -> bool:
        return self.form in ("cells", "quoted cells")

    @cached_property
    def names(self) -> dict[str, str]:
        """Each column as the file spells it, by its name in lower case. Beside `evidence`, `Evidence` is left out."""
        keys = dict.fromkeys(key for row in self.rows for key in row.values)
        return {key.strip().casefold(): key for key in keys} | {k: k for k in keys if k == k.strip().casefold()}

    @cached_property
    def paths(self) -> list[str]:
        """The paths that the first rows have, for a suggestion."""
        return sorted({path for row in self.rows[:_ROWS_TO_SUGGEST_FROM] for path in paths_in(row.values)})

    def has(self, path: str) -> bool:
        """Whether any row has something at a path, even a null."""
        if self.names.keys().isdisjoint(columns_of(path)):
            return False
        return any(occurs(row.values, path) for row in self.rows)

    def require(self, path: str, option: str) -> None:
        """Refuses a path that no row has, as a fault of the command's `option` that gave it."""
        if not self.has(path):
            message = f"no row has {quoted(path)}"
            raise InputError(Problem(message, suggestion(path, self.paths), self.path, field=option))

    def column(self, path: str) -> Iterator[Any]:
        """Each row's value at a path. It is None for a row that has none, or whose cell is broken."""
        for row in self.rows:
            try:
                value = row.values[path] if path in row.values else follow(row.values, path)
                yield None if is_blank(value) else value
            except Fault:
                yield None

    def texts(self, path: str) -> list[str]:
        """Each row's value at a path as text, for comparing columns."""
        if path not in self._texts:
            values = [row.values.get(path) for row in self.rows]
            if set(map(type, values)) <= {str, int}:
                self._texts[path] = list(map(as_text, values))
            else:
                values = list(self.column(path))
                self._texts[path] = [repr(each) if isinstance(each, _NO_TEXT) else as_text(each) for each in values]
        return self._texts[path]

    @cached_property
    def _texts(self) -> dict[str, list[str]]:
        return {}

    def drop_na(self, path: str) -> int:
        """Takes R's NA in a column for no value, and returns how often it stood there."""
        name = self.names.get(path.casefold(), path)
        missing = [row for row in self.rows if isinstance(row.values.get(name), BareNA)]
        for row in missing:
            row.values[name] = None
        self._texts.clear()
        return len(missing)

    def restore_whole_numbers(self, path: str) -> None:
        """Turns 7.0 back into 7 in a column of numbers. pandas writes 7.0 if the column has a gap or a fraction."""
        name = self.names.get(path.casefold(), path)
        cells = [row.values for row in self.rows if isinstance(row.values.get(name), str)]
        if self.has_cells and all(_DECIMAL_OR_EMPTY.fullmatch(values[name]) for values in cells):
            for values in cells:
                values[name] = values[name].removesuffix(".0")
        self._texts.clear()


def read_table(path: Path, known: Collection[str], rows_at: str | None = None, all_columns: bool = False) -> Table:
    """Reads a file as a table of at least one row, with the reader that its first bytes or its suffix call for.

    `known` are the names, in lower case, that a column may have. `rows_at` is a path or a sheet that holds the rows. Of
    Parquet only the known columns are read, unless `all_columns` is set.
    """
    start = b""
    with suppress(OSError), path.open("rb") as file:
        start = file.read(4)
    if start == _ZIP_START:
        return Table(within_limits(read_workbook(path, known, rows_at), path), form="cells")
    if start == _PARQUET_START:
        table = Table(_numbered_rows(read_parquet(path, None if all_columns else known), path), form="parquet")
    else:
        table = _text_table(read_text(path), path, known, rows_at)
    if not table.rows:
        raise InputError(*table.problems)
    if rows_at is None:
        return table
    table.require(rows_at, "--rows")
    inner = [each for row in table.rows for each in _rows_under(row, rows_at, known)]
    return Table(_numbered_rows(inner, path), table.problems)


def _text_table(text: str, path: Path, known: Collection[str], rows_at: str | None) -> Table:
    """Reads a text as one JSON value that holds rows, as plain lines, or else as JSON rows or CSV."""
    value = None if is_csv(text, path) else whole_json_value(text, path)
    if value is not None:
        try:
            if rows_at and isinstance(value, dict):
                return Table([SourceRow(value, path, None)])
            if (rows := rows_in(value, known)) is not None:
                return Table(_numbered_rows(rows, path))
        except Fault as fault:
            raise InputError(fault.at(path)) from None
    elif format_of(path) not in TEXT_SUFFIXES and text.strip() and _is_plain_lines(text, known):
        if text.count("\n") > limits.ROWS:
            raise InputError(TOO_MANY_ROWS.at(path))
        lines = enumerate(text.removesuffix("\n").split("\n"), 1)
        return Table(within_limits([SourceRow({VALUE: line}, path, n) for n, line in lines], path), form="lines")
    table = Table(*records_in(text, path, known))
    if is_csv(text, path):
        table.form = "quoted cells" if text.startswith('"') else "cells"
    return table


def _is_plain_lines(text: str, known: Collection[str]) -> bool:
    """Whether a text starts neither as JSON nor with a header. It is asked of a file whose suffix does not say."""
    if re.match(r'\s*+(\[\s*+)?\{\s*+"', text):
        return False
    if (header := find_header(text, known)) is None:
        return True
    above, separator = header
    # A sentence may well have ", answer," in it.
    names = text.split("\n", above + 1)[above].split(separator)
    return sum(name.strip().strip('"').casefold() in known for name in names) < 2


def _numbered_rows(records: list[Record], path: Path) -> list[SourceRow]:
    """Rows for records that have no lines, numbered from 1 and checked against the limits."""
    return within_limits([SourceRow(each, path, None, n) for n, each in enumerate(records, 1)], path)


def _rows_under(row: SourceRow, path: str, known: Collection[str]) -> list[Record]:
    """The rows that one row holds at a path, for `--rows`."""
    try:
        value = follow(row.values, path)
        if is_blank(value):
            return []
        if isinstance(value, PerElement) and all(isinstance(each, list) for each in value):
            # As SQuAD's questions are, under each paragraph of each article.
            value = [row for each in value for row in each]
        return rows_of(value if isinstance(value, list | dict) else as_list(value), known)
    except Fault as fault:
        raise InputError(row.problem(Fault(fault.message, fault.fix, path))) from None
