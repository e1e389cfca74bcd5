"""How often intervals and rank ranges hold the truth, and how many real leads they find.

python -m studies.coverage [--family binary] [--repetitions 100]
"""

import argparse
import itertools
import sys
import zlib
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from proofboard.stats.sample import METHOD, Estimate, Gaps, Moments, Sample, gaps_between
from proofboard.tasks.metric import ITEMS, Array, ratio
from studies.designs import ENTRIES, FIELDS, KINDS, LAYOUTS, RUNS, Kind, Labels, Layout, Statistics, Verdicts, values_of
from studies.parts import AVERAGES, SUITES, Members, Parts, averaged

CLAIMS = ("interval", "rank range", "difference", "gap")
LEADS = (0.05, 0.3)
"""Power is measured on the pairs whose true values are at least this far apart."""
CLOSE_FIELDS = ("near 1", "near 0", "spaced")
"""The fields on which power is measured for the smaller lead."""
_HEADLINE = ("right or wrong", "skewed", "constant but for rare zeros")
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
    pairs: Array
    """How many pairs were apart by each of `LEADS`."""
    told_apart: Array
    all_labels: Array | None
    """For Macro-F1, how often the interval held the mean over all labels, including those that the sample lacks."""

    def __str__(self) -> str:
        return f"{self.kind.name}; {self.layout.name}; {self.field}"


@dataclass(frozen=True)
class Trial:
    """What is claimed of one sample, and what is true. A suite has no gaps."""

    moments: Moments
    truth: Array
    gaps: Gaps | None = None
    true_gaps: Array | None = None


def _trial(kind: Kind, layout: Layout | Parts, levels: Array, generator: np.random.Generator) -> Trial:
    # Swapping two pairs of levels in the second sample gives true gaps of both signs, and of zero.
    other_levels = levels[[1, 0, 2, 3, 5, 4]]
    if isinstance(layout, Members):
        drawn = layout.draw(kind, levels, generator)
        return Trial(layout.moments(kind, drawn), layout.truth(drawn))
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
    return Trial(sample.moments(kind.metric), truth, gaps, truth - other_truth)


def simulate(kind: Kind, layout: Layout | Parts, field: str, repetitions: int, seed: int = 0) -> Result:
    """Draws samples from one design. Its seed comes from its name, so any cut of the grid repeats the same draws."""
    generator = np.random.default_rng([seed, zlib.crc32(f"{kind.name}{layout.name}{field}".encode())])
    levels = FIELDS[field]
    neighbours = np.roll(np.arange(ENTRIES), 1)
    held: dict[str, list[Array]] = {claim: [] for claim in CLAIMS}
    widths, all_labels = [], []
    pairs, told_apart = np.zeros((2, len(LEADS)))
    for _ in range(repetitions):
        trial = _trial(kind, layout, levels, generator)
        estimate, truth = trial.moments.estimate(), trial.truth
        held["interval"].append(holds(estimate.low, truth, estimate.high))
        widths.append(estimate.high - estimate.low)
        if isinstance(kind, Verdicts) and isinstance(layout, Layout):
            all_labels.append(holds(estimate.low, kind.f1(levels).mean(axis=1), estimate.high))

        oriented = truth if kind.metric.higher_is_better else -truth
        held["rank range"].append(ranges_hold(estimate, oriented))
        counts = np.array([leads_found(estimate, oriented, lead) for lead in LEADS])
        told_apart, pairs = told_apart + counts[:, 0], pairs + counts[:, 1]

        low, high = trial.moments.contrast(np.arange(ENTRIES), neighbours).interval()
        held["difference"].append(holds(low, truth - truth[neighbours], high))

        if trial.gaps and trial.true_gaps is not None:
            held["gap"].append(holds(trial.gaps.low, trial.true_gaps, trial.gaps.high))
    return Result(
        kind,
        layout,
        field,
        coverage={claim: np.nanmean(outcomes, axis=0) for claim, outcomes in held.items() if outcomes},
        width=float(np.nanmean(widths)),
        pairs=pairs,
        told_apart=told_apart,
        all_labels=np.mean(all_labels, axis=0) if all_labels else None,
    )


def _sample(statistics: Statistics, labels: Labels) -> Sample:
    return Sample([ITEMS, *statistics], values_of(statistics), labels)


def holds(low: Array, truth: Array, high: Array) -> Array:
    """1 or 0, and NaN where no claim was made."""
    return np.where(np.isnan(low), np.nan, (low - _NOISE <= truth) & (truth <= high + _NOISE))


def _leads(estimate: Estimate, truth: Array) -> Array:
    """`[entry, other]`: the true lead, where a higher truth is better, and 0 unless both have a rank."""
    ranked = ~np.isnan(estimate.value)
    return np.where(ranked[:, None] & ranked, truth[:, None] - truth, 0)


def ranges_hold(estimate: Estimate, truth: Array) -> Array:
    """Whether each entry's rank range holds its true place, and every place that it shares in a tie."""
    lead, ranked = _leads(estimate, truth), np.count_nonzero(~np.isnan(estimate.value))
    places = 1 + (lead < -_NOISE).sum(axis=1), ranked - (lead > _NOISE).sum(axis=1)
    first, last = (holds(estimate.best_rank, place, estimate.worst_rank) for place in places)
    return first * last


def leads_found(estimate: Estimate, truth: Array, least: float) -> tuple[int, int]:
    """Of the pairs that are at least this far apart: how many are told apart in the right order, and their number."""
    apart = _leads(estimate, truth) > least - _NOISE
    return int((apart & estimate.differs & (estimate.rank[:, None] < estimate.rank)).sum()), int(apart.sum())


def power(results: Sequence[Result], lead: float = LEADS[-1]) -> float:
    """The share of the pairs with such a lead that rank ranges put in the right order; NaN if there are none."""
    counted = [result for result in results if lead != LEADS[0] or result.field in CLOSE_FIELDS]
    counts = np.array([(each.told_apart, each.pairs) for each in counted]).reshape(-1, 2, len(LEADS))
    return float(ratio(*counts.sum(axis=0))[LEADS.index(lead)])


def _row(name: str, results: Sequence[Result]) -> list[str]:
    coverage = [np.array([each.coverage[claim] for each in results if claim in each.coverage]) for claim in CLAIMS]
    powers = [power(results, lead) for lead in LEADS]
    return [
        name,
        *(f"{100 * shares.min():.1f} / {100 * shares.mean():.1f}" if shares.size else "n/a" for shares in coverage),
        f"{np.mean([result.width for result in results]):.3f}",
        " / ".join("n/a" if np.isnan(found) else f"{100 * found:.0f}" for found in powers),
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
    clustered = [each for each in results if each.kind.name in _HEADLINE and each.layout in LAYOUTS[3:]]
    if clustered:
        notes.append(f"- Leads of 0.05 found on clusters ({', '.join(_HEADLINE)}): {power(clustered, LEADS[0]):.1%}")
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
    parser.add_argument("--workers", type=int, help="default: one for each core")
    options = parser.parse_args(arguments)
    if options.repetitions < 1:
        parser.error("--repetitions must be at least 1")
    pairs = [pair for family, own in families().items() if options.family in (None, family) for pair in own]
    designs = [(kind, layout, field) for kind, layout in pairs for field in FIELDS]
    results = []
    with ProcessPoolExecutor(options.workers) as pool:
        run = partial(simulate, repetitions=options.repetitions, seed=options.seed)
        for number, result in enumerate(pool.map(run, *zip(*designs, strict=True)), 1):
            results.append(result)
            print(f"{number}/{len(designs)} {result}", file=sys.stderr)
    print(f"Method {METHOD}; {len(designs)} designs, {options.repetitions} repetitions each, seed {options.seed}.\n")
    print(report(results))


if __name__ == "__main__":
    main()
