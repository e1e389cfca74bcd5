"""Reads what each row of a system's file cost. A cost is never scored, so a bad one is passed over with a note."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import fsum
from pathlib import Path
from typing import Any

from proofboard.files.tables import Table
from proofboard.problems import Problem

COST = "cost_usd"
_COST_NAME = re.compile(r"(total[-_ ]?)?cost([-_ ]?(in[-_ ])?\(?(usd|dollars|\$)\)?)?")
_MOST_DOLLARS = 1e9

Costs = Sequence[Mapping[str, float]]
"""For each run, the cost in dollars of each item that has one."""


def cost_column(table: Table, taken: Collection[str]) -> str | None:
    """The column of costs, if the file has one. `taken` are names that mean something else."""
    names = sorted((name for name in table.names if _COST_NAME.fullmatch(name) and name not in taken), key=_preference)
    return table.names[names[0]] if names else None


def _preference(name: str) -> tuple[bool, bool]:
    return name != COST, not name.startswith("total")


def cost_of(value: Any) -> float | None:
    """A value as dollars, which may be a text such as "$0.12". None if it is no cost."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        dollars = float(value.strip().removeprefix("$") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return abs(dollars) if 0 <= dollars < _MOST_DOLLARS else None


def total_cost(costs: Costs) -> float | None:
    """The sum over all runs and items, or None if no row has a cost."""
    return round(fsum(cost for run in costs for cost in run.values()), 9) if any(costs) else None


def cost_notes(costs: Costs, rows: int, column: str, path: Path) -> Iterator[Problem]:
    """A note if any of the file's `rows` has no usable cost, as the sum is then too low."""
    if lacking := rows - sum(map(len, costs)):
        message = f"is no number of dollars in {lacking:,} of {rows:,} rows, which add nothing to the entry's cost"
        yield Problem(message, "Mend them, or declare the whole cost with --cost-usd.", path, None, column)
