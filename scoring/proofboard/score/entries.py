"""Scoring the entries of a benchmark version, so that one that is broken never stops the others."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal

from proofboard.board.layout import Board
from proofboard.board.submission import Submission, predictions_path, read_submission
from proofboard.board.writing import file_digest
from proofboard.problems import BlockedError, InputError, Problem, ServiceError, printable
from proofboard.score.definition import Definition
from proofboard.score.derived import derived
from proofboard.score.desk import Desk
from proofboard.score.grading import ItemScores, grade
from proofboard.score.predictions import Predictions
from proofboard.score.provenance import Origin, first_seen, origin

Status = Literal["ranked", "incomplete", "blocked", "invalid", "withdrawn"]


@dataclass(frozen=True, eq=False)
class Entry:
    id: str
    """Its folder's name."""
    status: Status
    submission: Submission | None = None
    reason: str | None = None
    """Why it is not ranked."""
    problems: tuple[Problem, ...] = ()
    scores: ItemScores | None = None
    fingerprint: str | None = None
    sha256: str | None = None
    """Of its file of predictions."""
    first_seen: datetime | None = None
    origin: Origin | None = None
    copy_of: str | None = None

    @property
    def name(self) -> str:
        return self.submission.name if self.submission else printable(self.id)

    @property
    def scored(self) -> bool:
        return self.status == "ranked"

    def incomplete(self, reason: str) -> "Entry":
        return replace(self, status="incomplete", reason=reason, scores=None)


class _InvalidError(Exception):
    """The entry's own fault, as opposed to an `InputError` about the board, such as a damaged store."""

    def __init__(self, error: InputError) -> None:
        self.problems = error.problems


def score_entries(board: Board, definition: Definition, desk: Desk | None) -> list[Entry]:
    """Without a desk they are only checked, and those that are valid are incomplete."""
    entries = [_score(folder, board, definition, desk) for folder in board.entries(definition.benchmark.folder)]
    return mark_copies(entries)


def mark_copies(entries: list[Entry]) -> list[Entry]:
    originals: dict[str | None, str] = {}
    for _, _, entry in sorted((entry.first_seen, entry.id, entry) for entry in entries if entry.first_seen):
        originals.setdefault(entry.fingerprint, entry.id)
    return [
        replace(entry, copy_of=original)
        if (original := originals.get(entry.fingerprint, entry.id)) != entry.id
        else entry
        for entry in entries
    ]


def _invalid(folder: Path, board: Board, submission: Submission | None, problems: tuple[Problem, ...]) -> Entry:
    more = f" (and {len(problems) - 1:,} more)" if len(problems) > 1 else ""
    reason = problems[0].describe(folder if problems[0].path != folder else board.root) + more
    return Entry(folder.name, "invalid", submission, reason, problems)


def _score(folder: Path, board: Board, definition: Definition, desk: Desk | None) -> Entry:
    submission, benchmark = None, definition.benchmark
    try:
        submission = read_submission(folder)
        if submission.withdrawn:
            return Entry(folder.name, "withdrawn", submission, "withdrawn by its team or a maintainer")
        path = predictions_path(folder)
    except InputError as error:
        return _invalid(folder, board, submission, error.problems)
    sent = origin(board, folder)
    if sent and sent.turn and benchmark.quota and sent.turn > benchmark.quota:
        message = f"is file number {sent.turn} from its account, and the quota is {benchmark.quota}"
        return _invalid(folder, board, submission, (Problem(message, "A maintainer can raise `quota`.", path),))

    results, sha256 = board.results_of(benchmark.folder), file_digest(path) if path.is_file() else None
    entry = Entry(folder.name, "incomplete", submission, "it is not scored yet", sha256=sha256, origin=sent)

    @cache
    def predictions() -> Predictions:
        try:
            return Predictions.read(path, board, definition, submission)
        except InputError as error:
            raise _InvalidError(error) from None

    def dated(entry: Entry, fingerprint: str) -> Entry:
        seen = sent.merged if sent else first_seen(results / "provenance" / f"{entry.id}.json", path, fingerprint)
        return replace(entry, fingerprint=fingerprint, first_seen=seen)

    try:
        if desk is None:
            return dated(entry, predictions().fingerprint)
        result = derived(
            results / "scores" / f"{entry.id}.json",
            definition,
            [path.name, sha256, submission.model_dump(mode="json"), benchmark.settings.min_coverage],
            lambda: {"predictions": predictions().fingerprint, **grade(entry.id, predictions(), desk)},
        )
    except _InvalidError as error:
        return _invalid(folder, board, submission, error.problems)
    except ServiceError as error:
        status: Status = "blocked" if isinstance(error, BlockedError) else "incomplete"
        return dated(replace(entry, status=status, reason=str(error)), predictions().fingerprint)
    except (InputError, OSError):
        raise
    except Exception as error:
        # A fault in a task or a judge that one entry's text sets off is our failure, and that entry's alone.
        return entry.incomplete(scorer_failure(error, definition))
    scores = ItemScores.of(definition, result)
    return dated(replace(entry, status="ranked", reason=None, scores=scores), result["predictions"])


def scorer_failure(error: Exception, definition: Definition) -> str:
    """An exception's own words could hold sealed gold."""
    return f"the scorer failed ({type(error).__name__}{'' if definition.benchmark.seal else f': {error}'})"
