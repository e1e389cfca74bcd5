"""The mapping from a table's columns to the fields of items and gold: checked against the files, and applied to a row.

A target is our name for a field, and a path says where the table has it. The syntax of `--map` is in
`files/mapping.py`, and `names.py` finds the columns that need none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from proofboard.board.benchmark import Item
from proofboard.board.rows import Row
from proofboard.files.fields import as_list, as_text, one_line
from proofboard.files.mapping import TAGS, follow, is_blank, map_row
from proofboard.files.records import SourceRow
from proofboard.files.tables import Table
from proofboard.importers.draft import DraftRow, FieldOrigin
from proofboard.problems import Fault, Problem, quoted, refuse, some, suggestion

JOINED, EACH_JOINED = "join.", "join[]."

_NO_QUESTION = "It is read as the question. Fill it in, or name another column with --map question=PATH."


class Column(NamedTuple):
    """A path in the source, or in the file that is joined to it."""

    path: str
    prefix: str = ""
    """Empty for the source itself, else `JOINED` or `EACH_JOINED`."""


def without_prefix(path: str) -> Column:
    """Splits a path into its prefix for the joined file, if it has one, and the rest."""
    prefix = next((prefix for prefix in (JOINED, EACH_JOINED) if path.startswith(prefix)), "")
    return Column(path.removeprefix(prefix), prefix)


def fields_of(gold_type: type[Row]) -> dict[str, FieldInfo]:
    """The fields that a column can be mapped to: those of an item and of the task's gold."""
    return {**Item.model_fields, **gold_type.model_fields}


@dataclass(frozen=True)
class FieldMapping:
    """The column that each field of an item or its gold is read from."""

    columns: dict[str, Column]
    """By target, such as `question` or `tags.topic`."""

    @classmethod
    def bind(cls, paths: dict[str, str], gold_type: type[Row], table: Table, joined: Table | None) -> "FieldMapping":
        """Finds each target's column, and refuses a mapping that lacks a needed field or puts gold into the items.

        `paths` has the path of each target, or an empty one for a field that is not to be read.
        """

        def find(path: str) -> Column | None:
            if table.has(path):
                return Column(path)
            inner, prefix = without_prefix(path)
            return Column(inner, prefix or JOINED) if joined and joined.has(inner) else None

        known = [*table.paths, *(JOINED + path for path in (joined.paths if joined else ()))]
        columns = {target: column for target, path in paths.items() if path and (column := find(path))}
        problems = [
            Problem(f"no row has {quoted(path)}", suggestion(path, known), table.path, field=f"--map {target}")
            for target, path in paths.items()
            if path and target not in columns
        ]
        mapped_fields = {target.partition(".")[0] for target, path in paths.items() if path}
        for name, info in fields_of(gold_type).items():
            is_needed = info.is_required() or (name == "question" and name not in paths)
            if name != "id" and is_needed and name not in mapped_fields:
                none = " If the items have none, pass --map question=." if name == "question" else ""
                fix = f"Pass --map {name}=PATH for {info.description}.{none} There are {some(known, 20)}."
                problems.append(Problem("no column has this name", fix, table.path, field=name))
        refuse([*problems, *_leaks(columns, gold_type)])
        return cls(columns)

    def apply(self, source: SourceRow, joined: Sequence[SourceRow]) -> DraftRow:
        """Makes a draft's row from a row of the source and those joined to it, and blames it for any fault."""
        origins = {
            name: FieldOrigin(joined if each.prefix else [source], each.path) for name, each in self.columns.items()
        }
        row = DraftRow(source, origins={name: origin for name, origin in origins.items() if origin.rows})

        def read(target: str) -> Any:
            return _read(row.origins[target], each=self.columns[target].prefix == EACH_JOINED)

        faults: list[Fault] = []
        values = map_row(row.origins, read, faults)
        if "id" in row.origins and not any(fault.field == "id" for fault in faults):
            values.setdefault("id", None)
        for target, value in values.items():
            name, _, tag = target.partition(".")
            try:
                if name == "id":
                    row.id = _id(value)
                elif tag and not is_blank(value):
                    row.item.setdefault(TAGS, {})[tag] = [as_text(each) for each in as_list(value) if as_text(each)]
                elif not is_blank(value):
                    # A choice is known by its position, so a blank one keeps its place.
                    if isinstance(value, list) and name != "choices":
                        value = [each for each in value if not is_blank(each)]
                    if name in Item.model_fields:
                        row.item[name] = value
                    else:
                        row.gold[name] = value
            except Fault as fault:
                faults.append(Fault(fault.message, fault.fix, target))
        if "question" in row.origins and "question" not in {*row.item, *(fault.field for fault in faults)}:
            faults.append(Fault("is missing", _NO_QUESTION, "question"))
        for each in faults:
            row.blame(each)
        return row


def _id(value: Any) -> str:
    text = "" if is_blank(value) else one_line(value)
    if not text:
        raise Fault("is empty", "Give every row an id, or pass --map id= to derive them from the questions.")
    return text


def _read(origin: FieldOrigin, each: bool) -> Any:
    """A field's value in its rows: a list of all if `each`, and else the one value on which they must agree."""
    if each:
        return follow([row.values for row in origin.rows], f"[].{origin.path}")
    first, *others = (follow(row.values, origin.path) for row in origin.rows)
    if differing := [row for row, other in zip(origin.rows[1:], others, strict=True) if other != first]:
        fix = f"Keep one row for each key, or map {EACH_JOINED}{origin.path} to take them all as a list."
        raise Fault(f"has another value for the same key on {differing[0].place}", fix)
    return first


def _leaks(columns: dict[str, Column], gold_type: type[Row]) -> Iterator[Problem]:
    """A problem for each column of gold that is also mapped to tags, choices or context, which teams see."""
    gold = {column: target for target, column in columns.items() if target in gold_type.model_fields and target != "id"}
    for target, column in columns.items():
        if target.startswith((f"{TAGS}.", "choices", "context")) and column in gold and gold[column] != "clues":
            message = f"would give teams the gold {gold[column]}, as it is part of the items"
            yield Problem(message, "Remove it. --stratify takes gold fields as they are.", field=f"--map {target}")
