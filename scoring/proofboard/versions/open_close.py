"""`proofboard version open` and `close`: opening freezes a version's definition, and closing its standings.

Both add a line to its changelog. The record of what is frozen is made by `board/freezing.py`.
"""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path

from proofboard import __version__
from proofboard.board.benchmark import CHANGELOG, SETTINGS, Benchmark
from proofboard.board.freezing import freeze
from proofboard.board.frozen import STANDINGS, Closing, Frozen, FrozenEntry, checkout_digest
from proofboard.board.layout import Board, reference_of
from proofboard.board.seal import awaits_seal
from proofboard.board.submission import oracle_path, predictions_path
from proofboard.contamination.probe_tests import compute_splits
from proofboard.files.atomic import write_file
from proofboard.files.git import REMOTE, git_answer
from proofboard.files.text import read_text
from proofboard.files.yaml_file import YamlFile
from proofboard.observers.chat.wording import freeze_prompts
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, ServiceError, refuse, some
from proofboard.publication.current import computed_publication
from proofboard.publication.observation_hashes import ObservationHashes
from proofboard.publication.schema import Publication
from proofboard.score.cache import clear_cached
from proofboard.score.definition import Definition
from proofboard.score.entries import Entry, entry_sources
from proofboard.standings.leaderboard import Leaderboard
from proofboard.text.display import counted
from proofboard.versions.check import Check

_STATUS_AND_DATES = ("status", "opened", "closed")


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def add_to_changelog(version: Path, event: str, note: str | None) -> None:
    """Adds a line to the version's changelog, which is the maintainers' own Markdown.

    Call it before the step that it tells of, as a run that finds that step done adds nothing. The line of a run that
    was cut short may therefore be there already, and is replaced.
    """
    path = version / CHANGELOG
    before = read_text(path).rstrip() + "\n" if path.exists() else ""
    before = re.sub(rf"(?m)^- [0-9-]{{10}}: {re.escape(event)}.*\n\Z", "", before)
    write_file(path, f"{before}- {today()}: {' '.join([event, *(note or '').split()])}\n".lstrip(), durable=True)


def set_settings(version: Path, values: Mapping[str, str | None]) -> None:
    """Changes these keys in the version's benchmark.yaml. None removes a key."""
    write_file(version / SETTINGS, YamlFile.read(version / SETTINGS).with_values(dict(values)), durable=True)


def finish_if_frozen_as(version: Path, status: str) -> bool:
    """Whether the version is frozen with that status already.

    If so, its status and dates are copied to benchmark.yaml, which finishes a run that stopped before it wrote them.
    """
    if (frozen := Frozen.read(version)) is None or frozen.settings["status"] != status:
        return False
    _set_status_and_dates(version, frozen)
    return True


def check_before_opening(board: Board, version: Path, runner: Runner) -> Definition:
    """Checks that a version may open, tests its probes, and returns its definition. The audit is left to the caller."""
    check = Check(board)
    check.path(version)
    refuse(check.errors)
    definition = Definition.read(version).unlocked()
    if definition.benchmark.settings.status == "closed":
        fix = f"Start the next with `proofboard version new {version.parent.name}@NEW --from {version.name}`."
        raise InputError(Problem(f"{reference_of(version)} is closed", fix))
    if awaits_seal(version):
        fix = f"Run `proofboard seal {reference_of(version)}`, or `unseal {reference_of(version)} --public`."
        raise InputError(Problem("has plain gold that was meant to be sealed", fix, version))
    try:
        compute_splits(board, definition, runner)
    except ServiceError as error:
        raise ServiceError(f"its clean split would be frozen unseen, as the probes are not tested: {error}") from None
    return definition


def lost_ranks(board: Board, definition: Definition) -> str | None:
    """A sentence on the carried entries that a version will not rank, as it asks items that they have not answered."""
    items = set(definition.benchmark.items)
    lacking = {source.folder.name: items - source.items for source in entry_sources(board, definition) if source.items}
    if not (names := [name for name, missed in lacking.items() if missed]):
        return None
    changed = sorted(set().union(*lacking.values()))
    entries, asked = counted(len(names), "entry", "entries"), counted(len(changed), "new or reworded item")
    return (
        f"{entries} of earlier versions will have no rank here ({some(names)}), with no answer to {asked} "
        f"({some(changed)}). Their teams must submit again."
    )


def open_version(definition: Definition, note: str | None) -> None:
    """Freezes a version's prompts, files and settings, and marks it as open."""
    benchmark = definition.benchmark
    freeze_prompts(benchmark.folder, any(judge.model for judge in definition.judges), definition.is_pooled)
    opened = benchmark.settings.opened.isoformat() if benchmark.settings.opened else today()
    add_to_changelog(benchmark.folder, f"Opened with {counted(len(benchmark.items), 'item')}.", note)
    _write_frozen(definition, freeze(benchmark, {"status": "open", "opened": opened}))


def close_version(board: Board, version: Path, runner: Runner, note: str | None, without_unscored: bool) -> Publication:
    """Scores every entry afresh from stored observations, freezes the standings, and returns their publication.

    An entry that still waits for a judge or for reviews stops the close, unless `without_unscored` is set.
    """
    definition = Definition.read(version).unlocked()
    benchmark, earlier = definition.benchmark, definition.earlier
    if benchmark.settings.status == "draft":
        raise InputError(Problem(f"{benchmark.reference} is a draft", "Open it first, with `proofboard version open`."))
    if earlier and not earlier.benchmark.closing:
        message = f"it follows {earlier.benchmark.reference}, whose entries can still change"
        raise InputError(Problem(message, "Close that version first."))
    refuse(unpulled_changes(board, benchmark.name))
    runner.fresh = True
    leaderboard = Leaderboard.of(board, definition, runner)
    everyone = [*leaderboard.entries, *leaderboard.partial]
    waiting = [entry.id for entry in everyone if entry.status in ("incomplete", "blocked")]
    if leaderboard.failure or (waiting and not without_unscored):
        # Stored scores may have outlived their observations, and `score` would then find nothing to ask.
        clear_cached(board)
    if leaderboard.failure:
        raise ServiceError(leaderboard.failure)
    if waiting and not without_unscored:
        raise ServiceError(
            f"not scored yet: {some(waiting)}. Run `proofboard results pull` and `proofboard score`, or pass "
            "--without-unscored to close with no score for those"
        )
    unranked = _unranked_entries(leaderboard)
    if unranked and not without_unscored:
        message = f"not ranked yet: {some([entry.id for entry in unranked])} ({unranked[0].reason})"
        how = " with a reviewer of another team" if unranked[0].scored else ""
        fix = f"Run `proofboard review`{how}, or pass --without-unscored to close with no rank for those."
        raise InputError(Problem(message, fix))
    publication = computed_publication(board, leaderboard, runner.offline(), closing=True, judging=runner)
    oracles = {entry: test for entry, test in publication.oracles.items() if not test.failure}
    if (failed := sorted(publication.oracles.keys() - oracles)) and not without_unscored:
        message = f"the oracle test of {some(failed)} is not scored ({publication.oracles[failed[0]].failure})"
        raise InputError(Problem(message, "Mend that, or pass --without-unscored to close with no such test."))
    publication = publication.model_copy(update={"labels": [], "votes": [], "oracles": oracles, "is_final": True})
    closing = Closing(
        proofboard=__version__,
        entries={
            entry.id: _frozen_entry(board, benchmark, entry, entry.id in oracles) for entry in everyone if entry.scored
        },
        unscored=[entry.id for entry in everyone if not entry.scored],
    )
    write_file(version / STANDINGS, publication.to_json(), durable=True)
    ObservationHashes.of(runner.used).write(benchmark)
    closed = benchmark.settings.closed.isoformat() if benchmark.settings.closed else today()
    add_to_changelog(
        version, f"Closed with {counted(len(leaderboard.scored), 'scored entry', 'scored entries')}.", note
    )
    _write_frozen(definition, freeze(benchmark, {"status": "closed", "closed": closed}, closing))
    return publication


def _unranked_entries(leaderboard: Leaderboard) -> list[Entry]:
    """The entries that more reviews could rank. One with a reason may have scores, and yet lack the one that ranks."""
    doubtful = [entry for entry in leaderboard.entries if entry.status == "unranked" or (entry.scored and entry.reason)]
    ranked = {entry.id for entry in leaderboard.standings().ranked} if doubtful else set()
    return [entry for entry in doubtful if entry.id not in ranked]


def unpulled_changes(board: Board, benchmark: str) -> Iterator[Problem]:
    """The problem, if any, that the remote has changes to the benchmark or its entries that this clone lacks.

    Entries are merged on the remote, and one that is missing here would be left out for good.
    """
    folders = [str(parent / benchmark) for parent in (board.submissions, board.benchmarks)]
    for ref in ("@{upstream}", *(f"{REMOTE}/{name}" for name in ("HEAD", "main", "master"))):
        if git_answer(board.root, "diff", "--name-only", f"HEAD...{ref}", "--", *folders):
            yield Problem(f"{REMOTE} has changes to {benchmark} that this clone lacks", "Run `git pull` first.")
            return


def _frozen_entry(board: Board, benchmark: Benchmark, entry: Entry, has_oracle: bool) -> FrozenEntry:
    assert entry.sha256 and entry.submission
    version = entry.carried_from or benchmark.version
    path = predictions_path(board.submissions_of(benchmark.folder.with_name(version)) / entry.id)
    oracle = checkout_digest(file) if has_oracle and (file := oracle_path(path.parent)) else ""
    return FrozenEntry(
        version=version, file=path.name, sha256=entry.sha256, box_order=entry.submission.box_order, oracle=oracle
    )


def _write_frozen(definition: Definition, frozen: Frozen) -> None:
    """Writes the frozen record with the scorer's parts, and then copies its status and dates to benchmark.yaml."""
    scorer = definition.scorer_parts(every=frozen.closing is not None)
    frozen.model_copy(update={"scorer": scorer}).write(definition.benchmark.folder)
    _set_status_and_dates(definition.benchmark.folder, frozen)


def _set_status_and_dates(version: Path, frozen: Frozen) -> None:
    set_settings(version, {key: frozen.settings.get(key) for key in _STATUS_AND_DATES})
