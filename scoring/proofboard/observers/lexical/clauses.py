"""Sentences and clauses: what a text asserts, what it denies and what it only mentions."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from proofboard.observers.lexical.vocabulary import LESS, MORE
from proofboard.observers.lexical.words import Term, content

Terms = list[Term]
PAUSES = (",", ":", "(", ")")
_TIES = ("to", "→", "/", "比")
# These compare only where the question does: "Which came first?"
_SEQUENCE = {"before": -1, "after": 1, "followed_by": 0}


def split(terms: Terms, roles: Collection[str]) -> list[Terms]:
    """Cut after each link that has one of `roles`."""
    parts: list[Terms] = [[]]
    for term in terms:
        parts[-1].append(term)
        if term.role in roles:
            parts.append([])
    return [part for part in parts if any(term.role not in roles for term in part)]


def sentences(terms: Terms) -> list[Terms]:
    """The stretches that a negation reaches: "but" ends one, and so does the comma of "Lyon, not Paris"."""
    found: list[Terms] = []
    for sentence in split(terms, (".", "?", "but")):
        found.append([])
        for index, term in enumerate(sentence):
            contrast = term.role == "not" and index > 0 and sentence[index - 1].role in (",", "(", "and")
            if contrast or term.role == "rather":
                found.append([])
            found[-1].append(term)
            if term.role == "," and index > 0 and sentence[index - 1].text.lower() == "no":
                found.append([])
    return [sentence for sentence in found if sentence]


def has(terms: Iterable[Term], *roles: str) -> bool:
    return any(term.role in roles for term in terms)


def is_negated(terms: Terms) -> bool:
    return has(terms, "not", "wrong", "rather")


def is_turned(one: Terms, other: Terms) -> bool:
    """Whether two terms that are tied in one text are tied the other way round in the other: 3-1, "Lyon to Graz"."""

    def ties(terms: Terms) -> set[tuple[str, str]]:
        tied = [(a, b) for a, joint, b in zip(terms, terms[1:], terms[2:], strict=False) if joint.text in _TIES]
        return {(a.key, b.key) for a, b in [*tied, *(p for p in pairwise(terms) if p[0].kind == p[1].kind == "number")]}

    ours, theirs = ties(one), ties(other)
    return any((b, a) in theirs - ours for a, b in ours - theirs)


def direction(terms: Terms) -> int:
    """1 for "larger" and the like, -1 for "smaller", 0 for neither or both."""
    words = {term.text.lower() for term in terms}
    return bool(words & MORE) - bool(words & LESS)


def trend(terms: Terms) -> int:
    """1 for a rise, -1 for a fall, 0 for neither or both."""
    keys = {term.key for term in content(terms)}
    return ("rise" in keys) - ("fall" in keys)


def mentioned(terms: Terms, asked: int) -> set[Term]:
    """The terms that a text names without putting them forward, such as the loser of a comparison.

    `asked` is the question's direction: "A is smaller than B" puts B forward if the question asks for the larger.
    """
    found: set[Term] = set()
    pivots = ("than", "behind", *(_SEQUENCE if asked else ()))
    for sentence in sentences(terms):
        clauses = split(sentence, (*PAUSES, "so"))
        for clause in clauses:
            pivot = next((index for index, term in enumerate(clause) if term.role in pivots), None)
            if pivot is not None:
                way = _SEQUENCE.get(clause[pivot].role, direction(clause))
                found.update(clause[:pivot] if way * asked < 0 else clause[pivot:])
            elif clause is not clauses[-1] and clause[0].text.lower() in ("between", "of", "among", "在"):
                found.update(clause)
    return found
