"""Grades a version's entries together, from its logs of reviews, where the task is a `PoolTask` (tasks/pool.py)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from proofboard.board.reviews import REVIEWS
from proofboard.files.canonical import to_json
from proofboard.reviews.logs import CurrentAnswers, kept_logs
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, scorer_failure
from proofboard.score.grading import ItemScores
from proofboard.tasks.pool import Pool, PoolTask

_PARTIAL = "it has no answers to some of this version's items, so it is not in the pool"


def grade_pool(definition: Definition, entries: Sequence[Entry]) -> tuple[Definition, list[Entry]]:
    """Returns the definition whose metrics are those of this very pool, and the entries with their scores.

    For a task that has no pool, both come back as they are.
    """
    if not definition.is_pooled:
        return definition, list(entries)
    benchmark, task = definition.benchmark, cast(PoolTask[Any, Any, Any], definition.task)
    current, logs = CurrentAnswers(benchmark, entries), kept_logs(benchmark, REVIEWS).values()
    items, cluster = list(benchmark.items.values()), benchmark.settings.cluster
    standing = [(log.by, list(current.standing(log))) for log in logs]
    pool = Pool(
        items,
        [item.tags[cluster][0] if cluster else item.id for item in items],
        current.answers,
        [review for _, reviews in standing for review in reviews],
        frozenset(entry for log in logs for entry in current.changed(log)),
        list(dict.fromkeys(by for by, reviews in standing if reviews)),
    )
    try:
        grades = task.together(pool)
    except Exception as error:
        reason = scorer_failure(error, definition)
        return definition, [entry.incomplete(reason) if entry.predictions else entry for entry in entries]

    def with_scores(entry: Entry) -> Entry:
        if entry.id not in grades.values:
            return replace(entry, status="unranked", reason=_PARTIAL if entry.partial else grades.reasons[entry.id])
        values = np.column_stack([np.ones(len(items)), grades.values[entry.id]])
        answered = np.array([item.id in current.answers[entry.id] for item in items])
        details = grades.details.get(entry.id) or [{}] * len(items)
        scores = ItemScores(values, answered, to_json(list(details)))
        return replace(entry, status="ranked", reason=grades.reasons.get(entry.id), scores=scores)

    return replace(definition, task=grades.task), [
        with_scores(entry) if entry.predictions else entry for entry in entries
    ]
