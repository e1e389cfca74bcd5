"""Holds a benchmark version with its scored entries and its splits, from which every published number comes.

`proofboard.leaderboard` returns this class. The ranking on one split and slice is a `Standings`, in standings.py.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from proofboard import __version__
from proofboard.board.benchmark import Benchmark
from proofboard.board.layout import Board
from proofboard.board.settings import SPLITS
from proofboard.contamination.probe_tests import compute_splits
from proofboard.contamination.probes import probe_files
from proofboard.contamination.splits import Mask, Splits
from proofboard.files.canonical import digest
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, ServiceError, quoted, suggestion
from proofboard.reviews.pooling import grade_pool
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, score_entries
from proofboard.score.grading import statistics_of
from proofboard.score.results_branch import open_store
from proofboard.standings.averages import Average
from proofboard.standings.gaps import gap_frame, gaps_of, other_thresholds, threshold_frame
from proofboard.standings.slices import Slice, SliceMasks, Where, cluster_labels, part_labels, slice_of, slices_of
from proofboard.standings.standings import Standings, metric_named
from proofboard.stats.averaged_sample import AveragedSample
from proofboard.stats.sample import METHOD, Estimate, Sample
from proofboard.tasks.metric import Array

if TYPE_CHECKING:
    # It takes a fifth of a second to import, and most commands make no frame.
    import pandas as pd

ENOUGH_CLEAN_ITEMS = 100


@dataclass(frozen=True)
class Leaderboard:
    """A version's entries with their item scores, which gives standings on any split and slice."""

    definition: Definition
    entries: Sequence[Entry]
    splits: Splits | None
    """None if the version has no probe, or if its probes could not be tested."""
    failure: str | None = None
    """Why its probes could not be tested."""
    answered_as: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each model that has been asked, the names that its server gave."""
    partial: Sequence[Entry] = ()
    """Carried entries whose answers apply to only some of the items."""
    variant: str | None = None
    """The other way of judging that its scores are under, if any."""

    @classmethod
    def read(cls, board: Board, version: Path, runner: Runner | None = None) -> "Leaderboard":
        """Reads the version in a folder, and scores what is missing or out of date."""
        return cls.of(board, Definition.read(version), runner or Runner(open_store(board)))

    @classmethod
    def of(cls, board: Board, definition: Definition, runner: Runner) -> "Leaderboard":
        """Tests the version's probes and scores its entries. Sealed gold needs its key."""
        definition = definition.unlocked()
        try:
            splits, failure = compute_splits(board, definition, runner), None
        except ServiceError as error:
            splits, failure = None, f"the probes are not yet tested: {error}"
        definition, entries = grade_pool(definition, score_entries(board, definition, runner))
        if failure:
            # Ranking on all items instead would be a quiet change of the rules.
            entries = [entry.incomplete(failure) if entry.scores else entry for entry in entries]
        whole = [entry for entry in entries if not entry.partial]
        partial = [entry for entry in entries if entry.partial]
        return cls(definition, whole, splits, failure, runner.store.models, partial)

    def as_in(self, published: Sequence[Entry]) -> "Leaderboard":
        """The leaderboard of only the entries that were scored in a publication, with the copies known then."""
        scored_then = {entry.id: entry for entry in published if entry.scored}
        return replace(
            self, entries=[replace(e, copy_of=scored_then[e.id].copy_of) for e in self.entries if e.id in scored_then]
        )

    def __repr__(self) -> str:
        return f"<Leaderboard of {self.benchmark.reference}: {len(self.entries)} entries, ranked on {self.rank_on}>"

    @property
    def benchmark(self) -> Benchmark:
        return self.definition.benchmark

    @property
    def scored(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.scores]

    @property
    def rank_on(self) -> str:
        """The split that the leaderboard ranks on."""
        if self.splits is None:
            return "all"
        default = "clean" if self.splits.counts()["clean"] >= ENOUGH_CLEAN_ITEMS else "all"
        return self.benchmark.settings.rank_on or default

    @property
    def split_names(self) -> list[str]:
        """The splits that exist, with the one that ranks first."""
        return sorted(SPLITS if self.splits else ["all"], key=lambda split: split != self.rank_on)

    def standings(self, split: str | None = None, where: Where = (), rank_by: str | None = None) -> Standings:
        """The ranking on a split (by default `rank_on`), among the items that have the tags in `where`."""
        split, pairs = split or self.rank_on, slice_of(self.benchmark, where)
        return self.among(self.mask(split) & self.slice_masks.of(pairs), split, pairs, rank_by)

    def among(self, mask: Mask, split: str = "all", pairs: Slice = (), rank_by: str | None = None) -> Standings:
        """The ranking on the items in `mask`. `split` and `pairs` only name those items, as in the signature."""
        return Standings(
            self.definition,
            self.entries,
            self.sample(mask),
            self._answered[:, mask].sum(axis=1).tolist(),
            self._estimates.setdefault(np.packbits(mask).tobytes(), {}),
            split=split,
            slice=pairs,
            rank_by=rank_by,
            average=self._average(mask, pairs),
            signature="|".join([self._signature, f"split:{split}", *(f"slice:{tag}={value}" for tag, value in pairs)]),
        )

    def slices(self, tag: str, *crossed: str, split: str | None = None) -> "pd.DataFrame":
        """Standings for each value of a tag, or of several crossed, indexed by those values and the entry."""
        import pandas as pd

        tags = [tag, *crossed]
        by_slice = {pairs: self.standings(split, pairs) for pairs in slices_of(self.benchmark, tags)}
        frames = {tuple(v for _, v in pairs): each.frame.assign(items=each.items) for pairs, each in by_slice.items()}
        return pd.concat(frames, names=[*tags, "entry"])

    def gaps(self, metric: str | None = None, probe: str | None = None) -> "pd.DataFrame":
        """Each entry's score on flagged items minus clean ones, and its rank on all items and on clean ones."""
        splits = self._splits()
        if probe is not None and probe not in splits.probes:
            raise InputError(Problem(f"there is no probe {quoted(probe)}", suggestion(probe, splits.probes)))
        splits = splits.of_probe(probe) if probe else splits
        chosen = metric_named(self.definition.metrics, metric)
        return gap_frame(self._ids, self.sample, splits, gaps_of(self.sample, splits, self.parts, chosen), chosen)

    def thresholds(self, metric: str | None = None) -> "pd.DataFrame":
        """The ranking on the clean split, with each test's threshold moved down and up."""
        chosen = metric_named(self.definition.metrics, metric)
        return threshold_frame(self._ids, other_thresholds(self.sample, self._splits(), chosen))

    def under(self, variant: str) -> "Leaderboard":
        """The leaderboard with the same verdicts and splits, graded by one judge alone or with a threshold moved."""
        if variant not in self.definition.variants:
            raise InputError(
                Problem(f"there is no variant {quoted(variant)}", suggestion(variant, self.definition.variants))
            )
        entries = [
            replace(entry, scores=entry.scores.under(variant) if entry.scores else None) for entry in self.entries
        ]
        return replace(self, entries=entries, variant=variant)

    @property
    def variants(self) -> list[str]:
        return self.definition.variants

    def items(self) -> "pd.DataFrame":
        """Each item's question, tags, date and contamination state."""
        import pandas as pd

        rows = [
            {"id": i.id, "question": i.question, "published": i.published, **i.tags}
            for i in self.benchmark.items.values()
        ]
        return pd.DataFrame(rows).set_index("id").assign(state=self.splits.states if self.splits else "untested")

    def item_scores(self, entry: str) -> "pd.DataFrame":
        """The statistics of each item, whose sums the entry's metrics are computed from."""
        import pandas as pd

        scores = {other.id: other.scores for other in self.entries if other.scores}
        if entry not in scores:
            raise InputError(Problem(f"{quoted(entry)} is not a scored entry", suggestion(entry, scores)))
        index = pd.Index(list(self.benchmark.items), name="id")
        return pd.DataFrame(scores[entry].values, index=index, columns=statistics_of(self.definition))

    def mask(self, split: str) -> Mask:
        """Which items are in a split, in the benchmark's order."""
        if split not in SPLITS:
            raise InputError(Problem(f"there is no split {quoted(split)}", suggestion(split, SPLITS)))
        return np.ones(len(self.benchmark.items), dtype=bool) if split == "all" else self._splits().mask(split)

    def sample(self, mask: Mask) -> Sample:
        """The statistics of the scored entries on the items in `mask`."""
        return self.sample_of(self._values if mask.all() else self._values[:, mask], mask)

    def sample_of(self, values: Array, mask: Mask, names: Sequence[str] = ()) -> Sample:
        """Any statistics `values[entry, item, statistic]` of the items in `mask`, with their clusters and parts.

        They are those of the entries' scores, unless they have other `names`.
        """
        statistics, parts = names or statistics_of(self.definition), self.parts[mask]
        if (parts != parts[:1]).any():
            return AveragedSample(statistics, values, self._clusters[mask], parts)
        return Sample(statistics, values, self._clusters[mask])

    @cached_property
    def parts(self) -> NDArray[np.intp]:
        """A number for each item's value of the tag `average_over`."""
        return part_labels(self.benchmark)

    def _average(self, mask: Mask, pairs: Slice) -> Average | None:
        """What the scores on these items are the mean over. A slice by the tag itself is one value, and no mean."""
        tag = self.benchmark.settings.average_over
        if tag is None or tag in dict(pairs) or not mask.any():
            return None
        values = len(np.unique(self.parts[mask]))
        return Average(tag, values, len(self.benchmark.tag_values[tag]) - values)

    def _splits(self) -> Splits:
        if self.failure:
            raise ServiceError(self.failure)
        if self.splits is None:
            message = f"{self.benchmark.reference} has no probe, so it has no clean or flagged split"
            raise InputError(Problem(message, "Add one with `proofboard probe`."))
        return self.splits

    @property
    def _ids(self) -> list[str]:
        return [entry.id for entry in self.scored]

    @cached_property
    def _values(self) -> Array:
        shape = (-1, len(self.benchmark.items), len(statistics_of(self.definition)))
        return np.array([entry.scores.values for entry in self.entries if entry.scores], dtype=float).reshape(shape)

    @cached_property
    def _answered(self) -> NDArray[np.bool_]:
        rows = [entry.scores.answered for entry in self.entries if entry.scores]
        return np.array(rows, dtype=bool).reshape(-1, len(self.benchmark.items))

    @cached_property
    def _estimates(self) -> dict[bytes, dict[str, Estimate]]:
        """A cache by set of items and metric. Estimates are small, unlike the samples that they come from."""
        return {}

    @cached_property
    def slice_masks(self) -> SliceMasks:
        return SliceMasks(self.benchmark)

    @cached_property
    def _clusters(self) -> NDArray[np.intp]:
        return cluster_labels(self.benchmark)

    @cached_property
    def _signature(self) -> str:
        """The part of a signature that all splits and slices share: what the numbers were computed from, and how."""
        definition, splits = self.definition, self.splits
        split = splits.states.tolist() if splits else None
        if splits and self.benchmark.seal:
            # A hash of the items' states would confirm a guess at them.
            split = [self.benchmark.secret_digest(path) for path in probe_files(self.benchmark).values()]
        parts = {
            "task": f"{definition.task.name}.{definition.task.revision}",
            "scorer": definition.outside_code,
            "data": digest([definition.digest, split])[:12],
            "judge": "+".join(judge.identity for judge in definition.judges),
            "similarity": "+".join(sorted({m.similarity for m in definition.metrics.values() if m.similarity})),
            "round": str(self.benchmark.settings.round) if definition.links else "",
            "runs": str(definition.repeats.count) if definition.repeats else "",
            "probe": "+".join(splits.probes) if splits else "",
            "test": "+".join(f"{test.name}@{test.threshold:g}" for test in splits.tests) if splits else "",
            "variant": self.variant,
            "cluster": self.benchmark.settings.cluster,
            "average_over": self.benchmark.settings.average_over,
            "interval": METHOD,
            "proofboard": __version__,
        }
        return "|".join(f"{key}:{value}" for key, value in parts.items() if value)
