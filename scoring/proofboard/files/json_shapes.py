"""Finds the rows in one JSON value, whichever of the usual shapes it has: wrapped, by column, or from id to value.

tables.py calls it for a file that is one such value. JSON lines and arrays of objects are read by records.py.
"""

from collections.abc import Collection
from typing import Any

from proofboard.files import limits
from proofboard.files.records import TOO_MANY_ROWS, Record
from proofboard.problems import Fault, command, some

KEY, VALUE = "_key", "_value"
"""The names of what has none in the file: an object's key for a row, and a row that is only a value."""

_WRAPPERS = {"predictions", "preds", "results", "outputs", "answers", "responses", "data", "rows", "samples", "items"}


def rows_in(value: Any, known: Collection[str]) -> list[Record] | None:
    """The rows in a JSON value, or None if the value is itself one row.

    `known` are the names that a column may have, in lower case.
    """
    if isinstance(value, dict):
        named = [each for key, each in value.items() if _is_known(key, known)]
        plain = [each for each in named if not isinstance(each, list | dict)]
        is_flat = not any(isinstance(each, list | dict) for each in value.values())
        if plain and (len(named) > 1 or is_flat):
            return None
    return rows_of(value, known)


def rows_of(value: Any, known: Collection[str], depth: int = 0) -> list[Record]:
    """The rows of a list or object that is known to hold rows. `known` are the names of columns, in lower case."""
    if len(value) > limits.ROWS:
        raise TOO_MANY_ROWS
    if isinstance(value, list):
        return [each if isinstance(each, dict) else {VALUE: each} for each in value]
    names, table = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(table, list):
        return _by_row(names, table, value.get("index"))
    inner = {key: each for key, each in value.items() if isinstance(each, list | dict) and each}
    tables = [key for key, each in inner.items() if isinstance(each, list) and isinstance(each[0], dict)]
    columns = [key for key in inner if _is_known(key, known) and key not in tables]
    wrappers = [key for key in inner if key.casefold() in _WRAPPERS]
    has_columns = len(columns) > 1 or (len(columns) == 1 and not tables)
    is_only_a_wrapper = columns == wrappers and len(inner) == 1
    if has_columns and not is_only_a_wrapper:
        return _by_column(inner, columns[0])
    if len(tables) > 1:
        raise Fault(f"holds several lists of rows: {some(tables)}", _name_one(tables))
    wrapped = tables or wrappers
    if not wrapped and 0 < len(inner) < len(value) and _mixes_objects_and_scalars(value):
        wrapped = list(inner)
    if len(wrapped) == 1 and depth < limits.NESTING:
        return rows_of(inner[wrapped[0]], known, depth + 1)
    if not wrapped and _holds_keyed_tables(value, known):
        wrapped = list(value)
    if wrapped:
        raise Fault(f"could have its rows under {some(wrapped)}", _name_one(wrapped))
    return [{KEY: key} | (each if isinstance(each, dict) else {VALUE: each}) for key, each in value.items()]


def _name_one(keys: list[str]) -> str:
    return "Name one, as in " + " or ".join(command("--rows", key) for key in keys[:3])


def _is_known(key: str, known: Collection[str]) -> bool:
    return key.strip().casefold() in known


def _mixes_objects_and_scalars(value: Record) -> bool:
    """Whether it is like {"model": "m", "mine": {...}}, where the inner object is not one more answer."""
    kinds = set(map(type, value.values()))
    return dict in kinds and bool(kinds - {dict, list, type(None)})


def _holds_keyed_tables(value: Record, known: Collection[str]) -> bool:
    """Whether it is like {system: {id: {score: 1}}}, where each inner object is a whole table and no row."""
    for table in value.values():
        if not isinstance(table, dict) or len(table) <= len(value):
            return False
        if any(_is_known(key, known) or not isinstance(row, dict) for key, row in table.items()):
            return False
    return True


def _by_row(names: list[Any], table: list[Any], index: Any) -> list[Record]:
    """The rows of a table that pandas wrote with `orient="split"`."""
    if len(table) > limits.ROWS:
        raise TOO_MANY_ROWS
    if any(not isinstance(row, list) or len(row) != len(names) for row in table):
        raise Fault("has rows that are not as long as its list of columns", "Export it again.")
    rows = [dict(zip(map(str, names), row, strict=True)) for row in table]
    return [{KEY: key} | row for key, row in zip(index, rows, strict=False)] if isinstance(index, list) else rows


def _by_column(inner: Record, first: str) -> list[Record]:
    """The rows of a table that is given by column, each a list or an object from a row's key to its value.

    `first` names one column. A value of the other kind than that one is no column.
    """
    columns = {name: each for name, each in inner.items() if type(each) is type(inner[first])}
    if isinstance(inner[first], dict):
        # An object that shares no key with the first, such as the run's settings, is no column either.
        columns = {name: each for name, each in columns.items() if not each.keys().isdisjoint(inner[first])}
    keys = dict.fromkeys(key for each in columns.values() if isinstance(each, dict) for key in each)
    count = len(keys) or len(inner[first])
    if count > limits.ROWS or count * len(columns) > limits.VALUES:
        raise TOO_MANY_ROWS
    if keys:
        return [{KEY: key} | {name: each.get(key) for name, each in columns.items()} for key in keys]
    if odd := [name for name, each in columns.items() if len(each) != count]:
        message = f"has {count:,} values under {some([first])}, and {len(columns[odd[0]]):,} under {some(odd[:1])}"
        raise Fault(
            message, f"Give lists of one length, or name the one with the rows, as in {command('--rows', first)}"
        )
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
