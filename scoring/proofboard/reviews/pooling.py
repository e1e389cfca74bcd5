"""Grading the entries of a version together, where its task asks for that."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from proofboard.board.reviews import REVIEWS
from proofboard.files.canonical import to_json
from proofboard.reviews.logs import Present, kept_logs
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, scorer_failure
from proofboard.score.grading import ItemScores
from proofboard.tasks.pool import Pool, PoolTask

_PARTIAL = "it has no answers to some of this version's items, so it is not in the pool"


def pooled(definition: Definition, entries: Sequence[Entry]) -> tuple[Definition, list[Entry]]:
    """The entries with their scores, and the definition whose metrics are those of this very pool."""
    if not definition.is_pooled:
        return definition, list(entries)
    benchmark, task = definition.benchmark, cast(PoolTask[Any, Any, Any], definition.task)
    present, logs = Present(benchmark, entries), kept_logs(benchmark, REVIEWS).values()
    items, cluster = list(benchmark.items.values()), benchmark.settings.cluster
    pool = Pool(
        items,
        [item.tags[cluster][0] if cluster else item.id for item in items],
        present.answers,
        [review for log in logs for review in present.standing(log)],
        frozenset(entry for log in logs for entry in present.changed(log)),
    )
    try:
        found = task.together(pool)
    except Exception as error:
        return definition, [e.incomplete(scorer_failure(error, definition)) if e.predictions else e for e in entries]

    def graded(entry: Entry) -> Entry:
        if entry.id not in found.values:
            return replace(entry, status="unranked", reason=_PARTIAL if entry.partial else found.reasons[entry.id])
        values = np.column_stack([np.ones(len(items)), found.values[entry.id]])
        answered = np.array([item.id in present.answers[entry.id] for item in items])
        details = found.details.get(entry.id) or [{}] * len(items)
        scores = ItemScores(values, answered, to_json(list(details)))
        return replace(entry, status="ranked", reason=found.reasons.get(entry.id), scores=scores)

    return replace(definition, task=found.task), [graded(entry) if entry.predictions else entry for entry in entries]
