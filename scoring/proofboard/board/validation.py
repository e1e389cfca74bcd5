"""Pydantic's errors as faults that name the field and the fix."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from proofboard.problems import Fault, quoted, suggestion

Location = tuple[str | int, ...]


def field_name(location: Location) -> str:
    """("citations", 0, "box") as citations[0].box."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


@cache
def _descriptions(model: type[BaseModel]) -> dict[str, str]:
    """What each field of a model, and of the models inside it, is for."""
    schema: dict[str, Any] = model.model_json_schema()
    return {
        name: field.get("description", "")
        for part in [*schema.get("$defs", {}).values(), schema]
        for name, field in part.get("properties", {}).items()
    }


def faults(error: ValidationError, model: type[BaseModel]) -> Iterator[tuple[Location, Fault]]:
    descriptions = _descriptions(model)
    for detail in error.errors():
        location = detail["loc"]
        name = next((part for part in reversed(location) if isinstance(part, str)), "")
        wanted = descriptions.get(name) or "a value of the right kind"
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, Fault):
            message, fix = cause.message, cause.fix
        elif detail["type"] == "extra_forbidden":
            message, fix = "is not a known key", suggestion(name, set(descriptions) - {name})
        elif detail["type"] == "missing":
            message, fix = "is missing", f"Give {wanted}."
        else:
            rule = "should hold keys and values" if detail["type"] == "model_type" else detail["msg"]
            message, fix = f"{quoted(detail['input'])} {rule.removeprefix('Input ')}", f"Give {wanted}."
        yield location, Fault(message, fix, field_name(location) or None)
