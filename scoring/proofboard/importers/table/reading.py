"""Tables, and perhaps a second one to join, as a draft."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.fields import as_list, one_line
from proofboard.importers.checking import check_types
from proofboard.importers.copies import copy_of, files_in
from proofboard.importers.draft import Draft, DraftRow
from proofboard.importers.source import SourceRow, read_source
from proofboard.importers.table.ids import derive_ids, restore_whole_numbers
from proofboard.importers.table.mapping import FieldMapping, paths_of, without_prefix
from proofboard.importers.table.paths import columns_of, follow, is_blank, occurs
from proofboard.importers.table.recipe import Recipe
from proofboard.importers.table.targets import checked_mapping, fields_of
from proofboard.problems import Fault, InputError, Problem, quoted, suggester, suggestion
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
    pairs: Iterable[tuple[str, str]],
    join: Join | None = None,
    rows_at: str | None = None,
    documents: Path | None = None,
) -> Draft:
    given = checked_mapping(pairs, task.gold_type)
    paths = [*given.values(), *fields_of(task.gold_type), rows_at, join.key if join else None]
    used = [path for path in paths if path]
    recipe = Recipe(map=given, rows=rows_at or "", join_on=f"{join.key}={join.other_key}" if join else "")
    draft = Draft({"task": task.name}, "", [], files=recipe.files())
    rows = [row for source in sources for row in _rows(source, used, draft, rows_at)]
    joined = _rows(join.file, [join.other_key, *(without_prefix(path).path for path in used)], draft) if join else []
    try:
        mapping = FieldMapping.bind(given, task.gold_type, rows, joined)
        partners = _partners(join, rows, joined, draft) if join else {}
    except InputError as error:
        raise InputError(*error.problems, *draft.problems) from None
    for source in rows:
        found = partners.get(source, [])
        row = mapping.apply(source, [] if isinstance(found, Fault) else found)
        if isinstance(found, Fault):
            row.problems.append(source.problem(found))
        check_types(row, task.gold_type)
        draft.rows.append(row)
    read = (f"{target}={column.prefix}{column.path}" for target, column in mapping.columns.items())
    draft.notes.append(f"Read {', '.join(read)}.")
    if "id" in mapping.columns:
        restore_whole_numbers(draft.rows, draft.notes)
    else:
        draft.notes.append("The ids are derived from the questions.")
        draft.rows = derive_ids(draft.rows, draft.notes)
    if documents:
        _find_documents(draft, documents)
    return draft


def _rows(path: Path, used: Iterable[str], draft: Draft, rows_at: str | None = None) -> list[SourceRow]:
    rows, problems = read_source(path, list(dict.fromkeys(name for each in used for name in columns_of(each))))
    if not rows:
        raise InputError(*problems)
    draft.problems += problems
    if rows_at is None:
        lists = [key for key, value in rows[0].values.items() if isinstance(value, list) and len(value) > 1]
        if len(rows) == 1 and lists and all(isinstance(value, list | dict) for value in rows[0].values.values()):
            raise InputError(
                Problem("holds one object, and no rows", f"Name its list of rows: --rows {lists[0]}", path)
            )
        return rows
    _require(rows, rows_at, "--rows")
    inner = [(row, each) for row in rows for each in _elements(row, rows_at)]
    if not inner:
        raise InputError(Problem("holds no rows", "Check that the export finished.", path, field=rows_at))
    return [SourceRow(each, path, row.line, number) for number, (row, each) in enumerate(inner, 1)]


def _elements(row: SourceRow, path: str) -> Iterator[dict[str, object]]:
    try:
        for each in [] if is_blank(found := follow(row.values, path)) else as_list(found):
            if not isinstance(each, dict):
                raise Fault(f"expected an object, found {quoted(each)}", "Give --rows the path of a list of objects.")
            yield each
    except Fault as fault:
        raise InputError(row.problem(Fault(fault.message, fault.fix, path))) from None


def _require(rows: Sequence[SourceRow], path: str, option: str) -> None:
    if not any(occurs(row.values, path) for row in rows):
        fix = suggestion(path, paths_of(rows))
        raise InputError(Problem(f"no row has {quoted(path)}", fix, rows[0].path, field=option))


def _key(row: SourceRow, path: str) -> str:
    try:
        if is_blank(value := follow(row.values, path)):
            raise Fault("is empty", "Give it a value, as the files are joined on it.")
        return one_line(value)
    except Fault as fault:
        raise Fault(fault.message, fault.fix, path) from None


def _partners(
    join: Join, rows: Sequence[SourceRow], joined: Sequence[SourceRow], draft: Draft
) -> dict[SourceRow, list[SourceRow] | Fault]:
    """For each row, those of the second file that have its key."""
    _require(rows, join.key, "--on")
    _require(joined, join.other_key, "--on")
    by_key = defaultdict(list)
    for row in joined:
        try:
            by_key[_key(row, join.other_key)].append(row)
        except Fault as fault:
            draft.problems.append(row.problem(fault))
    partners: dict[SourceRow, list[SourceRow] | Fault] = {}
    for row in rows:
        try:
            if (key := _key(row, join.key)) not in by_key:
                message = f"{join.file.name} has no row whose {join.other_key} is {quoted(key)}"
                raise Fault(message, "Add one. Keys are compared as text.", join.key)
            partners[row] = by_key[key]
        except Fault as fault:
            partners[row] = fault
    return partners


def _find_documents(draft: Draft, folder: Path) -> None:
    files = files_in(folder)
    fix = suggester(files, "Add it, or correct the name.")
    sound: list[DraftRow] = [row for row in draft.rows if not row.problems]
    if sound and not any("documents" in row.item for row in sound):
        raise InputError(Problem("no item names a document", "Pass --map documents=PATH.", field="--documents"))
    for row in sound:
        for name in row.item.get("documents", ()):
            try:
                if name not in files:
                    raise Fault(f"there is no file {quoted(name)} in {folder.name}/", fix(name))
                if name not in draft.copies:
                    draft.copies[name] = copy_of(name, files[name])
            except Fault as fault:
                row.blame(Fault(fault.message, fault.fix, "documents"))
