"""Maps somebody's rows to our fields, as `--map FIELD=PATH` asks, for data and for predictions.

A path leads into a row: `fact_checker.name`, `answers[0]`, `rubric[].text`, or `A,B,C` for a list of several. A target
is what a path is mapped to: a field, `tags.NAME`, or `FIELD.PART` for a list of objects.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from proofboard.files import limits
from proofboard.files.cells import parse_cell
from proofboard.files.fields import as_list, as_text
from proofboard.problems import Fault, Problem, quoted, refuse, suggestion

ABSENT: Any = object()
"""What a path leads to in a row that lacks its key. A null is there, and only empty."""

_BRACKETS = re.compile(r"\[(\d{0,9})\]")


class PerElement(list[Any]):
    """One value for each element of a list that the path went through, as against a list that it ended at."""


def is_blank(value: Any) -> bool:
    """Whether a value is absent, null, NaN or only white space."""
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
    """The value at a path, or `ABSENT`. Letter case counts only between keys that differ in nothing else."""
    if not path:
        return value
    if type(value) is dict and path in value:
        return value[path]
    if is_blank(value):
        return ABSENT
    if depth > limits.NESTING:
        raise Fault(f"is nested more than {limits.NESTING} deep, which is the limit", "Flatten it.")
    value, depth = _parse_if_nested(value), depth + 1
    if brackets := _BRACKETS.match(path):
        elements, rest = as_list(value), path[brackets.end() :].removeprefix(".")
        if not brackets[1]:
            return _follow_each(elements, rest, depth)
        index = int(brackets[1])
        return follow(elements[index], rest, depth) if index < len(elements) else ABSENT
    if isinstance(value, list):
        return _follow_each(value, path, depth)
    if isinstance(value, dict):
        keys = {str(key).strip().casefold(): key for key in value}
        for start in _starts(path):
            key = start if start in value else keys.get(start.casefold())
            rest = path[len(start) :].removeprefix(".")
            if key is not None and "," not in rest:
                return follow(value[key], rest, depth)
        if "," in path:
            found = [follow(value, part.strip(), depth) for part in path.split(",")]
            return ABSENT if any(each is ABSENT for each in found) else PerElement(found)
    return ABSENT


def occurs(value: Any, path: str) -> bool:
    """Whether a path leads to anything in a value, even to a null or a broken cell."""
    try:
        found = follow(value, path)
    except Fault:
        # The column is there. Its broken cell is reported with its row.
        return True
    return any(each is not ABSENT for each in (found if isinstance(found, PerElement) else [found]))


def paths_in(value: Any, start: str = "", depth: int = 0) -> Iterator[str]:
    """Every path that leads somewhere in a value, for a suggestion."""
    if depth > limits.NESTING:
        return
    with suppress(Fault):
        value = _parse_if_nested(value)
    if isinstance(value, dict):
        for key, each in value.items():
            path = f"{start}.{key}" if start else str(key)
            yield path
            yield from paths_in(each, path, depth + 1)
    elif isinstance(value, list):
        for each in value:
            yield from paths_in(each, f"{start}[]", depth + 1)


def _follow_each(elements: list[Any], path: str, depth: int) -> PerElement:
    """Follows a path in each element of a list, and gives the results as one flat list."""
    found = (follow(element, path, depth) for element in elements)
    return PerElement(value for each in found for value in (each if isinstance(each, PerElement) else [each]))


def _parse_if_nested(value: Any) -> Any:
    """The list or object that a table's cell holds as JSON, or as pandas writes it. Any other value stays as it is."""
    if not isinstance(value, str):
        return value
    text = value.strip()
    if not text.startswith(("[", "{")):
        return value
    if text.startswith("["):
        elements = as_list(text)
        # A text such as "[citation needed] The bridge" is no list, and comes back as the only element.
        return value if elements == [as_text(text)] else elements
    if isinstance(parsed := parse_cell(text), dict):
        return parsed
    raise Fault(f"{quoted(value)} starts like an object but cannot be read as one", "Write it as a JSON object.")


TAGS = "tags"

# What other people's files call the columns of the id, the question and a system's output.
ID_NAMES = (
    *("id", "claim_id", "question_id", "qid", "_id", "uid", "uuid", "item_id", "example_id", "sample_id"),
    *("instance_id", "query_id", "unique_id", "task_id", "questionid", "custom_id"),
)
QUESTION_NAMES = ("question", "claim", "query", "problem", "prompt", "input")
OUTPUT_NAMES = (
    *("pred", "preds", "prediction", "predicted", "model_predict", "model_prediction", "response", "model_response"),
    *("output", "outputs", "model_output", "model_outputs", "completion", "generation", "generated_text"),
    *("generated_answer", "hypothesis", "hyp", "prediction_text", "llm_output", "llm_response", "raw_output"),
)


def target_of(given: str) -> str:
    """The target that the FIELD of `--map` names: `rubric[].text` is `rubric.text`."""
    return given.replace("[]", "")


def checked_mapping(pairs: Iterable[tuple[str, str]], fields: Mapping[str, FieldInfo], of: str) -> dict[str, str]:
    """The path for each target, from the pairs of `--map`. Refuses a target that is unknown or mapped twice.

    `fields` are those of the row's model, and `of` is what a message calls such rows.
    """
    parts = {name: [f"{name}.{part}" for part in _part_names(info.annotation)] for name, info in fields.items()}
    known = [*fields]
    if TAGS in fields:
        known.append(f"{TAGS}.NAME")
    known += [part for of_field in parts.values() for part in of_field]
    mapping: dict[str, str] = {}
    problems = []
    for given, path in pairs:
        target = target_of(given)
        name, _, part = target.partition(".")
        is_tag = name == TAGS and TAGS in fields and bool(part)
        if not (is_tag or target in known):
            message, fix = f"is not a field of this task's {of}", suggestion(target, known)
        elif target in mapping:
            message, fix = "is mapped twice", "Keep one."
        elif any(other.partition(".")[0] == name and name in (other, target) for other in mapping):
            message, fix = f"{quoted(name)} is mapped both whole and in parts", "Keep one of the two."
        else:
            mapping[target] = path
            continue
        problems.append(Problem(message, fix, field=f"--map {given}"))
    refuse(problems)
    return mapping


def map_row(targets: Iterable[str], read: Callable[[str], Any], faults: list[Fault]) -> dict[str, Any]:
    """One row's value for each field, given what `read` finds for each target. Adds what goes wrong to `faults`."""
    values: dict[str, Any] = {}
    parts: dict[str, dict[str, Any]] = {}
    for target in targets:
        name, _, part = target.partition(".")
        try:
            value = read(target)
        except Fault as fault:
            faults.append(Fault(fault.message, fault.fix, target))
            continue
        if part and name != TAGS:
            parts.setdefault(name, {})[part] = value
        elif isinstance(value, PerElement):
            values[target] = [None if each is ABSENT else each for each in value]
        elif value is not ABSENT:
            values[target] = value
    for name, of_field in parts.items():
        try:
            values[name] = _objects(of_field)
        except Fault as fault:
            faults.append(Fault(fault.message, fault.fix, f"{name}.{next(iter(of_field))}"))
    return values


def _objects(parts: dict[str, Any]) -> list[dict[str, Any]]:
    """Builds a list of objects from the values of their parts.

    Lists are paired off element by element, and a single value holds for every element.
    """
    lengths = {part: len(value) for part, value in parts.items() if isinstance(value, PerElement)}
    if len(set(lengths.values())) > 1:
        counts = " and ".join(f"{count} for {part}" for part, count in lengths.items())
        raise Fault(f"the lists cannot be paired, as there are {counts}", "Give lists of one length.")
    objects = (
        {part: value[at] if isinstance(value, PerElement) else value for part, value in parts.items()}
        for at in range(max(lengths.values(), default=1))
    )
    filled = [{part: value for part, value in each.items() if not is_blank(value)} for each in objects]
    return filled if lengths else [each for each in filled if each]


def _part_names(annotation: Any) -> Iterator[str]:
    """The names of the fields of each model that a type annotation holds."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield from annotation.model_fields
    for inner in get_args(annotation):
        yield from _part_names(inner)
