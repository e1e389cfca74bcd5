"""The one place where queries meet observers: each is looked up in the store, and only what is new is asked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from proofboard.observers.contract import Observer
from proofboard.observers.store import Store, key_of
from proofboard.problems import ServiceError
from proofboard.queries import Observation, Query, RelevanceQuery, Seen

Progress = Callable[[str, int, int], None]
"""Told what is being observed, how many replies are in, and how many are due."""


@dataclass
class Desk:
    store: Store
    spend: bool = False
    """Whether observers that cost money may be asked."""
    keep: bool = True
    """Whether new observations are written to the store."""
    progress: Progress | None = None
    made: int = field(default=0, init=False)
    """How many observations this desk has made."""

    def settle(
        self, label: str, ask: Callable[[Seen], Iterable[Query]], observers: Callable[[Query], Sequence[Observer]]
    ) -> Seen:
        """Calls `ask` until nothing is new. If a reply is missing, keeps the rest and raises `ServiceError`."""
        seen: dict[Query, tuple[Observation, ...]] = {}
        while queries := [query for query in dict.fromkeys(ask(seen)) if query not in seen]:
            keys = {query: {observer: key_of(observer, query) for observer in observers(query)} for query in queries}
            self._observe(label, keys)
            for query in queries:
                seen[query] = tuple(reply for key in keys[query].values() if (reply := self.store.get(key)))
        return seen

    def _observe(self, label: str, keys: dict[Query, dict[Observer, str]]) -> None:
        due: dict[Observer, list[Query]] = {}
        for query, by_observer in keys.items():
            for observer, key in by_observer.items():
                if self.store.get(key) is None:
                    due.setdefault(observer, []).append(query)

        failures = []
        try:
            for observer, queries in due.items():
                if not (observer.free or self.spend):
                    failures.append(
                        f"{observer.name} has yet to answer {len(queries):,} queries: run `proofboard score`"
                    )
                    continue
                answered, cause = 0, "no reply"
                queries.sort(key=lambda q: (q.document, q.page) if isinstance(q, RelevanceQuery) else ("", 0))
                for query, reply in observer.observe(queries):
                    if isinstance(reply, ServiceError):
                        cause = str(reply)
                        continue
                    self.store.add(keys[query][observer], observer, reply)
                    answered += 1
                    if self.progress:
                        self.progress(f"{label}: {observer.name}", answered, len(queries))
                self.made += answered
                if answered < len(queries):
                    failures.append(
                        f"{observer.name} failed {len(queries) - answered:,} of {len(queries):,} queries ({cause})"
                    )
        finally:
            if self.keep:
                self.store.save()
        if failures:
            raise ServiceError("; ".join(failures))
