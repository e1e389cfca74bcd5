"""Ids for rows that have none, which neither the order of the rows nor their gold has a part in."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from proofboard.board.writing import digest
from proofboard.importers.draft import DraftRow
from proofboard.problems import Fault, some


def derive_ids(rows: list[DraftRow], notes: list[str]) -> list[DraftRow]:
    """The rows with their ids, less those that only repeat another."""
    kept, repeats, shared = [], [], 0
    for key, asked in _grouped(rows, _of_question).items():
        variants = _grouped(asked, lambda row: "" if row.problems else digest(row.item))
        for faulty in variants.pop("", []):
            # Its id is recorded among those left out, unless a sound row has it.
            faulty.id = "" if variants or len(asked) > 1 else key
            kept.append(faulty)
        shared += len(variants) if len(variants) > 1 else 0
        for item, same in variants.items():
            golds = list(_grouped(same, lambda row: digest(row.gold)).values())
            repeats += [row.source.place for rest in golds for row in rest[1:]]
            for row, *_ in golds:
                kept.append(row)
                if len(golds) == 1:
                    row.id = key if len(variants) == 1 else f"{key}-{item[:8]}"
                    continue
                other = golds[row is golds[0][0]][0].source.place
                fix = "Remove one, or map an id or a tag that tells them apart."
                row.blame(Fault(f"is asked again on {other}, with other gold", fix, "question"))
    if repeats:
        notes.append(f"Left out {len(repeats):,} rows that repeat another in every mapped field: {some(repeats)}.")
    if shared:
        notes.append(f"{shared:,} items share a question with another, and differ from it in their tags or date.")
    return kept


def _of_question(row: DraftRow) -> str:
    if not isinstance(question := row.item.get("question"), str):
        return ""
    # The letter keeps a spreadsheet from reading an id such as 12e3456 as a number.
    return "q" + digest([" ".join(question.split()), str(row.item.get("documents", ""))])[:14]


def _grouped(rows: Iterable[DraftRow], key: Callable[[DraftRow], str]) -> dict[str, list[DraftRow]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
