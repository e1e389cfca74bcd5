"""Works out where a prediction file would stand, without adding it to the board, and puts that into words.

`proofboard preview` prints the report. It is also the body of a pull request's comment, which `github/comments.py`
frames and posts.
"""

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
"""The previewed file's id among the entries. No entry's folder can have this name."""

_WEAKEST_SLICES_NAMED = 3


@dataclass(frozen=True)
class Preview:
    """What a preview has to say of a valid prediction file, and whether the file could be scored."""

    notes: Sequence[str]
    findings: Report
    scored: bool = False
    waits: bool = False
    """The file cannot be scored without money, or without the key to the gold."""
    failure: str | None = None
    cost: Sequence[str] = ()
    """What each judge that was not asked would take."""
    unranked: bool = False
    """The file is valid, and can have a score only once it is in the pool."""
    costly: bool = False
    """The `failure` is that judging the file would pass the cap on one entry."""

    @property
    def report(self) -> Report:
        """The findings, followed by the cost and the notes."""
        report = self.findings
        if self.cost:
            report += Report(["Judging it would take about:", ReportLines(self.cost)])
        if self.notes:
            report += Report(["Notes:", ReportLines(self.notes)])
        return report


def preview_file(
    board: Board, predictions: Predictions, runner: Runner, *, replaces: str | None = None, judge: bool = True
) -> Preview:
    """Scores a prediction file and reports its ranks or, if it is not judged, the bounds on its scores.

    `runner` is asked about this file only. `replaces` is the entry whose place the file would take. With sealed gold,
    or a task that scores the whole pool at once, no score is shown.
    """
    definition, benchmark = predictions.definition, predictions.definition.benchmark
    notes = [note.describe(predictions.rows.path.parent) for note in predictions.advice()]
    valid = f"The file is valid for {benchmark.reference}: it answers {len(predictions.cases):,} of "
    opening: list[Block] = [f"{valid}{display.counted(len(benchmark.items), 'item')}."]
    if not predictions.file.is_ours:
        opening.append(predictions.file.summary)
    if definition.is_pooled:
        entries = score_entries(board, definition, None)
        blocks = [
            *opening,
            _pool_notice(predictions, entries, replaces),
            *_copy_notices(predictions, entries, replaces),
        ]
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
        copy_notices = _copy_notices(predictions, score_entries(board, definition, None), replaces)
        return Preview(notes, Report([*opening, *copy_notices, sealed]), scores is not None, waits, failure)
    before = Leaderboard.of(board, definition, Runner(open_store(board), progress=runner.progress))
    copy_notices = _copy_notices(predictions, before.entries, replaces)
    if scores:
        others = [entry for entry in before.entries if entry.id != replaces]
        after = replace(before, entries=[*others, Entry(CANDIDATE, "ranked", scores=scores)])
        return Preview(notes, Report([*opening, *_score_blocks(before, after, scores, copy_notices)]), scored=True)
    cost = [f"{observer}: {usage}" for observer, usage in runner.pending.items()]
    return Preview(
        notes,
        Report([*opening, *_bounds_blocks(predictions, before, runner), *copy_notices]),
        False,
        waits,
        failure,
        cost,
    )


def _pool_notice(predictions: Predictions, entries: Sequence[Entry], replaces: str | None) -> str:
    """Says whether any reviews would count for the file, in a task that scores the whole pool at once."""
    before = next((entry for entry in entries if entry.id == replaces), None)
    if before and before.fingerprint in (None, predictions.fingerprint):
        return "Scores here depend on the whole pool. Any reviews of these very answers still count."
    void = f" The reviews of {before.id} are of its earlier answers, and would no longer count." if before else ""
    return f"It has no reviews yet, so it would be unranked until a maintainer runs the next round.{void}"


def _copy_notices(predictions: Predictions, entries: Sequence[Entry], replaces: str | None) -> list[Block]:
    """A sentence for each entry whose answers the file repeats, exactly or nearly."""
    fingerprint, likeness = predictions.fingerprint, Likeness.of(predictions)
    notices: list[Block] = []
    for entry in entries:
        if entry.id == replaces or entry.copy_of or entry.partial:
            continue
        if entry.is_copied_by(fingerprint, likeness):
            same = "the same" if entry.fingerprint == fingerprint else "nearly the same"
            notices.append(f"Its answers are {same} as those of the entry {entry.id}.")
    return notices


def _bounds_blocks(predictions: Predictions, leaderboard: Leaderboard, runner: Runner) -> Iterator[Block]:
    """A table of the least and the most that the file could score on each split, whatever the judges say."""
    masks = {split: leaderboard.mask(split) for split in leaderboard.split_names}
    try:
        # On a runner of its own, so that what stands in for the judges is never stored.
        by_split = [
            bounds(predictions, Runner(Store(runner.store.results, keep=False)), mask) for mask in masks.values()
        ]
    except ServiceError:
        return
    rows = [["", *(f"{split} ({mask.sum():,})" for split, mask in masks.items())]]
    for name, metric in leaderboard.definition.metrics.items():
        rows.append(
            [
                metric.title,
                *(" to ".join(dict.fromkeys(display.figure(end, metric) for end in each[name])) for each in by_split),
            ]
        )
    yield ReportTable(rows)
    yield "Shares are percentages. A range is the least and the most that any verdicts could give, and is no interval."


def _score_blocks(
    before: Leaderboard, after: Leaderboard, scores: ItemScores, copy_notices: Sequence[Block]
) -> Iterator[Block]:
    """The table of the file's scores, with its ranks, its gap to the leader and its weakest slices."""
    splits = [after.standings(split) for split in after.split_names]
    rows = [["", *(f"{each.split} ({each.items:,})" for each in splits)]]
    for name, metric in after.definition.metrics.items():
        rows.append([metric.title, *(display.with_interval(each.score(CANDIDATE, name)) for each in splits)])
    yield ReportTable(rows)
    if before.failure:
        yield f"These scores are on all items, as {before.failure}."
    yield ReportLines(
        [*_rank_lines(after), *_against_leader(before, scores), *map(str, copy_notices), *_weakest_slices(after)]
    )
    yield caption(splits[0])
    yield splits[0].signature


def _rank_lines(after: Leaderboard) -> Iterator[str]:
    for split in after.split_names:
        if split == "flagged" and split != after.rank_on:
            continue
        standings = after.standings(split)
        where, metric = display.items_of(standings), standings.metric.title
        if own := standings.score(CANDIDATE):
            total = len(standings.ranked)
            yield f"It would rank {own.rank} of {total} by {metric} on {where} (rank range {display.rank_range(own)})."
        else:
            yield f"It would have no rank on {where}, as {metric} is undefined there."


def _against_leader(before: Leaderboard, scores: ItemScores) -> Iterator[str]:
    """Says how the file differs from the board's leader, which may be the very entry that the file replaces."""
    both = replace(before, entries=[*before.entries, Entry(CANDIDATE, "ranked", scores=scores)]).standings()
    if not both.score(CANDIDATE):
        return
    for leader in leaders(before.standings())[:1]:
        verdict = "more than noise" if both.differ(CANDIDATE, leader.id) else "the two cannot be told apart"
        difference = display.paired(both.difference(CANDIDATE, leader.id), both.metric)
        yield f"Against the leader so far, {leader.name}: {difference}; {verdict}."


def _weakest_slices(after: Leaderboard) -> Iterator[str]:
    """For each way to slice the items, names the slices on which the file does worst."""
    for tags in after.benchmark.slices:
        sliced = [after.standings(where=pairs) for pairs in slices_of(after.benchmark, tags)]
        scored = [(score, each) for each in sliced if (score := each.score(CANDIDATE))]
        if len({score.value for score, _ in scored}) > 1:
            scored.sort(key=lambda pair: pair[0].value, reverse=not sliced[0].metric.higher_is_better)
            named = [
                f"{slice_label(each.slice)} {display.with_interval(score)} on {display.counted(each.items, 'item')}"
                for score, each in scored[: min(_WEAKEST_SLICES_NAMED, len(scored) - 1)]
            ]
            yield f"Weakest by {' × '.join(tags)}: {'; '.join(named)}."
