"""What answers a query."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType

from proofboard.observers.usage import Usage
from proofboard.problems import ServiceError
from proofboard.queries import Observation, Query

Replies = Iterator[tuple[Query, Observation | ServiceError]]


class Observer(ABC):
    name: str
    """What pages call it."""
    summary: str = ""
    """How it decides and what it misses, for readers."""
    identity: str
    """Everything about it that could change a reply. Signatures hold it."""
    free: bool = True
    """Whether it runs here at no cost. `build` and `standings` ask no other."""
    model: str | None = None
    """The language model that it asks, if any."""
    own_prompts: Mapping[str, str] = MappingProxyType({})
    """Those that the benchmark has put in place of Proofboard's."""

    @property
    def metered(self) -> bool:
        """Whether it costs money. One that is neither this nor `free` needs the network, and paces itself.

        That one is asked wherever a paid one may be, but no cap applies to it and no run shares out its queries.
        """
        return not self.free

    def recipe(self, query: Query) -> str:
        """The part of its identity that bears on this query. It goes into the observation's key."""
        return self.identity

    def estimate(self, query: Query) -> Usage:
        """What asking would take."""
        return Usage()

    @property
    def used(self) -> Usage:
        """What it has taken so far."""
        return Usage()

    def amended(self, reply: Observation, stored: Callable[["Observer"], Observation | None]) -> Observation:
        """A new reply as it is to be stored, given what other observers have replied to the same query."""
        return reply

    @abstractmethod
    def observe(self, queries: Iterable[Query]) -> Replies:
        """A reply or a failure for each query, in any order, as soon as it is known.

        One that costs money takes a query only when it is about to ask, so that the caller can end the supply.
        """
