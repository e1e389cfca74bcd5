"""Putting queries to observers within a budget, and storing each reply as it comes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from proofboard.observers.contract import Observer
from proofboard.observers.server_errors import RefusalError
from proofboard.observers.store import Store, key_of
from proofboard.observers.usage import Usage
from proofboard.problems import ReplyError, ServiceError, StoppedError, quoted
from proofboard.queries import Observation, Query
from proofboard.score.budget import Budget
from proofboard.score.strikes import control_for, needs_control, strike

Progress = Callable[[str, int, int], None]
"""Told what is being observed, how many replies are in, and how many are due."""

Due = dict[Observer, dict[Query, str]]
"""The queries that have no stored reply, with their keys."""

_FAILURES_IN_A_ROW = 16
"""After this many, the rest of an entry's queries wait for the next run."""


@dataclass(frozen=True)
class Errand:
    """Whose queries are being asked, and where the replies go."""

    label: str
    store: Store
    sealed: bool
    """Then no message names an item or quotes a service."""
    progress: Progress | None

    def stored(self, query: Query, observer: Observer) -> Observation | None:
        return self.store.get(key_of(observer, query))


@dataclass
class Asker:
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

    def observe(self, errand: Errand, due: Due) -> None:
        for observer, keys in due.items():
            if not (self.dry or observer.metered) and (observer.free or self.budget is not None):
                self._ask(errand, observer, keys)
        paid = {observer: keys for observer, keys in due.items() if observer.metered}
        if self.dry or self.budget is None:
            self._count({observer: keys for observer, keys in due.items() if not observer.free})
        # An entry is begun only if all of it fits the budget: a half-judged entry has no score to show for the money.
        elif not self.budget.allows(cost := sum((o.estimate(q) for o, keys in paid.items() for q in keys), Usage())):
            cause = f"it needs about {cost}, which is past the cap on spending: {self.budget}"
            cause = "it would pass the cap on spending" if errand.sealed else cause
            self.failed |= {key: cause for keys in paid.values() for key in keys.values() if key not in self._tried}
            self._count(paid)
        else:
            for observer, keys in paid.items():
                if observer not in self.budget.observers:
                    self.budget.observers.append(observer)
                self._ask(errand, observer, keys)

    def _count(self, due: Due) -> None:
        for observer, keys in due.items():
            new = [observer.estimate(query) for query, key in keys.items() if key not in self._counted]
            self.pending[observer.name] = sum(new, self.pending.get(observer.name, Usage()))
            self._counted.update(keys.values())

    def _ask(self, errand: Errand, observer: Observer, keys: dict[Query, str]) -> None:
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
                        self.failed[key] = "the cap on spending was reached" + f": {self.budget}" * (not errand.sealed)
                        return
                self._tried.add(key)
                yield query

        try:
            for query, reply in observer.observe(keys if observer.free else supply()):
                under_way.pop(query, None)
                key, reply = keys[query], self._vetted(observer, reply)
                if isinstance(reply, Observation):
                    reply = observer.amended(reply, partial(errand.stored, query))
                    errand.store.add(key, observer.recipe(query), reply, paid=not observer.free)
                    self.made, in_a_row, kinds[key] = self.made + 1, 0, None
                else:
                    self._fail(errand, observer, key, reply)
                    in_a_row += 1
                    if isinstance(reply, ReplyError):
                        kinds[key], unusable = reply.kind, query
                if errand.progress:
                    errand.progress(f"{errand.label}: {observer.name}", len(kinds), len(keys))
            if unusable and observer.metered:
                kinds = self._own_failures(errand, observer, unusable, kinds)
        except ServiceError as error:
            self._fail(errand, observer, next(iter(keys.values())), error)
        finally:
            strike(errand.store, kinds)

    def _own_failures(
        self, errand: Errand, observer: Observer, example: Query, kinds: dict[str, str | None]
    ) -> dict[str, str | None]:
        """Without the failures that may be the observer's own. If every call shares them, the run stops."""
        successes: dict[str, str | None] = {key: None for key, kind in kinds.items() if kind is None}
        if self.stopped:
            return successes
        if needs_control(errand.store, kinds) and (control := control_for(example)):
            if not (self.budget and self.budget.allows(observer.estimate(control))):
                return {}
            ((_, reply),) = observer.observe([control])
            if isinstance(reply, ReplyError | RefusalError):
                shared = "even a plain test query fails: "
                self._fail(errand, observer, next(iter(kinds)), StoppedError(shared + reply.kind, f"{shared}{reply}"))
                return dict.fromkeys(kinds)
            if isinstance(reply, StoppedError):
                self._fail(errand, observer, next(iter(kinds)), reply)
        # One that has never given a verdict may pass a short control, and yet lack the room for any real query.
        has_worked = successes or observer.name in self.public.models or kinds.keys() & errand.store.failures.keys()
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

    def _fail(self, errand: Errand, observer: Observer, key: str, error: ServiceError) -> None:
        self.failed[key] = error.kind if errand.sealed else str(error)
        if isinstance(error, StoppedError) and observer.metered and not self.stopped:
            self.stopped = f"{observer.name}: {self.failed[key]}"
