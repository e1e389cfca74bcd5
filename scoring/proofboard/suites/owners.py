"""Decides who has an entry's name in a suite: the owner of the entry of that name that was merged first.

An owner is the account in an entry's `Origin`. Entries without one, which maintainers pushed, share an owner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofboard.problems import Problem
from proofboard.score.provenance import Origin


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


def first_claim(claims: Sequence[Claim]) -> Claim:
    """The claim that was merged first, whose owner has the name. One that is not merged yet comes last."""
    return min(claims, key=lambda claim: claim.origin.merged.timestamp() if claim.origin else float("inf"))


def other_owner(claim: Claim, first: Claim) -> str:
    theirs, ours = (each.owner or "the maintainers" for each in (claim, first))
    return f"it belongs to {theirs} in {claim.member} and to {ours} in {first.member}, so the two are not joined"


def owner_problems(claims: Sequence[Claim]) -> Iterator[Problem]:
    """A problem for each of the entries of one name that has another owner than the first."""
    first = first_claim(claims)
    for claim in claims:
        if not claim.has_owner_of(first):
            fix = "For a rank in the suite, one account must send an entry to every member, under one name."
            yield Problem(other_owner(claim, first), fix, claim.folder)
