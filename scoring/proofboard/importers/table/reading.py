"""Reads tables or parallel text files, and perhaps a second table to join, as a draft.

`files/tables.py` parses the files, `names.py` finds the columns that need no --map, and `mapping.py` turns a row into
an item and its gold.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.benchmark import Item, natural_order
from proofboard.files import tables
from proofboard.files.fields import as_text, one_line
from proofboard.files.json_shapes import KEY, VALUE
from proofboard.files.mapping import ID_NAMES, OUTPUT_NAMES, checked_mapping, columns_of, follow, is_blank
from proofboard.files.records import BareNA, SourceRow, format_of
from proofboard.files.tables import Table
from proofboard.importers.draft import Draft, DraftRow
from proofboard.importers.draft_checks import check_types
from proofboard.importers.table.cells import drop_na, normalise_dates, unpack_column
from proofboard.importers.table.ids import derive_ids, restore_whole_numbers
from proofboard.importers.table.mapping import FieldMapping, fields_of, without_prefix
from proofboard.importers.table.names import find_columns, usual_names
from proofboard.importers.table.recipe import Recipe
from proofboard.importers.table.runs import Runs, find_runs, merge_runs
from proofboard.importers.table.sources import ids_clash, number_rows, prefix_ids, tag_sources
from proofboard.problems import Fault, InputError, Problem, command, quoted, some
from proofboard.score.run_rows import RUN_NAMES
from proofboard.score.sources import source_names
from proofboard.tasks.abilities import Imports
from proofboard.tasks.answers.extraction import RULES, Pattern, checked_pattern, extract_answer
from proofboard.tasks.answers.rows import each_of
from proofboard.tasks.contract import AnyTask

_LINE = "line"
_GOLD_OR_SCORE = re.compile("answer|label|gold|target|correct|score|resolved|reward|passed|success", re.IGNORECASE)


@dataclass(frozen=True)
class Join:
    """A second file, whose rows are joined to those of the source that have the same key."""

    file: Path
    key: str
    """The key's path in the source."""
    other_key: str
    """The key's path in `file`."""


def read_table(
    sources: Sequence[Path],
    task: type[AnyTask],
    recipe: Recipe,
    pairs: Sequence[tuple[str, str]],
    join: Join | None = None,
    has_documents: bool = False,
    is_repeat: bool = False,
) -> Draft:
    """Reads the rows of all `sources` as one draft for `task`, with notes on what was read and what was not.

    `pairs` come from --map, and are laid over the recipe's mapping. A repeat of an earlier import reads no column that
    the earlier one did not.
    """
    fields = fields_of(task.gold_type)
    given = checked_mapping(recipe.under(pairs), fields, "items or gold")
    asked = {target.partition(".")[0] for target in given}
    wanted = set(() if is_repeat else Imports.of(task).reads_item_fields)
    unasked = {"choices", "context"} - wanted
    if "passages" in wanted:
        unasked.discard("context")
    unmapped = {name: info for name, info in fields.items() if name not in asked | unasked}
    paths = [path for path in (*given.values(), recipe.rows, join.key if join else "") if path]
    known = [*usual_names(unmapped), *(name for path in paths for name in columns_of(without_prefix(path).path))]
    if all(format_of(source) == ".parquet" for source in sources):
        # Only its known columns are read.
        known += RUN_NAMES
    parts = [tables.read_table(source, known, recipe.rows or None) for source in sources]
    joined = tables.read_table(join.file, [*columns_of(join.other_key), *known]) if join else None
    draft = Draft({}, "", [], [problem for part in [*parts, joined] if part for problem in part.problems])
    is_parallel = any(part.form == "lines" for part in parts)
    names, runs = source_names(sources), None
    try:
        if is_parallel:
            table = _parallel_table(parts)
            gold = next((name for name, info in fields.items() if info.is_required() and name != "id"), "answer")
            by_name = _parallel_mapping(len(parts), gold, given.get("question") != "")
            by_name = {target: path for target, path in by_name.items() if target in unmapped}
            draft.settings["predictions"] = {"match": "line"}
        else:
            table = Table([row for part in parts for row in part.rows], form=parts[0].form)
            by_name = find_columns(unmapped, table, joined, usual=not is_repeat)
            if not has_documents and by_name.get("documents", "documents").casefold() != "documents":
                del by_name["documents"]
            if "context" in by_name and "context" not in wanted and not _holds_lists(table, by_name["context"]):
                del by_name["context"]
            may_find_id = "id" not in by_name | given or by_name.get("id", "id").casefold() != "id"
            ids = [table.names[name] for name in ID_NAMES if name in table.names and may_find_id and not is_repeat]
            runs = _runs_in(table, by_name | given, ids, names, task)
            if runs and runs.key in ids:
                by_name["id"] = runs.key
        mapping = FieldMapping.bind(by_name | given, task.gold_type, table, joined)
        partners = _joined_rows(join, table, joined, draft) if join and joined else {}
        answers = (
            table.column(mapping.columns["answer"].path) if table.has_cells and "answer" in mapping.columns else ()
        )
        na_rows = {row for row, cell in zip(table.rows, answers, strict=False) if isinstance(cell, BareNA)}
        draft.notes += drop_na(table, {name: column.path for name, column in mapping.columns.items()})
    except InputError as error:
        raise InputError(*error.problems, *draft.problems) from None
    if table.has_cells and "context" in mapping.columns:
        unpack_column(table, mapping.columns["context"].path)
    for name in mapping.columns.keys() & {"answer", "label"}:
        table.restore_whole_numbers(mapping.columns[name].path)
    for source in table.rows:
        partner = partners.get(source, [])
        if isinstance(partner, Fault):
            row = mapping.apply(source, [])
            row.problems.append(source.problem(partner))
        else:
            row = mapping.apply(source, partner)
        if source in na_rows and "answer" not in row.gold and fields["answer"].is_required():
            row.blame(Fault("is NA, which R writes for no value", "Put it in quotes if it is text.", "answer"))
        draft.rows.append(row)
    draft.notes += normalise_dates(draft.rows, recipe.date_order)
    _extract_gold(draft.rows, recipe.extract_gold)
    for row in draft.rows:
        check_types(row, task.gold_type)
    _note_mapping(draft, mapping, sources if is_parallel else ())
    draft.notes[1:1] = _unread_columns_note(table, mapping, join.key if join else "", runs.column if runs else None)
    if runs:
        draft.rows = merge_runs(draft.rows, runs)
        draft.settings["runs"] = runs.count
        draft.notes.append(runs.note)
    are_sources = not (is_parallel or (runs and runs.are_files))
    has_sources = are_sources and (len(set(names.values())) > 1 or recipe.source_ids)
    if has_sources and (tag := tag_sources(draft.rows, names)):
        note = f"Each row has its file's name as the tag {tag}: {some(sorted(set(names.values())), 12)}."
        draft.notes.append(f"{note} The setting `average_over: {tag}` makes the files weigh the same.")
    _give_ids(draft, mapping)
    # Numbers that an earlier import gave must stay, or no entry would carry forward.
    source_ids = has_sources and _add_sources_to_ids(draft, mapping, names, recipe.source_ids, not is_repeat)
    theirs = {target: path for target, path in by_name.items() if path.casefold() != target and not is_parallel}
    join_on = f"{join.key}={join.other_key}" if join else ""
    theirs |= {name: by_name[name] for name in by_name.keys() & {"choices", "context"}}
    draft.files = recipe.model_copy(
        update={"map": theirs | given, "join_on": join_on, "source_ids": source_ids}
    ).files()
    draft.has_cells, draft.is_parallel_text = table.has_cells, is_parallel
    return draft


def _runs_in(
    table: Table, paths: Mapping[str, str], ids: Sequence[str], names: Mapping[Path, str], task: type[AnyTask]
) -> Runs | None:
    """The table's runs, by one of the columns `ids` that could be the id, or else by the mapped id or question."""
    keys = [key for key in (*ids, paths.get("id") or paths.get("question")) if key and table.has(key)]
    read = {name for path in paths.values() for name in columns_of(path)}
    spelled = (name for field, own in task.prediction_type.spellings.items() if field != "id" for name in own)
    return find_runs(table, keys, names, {*OUTPUT_NAMES, *spelled} - read)


def _parallel_table(tables: Sequence[Table]) -> Table:
    """Joins parallel text files into one table, in which line N of each belongs to item N.

    That suits a source and its translations. The columns are `line`, and `file1`, `file2` and so on.
    """
    first = tables[0]
    for table in tables:
        if table.form != "lines":
            raise InputError(Problem("is no plain text, and another source is", "Give files of one kind.", table.path))
        while len(table.rows) > 1 and not table.rows[-1].values[VALUE].strip():
            table.rows.pop()
        if len(table.rows) != len(first.rows):
            message = f"has {len(table.rows):,} lines, and {first.path.name} has {len(first.rows):,}"
            raise InputError(Problem(message, "Give each file one line for each item.", table.path))
    rows = [
        SourceRow(
            {_LINE: number} | {f"file{n}": row.values[VALUE] for n, row in enumerate(line, 1)}, first.path, number
        )
        for number, line in enumerate(zip(*(table.rows for table in tables), strict=True), 1)
    ]
    return Table(rows, form="lines")


def _parallel_mapping(files: int, gold: str, has_question: bool) -> dict[str, str]:
    """The mapping for parallel text files: the first has the questions, and each of the others an accepted answer."""
    names = [f"file{n}" for n in range(1, files + 1)]
    question = names.pop(0) if has_question and files > 1 else ""
    return {"id": _LINE, "question": question, gold: ",".join(names)}


def _holds_lists(table: Table, path: str) -> bool:
    return all(text.startswith(("[", "{")) for text in table.texts(path) if text)


def _note_mapping(draft: Draft, mapping: FieldMapping, files: Sequence[Path]) -> None:
    """Puts first among the notes which column each field was read from, and the names of any parallel `files`."""
    ordered = sorted(mapping.columns.items(), key=lambda pair: pair[0] not in Item.model_fields)
    read = ", ".join(f"{target}={column.prefix}{column.path}" for target, column in ordered)
    named = ", ".join(f"file{n} is {file.name}" for n, file in enumerate(files, 1))
    draft.notes.insert(0, f"Read {read}, where {named}." if files else f"Read {read}.")


def _unread_columns_note(table: Table, mapping: FieldMapping, *also_read: str | None) -> Iterator[str]:
    """Yields a note on the columns that were not read, which suggests one that could be a tag."""
    paths = [*filter(None, also_read), *(each.path for each in mapping.columns.values())]
    used = {name for path in paths for name in columns_of(path)}
    if unread := [spelled for name, spelled in table.names.items() if name not in used and name != KEY]:
        sizes = {name: len(set(table.texts(name))) for name in unread[:30] if name.casefold() not in OUTPUT_NAMES}
        tags = [name for name, size in sizes.items() if 1 < size <= min(30, len(table.rows) / 4)]
        tags = [name for name in tags if not _GOLD_OR_SCORE.search(name)]
        note = f"Not read: {some(unread, 12)}."
        if tags:
            option = command("--map", f"tags.{tags[0]}={tags[0]}")
            note += f" To break results down by one, pass {option}"
        yield note


def _give_ids(draft: Draft, mapping: FieldMapping) -> None:
    """Gives the rows their ids: the table's own, or else from their questions, or else by number."""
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


def _add_sources_to_ids(
    draft: Draft, mapping: FieldMapping, names: Mapping[Path, str], as_before: bool, may_renumber: bool
) -> bool:
    """Puts its source in front of each id, if the rows were numbered or their ids clash. Returns whether it did."""
    if "id" in mapping.columns:
        if not (as_before or ids_clash(draft.rows, names)):
            return False
    elif "question" not in mapping.columns and (as_before or may_renumber):
        # The order of one file of predictions for all sources, whichever order the files were given in.
        draft.source_rows.sort(key=lambda row: (natural_order(row.source.path.name), row.source.path))
        number_rows(draft.source_rows, names)
        draft.notes.append("Teams submit a folder that has a file of the same name for each source.")
    else:
        return False
    prefix_ids(draft.rows, names)
    draft.notes.append(f"Each id has its file's name in front, as in {quoted(draft.rows[0].id)}.")
    return True


def _extract_gold(rows: Sequence[DraftRow], how: str) -> None:
    """Replaces each gold answer by the part that --extract-gold picks out, where `how` is a named rule or a pattern."""
    try:
        rule = how if how in RULES or not how else Pattern(pattern=checked_pattern(how))
    except Fault as fault:
        raise InputError(Problem(fault.message, fault.fix, field="--extract-gold")) from None
    if not rule:
        return
    for row in rows:
        if not isinstance(row.gold.get("answer"), str | list):
            continue
        try:
            parts = [extract_answer(as_text(each), rule) for each in each_of(row.gold["answer"])]
            if not all(parts):
                raise Fault(f"--extract-gold finds nothing in {quoted(row.gold['answer'])}", "Correct one of the two.")
            row.gold["answer"] = parts[0] if isinstance(row.gold["answer"], str) else parts
        except Fault as fault:
            row.blame(Fault(fault.message, fault.fix, "answer"))


def _join_key(row: SourceRow, path: str) -> str:
    try:
        if is_blank(value := follow(row.values, path)):
            raise Fault("is empty", "Give it a value, as the files are joined on it.")
        return one_line(value)
    except Fault as fault:
        raise Fault(fault.message, fault.fix, path) from None


def _joined_rows(join: Join, table: Table, joined: Table, draft: Draft) -> dict[SourceRow, list[SourceRow] | Fault]:
    """For each row of the source, the rows of the second file that have its key, or else its fault."""
    table.require(join.key, "--on")
    joined.require(join.other_key, "--on")
    by_key = defaultdict(list)
    for row in joined.rows:
        try:
            by_key[_join_key(row, join.other_key)].append(row)
        except Fault as fault:
            draft.problems.append(row.problem(fault))
    partners: dict[SourceRow, list[SourceRow] | Fault] = {}
    for row in table.rows:
        try:
            if (key := _join_key(row, join.key)) not in by_key:
                message = f"{join.file.name} has no row whose {join.other_key} is {quoted(key)}"
                raise Fault(message, "Add one. Keys are compared as text.", join.key)
            partners[row] = by_key[key]
        except Fault as fault:
            partners[row] = fault
    return partners
