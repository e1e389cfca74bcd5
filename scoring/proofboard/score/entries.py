"""Finds and scores the entries of a benchmark version, so that one that is broken never stops the others.

A version scores its own entries, and carries those of the versions that it follows. Each entry's file is read by
predictions.py, graded by grading.py, and compared with the others by copies.py.
"""

import html
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, cached_property, partial
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field, GetPydanticSchema

from proofboard.board.benchmark import Benchmark
from proofboard.board.frozen import checkout_digest
from proofboard.board.layout import Board
from proofboard.board.submission import Submission, predictions_path, read_submission
from proofboard.observers.runner import Runner
from proofboard.observers.store import Row, Store
from proofboard.problems import BlockedError, InputError, NotInstalledError, Problem, ServiceError, printable
from proofboard.score.cache import cached
from proofboard.score.copies import Likeness
from proofboard.score.costs import total_cost
from proofboard.score.definition import Definition
from proofboard.score.grading import ItemScores, grade
from proofboard.score.predictions import Predictions
from proofboard.score.provenance import (
    Origin,
    first_seen,
    had_other_answers,
    is_uncommitted,
    predictions_as_of,
    read_origin,
)
from proofboard.score.steps.moves import move_counts
from proofboard.workers import in_order


@dataclass(frozen=True)
class EntrySource:
    """Where an entry of a version comes from: its folder, and the version that it was submitted to."""

    folder: Path
    submitted_to: Definition
    items: frozenset[str] | None = None
    """For a carried entry, the items to which its answers still apply."""

    @property
    def is_carried(self) -> bool:
        return self.items is not None

    def is_partial(self, definition: Definition, rows: int) -> bool:
        """Whether the entry is carried for only some of the version's items, or with too few `rows` to cover them."""
        items, needed = len(definition.benchmark.items), definition.benchmark.settings.min_coverage
        return self.items is not None and (len(self.items) < items or rows / items < needed)


def same_items(old: Benchmark, new: Benchmark) -> list[str]:
    """The ids of the items that two versions pose alike, even if an import has since made `&amp;` into `&`."""
    return [key for key in new.items if key in old.items and _posed_item(old, key) == _posed_item(new, key)]


def _posed_item(benchmark: Benchmark, key: str) -> tuple[object, ...]:
    return html.unescape(benchmark.items[key].question), *benchmark.posed(key)[1:]


def entry_sources(board: Board, definition: Definition) -> list[EntrySource]:
    """The entries that a version scores, its own and those that it carries, in the order of their names.

    Of entries with one name, that of the latest version counts.
    """
    benchmark, sources = definition.benchmark, list[EntrySource]()
    for version in _contributing_versions(definition):
        items = None if version is definition else frozenset(same_items(version.benchmark, benchmark))
        closing = benchmark.closing or version.benchmark.closing
        taken = {source.folder.name.lower() for source in sources}
        for folder in board.entries(version.benchmark.folder):
            frozen = closing.entries.get(folder.name) if closing else None
            if folder.name.lower() in taken:
                continue
            if not closing or (frozen and frozen.version == version.benchmark.version):
                sources.append(EntrySource(folder, version, items))
            elif folder.name in closing.unscored and not benchmark.closing:
                # It is not carried, and nor is an older entry that it took the place of.
                sources.append(EntrySource(folder, version, frozenset()))
    return sorted((source for source in sources if source.items != frozenset()), key=lambda source: source.folder.name)


def displaced_entry(board: Board, definition: Definition, name: str) -> Path | None:
    """The folder of the carried entry whose place a new one of this name would take."""
    for source in entry_sources(board, definition):
        if source.is_carried and source.folder.name.lower() == name.lower():
            return source.folder
    return None


def _contributing_versions(definition: Definition) -> Iterator[Definition]:
    """The version itself, and those before it whose entries it carries, as far back as task and runs are the same."""

    def is_alike(other: Definition) -> bool:
        same_runs = other.benchmark.settings.runs == definition.benchmark.settings.runs
        return same_runs and other.task.name == definition.task.name

    for version in takewhile(is_alike, definition.lineage):
        # Entries to an earlier version that still takes some would be a way round the quota.
        if version is definition or not definition.benchmark.seal or version.benchmark.settings.status == "closed":
            yield version


Status = Literal["ranked", "unranked", "incomplete", "blocked", "invalid", "withdrawn"]


_Value = TypeVar("_Value")
_Unstored = Annotated[_Value, GetPydanticSchema(lambda _, handler: handler(Any)), Field(exclude=True)]


@dataclass(frozen=True, eq=False)
class Entry:
    """One system's entry in a version: what its team declared, its status and, once it is scored, its item scores.

    standings.json stores the fields that are not marked `_Unstored`, so their names and order are part of its format.
    """

    __pydantic_config__ = ConfigDict(extra="forbid")

    id: str
    """Its folder's name."""
    status: Status
    submission: Submission | None = None
    """What its team declared. Where that has no cost, it is given the sum of the rows' costs."""
    reason: str | None = None
    """Why it is not ranked."""
    problems: _Unstored[tuple[Problem, ...]] = ()
    """Why it is invalid. They name paths on this machine."""
    scores: _Unstored[ItemScores | None] = None
    fingerprint: str | None = None
    sha256: str | None = None
    """The hash of its file of predictions."""
    first_seen: datetime | None = None
    origin: Origin | None = None
    likeness: _Unstored[Likeness | None] = None
    moves: _Unstored[list[list[int]] | None] = None
    """Its searches and each of their moves, counted by item. None if the entry gives no search."""
    copy_of: str | None = None
    """The entry that had these answers, or nearly these, at a time that is known to be earlier."""
    carried_from: str | None = None
    """The earlier version that it was submitted to."""
    partial: bool = False
    """Whether it is carried, but not for every item. It is then compared across versions, and is in no standings."""
    predictions: _Unstored[Predictions | None] = None
    """Kept only where the task grades all entries together, which reviews/pooling.py then does."""

    @property
    def name(self) -> str:
        return self.submission.name if self.submission else printable(self.id)

    @property
    def is_altered(self) -> bool:
        """Whether its file of predictions is no longer the one that `submit` wrote."""
        recorded = self.submission.predictions_sha256 if self.submission else None
        return bool(recorded and self.sha256 and recorded != self.sha256)

    @property
    def scored(self) -> bool:
        return self.status == "ranked"

    def is_copied_by(self, fingerprint: str | None, likeness: Likeness | None) -> bool:
        """Whether the answers with that fingerprint and likeness are this entry's own, or nearly."""
        if not (self.likeness and likeness):
            return False
        return self.fingerprint == fingerprint or self.likeness.is_copied_by(likeness)

    def without_items(self) -> "Entry":
        """The entry as a publication lists it, with nothing that is about any one item."""
        return replace(self, scores=None, likeness=None, moves=None, predictions=None)

    def incomplete(self, reason: str) -> "Entry":
        return replace(self, status="incomplete", reason=reason, scores=None)


class _InvalidError(Exception):
    """The entry's own fault, as opposed to an `InputError` about the board, such as a damaged store."""

    def __init__(self, error: InputError) -> None:
        self.problems = error.problems


def score_entries(board: Board, definition: Definition, runner: Runner | None) -> list[Entry]:
    """Scores every entry of a version and marks the copies. Carried entries that are partial come last.

    Without a runner the entries are only checked, and those that are valid are incomplete.
    """
    sources = entry_sources(board, definition)
    with runner.batch() if runner else nullcontext():
        scored = list(_score_each(sources, board, definition, runner))
    listed = [
        (source, entry)
        for source, entry in zip(sources, scored, strict=True)
        if not (source.is_carried and entry.status in ("invalid", "withdrawn"))
    ]
    dated = [entry for _, entry in listed if entry.first_seen and not entry.partial]
    dated.sort(key=lambda entry: (entry.first_seen, entry.id))
    entries = [_with_copy_of(entry, dated, source, board, definition) for source, entry in listed]
    return sorted(entries, key=lambda entry: entry.partial)


def _score_each(
    sources: list[EntrySource], board: Board, definition: Definition, runner: Runner | None
) -> Iterator[Entry]:
    """Scores the entries in order, by workers as far as that is free. What they leave incomplete is tried here."""
    if runner is None:
        yield from (_score_entry(source, board, definition, None) for source in sources)
        return

    def here(source: EntrySource) -> _Scored:
        return _score_entry(source, board, definition, runner), 0, {}

    worker = _Worker(board, definition, runner.store.keep, runner.fresh)
    outcomes = in_order(worker.score, sources, here) if _suits_workers(definition, runner) else map(here, sources)
    tell = partial(runner.scored or (lambda *_: None), definition.benchmark.reference)
    tell(0, len(sources))
    for done, (entry, made, used) in enumerate(outcomes, 1):
        runner.take_over(made, used, definition.benchmark.seal)
        tell(done, len(sources))
        yield entry


def _suits_workers(definition: Definition, runner: Runner) -> bool:
    """Whether entries may be scored in any order and process. A run that can spend takes them one by one."""
    observers = [*definition.judges, *definition.similarities.values(), *definition.own_observers.values()]
    may_spend = runner.budget and (definition.links or not all(observer.free for observer in observers))
    is_crowded = any(observer.uses_every_core for observer in observers)
    return not (may_spend or is_crowded or runner.dry or runner.shard or definition.is_pooled)


_Scored = tuple[Entry, int, dict[str, tuple[Row, bool]]]
"""An entry, with the number of observations that a worker made for it, and those that a `fresh` run used."""


@dataclass
class _Worker:
    """Scores entries in another process, with a runner of its own that asks only what is free."""

    board: Board
    definition: Definition
    keep: bool
    fresh: bool

    @cached_property
    def _runner(self) -> Runner:
        return Runner(Store(self.board.results, self.keep), fresh=self.fresh)

    def score(self, source: EntrySource) -> _Scored:
        runner = self._runner
        runner.used, before = {}, runner.made
        with runner.batch(saves=False):
            entry = _score_entry(source, self.board, self.definition, runner)
        if entry.status in ("incomplete", "blocked"):
            raise ServiceError("the run's own runner is to say why, and to count what is pending")
        return entry, runner.made - before, runner.used


def _with_copy_of(entry: Entry, dated: list[Entry], source: EntrySource, board: Board, definition: Definition) -> Entry:
    """The entry, marked as a copy if it is one of an earlier entry in `dated`, which starts with the earliest.

    Of two that came together, or with no date, neither is called the copy.
    """
    if entry.partial:
        return entry
    for other in dated:
        if not (entry.first_seen and other.first_seen and other.first_seen < entry.first_seen):
            break
        is_alike = other.is_copied_by(entry.fingerprint, entry.likeness)
        if is_alike and not _was_first(entry, other, source, board, definition):
            return replace(entry, copy_of=other.id)
    return entry


def _was_first(entry: Entry, other: Entry, source: EntrySource, board: Board, definition: Definition) -> bool:
    """Whether the entry may have had such answers before the other came, and has only touched them up since."""
    assert other.first_seen and entry.submission
    record = _provenance_path(board, definition, entry)
    # A commit comes after the writing of its files, by any length of time.
    if not other.origin and is_uncommitted(_provenance_path(board, definition, other)) and not is_uncommitted(record):
        return True
    with predictions_as_of(source.folder, other.first_seen) as path:
        if path is None:
            return entry.fingerprint != other.fingerprint and had_other_answers(record, other.first_seen)
        with suppress(InputError):
            then = Predictions.read(path, board, source.submitted_to, entry.submission)
            if source.items is not None:
                then = then.carried(definition, entry.submission, source.items)
            return other.is_copied_by(then.fingerprint, Likeness.of(then))
    return True


def _provenance_path(board: Board, definition: Definition, entry: Entry) -> Path:
    return board.results_of(definition.benchmark.folder) / "provenance" / f"{entry.id}.json"


def scorer_failure(error: BaseException, definition: Definition) -> str:
    """The reason to give when scoring raised an error. Under a seal it omits the message, which could hold gold."""
    detail = "" if definition.benchmark.seal else f": {error}"
    return f"the scorer failed ({type(error).__name__}{detail})"


def read_entry_predictions(
    source: EntrySource, board: Board, definition: Definition, submission: Submission
) -> Predictions:
    """An entry's predictions. Those of a carried entry are cut down to the items that they still apply to."""
    predictions = Predictions.of_entry(source.folder, board, source.submitted_to, submission)
    return predictions if source.items is None else predictions.carried(definition, submission, source.items)


def scores_path(board: Board, definition: Definition, entry: Entry) -> Path:
    return board.results_of(definition.benchmark.folder) / "scores" / f"{entry.id}.json"


def _invalid_entry(folder: Path, board: Board, submission: Submission | None, problems: tuple[Problem, ...]) -> Entry:
    more = f" (and {len(problems) - 1:,} more)" if len(problems) > 1 else ""
    reason = problems[0].describe(folder if problems[0].path != folder else board.root) + more
    return Entry(folder.name, "invalid", submission, reason, problems)


def _score_entry(source: EntrySource, board: Board, definition: Definition, runner: Runner | None) -> Entry:
    """Reads, checks and grades one entry. In a closed version, it is scored as it stood at the close."""
    submission, folder = None, source.folder
    home, closed = source.submitted_to.benchmark, definition.benchmark.closing
    try:
        submission = read_submission(folder)
        if submission.withdrawn and not closed:
            return Entry(folder.name, "withdrawn", submission, "withdrawn by its team or a maintainer")
        if home.closing:
            submission = submission.model_copy(update={"box_order": home.closing.entries[folder.name].box_order})
        path = predictions_path(folder)
        origin = read_origin(board, folder)
        if origin and origin.turn and home.quota and origin.turn > home.quota and not (closed or home.closing):
            message = f"is file number {origin.turn} from its account, and the quota is {home.quota}"
            raise InputError(Problem(message, "Withdraw it, or have the quota raised.", path))
    except InputError as error:
        return _invalid_entry(folder, board, submission, error.problems)
    entry = Entry(
        folder.name,
        "incomplete",
        submission,
        "it is not scored yet",
        sha256=checkout_digest(path) if path.is_file() else None,
        origin=origin,
        carried_from=home.version if source.is_carried else None,
    )

    @cache
    def predictions() -> Predictions:
        try:
            return read_entry_predictions(source, board, definition, submission)
        except NotInstalledError:
            raise
        except InputError as error:
            raise _InvalidError(error) from None

    def facts(scores: ItemScores | None = None) -> dict[str, Any]:
        read = predictions()
        likeness = Likeness.of(read, scores).to_text()
        unscored = {
            "cost": total_cost(read.file.costs),
            "moves": move_counts(read.file.trails, definition.benchmark.items),
        }
        return {"predictions": read.fingerprint, "rows": read.covered, "likeness": likeness, **unscored}

    graded: list[ItemScores] = []

    def facts_and_grades(runner: Runner) -> dict[str, Any]:
        columns = grade(entry.id, predictions(), runner)
        graded.append(ItemScores.of(definition, columns))
        return {**facts(graded[0]), **columns}

    def with_facts(entry: Entry, facts: dict[str, Any]) -> Entry:
        fingerprint, record = facts["predictions"], _provenance_path(board, definition, entry)
        cost = facts["cost"] if submission.cost_usd is None else submission.cost_usd
        return replace(
            entry,
            submission=submission.model_copy(update={"cost_usd": cost}),
            fingerprint=fingerprint,
            likeness=Likeness.from_text(facts["likeness"]),
            moves=facts["moves"],
            first_seen=origin.merged if origin else first_seen(record, path, fingerprint, bool(closed)),
            partial=source.is_partial(definition, facts["rows"]),
        )

    try:
        if definition.is_pooled:
            entry = replace(entry, predictions=predictions())
        if runner is None or entry.predictions:
            return with_facts(entry, facts())
        inputs = [path.name, entry.sha256, submission.model_dump(mode="json"), home.settings.min_coverage]
        inputs += [each.settings.predictions.model_dump() for each in (home, definition.benchmark)]
        result = cached(
            scores_path(board, definition, entry),
            definition,
            runner,
            [*inputs, source.submitted_to.digest] if source.is_carried else inputs,
            lambda: facts_and_grades(runner),
        )
    except _InvalidError as error:
        return _invalid_entry(folder, board, submission, error.problems)
    except ServiceError as error:
        entry = replace(entry, status="blocked" if isinstance(error, BlockedError) else "incomplete", reason=str(error))
        return with_facts(entry, facts())
    except (InputError, OSError):
        raise
    except (Exception, SystemExit) as error:
        # A fault in a task or a judge that one entry's text sets off is our failure, and that entry's alone.
        return entry.incomplete(scorer_failure(error, definition))
    scores = graded[0] if graded else ItemScores.of(definition, result)
    entry = replace(entry, status="ranked", reason=None, scores=scores)
    return with_facts(entry, result)
