"""Measures what contamination does to the standings: the gap from clean to flagged items, and other thresholds' ranks.

The splits themselves are made in contamination/.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proofboard.board.similarity import family_of
from proofboard.contamination.splits import Mask, Splits
from proofboard.stats.ranks import rank
from proofboard.stats.sample import Gaps, Sample, gaps_between
from proofboard.tasks import Metric
from proofboard.tasks.metric import Array

if TYPE_CHECKING:
    # It takes a fifth of a second to import, and most commands make no frame.
    import pandas as pd


def is_circular(metric: Metric, splits: Splits) -> bool:
    """Whether the metric rests on the same family of similarity as a contamination test.

    Items are flagged for being easy to match, so a metric built on that same matching has a gap regardless.
    """
    return metric.similarity is not None and any(
        family_of(t.name) == family_of(metric.similarity) for t in splits.tests
    )


def gaps_of(sample: Callable[[Mask], Sample], splits: Splits, parts: NDArray[np.intp], metric: Metric) -> Gaps:
    """Each entry's score on flagged items minus that on clean ones. `sample` gives the entries on some of the items.

    A circular metric gets no gap. Where scores are a mean over the items' `parts`, the gap is over the parts that both
    splits have: it would else set one part against another.
    """
    flagged, clean = splits.mask("flagged"), splits.mask("clean")
    in_both = np.isin(parts, np.intersect1d(parts[flagged], parts[clean]))
    gaps = gaps_between(metric, sample(flagged & in_both), sample(clean & in_both))
    return Gaps(*np.full((3, len(gaps.value)), np.nan)) if is_circular(metric, splits) else gaps


def gap_frame(
    ids: Sequence[str], sample: Callable[[Mask], Sample], splits: Splits, gaps: Gaps, metric: Metric
) -> "pd.DataFrame":
    """A row for each entry: its clean and flagged scores, their gap, and its ranks on all items and on clean ones."""
    import pandas as pd

    clean, flagged = (sample(splits.mask(split)).values(metric) for split in ("clean", "flagged"))
    columns = {
        "clean": clean,
        "flagged": flagged,
        "gap": gaps.value,
        "gap_low": gaps.low,
        "gap_high": gaps.high,
        "rank_all": rank(sample(np.ones(len(splits.states), dtype=bool)).values(metric), metric.higher_is_better),
        "rank_clean": rank(clean, metric.higher_is_better),
    }
    frame = pd.DataFrame(columns, index=pd.Index(ids, name="entry")).astype(
        {"rank_all": "Int64", "rank_clean": "Int64"}
    )
    return frame.assign(rank_change=frame["rank_all"] - frame["rank_clean"]).sort_values(["rank_clean", "entry"])


class Threshold(NamedTuple):
    """The entries' values and ranks on the items that would be clean if one test had this threshold."""

    test: str
    threshold: float
    items: int
    values: Array
    ranks: Array


def other_thresholds(sample: Callable[[Mask], Sample], splits: Splits, metric: Metric) -> Iterator[Threshold]:
    """The ranking on the clean split, with each test's threshold moved down and up."""
    for test in splits.tests:
        for moved in test.neighbours():
            clean = sample(splits.with_test(moved).mask("clean"))
            values = clean.values(metric)
            yield Threshold(moved.name, moved.threshold, clean.items, values, rank(values, metric.higher_is_better))


def threshold_frame(ids: Sequence[str], thresholds: Iterable[Threshold]) -> "pd.DataFrame":
    import pandas as pd

    rows = [
        (each.test, each.threshold, entry, each.items, value, place)
        for each in thresholds
        for entry, value, place in zip(ids, each.values, each.ranks, strict=True)
    ]
    frame = pd.DataFrame(rows, columns=["test", "threshold", "entry", "items", "value", "rank"])
    return frame.astype({"rank": "Int64"}).set_index(["test", "threshold", "entry"])
