"""Simulated pools: how often each ranking finds the true order, how often intervals hold the truth, and the cost.

Run: python -m studies.peer_review [RUNS]
"""

import itertools
import sys
import time
from dataclasses import dataclass

import numpy as np

from proofboard.board.benchmark import Item
from proofboard.board.reviews import A_WINS, B_WINS, Review
from proofboard.board.rows import FreeAnswer
from proofboard.stats.sample import Sample
from proofboard.tasks.abilities import Presents
from proofboard.tasks.metric import ITEMS, Array
from proofboard.tasks.peer_review.task import PeerReview, PeerReviewOptions
from proofboard.tasks.pool import Pool, Pooled, Standing


@dataclass(frozen=True)
class World:
    """Entries from best to worst. Each answer is as good as its entry, give or take 1, and all entries review."""

    merits: tuple[float, ...]
    noise: tuple[float, ...]
    """Of each reviewer's eye."""
    selfish: tuple[float, ...]
    """How often each picks its own answer unseen."""
    taste: tuple[float, ...]
    """How far each is misled by an entry's style, which has nothing to do with its merit."""

    def graded(self, items: int, generator: np.random.Generator, opponents: float = np.inf) -> Pooled:
        count = len(self.merits)
        names, ids = [f"e{at:02}" for at in range(count)], [str(at) for at in range(items)]
        quality, style = np.array(self.merits) + generator.normal(size=(items, count)), generator.normal(size=count)
        reviews = []
        for pair in itertools.combinations(range(count), 2):
            drawn = np.flatnonzero(generator.random(items) * (count - 1) < opponents)
            for (a, b), by in itertools.product((pair, pair[::-1]), range(len(self.noise))):
                lead = quality[drawn, a] - quality[drawn, b] + self.taste[by] * (style[a] - style[b])
                wins = lead + self.noise[by] * generator.normal(size=len(drawn)) > 0
                if by in pair:
                    wins = np.where(generator.random(len(drawn)) < self.selfish[by], by == a, wins)
                reviews += [
                    Standing(
                        Review(ids[at], names[by], names[a], names[b], (A_WINS if won else B_WINS,)), by == a, by == b
                    )
                    for at, won in zip(drawn, wins, strict=True)
                ]
        answers = {key: FreeAnswer(id=key, answer="An answer.") for key in ids}
        pool = Pool([Item(id=key, question="?") for key in ids], ids, dict.fromkeys(names, answers), reviews)
        return PeerReview(PeerReviewOptions(), {}, {}).together(pool)


_MERITS = (1.5, 1.0, 0.5, 0.0, -0.5, -1.0)
_NOISE = (0.5, 0.5, 1.0, 2.0, 4.0, 4.0)
WORLDS = {
    "sound reviewers": World(_MERITS, (1.0,) * 6, (0.0,) * 6, (0.0,) * 6),
    "the weak are noisy and selfish": World(_MERITS, _NOISE, (0, 0, 0, 0.5, 1, 1), (0.0,) * 6),
    "and misled by style": World(_MERITS, _NOISE, (0, 0, 0, 0.5, 1, 1), (0, 0, 0, 1, 3, 3)),
    "the strong are misled instead": World(_MERITS, _NOISE[::-1], (1, 1, 0.5, 0, 0, 0), (3, 3, 1, 0, 0, 0)),
}
_FAR_APART = World(tuple(3 * merit for merit in _MERITS), (0.5,) * 6, (0.0,) * 6, (0.0,) * 6)


def sample_of(pooled: Pooled) -> Sample:
    values = np.array(list(pooled.values.values()))
    values = np.concatenate([np.ones((*values.shape[:2], 1)), values], axis=-1)
    return Sample([ITEMS, *pooled.task.statistics], values, np.arange(values.shape[1]))


def _values(pooled: Pooled) -> dict[str, Array]:
    """With the peer score as it would be without weights, to tell their part from that of leaving out own pairs."""
    sample, names = sample_of(pooled), pooled.task.statistics
    sums = np.array(list(pooled.values.values())).sum(axis=1)
    won, met = (sums[:, [name.startswith(kind) for name in names]].sum(axis=1) for kind in ("won:", "met:"))
    return {metric.name: sample.values(metric) for metric in pooled.task.metrics} | {"equal weights": won / met}


def recovery(world: World, items: int, runs: int) -> dict[str, float]:
    """The share of runs in which each ranking is the true order."""
    generator = np.random.default_rng(0)
    found = [_values(world.graded(items, generator)) for _ in range(runs)]
    return {name: float(np.mean([(np.diff(each[name]) < 0).all() for each in found])) for name in found[0]}


def coverage(world: World, items: int, runs: int, population: int = 4000) -> dict[str, float]:
    """The share of intervals that hold the value of a large population, from which each run draws its items."""
    generator = np.random.default_rng(0)
    whole = world.graded(population, generator)
    truth, held = _values(whole), dict[str, list[float]]()
    for _ in range(runs):
        drawn = generator.integers(population, size=items)
        sample = sample_of(Pooled(whole.task, {name: own[drawn] for name, own in whole.values.items()}, {}))
        for metric in whole.task.metrics:
            found, true = sample.estimate(metric), truth[metric.name]
            held.setdefault(metric.name, []).extend((found.low <= true) & (true <= found.high))
    return {name: float(np.mean(each)) for name, each in held.items()}


def main(runs: int) -> None:
    def row(label: str, shares: dict[str, float]) -> None:
        print(f"{label:55}", "  ".join(f"{name} {share:.1%}" for name, share in shares.items()), flush=True)

    for name, world in WORLDS.items():
        row(f"true order, 80 items, {name}", recovery(world, 80, runs))
    for (name, world), items in itertools.product(
        [("misled", WORLDS["and misled by style"]), ("far apart", _FAR_APART)], (20, 80)
    ):
        row(f"coverage, {items} items, {name}", coverage(world, items, runs))
    large = World(tuple(np.linspace(1.5, -1.5, 50)), (1.0,) * 5, (0.0,) * 5, (0.0,) * 5)
    start = time.process_time()
    pooled = large.graded(100, np.random.default_rng(0), opponents=6)
    sample = sample_of(pooled)
    for metric in pooled.task.metrics:
        sample.estimate(metric)
    reviews = Presents.of(pooled.task).overview({})["reviews"]
    print(f"50 entries, {reviews:,} reviews: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
