"""Puts queries to observers within a budget, and stores each reply as it comes. runner.py decides which are due.

It also counts the runs in which a query has got an unusable reply, and so blocks it before it is paid for without end.
A failure that every call shares is never the entry's: a control query, which holds no word of any entry, tells the two
apart.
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
    ReadingQuery,
    RecallQuery,
    ReviewQuery,
    SufficiencyQuery,
)

Progress = Callable[[str, int, int], None]
"""A callback that is told what is being observed, how many replies are in, and how many are due."""

Due = dict[Observer, dict[Query, str]]
"""For each observer, the queries that have no stored reply, with their keys."""

_FAILURES_IN_A_ROW = 16
"""After this many failures in a row, the rest of an entry's queries wait for the next run."""


@dataclass(frozen=True)
class Job:
    """Whose queries are being asked, and where the replies go."""

    label: str
    store: Store
    sealed: bool
    """Whether the gold is sealed, so that no message may name an item or quote a service."""
    progress: Progress | None
    is_whole: bool = True
    """Whether a part of the replies is of no use, so that none is paid for unless all fit the budget."""

    def stored(self, query: Query, observer: Observer) -> Observation | None:
        return observer.recorded.get(query) or self.store.get(key_of(observer, query))


@dataclass
class Caller:
    """Asks the observers for one run, and keeps count of what was answered, what failed and what is pending."""

    public: Store
    """The store that is not sealed. It knows the name under which each model has answered before."""
    budget: Budget | None
    dry: bool
    made: int = field(default=0, init=False)
    pending: dict[str, Usage] = field(default_factory=dict, init=False)
    stopped: str | None = field(default=None, init=False)
    failed: dict[str, str] = field(default_factory=dict, init=False)
    """Why each key has no reply."""
    _counted: set[str] = field(default_factory=set, init=False)
    _tried: set[str] = field(default_factory=set, init=False)
    """The keys that were sent. A run pays for a key once, however many entries need it."""

    def observe(self, job: Job, due: Due) -> None:
        """Asks what this run may ask, and adds to `pending` what the other paid or network queries would take."""
        for observer, keys in due.items():
            may_ask = observer.free or self.budget is not None
            if may_ask and not self.dry and not observer.metered:
                self._ask(job, observer, keys)
        paid = {observer: keys for observer, keys in due.items() if observer.metered}
        if self.dry or self.budget is None:
            self._count_as_pending({observer: keys for observer, keys in due.items() if not observer.free})
            return
        # An entry is begun only if all of it fits the budget: a half-judged entry has no score to show for the money.
        cost = sum((observer.estimate(query) for observer, keys in paid.items() for query in keys), Usage())
        if job.is_whole and not self.budget.allows(cost):
            if job.sealed:
                cause = "it would pass the cap on spending"
            else:
                cause = f"it needs about {cost}, which is past the cap on spending: {self.budget}"
            self.failed |= {key: cause for keys in paid.values() for key in keys.values() if key not in self._tried}
            self._count_as_pending(paid)
        else:
            for observer, keys in paid.items():
                if observer not in self.budget.observers:
                    self.budget.observers.append(observer)
                self._ask(job, observer, keys)

    def _count_as_pending(self, due: Due) -> None:
        for observer, keys in due.items():
            new = [observer.estimate(query) for query, key in keys.items() if key not in self._counted]
            self.pending[observer.name] = sum(new, self.pending.get(observer.name, Usage()))
            self._counted.update(keys.values())

    def _ask(self, job: Job, observer: Observer, keys: dict[Query, str]) -> None:
        """Asks one observer, stores its replies and records its failures. A cap or a stop ends the asking early."""
        under_way: dict[Query, Usage] = {}
        # By key, the kind of each unusable reply, and None for each success.
        kinds: dict[str, str | None] = {}
        capped: list[str] = []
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
                        capped.append(key)
                        return
                self._tried.add(key)
                yield query

        try:
            for query, reply in observer.observe(keys if observer.free else supply()):
                under_way.pop(query, None)
                key, reply = keys[query], self._check_model(observer, reply)
                if isinstance(reply, Observation):
                    reply = observer.amended(reply, partial(job.stored, query))
                    job.store.add(key, observer.recipe(query), reply, paid=not observer.free)
                    self.made += 1
                    in_a_row, kinds[key] = 0, None
                else:
                    self._note_failure(job, observer, key, reply)
                    in_a_row += 1
                    if isinstance(reply, ReplyError):
                        kinds[key], unusable = reply.kind, query
                if job.progress:
                    job.progress(f"{job.label}: {observer.name}", len(kinds), len(keys))
            if unusable and observer.metered:
                kinds = self._failures_to_count(job, observer, unusable, kinds)
        except ServiceError as error:
            self._note_failure(job, observer, next(iter(keys.values())), error)
        finally:
            _count_failures(job.store, kinds)
            # Only now are the calls that were under way among those spent.
            figures = "" if job.sealed else f": {self.budget}"
            self.failed |= dict.fromkeys(capped, f"the cap on spending was reached{figures}")

    def _failures_to_count(
        self, job: Job, observer: Observer, example: Query, kinds: dict[str, str | None]
    ) -> dict[str, str | None]:
        """Takes from `kinds` the failures that may be the observer's fault, and not the entry's.

        If even a control query fails, every call shares the failure, and the run stops.
        """
        successes: dict[str, str | None] = {key: None for key, kind in kinds.items() if kind is None}
        if self.stopped:
            return successes
        if _needs_control(job.store, kinds) and (control := _control_for(example)):
            if not (self.budget and self.budget.allows(observer.estimate(control))):
                return {}
            ((_, reply),) = observer.observe([control])
            if isinstance(reply, ReplyError | RefusalError):
                shared = "even a plain test query fails: "
                self._note_failure(
                    job, observer, next(iter(kinds)), StoppedError(shared + reply.kind, f"{shared}{reply}")
                )
                return dict.fromkeys(kinds)
            if isinstance(reply, StoppedError):
                self._note_failure(job, observer, next(iter(kinds)), reply)
        # An observer that has never given a verdict may pass a short control, yet lack the room for a real query.
        has_worked = successes or observer.name in self.public.models or kinds.keys() & job.store.failures.keys()
        return kinds if has_worked else {}

    def _check_model(self, observer: Observer, reply: Observation | ServiceError) -> Observation | ServiceError:
        """Returns the reply, or a `StoppedError` if it comes from another model than the stored replies do."""
        if isinstance(reply, ServiceError) or not reply.model or self.public.pin_model(observer.name, reply.model):
            return reply
        return StoppedError(
            f"the server now answers as {quoted(reply.model)}, and the stored replies are by "
            f"{quoted(self.public.models[observer.name][0])}. Restore that model, or name the new one in the settings, "
            "which asks everything anew. If both are one model, copy its line in results/observations/models.jsonl, "
            'and put the new name under "answered"'
        )

    def _note_failure(self, job: Job, observer: Observer, key: str, error: ServiceError) -> None:
        self.failed[key] = error.kind if job.sealed else str(error)
        if isinstance(error, StoppedError) and observer.metered and not self.stopped:
            self.stopped = f"{observer.name}: {self.failed[key]}"


BLOCKING_RUNS = 3
"""A query that has failed the same way in this many runs in a row is blocked: it is not asked again."""
_FAILURES_BEFORE_CONTROL = 3
"""So many failures with no success among them call for a control."""
_NEVER_THE_ENTRYS = ("the server cut the prompt short to fit its context", "the server refused it with HTTP")
"""Kinds of failure that block nothing. Stores of 0.2.0 hold them, as it counted them without cause."""

_CONTROL_TEXT = "The sky is blue."
_QUERIES_WITH_CONTROL = (
    *(JudgeQuery, RecallQuery, ReadingQuery, ExtractionQuery),
    *(ReviewQuery, QuestionQuery, SufficiencyQuery),
)
_NON_TEXT_FIELDS = ("document", "form", "reviewer", "similarity")


def is_blocked(failure: Failure) -> bool:
    return failure.runs >= BLOCKING_RUNS and not failure.kind.startswith(_NEVER_THE_ENTRYS)


def _needs_control(store: Store, kinds: Mapping[str, str | None]) -> bool:
    """Whether to try a control query: nothing succeeded, and several queries failed or one would be blocked."""
    last_chance = any(key in store.failures and store.failures[key].runs + 1 >= BLOCKING_RUNS for key in kinds)
    none_succeeded = all(kinds.values())
    return none_succeeded and (last_chance or len(kinds) >= _FAILURES_BEFORE_CONTROL)


def _control_for(query: Query) -> Query | None:
    """Makes a query of the same type that any working observer can answer. None for a task's own type of query."""
    if not isinstance(query, _QUERIES_WITH_CONTROL):
        return None
    others = {"box": (0, 0, 20, 20), "images": (), "clues": (), "gold": (_CONTROL_TEXT,), "pieces": (_CONTROL_TEXT,)}
    plain: dict[str, Any] = {name: value for name, value in others.items() if getattr(query, name, None)}
    plain |= {
        name: _CONTROL_TEXT
        for name, value in vars(query).items()
        if isinstance(value, str) and name not in _NON_TEXT_FIELDS
    }
    return cast(Query, replace(cast(Any, query), **plain))


def _count_failures(store: Store, kinds: Mapping[str, str | None]) -> None:
    """Updates the store's count of the runs in which each query has failed.

    `kinds` holds the kind of each key's failure in this run. None stands for a success, or a failure that all share.
    """
    before = store.failures
    # A kind of failure that another query has just got over is the judge's whim, and not the answer's doing.
    recovered_kinds = {before[key].kind for key, kind in kinds.items() if kind is None and key in before}
    changes: dict[str, Failure | None] = {}
    for key, kind in kinds.items():
        if kind is not None:
            again = key in before and before[key].kind == kind and kind not in recovered_kinds
            changes[key] = Failure(kind, before[key].runs + 1 if again else 1)
        elif key in before:
            changes[key] = None
    store.record_failures(changes)
