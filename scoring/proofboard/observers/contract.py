"""Defines `Observer`, the base class of all that answers queries. runner.py decides which queries it is asked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType

from proofboard.observers.usage import Usage
from proofboard.problems import ServiceError
from proofboard.queries import Observation, Query

Replies = Iterator[tuple[Query, Observation | ServiceError]]


class Observer(ABC):
    """Something that answers queries with observations, such as a judge, a similarity or the link checker."""

    name: str
    """What pages call it."""
    summary: str = ""
    """How it decides and what it misses, for readers."""
    identity: str
    """Everything about it that could change a reply. Signatures hold it."""
    free: bool = True
    """Whether it runs here at no cost. `build` and `standings` ask no other."""
    uses_every_core: bool = False
    """Whether it spreads its own work, so that workers would only crowd it."""
    model: str | None = None
    """The language model that it asks, if any."""
    own_prompts: Mapping[str, str] = MappingProxyType({})
    """The prompts that the benchmark has put in place of Proofboard's, by name."""
    recorded: Mapping[Query, Observation] = MappingProxyType({})
    """Replies that the version keeps in its own folder. They are neither asked for nor stored."""

    @property
    def metered(self) -> bool:
        """Whether it costs money.

        An observer that is neither metered nor `free` needs the network, and paces itself. It is asked wherever a paid
        one may be, but no cap applies to it and no run shares out its queries.
        """
        return not self.free

    def recipe(self, query: Query) -> str:
        """The part of its identity that bears on this query. It goes into the observation's key."""
        return self.identity

    def estimate(self, query: Query) -> Usage:
        """The calls, tokens and dollars that answering this query is expected to take."""
        return Usage()

    @property
    def used(self) -> Usage:
        """The calls, tokens and dollars that it has taken so far."""
        return Usage()

    def amended(self, reply: Observation, stored: Callable[["Observer"], Observation | None]) -> Observation:
        """Returns a new reply as it is to be stored. `stored` gives another observer's reply to the same query."""
        return reply

    @abstractmethod
    def observe(self, queries: Iterable[Query]) -> Replies:
        """Yields each query with its reply or its failure, in any order, as soon as that is known.

        An observer that costs money takes a query only when it is about to ask, so that the caller can end the supply.
        """
