"""Reads the rows of one sheet of an Excel workbook (.xlsx) for tables.py, within the limits on size."""

import io
import itertools
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

from proofboard.files import limits
from proofboard.files.records import TOO_MANY_ROWS, TOO_MANY_VALUES, SourceRow
from proofboard.files.text import read_bytes
from proofboard.problems import Fault, InputError, command, quoted, some, suggestion

_LAST_ROW = 1_048_576
"""The last row of any sheet that Excel makes. Rows that are empty but have a style may reach it."""

_Cells = tuple[Any, ...]


def read_workbook(path: Path, known: Collection[str], sheet: str | None) -> list[SourceRow]:
    """The rows of the named sheet, or of the only one that is filled.

    A row's line is its number in the sheet. The header is the first row to hold one of the `known` names.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            return _records(_cells(read_bytes(path), sheet), known, path)
    except Fault as fault:
        raise InputError(fault.at(path)) from None
    except InputError:
        raise
    except Exception as cause:
        # A damaged archive, or damaged XML in it, can raise almost anything.
        message = f"is a zip archive that cannot be read as an Excel workbook ({type(cause).__name__})"
        raise InputError(Fault(message, "Unpack it, or save it again as .xlsx.").at(path)) from None


def _cells(data: bytes, name: str | None) -> list[_Cells]:
    """The cells of a sheet, row by row, with its saved result in the place of each formula."""
    from openpyxl import load_workbook

    # zipfile reads no further than the size that a member declares.
    if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > limits.WORKBOOK_BYTES:
        message = f"unpacks to more than {limits.WORKBOOK_BYTES:,} bytes, which is the limit for a workbook"
        raise Fault(message, "Save the sheet as CSV UTF-8.")

    def sheets(data_only: bool) -> dict[str, Any]:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        return {sheet.title: sheet for sheet in book.worksheets}

    written = sheets(data_only=False)
    if name is None:
        filled = [title for title, sheet in written.items() if any(map(any, itertools.islice(_rows(sheet), 100)))]
        if len(filled) > 1:
            raise Fault(f"has several sheets: {some(filled)}", f"Name one, as in {command('--rows', filled[0])}")
        name = [*filled, *written][0]
    if name not in written:
        raise Fault(f"has no sheet {quoted(name)}", suggestion(name, written), "--rows")
    rows = list(_rows(written[name]))
    if not any(isinstance(cell, str) and cell.startswith("=") for row in rows for cell in row):
        return rows
    # pandas saves any text that starts with "=" as a formula. That has no result, and is taken as the text.
    return [
        tuple(cell if result is None else result for cell, result in zip(row, results, strict=True))
        for row, results in zip(rows, _rows(sheets(data_only=True)[name]), strict=True)
    ]


def _rows(sheet: Any) -> Iterator[_Cells]:
    # The size that a sheet declares may be far too small or too large.
    sheet.reset_dimensions()
    values = characters = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True)):
        # A workbook stores a text once, however many cells hold it.
        characters += sum(len(cell) for cell in row if isinstance(cell, str))
        values += len(row)
        if values > limits.VALUES or characters > limits.FILE_BYTES:
            raise TOO_MANY_VALUES
        if number > _LAST_ROW:
            raise TOO_MANY_ROWS
        yield row


def _records(rows: list[_Cells], known: Collection[str], path: Path) -> list[SourceRow]:
    def names_in(row: _Cells) -> list[str]:
        return ["" if cell is None else str(cell).strip().casefold() for cell in row]

    filled = [(number, row) for number, row in enumerate(rows, 1) if any(cell is not None for cell in row)]
    headers = (at for at, (_, row) in enumerate(filled[: limits.TITLE_LINES + 1]) if set(names_in(row)) & set(known))
    filled = filled[next(headers, 0) :]
    if not filled:
        return []
    names = names_in(filled[0][1])
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise Fault(f"the header names {some(repeated)} twice", "Rename or remove one column.")
    if len(names) * len(filled) > limits.VALUES:
        raise TOO_MANY_VALUES
    return [
        SourceRow({name: _cell_value(cell) for name, cell in itertools.zip_longest(names, row) if name}, path, number)
        for number, row in filled[1:]
    ]


def _cell_value(cell: Any) -> Any:
    """A cell's value with dates and times as text, and with Excel's escapes undone."""
    if isinstance(cell, str) and "_x00" in cell:
        from openpyxl.utils.escape import unescape

        # As Excel writes a carriage return.
        return unescape(cell)
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, date | time | timedelta) else cell
