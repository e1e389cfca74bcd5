"""How an answer to one item fared, in words that a reader can filter by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from proofboard.language import tr
from proofboard.tasks.metric import Metric, Share

Merit = Literal["right", "partly", "wrong", "neutral"]


@dataclass(frozen=True)
class Outcome:
    name: str
    """For addresses, so it is never translated."""
    title: str
    merit: Merit
    """Chooses its sign and colour."""


def unanswered() -> Outcome:
    """The outcome that every task has, and none needs to name."""
    return Outcome("unanswered", tr("No answer"), "wrong")


def item_shares(metrics: Iterable[Metric]) -> list[Share]:
    """Those that mean something on one item."""
    return [share for metric in metrics if (share := metric.on_item)]


def leading_share(metrics: Iterable[Metric], headline: str) -> Share | None:
    return min(item_shares(metrics), key=lambda share: share.name != headline, default=None)


def item_share(share: Share, statistics: Mapping[str, float]) -> float | None:
    return statistics[share.part] / statistics[share.whole] if statistics[share.whole] > 0 else None


def default_outcomes() -> list[Outcome]:
    return [
        Outcome("right", tr("Full marks"), "right"),
        Outcome("partly", tr("Some marks"), "partly"),
        Outcome("wrong", tr("No marks"), "wrong"),
        Outcome("answered", tr("Answered"), "neutral"),
    ]


def default_outcome(share: Share | None, statistics: Mapping[str, float]) -> str:
    """A count or a rating has no full marks."""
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
