"""Turns pydantic's errors into faults that name the field and the fix.

The fix is made from the field's `description`, which must therefore fit into "Give ...".
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from proofboard.files import limits
from proofboard.problems import Fault, InputError, quoted, suggestion

Location = tuple[str | int, ...]
ModelT = TypeVar("ModelT", bound=BaseModel)

MISSING = "is missing"


def field_name(location: Location) -> str:
    """Writes a location such as ("citations", 0, "box") as citations[0].box."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


@cache
def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()


@cache
def _descriptions(model: type[BaseModel]) -> dict[str, str]:
    """What each field of a model, and of the models inside it, is for."""
    schema = _schema(model)
    return {
        name: field.get("description", "")
        for part in [*schema.get("$defs", {}).values(), schema]
        for name, field in part.get("properties", {}).items()
    }


def validated(model: type[ModelT], values: Mapping[str, Any]) -> ModelT:
    """Validates settings that came from the command line, and whose problems so have no file or line."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise InputError(*(fault.at(None) for _, fault in faults(error, model))) from None


def faults(error: ValidationError, model: type[BaseModel]) -> Iterator[tuple[Location, Fault]]:
    """Each of the errors from validating `model` as a fault, with its location in the input."""
    descriptions = _descriptions(model)
    for detail in error.errors(include_url=False)[: limits.BAD_ROWS]:
        location = detail["loc"]
        name = next((part for part in reversed(location) if isinstance(part, str)), "")
        wanted = descriptions.get(name) or "a value of the right kind"
        cause = detail.get("ctx", {}).get("error")
        if isinstance(cause, Fault):
            message, fix = cause.message, cause.fix
        elif detail["type"] == "extra_forbidden":
            known = _schema(model)["properties"] if len(location) == 1 else descriptions
            message, fix = "is not a known key", suggestion(name, set(known) - {name})
        elif detail["type"] == "missing":
            message, fix = MISSING, f"Give {wanted}."
        else:
            rule = "should hold keys and values" if detail["type"] == "model_type" else detail["msg"]
            message, fix = f"{quoted(detail['input'])} {rule.removeprefix('Input ')}", f"Give {wanted}."
        yield location, Fault(message, fix, field_name(location) or None)
