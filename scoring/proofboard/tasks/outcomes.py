"""The outcomes of an answer to one item, such as "Full marks", by which a reader filters the item explorer.

A task names its own through `abilities.Explains`. The defaults are here, and go by a metric's value on the item.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from proofboard.language import tr
from proofboard.tasks.metric import Metric, Share

Merit = Literal["right", "partly", "wrong", "neutral"]


@dataclass(frozen=True)
class Outcome:
    """One way in which an answer can fare."""

    name: str
    """The name in a page's address, so it is never translated."""
    title: str
    merit: Merit
    """How good the outcome is, which chooses its sign and colour."""


def unanswered_outcome() -> Outcome:
    """The outcome of an item with no answer. Every task has it, and none needs to name it."""
    return Outcome("unanswered", tr("No answer"), "wrong")


def item_shares(metrics: Iterable[Metric]) -> list[Share]:
    """The share behind each of the metrics that has a value on one item."""
    return [share for metric in metrics if (share := metric.on_item)]


def leading_share(metrics: Iterable[Metric], headline: str) -> Share | None:
    """The headline metric's share if it has a value on one item, or else the first metric's that has."""
    return min(item_shares(metrics), key=lambda share: share.name != headline, default=None)


def item_share(share: Share, statistics: Mapping[str, float]) -> float | None:
    """A share's value from one item's statistics, or None if there is nothing to divide by."""
    return statistics[share.part] / statistics[share.whole] if statistics[share.whole] > 0 else None


def default_outcomes() -> list[Outcome]:
    """The outcomes of a task that names none of its own."""
    return [
        Outcome("right", tr("Full marks"), "right"),
        Outcome("partly", tr("Some marks"), "partly"),
        Outcome("wrong", tr("No marks"), "wrong"),
        Outcome("answered", tr("Answered"), "neutral"),
    ]


def default_outcome(share: Share | None, statistics: Mapping[str, float]) -> str:
    """The name of an item's default outcome, by its share. A count or a rating has no full marks, so is "answered"."""
    if share is None or not share.is_share:
        return "answered"
    value = item_share(share, statistics)
    if value is None:
        return "answered"
    if not share.higher_is_better:
        value = 1 - value
    if value >= 1:
        return "right"
    return "partly" if value > 0 else "wrong"


def default_rule(share: Share | None, statistics: Mapping[str, float]) -> str:
    """A sentence with an item's value on a share, and what that measures. It is empty if the item has no value."""
    if share is None or (value := item_share(share, statistics)) is None:
        return ""
    shown = f"{100 * value if share.is_share else value:.1f}"
    return tr(
        "It scores {value} on {metric}. {meaning}", value=shown, metric=tr(share.title), meaning=tr(share.meaning)
    )
