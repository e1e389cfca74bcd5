"""order.txt: the order of a source's rows, so that a file with a line for each of them can be matched."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

from proofboard.board.benchmark import ORDER, natural_order
from proofboard.board.writing import to_json, write_file
from proofboard.importers.draft import Draft


def keep_order(draft: Draft, place: Path) -> None:
    """The natural order of the ids needs no file. An empty one says that the order is withheld."""
    rows = draft.source_rows or draft.rows
    if (ids := [row.id for row in rows]) != sorted(set(ids), key=natural_order):
        golds = [to_json(list(row.gold.values())[:1]) for row in rows if not row.problems]
        write_file(place / ORDER, "" if _are_sorted(golds) else "".join(f"{key}\n" for key in ids))


def _are_sorted(golds: list[str]) -> bool:
    """Whether their order would tell teams something of them, which it must not if they are ever sealed."""
    keys = list(map(natural_order, golds[:: 1 + len(golds) // 2000]))
    alike = sum(count * (count - 1) for count in Counter(golds).values()) / max(len(golds), 1)
    repeats = sum(a == b for a, b in pairwise(golds))
    if repeats - alike > max(4, (len(golds) - alike) / 2):
        return True
    steps = [a < b for a, b in pairwise(keys) if a != b]
    return len(steps) > 20 and not 0.1 < sum(steps) / len(steps) < 0.9
