"""`proofboard verify` for a suite: recomputes its published numbers from those of its members.

verify.py checks the members themselves. Of a sealed one, a suite takes only what is published, so it needs no key.
"""

from pathlib import Path

from proofboard.board.frozen import FROZEN, STANDINGS
from proofboard.board.layout import Board, reference_of
from proofboard.observers.runner import Runner
from proofboard.problems import InputError, Problem
from proofboard.publication.diff import mismatches, numbers_by_place
from proofboard.publication.errata import first_closed
from proofboard.publication.schema import Publication
from proofboard.score.results_branch import open_store
from proofboard.suites.current import publish_members
from proofboard.suites.errata import has_other_scorer, is_member_range, recomputed
from proofboard.suites.suite import Suite
from proofboard.text.display import outside_grades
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
    verification.notices = outside_grades(published.metrics)
    now = recomputed(board, suite, published, members)
    if now is None:
        if not published.is_final:
            message = "its members or their entries have changed since its standings were stored"
            fix = "Run `proofboard results pull`, or `proofboard score`."
            raise InputError(Problem(message, fix, verification.file))
        verification.outcome = "hash only"
        verification.note = "Its members' entries or scores here are not those that it closed with."
        return
    verification.outcome = "summed again" if verification.notices else "recomputed"
    verification.set_method_apart(published, has_other_scorer(suite, members))
    for each in mismatches(published, now):
        if published.is_final and is_member_range(each.place):
            verification.unreached.add(each.place)
        else:
            verification.different[each.place] = each
    if verification.unreached:
        verification.note = "A member's own rank ranges allow for its later entries, so they are checked by hash only."
    if verification.different and has_other_scorer(suite, members):
        verification.is_erratum = True
        verification.note = "The scorer has changed since it closed. The published numbers stand."
