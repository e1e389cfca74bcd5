"""Tables, and perhaps a second one to join, as a draft."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.benchmark import Item
from proofboard.files import tables
from proofboard.files.fields import as_text, one_line
from proofboard.files.json_shapes import KEY
from proofboard.files.mapping import OUTPUT_NAMES, checked_mapping, columns_of, follow, is_blank
from proofboard.files.records import BareNA, SourceRow
from proofboard.files.tables import Table
from proofboard.importers.draft import Draft, DraftRow
from proofboard.importers.draft_checks import check_types
from proofboard.importers.table import parallel
from proofboard.importers.table.cells import drop_na, settle_dates, unpack_column
from proofboard.importers.table.ids import derive_ids, restore_whole_numbers
from proofboard.importers.table.mapping import FieldMapping, fields_of, without_prefix
from proofboard.importers.table.names import found_columns, usual_names
from proofboard.importers.table.recipe import Recipe
from proofboard.problems import Fault, InputError, Problem, command, quoted, some
from proofboard.tasks.abilities import Imports
from proofboard.tasks.answers.extraction import RULES, Pattern, checked_pattern, extracted
from proofboard.tasks.answers.metrics import each_of
from proofboard.tasks.contract import AnyTask


@dataclass(frozen=True)
class Join:
    file: Path
    key: str
    """Its path in the source."""
    other_key: str


def read_table(
    sources: Sequence[Path],
    task: type[AnyTask],
    recipe: Recipe,
    pairs: Sequence[tuple[str, str]],
    join: Join | None = None,
    has_documents: bool = False,
    is_repeat: bool = False,
) -> Draft:
    """`pairs` are laid over the recipe's mapping. A repeat of an earlier import reads no column that it did not."""
    fields = fields_of(task.gold_type)
    given = checked_mapping(recipe.under(pairs), fields, "items or gold")
    asked = {target.partition(".")[0] for target in given}
    wanted = set(() if is_repeat else Imports.of(task).reads_item_fields)
    unasked = {"choices", "context"} - wanted - ({"context"} if "passages" in wanted else set())
    unmapped = {name: info for name, info in fields.items() if name not in asked | unasked}
    paths = [path for path in (*given.values(), recipe.rows, join.key if join else "") if path]
    known = [*usual_names(unmapped), *(name for path in paths for name in columns_of(without_prefix(path).path))]
    parts = [tables.read_table(source, known, recipe.rows or None) for source in sources]
    joined = tables.read_table(join.file, [*columns_of(join.other_key), *known]) if join else None
    draft = Draft({}, "", [], [problem for part in [*parts, joined] if part for problem in part.problems])
    try:
        if is_parallel := any(part.form == "lines" for part in parts):
            table = parallel.side_by_side(parts)
            gold = next((name for name, info in fields.items() if info.is_required() and name != "id"), "answer")
            found = parallel.usual_mapping(len(parts), gold, given.get("question") != "")
            found = {target: path for target, path in found.items() if target in unmapped}
            draft.settings["predictions"] = {"match": "line"}
        else:
            table = Table([row for part in parts for row in part.rows], form=parts[0].form)
            found = found_columns(unmapped, table, joined, usual=not is_repeat)
            if not has_documents and found.get("documents", "documents").casefold() != "documents":
                del found["documents"]
            if "context" in found and "context" not in wanted and not _holds_lists(table, found["context"]):
                del found["context"]
        mapping = FieldMapping.bind(found | given, task.gold_type, table, joined)
        partners = _partners(join, table, joined, draft) if join and joined else {}
        answers = (
            table.column(mapping.columns["answer"].path) if table.has_cells and "answer" in mapping.columns else ()
        )
        bare = {row for row, cell in zip(table.rows, answers, strict=False) if isinstance(cell, BareNA)}
        draft.notes += drop_na(table, {name: column.path for name, column in mapping.columns.items()})
    except InputError as error:
        raise InputError(*error.problems, *draft.problems) from None
    if table.has_cells and "context" in mapping.columns:
        unpack_column(table, mapping.columns["context"].path)
    for name in mapping.columns.keys() & {"answer", "label"}:
        table.restore_whole_numbers(mapping.columns[name].path)
    for source in table.rows:
        partner = partners.get(source, [])
        row = mapping.apply(source, [] if isinstance(partner, Fault) else partner)
        row.problems += [source.problem(partner)] if isinstance(partner, Fault) else []
        if source in bare and "answer" not in row.gold and fields["answer"].is_required():
            row.blame(Fault("is NA, which R writes for no value", "Put it in quotes if it is text.", "answer"))
        draft.rows.append(row)
    draft.notes += settle_dates(draft.rows, recipe.date_order)
    _extract_gold(draft.rows, recipe.extract_gold)
    for row in draft.rows:
        check_types(row, task.gold_type)
    _report(draft, mapping, sources if is_parallel else ())
    draft.notes[1:1] = _unread(table, mapping, join.key if join else "")
    _give_ids(draft, mapping)
    theirs = {target: path for target, path in found.items() if path.casefold() != target and not is_parallel}
    join_on = f"{join.key}={join.other_key}" if join else ""
    theirs |= {name: found[name] for name in found.keys() & {"choices", "context"}}
    draft.files = recipe.model_copy(update={"map": theirs | given, "join_on": join_on}).files()
    draft.has_cells, draft.is_parallel_text = table.has_cells, is_parallel
    return draft


def _holds_lists(table: Table, path: str) -> bool:
    return all(text.startswith(("[", "{")) for text in table.texts(path) if text)


def _report(draft: Draft, mapping: FieldMapping, files: Sequence[Path]) -> None:
    ordered = sorted(mapping.columns.items(), key=lambda pair: pair[0] not in Item.model_fields)
    read = ", ".join(f"{target}={column.prefix}{column.path}" for target, column in ordered)
    named = ", ".join(f"file{n} is {file.name}" for n, file in enumerate(files, 1))
    draft.notes.insert(0, f"Read {read}{f', where {named}' * bool(files)}.")


def _unread(table: Table, mapping: FieldMapping, key: str) -> Iterator[str]:
    used = {name for path in (key, *(each.path for each in mapping.columns.values())) for name in columns_of(path)}
    if unread := [spelled for name, spelled in table.names.items() if name not in used and name != KEY]:
        sizes = {name: len(set(table.texts(name))) for name in unread[:30] if name.casefold() not in OUTPUT_NAMES}
        tags = [name for name, size in sizes.items() if 1 < size <= min(30, len(table.rows) / 4)]
        tags = [name for name in tags if not re.search("answer|label|gold|target|correct", name, re.IGNORECASE)]
        option = tags and command("--map", f"tags.{tags[0]}={tags[0]}")
        hint = f" To break results down by one, pass {option}" if tags else ""
        yield f"Not read: {some(unread, 12)}.{hint}"


def _give_ids(draft: Draft, mapping: FieldMapping) -> None:
    draft.source_rows = list(draft.rows)
    if "id" in mapping.columns:
        restore_whole_numbers(draft.rows, draft.notes)
    elif "question" in mapping.columns:
        draft.notes.append("The ids are derived from the questions.")
        draft.rows = derive_ids(draft.rows, draft.notes)
    else:
        draft.notes.append("The rows have no id and no question, so they are numbered, and matched by line.")
        draft.settings["predictions"] = {"match": "line"}
        for number, row in enumerate(draft.rows, 1):
            row.id = str(number)


def _extract_gold(rows: Sequence[DraftRow], how: str) -> None:
    try:
        rule = how if how in RULES or not how else Pattern(pattern=checked_pattern(how))
    except Fault as fault:
        raise InputError(Problem(fault.message, fault.fix, field="--extract-gold")) from None
    for row in (row for row in rows if rule and isinstance(row.gold.get("answer"), str | list)):
        try:
            if not all(parts := [extracted(as_text(each), rule) for each in each_of(row.gold["answer"])]):
                raise Fault(f"--extract-gold finds nothing in {quoted(row.gold['answer'])}", "Correct one of the two.")
            row.gold["answer"] = parts[0] if isinstance(row.gold["answer"], str) else parts
        except Fault as fault:
            row.blame(Fault(fault.message, fault.fix, "answer"))


def _key(row: SourceRow, path: str) -> str:
    try:
        if is_blank(value := follow(row.values, path)):
            raise Fault("is empty", "Give it a value, as the files are joined on it.")
        return one_line(value)
    except Fault as fault:
        raise Fault(fault.message, fault.fix, path) from None


def _partners(join: Join, table: Table, joined: Table, draft: Draft) -> dict[SourceRow, list[SourceRow] | Fault]:
    """For each row, those of the second file that have its key."""
    table.require(join.key, "--on")
    joined.require(join.other_key, "--on")
    by_key = defaultdict(list)
    for row in joined.rows:
        try:
            by_key[_key(row, join.other_key)].append(row)
        except Fault as fault:
            draft.problems.append(row.problem(fault))
    partners: dict[SourceRow, list[SourceRow] | Fault] = {}
    for row in table.rows:
        try:
            if (key := _key(row, join.key)) not in by_key:
                message = f"{join.file.name} has no row whose {join.other_key} is {quoted(key)}"
                raise Fault(message, "Add one. Keys are compared as text.", join.key)
            partners[row] = by_key[key]
        except Fault as fault:
            partners[row] = fault
    return partners
