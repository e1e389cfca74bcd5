"""Finds the columns that an import reads with no --map: those with our name for a field, or one of its usual names."""

import re
from collections.abc import Collection, Mapping

from pydantic.fields import FieldInfo

from proofboard.board.context import LETTERS
from proofboard.files.json_shapes import KEY, VALUE
from proofboard.files.mapping import ID_NAMES, OUTPUT_NAMES, QUESTION_NAMES
from proofboard.files.tables import Table
from proofboard.problems import InputError, Problem, command, quoted

_GOLD = ("gold", "gold_{}", "gold_{}s", "ground_truth", "true_{}", "correct_{}")
"""Names for a column of gold. Beside one of these, a column with the field's own name may hold a system's output."""
_USUAL = {
    "id": (*ID_NAMES, KEY),
    "question": QUESTION_NAMES,
    "choices": ("options",),
    "documents": ("document", "doc_id", "doc_name", "pdf"),
    "answer": ("answers", "target", "reference", "references", "reference_answer", "answerkey", VALUE),
    "label": ("verdict", VALUE),
}
_CHOICE_PREFIXES = ("", "option_", "choice_", "option", "choice")


def usual_names(fields: Collection[str]) -> list[str]:
    """Every name that a column may be read under, in lower case."""
    lettered = [prefix + letter for prefix in _CHOICE_PREFIXES for letter in LETTERS[:10].lower()]
    names = [name.format(field) for field in fields for name in (field, *_USUAL.get(field, ()), *_GOLD)]
    return list(dict.fromkeys([*names, *(lettered if "choices" in fields else ())]))


def find_columns(fields: Mapping[str, FieldInfo], table: Table, joined: Table | None, usual: bool) -> dict[str, str]:
    """The path of each of `fields` that the files have, by its own name or, if `usual`, by a usual one.

    An empty path says that the items have no question.
    """
    paths = {}
    for field, info in fields.items():
        own = table.has(field) or bool(joined and joined.has(field))
        is_gold = field != "id" and info.is_required()
        names = [name.format(field) for name in _GOLD] if usual and is_gold else []
        if own:
            names.insert(0, field)
        elif usual and (is_gold or field in ("id", "question", "choices", "documents")):
            names += _USUAL.get(field, ())
        if column := _sole_column(field, names, table):
            paths[field] = column
        elif own:
            paths[field] = field
    if usual and "choices" in fields and "choices" not in paths:
        paths |= _lettered_choices(table)
    if "question" in fields and "question" not in paths and not _has_other_text(table, paths.values()):
        paths["question"] = ""
    return paths


def _sole_column(field: str, names: list[str], table: Table) -> str | None:
    """The table's column under one of `names`, if it has any. Several that differ are refused."""
    present = [table.names[name] for name in dict.fromkeys(names) if name in table.names]
    if field == "id" and "id" not in table.names:
        present = [name for name in present if len(set(table.texts(name)) - {""}) == len(table.rows)]
        # pandas keys its rows by their positions, which are no ids.
        if KEY in present and (len(present) > 1 or _are_positions(table)):
            present.remove(KEY)
    if len(present) > 1 and len({tuple(table.texts(name)) for name in present}) > 1:
        message = f"{' and '.join(map(quoted, present))} could each be the {field}, and they differ"
        options = " or ".join(command("--map", f"{field}={name}") for name in present)
        raise InputError(Problem(message, f"Say which: {options}", table.path))
    return present[0] if present else None


def _are_positions(table: Table) -> bool:
    return len(table.names) > 2 and table.texts(KEY) == list(map(str, range(len(table.rows))))


def _lettered_choices(table: Table) -> dict[str, str]:
    """The mapping of `choices` if each has a column of its own, as A, B, C and D."""
    for prefix in _CHOICE_PREFIXES:
        names = [table.names.get(prefix + letter) for letter in LETTERS.lower()]
        columns = names[: names.index(None)] if None in names else names
        if len(columns) > 1:
            return {"choices": ",".join(map(str, columns))}
    return {}


def _has_other_text(table: Table, read: Collection[str]) -> bool:
    """Whether a column that is not read could hold questions."""
    unread = (path for path in table.paths if path not in read and path.casefold() not in OUTPUT_NAMES)
    texts = (value for path in unread for value in table.column(path) if isinstance(value, str))
    # Parquet's other columns are not even read.
    return table.form == "parquet" or any(re.search(r"\S \S|[^\0-\u0dff]", text) for text in texts)
