"""Parallel text files as one table: line N of each belongs to item N, as with a source and its translations."""

from collections.abc import Sequence

from proofboard.files.json_shapes import VALUE
from proofboard.files.records import SourceRow
from proofboard.files.tables import Table
from proofboard.problems import InputError, Problem

LINE = "line"


def side_by_side(tables: Sequence[Table]) -> Table:
    """Its columns are `line`, and `file1`, `file2` and so on."""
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
        SourceRow({LINE: number} | {f"file{n}": row.values[VALUE] for n, row in enumerate(line, 1)}, first.path, number)
        for number, line in enumerate(zip(*(table.rows for table in tables), strict=True), 1)
    ]
    return Table(rows, form="lines")


def usual_mapping(files: int, gold: str, has_question: bool) -> dict[str, str]:
    """The first file has the questions, and each of the others an accepted answer."""
    names = [f"file{n}" for n in range(1, files + 1)]
    question = names.pop(0) if has_question and files > 1 else ""
    return {"id": LINE, "question": question, gold: ",".join(names)}
