"""Where a prediction file would stand, without adding it to the board."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from proofboard.score.desk import Desk
from proofboard.score.entries import Entry
from proofboard.score.grading import ItemScores, grade
from proofboard.score.predictions import Predictions
from proofboard.standings import display
from proofboard.standings.findings import leaders
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import slice_label, slices_of

CANDIDATE = "(this file)"
"""Its id among the entries, which no folder can have."""

_WEAKEST = 3


@dataclass(frozen=True)
class Preview:
    before: Leaderboard
    after: Leaderboard
    """With the file among its entries."""
    copy_of: Entry | None

    @classmethod
    def of(cls, predictions: Predictions, leaderboard: Leaderboard, desk: Desk) -> "Preview":
        scores = ItemScores.of(leaderboard.definition, grade("preview", predictions, desk))
        after = replace(leaderboard, entries=[*leaderboard.entries, Entry(CANDIDATE, "ranked", scores=scores)])
        same = [e for e in leaderboard.entries if e.fingerprint == predictions.fingerprint and not e.copy_of]
        return cls(leaderboard, after, same[0] if same else None)

    def findings(self) -> Iterator[str]:
        standings = self.after.standings()
        if (own := standings.score(CANDIDATE)) is None:
            yield f"It would have no rank, as {standings.metric.title} is undefined on {display.items_of(standings)}."
            return
        yield (
            f"It would rank {own.rank} of {len(standings.ranked)} by {standings.metric.title} on "
            f"{display.items_of(standings)} (rank range {display.rank_range(own)})."
        )
        for leader in leaders(self.before.standings())[:1]:
            verdict = "more than noise" if standings.differ(CANDIDATE, leader.id) else "the two cannot be told apart"
            difference = display.paired(standings.difference(CANDIDATE, leader.id))
            yield f"Against the leader so far, {leader.name}: {difference}; {verdict}."
        if self.copy_of:
            yield f"Its answers are the same as those of the entry {self.copy_of.id}."
        yield from self._weakest()

    def _weakest(self) -> Iterator[str]:
        for tags in self.after.benchmark.slices:
            sliced = [self.after.standings(where=pairs) for pairs in slices_of(self.after.benchmark, tags)]
            scored = [(score, each) for each in sliced if (score := each.score(CANDIDATE))]
            if len(scored) > 1:
                scored.sort(key=lambda pair: pair[0].value, reverse=not sliced[0].metric.higher_is_better)
                named = [
                    f"{slice_label(each.slice)} {display.with_interval(score)} on {display.counted(each.items, 'item')}"
                    for score, each in scored[: min(_WEAKEST, len(scored) - 1)]
                ]
                yield f"Weakest by {' × '.join(tags)}: {'; '.join(named)}."
