"""What answers a query."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from proofboard.problems import ServiceError
from proofboard.queries import Observation, Query

Replies = Iterator[tuple[Query, Observation | ServiceError]]


class Observer(Protocol):
    @property
    def name(self) -> str:
        """What pages call it."""

    @property
    def summary(self) -> str:
        """How it decides and what it misses, for readers."""

    @property
    def identity(self) -> str:
        """Everything about it that could change a reply. Part of each observation's key."""

    @property
    def free(self) -> bool:
        """Whether it runs here at no cost. `build`, `standings` and `preview` ask no other."""

    def observe(self, queries: Sequence[Query]) -> Replies:
        """A reply or a failure for each query, in any order, as soon as it is known."""
