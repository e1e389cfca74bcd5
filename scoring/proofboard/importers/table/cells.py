"""Reads the values that only their whole column explains: R's NA, lists, and dates with the day or the month first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from proofboard.files.cells import parse_cell
from proofboard.files.records import BareNA
from proofboard.files.tables import Table
from proofboard.importers.draft import DraftRow
from proofboard.problems import Fault

_NUMERIC_DATE = re.compile(r"\s*(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?:[ T,]+\d\d?:.*)?")
_ORDERS = {"mdy": "month", "dmy": "day"}


def drop_na(table: Table, paths: Mapping[str, str]) -> Iterator[str]:
    """Empties the mapped cells in which NA stands for no value, and yields a note for each column that has any NA.

    R's own writer quotes every text. In another file, NA is a text if some empty cell shows how a gap is written.
    """
    cells = [cell for row in table.rows for cell in row.values.values()] if table.has_cells else []
    if any(isinstance(cell, BareNA) for cell in cells):
        has_gaps = table.form != "quoted cells" and "" in cells
        for target, path in paths.items():
            count = sum(isinstance(cell, BareNA) for cell in table.column(path))
            if count and target != "label" and has_gaps:
                yield f"NA is read as text in {path} ({count:,} cells), as the file leaves its gaps empty."
            elif count := table.drop_na(path):
                yield f"NA is read as no value in {path} ({count:,} cells), as R writes it. Put it in quotes for text."


def unpack_column(table: Table, path: str) -> None:
    """Turns a column's cells into lists if every filled one reads as a list, for a field that may also be a text."""
    name = table.names.get(path.casefold(), path)
    filled = [row.values for row in table.rows if isinstance(row.values.get(name), str) and row.values[name]]
    with suppress(Fault):
        lists = [parse_cell(values[name]) if values[name].startswith(("[", "{")) else None for values in filled]
        if all(lists):
            for values, members in zip(filled, lists, strict=True):
                values[name] = members


def normalise_dates(rows: Sequence[DraftRow], order: str | None) -> Iterator[str]:
    """Rewrites the numeric dates in `published` with the year first, and blames the rows whose date is ambiguous.

    With no `order`, the dates may show it: 11/25/2025 shows that every date of the column has its month first. A note
    that says so is yielded.
    """
    dates = {row: date for row in rows if (date := _NUMERIC_DATE.fullmatch(str(row.item.get("published", ""))))}
    possible = [name for at, name in enumerate(_ORDERS, 1) if all(int(date[at]) <= 12 for date in dates.values())]
    if order is None and len(possible) == 1:
        order = possible[0]
        yield f"The dates have the {_ORDERS[order]} first, as some of them show."
    for row, date in dates.items():
        first, second, year = date.groups()
        if order or first == second:
            row.item["published"] = f"{year}-{second}-{first}" if order == "dmy" else f"{year}-{first}-{second}"
        else:
            del row.item["published"]
            message = f'"{date[0]}" may have the day or the month first, and the other dates do not settle it'
            row.blame(Fault(message, "Pass --date-order dmy or --date-order mdy.", "published"))
