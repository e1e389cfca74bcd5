"""The audit's check of power: the smallest difference between two entries that the paired test is likely to find.

It goes by the best scored entries or, where there are too few, by simulated ones.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import cluster_labels
from proofboard.stats.clusters import Clusters
from proofboard.stats.intervals import TAIL, critical
from proofboard.stats.sample import ENOUGH_CLUSTERS, Sample
from proofboard.tasks.metric import ITEMS, Array, MacroF1, Metric, Share
from proofboard.tasks.runs import formula_of
from proofboard.text.display import counted, figure
from proofboard.versions.audit.composition import item_noun, ranked_items
from proofboard.versions.audit.findings import AuditSection, FilePositions, Finding

POWER = 0.8
BOTH_RIGHT, DISAGREE = 0.5, 0.3
"""What is assumed of two entries where there are none to go by. Both are wrong on the rest."""

_COARSE = 0.1
_TOP_ENTRIES = 6
_SIMULATED_PAIRS = 20
_RIGHT = Share(name="right", title="Right", meaning="The share of items that are right.", part="right")


def detectable_difference(
    sample: Sample, metric: Metric, pairs: Iterable[tuple[int, int]], clusters: NDArray[np.intp]
) -> float:
    """The smallest detectable difference between entries that vary as the median of `pairs` does.

    It is a share of the metric's scale, and 1 stands for none. A difference is found if it is beyond the reach of its
    interval. To be so often enough, its true value must lie further out by the power's quantile.
    """
    freedom = np.array(Clusters.of(clusters).effective - 1)
    level = critical(freedom)
    if np.isinf(level):
        return 1.0
    reaches = [max(d.value - d.low, d.high - d.value) for d in (sample.difference(metric, a, b) for a, b in pairs)]
    return min(float(np.median(reaches) / np.ptp(metric.scale) * (1 + critical(freedom, 1 - POWER) / level)), 1.0)


def simulated_difference(metric: Metric, labels: NDArray[np.intp], clusters: NDArray[np.intp], alike: bool) -> float:
    """The smallest detectable difference between simulated entries, as a share of the metric's scale. 1 is for none.

    They are right or wrong as `BOTH_RIGHT` and `DISAGREE` assume: item by item or, if `alike`, a cluster at a time.
    """
    generator, clustering = np.random.default_rng(0), Clusters.of(clusters)
    differences = []
    for _ in range(_SIMULATED_PAIRS):
        draws = generator.random(clustering.count)[clustering.positions] if alike else generator.random(len(clusters))
        both, one = draws < BOTH_RIGHT, draws >= 1 - DISAGREE
        first = draws >= 1 - DISAGREE / 2
        right = np.array([both | first, both | (one & ~first)])
        if isinstance(metric, MacroF1):
            given = np.where(right, labels, _wrong_labels(labels, metric.labels, generator))
            names = [name for row in metric.cells for name in row]
            values: Array = (labels * (metric.labels + 1) + given)[..., None] == np.arange(len(names))
            differences.append(detectable_difference(Sample(names, values, clusters), metric, [(0, 1)], clusters))
        else:
            values = np.stack([np.ones(right.shape), right], axis=-1)
            differences.append(
                detectable_difference(Sample([ITEMS, _RIGHT.part], values, clusters), _RIGHT, [(0, 1)], clusters)
            )
    median = float(np.median(differences))
    return 1.0 if median == 1 else metric.pull * median


def _wrong_labels(labels: NDArray[np.intp], count: int, generator: np.random.Generator) -> NDArray[np.intp]:
    """A random wrong label for each item, for each of two entries. With only one label, 1 stands for no answer."""
    return (labels + generator.integers(1, max(count, 2), (2, len(labels)))) % max(count, 2)


def power_section(leaderboard: Leaderboard, positions: FilePositions) -> AuditSection:
    """Reports the smallest detectable difference in the ranking metric, and whether there are too few items."""
    definition, mask = leaderboard.definition, leaderboard.mask(leaderboard.rank_on)
    if not mask.any():
        return AuditSection()
    metric, clusters = definition.metrics[definition.rank_by], cluster_labels(leaderboard.benchmark)[mask]
    sample, clustering = leaderboard.sample(mask), Clusters.of(clusters)
    if pairs := _neighbours(sample, metric):
        least = most = detectable_difference(sample, metric, pairs, clusters)
        basis = f"for entries that vary as the best scored ones do ({counted(len(pairs), 'pair')} of neighbours)"
    else:
        labels = _gold_labels(leaderboard, formula_of(metric))
        least, most = sorted(
            simulated_difference(formula_of(metric), labels, clusters, alike) for alike in (False, clustering.grouped)
        )
        basis = f"assuming entries that are both right on {BOTH_RIGHT:.0%} of the items and disagree on {DISAGREE:.0%}"
        if clustering.grouped:
            basis += ", from where a cluster's items are independent to where they all go one way"
    low, high = (share * float(np.ptp(metric.scale)) for share in (least, most))
    unit = " points" if metric.is_share else ""
    size = "none" if least == 1 else " to ".join(dict.fromkeys(figure(end, metric) for end in (low, high))) + unit
    where = counted(sample.items, item_noun(leaderboard))
    if clustering.grouped:
        where += f" in {counted(clustering.count, 'cluster')}"
    said = (
        f"Smallest detectable difference in {metric.title}: {size}, on {where}. That is at {POWER:.0%} power and the "
        f"{2 * TAIL:.0%} level for one pair, {basis}."
    )
    facts = {"low": low, "high": high, "power": POWER, "level": 2 * TAIL, "pairs": len(pairs)}
    section = AuditSection([said], facts={"detectable_difference": {"metric": metric.name, **facts}})
    if least > _COARSE:
        lost = "any two entries" if least == 1 else f"entries that are under {figure(low, metric)}{unit} apart"
        items = "items from new clusters" if clustering.grouped else "items"
        fix = f"Add {items}: four times as many halve that."
        section.findings.append(Finding("power", positions.setting("rank_by", f"{lost} will often seem tied", fix)))
    if clustering.grouped and clustering.effective < ENOUGH_CLUSTERS:
        message = f"the clusters weigh as {clustering.effective:.0f} equal ones, so every interval is approximate"
        fix = f"Draw items evenly from {ENOUGH_CLUSTERS} or more."
        section.findings.append(Finding("power", positions.setting("cluster", message, fix)))
    return section


def _neighbours(sample: Sample, metric: Metric) -> list[tuple[int, int]]:
    """The pairs of entries that are next to each other at the top.

    Of several with one score only one is taken: they may be copies, which show no variation.
    """
    values = sample.values(metric)
    distinct = {float(value): row for row, value in enumerate(values) if not np.isnan(value)}
    best = sorted(distinct, reverse=metric.higher_is_better)[:_TOP_ENTRIES]
    return list(pairwise(distinct[value] for value in best))


def _gold_labels(leaderboard: Leaderboard, metric: Metric) -> NDArray[np.intp]:
    """Each item's row in the confusion table, which grading no answer shows."""
    task, items = leaderboard.definition.task, ranked_items(leaderboard)
    if not isinstance(metric, MacroF1):
        return np.zeros(len(items), dtype=np.intp)
    rows = {name: position for position, row in enumerate(metric.cells) for name in row}
    grades = (task.grade(item, task.gold[item.id], None, {}).statistics for item in items)
    return np.array(
        [max((rows[name] for name in grade if name in rows and grade[name]), default=0) for grade in grades]
    )
