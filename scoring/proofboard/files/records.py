"""Reads untyped records from JSON lines, a JSON array or CSV, each with the line that it starts on.

`SUFFIXES` lists the formats that a file of predictions may have. tables.py picks the reader for any of them, and
board/rows.py gives records their types.
"""

import csv
import itertools
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from proofboard.files import limits
from proofboard.files.age import SEALED
from proofboard.files.text import read_text, refuse_code_fence
from proofboard.problems import Fault, InputError, Problem, quoted, some

Record = dict[str, Any]
_ParsedRows = Iterator[tuple[int, Record | Fault]]
"""What a reader yields for each row: its line, and the record or what is wrong with it."""

TEXT_SUFFIXES = (".jsonl", ".json", ".csv", ".tsv")
"""The kinds of JSON and CSV, which this file reads. Only they and .txt may be gzipped in an entry's folder."""
SUFFIXES = (*TEXT_SUFFIXES, ".txt", ".parquet", ".xlsx")

_SPACE = re.compile(r"\s*")
_JSON = re.compile(r"\s*+[\[{]")
# A JSON array, or objects that are spread over several lines, as jq prints them.
_JSON_DOCUMENT = re.compile(r"\s*+(\[|\{[ \t]*\n)")
_WHOLE = re.compile(r"\s*+(?=\{|\[\s*+[^\s{])")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOO_LONG = Fault(f"the row is longer than {limits.ROW_CHARACTERS:,} characters, which is the limit", "Shorten it.")
TOO_MANY_VALUES = Fault(
    f"holds more than {limits.VALUES:,} values, which is the limit", "Leave out what is not scored."
)
TOO_MANY_ROWS = Fault(f"holds more than {limits.ROWS:,} rows, which is the limit", "Give one row for each item.")
NO_ROWS = Fault("holds no rows", "Check that the export finished.")
_TOO_DEEP = Fault(f"the row is nested more than {limits.NESTING} deep, which is the limit", "Flatten it.")


class BareNA(str):
    """A cell that holds NA with no quotes around it, which is how R writes a missing value."""


@dataclass(eq=False, slots=True)
class SourceRow:
    """A record, with the file and the line that it comes from."""

    values: Record
    path: Path
    line: int | None
    number: int | None = None
    """Its position from 1, where no line tells it apart: in Parquet, or in JSON that is all on one line."""

    @property
    def where(self) -> str:
        """Its place in its file, as "line 3" or "row 3"."""
        return f"row {self.number}" if self.number else f"line {self.line}"

    @property
    def place(self) -> str:
        """Its place with the file's name, as "line 3 of a.csv"."""
        return f"{self.where} of {self.path.name}"

    def problem(self, fault: Fault) -> Problem:
        field = fault.field
        if self.number:
            field = f"{self.where}: {field}" if field else self.where
        return Problem(fault.message, fault.fix, self.path, self.line, field or None)


def format_of(path: Path) -> str:
    """The suffix that says how a file is read, with any .gz or .age taken off."""
    return Path(path.name.removesuffix(SEALED).lower().removesuffix(".gz")).suffix


def read_records(path: Path, key_columns: Collection[str]) -> tuple[list[SourceRow], list[Problem]]:
    """The rows of a text file that can be read, and the problems of the rest.

    The header of a CSV file is found by its naming one of `key_columns`.
    """
    return records_in(read_text(path), path, key_columns)


def is_csv(text: str, path: Path) -> bool:
    """Whether a file is read as CSV: by its suffix or, if that names no text format, by its not starting as JSON."""
    suffix = format_of(path)
    if suffix in TEXT_SUFFIXES:
        return suffix in (".csv", ".tsv")
    return not _JSON.match(text)


def records_in(text: str, path: Path, key_columns: Collection[str]) -> tuple[list[SourceRow], list[Problem]]:
    """Does what `read_records` does, for a file whose text has been read already."""
    refuse_code_fence(text, path)
    if is_csv(text, path):
        parsed = _csv_rows(text, key_columns)
    elif _JSON_DOCUMENT.match(text):
        parsed = _json_document(text)
    else:
        parsed = _json_lines(text)
    # Some mark comes before each value, so those of a usual file need not be counted.
    is_crowded = len(text) > limits.VALUES and sum(map(text.count, ",[{;|\t\n")) > limits.VALUES
    records, problems, values = [], [], 0
    for line, record in parsed:
        if isinstance(record, Fault):
            problems.append(record.at(path, line))
        else:
            records.append((line, record))
            if is_crowded:
                values += sum(map(len, _levels(record)))
                if values > limits.VALUES:
                    raise InputError(TOO_MANY_VALUES.at(path))
        if len(records) > limits.ROWS:
            raise InputError(TOO_MANY_ROWS.at(path))
        if len(problems) >= limits.BAD_ROWS:
            message = f"reading stopped after {limits.BAD_ROWS:,} bad rows"
            raise InputError(Problem(message, "Check that this is the right file.", path, is_cutoff=True), *problems)
    if not records and not problems:
        raise InputError(NO_ROWS.at(path))
    rows_on_line = Counter(line for line, _ in records)
    numbered = enumerate(records, 1)
    return [SourceRow(row, path, line, n if rows_on_line[line] > 1 else None) for n, (line, row) in numbered], problems


def whole_json_value(text: str, path: Path) -> Any:
    """The JSON value that is the whole text, or None if there is none.

    An array of objects also gives None, as that is read row by row.
    """
    if not (start := _WHOLE.match(text)):
        return None
    try:
        value, end = _DECODER.raw_decode(text[: limits.ROW_CHARACTERS], start.end())
    except (ValueError, RecursionError):
        if len(text) <= limits.ROW_CHARACTERS:
            return None
        # Counted first, since `[],` takes twenty times its size once it is built.
        if _marks(text) > limits.VALUES and _marks(_STRING.sub("", text)) > limits.VALUES:
            raise InputError(TOO_MANY_VALUES.at(path)) from None
        try:
            value, end = _DECODER.raw_decode(text, start.end())
        except (ValueError, RecursionError):
            return None
    return value if _SPACE.fullmatch(text, end) else None


def _marks(text: str) -> int:
    """Counts a text's commas and opening brackets, one of which comes before each value inside JSON."""
    return sum(map(text.count, ",[{"))


def within_limits(rows: list[SourceRow], path: Path) -> list[SourceRow]:
    """Returns the rows, or refuses them if there are none or too many, or if one is too deep or too long.

    It is for rows that were not read one by one from text, and so have not been measured yet.
    """
    if len(rows) > limits.ROWS:
        raise InputError(TOO_MANY_ROWS.at(path))
    if not rows:
        raise InputError(NO_ROWS.at(path))
    for row in rows:
        levels = list(itertools.islice(_levels(row.values), limits.NESTING + 1))
        if len(levels) > limits.NESTING:
            raise InputError(row.problem(_TOO_DEEP))
        if sum(len(each) for level in levels for each in level if isinstance(each, str)) > limits.ROW_CHARACTERS:
            raise InputError(row.problem(_TOO_LONG))
    return rows


def _lines(text: str) -> Iterator[str]:
    """The lines of a text. Unlike `splitlines`, it ends none at the Unicode separators that a JSON string may hold."""
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    """Makes a JSON object of its pairs, and refuses a key that is given twice with different values."""
    record = dict(pairs)
    if len(record) < len(pairs):
        for key, value in pairs:
            if record[key] is not value and record[key] != value:
                raise Fault(f"the key {quoted(key)} is given twice, with different values", "Keep one.")
    return record


# Not strict, so that a raw tab inside a string is read as a tab.
_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def _json_fault(error: ValueError | RecursionError) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else "a number is too long"
    fix = "Write each row as one JSON object, with double quotes and no comment or trailing comma."
    return Fault(f"this is not valid JSON ({cause})", fix)


def _record_or_fault(value: object, source: str) -> Record | Fault:
    """A decoded row if it is an object within the limit of nesting, or else its fault. `source` is its JSON."""
    if not isinstance(value, dict):
        return Fault(f"expected an object, found {quoted(value)}", 'Write each row as {"id": ..., ...}.')
    if len(source) <= 2 * limits.NESTING or source.count("[") + source.count("{") <= limits.NESTING:
        return value
    return _TOO_DEEP if sum(1 for _ in _levels(value)) > limits.NESTING else value


def _levels(record: Record) -> Iterator[list[Any]]:
    """The record's values, then those inside them, and so on."""
    nodes: list[Any] = [record]
    while nodes:
        level = [child for node in nodes for child in (node.values() if isinstance(node, dict) else node)]
        yield level
        nodes = [child for child in level if isinstance(child, (dict, list))]


def _json_lines(text: str) -> _ParsedRows:
    for number, line in enumerate(_lines(text), start=1):
        if len(line) > limits.ROW_CHARACTERS:
            yield number, _TOO_LONG
        # Joining files that each have a byte-order mark leaves marks inside.
        elif line := line.lstrip("\ufeff").strip():
            try:
                value, end = _DECODER.raw_decode(line)
                yield number, _record_or_fault(value if end == len(line) else _DECODER.decode(line), line)
            except (ValueError, RecursionError) as error:
                yield number, _json_fault(error)


def _json_document(text: str) -> _ParsedRows:
    """Reads a JSON array, or a series of objects, one element at a time, since `json.loads` would lose their lines."""

    def skip(position: int) -> int:
        return match.end() if (match := _SPACE.match(text, position)) else position

    in_array = text[skip(0)] == "["
    position = skip(0)
    if in_array:
        position = skip(position + 1)
    line, counted = 1, 0
    # Decoding from a window means that an element far past the limit is refused without being built.
    start, window = 0, text[: 2 * limits.ROW_CHARACTERS]
    while position < len(text) and not (in_array and text[position] == "]"):
        line, counted = line + text.count("\n", counted, position), position
        if position - start > limits.ROW_CHARACTERS:
            start, window = position, text[position : position + 2 * limits.ROW_CHARACTERS]
        try:
            value, length = _DECODER.raw_decode(window, position - start)
        except json.JSONDecodeError as error:
            reached = start + (len(window) if error.msg.startswith("Unterminated") else error.pos)
            if reached - position >= limits.ROW_CHARACTERS:
                yield line, _TOO_LONG
            else:
                error = json.JSONDecodeError(error.msg, text, start + error.pos)
                yield error.lineno, _json_fault(error)
            return
        except (ValueError, RecursionError) as error:
            yield line, _json_fault(error)
            return
        end = start + length
        yield line, _TOO_LONG if end - position > limits.ROW_CHARACTERS else _record_or_fault(value, text[position:end])
        position = skip(end)
        if text.startswith(",", position):
            position = skip(position + 1)
    if in_array and text[position:].strip() != "]":
        message = "there is more after the JSON array" if text[position:] else "the JSON array is not closed"
        yield text.count("\n", 0, position) + 1, Fault(message, "Check that the file is one whole array of rows.")


def find_header(text: str, key_columns: Collection[str]) -> tuple[int, str] | None:
    """The number of lines above a CSV header, and its separator, or None if no early line names a key column.

    Of the lines that do, the header is the first that has several columns, split by the separator that gives most.
    """
    candidates = []
    for above, line in enumerate(itertools.islice(_lines(text), limits.TITLE_LINES + 1)):
        for separator in ",;\t|":
            names = [name.strip().strip('"').strip().casefold() for name in line[:100_000].split(separator)]
            if any(name in key_columns for name in names):
                candidates.append((len(names) > 1, -above, len(names), separator))
    if not candidates:
        return None
    _, minus_above, _, separator = max(candidates)
    return -minus_above, separator


def _csv_rows(text: str, key_columns: Collection[str]) -> _ParsedRows:
    """Reads the rows under a CSV header, with the columns' names in lower case."""
    if not text or text.isspace():
        return
    if (header := find_header(text, key_columns)) is None:
        first = next(_lines(text.lstrip()))[:100_000]
        seen = max(([name.strip().strip('"') for name in first.split(each)] for each in ",;\t|"), key=len)
        fix = f"Name the columns, one of them {some(list(key_columns)[:1])}. The first line has {some(seen, 12)}."
        fix += " If those are their names, and the command has --map, give them to that."
        yield 1, Fault("found no header row", fix)
        return
    above, separator = header
    csv.field_size_limit(limits.ROW_CHARACTERS)
    # The line on which the current row began, and that row's lines as they are written.
    line, written = above + 1, list[str]()

    def lines() -> Iterator[str]:
        """The lines from the header on. Stops a row at the limit of length, before it has been cut into cells."""
        length = 0
        for number, each in itertools.islice(enumerate(_lines(text), start=1), above, None):
            if number == line:
                length = 0
                written.clear()
            length += len(each)
            if length > limits.ROW_CHARACTERS:
                raise OverflowError
            written.append(each)
            yield each

    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True, strict=True)
    reader = parse(lines())
    try:
        names = [name.strip().casefold() for name in next(reader)]
        if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
            yield line, Fault(f"the header names {some(repeated)} twice", "Rename or remove one column.")
            return
        line = above + reader.line_num + 1
        for cells in reader:
            if "NA" in cells:
                # The parser does not say which cells had quotes, so those are changed and the row is parsed again.
                again = next(parse(each.replace('"NA"', '"na"') for each in written))
                cells = [BareNA(cell) if other == "NA" else cell for cell, other in zip(cells, again, strict=True)]
            if "".join(cells[len(names) :]).strip():
                message = f"the row has {len(cells)} cells, and the header {len(names)}"
                yield line, Fault(message, f"Put double quotes around any value that holds {quoted(separator)}.")
            elif any(map(str.strip, cells)):
                yield line, {name: cell for name, cell in zip(names, cells, strict=False) if name}
            line = above + reader.line_num + 1
    except OverflowError:
        yield line, _TOO_LONG
    except csv.Error as error:
        fix = 'Close every quoted value, and write a quote inside one as "".'
        yield line, Fault(f"this is not valid CSV ({error})", fix)
