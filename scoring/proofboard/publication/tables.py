"""Turns live standings into the tables that standings.json stores."""

import numpy as np

from proofboard.publication.schema import (
    PublishedTable,
)
from proofboard.standings.standings import Score, Standings
from proofboard.text.findings import leaders


def scores_by_entry(standings: Standings, metric: str) -> dict[str, Score]:
    """In the order of their names: that of unrounded scores would tell apart what rounding has made equal."""
    return {
        entry: score
        for entry in sorted(entry.id for entry in standings.entries if entry.scored)
        if (score := standings.score(entry, metric))
    }


def answered_by_entry(standings: Standings) -> dict[str, int]:
    return dict(sorted((entry.id, standings.answered(entry) or 0) for entry in standings.entries if entry.scored))


def table_of(standings: Standings, variant: str | None = None) -> PublishedTable:
    return PublishedTable(
        **{name: getattr(standings, name) for name in ("split", "slice", "items", "clusters", "approximate")},
        signature=standings.signature,
        variant=variant,
        scores={
            name: scores_by_entry(standings, name)
            for name in ([standings.metric.name] if variant else standings.metrics)
        },
        answered=answered_by_entry(standings),
    )


def compared_table(standings: Standings) -> PublishedTable:
    """On a whole split, with the comparisons of its entries."""
    if standings.slice:
        return table_of(standings)
    ids, leader = sorted(entry.id for entry in standings.ranked), next(iter(leaders(standings)), None)
    rows = np.where(standings.differing(ids), b"1", b"0")
    differs = {entry: row.tobytes().decode() for entry, row in zip(ids, rows, strict=True)}
    behind = {entry: standings.difference(leader.id, entry) for entry in ids} if leader else {}
    return table_of(standings).model_copy(update={"differs": differs, "leader": leader and leader.id, "behind": behind})
