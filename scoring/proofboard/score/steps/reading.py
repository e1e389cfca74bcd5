"""Reads the field `steps` of a system's rows. Steps are never scored, so bad ones are passed over with a note."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from proofboard.board.rows import folded
from proofboard.files import limits
from proofboard.files.fields import as_list, as_text
from proofboard.files.mapping import PerElement, follow, is_blank, map_row
from proofboard.files.records import SourceRow
from proofboard.problems import Fault, Problem, command, quoted, some

STEPS, SEARCH = "steps", "search"

_NAME_THEM = (
    f"Name its parts, as with {command('--map', 'steps.tool=trace[].tool', '--map', 'steps.query=trace[].args.q')}"
)


class Step(BaseModel):
    """One call of a tool. Its other fields, such as what the tool returned, are dropped."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    tool: str
    query: str

    @property
    def is_search(self) -> bool:
        return self.tool.casefold() == SEARCH


Trails = Sequence[Mapping[str, Sequence[Step]]]
"""For each run, the steps of each item that has any."""


def trails_of(
    rows: Sequence[tuple[str, SourceRow]], paths: Mapping[str, str], unread: dict[str, Fault]
) -> dict[str, Sequence[Step]]:
    """Reads the steps of each item's row, and notes in `unread` why some cannot be read.

    `paths` lead to the steps whole, or to `steps.tool` and `steps.query`.
    """
    trails: dict[str, Sequence[Step]] = {}
    for key, row in rows if paths else ():
        try:
            if steps := _trail_of(row, paths):
                trails[key] = steps
        except Fault as fault:
            unread.setdefault(key, fault)
    return trails


def _trail_of(row: SourceRow, paths: Mapping[str, str]) -> list[Step]:
    def read(target: str) -> Any:
        value = follow(row.values, paths[target])
        is_list = isinstance(value, list) or (isinstance(value, str) and value.lstrip().startswith("["))
        return PerElement(as_list(value)) if is_list else value

    faults: list[Fault] = []
    given = map_row(paths, read, faults).get(STEPS)
    if faults:
        raise faults[0]
    listed = [] if is_blank(given) else as_list(given)
    if len(listed) > limits.STEPS:
        raise Fault(f"there are more than {limits.STEPS:,}, which is the limit", "Give only the searches.")
    default = SEARCH if paths.keys() == {f"{STEPS}.query"} else ""
    steps = [step for each in listed if (step := _step_of(each, default))]
    if any(listed) and not steps:
        raise Fault('no step has a "tool"', _NAME_THEM)
    return steps


def _step_of(value: Any, default_tool: str) -> Step | None:
    """One element of a trace as a step, or None if it calls no tool, as a thought or a message does not."""
    if not isinstance(value, dict):
        raise Fault(
            f"{quoted(value)} is no {{tool, query}}",
            f"For a list of queries, pass --map steps.query=PATH. {_NAME_THEM}",
        )
    fields = folded(value)
    tool, query = fields.get("tool"), fields.get("query")
    if is_blank(tool) and is_blank(query):
        return None
    # A tool under another name would make every step a search, and a query under one every move a repetition.
    if not (tool := as_text(tool) or default_tool):
        raise Fault('a step has a "query" and no "tool"', _NAME_THEM)
    text = as_text(json.dumps(query, ensure_ascii=False, default=str) if isinstance(query, dict | list) else query)
    step = Step(tool=tool[: limits.NAME_CHARACTERS], query=text[: limits.QUERY_CHARACTERS])
    if step.is_search and (query is None or isinstance(query, list) or (text.startswith("{") and text.endswith("}"))):
        raise Fault(
            f"the query of a search is {quoted(query) if text else 'missing'}, and must be one text", _NAME_THEM
        )
    if step.is_search and len(text) > limits.QUERY_CHARACTERS:
        raise Fault(f"a query has more than {limits.QUERY_CHARACTERS:,} characters, which is the limit", "Shorten it.")
    return step


def step_notes(trails: Trails, unread: Mapping[str, Fault], column: str, path: Path) -> Iterator[Problem]:
    """A note on the rows whose steps cannot be read, with the first one's cause, and one if no step is a search."""
    if unread:
        fault = next(iter(unread.values()))
        yield Problem(f"the steps of {some(list(unread))} are left out: {fault.message}", fault.fix, path, None, column)
    steps = [step for run in trails for trail in run.values() for step in trail]
    if steps and not any(step.is_search for step in steps):
        message = f"has no search, as its tools are {some(sorted({step.tool for step in steps}))}"
        yield Problem(message, f'If one of them is a search, call it "{SEARCH}" in the file.', path, None, column)
