"""Putting queries to observers within a budget, and storing each reply as it comes.

Counting the runs in which a query has got an unusable reply, so that it is not paid for without end.

A failure that every call shares is never the entry's. A control, which holds no word of any entry, tells the two apart.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, cast

from proofboard.observers.budget import Budget
from proofboard.observers.contract import Observer
from proofboard.observers.server_errors import RefusalError
from proofboard.observers.store import Failure, Store, key_of
from proofboard.observers.usage import Usage
from proofboard.problems import ReplyError, ServiceError, StoppedError, quoted
from proofboard.queries import (
    ExtractionQuery,
    JudgeQuery,
    Observation,
    Query,
    QuestionQuery,
    RecallQuery,
    ReviewQuery,
    SufficiencyQuery,
)

Progress = Callable[[str, int, int], None]
"""Told what is being observed, how many replies are in, and how many are due."""

Due = dict[Observer, dict[Query, str]]
"""The queries that have no stored reply, with their keys."""

_FAILURES_IN_A_ROW = 16
"""After this many, the rest of an entry's queries wait for the next run."""


@dataclass(frozen=True)
class Request:
    """Whose queries are being asked, and where the replies go."""

    label: str
    store: Store
    sealed: bool
    """Then no message names an item or quotes a service."""
    progress: Progress | None

    def stored(self, query: Query, observer: Observer) -> Observation | None:
        return self.store.get(key_of(observer, query))


@dataclass
class Caller:
    public: Store
    """Knows the name under which each model has answered before."""
    budget: Budget | None
    dry: bool
    made: int = field(default=0, init=False)
    pending: dict[str, Usage] = field(default_factory=dict, init=False)
    stopped: str | None = field(default=None, init=False)
    failed: dict[str, str] = field(default_factory=dict, init=False)
    """Why each key has no reply."""
    _counted: set[str] = field(default_factory=set, init=False)
    _tried: set[str] = field(default_factory=set, init=False)
    """A run pays for a key once, however many entries need it."""

    def observe(self, request: Request, due: Due) -> None:
        for observer, keys in due.items():
            if not (self.dry or observer.metered) and (observer.free or self.budget is not None):
                self._ask(request, observer, keys)
        paid = {observer: keys for observer, keys in due.items() if observer.metered}
        if self.dry or self.budget is None:
            self._count({observer: keys for observer, keys in due.items() if not observer.free})
        # An entry is begun only if all of it fits the budget: a half-judged entry has no score to show for the money.
        elif not self.budget.allows(cost := sum((o.estimate(q) for o, keys in paid.items() for q in keys), Usage())):
            cause = f"it needs about {cost}, which is past the cap on spending: {self.budget}"
            cause = "it would pass the cap on spending" if request.sealed else cause
            self.failed |= {key: cause for keys in paid.values() for key in keys.values() if key not in self._tried}
            self._count(paid)
        else:
            for observer, keys in paid.items():
                if observer not in self.budget.observers:
                    self.budget.observers.append(observer)
                self._ask(request, observer, keys)

    def _count(self, due: Due) -> None:
        for observer, keys in due.items():
            new = [observer.estimate(query) for query, key in keys.items() if key not in self._counted]
            self.pending[observer.name] = sum(new, self.pending.get(observer.name, Usage()))
            self._counted.update(keys.values())

    def _ask(self, request: Request, observer: Observer, keys: dict[Query, str]) -> None:
        under_way: dict[Query, Usage] = {}
        kinds: dict[str, str | None] = {}
        in_a_row = 0
        unusable: Query | None = None

        def supply() -> Iterator[Query]:
            for query, key in keys.items():
                if observer.metered and (self.stopped or in_a_row >= _FAILURES_IN_A_ROW):
                    return
                if key in self._tried:
                    continue
                if self.budget and observer.metered:
                    under_way[query] = observer.estimate(query)
                    if not self.budget.allows(sum(under_way.values(), Usage())):
                        self.failed[key] = "the cap on spending was reached" + f": {self.budget}" * (not request.sealed)
                        return
                self._tried.add(key)
                yield query

        try:
            for query, reply in observer.observe(keys if observer.free else supply()):
                under_way.pop(query, None)
                key, reply = keys[query], self._vetted(observer, reply)
                if isinstance(reply, Observation):
                    reply = observer.amended(reply, partial(request.stored, query))
                    request.store.add(key, observer.recipe(query), reply, paid=not observer.free)
                    self.made, in_a_row, kinds[key] = self.made + 1, 0, None
                else:
                    self._fail(request, observer, key, reply)
                    in_a_row += 1
                    if isinstance(reply, ReplyError):
                        kinds[key], unusable = reply.kind, query
                if request.progress:
                    request.progress(f"{request.label}: {observer.name}", len(kinds), len(keys))
            if unusable and observer.metered:
                kinds = self._own_failures(request, observer, unusable, kinds)
        except ServiceError as error:
            self._fail(request, observer, next(iter(keys.values())), error)
        finally:
            _count_failures(request.store, kinds)

    def _own_failures(
        self, request: Request, observer: Observer, example: Query, kinds: dict[str, str | None]
    ) -> dict[str, str | None]:
        """Without the failures that may be the observer's own. If every call shares them, the run stops."""
        successes: dict[str, str | None] = {key: None for key, kind in kinds.items() if kind is None}
        if self.stopped:
            return successes
        if _needs_control(request.store, kinds) and (control := _control_for(example)):
            if not (self.budget and self.budget.allows(observer.estimate(control))):
                return {}
            ((_, reply),) = observer.observe([control])
            if isinstance(reply, ReplyError | RefusalError):
                shared = "even a plain test query fails: "
                self._fail(request, observer, next(iter(kinds)), StoppedError(shared + reply.kind, f"{shared}{reply}"))
                return dict.fromkeys(kinds)
            if isinstance(reply, StoppedError):
                self._fail(request, observer, next(iter(kinds)), reply)
        # One that has never given a verdict may pass a short control, and yet lack the room for any real query.
        has_worked = successes or observer.name in self.public.models or kinds.keys() & request.store.failures.keys()
        return kinds if has_worked else {}

    def _vetted(self, observer: Observer, reply: Observation | ServiceError) -> Observation | ServiceError:
        if isinstance(reply, ServiceError) or not reply.model or self.public.pin(observer.name, reply.model):
            return reply
        return StoppedError(
            f"the server now answers as {quoted(reply.model)}, and the stored replies are by "
            f"{quoted(self.public.models[observer.name][0])}. Restore that model, or name the new one in the settings, "
            "which asks everything anew. If both are one model, copy its line in results/observations/models.jsonl, "
            'and put the new name under "answered"'
        )

    def _fail(self, request: Request, observer: Observer, key: str, error: ServiceError) -> None:
        self.failed[key] = error.kind if request.sealed else str(error)
        if isinstance(error, StoppedError) and observer.metered and not self.stopped:
            self.stopped = f"{observer.name}: {self.failed[key]}"


BLOCKING_RUNS = 3
_SUSPECT = 3
"""So many failures with no success among them call for a control."""
_NEVER_THE_ENTRYS = ("the server cut the prompt short to fit its context", "the server refused it with HTTP")
"""Kinds that stores of 0.2.0 hold, and that it counted without cause."""

_PLAIN = "The sky is blue."
_CONTROLLED = (JudgeQuery, RecallQuery, ExtractionQuery, ReviewQuery, QuestionQuery, SufficiencyQuery)
_NO_TEXTS = ("document", "form", "reviewer", "similarity")


def is_blocked(failure: Failure) -> bool:
    return failure.runs >= BLOCKING_RUNS and not failure.kind.startswith(_NEVER_THE_ENTRYS)


def _needs_control(store: Store, kinds: Mapping[str, str | None]) -> bool:
    """Whether nothing in this run shows that the observer works, and much hangs on that."""
    last_chance = any(key in store.failures and store.failures[key].runs + 1 >= BLOCKING_RUNS for key in kinds)
    return all(kinds.values()) and (last_chance or len(kinds) >= _SUSPECT)


def _control_for(query: Query) -> Query | None:
    """A query of the same kind that any working observer can answer. None for a kind that a task has brought."""
    if not isinstance(query, _CONTROLLED):
        return None
    others = {"box": (0, 0, 20, 20), "images": (), "gold": (_PLAIN,), "pieces": (_PLAIN,)}
    plain: dict[str, Any] = {name: value for name, value in others.items() if getattr(query, name, None)}
    plain |= {name: _PLAIN for name, value in vars(query).items() if isinstance(value, str) and name not in _NO_TEXTS}
    return cast(Query, replace(cast(Any, query), **plain))


def _count_failures(store: Store, kinds: Mapping[str, str | None]) -> None:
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
