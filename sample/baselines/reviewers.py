"""The peer-review baselines. Each answers a question from its context, and has a rule by which it rates an answer."""

from collections.abc import Callable

from sample.baselines.hops import best_pair
from sample.baselines.passages import Library
from sample.baselines.words import terms
from sample.jsonl import Row

FIRST, SECOND, TIE = 1, 2, 3

Reviewer = Callable[[str, Library, str, str], int]
"""Takes the question, its context and two answers without their names, and returns `FIRST`, `SECOND` or `TIE`."""


def two_hop(question: str, library: Library) -> Row:
    return {"answer": " ".join(dict.fromkeys(passage.text for passage in best_pair(question, library)))}


def three_sentences(question: str, library: Library) -> Row:
    return {"answer": " ".join(passage.text for passage in library.search(question, 3))}


def whole_block(question: str, library: Library) -> Row:
    place = library.search(question, 1)[0].place
    return {"answer": " ".join(passage.text for passage in library.passages if passage.place == place)}


def opening(question: str, library: Library) -> Row:
    return {"answer": library.passages[0].text}


def by_coverage(question: str, library: Library, first: str, second: str) -> int:
    """Prefers the answer that holds more of the question's words, the rare ones counting most."""
    return _higher(lambda answer: round(library.index.weight({*terms(question)} & {*terms(answer)}), 9), first, second)


def by_density(question: str, library: Library, first: str, second: str) -> int:
    """Prefers the answer of whose words the larger share are the question's."""
    return _higher(lambda answer: _shared(question, answer) / len({*terms(answer)}), first, second)


def by_likeness(question: str, library: Library, first: str, second: str) -> int:
    """Prefers the answer whose words are nearer to those of the two-hop answer, by Dice's coefficient."""
    own = two_hop(question, library)["answer"]
    return _higher(lambda answer: _shared(own, answer) / (len({*terms(own)}) + len({*terms(answer)})), first, second)


def by_length(question: str, library: Library, first: str, second: str) -> int:
    return _higher(len, first, second)


def by_habit(question: str, library: Library, first: str, second: str) -> int:
    """Picks the first answer, unless the second holds at least two more of the question's words."""
    return SECOND if _shared(question, second) >= _shared(question, first) + 2 else FIRST


def _shared(text: str, other: str) -> int:
    return len({*terms(text)} & {*terms(other)})


def _higher(merit: Callable[[str], float], first: str, second: str) -> int:
    if merit(first) == merit(second):
        return TIE
    return FIRST if merit(first) > merit(second) else SECOND


REVIEWERS: dict[str, Reviewer] = {
    "bm25-sentence": by_density,
    "bm25-three": by_coverage,
    "two-hop": by_likeness,
    "whole-block": by_length,
    "opening": by_habit,
}
"""The rule of each entry."""
