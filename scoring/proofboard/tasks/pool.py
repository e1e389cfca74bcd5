"""The contract of a task in which an entry's score depends on the other entries, as in `peer_review/`."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from proofboard.board.benchmark import Item
from proofboard.board.reviews import Review, Verdicts
from proofboard.queries import Query, Seen
from proofboard.tasks.contract import AnyTask, GoldT, Grade, OptionsT, PredictionT, Task
from proofboard.tasks.metric import Array

FEWEST = 3
"""The fewest entries in a pool that reviews itself. Of two, each reviewer would be one of the pair."""


class Standing(NamedTuple):
    """A review that still stands, as neither of its two answers has changed since."""

    review: Review
    own_a: bool
    """Whether A is the reviewer, or of its team."""
    own_b: bool


@dataclass(frozen=True)
class Pool(Generic[PredictionT]):
    """All that a `PoolTask` grades at once: the items, every entry's answers, and the reviews."""

    items: Sequence[Item]
    clusters: Sequence[str]
    """The cluster of each item."""
    answers: Mapping[str, Mapping[str, PredictionT]]
    """The predictions by entry and item, for every valid entry that is not withdrawn."""
    reviews: Sequence[Standing] = ()
    replaced: frozenset[str] = frozenset()
    """The entries of which there are reviews that no longer stand, as their answers have changed."""
    credits: Sequence[str] = ()
    """Who made the reviews that stand, in the words of each log."""


@dataclass(frozen=True)
class Pooled:
    """The grades of a whole pool, as `PoolTask.together` returns them."""

    task: AnyTask
    """The task for this pool. Its metrics are given the entries of `values`, in the order of `Pool.answers`."""
    values: Mapping[str, Array]
    """For each entry that has a score, `[item, statistic]`, by that task's `statistics`."""
    reasons: Mapping[str, str]
    """By entry, why it has no score, or why a metric is undefined for it."""
    details: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)
    """By entry and item, what would be the `detail` of a grade."""


class PoolTask(Task[OptionsT, GoldT, PredictionT]):
    """A task that grades all entries at once. No such score is cached, since any other entry could outdate it."""

    @abstractmethod
    def together(self, pool: Pool[PredictionT]) -> Pooled:
        """Grades every entry of the pool.

        Leaving out the entries that get no score must change nothing, as a closed version forgets them.
        """

    def grade(self, item: Item, gold: GoldT, prediction: PredictionT | None, seen: Seen) -> Grade:
        return Grade({})

    def compare(self, item: Item, reviewer: str, a: PredictionT, b: PredictionT) -> Sequence[Query]:
        """The queries that make one review of two answers in a live round. With none, the task has no such rounds."""
        return ()

    def verdicts(self, queries: Sequence[Query], seen: Seen) -> Verdicts:
        """The verdicts of one review, from the replies to the queries that `compare` listed."""
        raise NotImplementedError
