"""Gets the observations that queries need: each is looked up in the store, and only what is new is asked.

This is the one place where queries meet observers. The asking itself, within a budget, is in calls.py.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from proofboard.board.seal import Seal
from proofboard.observers.budget import Budget
from proofboard.observers.calls import Caller, Due, Job, Progress, is_blocked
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
        """Whether this run is the one to ask the query that has this key."""
        if not (observer.free or observer.metered):
            # This observer paces its own requests, and several runs at once would break its limits.
            return self.number == 1
        return int(key, 16) % self.of == self.number - 1


@dataclass
class Runner:
    """One run's access to the stores and the observers, with the limits on what it may ask."""

    store: Store
    budget: Budget | None = None
    """The caps on spending. If it is None, no observer that costs money or needs the network is asked."""
    dry: bool = False
    """Ask no observer at all, and only count in `pending`."""
    progress: Progress | None = None
    shard: Shard | None = None
    fresh: bool = False
    """Take no derived result on trust, and note each observation in `used`."""
    scored: Progress | None = None
    """Is told a version's name, how many of its entries are scored, and how many it has."""
    used: dict[str, tuple[Row, bool]] = field(default_factory=dict, init=False)
    """Each observation that a `fresh` run has used, by key: its row, and whether its observer is free."""
    met_seal: bool = field(default=False, init=False)
    """Whether it has worked on sealed gold, of which even a count of tokens says something."""
    _in_batch: bool = field(default=False, init=False)

    def collect_replies(
        self,
        label: str,
        ask: Callable[[Seen], Iterable[Query]],
        observers: Callable[[Query], Sequence[Observer]],
        *,
        seal: Seal | None,
        skip_blocked: bool = False,
    ) -> Seen:
        """Returns the replies to all queries that `ask` lists, from the store or else from their `observers`.

        `ask` is given the replies so far, and is called until it lists nothing new. If a reply is missing, the rest are
        stored and `ServiceError` is raised. A blocked query raises `BlockedError`, or with `skip_blocked` is left out.
        Under a seal, replies are stored encrypted, and no message names an item or quotes a service.
        """
        seen, causes = self._gather(self._job(label, seal), ask, observers, skip_blocked)
        if causes:
            raise ServiceError("; ".join(causes))
        return seen

    def available_replies(
        self,
        label: str,
        ask: Callable[[Seen], Iterable[Query]],
        observers: Callable[[Query], Sequence[Observer]],
        *,
        seal: Seal | None,
    ) -> Seen:
        """As `collect_replies`, but returns whatever the observers and the budget give. `unanswered` has the causes."""
        return self._gather(replace(self._job(label, seal), is_whole=False), ask, observers, skip_blocked=True)[0]

    def _job(self, label: str, seal: Seal | None) -> Job:
        self.met_seal |= seal is not None
        return Job(label, self.stores(seal)[0], seal is not None, self.progress)

    def _gather(
        self,
        job: Job,
        ask: Callable[[Seen], Iterable[Query]],
        observers: Callable[[Query], Sequence[Observer]],
        skip_blocked: bool,
    ) -> tuple[Seen, list[str]]:
        """The replies that can be had, and for each observer why others cannot."""
        store = job.store
        seen: dict[Query, tuple[Observation, ...]] = {}
        asked: set[Query] = set()
        causes: list[str] = []
        while queries := dict.fromkeys(query for query in ask(seen) if query not in asked):
            asked.update(queries)
            keys: _Keys = {}
            for query in queries:
                panel = observers(query)
                if all(query in observer.recorded for observer in panel):
                    seen[query] = tuple(observer.recorded[query] for observer in panel)
                else:
                    keys[query] = {observer: self._choose_key(observer, query) for observer in panel}
            try:
                self._caller.observe(job, self._in_own_shard(self._find_due(job, keys, skip_blocked)))
            finally:
                if self._in_batch:
                    store.flush()
                else:
                    store.save()
            lacking: _Keys = {}
            for query, own in keys.items():
                replies = tuple(filter(None, map(store.get, own.values())))
                if len(replies) < len(own):
                    lacking[query] = own
                    continue
                seen[query] = replies
                if self.fresh:
                    self.used |= {key: (store.row(key) or {}, observer.free) for observer, key in own.items()}
            for observer, due in self._find_due(job, lacking, skip_blocked).items():
                causes.append(self._why_unanswered(job, observer, due, keys))
        return seen, causes

    @contextmanager
    def batch(self, saves: bool = True) -> Iterator[None]:
        """Puts the store's files in order once, at the end of the block, and not after each `collect_replies`.

        Unless it `saves`, that is left to another run, as a worker leaves it to its parent.
        """
        self._in_batch = True
        try:
            yield
        finally:
            self._in_batch = False
            if saves:
                self.store.save()

    def offline(self) -> "Runner":
        """Returns another runner on the same stores, with no budget and with its own count of what is pending."""
        runner = Runner(self.store, dry=self.dry, progress=self.progress, shard=self.shard, fresh=self.fresh)
        runner._stores, runner.scored = self._stores, self.scored
        return runner

    def take_over(self, made: int, used: Mapping[str, tuple[Row, bool]], seal: Seal | None) -> None:
        """Counts as its own what the runner of a worker has `made` and `used`."""
        self._caller.made += made
        self.used |= used
        self.met_seal |= seal is not None

    def stores(self, seal: Seal | None) -> list[Store]:
        """Lists all stores, starting with the one that serves under this seal."""
        own = self._stores[seal.recipient if seal else None]
        return [own, *(store for store in self._stores.values() if store is not own)]

    def unblock(self) -> None:
        """Forgets every recorded failure, so that blocked queries are asked again."""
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

    def _choose_key(self, observer: Observer, query: Query) -> str:
        """The query's key, or that of the same query with the team's markup if a paid reply is stored under it."""
        if observer.free:
            return key_of(observer, query)
        written = query.as_written
        if written is not query:
            key = key_of(observer, written)
            if any(store.has(key) for store in self._stores.values()):
                return key
        return key_of(observer, query)

    def _copy_from_other_store(self, key: str, store: Store) -> bool:
        """Copies a reply that was stored under another seal, or under none. Returns whether there was one."""
        for other in self._stores.values():
            if other is not store and (row := other.row(key)):
                store.put(row)
                return True
        return False

    def _find_due(self, job: Job, keys: _Keys, skip_blocked: bool) -> Due:
        """Finds the queries that have no stored reply and are not blocked, in the order of their positions."""
        store, due = job.store, Due()
        new = [
            (query, observer, key) for query, own in keys.items() for observer, key in own.items() if not store.has(key)
        ]
        for query, observer, key in sorted(new, key=lambda each: each[0].position):
            if self._copy_from_other_store(key, store):
                continue
            failure = store.failures.get(key)
            if failure is None or not is_blocked(failure):
                due.setdefault(observer, {})[query] = key
            elif not skip_blocked:
                about = "" if job.sealed else f" on {query.subject}"
                raise BlockedError(
                    f"{observer.name} failed{about} in {failure.runs} runs ({failure.kind}); "
                    "a maintainer can have it asked again with `proofboard score --unblock`"
                )
        return due

    def _in_own_shard(self, due: Due) -> Due:
        if not (shard := self.shard):
            return due
        shares = {o: {query: key for query, key in keys.items() if shard.holds(o, key)} for o, keys in due.items()}
        return {observer: keys for observer, keys in shares.items() if keys}

    def _why_unanswered(self, job: Job, observer: Observer, due: dict[Query, str], keys: _Keys) -> str:
        if self.stopped and observer.metered:
            return "the run was stopped before it was judged"
        asked = sum(observer in by_observer for by_observer in keys.values())
        failed = self._caller.failed
        query = next((query for query, key in due.items() if key in failed), None)
        why = failed[due[query]] if query else "run `proofboard score`"
        if job.sealed:
            return f"{observer.name} has yet to answer some queries ({why})"
        if query and due[query] in job.store.failures:
            why += f"; first on {query.subject}"
        return f"{observer.name} has yet to answer {len(due):,} of {asked:,} queries ({why})"
