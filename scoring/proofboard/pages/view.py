"""What the templates know of one benchmark version. Each standings is computed once, whichever pages show it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from proofboard import geometry
from proofboard.board.names import is_name
from proofboard.board.writing import to_json
from proofboard.score.entries import Entry
from proofboard.score.labels import kept_labels
from proofboard.standings.agreement import Agreement, PairAgreement, panel_agreement
from proofboard.standings.findings import clean_against_all, lead, robustness
from proofboard.standings.gaps import is_circular
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import slice_label, slices_of
from proofboard.standings.table import Standings


@dataclass(frozen=True)
class Breakdown:
    """The slices of one tag, or of several crossed."""

    tags: tuple[str, ...]
    by_split: dict[str, dict[str, Standings]]
    """By split, then by the slice's label."""

    @property
    def title(self) -> str:
        return " and ".join(tag.replace("_", " ") for tag in self.tags)

    @property
    def is_geometry(self) -> bool:
        return self.tags == (geometry.TAG,)


def _records(frame: pd.DataFrame) -> dict[Any, dict[Any, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("index")


class VersionView:
    def __init__(self, leaderboard: Leaderboard) -> None:
        self.leaderboard, self.splits = leaderboard, leaderboard.splits
        self.benchmark, self.settings = leaderboard.benchmark, leaderboard.benchmark.settings
        self.task, self.judges = leaderboard.definition.task, leaderboard.definition.judges
        self.metrics = list(leaderboard.definition.metrics.values())
        self.path = f"benchmarks/{self.benchmark.name}/{self.benchmark.version}"
        self.title = f"{self.settings.title} ({self.benchmark.version})"
        self.standings = {split: leaderboard.standings(split) for split in leaderboard.split_names}
        self.ranking = self.standings[leaderboard.rank_on]
        self.beside = self.standings["all" if leaderboard.rank_on != "all" else "clean"] if self.splits else None
        """The split that the leaderboard shows beside the one that it ranks on."""
        self.findings = [lead(self.ranking), *clean_against_all(leaderboard)]
        self._gaps: dict[tuple[str | None, str | None], dict[str, dict[str, Any]]] = {}

    @property
    def is_paid(self) -> bool:
        return not all(observer.free for observer in [*self.judges, *self.leaderboard.definition.similarities.values()])

    @staticmethod
    def has_page(entry: Entry) -> bool:
        """An entry whose folder has no valid name is listed, but gets no address."""
        return is_name(entry.id)

    @property
    def example(self) -> str:
        """One row of a prediction file."""
        return to_json(self.task.example(next(iter(self.benchmark.items.values()))))

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        """With geometry first."""

        def sliced(tags: tuple[str, ...], split: str) -> dict[str, Standings]:
            found = slices_of(self.benchmark, tags)
            return {slice_label(pairs): self.leaderboard.standings(split, pairs) for pairs in found}

        found = [Breakdown(tags, {s: sliced(tags, s) for s in self.standings}) for tags in self.benchmark.slices]
        return sorted(found, key=lambda breakdown: not breakdown.is_geometry)

    @property
    def other_breakdowns(self) -> list[Breakdown]:
        """Those that the leaderboard's own page has no room for."""
        return self.breakdowns[1:]

    @cached_property
    def variants(self) -> dict[str, Standings]:
        return {name: self.leaderboard.under(name).standings() for name in self.leaderboard.variants}

    @cached_property
    def robustness(self) -> str | None:
        return robustness(self.ranking, self.variants)

    @cached_property
    def panel_agreement(self) -> list[PairAgreement]:
        return panel_agreement(self.leaderboard)

    @cached_property
    def agreements(self) -> list[Agreement]:
        return [Agreement(self.leaderboard, labels) for labels in kept_labels(self.leaderboard.definition)]

    def gaps(self, metric: str | None = None, probe: str | None = None) -> dict[str, dict[str, Any]]:
        """By entry, with None for what is undefined."""
        if (metric, probe) not in self._gaps:
            self._gaps[metric, probe] = _records(self.leaderboard.gaps(metric, probe))
        return self._gaps[metric, probe]

    def is_circular(self, metric: str) -> bool:
        return self.splits is not None and is_circular(self.leaderboard.definition.metrics[metric], self.splits)

    @cached_property
    def thresholds(self) -> dict[str, dict[float, dict[str, dict[str, Any]]]]:
        """By test, threshold and entry."""
        found: dict[str, dict[float, dict[str, dict[str, Any]]]] = {}
        for (test, threshold, entry), row in _records(self.leaderboard.thresholds()).items():
            found.setdefault(test, {}).setdefault(threshold, {})[entry] = row
        return found
