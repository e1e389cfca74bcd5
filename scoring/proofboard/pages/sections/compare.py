"""Makes the Compare page, which sets any two entries head to head, and the data files that its script reads.

A pair's differences are in the file of its better-ranked entry. Where the gold is sealed there is no page and no file.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofboard.language import tr
from proofboard.pages.explorer.bundle import tag_key
from proofboard.pages.explorer.chunks import compact, name_of
from proofboard.pages.sections.contract import File, Render
from proofboard.pages.view import VersionView
from proofboard.publication.standings import PublishedStandings
from proofboard.score.grading import statistics_of
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import slice_label
from proofboard.tasks.metric import Array, Measure, ratio
from proofboard.tasks.outcomes import leading_share
from proofboard.text import display, findings

MOST_SLICE_ROWS = 1_000_000
"""The limit on pairs times slices, at about 13 bytes each. Past it, only the best entries have their pairs by slice."""

QUESTION_LENGTH = 140

_UNDEFINED = np.iinfo(np.int64).min


def pages(view: VersionView) -> dict[str, str]:
    return {tr("Compare"): "compare.md"} if view.leaderboard and len(view.scored) > 1 else {}


def files(view: VersionView, render: Render) -> Iterator[File]:
    if not (view.leaderboard and pages(view)):
        return
    pairs = Comparisons(view, view.leaderboard)
    yield "compare.md", render("compare", pairs=pairs)
    if len(pairs.entries) > 1:
        for name, text in pairs.files():
            yield f"data/compare/{name}", text


class Comparisons:
    """The differences between every two scored entries of a version, on each split and slice, and by item."""

    def __init__(self, view: VersionView, leaderboard: Leaderboard) -> None:
        # Differences are by today's scorer, so the scores beside them must be too.
        publication = view.erratum or view.publication
        self._leaderboard, self._live = leaderboard, {entry.id: entry.scores for entry in leaderboard.scored}
        self.ranking = PublishedStandings.find(publication)
        self.entries = [entry for entry in self.ranking.entries if entry.scored and entry.id in self._live]
        tables = [table for table in publication.tables if table.items and not table.variant]
        self.splits = [PublishedStandings(publication, table) for table in tables if not table.slice]
        self.slices = [PublishedStandings(publication, t) for t in tables if t.slice]
        self.share = leading_share(leaderboard.definition.metrics.values(), self.ranking.metric.name)
        """The metric by which two entries are compared on one item."""
        rows = np.cumsum(np.arange(len(self.entries))[::-1]) * len(self.slices)
        self.sliced = int((rows <= MOST_SLICE_ROWS).sum())
        """How many of the best entries have their pairs by slice."""

    def files(self) -> Iterator[tuple[str, str]]:
        """Yields the name and text of a file for each entry, one for the items, and index.json, which names them."""
        tables = [*self.splits, *self.slices]
        pairs = [self._pairs(table, self.sliced if table.slice else len(self.entries)) for table in tables]
        listed, names = [], Counter(entry.name for entry in self.entries)
        for n, entry in enumerate(self.entries):
            scores = [table.score(entry.id) for table in tables]
            own = {
                "scores": [display.figure(score.value if score else None, self.ranking.metric) for score in scores],
                "ranks": [[s.rank, display.rank_range(s)] if s else None for s in scores],
                "pairs": [_with_nulls(each[n, n + 1 :].ravel()) for each in pairs if n < len(each)],
                "items": self._item_values(entry.id),
            }
            text = compact(own)
            yield name_of(text), text
            twin = "" if names[entry.name] == 1 else f" ({entry.id})"
            listed.append(
                {
                    "id": entry.id,
                    "label": entry.name + twin,
                    "name": findings.name_of(entry) + twin,
                    "file": name_of(text),
                }
            )
        items = compact(self._items())
        yield name_of(items), items
        index = {
            "metric": tr(self.ranking.metric.title),
            "metricName": self.ranking.metric.name,
            "isShare": self.ranking.metric.is_share,
            "higherIsBetter": self.ranking.metric.higher_is_better,
            "tables": [self._heading(table) for table in tables],
            "entries": listed,
            "items": {"file": name_of(items), "higherIsBetter": self.share.higher_is_better} if self.share else None,
        }
        yield "index.json", compact(index)

    def score_the_same(self, a: str, b: str) -> bool:
        """Whether two entries have the same score on every item of the split that ranks."""
        split, splits = self.ranking.split, self._leaderboard.splits
        differs = np.array(self._item_values(a)) != np.array(self._item_values(b))
        return not differs[splits.states == split if splits and split != "all" else ...].any()

    def _pairs(self, table: PublishedStandings, first: int) -> NDArray[np.int64]:
        """Compares each of the `first` best entries with every entry, as an array `[entry, other entry, field]`.

        The fields are the difference, its low and its high in tenths, and the verdict. That is 2 if rank ranges count
        the pair as different, 1 if only its own interval does, and else 0. It is negative where the other entry is the
        better.
        """
        ids, metric = [entry.id for entry in self.entries], self.ranking.metric
        difference = self._leaderboard.standings(table.split, table.slice).differences(ids[:first], ids, metric.name)
        differs = difference.differs if table.slice else np.array([[table.differ(a, b) for b in ids] for a in ids])
        strength = np.where(differs, 2, (difference.low > 0) | (difference.high < 0))
        verdict = np.where((difference.value > 0) == metric.higher_is_better, strength, -strength)
        return np.stack(
            [*(tenths(each, metric) for each in (difference.value, difference.low, difference.high)), verdict], axis=-1
        )

    def _heading(self, table: PublishedStandings) -> dict[str, Any]:
        whole = {"all": tr("All items"), "clean": tr("Clean items"), "flagged": tr("Flagged items")}
        tags = display.all_of(tr(tag.replace("_", " ")) for tag, _ in table.slice)
        return {
            "split": table.split,
            "pairs": [f"{tag}={value}" for tag, value in table.slice],
            "query": {"split": table.split, **{tag_key(tag): value for tag, value in table.slice}},
            "by": ",".join(tag for tag, _ in table.slice),
            "tags": tags,
            "group": tr("By {tags}", tags=tags) if table.slice else "",
            "label": slice_label(table.slice) if table.slice else whole[table.split],
            "size": display.size_of(table),
            "approximate": table.approximate,
            "of": display.items_of(table),
        }

    def _item_values(self, entry: str) -> list[int | None]:
        """The entry's score on each item, in tenths."""
        if self.share is None or (scores := self._live[entry]) is None:
            return []
        names = list(statistics_of(self._leaderboard.definition))
        part, whole = (scores.values[:, names.index(name)] for name in (self.share.part, self.share.whole))
        return _with_nulls(tenths(ratio(part, whole), self.share))

    def _items(self) -> list[list[Any]]:
        """Each item's id, the start of its question, its contamination state, and its sliced tags as TAG=VALUE."""
        items, splits = self._leaderboard.benchmark.items, self._leaderboard.splits
        states = splits.states.tolist() if splits else [None] * len(items)
        tags = sorted({tag for table in self.slices for tag, _ in table.slice})
        return [
            [
                key,
                _shorten(item.question),
                state,
                [f"{tag}={value}" for tag in tags for value in item.tags.get(tag, ())],
            ]
            for (key, item), state in zip(items.items(), states, strict=True)
        ]


def _shorten(question: str) -> str:
    return question[:QUESTION_LENGTH] + "…" if len(question) > QUESTION_LENGTH else question


def tenths(values: Array, metric: Measure) -> NDArray[np.int64]:
    """The digits that `display.figure` shows for each value, as a whole number. NaN becomes `_UNDEFINED`."""
    exact = np.abs(np.nan_to_num(values)) * (1000 if metric.is_share else 10)
    rounded = np.rint(exact)
    # At a half, the way that it goes depends on the order of the arithmetic.
    at_half = np.abs(exact % 1 - 0.5) < 1e-6
    distinct, positions = np.unique(np.abs(values[at_half]), return_inverse=True)
    rounded[at_half] = np.array([int(display.figure(v, metric).replace(".", "")) for v in distinct.tolist()])[positions]
    return np.where(np.isnan(values), _UNDEFINED, np.copysign(rounded, values).astype(np.int64))


def _with_nulls(numbers: NDArray[np.int64]) -> list[int | None]:
    return [None if number == _UNDEFINED else number for number in numbers.tolist()]
