"""`import --sample`: draws a seeded, stratified sample of a draft's rows.

The version's description gets a sentence that says how it was drawn.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from proofboard.files.canonical import digest, to_json
from proofboard.importers.draft import DraftRow
from proofboard.problems import InputError, Problem, quoted, suggestion

_MOST_CLASSES = 30
_DRAW = re.compile(r'\s*A sample of [\d,]+ of [\d,]+ items, drawn with seed -?\d+(?:"[^"]*"|[^".])*\.')


@dataclass(frozen=True)
class Sampling:
    """The size, seed and strata of a sample, as the maintainer asked for it."""

    size: int
    seed: int = 0
    by: Sequence[str] = ()
    """The tags or gold fields to stratify by. With none: the gold's classes, then the slices."""

    def strata(self, rows: Sequence[DraftRow], slices: Sequence[tuple[str, ...]]) -> list[str]:
        """The names of the tags and gold fields whose values keep their shares in the sample."""
        fields = sorted({name for row in rows for name in row.gold})
        known = {*fields, *(tag for row in rows for tag in row.item.get("tags", {}))}
        names = [name.removeprefix("tags.") for name in self.by]
        if unknown := [name for name in names if name not in known]:
            problems = (
                Problem(f"there is no tag or gold field {quoted(name)}", suggestion(name, known), field="--stratify")
                for name in unknown
            )
            raise InputError(*problems)
        classes = [name for name in fields if _is_class([row.gold.get(name, "") for row in rows])]
        return names or list(dict.fromkeys([*classes, *(tag for tags in slices for tag in tags)]))

    def draw(self, rows: Sequence[DraftRow], strata: Sequence[str]) -> list[DraftRow]:
        """Takes rows at even steps through a list that is sorted by stratum and shuffled within each.

        Every row has the same chance, so no score needs weights, and each stratum gets its share to within one row.
        """

        def order(row: DraftRow) -> tuple[list[str], str]:
            values = row.gold | row.item.get("tags", {})
            return [to_json(values.get(name)).casefold() for name in strata], digest([self.seed, row.id])

        ordered, start = sorted(rows, key=order), int(digest(self.seed), 16) % len(rows)
        return [ordered[(start + step * len(rows)) // self.size] for step in range(self.size)]


def with_sample(description: str, how: str) -> str:
    """A version's description, followed by the sentence on how its sample was drawn."""
    return f"{description} A sample of {how}.".strip()


def without_sample(description: str) -> str:
    """A version's description without the sentence on how its sample was drawn."""
    return _DRAW.sub("", description).strip()


def _is_class(values: Sequence[object]) -> bool:
    """Whether the values of a gold field are a few classes that recur, as labels are."""
    if not all(isinstance(value, str | int) for value in values):
        return False
    return 2 <= len(set(values)) <= min(_MOST_CLASSES, len(values) // 2)
