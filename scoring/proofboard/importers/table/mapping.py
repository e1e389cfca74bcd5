"""A mapping, checked against the files and applied to a row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from proofboard.board.benchmark import Item
from proofboard.board.fields import as_list, as_text, one_line
from proofboard.board.rows import Row
from proofboard.importers.draft import DraftRow, Origin
from proofboard.importers.source import SourceRow
from proofboard.importers.table.paths import Spread, follow, is_blank, occurs, paths_in
from proofboard.importers.table.targets import TAGS, fields_of
from proofboard.problems import Fault, Problem, quoted, refuse, some, suggestion

JOINED, EACH_JOINED = "join.", "join[]."

_ROWS_TO_SUGGEST_FROM = 200


class Column(NamedTuple):
    path: str
    prefix: str = ""
    """Empty for the source itself, else `JOINED` or `EACH_JOINED`."""


def without_prefix(path: str) -> Column:
    prefix = next((prefix for prefix in (JOINED, EACH_JOINED) if path.startswith(prefix)), "")
    return Column(path.removeprefix(prefix), prefix)


def paths_of(rows: Sequence[SourceRow]) -> set[str]:
    return {path for row in rows[:_ROWS_TO_SUGGEST_FROM] for path in paths_in(row.values)}


@dataclass(frozen=True)
class FieldMapping:
    columns: dict[str, Column]
    """By target."""

    @classmethod
    def bind(
        cls, given: dict[str, str], gold_type: type[Row], rows: Sequence[SourceRow], joined: Sequence[SourceRow]
    ) -> "FieldMapping":
        """A field that is not mapped is read from the column of its own name, if there is one."""

        def find(path: str) -> Column | None:
            if any(occurs(row.values, path) for row in rows):
                return Column(path)
            inner, prefix = without_prefix(path)
            return Column(inner, prefix or JOINED) if any(occurs(row.values, inner) for row in joined) else None

        def known() -> set[str]:
            return paths_of(rows) | {JOINED + path for path in paths_of(joined)}

        fields, mapped = fields_of(gold_type), {target.partition(".")[0] for target in given}
        paths = {name: name for name in fields if name not in mapped} | given
        columns = {target: column for target, path in paths.items() if path and (column := find(path))}
        problems = []
        for target, path in paths.items():
            if target in columns:
                continue
            if given.get(target):
                message, fix = f"no row has {quoted(path)}", suggestion(path, known())
                problems.append(Problem(message, fix, rows[0].path, field=f"--map {target}"))
            elif target != "id" and target in fields and fields[target].is_required():
                fix = (
                    f"Pass --map {target}=PATH for {fields[target].description}. There are {some(sorted(known()), 20)}."
                )
                problems.append(Problem("no column has this name", fix, rows[0].path, field=target))
        refuse([*problems, *_leaks(columns, gold_type)])
        return cls(columns)

    def apply(self, source: SourceRow, joined: Sequence[SourceRow]) -> DraftRow:
        origins = {name: Origin(joined if each.prefix else [source], each.path) for name, each in self.columns.items()}
        row = DraftRow(source, origins={name: origin for name, origin in origins.items() if origin.rows})
        values: dict[str, Any] = {}
        parts: dict[str, dict[str, Any]] = {}
        for target, origin in row.origins.items():
            name, _, part = target.partition(".")
            try:
                value = _read(origin, each=self.columns[target].prefix == EACH_JOINED)
                if part and name != TAGS:
                    parts.setdefault(name, {})[part] = value
                    continue
                if isinstance(value, Spread):
                    value = [each for each in value if not is_blank(each)]
                if name == "id":
                    row.id = _id(value)
                elif is_blank(value):
                    continue
                elif part:
                    values.setdefault(TAGS, {})[part] = [as_text(each) for each in as_list(value)]
                else:
                    values[name] = value
            except Fault as fault:
                row.blame(Fault(fault.message, fault.fix, target))
        for name, of_field in parts.items():
            try:
                values[name] = _objects(of_field)
            except Fault as fault:
                row.blame(Fault(fault.message, fault.fix, f"{name}.{next(iter(of_field))}"))
        row.item = {name: value for name, value in values.items() if name in Item.model_fields}
        row.gold = {name: value for name, value in values.items() if name not in Item.model_fields}
        return row


def _id(value: Any) -> str:
    if not (text := "" if is_blank(value) else one_line(value)):
        raise Fault("is empty", "Give every row an id, or pass --map id= to derive them from the questions.")
    return text


def _read(origin: Origin, each: bool) -> Any:
    if each:
        return follow([row.values for row in origin.rows], f"[].{origin.path}")
    first, *others = (follow(row.values, origin.path) for row in origin.rows)
    if differing := [row for row, other in zip(origin.rows[1:], others, strict=True) if other != first]:
        fix = f"Keep one row for each key, or map {EACH_JOINED}{origin.path} to take them all as a list."
        raise Fault(f"has another value for the same key on {differing[0].place}", fix)
    return first


def _objects(parts: dict[str, Any]) -> list[dict[str, Any]]:
    """Lists are paired off element by element, and a single value holds for every element."""
    lengths = {part: len(value) for part, value in parts.items() if isinstance(value, Spread)}
    if len(set(lengths.values())) > 1:
        counts = " and ".join(f"{count} for {part}" for part, count in lengths.items())
        raise Fault(f"the lists cannot be paired, as there are {counts}", "Give lists of one length.")
    objects = (
        {part: value[at] if isinstance(value, Spread) else value for part, value in parts.items()}
        for at in range(max(lengths.values(), default=1))
    )
    filled = [{part: value for part, value in each.items() if not is_blank(value)} for each in objects]
    return [each for each in filled if each or lengths]


def _leaks(columns: dict[str, Column], gold_type: type[Row]) -> Iterator[Problem]:
    gold = {column: target for target, column in columns.items() if target in gold_type.model_fields and target != "id"}
    for target, column in columns.items():
        if target.startswith(f"{TAGS}.") and column in gold:
            message = f"would give teams the gold {gold[column]}, as tags are part of the items"
            yield Problem(message, "Remove it. --stratify takes gold fields as they are.", field=f"--map {target}")
