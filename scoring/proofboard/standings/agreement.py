"""Measures how far judges agree with each other and with recorded labels, as shares and as Cohen's kappa.

labels.py reads and stores the labels.
"""

import itertools
from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from proofboard.contamination.splits import Mask
from proofboard.standings.labels import Labels
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import Slice, cluster_labels, slice_label, slices_of
from proofboard.stats.sample import Sample
from proofboard.tasks.abilities import Decides
from proofboard.tasks.metric import Array, Metric, Sums, ratio

PANEL = "panel"

_CELLS = ("00", "01", "10", "11")
"""The cells of a two-by-two table of decisions: the first rater's, then the second's."""
_ENOUGH_ENTRIES = 3


def _kappa(cells: Sums) -> Array:
    neither, second, first, both = (cells[name] for name in _CELLS)
    by_chance = (both + first) * (first + neither) + (both + second) * (second + neither)
    return ratio(2 * (both * neither - first * second), by_chance)


class _Kappa(Metric):
    """Cohen's kappa, moved onto 0 to 1 so that it gets its interval like any other metric."""

    def __call__(self, sums: Sums) -> Array:
        return (1 + _kappa(sums)) / 2


def _none_if_nan(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


@dataclass(frozen=True)
class PairAgreement:
    """How often two judges of a panel decided alike on one kind of query."""

    kind: str
    judges: tuple[str, str]
    decisions: int
    same: float
    kappa: float | None


def panel_agreement(leaderboard: Leaderboard) -> list[PairAgreement]:
    """The agreement on pass or fail for each kind of query and pair of judges, over all scored entries but copies."""
    votes: dict[str, Counter[str]] = {}
    for entry in leaderboard.entries:
        if entry.scores and not entry.copy_of:
            for kind, tally in entry.scores.votes.items():
                votes.setdefault(kind, Counter()).update(tally)
    agreements = []
    for kind, tally in sorted(votes.items()):
        for (a, first), (b, second) in itertools.combinations(enumerate(leaderboard.definition.judges), 2):
            cells = {name: np.array(float(sum(n for v, n in tally.items() if v[a] + v[b] == name))) for name in _CELLS}
            same = float(cells["00"] + cells["11"]) / tally.total()
            agreements.append(
                PairAgreement(kind, (first.name, second.name), tally.total(), same, _none_if_nan(float(_kappa(cells))))
            )
    return agreements


@dataclass(frozen=True)
class Fit:
    """How well one judge's decisions fit the recorded labels. What cannot be computed is None."""

    decisions: int
    same: float | None
    kappa: float | None
    kappa_low: float | None
    kappa_high: float | None
    bias: float | None
    """The share that the judge passes, less the share that the labels do."""
    pearson: float | None
    """The correlation between the entries' mean scores by the judge and by the labels."""


class Agreement:
    """Compares a leaderboard's judges with one set of recorded labels.

    A labelled entry is `left_out` if it is not scored, or if its answers are not those that were labelled.
    """

    def __init__(self, leaderboard: Leaderboard, labels: Labels) -> None:
        self.leaderboard, self.labels = leaderboard, labels
        definition = leaderboard.definition
        scores = {e.id: e.scores for e in leaderboard.entries if e.scores and labels.answers.get(e.id) == e.fingerprint}
        labelled = {row.entry for row in labels.rows}
        self.entries, self.left_out = sorted(labelled & scores.keys()), sorted(labelled - scores.keys())
        self.judges = [judge.name for judge in definition.judges]
        if definition.panel:
            self.judges.insert(0, PANEL)

        items = {key: position for position, key in enumerate(definition.benchmark.items)}
        entries = {entry: position for position, entry in enumerate(self.entries)}
        self._cells = np.zeros((len(self.judges), len(items), len(_CELLS)))
        # The scores of each item and run by the labels, and then by each of `judges`.
        runs = definition.benchmark.settings.runs
        self._scores = np.full((1 + len(self.judges), len(entries), len(items), runs), np.nan)
        for row in labels.rows:
            if row.entry not in scores:
                continue
            decided = scores[row.entry].runs[row.run_position].decisions[items[row.id]]
            if not decided:
                continue
            decisions = [[bit == "1" for bit in bits] for bits in decided]
            own = [
                Decides.of(definition.task).decision_score(definition.task.gold[row.id], each)
                for each in [row.met, *decisions]
            ]
            if definition.panel:
                # The panel decides by majority, and a tie is no pass. It scores by its mean, as on the leaderboard.
                decisions.insert(0, [2 * sum(votes) > len(votes) for votes in zip(*decisions, strict=True)])
                own.insert(1, sum(own[1:]) / len(own[1:]))
            self._scores[:, entries[row.entry], items[row.id], row.run_position] = own
            for judge, each in enumerate(decisions):
                for decision, label in zip(each, row.met, strict=True):
                    self._cells[judge, items[row.id], 2 * decision + label] += 1

    @cached_property
    def overall(self) -> dict[str, Fit]:
        """The fit of each judge on all items, with the panel first."""
        return self._fits(self.leaderboard.mask("all"))

    @cached_property
    def slices(self) -> dict[Slice, Fit]:
        """The fit of the panel, or of the only judge, on each slice that has labels."""
        benchmark = self.leaderboard.benchmark
        slices = (pairs for tags in benchmark.slices for pairs in slices_of(benchmark, tags))
        fits = {pairs: self._fits(self.leaderboard.slice_masks.of(pairs))[self.judges[0]] for pairs in slices}
        return {pairs: fit for pairs, fit in fits.items() if fit.decisions}

    @property
    def rows(self) -> list[tuple[str, Fit]]:
        """The titled rows of a table: each judge, and then each slice."""
        sliced = [
            (f"{self.judges[0]}, on {slice_label(p)} ({' × '.join(dict(p))})", fit) for p, fit in self.slices.items()
        ]
        return [*self.overall.items(), *sliced]

    def to_dict(self) -> dict[str, Any]:
        return {
            "benchmark": self.leaderboard.benchmark.name,
            "version": self.leaderboard.benchmark.version,
            "labels": self.labels.name,
            "by": self.labels.by,
            "entries": len(self.entries),
            **asdict(self.overall[self.judges[0]]),
            "judges": [{"judge": judge, **asdict(fit)} for judge, fit in self.overall.items()],
            "slices": [{"slice": dict(pairs), **asdict(fit)} for pairs, fit in self.slices.items()],
            "signature": self.leaderboard.standings("all").signature,
        }

    def _fits(self, mask: Mask) -> dict[str, Fit]:
        mask = mask & self._cells[0].any(axis=1)
        cells = self._cells[:, mask]
        sample = Sample(_CELLS, cells, cluster_labels(self.leaderboard.benchmark)[mask])
        kappa = sample.estimate(_Kappa(name="kappa", title="Kappa", meaning="Agreement beyond chance."))
        scores = self._scores[:, :, mask]
        means = ratio(np.nansum(scores, axis=(2, 3)), np.isfinite(scores).sum(axis=(2, 3)))
        fits = {}
        for at, judge in enumerate(self.judges):
            neither, label_only, judge_only, both = sums = cells[at].sum(axis=0)
            total = int(sums.sum())
            fits[judge] = Fit(
                total,
                float(neither + both) / total if total else None,
                kappa=_none_if_nan(2 * kappa.value[at] - 1),
                kappa_low=_none_if_nan(2 * kappa.low[at] - 1),
                kappa_high=_none_if_nan(2 * kappa.high[at] - 1),
                bias=float(judge_only - label_only) / total if total else None,
                pearson=_pearson(means[0], means[1 + at]),
            )
        return fits


def _pearson(a: Array, b: Array) -> float | None:
    """Pearson's correlation where `a` has a value. None for too few entries, or if either side is constant."""
    a, b = a[np.isfinite(a)], b[np.isfinite(a)]
    if len(a) < _ENOUGH_ENTRIES or min(np.ptp(a), np.ptp(b)) < 1e-12:
        return None
    return float(np.corrcoef(a, b)[0, 1])
