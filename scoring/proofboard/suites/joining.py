"""Joins the entries of a suite's members by their folders' names, among those with one owner (owners.py)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from proofboard.board.layout import Board, reference_of
from proofboard.board.submission import Submission
from proofboard.files.canonical import digest
from proofboard.publication.current import PublishedVersion
from proofboard.score.entries import Entry
from proofboard.score.provenance import read_origin
from proofboard.suites.owners import Claim, first_claim, other_owner


@dataclass(frozen=True)
class Joined:
    """An entry of a suite."""

    entry: Entry
    members: list[str]
    """The members in which it has a score."""


def join_entries(board: Board, members: Sequence[PublishedVersion]) -> list[Joined]:
    """The suite's entries, in the order of their names. One that lacks a score in any member is unranked."""
    by_name: dict[str, dict[Claim, Entry]] = {}
    for member in members:
        version = member.definition.benchmark.folder
        for entry in member.publication.entries:
            folder = board.submissions_of(version.with_name(entry.carried_from or version.name)) / entry.id
            # A closed member's publication has the login that an account had then.
            claim = Claim(reference_of(version), folder, read_origin(board, folder) or entry.origin)
            by_name.setdefault(entry.id, {})[claim] = entry
    scores = {member.publication.reference: set(member.ranking_scores) for member in members}
    return [_joined(name, by_name[name], scores) for name in sorted(by_name)]


def _joined(name: str, entries: Mapping[Claim, Entry], scores: Mapping[str, set[str]]) -> Joined:
    """Joins the entries of one name. `scores` has the ids of each member's ranked entries."""
    claims = [claim for claim, entry in entries.items() if entry.status != "withdrawn"]
    if not claims:
        withdrawn = next(iter(entries.values()))
        return Joined(Entry(name, "withdrawn", withdrawn.submission, withdrawn.reason), [])
    first = first_claim(claims)
    strangers = [claim for claim in claims if not claim.has_owner_of(first)]
    own = {claim.member: entries[claim] for claim in claims if claim not in strangers}
    scored = {member: entry for member, entry in own.items() if name in scores[member]}
    reason = None
    if strangers:
        reason = other_owner(strangers[0], first)
    elif lacking := [member for member in scores if member not in scored]:
        reason = f"it has no score in {', '.join(lacking)}"
    originals = {entry.copy_of for entry in own.values()}
    times = [entry.origin.merged if entry.origin else entry.first_seen for entry in own.values()]
    entry = Entry(
        name,
        "unranked" if reason else "ranked",
        _submission(list(own.values())),
        reason,
        first_seen=max(filter(None, times), default=None),
        fingerprint=digest({member: entry.fingerprint for member, entry in scored.items()}),
        copy_of=originals.pop() if len(originals) == 1 else None,
    )
    return Joined(entry, list(scored))


def _submission(entries: Sequence[Entry]) -> Submission | None:
    """What the first of the entries declares, but with all their teams, and the sum of their costs if each is known."""
    declared = [entry.submission for entry in entries if entry.submission]
    costs = [each.cost_usd for each in declared if each.cost_usd is not None]
    cost = sum(costs) if len(costs) == len(entries) else None
    teams = " and ".join(dict.fromkeys(each.team for each in declared))
    return declared[0].model_copy(update={"cost_usd": cost, "team": teams}) if declared else None
