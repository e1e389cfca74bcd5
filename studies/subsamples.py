"""Coverage and power on real systems' item scores, with a whole benchmark as the truth.

python -m studies.subsamples DIR, where DIR has the folders nq-open, mmlu-pro and averitec

Each sample draws items, or clusters, with replacement. Few real systems are at hand, so a field is filled up with
mixtures: each answers a fixed random part of the items as one real system does, and the rest as another.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import proofboard
from proofboard.score.grading import statistics_of
from proofboard.stats.sample import Sample
from proofboard.tasks.metric import Array, Metric
from studies.coverage import holds, leads_found, ranges_hold
from studies.designs import Labels

FIELDS = (6, 50)
LEAD = 0.05


@dataclass(frozen=True)
class Population:
    """A benchmark's item statistics `values[entry, item, statistic]`, and how samples are drawn from them."""

    name: str
    metric: Metric
    statistics: list[str]
    values: Array
    clusters: Labels
    draws: int

    def field(self, entries: int, generator: np.random.Generator) -> Array:
        """The real systems, and as many mixtures as make up this number of entries."""
        rows = list(self.values[:entries])
        while len(rows) < entries:
            a, b = generator.choice(self.values, 2, replace=False)
            rows.append(np.where((generator.random(len(a)) < generator.random())[:, None], a, b))
        return np.array(rows)

    def row(self, entries: int, repetitions: int) -> list[str]:
        """A row of the table: the worst and mean coverage of intervals, rank ranges and differences, and the power."""
        generator = np.random.default_rng(0)
        values, members = self.field(entries, generator), [np.flatnonzero(self.clusters == c) for c in self._labels]
        truth = Sample(self.statistics, values, self.clusters).values(self.metric)
        a, b = np.arange(entries), np.roll(np.arange(entries), 1)
        held, leads = [], []
        for _ in range(repetitions):
            drawn = [members[at] for at in generator.integers(len(members), size=self.draws)]
            labels = np.repeat(np.arange(self.draws), list(map(len, drawn)))
            moments = Sample(self.statistics, values[:, np.concatenate(drawn)], labels).moments(self.metric)
            estimate, (low, high) = moments.estimate(), moments.contrast(a, b).interval()
            own = holds(estimate.low, truth, estimate.high)
            held.append([own, ranges_hold(estimate, truth), holds(low, truth - truth[b], high)])
            leads.append(leads_found(estimate, truth, LEAD))
        found, pairs = np.sum(leads, axis=0)
        coverage = (f"{100 * each.min():.1f} / {100 * each.mean():.1f}" for each in np.mean(held, axis=0))
        return [self.name, str(entries), *coverage, f"{100 * found / pairs:.0f}"]

    @property
    def _labels(self) -> Labels:
        return np.unique(self.clusters)


def _run(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "proofboard", *map(str, arguments)], check=True, capture_output=True)


def _tags(file: Path, key: str) -> list[str]:
    return [str(row[key]) for row in json.loads(file.read_bytes())]


def populations(data: Path, root: Path) -> Iterator[Population]:
    """Scores the three benchmarks on a new board in `root`, and yields each way to draw from them."""
    nq, mmlu, averitec = data / "nq-open", data / "mmlu-pro", data / "averitec"
    _run("init", root)
    _run("-C", root, "import", "table", nq / "NQ_DPR.jsonl", "--as", "nq@v1", "--task", "qa")
    _run("-C", root, "submit", *nq.glob("NQ_*.jsonl"), "--to", "nq", "--team", "Its authors")
    gold, systems = mmlu / "Meta-Llama-3-70B.json", sorted(set(mmlu.glob("*.json")) - {mmlu / "expected.json"})
    _run("-C", root, "import", "table", gold, "--as", "mmlu@v1", "--task", "qa")
    _run("-C", root, "submit", *systems, "--to", "mmlu", "--map", "answer=pred", "--team", "Its authors")
    _run("-C", root, "import", "averitec", averitec / "dev.json", "--as", "averitec@v1")
    _run("-C", root, "submit", *averitec.glob("predictions/*"), "--to", "averitec", "--team", "Its authors")
    subjects, days = _tags(gold, "src"), _tags(averitec / "dev.json", "claim_date")
    for title, name, metric, draws, unit, tags in [
        ("NQ-open", "nq", "exact_match", 100, "items", None),
        ("NQ-open", "nq", "token_f1", 500, "items", None),
        ("MMLU-Pro", "mmlu", "choice", 100, "items", None),
        ("MMLU-Pro", "mmlu", "choice", 40, "subjects", subjects),
        ("AVeriTeC", "averitec", "macro_f1", 200, "items", None),
        ("AVeriTeC", "averitec", "accuracy", 30, "days", days),
        ("AVeriTeC", "averitec", "evidence", 30, "days", days),
    ]:
        board = proofboard.leaderboard(name, root)
        values = np.array([board.item_scores(entry.id).to_numpy() for entry in board.scored])
        by_item = dict(zip(board.benchmark.order, tags or board.benchmark.order, strict=True))
        clusters = np.unique([by_item[key] for key in board.benchmark.items], return_inverse=True)[1]
        named, formula = f"{title}, `{metric}`, {draws} {unit}", board.definition.metrics[metric]
        yield Population(named, formula, statistics_of(board.definition), values, clusters, draws)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repetitions", type=int, default=2000)
    options = parser.parse_args()
    print("| Sample | Entries | Interval | Rank range | Difference | Power |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for population in populations(options.data.resolve(), Path(scratch, "board")):
            for entries in FIELDS:
                print(f"| {' | '.join(population.row(entries, options.repetitions))} |", flush=True)


if __name__ == "__main__":
    main()
