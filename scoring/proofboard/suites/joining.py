"""Joins the entries of a suite's members by their folders' names, among those with one owner.

An owner is the account in an entry's `Origin`. Entries without one, which maintainers pushed, share an owner.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.layout import Board, reference_of
from proofboard.board.submission import Submission
from proofboard.files.canonical import digest
from proofboard.problems import Problem
from proofboard.publication.current import PublishedVersion
from proofboard.score.entries import Entry
from proofboard.score.provenance import Origin, read_origin


@dataclass(frozen=True)
class Claim:
    """An entry of one member, as a claim to its name in the suite."""

    member: str
    folder: Path
    origin: Origin | None

    @property
    def owner(self) -> str | None:
        return self.origin.owner if self.origin else None

    def has_owner_of(self, other: "Claim") -> bool:
        return (self.owner or "").lower() == (other.owner or "").lower()


def _first(claims: Sequence[Claim]) -> Claim:
    """The claim that was merged first, whose owner has the name. One that is not merged yet comes last."""
    return min(claims, key=lambda claim: claim.origin.merged.timestamp() if claim.origin else float("inf"))


def _other_owner(claim: Claim, first: Claim) -> str:
    theirs, ours = (each.owner or "the maintainers" for each in (claim, first))
    return f"it belongs to {theirs} in {claim.member} and to {ours} in {first.member}, so the two are not joined"


def owner_problems(claims: Sequence[Claim]) -> Iterator[Problem]:
    """A problem for each of the entries of one name that has another owner than the first."""
    first = _first(claims)
    for claim in claims:
        if not claim.has_owner_of(first):
            fix = "For a rank in the suite, one account must send an entry to every member, under one name."
            yield Problem(_other_owner(claim, first), fix, claim.folder)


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
    first = _first(claims)
    strangers = [claim for claim in claims if not claim.has_owner_of(first)]
    own = {claim.member: entries[claim] for claim in claims if claim not in strangers}
    scored = {member: entry for member, entry in own.items() if name in scores[member]}
    reason = None
    if strangers:
        reason = _other_owner(strangers[0], first)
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
    """What the first of the entries declares, but with the sum of their costs, if all of those are known."""
    declared = [entry.submission for entry in entries if entry.submission]
    costs = [each.cost_usd for each in declared if each.cost_usd is not None]
    cost = sum(costs) if len(costs) == len(entries) else None
    return declared[0].model_copy(update={"cost_usd": cost}) if declared else None
