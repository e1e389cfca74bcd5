"""Dotted paths into a row: `fact_checker.name`, `answers[0]`, `rubric[].text`, and `A,B,C` for a list of several."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from proofboard.board import limits
from proofboard.board.cells import unpacked
from proofboard.board.fields import as_list, as_text
from proofboard.problems import Fault, quoted

ABSENT: Any = object()
"""What a path leads to in a row that lacks its key. A null is there, and only empty."""

_BRACKETS = re.compile(r"\[(\d{0,9})\]")


class Spread(list[Any]):
    """One value for each element of a list that the path went through, as against a list that it ended at."""


def is_blank(value: Any) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or value is ABSENT or (isinstance(value, str) and not value.strip())


def columns_of(path: str) -> list[str]:
    """The columns in which a path could start, since a flattened table has dots in its names."""
    return [start.casefold() for part in dict.fromkeys([path, *path.split(",")]) for start in _starts(part.strip())]


def _starts(path: str) -> list[str]:
    """The whole path, and each start of it that ends at a step, the longest first."""
    ends = [step.start() for step in islice(re.finditer(r"[.\[]", path), limits.NESTING)]
    return [path, *(path[:end] for end in reversed(ends))]


def follow(value: Any, path: str, depth: int = 0) -> Any:
    """The value at a path. Letter case counts only between keys that differ in nothing else."""
    if not path:
        return value
    if type(value) is dict and path in value:
        return value[path]
    if is_blank(value):
        return ABSENT
    if depth > limits.NESTING:
        raise Fault(f"is nested more than {limits.NESTING} deep, which is the limit", "Flatten it.")
    value, depth = _unpacked(value), depth + 1
    if brackets := _BRACKETS.match(path):
        elements, rest = as_list(value), path[brackets.end() :].removeprefix(".")
        if not brackets[1]:
            return _spread(elements, rest, depth)
        return follow(elements[int(brackets[1])], rest, depth) if int(brackets[1]) < len(elements) else ABSENT
    if isinstance(value, list):
        return _spread(value, path, depth)
    if isinstance(value, dict):
        keys = {str(key).strip().casefold(): key for key in value}
        for start in _starts(path):
            key, rest = start if start in value else keys.get(start.casefold()), path[len(start) :].removeprefix(".")
            if key is not None and "," not in rest:
                return follow(value[key], rest, depth)
        if "," in path:
            found = [follow(value, part.strip(), depth) for part in path.split(",")]
            return ABSENT if any(each is ABSENT for each in found) else Spread(found)
    return ABSENT


def occurs(value: Any, path: str) -> bool:
    try:
        found = follow(value, path)
    except Fault:
        # The column is there. Its broken cell is reported with its row.
        return True
    return any(each is not ABSENT for each in (found if isinstance(found, Spread) else [found]))


def paths_in(value: Any, start: str = "", depth: int = 0) -> Iterator[str]:
    """Every path that leads somewhere, for a suggestion."""
    if depth > limits.NESTING:
        return
    with suppress(Fault):
        value = _unpacked(value)
    if isinstance(value, dict):
        for key, each in value.items():
            yield (path := f"{start}.{key}" if start else str(key))
            yield from paths_in(each, path, depth + 1)
    elif isinstance(value, list):
        for each in value:
            yield from paths_in(each, f"{start}[]", depth + 1)


def _spread(elements: list[Any], path: str, depth: int) -> Spread:
    found = (follow(element, path, depth) for element in elements)
    return Spread(value for each in found for value in (each if isinstance(each, Spread) else [each]))


def _unpacked(value: Any) -> Any:
    """A table's cell holds a list or an object as JSON, or as pandas writes it."""
    if not isinstance(value, str) or not (text := value.strip()).startswith(("[", "{")):
        return value
    if text.startswith("["):
        # Such as "[citation needed] The bridge", which is text.
        return value if (elements := as_list(text)) == [as_text(text)] else elements
    if isinstance(parsed := unpacked(text), dict):
        return parsed
    raise Fault(f"{quoted(value)} starts like an object but cannot be read as one", "Write it as a JSON object.")
