"""`proofboard version new`, `open` and `close` for a suite: opening freezes its members, and closing its standings.

A suite's status is in its frozen.json alone. new.py and open_close.py have the same steps for a benchmark.
"""

from collections.abc import Iterator
from pathlib import Path

from proofboard import __version__
from proofboard.board.frozen import STANDINGS, Closing, Frozen, checkout_digest
from proofboard.board.layout import SUITE, Board, reference_of
from proofboard.files.atomic import new_folder, write_file
from proofboard.files.names import checked_name
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem, ServiceError, quoted, refuse, some
from proofboard.publication.schema import Publication
from proofboard.score.definition import Definition
from proofboard.source_code import own_code
from proofboard.suites.current import publish_members
from proofboard.suites.overall import suite_publication
from proofboard.suites.suite import Suite, find_suite
from proofboard.text.display import counted
from proofboard.versions.open_close import add_to_changelog, today, unpulled_changes


def new_suite_version(board: Board, reference: str, old: str, note: str | None) -> Path:
    """Makes the draft that `reference` names from the version `old`, and returns its folder."""
    name, _, version = reference.partition("@")
    if not version:
        raise InputError(Problem(f"{quoted(reference)} names no version", f"Write NAME@VERSION, as in {name}@v2."))
    earlier = find_suite(board, old if "@" in old or old == name else f"{name}@{old}")
    if earlier is None or earlier.parent.name != name:
        raise InputError(Problem(f"{quoted(old)} is not a version of {name}", "Give one of its versions to --from."))
    folder = earlier.with_name(checked_name(version, "a version"))
    if reference.lower() in (reference_of(other).lower() for other in board.suite_versions()):
        raise InputError(Problem("exists already", "Choose another version, or remove that folder.", folder))
    with new_folder(folder, replace=False) as draft:
        write_file(draft / SUITE, Suite.read(board, earlier).file.text)
        add_to_changelog(draft, f"Drafted from {earlier.name}.", note)
    return folder


def open_suite(suite: Suite, note: str | None) -> None:
    """Freezes a suite's members and their weights."""
    if suite.status == "closed":
        fix = f"Start the next with `proofboard version new {suite.folder.parent.name}@NEW --from {suite.folder.name}`."
        raise InputError(Problem(f"{suite.reference} is closed", fix))
    refuse(_opening_problems(suite))
    add_to_changelog(suite.folder, f"Opened with {counted(len(suite.members), 'member')}.", note)
    settings = {"members": suite.weights, "status": "open", "opened": today()}
    Frozen(settings=settings, files={}, documents={}).write(suite.folder)


def _opening_problems(suite: Suite) -> Iterator[Problem]:
    for member in suite.members:
        definition = Definition.read(member)
        yield from suite.metric_problems(definition)
        if not definition.benchmark.frozen:
            fix = f"Open it first, with `proofboard version open {reference_of(member)}`."
            yield suite.problem_of(member, f"{reference_of(member)} is a draft, which can still change", fix)


def close_suite(board: Board, suite: Suite, runner: Runner, note: str | None, without_unscored: bool) -> Publication:
    """Freezes a suite's standings as its members now give them, and returns their publication. Members may stay open.

    An entry that still waits for its score in a member stops the close, unless `without_unscored` is set.
    """
    if suite.frozen is None:
        raise InputError(Problem(f"{suite.reference} is a draft", "Open it first, with `proofboard version open`."))
    refuse(problem for member in suite.members for problem in unpulled_changes(board, member.parent.name))
    members = publish_members(board, suite, runner)
    waiting = [
        f"{entry.id} in {member.publication.reference}"
        for member in members
        for entry in member.publication.entries
        if entry.status in ("incomplete", "blocked") and not member.publication.is_final
    ]
    if waiting and not without_unscored:
        raise ServiceError(
            f"not scored yet: {some(waiting)}. Run `proofboard results pull` and `proofboard score`, or pass "
            "--without-unscored to close with no rank for those"
        )
    publication = suite_publication(board, suite, members).model_copy(update={"is_final": True})
    write_file(suite.folder / STANDINGS, publication.to_json(), durable=True)
    ranked = sum(entry.scored for entry in publication.entries)
    add_to_changelog(suite.folder, f"Closed with {counted(ranked, 'ranked entry', 'ranked entries')}.", note)
    unranked = [entry.id for entry in publication.entries if not entry.scored]
    Frozen(
        settings=suite.frozen.settings | {"status": "closed", "closed": today()},
        files={STANDINGS: checkout_digest(suite.folder / STANDINGS)},
        documents={},
        closing=Closing(proofboard=__version__, entries={}, unscored=unranked),
        scorer=own_code(),
    ).write(suite.folder)
    return publication
