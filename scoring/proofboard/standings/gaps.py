"""Measures what contamination does to the standings: the gap from clean to flagged items, and other thresholds' ranks.

The splits themselves are made in contamination/.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from proofboard.board.similarity import family_of
from proofboard.contamination.splits import Mask, Splits
from proofboard.stats.ranks import rank
from proofboard.stats.sample import Sample, gaps_between
from proofboard.tasks import Metric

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


def gap_frame(
    ids: Sequence[str], sample: Callable[[Mask], Sample], splits: Splits, parts: NDArray[np.intp], metric: Metric
) -> "pd.DataFrame":
    """A row for each entry: its clean and flagged scores, their gap, and its ranks on all items and on clean ones.

    `sample` gives the entries `ids` on some of the items. A circular metric gets no gap. Where scores are a mean over
    the items' `parts`, the gap is over the parts that both splits have: it would else set one part against another.
    """
    import pandas as pd

    clean, flagged = sample(splits.mask("clean")), sample(splits.mask("flagged"))
    everything = sample(np.ones(len(splits.states), dtype=bool))
    in_both = np.isin(parts, np.intersect1d(parts[splits.mask("flagged")], parts[splits.mask("clean")]))
    if in_both.all():
        gaps = gaps_between(metric, flagged, clean)
    else:
        gaps = gaps_between(metric, sample(splits.mask("flagged") & in_both), sample(splits.mask("clean") & in_both))
    columns = {
        "clean": clean.values(metric),
        "flagged": flagged.values(metric),
        "gap": gaps.value,
        "gap_low": gaps.low,
        "gap_high": gaps.high,
        "rank_all": rank(everything.values(metric), metric.higher_is_better),
        "rank_clean": rank(clean.values(metric), metric.higher_is_better),
    }
    frame = pd.DataFrame(columns, index=pd.Index(ids, name="entry")).astype(
        {"rank_all": "Int64", "rank_clean": "Int64"}
    )
    if is_circular(metric, splits):
        frame[["gap", "gap_low", "gap_high"]] = np.nan
    return frame.assign(rank_change=frame["rank_all"] - frame["rank_clean"]).sort_values(["rank_clean", "entry"])


def threshold_frame(
    ids: Sequence[str], sample: Callable[[Mask], Sample], splits: Splits, metric: Metric
) -> "pd.DataFrame":
    """Each entry's value and rank on the clean split, with each test's threshold moved down and up."""
    import pandas as pd

    rows = []
    for test in splits.tests:
        for moved in test.neighbours():
            clean = sample(splits.with_test(moved).mask("clean"))
            values = clean.values(metric)
            for entry, value, place in zip(ids, values, rank(values, metric.higher_is_better), strict=True):
                rows.append((moved.name, moved.threshold, entry, clean.items, value, place))
    frame = pd.DataFrame(rows, columns=["test", "threshold", "entry", "items", "value", "rank"])
    return frame.astype({"rank": "Int64"}).set_index(["test", "threshold", "entry"])
