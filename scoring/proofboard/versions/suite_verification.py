"""`proofboard verify` for a suite: recomputes its published numbers from those of its members.

verify.py checks the members themselves. Of a sealed one, a suite takes only what is published, so it needs no key.
"""

from dataclasses import replace
from pathlib import Path

from proofboard.board.frozen import FROZEN, STANDINGS
from proofboard.board.layout import Board, reference_of
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem
from proofboard.publication.current import PublishedVersion
from proofboard.publication.diff import mismatches, numbers_by_place
from proofboard.publication.errata import first_closed
from proofboard.publication.schema import Publication
from proofboard.score.results_branch import open_store
from proofboard.source_code import own_code
from proofboard.suites.current import publish_members
from proofboard.suites.overall import OVERALL, suite_publication
from proofboard.suites.suite import Suite
from proofboard.versions.verify import Verification


def verify_suite(board: Board, version: Path) -> Verification:
    """Checks what a suite's version has frozen, and recomputes its published numbers."""
    verification = Verification(reference_of(version), board.results_of(version) / STANDINGS)
    try:
        suite = Suite.read(board, version)
        if suite.status == "closed":
            verification.file = version / STANDINGS
            if (first := first_closed(version)) and first != suite.frozen:
                fix = "Restore the version's folder from git."
                raise InputError(Problem("is not what was committed when the version closed", fix, version / FROZEN))
        if verification.file.exists():
            _recompute(verification, board, suite)
        else:
            verification.note = "Nothing is published: it is not closed, and results/ has no standings of it."
    except InputError as error:
        verification.problems += error.problems
    return verification


def _recompute(verification: Verification, board: Board, suite: Suite) -> None:
    published = Publication.read(verification.file)
    verification.published = numbers_by_place(published)
    members = publish_members(board, suite, Runner(open_store(board, keep=False), fresh=True))
    if published.is_final:
        members = [_as_in(member, published) for member in members]
    recomputed = suite_publication(board, suite, members)
    if _inputs(published) != _inputs(recomputed):
        if not published.is_final:
            message = "its members or their entries have changed since its standings were stored"
            fix = "Run `proofboard results pull`, or `proofboard score`."
            raise InputError(Problem(message, fix, verification.file))
        verification.outcome = "hash only"
        verification.note = "Its members' entries or scores here are not those that it closed with."
        return
    verification.outcome = "recomputed"
    for each in mismatches(published, recomputed):
        # A member's own rank ranges allow for its entries, and more of those may have come since the close.
        if published.is_final and each.place[-1] in ("best_rank", "worst_rank") and each.place[-2] != OVERALL.name:
            verification.unreached.add(each.place)
        else:
            verification.different[each.place] = each
    if verification.different and suite.frozen and suite.frozen.closing and suite.frozen.scorer != own_code():
        verification.is_erratum = True
        verification.note = "The scorer has changed since it closed. The published numbers stand."
    elif published.metrics[0].graded_elsewhere:
        verification.note = "Some of its members were graded elsewhere, and those grades cannot be recomputed."


def _as_in(member: PublishedVersion, published: Publication) -> PublishedVersion:
    """The member with only the entries that had a score in it when the suite closed."""
    scored = published.tables[0].scores.get(member.publication.reference, {})
    listed = [entry for entry in member.publication.listed if entry.id in scored]
    return replace(member, publication=member.publication.model_copy(update={"listed": listed}))


def _inputs(publication: Publication) -> object:
    """What a suite's numbers rest on: its members' definitions, and the answers of each entry that has a score."""
    scored = {entry for scores in publication.tables[0].scores.values() for entry in scores}
    return publication.inputs, {entry.id: entry.fingerprint for entry in publication.entries if entry.id in scored}
