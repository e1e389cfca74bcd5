"""Recomputes a closed suite from the entries that it closed with. What a later scorer gives otherwise is an erratum.

publication/errata.py does the same for a benchmark's version.
"""

from collections.abc import Sequence
from dataclasses import replace

from proofboard.board.layout import Board
from proofboard.publication.current import PublishedVersion
from proofboard.publication.diff import Mismatch, Place, mismatches
from proofboard.publication.schema import Publication
from proofboard.source_code import own_code
from proofboard.suites.overall import OVERALL, suite_publication
from proofboard.suites.suite import Suite


def erratum(board: Board, suite: Suite, closed: Publication, members: Sequence[PublishedVersion]) -> Publication | None:
    """The figures to show as an erratum beside `closed`. None unless another scorer is all that makes them differ."""
    if not has_other_scorer(suite, members):
        return None
    now = recomputed(board, suite, closed, members)
    return now if now and differences(closed, now) else None


def has_other_scorer(suite: Suite, members: Sequence[PublishedVersion]) -> bool:
    """Whether the suite is closed, and its own scorer or that of a member has changed."""
    if not (suite.frozen and suite.frozen.closing):
        return False
    return suite.frozen.scorer != own_code() or any(member.definition.scorer_changes for member in members)


def recomputed(
    board: Board, suite: Suite, published: Publication, members: Sequence[PublishedVersion]
) -> Publication | None:
    """What today's scorer makes of a publication. None if the members or the entries that it rests on have changed."""
    if published.is_final:
        then = [_as_in(member, published) for member in members]
        # In a pool, an entry that has come since moves the scores of the others.
        if any(each.definition.is_pooled and each.ranking_scores.keys() != _ids(each) for each in then):
            return None
        members = then
    now = suite_publication(board, suite, members)
    # The hash of the members' definitions has their scorers in it. All else in it was frozen when they opened.
    same_members = now.inputs == published.inputs or has_other_scorer(suite, members)
    return now if same_members and _basis(now) == _basis(published) else None


def differences(closed: Publication, now: Publication) -> list[Mismatch]:
    """The mismatches that count between a closed suite and its recomputed publication."""
    return [each for each in mismatches(closed, now) if not is_member_range(each.place)]


def is_member_range(place: Place) -> bool:
    """Whether a number is an end of a member's own rank range, which allows for entries that came after the close."""
    return place[-1] in ("best_rank", "worst_rank") and place[-2] != OVERALL.name


def _ids(member: PublishedVersion) -> set[str]:
    return {entry.id for entry in member.publication.listed}


def _as_in(member: PublishedVersion, closed: Publication) -> PublishedVersion:
    """The member by today's scorer, with only the entries that had a score in it when the suite closed."""
    today = member.publication.erratum or member.publication
    scored = closed.tables[0].scores.get(today.reference, {})
    listed = [entry for entry in today.listed if entry.id in scored]
    return replace(member, publication=today.model_copy(update={"listed": listed}))


def _basis(publication: Publication) -> object:
    """What a suite's numbers rest on: how its members are rounded, and the answers of each entry that has a score."""
    scored = {entry for scores in publication.tables[0].scores.values() for entry in scores}
    steps = [member.rounded_to for member in publication.tables[0].members]
    return steps, {entry.id: entry.fingerprint for entry in publication.entries if entry.id in scored}
