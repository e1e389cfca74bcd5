"""What contamination does to the standings."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from proofboard.board.similarity import family
from proofboard.contamination.splits import Mask, Splits
from proofboard.stats.ranks import rank
from proofboard.stats.sample import Sample, gaps_between
from proofboard.tasks import Metric


def is_circular(metric: Metric, splits: Splits) -> bool:
    """Items are flagged for being easy to match, so a metric built on that same matching has a gap regardless."""
    return metric.similarity is not None and any(family(t.name) == family(metric.similarity) for t in splits.tests)


def gaps(ids: Sequence[str], sample: Callable[[Mask], Sample], splits: Splits, metric: Metric) -> pd.DataFrame:
    clean, flagged = sample(splits.mask("clean")), sample(splits.mask("flagged"))
    everything = sample(np.ones(len(splits.states), dtype=bool))
    found = gaps_between(metric, flagged, clean)
    columns = {
        "clean": clean.values(metric),
        "flagged": flagged.values(metric),
        "gap": found.value,
        "gap_low": found.low,
        "gap_high": found.high,
        "rank_all": rank(everything.values(metric), metric.higher_is_better),
        "rank_clean": rank(clean.values(metric), metric.higher_is_better),
    }
    frame = pd.DataFrame(columns, index=pd.Index(ids, name="entry")).astype(
        {"rank_all": "Int64", "rank_clean": "Int64"}
    )
    if is_circular(metric, splits):
        frame[["gap", "gap_low", "gap_high"]] = np.nan
    return frame.assign(rank_change=frame["rank_all"] - frame["rank_clean"]).sort_values(["rank_clean", "entry"])


def thresholds(ids: Sequence[str], sample: Callable[[Mask], Sample], splits: Splits, metric: Metric) -> pd.DataFrame:
    rows = []
    for test in splits.tests:
        for moved in test.neighbours():
            clean = sample(splits.with_test(moved).mask("clean"))
            values = clean.values(metric)
            for entry, value, place in zip(ids, values, rank(values, metric.higher_is_better), strict=True):
                rows.append((moved.name, moved.threshold, entry, clean.items, value, place))
    frame = pd.DataFrame(rows, columns=["test", "threshold", "entry", "items", "value", "rank"])
    return frame.astype({"rank": "Int64"}).set_index(["test", "threshold", "entry"])
