"""The one place where queries meet observers: each is looked up in the store, and only what is new is asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from proofboard.board.seal import Seal
from proofboard.observers.budget import Budget
from proofboard.observers.calls import Caller, Due, Progress, Request, is_blocked
from proofboard.observers.contract import Observer
from proofboard.observers.sealed_store import sealed_stores
from proofboard.observers.store import Row, Store, key_of
from proofboard.observers.usage import Usage
from proofboard.problems import BlockedError, ServiceError
from proofboard.queries import Observation, Query, Seen

_Keys = dict[Query, dict[Observer, str]]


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
class Runner:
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
    met_seal: bool = field(default=False, init=False)
    """Whether it has worked on sealed gold, of which even a count of tokens says something."""
    _in_batch: bool = field(default=False, init=False)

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
        self.met_seal |= seal is not None
        store = self.stores(seal)[0]
        request = Request(label, store, seal is not None, self.progress)
        seen: dict[Query, tuple[Observation, ...]] = {}
        asked: set[Query] = set()
        causes: list[str] = []
        while queries := dict.fromkeys(query for query in ask(seen) if query not in asked):
            asked.update(queries)
            keys = {query: {observer: self._key(observer, query) for observer in observers(query)} for query in queries}
            try:
                self._caller.observe(request, self._share(self._due(request, keys, skip_blocked)))
            finally:
                (store.flush if self._in_batch else store.save)()
            lacking: _Keys = {}
            for query, own in keys.items():
                replies = tuple(filter(None, map(store.get, own.values())))
                if len(replies) < len(own):
                    lacking[query] = own
                    continue
                seen[query] = replies
                if self.fresh:
                    self.used |= {key: (store.row(key) or {}, observer.free) for observer, key in own.items()}
            for observer, due in self._due(request, lacking, skip_blocked).items():
                causes.append(self._cause(request, observer, due, keys))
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

    def offline(self) -> "Runner":
        """Another runner on the same stores, which neither spends nor counts what it would take."""
        runner = Runner(self.store, dry=self.dry, progress=self.progress, shard=self.shard, fresh=self.fresh)
        runner._stores = self._stores
        return runner

    def stores(self, seal: Seal | None) -> list[Store]:
        """The one that serves under this seal, and then the others."""
        own = self._stores[seal.recipient if seal else None]
        return [own, *(store for store in self._stores.values() if store is not own)]

    def unblock(self) -> None:
        for store in self._stores.values():
            store.record_failures(dict.fromkeys(store.failures))

    @property
    def made(self) -> int:
        """How many observations this runner has made."""
        return self._caller.made

    @property
    def pending(self) -> dict[str, Usage]:
        """What the paid queries that were not asked would take, by observer. A repeated query counts once."""
        return self._caller.pending

    @property
    def stopped(self) -> str | None:
        """Why nothing more is being spent in this run."""
        return self._caller.stopped

    @property
    def unanswered(self) -> list[str]:
        """Why queries that this run was to ask have no reply."""
        return list(dict.fromkeys(self._caller.failed.values()))

    @cached_property
    def _caller(self) -> Caller:
        return Caller(self.store, self.budget, self.dry)

    @cached_property
    def _stores(self) -> dict[str | None, Store]:
        return {None: self.store, **dict(sealed_stores(self.store).items())}

    def _key(self, observer: Observer, query: Query) -> str:
        """A reply that was paid for on a team's text as it was written, markup and all, is not bought again."""
        if not observer.free and (written := query.as_written) is not query:
            key = key_of(observer, written)
            if any(store.has(key) for store in self._stores.values()):
                return key
        return key_of(observer, query)

    def _taken_over(self, key: str, store: Store) -> bool:
        """A reply that was stored for a version with another seal, or with none, serves this one too."""
        for other in self._stores.values():
            if other is not store and (row := other.row(key)):
                store.put(row)
                return True
        return False

    def _due(self, request: Request, keys: _Keys, skip_blocked: bool) -> Due:
        store, due = request.store, Due()
        new = [(query, *each) for query, own in keys.items() for each in own.items() if not store.has(each[1])]
        for query, observer, key in sorted(new, key=lambda each: each[0].position):
            if self._taken_over(key, store):
                continue
            failure = store.failures.get(key)
            if failure is None or not is_blocked(failure):
                due.setdefault(observer, {})[query] = key
            elif not skip_blocked:
                about = "" if request.sealed else f" on {query.subject}"
                raise BlockedError(
                    f"{observer.name} failed{about} in {failure.runs} runs ({failure.kind}); "
                    "a maintainer can have it asked again with `proofboard score --unblock`"
                )
        return due

    def _share(self, due: Due) -> Due:
        if not (shard := self.shard):
            return due
        shares = {o: {query: key for query, key in keys.items() if shard.holds(o, key)} for o, keys in due.items()}
        return {observer: keys for observer, keys in shares.items() if keys}

    def _cause(self, request: Request, observer: Observer, due: dict[Query, str], keys: _Keys) -> str:
        if self.stopped and observer.metered:
            return "the run was stopped before it was judged"
        asked, failed = sum(observer in by_observer for by_observer in keys.values()), self._caller.failed
        query = next((query for query, key in due.items() if key in failed), None)
        why = failed[due[query]] if query else "run `proofboard score`"
        if request.sealed:
            return f"{observer.name} has yet to answer some queries ({why})"
        if query and due[query] in request.store.failures:
            why += f"; first on {query.subject}"
        return f"{observer.name} has yet to answer {len(due):,} of {asked:,} queries ({why})"
