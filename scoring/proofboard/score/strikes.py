"""Counting the runs in which a query has got an unusable reply, so that it is not paid for without end."""

from collections.abc import Mapping

from proofboard.observers.store import Failure, Store

BLOCKING_RUNS = 3


def strike(store: Store, kinds: Mapping[str, str | None]) -> None:
    """Takes the kind of each key's failure in this run. None stands for a success."""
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
