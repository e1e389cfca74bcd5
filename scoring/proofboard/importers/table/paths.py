"""Dotted paths into a row: `fact_checker.name`, `answers[0]`, `rubric[].text`."""

import ast
import json
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from proofboard.board.fields import as_list
from proofboard.problems import Fault, quoted

ABSENT: Any = object()
"""What a path leads to in a row that lacks its key. A null is there, and only empty."""

_BRACKETS = re.compile(r"\[(\d*)\]")


class Spread(list[Any]):
    """One value for each element of a list that the path went through, as against a list that it ended at."""


def is_blank(value: Any) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or value is ABSENT or (isinstance(value, str) and not value.strip())


def columns_of(path: str) -> list[str]:
    """The columns in which a path could start, since a flattened table has dots in its names."""
    return [path[: match.start()].casefold() for match in re.finditer(r"[.\[]|$", path)][::-1]


def follow(value: Any, path: str) -> Any:
    """The value at a path. Letter case counts only between keys that differ in nothing else."""
    if not path:
        return value
    if is_blank(value):
        return ABSENT
    value = _unpacked(value)
    if brackets := _BRACKETS.match(path):
        elements, rest = as_list(value), path[brackets.end() :].removeprefix(".")
        if not brackets[1]:
            return _spread(elements, rest)
        return follow(elements[int(brackets[1])], rest) if int(brackets[1]) < len(elements) else ABSENT
    if isinstance(value, list):
        return _spread(value, path)
    if isinstance(value, dict):
        keys = {str(key).strip().casefold(): key for key in value}
        for end in reversed([match.start() for match in re.finditer(r"[.\[]|$", path)]):
            if (key := path[:end] if path[:end] in value else keys.get(path[:end].casefold())) is not None:
                return follow(value[key], path[end:].removeprefix("."))
    return ABSENT


def occurs(value: Any, path: str) -> bool:
    try:
        found = follow(value, path)
    except Fault:
        # The column is there. Its broken cell is reported with its row.
        return True
    return any(each is not ABSENT for each in (found if isinstance(found, Spread) else [found]))


def paths_in(value: Any, start: str = "") -> Iterator[str]:
    """Every path that leads somewhere, for a suggestion."""
    with suppress(Fault):
        value = _unpacked(value)
    if isinstance(value, dict):
        for key, each in value.items():
            yield (path := f"{start}.{key}" if start else str(key))
            yield from paths_in(each, path)
    elif isinstance(value, list):
        for each in value:
            yield from paths_in(each, f"{start}[]")


def _spread(elements: list[Any], path: str) -> Spread:
    found = (follow(element, path) for element in elements)
    return Spread(value for each in found for value in (each if isinstance(each, Spread) else [each]))


def _unpacked(value: Any) -> Any:
    """A table's cell holds a list or an object as JSON, or as pandas writes it."""
    if not isinstance(value, str) or not re.match(r"\s*[\[{]", value):
        return value
    if value.lstrip().startswith("["):
        return as_list(value)
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError), warnings.catch_warnings(action="ignore"):
            return parse(value.strip())
    raise Fault(f"{quoted(value)} starts like an object but cannot be read as one", "Write it as a JSON object.")
