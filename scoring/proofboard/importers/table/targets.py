"""The fields that a mapping can fill: those of an item, and those of the task's gold."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from pydantic import BaseModel

from proofboard.board.benchmark import Item
from proofboard.board.rows import Row
from proofboard.problems import Problem, quoted, refuse, suggestion

TAGS = "tags"


def fields_of(gold_type: type[Row]) -> dict[str, Any]:
    return {**Item.model_fields, **gold_type.model_fields}


def target_of(given: str) -> str:
    return given.replace("[]", "")


def checked_mapping(pairs: Iterable[tuple[str, str]], gold_type: type[Row]) -> dict[str, str]:
    """Paths by target. A target is a field, `tags.NAME`, or `FIELD.PART` for a list of objects."""
    fields = fields_of(gold_type)
    parts = {name: [f"{name}.{part}" for part in _parts(info.annotation)] for name, info in fields.items()}
    known = [*fields, f"{TAGS}.NAME", *(part for some in parts.values() for part in some)]
    mapping: dict[str, str] = {}
    problems = []
    for given, path in pairs:
        target = target_of(given)
        name, _, part = target.partition(".")
        is_tag = name == TAGS and bool(part)
        if not (is_tag or target in known):
            message, fix = "is not a field of this task's items or gold", suggestion(target, known)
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


def _parts(annotation: Any) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield from annotation.model_fields
    for inner in get_args(annotation):
        yield from _parts(inner)
