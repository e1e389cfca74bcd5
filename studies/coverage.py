"""How often intervals and rank ranges hold the truth: `python -m studies.coverage`."""

import argparse
import itertools
import sys
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from proofboard.stats.sample import METHOD, Sample, gaps_between
from proofboard.tasks.metric import ITEMS, Array, ratio
from studies.designs import ENTRIES, FIELDS, KINDS, LAYOUTS, Kind, Labels, Layout, Statistics, Verdicts

CLAIMS = ("interval", "rank range", "difference", "gap")
CLEAR = 0.3
"""Entries whose true values are this far apart count as clearly different."""
_NOISE = 1e-9


@dataclass(frozen=True)
class Result:
    """What happened in one design."""

    kind: Kind
    layout: Layout
    field: str
    coverage: dict[str, Array]
    """For each claim, the share of repetitions in which it held, by entry (for a difference, by pair)."""
    width: float
    clear_pairs: int
    told_apart: int
    all_labels: Array | None
    """For Macro-F1, how often the interval held the mean over all labels, including those that the sample lacks."""

    def __str__(self) -> str:
        return f"{self.kind.name}; {self.layout.name}; {self.field}"


def simulate(kind: Kind, layout: Layout, field: str, repetitions: int, seed: int = 0) -> Result:
    """Draws samples from one design. Its seed comes from its name, so any cut of the grid repeats the same draws."""
    generator = np.random.default_rng([seed, zlib.crc32(f"{kind.name}{layout.name}{field}".encode())])
    levels = FIELDS[field]
    # Swapping two pairs of levels in the second sample gives true gaps of both signs, and of zero.
    other_levels = levels[[1, 0, 2, 3, 5, 4]]
    neighbours = np.roll(np.arange(ENTRIES), 1)
    held: dict[str, list[Array]] = {claim: [] for claim in CLAIMS}
    widths, all_labels = [], []
    clear_pairs = told_apart = 0
    for _ in range(repetitions):
        (luck, labels), (other_luck, other_labels) = layout.draw(generator)
        statistics = kind.statistics(levels, luck, generator)
        other_statistics = kind.statistics(other_levels, other_luck, generator)
        truth = kind.truth(levels, statistics)
        sample = _sample(statistics, labels)

        estimate = sample.estimate(kind.metric)
        held["interval"].append(_holds(estimate.low, truth, estimate.high))
        widths.append(estimate.high - estimate.low)
        if isinstance(kind, Verdicts):
            all_labels.append(_holds(estimate.low, kind.f1(levels).mean(axis=1), estimate.high))

        ranked = ~np.isnan(estimate.value)
        lead = (truth[:, None] - truth) * (1 if kind.metric.higher_is_better else -1) * (ranked[:, None] & ranked)
        # Tied entries could stand in any order, so the range has to hold every place that they share.
        places = 1 + (lead < -_NOISE).sum(axis=1), ranked.sum() - (lead > _NOISE).sum(axis=1)
        first, last = (_holds(estimate.best_rank, place, estimate.worst_rank) for place in places)
        held["rank range"].append(first * last)
        clear = lead > CLEAR - _NOISE
        clear_pairs += int(clear.sum())
        told_apart += int((clear & estimate.differs & (estimate.rank[:, None] < estimate.rank)).sum())

        differences = [sample.difference(kind.metric, a, int(b)) for a, b in enumerate(neighbours)]
        low, high = np.array([(difference.low, difference.high) for difference in differences]).T
        held["difference"].append(_holds(low, truth - truth[neighbours], high))

        between = gaps_between(kind.metric, sample, _sample(other_statistics, other_labels))
        held["gap"].append(_holds(between.low, truth - kind.truth(other_levels, other_statistics), between.high))
    return Result(
        kind,
        layout,
        field,
        coverage={claim: np.nanmean(outcomes, axis=0) for claim, outcomes in held.items()},
        width=float(np.nanmean(widths)),
        clear_pairs=clear_pairs,
        told_apart=told_apart,
        all_labels=np.mean(all_labels, axis=0) if all_labels else None,
    )


def _sample(statistics: Statistics, labels: Labels) -> Sample:
    values = np.stack([np.ones((ENTRIES, len(labels))), *statistics.values()], axis=2)
    return Sample([ITEMS, *statistics], values, labels)


def _holds(low: Array, truth: Array, high: Array) -> Array:
    """1 or 0, and NaN where no claim was made."""
    return np.where(np.isnan(low), np.nan, (low - _NOISE <= truth) & (truth <= high + _NOISE))


def power(results: Sequence[Result]) -> float:
    """The share of clearly different pairs that rank ranges put in the right order; NaN if there are none."""
    told_apart, pairs = np.array([(result.told_apart, result.clear_pairs) for result in results], float).sum(axis=0)
    return float(ratio(told_apart, pairs))


def _row(name: str, results: Sequence[Result]) -> list[str]:
    coverage = [np.array([result.coverage[claim] for result in results]) for claim in CLAIMS]
    found = power(results)
    return [
        name,
        *(f"{100 * shares.min():.1f} / {100 * shares.mean():.1f}" for shares in coverage),
        f"{np.mean([result.width for result in results]):.3f}",
        "n/a" if np.isnan(found) else f"{100 * found:.0f}",
    ]


def _table(heading: str, rows: Iterable[list[str]]) -> str:
    header = [heading, *(claim.capitalize() for claim in CLAIMS), "Width", "Power"]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def report(results: Sequence[Result]) -> str:
    """Markdown: worst / mean coverage in percent, by kind and by layout, then the worst design for each claim."""
    by_kind: dict[str, list[Result]] = {}
    by_layout: dict[str, list[Result]] = {}
    for result in results:
        by_kind.setdefault(f"{result.kind.family}: {result.kind.name}", []).append(result)
        by_layout.setdefault(result.layout.name, []).append(result)
    notes = []
    for claim in CLAIMS:
        shares = [result.coverage[claim].min() for result in results]
        notes.append(f"- Worst {claim}: {100 * min(shares):.1f} ({results[int(np.argmin(shares))]})")
    if every := [result.all_labels for result in results if result.all_labels is not None]:
        notes.append(
            f"- Macro-F1 intervals against the mean over all labels, absent ones too: "
            f"{100 * np.min(every):.1f} / {100 * np.mean(every):.1f}"
        )
    return "\n\n".join(
        [
            _table("Metric", itertools.starmap(_row, by_kind.items())),
            _table("Sample", itertools.starmap(_row, by_layout.items())),
            "\n".join(notes),
        ]
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repetitions", type=int, default=1000, help="samples drawn from each design")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--family", choices=sorted({kind.family for kind in KINDS}), help="only this kind of metric")
    options = parser.parse_args(arguments)
    if options.repetitions < 1:
        parser.error("--repetitions must be at least 1")
    kinds = [kind for kind in KINDS if options.family in (None, kind.family)]
    designs = list(itertools.product(kinds, LAYOUTS, FIELDS))
    results = []
    for number, (kind, layout, field) in enumerate(designs, 1):
        results.append(simulate(kind, layout, field, options.repetitions, options.seed))
        print(f"{number}/{len(designs)} {results[-1]}", file=sys.stderr)
    print(f"Method {METHOD}; {len(designs)} designs, {options.repetitions} repetitions each, seed {options.seed}.\n")
    print(report(results))


if __name__ == "__main__":
    main()
