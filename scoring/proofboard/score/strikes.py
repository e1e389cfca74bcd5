"""Counting the runs in which a query has got an unusable reply, so that it is not paid for without end.

A failure that every call shares is never the entry's. A control, which holds no word of any entry, tells the two apart.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from proofboard.observers.store import Failure, Store
from proofboard.queries import (
    ExtractionQuery,
    JudgeQuery,
    Query,
    QuestionQuery,
    RecallQuery,
    ReviewQuery,
    SufficiencyQuery,
)

BLOCKING_RUNS = 3
_SUSPECT = 3
"""So many failures with no success among them call for a control."""
_NEVER_THE_ENTRYS = ("the server cut the prompt short to fit its context", "the server refused it with HTTP")
"""Kinds that stores of 0.2.0 hold, and that it counted without cause."""

_PLAIN = "The sky is blue."
_CONTROLLED = (JudgeQuery, RecallQuery, ExtractionQuery, ReviewQuery, QuestionQuery, SufficiencyQuery)
_NO_TEXTS = ("document", "form", "reviewer", "similarity")


def blocks(failure: Failure) -> bool:
    return failure.runs >= BLOCKING_RUNS and not failure.kind.startswith(_NEVER_THE_ENTRYS)


def needs_control(store: Store, kinds: Mapping[str, str | None]) -> bool:
    """Whether nothing in this run shows that the observer works, and much hangs on that."""
    last_chance = any(key in store.failures and store.failures[key].runs + 1 >= BLOCKING_RUNS for key in kinds)
    return all(kinds.values()) and (last_chance or len(kinds) >= _SUSPECT)


def control_for(query: Query) -> Query | None:
    """A query of the same kind that any working observer can answer. None for a kind that a task has brought."""
    if not isinstance(query, _CONTROLLED):
        return None
    others = {"box": (0, 0, 20, 20), "images": (), "gold": (_PLAIN,), "pieces": (_PLAIN,)}
    plain: dict[str, Any] = {name: value for name, value in others.items() if getattr(query, name, None)}
    plain |= {name: _PLAIN for name, value in vars(query).items() if isinstance(value, str) and name not in _NO_TEXTS}
    return cast(Query, replace(cast(Any, query), **plain))


def strike(store: Store, kinds: Mapping[str, str | None]) -> None:
    """Takes the kind of each key's failure in this run. None stands for a success, or a failure that all share."""
    before = store.failures
    # A kind of failure that another query has just got over is the judge's whim, and not the answer's doing.
    passing = {before[key].kind for key, kind in kinds.items() if kind is None and key in before}
    changes: dict[str, Failure | None] = {}
    for key, kind in kinds.items():
        if kind is not None:
            again = key in before and before[key].kind == kind and kind not in passing
            changes[key] = Failure(kind, before[key].runs + 1 if again else 1)
        elif key in before:
            changes[key] = None
    store.record_failures(changes)
