"""Scoring the entries of a benchmark version, so that one that is broken never stops the others."""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from proofboard.board.layout import Board
from proofboard.board.submission import Submission, predictions_path, read_submission
from proofboard.board.writing import file_digest
from proofboard.problems import BlockedError, InputError, Problem, ServiceError, printable
from proofboard.score.definition import Definition
from proofboard.score.derived import derived
from proofboard.score.desk import Desk
from proofboard.score.grading import ItemScores, grade
from proofboard.score.predictions import Predictions
from proofboard.score.provenance import first_seen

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
    first_seen: datetime | None = None
    copy_of: str | None = None

    @property
    def name(self) -> str:
        return self.submission.name if self.submission else printable(self.id)

    def incomplete(self, reason: str) -> "Entry":
        return replace(self, status="incomplete", reason=reason, scores=None)


class _InvalidError(Exception):
    """The entry's own fault, as opposed to an `InputError` about the board, such as a damaged store."""

    def __init__(self, error: InputError) -> None:
        self.problems = error.problems


def score_entries(board: Board, definition: Definition, desk: Desk) -> list[Entry]:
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


def _score(folder: Path, board: Board, definition: Definition, desk: Desk) -> Entry:
    submission = None
    try:
        submission = read_submission(folder)
        if submission.withdrawn:
            return Entry(folder.name, "withdrawn", submission, "withdrawn by its team or a maintainer")
        path = predictions_path(folder)
    except InputError as error:
        return _invalid(folder, board, submission, error.problems)

    def derive() -> dict[str, Any]:
        try:
            predictions = Predictions.read(path, board, definition, submission)
        except InputError as error:
            raise _InvalidError(error) from None
        return {"predictions": predictions.fingerprint, **grade(folder.name, predictions, desk)}

    results = board.results_of(definition.benchmark.folder)
    inputs = [
        path.name,
        file_digest(path) if path.is_file() else None,
        submission.model_dump(mode="json"),
        definition.benchmark.settings.min_coverage,
    ]
    try:
        result = derived(results / "scores" / f"{folder.name}.json", definition, inputs, derive)
    except _InvalidError as error:
        return _invalid(folder, board, submission, error.problems)
    except ServiceError as error:
        return Entry(
            folder.name, "blocked" if isinstance(error, BlockedError) else "incomplete", submission, str(error)
        )
    except (InputError, OSError):
        raise
    except Exception as error:
        # A fault in a task or a judge that one entry's text sets off is our failure, and that entry's alone.
        return Entry(folder.name, "incomplete", submission, f"the scorer failed ({type(error).__name__}: {error})")
    return Entry(
        folder.name,
        "ranked",
        submission,
        scores=ItemScores.of(definition, result),
        fingerprint=result["predictions"],
        first_seen=first_seen(results / "provenance" / f"{folder.name}.json", path, result["predictions"]),
    )
