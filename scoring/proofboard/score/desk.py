"""The one place where queries meet observers: each is looked up in the store, and only what is new is asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial

from proofboard.board.seal import Seal
from proofboard.observers.contract import Observer
from proofboard.observers.sealed_store import sealed_stores
from proofboard.observers.store import Failure, Row, Store, key_of
from proofboard.observers.usage import Usage
from proofboard.problems import BlockedError, ReplyError, ServiceError, StoppedError, quoted
from proofboard.queries import LinkQuery, Observation, Query, RelevanceQuery, Seen, SufficiencyQuery
from proofboard.score.budget import Budget

Progress = Callable[[str, int, int], None]
"""Told what is being observed, how many replies are in, and how many are due."""

BLOCKING_RUNS = 3
_FAILURES_IN_A_ROW = 16
"""After this many, the rest of an entry's queries wait for the next run."""

_Due = dict[Observer, dict[Query, str]]
"""The queries that have no stored reply, with their keys."""


@dataclass(frozen=True)
class Shard:
    """One of several runs that share out the queries by their keys."""

    number: int
    of: int

    def holds(self, observer: Observer, key: str) -> bool:
        if not (observer.free or observer.metered):
            # Several runs at once would break the limits that it keeps to.
            return self.number == 1
        return int(key, 16) % self.of == self.number - 1


@dataclass
class Desk:
    store: Store
    budget: Budget | None = None
    """Without one, no observer that costs money or needs the network is asked."""
    dry: bool = False
    """Ask no observer at all, and only count in `pending`."""
    progress: Progress | None = None
    shard: Shard | None = None
    fresh: bool = False
    """Take no derived result on trust, and note each observation in `used`."""
    used: dict[str, tuple[Row, bool]] = field(default_factory=dict, init=False)
    """By key, with whether it is free."""
    made: int = field(default=0, init=False)
    """How many observations this desk has made."""
    pending: dict[str, Usage] = field(default_factory=dict, init=False)
    """What the paid queries that were not asked would take, by observer. A repeated query counts once."""
    stopped: str | None = field(default=None, init=False)
    """Why nothing more is being spent in this run."""
    met_seal: bool = field(default=False, init=False)
    """Whether it has worked on sealed gold, of which even a count of tokens says something."""
    _seal: Seal | None = field(default=None, init=False)
    """That of the queries being settled."""
    _in_batch: bool = field(default=False, init=False)
    _counted: set[str] = field(default_factory=set, init=False)
    _failed: dict[str, str] = field(default_factory=dict, init=False)
    """Why each key has no reply."""
    _tried: set[str] = field(default_factory=set, init=False)
    """A run pays for a key once, however many entries need it."""

    def settle(
        self,
        label: str,
        ask: Callable[[Seen], Iterable[Query]],
        observers: Callable[[Query], Sequence[Observer]],
        *,
        seal: Seal | None,
        skip_blocked: bool = False,
    ) -> Seen:
        """Calls `ask` until nothing is new. If a reply is missing, keeps the rest and raises `ServiceError`.

        Under a seal, replies are stored encrypted, and no message names an item or quotes a service.
        """
        self._seal, self.met_seal = seal, self.met_seal or seal is not None
        seen: dict[Query, tuple[Observation, ...]] = {}
        asked: set[Query] = set()
        causes: list[str] = []
        while queries := [query for query in dict.fromkeys(ask(seen)) if query not in asked]:
            asked.update(queries)
            keys = {query: {observer: key_of(observer, query) for observer in observers(query)} for query in queries}
            try:
                self._observe(label, self._due(keys, skip_blocked))
            finally:
                (self._store.flush if self._in_batch else self._store.save)()
            causes += [self._cause(observer, due, keys) for observer, due in self._due(keys, skip_blocked).items()]
            for query in queries:
                replies = tuple(reply for key in keys[query].values() if (reply := self._store.get(key)))
                if len(replies) == len(keys[query]):
                    seen[query] = replies
                for observer, key in keys[query].items() if self.fresh and query in seen else ():
                    self.used[key] = self._store.row(key) or {}, observer.free
        if causes:
            raise ServiceError("; ".join(causes))
        return seen

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Around many calls of `settle`, so that the store's files are put in order once, and not after each."""
        self._in_batch = True
        try:
            yield
        finally:
            self._in_batch = False
            self.store.save()

    def frugal(self) -> "Desk":
        """Another desk on the same stores, which neither spends nor counts what it would take."""
        desk = Desk(self.store, dry=self.dry, progress=self.progress, shard=self.shard, fresh=self.fresh)
        desk._stores = self._stores
        return desk

    def stores(self, seal: Seal | None) -> list[Store]:
        """The one that serves under this seal, and then the others."""
        own = self._stores[seal.recipient if seal else None]
        return [own, *(store for store in self._stores.values() if store is not own)]

    def unblock(self) -> None:
        for store in self._stores.values():
            store.record_failures(dict.fromkeys(store.failures))

    @property
    def unanswered(self) -> list[str]:
        """Why queries that this run was to ask have no reply."""
        return list(dict.fromkeys(self._failed.values()))

    @cached_property
    def _stores(self) -> dict[str | None, Store]:
        return {None: self.store, **dict(sealed_stores(self.store).items())}

    @property
    def _store(self) -> Store:
        return self._stores[self._seal.recipient if self._seal else None]

    def _is_stored(self, key: str) -> bool:
        """A reply that was stored for a version with another seal, or with none, is taken over."""
        if self._store.has(key):
            return True
        for store in self._stores.values():
            if row := store.row(key):
                self._store.put(row)
                return True
        return False

    def _stored(self, query: Query, observer: Observer) -> Observation | None:
        return self._store.get(key_of(observer, query))

    def _about(self, query: Query) -> str:
        if self._seal:
            return ""
        if isinstance(query, LinkQuery):
            return f" on {quoted(query.url)}"
        return " on a text" if isinstance(query, SufficiencyQuery) else f" on {quoted(query.question)}"

    def _due(self, keys: dict[Query, dict[Observer, str]], skip_blocked: bool) -> _Due:
        due: _Due = {}
        # Page by page, so that a judge renders each once.
        for query in sorted(keys, key=lambda q: (q.document, q.page) if isinstance(q, RelevanceQuery) else ("", 0)):
            for observer, key in keys[query].items():
                if self._is_stored(key):
                    continue
                failure = self._store.failures.get(key)
                if failure is None or failure.runs < BLOCKING_RUNS:
                    due.setdefault(observer, {})[query] = key
                elif not skip_blocked:
                    raise BlockedError(
                        f"{observer.name} failed{self._about(query)} in {failure.runs} runs ({failure.kind}); "
                        "a maintainer can have it asked again with `proofboard score --unblock`"
                    )
        return due

    def _observe(self, label: str, due: _Due) -> None:
        if shard := self.shard:
            shares = {o: {query: key for query, key in keys.items() if shard.holds(o, key)} for o, keys in due.items()}
            due = {observer: keys for observer, keys in shares.items() if keys}
        for observer, keys in due.items():
            if not (self.dry or observer.metered) and (observer.free or self.budget is not None):
                self._ask(label, observer, keys)
        paid = {observer: keys for observer, keys in due.items() if observer.metered}
        if self.dry or self.budget is None:
            self._count({observer: keys for observer, keys in due.items() if not observer.free})
        # An entry is begun only if all of it fits the budget: a half-judged entry has no score to show for the money.
        elif not self.budget.allows(cost := sum((o.estimate(q) for o, keys in paid.items() for q in keys), Usage())):
            cause = f"it needs about {cost}, which is past the cap on spending: {self.budget}"
            cause = "it would pass the cap on spending" if self._seal else cause
            self._failed |= {key: cause for keys in paid.values() for key in keys.values() if key not in self._tried}
            self._count(paid)
        else:
            for observer, keys in paid.items():
                if observer not in self.budget.observers:
                    self.budget.observers.append(observer)
                self._ask(label, observer, keys)

    def _count(self, due: _Due) -> None:
        for observer, keys in due.items():
            new = [observer.estimate(query) for query, key in keys.items() if key not in self._counted]
            self.pending[observer.name] = sum(new, self.pending.get(observer.name, Usage()))
            self._counted.update(keys.values())

    def _ask(self, label: str, observer: Observer, keys: dict[Query, str]) -> None:
        under_way: dict[Query, Usage] = {}
        kinds: dict[str, str | None] = {}
        in_a_row = 0

        def supply() -> Iterator[Query]:
            for query, key in keys.items():
                if observer.metered and (self.stopped or in_a_row >= _FAILURES_IN_A_ROW):
                    return
                if key in self._tried:
                    continue
                if self.budget and observer.metered:
                    under_way[query] = observer.estimate(query)
                    if not self.budget.allows(sum(under_way.values(), Usage())):
                        self._failed[key] = "the cap on spending was reached" + f": {self.budget}" * (not self._seal)
                        return
                self._tried.add(key)
                yield query

        try:
            for query, reply in observer.observe(keys if observer.free else supply()):
                under_way.pop(query, None)
                key, reply = keys[query], self._vetted(observer, reply)
                if isinstance(reply, Observation):
                    reply = observer.amended(reply, partial(self._stored, query))
                    self._store.add(key, observer.recipe(query), reply, paid=not observer.free)
                    self.made, in_a_row, kinds[key] = self.made + 1, 0, None
                else:
                    self._fail(observer, key, reply)
                    in_a_row += 1
                    if isinstance(reply, ReplyError):
                        kinds[key] = reply.kind
                if self.progress:
                    self.progress(f"{label}: {observer.name}", len(kinds), len(keys))
        except ServiceError as error:
            self._fail(observer, next(iter(keys.values())), error)
        finally:
            self._strike(kinds)

    def _vetted(self, observer: Observer, reply: Observation | ServiceError) -> Observation | ServiceError:
        if isinstance(reply, ServiceError) or not reply.model or self.store.pin(observer.name, reply.model):
            return reply
        return StoppedError(
            f"the server now answers as {quoted(reply.model)}, and the stored replies are by "
            f"{quoted(self.store.models[observer.name][0])}. Restore that model, or name the new one in the settings, "
            "which asks everything anew. If both are one model, copy its line in results/observations/models.jsonl, "
            'and put the new name under "answered"'
        )

    def _fail(self, observer: Observer, key: str, error: ServiceError) -> None:
        self._failed[key] = error.kind if self._seal else str(error)
        if isinstance(error, StoppedError) and observer.metered and not self.stopped:
            self.stopped = f"{observer.name}: {self._failed[key]}"

    def _strike(self, kinds: dict[str, str | None]) -> None:
        """Counts the runs in which each query has failed the same way. None stands for a success."""
        before = self._store.failures
        # A kind of failure that another query has just got over is the judge's whim, and not the answer's doing.
        passing = {before[key].kind for key, kind in kinds.items() if kind is None and key in before}
        changes: dict[str, Failure | None] = {}
        for key, kind in kinds.items():
            if kind is not None:
                again = key in before and before[key].kind == kind and kind not in passing
                changes[key] = Failure(kind, before[key].runs + 1 if again else 1)
            elif key in before:
                changes[key] = None
        self._store.record_failures(changes)

    def _cause(self, observer: Observer, due: dict[Query, str], keys: dict[Query, dict[Observer, str]]) -> str:
        if self.stopped and observer.metered:
            return "the run was stopped before it was judged"
        asked = sum(observer in by_observer for by_observer in keys.values())
        query = next((query for query, key in due.items() if key in self._failed), None)
        why = self._failed[due[query]] if query else "run `proofboard score`"
        if self._seal:
            return f"{observer.name} has yet to answer some queries ({why})"
        if query and due[query] in self._store.failures:
            why += f"; first{self._about(query)}"
        return f"{observer.name} has yet to answer {len(due):,} of {asked:,} queries ({why})"
