"""Checks a draft's rows against the board's types for items and gold, and checks that their ids are unique.

Each fault is recorded on its row, for `writing.py` to report or skip.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from proofboard.board.benchmark import Item
from proofboard.board.rows import Row
from proofboard.files.validation import faults
from proofboard.importers.draft import DraftRow
from proofboard.problems import Fault, quoted


def check_types(row: DraftRow, gold_type: type[Row]) -> None:
    """Validates a row's item and gold, and blames the row for each fault.

    It leaves the row in the board's own spelling, so that every form of a file gives the same benchmark.
    """
    already_faulty = bool(row.problems)

    def typed(values: dict[str, Any], model: type[Row]) -> dict[str, Any]:
        try:
            valid = model.model_validate(values | {"id": "any"})
        except ValidationError as error:
            for location, fault in faults(error, model):
                # A field that could not be read has been reported, and would be again as missing.
                if not (already_faulty and location and location[0] not in values):
                    row.blame(fault)
            return values
        return valid.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)

    row.item, row.gold = typed(row.item, Item), typed(row.gold, gold_type)


def check_ids(rows: Sequence[DraftRow]) -> None:
    """Blames every row that shares an id, since keeping the first would depend on the file's order."""
    by_id = defaultdict(list)
    for row in rows:
        by_id[row.id].append(row)
    for key, same in by_id.items():
        if not key or len(same) == 1:
            continue
        for row in same:
            other = (same[1] if row is same[0] else same[0]).source.place
            row.blame(Fault(f"{quoted(key)} is also the id on {other}", "Give each row its own id.", "id"))
