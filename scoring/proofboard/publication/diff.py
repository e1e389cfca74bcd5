"""Lists every number of a publication with its place in words, so that two publications can be compared.

`proofboard verify` reports the mismatches, and errata.py decides whether they are an erratum.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from proofboard.publication.schema import Publication, PublishedTable
from proofboard.standings.standings import STORED_FIGURES
from proofboard.stats.sample import METHOD

TOLERANCE = 1e-9
"""Numbers this close are equal, as another processor or library may add the same numbers in another order."""

_DOUBTS = ("low", "high", "best_rank", "worst_rank", "p")

Place = tuple[str, ...]
Number = float | str | None


@dataclass(frozen=True)
class Mismatch:
    place: Place
    published: Number
    recomputed: Number


def numbers_by_place(publication: Publication) -> dict[Place, Number]:
    """Every number by its place, except those that may be added later, such as of advisory probes and labels."""
    placed = [*_leaves(("ranking split",), publication.rank_on)]
    for table in publication.tables:
        placed += _table_numbers(table)
    if contamination := publication.contamination:
        sweeps = {f"{sweep.test} at {sweep.threshold:g}": sweep.model_dump() for sweep in contamination.sweeps}
        placed += _leaves(
            ("contamination",), contamination.model_dump(exclude={"tests", "circular", "sweeps"}) | sweeps
        )
    placed += _leaves(
        ("panel",), {f"{' and '.join(pair.judges)}, {pair.kind}": asdict(pair) for pair in publication.panel}
    )
    placed += _leaves(("overview",), publication.overview)
    placed += _leaves(("runs",), publication.runs)
    placed += _leaves((), publication.model_dump(include={"searches", "curves", "probe_means"}))
    placed += _leaves(("oracles",), {entry: asdict(test)["splits"] for entry, test in publication.oracles.items()})
    if changes := publication.changes:
        moved = {movement.entry: movement.model_dump() for movement in changes.movements}
        placed += _leaves((f"since {changes.since}",), moved | {"shared items": changes.shared})
    return dict(placed)


def mismatches(published: Publication, recomputed: Publication) -> list[Mismatch]:
    """The published numbers that the recomputed publication lacks or gives otherwise, but by another method."""
    now, apart = numbers_by_place(recomputed), by_another_method(published)
    return [
        Mismatch(place, was, now.get(place))
        for place, was in numbers_by_place(published).items()
        if place not in apart and _differ(was, now.get(place))
    ]


def method_of(publication: Publication) -> str:
    """The method behind a publication's intervals, as its signature names it."""
    named = re.findall(r"\|interval:([^|]+)", publication.tables[0].signature)
    return named[-1] if named else METHOD


def by_another_method(publication: Publication) -> set[Place]:
    """The places of the intervals, rank ranges and tests of a publication whose method is not today's.

    No earlier method is kept, so they cannot be recomputed. They are not wrong for that.
    """
    if method_of(publication) == METHOD:
        return set()
    every = numbers_by_place(publication)
    places = (place for place in every if place[0] not in ("overview", "runs"))
    paired = {place for place in every if place[0] == "overview" and place[-2] == "interval"}
    return paired | {place for place in places if place[1:2] == ("differs",) or place[-1] in _DOUBTS}


def _differ(a: Number, b: Number) -> bool:
    if isinstance(a, int | float) and isinstance(b, int | float):
        return not math.isclose(a, b, rel_tol=0, abs_tol=TOLERANCE)
    return a != b


def _table_numbers(table: PublishedTable) -> Iterator[tuple[Place, Number]]:
    parts = [table.split, *(f"{tag}={value}" for tag, value in table.slice)]
    if table.variant:
        parts.append(table.variant)
    where = ", ".join(parts)
    for metric, scores in table.scores.items():
        for entry, score in scores.items():
            yield from (((where, entry, metric, name), getattr(score, name)) for name in STORED_FIGURES)
    yield from _leaves((where,), table.model_dump(include={"items", "clusters", "answered", "differs"}))
    yield from _leaves((where, f"behind {table.leader}"), {entry: asdict(each) for entry, each in table.behind.items()})


def _leaves(place: Place, value: Any) -> Iterator[tuple[Place, Number]]:
    """Each value in nested JSON with its place, except nulls and names that the place already holds."""
    if isinstance(value, Mapping):
        for key, each in value.items():
            yield from _leaves((*place, str(key)), each)
    elif isinstance(value, list | tuple):
        yield from _leaves(place, dict(enumerate(value)))
    elif value is not None and value not in place:
        yield place, value
