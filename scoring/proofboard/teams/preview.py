"""Where a prediction file would stand, without adding it to the board. A pull request's comment says the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from proofboard.board.layout import Board
from proofboard.observers.entry_cap import CostError
from proofboard.observers.runner import Runner
from proofboard.observers.store import Store
from proofboard.problems import InputError, ServiceError
from proofboard.score.bounds import bounds
from proofboard.score.copies import Likeness
from proofboard.score.entries import Entry, score_entries, scorer_failure
from proofboard.score.grading import ItemScores, grade
from proofboard.score.predictions import Predictions
from proofboard.score.results_branch import open_store
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.slices import slice_label, slices_of
from proofboard.text import display
from proofboard.text.export import caption
from proofboard.text.findings import leaders
from proofboard.text.report import Block, Report, ReportLines, ReportTable

CANDIDATE = "(this file)"
"""Its id among the entries, which no folder can have."""

_WEAKEST = 3


@dataclass(frozen=True)
class Preview:
    notes: Sequence[str]
    findings: Report
    scored: bool = False
    waits: bool = False
    """It cannot be scored without money, or without the key to the gold."""
    failure: str | None = None
    cost: Sequence[str] = ()
    """What each judge that was not asked would take."""
    unranked: bool = False
    """It is valid, and can have a score only once it is in the pool."""
    costly: bool = False
    """Its `failure` is that judging it would pass the cap on one entry."""

    @property
    def report(self) -> Report:
        lists = {"Judging it would take about:": self.cost, "Notes:": self.notes}
        return sum((Report([title, ReportLines(lines)]) for title, lines in lists.items() if lines), self.findings)


def preview(
    board: Board, predictions: Predictions, runner: Runner, *, replaces: str | None = None, judge: bool = True
) -> Preview:
    """`runner` is asked about this file only. `replaces` is the entry whose place it would take."""
    definition, benchmark = predictions.definition, predictions.definition.benchmark
    notes = [note.describe(predictions.rows.path.parent) for note in predictions.advice()]
    valid = f"The file is valid for {benchmark.reference}: it answers {len(predictions.cases):,} of "
    opening: list[Block] = [f"{valid}{display.counted(len(benchmark.items), 'item')}."]
    opening += [] if predictions.file.is_ours else [predictions.file.summary]
    if definition.is_pooled:
        entries = score_entries(board, definition, None)
        blocks = [*opening, _outside_the_pool(predictions, entries, replaces), *_copy(predictions, entries, replaces)]
        return Preview(notes, Report(blocks), unranked=True)
    scores, failure, waits = None, None, definition.locked
    try:
        if judge and not waits:
            scores = ItemScores.of(definition, grade("preview", predictions, runner))
    except CostError as error:
        return Preview(notes, Report(opening), failure=str(error), costly=True)
    except ServiceError as error:
        waits = bool(runner.pending) and runner.budget is None
        failure = None if waits else runner.stopped or str(error)
    except (InputError, OSError):
        raise
    except Exception as error:
        return Preview(notes, Report(opening), failure=scorer_failure(error, definition))

    if benchmark.seal:
        sealed = "The gold is sealed, so scores appear only on the site, rounded, after the entry is merged."
        copy = _copy(predictions, score_entries(board, definition, None), replaces)
        return Preview(notes, Report([*opening, *copy, sealed]), scores is not None, waits, failure)
    before = Leaderboard.of(board, definition, Runner(open_store(board), progress=runner.progress))
    copy = _copy(predictions, before.entries, replaces)
    if scores:
        others = [entry for entry in before.entries if entry.id != replaces]
        after = replace(before, entries=[*others, Entry(CANDIDATE, "ranked", scores=scores)])
        return Preview(notes, Report([*opening, *_scored(before, after, scores, copy)]), scored=True)
    cost = [f"{observer}: {usage}" for observer, usage in runner.pending.items()]
    return Preview(
        notes, Report([*opening, *_bounded(predictions, before, runner), *copy]), False, waits, failure, cost
    )


def _outside_the_pool(predictions: Predictions, entries: Sequence[Entry], replaces: str | None) -> str:
    before = next((entry for entry in entries if entry.id == replaces), None)
    if before and before.fingerprint in (None, predictions.fingerprint):
        return "Scores here depend on the whole pool. Any reviews of these very answers still count."
    void = f" The reviews of {before.id} are of its earlier answers, and would no longer count." if before else ""
    return f"It has no reviews yet, so it would be unranked until a maintainer runs the next round.{void}"


def _copy(predictions: Predictions, entries: Sequence[Entry], replaces: str | None) -> list[Block]:
    own, likeness = predictions.fingerprint, Likeness.of(predictions)
    return [
        f"Its answers are {'nearly ' * (entry.fingerprint != own)}the same as those of the entry {entry.id}."
        for entry in entries
        if entry.id != replaces and not (entry.copy_of or entry.partial) and entry.is_copied_by(own, likeness)
    ]


def _bounded(predictions: Predictions, leaderboard: Leaderboard, runner: Runner) -> Iterator[Block]:
    masks = {split: leaderboard.mask(split) for split in leaderboard.split_names}
    try:
        # On a runner of its own, so that what stands in for the judges is never stored.
        found = [bounds(predictions, Runner(Store(runner.store.results, keep=False)), mask) for mask in masks.values()]
    except ServiceError:
        return
    rows = [["", *(f"{split} ({mask.sum():,})" for split, mask in masks.items())]]
    for name, metric in leaderboard.definition.metrics.items():
        rows.append(
            [
                metric.title,
                *(" to ".join(dict.fromkeys(display.figure(end, metric) for end in each[name])) for each in found),
            ]
        )
    yield ReportTable(rows)
    yield "Shares are percentages. A range is the least and the most that any verdicts could give, and is no interval."


def _scored(before: Leaderboard, after: Leaderboard, scores: ItemScores, copy: Sequence[Block]) -> Iterator[Block]:
    splits = [after.standings(split) for split in after.split_names]
    rows = [["", *(f"{each.split} ({each.items:,})" for each in splits)]]
    for name, metric in after.definition.metrics.items():
        rows.append([metric.title, *(display.with_interval(each.score(CANDIDATE, name)) for each in splits)])
    yield ReportTable(rows)
    if before.failure:
        yield f"These scores are on all items, as {before.failure}."
    yield ReportLines([*_ranks(after), *_against_leader(before, scores), *map(str, copy), *_weakest(after)])
    yield caption(splits[0])
    yield splits[0].signature


def _ranks(after: Leaderboard) -> Iterator[str]:
    for split in (split for split in after.split_names if split != "flagged" or split == after.rank_on):
        standings = after.standings(split)
        where, metric = display.items_of(standings), standings.metric.title
        if own := standings.score(CANDIDATE):
            of = len(standings.ranked)
            yield f"It would rank {own.rank} of {of} by {metric} on {where} (rank range {display.rank_range(own)})."
        else:
            yield f"It would have no rank on {where}, as {metric} is undefined there."


def _against_leader(before: Leaderboard, scores: ItemScores) -> Iterator[str]:
    """The leader may be the very entry that the file replaces."""
    both = replace(before, entries=[*before.entries, Entry(CANDIDATE, "ranked", scores=scores)]).standings()
    for leader in leaders(before.standings())[:1] if both.score(CANDIDATE) else ():
        verdict = "more than noise" if both.differ(CANDIDATE, leader.id) else "the two cannot be told apart"
        difference = display.paired(both.difference(CANDIDATE, leader.id), both.metric)
        yield f"Against the leader so far, {leader.name}: {difference}; {verdict}."


def _weakest(after: Leaderboard) -> Iterator[str]:
    for tags in after.benchmark.slices:
        sliced = [after.standings(where=pairs) for pairs in slices_of(after.benchmark, tags)]
        scored = [(score, each) for each in sliced if (score := each.score(CANDIDATE))]
        if len(scored) > 1:
            scored.sort(key=lambda pair: pair[0].value, reverse=not sliced[0].metric.higher_is_better)
            named = [
                f"{slice_label(each.slice)} {display.with_interval(score)} on {display.counted(each.items, 'item')}"
                for score, each in scored[: min(_WEAKEST, len(scored) - 1)]
            ]
            yield f"Weakest by {' × '.join(tags)}: {'; '.join(named)}."
