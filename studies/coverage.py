"""How often intervals and rank ranges hold the truth: `python -m studies.coverage`."""

import argparse
import itertools
import sys
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from proofboard.stats.sample import METHOD, Difference, Estimate, Gaps, Sample, gaps_between
from proofboard.tasks.metric import ITEMS, Array, ratio
from studies.designs import ENTRIES, FIELDS, KINDS, LAYOUTS, RUNS, Kind, Labels, Layout, Statistics, Verdicts, values_of
from studies.parts import AVERAGES, SUITES, Members, Parts, averaged

CLAIMS = ("interval", "rank range", "difference", "gap")
CLEAR = 0.3
"""Entries whose true values are this far apart count as clearly different."""
_NOISE = 1e-9


@dataclass(frozen=True)
class Result:
    """What happened in one design."""

    kind: Kind
    layout: Layout | Parts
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


@dataclass(frozen=True)
class Trial:
    """What is claimed of one sample, and what is true. A suite has no gaps."""

    estimate: Estimate
    difference: Callable[[int, int], Difference]
    truth: Array
    gaps: Gaps | None = None
    true_gaps: Array | None = None


def _trial(kind: Kind, layout: Layout | Parts, levels: Array, generator: np.random.Generator) -> Trial:
    # Swapping two pairs of levels in the second sample gives true gaps of both signs, and of zero.
    other_levels = levels[[1, 0, 2, 3, 5, 4]]
    if isinstance(layout, Members):
        drawn = layout.draw(kind, levels, generator)
        moments = layout.moments(kind, drawn)
        return Trial(moments.estimate(), moments.difference, layout.truth(drawn))
    if isinstance(layout, Parts):
        drawn, other_drawn = (layout.draw(kind, each, generator) for each in (levels, other_levels))
        sample, other = averaged(drawn), averaged(other_drawn, first_label=10**6)
        truth, other_truth = layout.truth(drawn), layout.truth(other_drawn)
    else:
        (luck, labels), (other_luck, other_labels) = layout.draw(generator)
        statistics = kind.statistics(levels, luck, generator)
        other_statistics = kind.statistics(other_levels, other_luck, generator)
        sample, other = _sample(statistics, labels), _sample(other_statistics, other_labels)
        truth, other_truth = kind.truth(levels, statistics), kind.truth(other_levels, other_statistics)
    gaps = gaps_between(kind.metric, sample, other)
    return Trial(
        sample.estimate(kind.metric), partial(sample.difference, kind.metric), truth, gaps, truth - other_truth
    )


def simulate(kind: Kind, layout: Layout | Parts, field: str, repetitions: int, seed: int = 0) -> Result:
    """Draws samples from one design. Its seed comes from its name, so any cut of the grid repeats the same draws."""
    generator = np.random.default_rng([seed, zlib.crc32(f"{kind.name}{layout.name}{field}".encode())])
    levels = FIELDS[field]
    neighbours = np.roll(np.arange(ENTRIES), 1)
    held: dict[str, list[Array]] = {claim: [] for claim in CLAIMS}
    widths, all_labels = [], []
    clear_pairs = told_apart = 0
    for _ in range(repetitions):
        trial = _trial(kind, layout, levels, generator)
        estimate, truth = trial.estimate, trial.truth
        held["interval"].append(_holds(estimate.low, truth, estimate.high))
        widths.append(estimate.high - estimate.low)
        if isinstance(kind, Verdicts) and isinstance(layout, Layout):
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

        differences = [trial.difference(a, int(b)) for a, b in enumerate(neighbours)]
        low, high = np.array([(difference.low, difference.high) for difference in differences]).T
        held["difference"].append(_holds(low, truth - truth[neighbours], high))

        if trial.gaps and trial.true_gaps is not None:
            held["gap"].append(_holds(trial.gaps.low, trial.true_gaps, trial.gaps.high))
    return Result(
        kind,
        layout,
        field,
        coverage={claim: np.nanmean(outcomes, axis=0) for claim, outcomes in held.items() if outcomes},
        width=float(np.nanmean(widths)),
        clear_pairs=clear_pairs,
        told_apart=told_apart,
        all_labels=np.mean(all_labels, axis=0) if all_labels else None,
    )


def _sample(statistics: Statistics, labels: Labels) -> Sample:
    return Sample([ITEMS, *statistics], values_of(statistics), labels)


def _holds(low: Array, truth: Array, high: Array) -> Array:
    """1 or 0, and NaN where no claim was made."""
    return np.where(np.isnan(low), np.nan, (low - _NOISE <= truth) & (truth <= high + _NOISE))


def power(results: Sequence[Result]) -> float:
    """The share of clearly different pairs that rank ranges put in the right order; NaN if there are none."""
    told_apart, pairs = np.array([(result.told_apart, result.clear_pairs) for result in results], float).sum(axis=0)
    return float(ratio(told_apart, pairs))


def _row(name: str, results: Sequence[Result]) -> list[str]:
    coverage = [np.array([each.coverage[claim] for each in results if claim in each.coverage]) for claim in CLAIMS]
    found = power(results)
    return [
        name,
        *(f"{100 * shares.min():.1f} / {100 * shares.mean():.1f}" if shares.size else "n/a" for shares in coverage),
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
        if shares := {str(each): each.coverage[claim].min() for each in results if claim in each.coverage}:
            worst = min(shares, key=shares.__getitem__)
            notes.append(f"- Worst {claim}: {100 * shares[worst]:.1f} ({worst})")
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


def families() -> dict[str, list[tuple[Kind, Layout | Parts]]]:
    """The kinds and layouts that are crossed with every field, by the name that `--family` knows them by."""
    by_family: dict[str, list[tuple[Kind, Layout | Parts]]] = {}
    for kind in KINDS:
        by_family.setdefault(kind.family, []).extend((kind, layout) for layout in LAYOUTS)
    by_name = {kind.name: kind for kind in KINDS}
    binary, skewed = by_name["right or wrong"], by_name["skewed"]
    others = skewed, by_name["own denominator"], by_name["3 equal labels"], by_name["depends on the pool"]
    return by_family | {
        "runs": list(itertools.product(RUNS, LAYOUTS[:6:2])),
        "averages": [*((binary, parts) for parts in AVERAGES), *((kind, AVERAGES[1]) for kind in others)],
        "suites": [*((binary, members) for members in SUITES), (skewed, SUITES[3])],
    }


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repetitions", type=int, default=1000, help="samples drawn from each design")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--family", choices=sorted(families()), help="only this kind of metric or sample")
    options = parser.parse_args(arguments)
    if options.repetitions < 1:
        parser.error("--repetitions must be at least 1")
    pairs = [pair for family, own in families().items() if options.family in (None, family) for pair in own]
    designs = [(kind, layout, field) for kind, layout in pairs for field in FIELDS]
    results = []
    for number, (kind, layout, field) in enumerate(designs, 1):
        results.append(simulate(kind, layout, field, options.repetitions, options.seed))
        print(f"{number}/{len(designs)} {results[-1]}", file=sys.stderr)
    print(f"Method {METHOD}; {len(designs)} designs, {options.repetitions} repetitions each, seed {options.seed}.\n")
    print(report(results))


if __name__ == "__main__":
    main()
