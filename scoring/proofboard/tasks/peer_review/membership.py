"""Decides which entries of a pool can be ranked against each other by its reviews, and says why the others cannot."""

from collections.abc import Iterable, Sequence, Set

from proofboard.board.reviews import Review
from proofboard.tasks.pool import FEWEST


def reasons_left_out(entries: Sequence[str], reviews: Iterable[Review], replaced: Set[str]) -> dict[str, str | None]:
    """For each entry, why it is left out of the ranking, or None if it is a member.

    Only members' reviews count, so leaving one entry out can leave out another.
    """
    if len(entries) < FEWEST:
        return dict.fromkeys(entries, f"peer review needs at least {FEWEST} entries, and the pool has {len(entries)}")
    reasons: dict[str, str | None] = dict.fromkeys(entries)
    links = {(review.reviewer, review.a, review.b) for review in reviews}
    reviewed = {entry for _, *pair in links for entry in pair}
    while members := {entry for entry, reason in reasons.items() if reason is None}:
        groups = _connected_groups(pair for reviewer, *pair in links if members.issuperset([reviewer, *pair]))
        if alone := members.difference(*groups):
            reasons |= {entry: _why_unreviewed(entry in reviewed, entry in replaced) for entry in alone}
        elif len(groups) > 1:
            largest = groups[0] if len(groups[0]) > len(groups[1]) else set()
            apart = f"the pool falls into {len(groups)} groups that no review compares, and its own is not the largest"
            reasons |= dict.fromkeys(members - largest, apart)
        elif len(members) < FEWEST:
            reasons |= dict.fromkeys(members, f"peer review needs at least {FEWEST} entries that have reviews")
        else:
            break
    return reasons


def _why_unreviewed(reviewed: bool, replaced: bool) -> str:
    if reviewed:
        return "its only reviews are by or against entries that are not ranked"
    if replaced:
        return "its answers have changed since they were reviewed, so it waits for the next round"
    return "it has no reviews yet"


def _connected_groups(pairs: Iterable[list[str]]) -> list[set[str]]:
    """The groups of entries that chains of pairs connect, with the largest first."""
    groups: list[set[str]] = []
    for pair in pairs:
        touched = [group for group in groups if not group.isdisjoint(pair)]
        groups = [*(group for group in groups if group.isdisjoint(pair)), set(pair).union(*touched)]
    return sorted(groups, key=len, reverse=True)
