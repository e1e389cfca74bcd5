"""What a version shows: what it published when it closed, or else what can be computed or was stored."""

from contextlib import suppress
from pathlib import Path

from proofboard.board.frozen import STANDINGS
from proofboard.board.layout import Board
from proofboard.board.submission import read_submission
from proofboard.board.writing import write_file
from proofboard.problems import InputError
from proofboard.score.definition import Definition
from proofboard.score.desk import Desk
from proofboard.score.entries import score_entries
from proofboard.standings.advisory import advisories
from proofboard.standings.changes import changes, public_changes
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.publication import Publication
from proofboard.standings.summary import shows_slices, summary
from proofboard.versions.errata import erratum
from proofboard.versions.keyless import as_stored


def publish(board: Board, version: Path, desk: Desk) -> Publication:
    """Scores what is missing, and stores what may be shown."""
    return edition(board, Definition.read(version), desk)[0]


def edition(board: Board, definition: Definition, desk: Desk) -> tuple[Publication, Leaderboard | None]:
    """The publication and, only where the gold is public, the item scores behind it as today's scorer gives them."""
    benchmark, leaderboard, frugal = definition.benchmark, None, desk.frugal()
    path = board.results_of(benchmark.folder) / STANDINGS
    closed = Publication.read(benchmark.folder / STANDINGS) if benchmark.closing else None
    if definition.locked:
        found = as_stored(path, definition, score_entries(board, definition, None))
    else:
        # Nothing more is spent on a version that has closed, but for its advisory probes.
        leaderboard = Leaderboard.of(board, definition, frugal if closed else desk)
        leaderboard = leaderboard.as_in(closed.entries) if closed else leaderboard
        found = computed(board, leaderboard, frugal, closed)
        found = found.model_copy(update={"advisory": list(advisories(board, leaderboard, desk))})
        # `serve` builds again whenever a result is written.
        text = found.to_json().encode()
        if desk.store.keep and not desk.shard and not (path.exists() and path.read_bytes() == text):
            write_file(path, text)
    return _beside(
        closed, found, board, definition, frugal
    ) if closed else found, None if benchmark.seal else leaderboard


def computed(
    board: Board, leaderboard: Leaderboard, desk: Desk, like: Publication | None = None, closing: bool = False
) -> Publication:
    """`desk` is for the version before. What was published under a seal is computed `like` that, lifted or not."""
    definition = leaderboard.definition
    sealed = like.sealed if like else definition.benchmark.seal is not None
    found = summary(leaderboard, sealed, closing)
    if (earlier := definition.earlier) is None:
        return found
    since = public_changes(earlier, definition)
    if not earlier.locked:
        either = like.changes.sealed if like and like.changes else since.sealed
        hidden = not (shows_slices(earlier.benchmark) and (closing or shows_slices(definition.benchmark)))
        since = changes(Leaderboard.of(board, earlier, desk), leaderboard, either, hidden)
    return found.model_copy(update={"changes": since})


def _beside(closed: Publication, now: Publication, board: Board, definition: Definition, desk: Desk) -> Publication:
    """The published numbers, with what has been learnt since."""
    withdrawn = []
    for entry in closed.entries:
        version = definition.benchmark.folder.with_name(entry.carried_from or definition.benchmark.version)
        with suppress(InputError):
            if entry.scored and read_submission(board.submissions_of(version) / entry.id).withdrawn:
                withdrawn.append(entry.id)
    since = {"advisory": now.advisory, "labels": now.labels, "votes": now.votes, "withdrawn_since": withdrawn}
    return closed.model_copy(update=since | {"erratum": erratum(closed, now, definition, desk)})
