"""The keys of the files that users write, from the models that read them."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from manual.markdown import either, prose, table
from proofboard.board.documents.manifest import Listing
from proofboard.board.layout import BoardSettings
from proofboard.board.reported import Reported
from proofboard.board.service_settings import ChatModel
from proofboard.board.settings import BenchmarkSettings
from proofboard.board.submission import Submission
from proofboard.observers.links.settings import LinkSettings
from proofboard.suites.suite import MemberSettings, SuiteSettings
from proofboard.versions.audit.acceptances import Acceptance

MODELS: dict[str, type[BaseModel]] = {
    "benchmark": BenchmarkSettings,
    "model": ChatModel,
    "suite": SuiteSettings,
    "member": MemberSettings,
    "submission": Submission,
    "board": BoardSettings,
    "manifest": Listing,
    "reported": Reported,
    "acceptance": Acceptance,
    "links": LinkSettings,
}

_BY_DEFAULT = "; by default, "
"""What follows this in a description is a default that is worked out, and so has no value to show."""


def settings(name: str, *keys: str) -> str:
    """Those keys of one of `MODELS`, or else all."""
    return keys_of(MODELS[name], *keys)


def keys_of(model: type[BaseModel], *keys: str, heading: str = "Key") -> str:
    rows = (row for key in keys or model.model_fields for row in _rows(key, model.model_fields[key]))
    return table([heading, "Default", "Meaning"], rows)


def _rows(key: str, field: FieldInfo) -> Iterator[list[str]]:
    if isinstance(field.default, BaseModel):
        for name, inner in type(field.default).model_fields.items():
            yield from _rows(f"{key}.{name}", inner)
        return
    meaning, _, worked_out = prose(field.description or "").partition(_BY_DEFAULT)
    if choices := _choices(field.annotation):
        meaning += f": {either(choices)}"
    default = "required" if field.is_required() else worked_out or _shown(field.default)
    yield [f"`{key}`", default, meaning[:1].upper() + meaning[1:]]


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for inner in get_args(annotation) for choice in _choices(inner)]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return f"`{str(value).lower()}`"
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    return f"`{value}`" if value else ""
