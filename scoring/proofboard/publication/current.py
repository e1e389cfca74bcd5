"""Decides which publication a version shows, and stores it as standings.json under results/.

A closed version shows what it published when it closed. Any other is computed through build.py or, where the gold is
sealed and the key is not here, taken from what a holder of the key has stored.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofboard.analyses.oracle import oracle_tests
from proofboard.board.frozen import STANDINGS
from proofboard.board.layout import Board
from proofboard.board.seal import no_key_error
from proofboard.board.submission import read_submission
from proofboard.files.atomic import write_file
from proofboard.observers.runner import Runner
from proofboard.problems import InputError
from proofboard.publication.advisory import advisories
from proofboard.publication.build import build_publication, unscored_publication
from proofboard.publication.changes import public_changes, scored_changes
from proofboard.publication.errata import erratum
from proofboard.publication.schema import Publication, PublishedTable
from proofboard.publication.sealed import published_funnels, rerank, shows_slices
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, score_entries
from proofboard.standings.floors import floors
from proofboard.standings.leaderboard import Leaderboard
from proofboard.standings.standings import Score


@dataclass(frozen=True)
class PublishedVersion:
    """All that the pages of one version are made from."""

    definition: Definition
    publication: Publication
    leaderboard: Leaderboard | None
    """The item scores behind the publication, as today's scorer gives them. None where the gold is sealed."""
    floors: Mapping[str, tuple[str, float]] = field(default_factory=dict)
    """For each metric that can be gamed: what an entry that does no work would do, and its score."""

    @property
    def ranking_table(self) -> PublishedTable:
        """The table of the whole split that the version ranks on."""
        return self.publication.tables[0]

    @property
    def ranking_scores(self) -> dict[str, Score]:
        """Each ranked entry's published score there, on the metric that ranks."""
        return self.ranking_table.scores[self.publication.metrics[0].name]


def publish(board: Board, version: Path, runner: Runner) -> PublishedVersion:
    """Scores what is missing in a version, stores its standings.json, and returns what may be shown."""
    definition = Definition.read(version)
    return PublishedVersion(definition, *current_publication(board, definition, runner))


def publish_for_site(board: Board, version: Path, runner: Runner) -> PublishedVersion:
    """Publishes a version, and scores all else that its pages show, so that rendering them scores nothing."""
    published = publish(board, version, runner)
    if published.leaderboard and any(entry.scored for entry in published.publication.entries):
        return replace(published, floors=floors(board, published.leaderboard, runner))
    return published


def current_publication(board: Board, definition: Definition, runner: Runner) -> tuple[Publication, Leaderboard | None]:
    """The publication to show and, only where the gold is public, the item scores behind it."""
    benchmark, offline = definition.benchmark, runner.offline()
    path = board.results_of(benchmark.folder) / STANDINGS
    closed = Publication.read(benchmark.folder / STANDINGS) if benchmark.closing else None
    if definition.locked:
        leaderboard = None
        publication = _stored_publication(path, definition, score_entries(board, definition, None))
    else:
        if closed:
            # Nothing more is spent on a version that has closed, but for its advisory probes.
            leaderboard = Leaderboard.of(board, definition, offline).as_in(closed.entries)
        else:
            leaderboard = Leaderboard.of(board, definition, runner)
        publication = computed_publication(board, leaderboard, offline, closed, judging=offline if closed else runner)
        may_come_later = {
            "advisory": list(advisories(board, leaderboard, runner)),
            "funnels": published_funnels(definition),
        }
        publication = publication.model_copy(update=may_come_later)
        store_publication(path, publication, runner)
    if closed:
        publication = _closed_with_updates(closed, publication, board, definition, offline)
    return publication, None if benchmark.seal else leaderboard


def store_publication(path: Path, publication: Publication, runner: Runner) -> None:
    """Writes standings.json, if `runner` keeps its results and has done all the work.

    One that is unchanged is left alone, because `serve` builds again whenever a result is written.
    """
    if not runner.store.keep or runner.shard:
        return
    text = publication.to_json().encode()
    if not (path.exists() and path.read_bytes() == text):
        write_file(path, text)


def computed_publication(
    board: Board,
    leaderboard: Leaderboard,
    runner: Runner,
    like: Publication | None = None,
    closing: bool = False,
    judging: Runner | None = None,
) -> Publication:
    """Builds a leaderboard's publication, with the changes since the version before, which `runner` scores.

    It grades the oracle files too, unless there is another runner for `judging` them.

    To recompute a publication, pass it as `like`: what was published under a seal is computed under one, lifted or not.
    """
    definition = leaderboard.definition
    sealed = like.sealed if like else definition.benchmark.seal is not None
    publication = build_publication(leaderboard, sealed, closing)
    if not sealed:
        publication = publication.model_copy(update={"oracles": oracle_tests(board, leaderboard, judging or runner)})
    if (earlier := definition.earlier) is None:
        return publication
    since = public_changes(earlier, definition)
    if not earlier.locked:
        is_either_sealed = like.changes.sealed if like and like.changes else since.sealed
        hides_slices = not (shows_slices(earlier.benchmark) and (closing or shows_slices(definition.benchmark)))
        since = scored_changes(Leaderboard.of(board, earlier, runner), leaderboard, is_either_sealed, hides_slices)
    return publication.model_copy(update={"changes": since})


def _closed_with_updates(
    closed: Publication, now: Publication, board: Board, definition: Definition, runner: Runner
) -> Publication:
    """A closed version's published numbers, with what may come later, such as labels, withdrawals and an erratum.

    An analysis that it did not publish is today's.
    """
    withdrawn = []
    for entry in closed.entries:
        version = definition.benchmark.folder.with_name(entry.carried_from or definition.benchmark.version)
        with suppress(InputError):
            if entry.scored and read_submission(board.submissions_of(version) / entry.id).withdrawn:
                withdrawn.append(entry.id)
    since = {name: getattr(now, name) for name in ("advisory", "labels", "votes", "funnels")}
    since |= {name: getattr(closed, name) or getattr(now, name) for name in ("searches", "curves", "probe_means")}
    return closed.model_copy(
        update=since | {"withdrawn_since": withdrawn, "erratum": erratum(closed, now, definition, runner)}
    )


def _stored_publication(path: Path, definition: Definition, entries: Sequence[Entry]) -> Publication:
    """The publication that a holder of the key has stored, without the scores of whatever has changed since."""
    reason = f"it is scored where the key is ({no_key_error(definition.benchmark.reference).problems[0].message})"
    entries = [entry.incomplete(reason) if entry.status == "incomplete" else entry for entry in entries]
    unscored = unscored_publication(definition, entries)
    stored = Publication.read(path) if path.exists() else None
    if stored is None or stored.inputs != unscored.inputs:
        since = public_changes(definition.earlier, definition) if definition.earlier else None
        return unscored.model_copy(update={"changes": since})

    before = {(entry.id, entry.fingerprint): entry for entry in stored.listed}

    def with_stored_status(entry: Entry) -> Entry:
        was = before.get((entry.id, entry.fingerprint))
        return replace(entry, status=was.status, reason=was.reason) if entry.fingerprint and was else entry

    entries = [with_stored_status(entry) for entry in entries]
    current = {entry.id for entry in entries if entry.scored}

    def of_current(table: PublishedTable) -> PublishedTable:
        scores = {name: scores_among(current, each) for name, each in table.scores.items()}
        answered = {key: count for key, count in table.answered.items() if key in current}
        return table.model_copy(update={"scores": rerank(scores, stored.metrics), "answered": answered})

    tables = [of_current(table) for table in stored.tables if shows_slices(definition.benchmark) or not table.slice]
    since = stored.changes
    if since:
        movements = [movement for movement in since.movements if movement.entry in current]
        since = since.model_copy(update={"movements": movements})
    searches = {key: each for key, each in stored.searches.items() if key in current}
    listed = [entry.without_items() for entry in entries]
    return stored.model_copy(update={"listed": listed, "tables": tables, "changes": since, "searches": searches})


def scores_among(entries: set[str], scores: Mapping[str, Score]) -> dict[str, Score]:
    """The scores of only these entries, with rank ranges that allow for the others' absence.

    An entry that is gone may have been what kept another from a better rank. Only the key could rule that out.
    """
    gone = [each.rank for entry, each in scores.items() if entry not in entries]
    return {
        entry: replace(
            each,
            best_rank=max(1, each.best_rank - sum(rank <= each.rank for rank in gone)),
            worst_rank=each.worst_rank - sum(rank < each.rank for rank in gone),
        )
        for entry, each in scores.items()
        if entry in entries
    }
