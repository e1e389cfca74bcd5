"""A version's publication: computed where that is possible, and else taken from what a holder of the key has stored."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.seal import no_key
from proofboard.board.writing import write_file
from proofboard.score.definition import Definition
from proofboard.score.desk import Desk
from proofboard.score.entries import Entry, score_entries
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.publication import Listed, Publication, Table
from proofboard.standings.rounding import ranked_anew
from proofboard.standings.summary import outline, summary

STANDINGS = "standings.json"


def publish(board: Board, version: Path, desk: Desk) -> Publication:
    """Scores what is missing, and stores what may be shown."""
    return publication_of(board, Definition.read(version), desk)


def publication_of(board: Board, definition: Definition, desk: Desk) -> Publication:
    path = board.results_of(definition.benchmark.folder) / STANDINGS
    if definition.locked:
        return _as_stored(path, definition, score_entries(board, definition, None))
    found = summary(Leaderboard.of(board, definition, desk))
    if desk.store.keep and not desk.shard:
        write_file(path, found.to_json())
    return found


def _as_stored(path: Path, definition: Definition, entries: Sequence[Entry]) -> Publication:
    """Without the scores of whatever has changed since."""
    reason = f"it is scored where the key is ({no_key(definition.benchmark.reference).problems[0].message})"
    entries = [entry.incomplete(reason) if entry.status == "incomplete" else entry for entry in entries]
    found = outline(definition, entries)
    if not path.exists() or (stored := Publication.read(path)).inputs != found.inputs:
        return found

    before = {(listed.id, listed.fingerprint): listed for listed in stored.listed}
    entries = [
        replace(entry, status=was.status, reason=was.reason)
        if entry.fingerprint and (was := before.get((entry.id, entry.fingerprint)))
        else entry
        for entry in entries
    ]
    current, settings = {entry.id for entry in entries if entry.scored}, definition.benchmark.settings

    def of_current(table: Table) -> Table:
        scores = {name: {key: each[key] for key in each if key in current} for name, each in table.scores.items()}
        answered = {key: count for key, count in table.answered.items() if key in current}
        return table.model_copy(update={"scores": ranked_anew(scores, stored.metrics), "answered": answered})

    shows_slices = settings.reveal == "slices" or settings.status == "closed"
    tables = [of_current(table) for table in stored.tables if shows_slices or not table.slice]
    return stored.model_copy(update={"listed": list(map(Listed.of, entries)), "tables": tables})
