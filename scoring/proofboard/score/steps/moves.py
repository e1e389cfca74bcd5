"""Tells how each search differs from the one before it: by one of the four moves of arXiv 2607.23514.

The paper names the moves, and the rule that tells them apart is ours. analyses/searches.py sums them by split.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, get_args

from proofboard.files.fields import normalized
from proofboard.score.steps.reading import Step, Trails

Move = Literal["specialisation", "generalisation", "exploration", "repetition"]
MOVES: tuple[Move, ...] = get_args(Move)

_SMALL_WORDS = frozenset(
    "a an and are as at be by did do does for from had has have how in is it of on or that the "  # noqa: SIM905
    "this to was were what when where which who whom why with".split()
)
_RUNS = r"(?V1)(\p{Han}+)|([[\p{L}\p{M}\p{N}]--\p{Han}]+)"
"""A run of Chinese characters, or of other letters and digits. Python's `re` would cut a word at a vowel sign."""


@cache
def _word_tools() -> tuple[Callable[[str], list[tuple[str, str]]], Callable[[str], str]]:
    """What splits a text and what stems a word. They are slow to import, and most entries give no steps."""
    import regex

    from proofboard.observers.stemmer import stem

    return regex.compile(_RUNS).findall, stem


@lru_cache(maxsize=1 << 16)
def terms_of(query: str) -> frozenset[str]:
    """A query's stems without the small words, and its pairs of Chinese characters. With none, the query itself."""
    runs_in, stem = _word_tools()
    text, terms = normalized("NFKC", query).casefold(), set[str]()
    for chinese, word in runs_in(text):
        if chinese:
            terms.update(chinese[at : at + 2] for at in range(max(len(chinese) - 1, 1)))
        elif word not in _SMALL_WORDS:
            terms.add(stem(word))
    return frozenset(terms or [text])


def move_between(before: frozenset[str], after: frozenset[str]) -> Move:
    """The move from one query's terms to the next one's."""

    def mostly_shared(terms: frozenset[str]) -> bool:
        return 5 * len(before & after) >= 4 * len(terms)

    if mostly_shared(before | after):
        return "repetition"
    if len(after) > len(before) and mostly_shared(before):
        return "specialisation"
    if len(after) < len(before) and mostly_shared(after):
        return "generalisation"
    return "exploration"


def moves_in(steps: Sequence[Step]) -> Iterator[Move]:
    """The move of each search but the first. Other steps between two searches are passed over."""
    return (move_between(terms_of(a), terms_of(b)) for a, b in pairwise(step.query for step in steps if step.is_search))


def move_counts(trails: Trails, items: Iterable[str]) -> list[list[int]] | None:
    """The searches and then each of `MOVES`, counted by item over all runs. None if nothing is searched."""
    if not any(trails):
        return None
    rows = []
    for key in items:
        own = [run.get(key, ()) for run in trails]
        moves = [move for steps in own for move in moves_in(steps)]
        rows.append([sum(step.is_search for steps in own for step in steps), *map(moves.count, MOVES)])
    return [list(counts) for counts in zip(*rows, strict=True)] if any(row[0] for row in rows) else None
