"""Reads the field `steps` of a system's rows. Steps are never scored, so bad ones are passed over with a note."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from proofboard.board.rows import folded
from proofboard.files import limits
from proofboard.files.fields import Listed, Text
from proofboard.files.mapping import follow, is_blank, map_row
from proofboard.files.records import SourceRow
from proofboard.problems import Fault, Problem, command, some

STEPS, SEARCH = "steps", "search"


class Step(BaseModel):
    """One call of a tool. Its other fields, such as what the tool returned, are dropped."""

    model_config = ConfigDict(extra="ignore", frozen=True, defer_build=True)

    tool: Text = Field(SEARCH, max_length=100)
    query: Text = Field("", max_length=limits.QUERY_CHARACTERS)

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, value: Any) -> Any:
        return folded(value) if isinstance(value, dict) else value

    @model_validator(mode="after")
    def _is_plain(self) -> Self:
        # A query under another name would make every search a repetition.
        if self.is_search and "query" not in self.model_fields_set:
            raise ValueError("a search has no query")
        return self

    @property
    def is_search(self) -> bool:
        return self.tool.casefold() == SEARCH


Trail = Annotated[tuple[Step, ...], Listed, Field(max_length=limits.STEPS)]
"""One row's steps, in order."""
Trails = Sequence[Mapping[str, Sequence[Step] | None]]
"""For each run, the steps of each item that has any. None stands for steps that cannot be read."""

_TRAIL: TypeAdapter[tuple[Step, ...]] = TypeAdapter(Trail, config=ConfigDict(defer_build=True))


def trails_of(rows: Sequence[tuple[str, SourceRow]], paths: Mapping[str, str]) -> dict[str, Sequence[Step] | None]:
    """Reads the steps of each item's row. `paths` lead to them whole, or to `steps.tool` and `steps.query`."""
    trails = {key: _trail_of(row, paths) for key, row in rows} if paths else {}
    return {key: trail for key, trail in trails.items() if trail != ()}


def _trail_of(row: SourceRow, paths: Mapping[str, str]) -> tuple[Step, ...] | None:
    faults: list[Fault] = []
    value = map_row(paths, lambda target: follow(row.values, paths[target]), faults).get(STEPS)
    with suppress(ValidationError):
        steps = () if is_blank(value) else _TRAIL.validate_python(value)
        # A tool under another name would make every step a search.
        names_tools = STEPS not in paths or all("tool" in step.model_fields_set for step in steps)
        if names_tools and not faults:
            return steps
    return None


def step_notes(trails: Trails, column: str, path: Path) -> Iterator[Problem]:
    """A note on the rows whose steps cannot be read, and one if no step is a search."""
    if unread := [key for run in trails for key, trail in run.items() if trail is None]:
        message = f"is no list of {{tool, query}} for {some(list(dict.fromkeys(unread)))}, whose steps are left out"
        names = command("--map", "steps.tool=PATH", "--map", "steps.query=PATH")
        fix = (
            f"For other names, pass {names}. A row may have {limits.STEPS:,} steps, and a query "
            f"{limits.QUERY_CHARACTERS:,} characters."
        )
        yield Problem(message, fix, path, None, column)
    steps = [step for run in trails for trail in run.values() for step in trail or ()]
    if steps and not any(step.is_search for step in steps):
        message = f"has no search, as its tools are {some(sorted({step.tool for step in steps}))}"
        yield Problem(message, f'Only a step whose tool is "{SEARCH}" counts as one.', path, None, column)
