"""Turns computed standings into the tables that standings.json stores. Under a seal, sealed.py then rounds them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from proofboard.publication.schema import PublishedTable
from proofboard.standings.standings import Score, Standings
from proofboard.text.findings import leaders


def scores_by_entry(standings: Standings, metric: str) -> dict[str, Score]:
    """Each entry's score on a metric, in the order of the entries' ids.

    The order of the unrounded scores would tell apart what rounding has made equal.
    """
    return {
        entry: score
        for entry in sorted(entry.id for entry in standings.entries if entry.scored)
        if (score := standings.score(entry, metric))
    }


def answered_by_entry(standings: Standings) -> dict[str, int]:
    return dict(sorted((entry.id, standings.answered(entry) or 0) for entry in standings.entries if entry.scored))


def differs_by_entry(entries: Sequence[str], differs: NDArray[np.bool_]) -> dict[str, str]:
    """For each entry, a 1 for each of the `entries` that it is told apart from, and a 0 for each other."""
    return {entry: row.tobytes().decode() for entry, row in zip(entries, np.where(differs, b"1", b"0"), strict=True)}


def table_of(standings: Standings, variant: str | None = None) -> PublishedTable:
    """The standings as a table with no comparisons. That of a variant has only the ranking metric."""
    return PublishedTable(
        **{name: getattr(standings, name) for name in ("split", "slice", "items", "clusters", "approximate")},
        signature=standings.signature,
        average=standings.average,
        variant=variant,
        scores={
            name: scores_by_entry(standings, name)
            for name in ([standings.metric.name] if variant else standings.metrics)
        },
        answered=answered_by_entry(standings),
    )


def table_with_comparisons(standings: Standings) -> PublishedTable:
    """The standings as a table that, on a whole split, also has the pairs that differ and the leader's margins."""
    if standings.slice:
        return table_of(standings)
    ids, top = sorted(entry.id for entry in standings.ranked), leaders(standings)
    leader = top[0].id if top else None
    differs = differs_by_entry(ids, standings.differing(ids))
    behind = {entry: standings.difference(leader, entry) for entry in ids} if leader is not None else {}
    return table_of(standings).model_copy(update={"differs": differs, "leader": leader, "behind": behind})
