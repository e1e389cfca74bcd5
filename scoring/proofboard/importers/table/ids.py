"""Mends the ids of a table's rows, or derives them from the questions where the table has none.

Derived ids do not depend on the order of the rows.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from proofboard.files.canonical import digest
from proofboard.importers.draft import DraftRow
from proofboard.problems import some


def restore_whole_numbers(rows: list[DraftRow], notes: list[str]) -> None:
    """Drops .0 from the ids if every one ends in it.

    pandas writes 7 as 7.0 once a column has had a gap. Among ids such as 7.1, a 7.0 is meant and stays.
    """
    if all(re.fullmatch(r"\d+\.0|", row.id) for row in rows):
        notes.append("Every id ends in .0, which is dropped.")
        for row in rows:
            row.id = row.id.removesuffix(".0")


def derive_ids(rows: list[DraftRow], notes: list[str]) -> list[DraftRow]:
    """Gives each row an id from a hash of its question, and returns the rows less those that only repeat another.

    Rows that ask the same and differ otherwise are numbered: ID-1, ID-2.
    """
    kept, repeats, shared = [], [], []
    for key, asked in _group_by(rows, _question_id).items():
        faulty = [row for row in asked if row.problems]
        if len(asked) == len(faulty) == 1:
            # So that a prediction for it is ignored if it is skipped.
            faulty[0].id = key
        sound = (row for row in asked if not row.problems)
        # Sorted by the item first: gold orders only rows that look the same to a team, whose ids may as well swap.
        variants = sorted(_group_by(sound, lambda row: digest(row.item) + digest(row.gold)).items())
        for number, (_, (row, *same)) in enumerate(variants, 1):
            for each in (row, *same):
                each.id = key if len(variants) == 1 else f"{key}-{number}"
            kept.append(row)
            repeats += [other.source.place for other in same]
            if len(variants) > 1:
                shared.append(row.source.place)
        kept += faulty
    if repeats:
        notes.append(f"Left out, as they repeat another row in every mapped field: {some(repeats)}.")
    if shared:
        notes.append(f"Kept apart, as they repeat a question with other tags, date or gold: {some(shared, 20)}.")
    return kept


def _question_id(row: DraftRow) -> str:
    if not isinstance(question := row.item.get("question"), str):
        return ""
    # The letter keeps a spreadsheet from reading an id such as 12e3456 as a number.
    more = [repr(row.item[name]) for name in ("choices", "context") if name in row.item]
    return "q" + digest([" ".join(question.split()), str(row.item.get("documents", "")), *more])[:14]


def _group_by(rows: Iterable[DraftRow], key: Callable[[DraftRow], str]) -> dict[str, list[DraftRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
