"""Scoring the entries of a benchmark version, so that one that is broken never stops the others.

Whose answers a version scores: its own entries, and those of the versions that it follows.
"""

import html
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field, GetPydanticSchema

from proofboard.board.benchmark import Benchmark
from proofboard.board.frozen import checkout_digest
from proofboard.board.layout import Board
from proofboard.board.submission import Submission, predictions_path, read_submission
from proofboard.observers.runner import Runner
from proofboard.problems import BlockedError, InputError, NotInstalledError, Problem, ServiceError, printable
from proofboard.score.cache import cached
from proofboard.score.copies import Likeness
from proofboard.score.definition import Definition
from proofboard.score.grading import ItemScores, grade
from proofboard.score.predictions import Predictions
from proofboard.score.provenance import Origin, as_of, first_seen, had_other_answers, is_uncommitted, origin


@dataclass(frozen=True)
class EntrySource:
    folder: Path
    source: Definition
    """The version that it was submitted to."""
    items: frozenset[str] | None = None
    """For a carried entry, the items to which its answers still apply."""

    def is_partial(self, definition: Definition, rows: int) -> bool:
        items, needed = len(definition.benchmark.items), definition.benchmark.settings.min_coverage
        return self.items is not None and (len(self.items) < items or rows / items < needed)


def same_items(old: Benchmark, new: Benchmark) -> list[str]:
    """Those with the same id that pose the same. An import may since have made `&amp;` into `&`."""
    return [key for key in new.items if key in old.items and _posed(old, key) == _posed(new, key)]


def _posed(benchmark: Benchmark, key: str) -> tuple[object, ...]:
    return html.unescape(benchmark.items[key].question), *benchmark.posed(key)[1:]


def entry_sources(board: Board, definition: Definition) -> list[EntrySource]:
    """Of entries with one name, that of the latest version counts."""
    benchmark, seats = definition.benchmark, list[EntrySource]()
    for source in _sources(definition):
        items = None if source is definition else frozenset(same_items(source.benchmark, benchmark))
        closing, taken = benchmark.closing or source.benchmark.closing, {seat.folder.name.lower() for seat in seats}
        for folder in board.entries(source.benchmark.folder):
            frozen = closing and closing.entries.get(folder.name)
            if folder.name.lower() in taken:
                continue
            if not closing or (frozen and frozen.version == source.benchmark.version):
                seats.append(EntrySource(folder, source, items))
            elif folder.name in closing.unscored and not benchmark.closing:
                # It is not carried, and nor is an older entry that it took the place of.
                seats.append(EntrySource(folder, source, frozenset()))
    return sorted((seat for seat in seats if seat.items != frozenset()), key=lambda seat: seat.folder.name)


def displaced(board: Board, definition: Definition, name: str) -> Path | None:
    """The carried entry whose place a new one of this name would take."""
    seats = (seat for seat in entry_sources(board, definition) if seat.items is not None)
    return next((seat.folder for seat in seats if seat.folder.name.lower() == name.lower()), None)


def _sources(definition: Definition) -> Iterator[Definition]:
    for source in takewhile(lambda each: each.task.name == definition.task.name, definition.lineage):
        # Entries to an earlier version that still takes some would be a way round the quota.
        if source is definition or not definition.benchmark.seal or source.benchmark.settings.status == "closed":
            yield source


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
    reason: str | None = None
    """Why it is not ranked."""
    problems: _Unstored[tuple[Problem, ...]] = ()
    """Why it is invalid. They name paths on this machine."""
    scores: _Unstored[ItemScores | None] = None
    fingerprint: str | None = None
    sha256: str | None = None
    """Of its file of predictions."""
    first_seen: datetime | None = None
    origin: Origin | None = None
    likeness: _Unstored[Likeness | None] = None
    copy_of: str | None = None
    """The entry that had these answers, or nearly these, at a time that is known to be earlier."""
    carried_from: str | None = None
    """The earlier version that it was submitted to."""
    partial: bool = False
    """It is carried, but not for every item. It is compared across versions, and has no place in the standings."""
    predictions: _Unstored[Predictions | None] = None
    """Only where the task grades all entries together, which comes after this module's work."""

    @property
    def name(self) -> str:
        return self.submission.name if self.submission else printable(self.id)

    @property
    def is_altered(self) -> bool:
        """Whether its file of predictions is no longer the one that `submit` wrote."""
        recorded = self.submission and self.submission.predictions_sha256
        return bool(recorded and self.sha256 and recorded != self.sha256)

    @property
    def scored(self) -> bool:
        return self.status == "ranked"

    def is_copied_by(self, fingerprint: str | None, likeness: Likeness | None) -> bool:
        """Whether those answers are its own, or nearly."""
        if not (self.likeness and likeness):
            return False
        return self.fingerprint == fingerprint or self.likeness.is_copied_by(likeness)

    def without_items(self) -> "Entry":
        """The entry as a publication lists it, with nothing that is about any one item."""
        return replace(self, scores=None, likeness=None, predictions=None)

    def incomplete(self, reason: str) -> "Entry":
        return replace(self, status="incomplete", reason=reason, scores=None)


class _InvalidError(Exception):
    """The entry's own fault, as opposed to an `InputError` about the board, such as a damaged store."""

    def __init__(self, error: InputError) -> None:
        self.problems = error.problems


def score_entries(board: Board, definition: Definition, runner: Runner | None) -> list[Entry]:
    """Without a runner they are only checked, and those that are valid are incomplete."""
    with runner.batch() if runner else nullcontext():
        found = [(seat, _score(seat, board, definition, runner)) for seat in entry_sources(board, definition)]
    found = [(seat, e) for seat, e in found if seat.items is None or e.status not in ("invalid", "withdrawn")]
    dated = sorted((e.first_seen, e.id, e) for _, e in found if e.first_seen and not e.partial)
    whole = [_with_original(e, [each for _, _, each in dated], seat, board, definition) for seat, e in found]
    return sorted(whole, key=lambda entry: entry.partial)


def _with_original(entry: Entry, dated: list[Entry], seat: EntrySource, board: Board, definition: Definition) -> Entry:
    """`dated` starts with the earliest. Of two that came together, or with no date, neither is called the copy."""
    for other in dated if not entry.partial else ():
        if not (entry.first_seen and other.first_seen and other.first_seen < entry.first_seen):
            break
        if other.is_copied_by(entry.fingerprint, entry.likeness) and not _was_first(
            entry, other, seat, board, definition
        ):
            return replace(entry, copy_of=other.id)
    return entry


def _was_first(entry: Entry, other: Entry, seat: EntrySource, board: Board, definition: Definition) -> bool:
    """Whether the entry may have had such answers before the other came, and has only touched them up since."""
    assert other.first_seen and entry.submission
    record = _record(board, definition, entry)
    # A commit comes after the writing of its files, by any length of time.
    if not other.origin and is_uncommitted(_record(board, definition, other)) and not is_uncommitted(record):
        return True
    with as_of(seat.folder, other.first_seen) as path:
        if path is None:
            return entry.fingerprint != other.fingerprint and had_other_answers(record, other.first_seen)
        with suppress(InputError):
            then = Predictions.read(path, board, seat.source, entry.submission)
            then = then if seat.items is None else then.carried(definition, entry.submission, seat.items)
            return other.is_copied_by(then.fingerprint, Likeness.of(then))
    return True


def _record(board: Board, definition: Definition, entry: Entry) -> Path:
    return board.results_of(definition.benchmark.folder) / "provenance" / f"{entry.id}.json"


def scorer_failure(error: Exception, definition: Definition) -> str:
    """An exception's own words could hold sealed gold."""
    return f"the scorer failed ({type(error).__name__}{'' if definition.benchmark.seal else f': {error}'})"


def read_entry_predictions(
    seat: EntrySource, board: Board, definition: Definition, submission: Submission
) -> Predictions:
    found = Predictions.of_entry(seat.folder, board, seat.source, submission)
    return found if seat.items is None else found.carried(definition, submission, seat.items)


def scores_path(board: Board, definition: Definition, entry: Entry) -> Path:
    return board.results_of(definition.benchmark.folder) / "scores" / f"{entry.id}.json"


def _invalid(folder: Path, board: Board, submission: Submission | None, problems: tuple[Problem, ...]) -> Entry:
    more = f" (and {len(problems) - 1:,} more)" if len(problems) > 1 else ""
    reason = problems[0].describe(folder if problems[0].path != folder else board.root) + more
    return Entry(folder.name, "invalid", submission, reason, problems)


def _score(seat: EntrySource, board: Board, definition: Definition, runner: Runner | None) -> Entry:
    """In a closed version, it is scored as it stood at the close."""
    submission, folder, source, closed = None, seat.folder, seat.source.benchmark, definition.benchmark.closing
    try:
        submission = read_submission(folder)
        if submission.withdrawn and not closed:
            return Entry(folder.name, "withdrawn", submission, "withdrawn by its team or a maintainer")
        if source.closing:
            submission = submission.model_copy(update={"box_order": source.closing.entries[folder.name].box_order})
        path = predictions_path(folder)
        sent = origin(board, folder)
        if sent and sent.turn and source.quota and sent.turn > source.quota and not (closed or source.closing):
            message = f"is file number {sent.turn} from its account, and the quota is {source.quota}"
            raise InputError(Problem(message, "Withdraw it, or have the quota raised.", path))
    except InputError as error:
        return _invalid(folder, board, submission, error.problems)
    entry = Entry(
        folder.name,
        "incomplete",
        submission,
        "it is not scored yet",
        sha256=checkout_digest(path) if path.is_file() else None,
        origin=sent,
        carried_from=None if seat.items is None else source.version,
    )

    @cache
    def predictions() -> Predictions:
        try:
            return read_entry_predictions(seat, board, definition, submission)
        except NotInstalledError:
            raise
        except InputError as error:
            raise _InvalidError(error) from None

    def facts(scores: ItemScores | None = None) -> dict[str, Any]:
        found = predictions()
        likeness = Likeness.of(found, scores).to_text()
        return {"predictions": found.fingerprint, "rows": len(found.rows.by_id), "likeness": likeness}

    def graded(runner: Runner) -> dict[str, Any]:
        found = grade(entry.id, predictions(), runner)
        return {**facts(ItemScores.of(definition, found)), **found}

    def placed(entry: Entry, facts: dict[str, Any]) -> Entry:
        fingerprint, record = facts["predictions"], _record(board, definition, entry)
        return replace(
            entry,
            fingerprint=fingerprint,
            likeness=Likeness.from_text(facts["likeness"]),
            first_seen=sent.merged if sent else first_seen(record, path, fingerprint, bool(closed)),
            partial=seat.is_partial(definition, facts["rows"]),
        )

    try:
        if definition.is_pooled:
            entry = replace(entry, predictions=predictions())
        if runner is None or entry.predictions:
            return placed(entry, facts())
        inputs = [path.name, entry.sha256, submission.model_dump(mode="json"), source.settings.min_coverage]
        inputs += [each.settings.predictions.model_dump() for each in (source, definition.benchmark)]
        result = cached(
            scores_path(board, definition, entry),
            definition,
            runner,
            inputs if seat.items is None else [*inputs, seat.source.digest],
            lambda: graded(runner),
        )
    except _InvalidError as error:
        return _invalid(folder, board, submission, error.problems)
    except ServiceError as error:
        entry = replace(entry, status="blocked" if isinstance(error, BlockedError) else "incomplete", reason=str(error))
        return placed(entry, facts())
    except (InputError, OSError):
        raise
    except Exception as error:
        # A fault in a task or a judge that one entry's text sets off is our failure, and that entry's alone.
        return entry.incomplete(scorer_failure(error, definition))
    scores = ItemScores.of(definition, result)
    entry = replace(entry, status="ranked", reason=None, scores=scores)
    return placed(entry, result)
