"""The publication of a sealed version, for whoever lacks its key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from proofboard.board.seal import no_key
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry
from proofboard.standings.changes import public_changes
from proofboard.standings.publication import Figures, Listed, Publication, Table
from proofboard.standings.rounding import ranked_anew
from proofboard.standings.summary import outline, shows_slices


def as_stored(path: Path, definition: Definition, entries: Sequence[Entry]) -> Publication:
    """What a holder of the key has stored, without the scores of whatever has changed since."""
    reason = f"it is scored where the key is ({no_key(definition.benchmark.reference).problems[0].message})"
    entries = [entry.incomplete(reason) if entry.status == "incomplete" else entry for entry in entries]
    found = outline(definition, entries)
    if not path.exists() or (stored := Publication.read(path)).inputs != found.inputs:
        return found.model_copy(
            update={"changes": definition.earlier and public_changes(definition.earlier, definition)}
        )

    before = {(listed.id, listed.fingerprint): listed for listed in stored.listed}
    entries = [
        replace(entry, status=was.status, reason=was.reason)
        if entry.fingerprint and (was := before.get((entry.id, entry.fingerprint)))
        else entry
        for entry in entries
    ]
    current = {entry.id for entry in entries if entry.scored}

    def of_current(table: Table) -> Table:
        scores = {name: _among(current, each) for name, each in table.scores.items()}
        answered = {key: count for key, count in table.answered.items() if key in current}
        return table.model_copy(update={"scores": ranked_anew(scores, stored.metrics), "answered": answered})

    tables = [of_current(table) for table in stored.tables if shows_slices(definition.benchmark) or not table.slice]
    since = stored.changes and stored.changes.model_copy(
        update={"movements": [movement for movement in stored.changes.movements if movement.entry in current]}
    )
    return stored.model_copy(update={"listed": list(map(Listed.of, entries)), "tables": tables, "changes": since})


def _among(entries: set[str], scores: Mapping[str, Figures]) -> dict[str, Figures]:
    """An entry that is gone may have been what kept another from a better rank. Only the key could rule that out."""
    gone = [each.rank for entry, each in scores.items() if entry not in entries]
    return {
        entry: each._replace(
            best_rank=max(1, each.best_rank - sum(rank <= each.rank for rank in gone)),
            worst_rank=each.worst_rank - sum(rank < each.rank for rank in gone),
        )
        for entry, each in scores.items()
        if entry in entries
    }
