"""Checks that the citations that a judge passed back the answer itself, and not some other remark beside it.

Relevance earns an item SAA only if they do.
"""

from collections.abc import Iterable

from proofboard.queries import Observation
from proofboard.tasks.keywords import weight, words_of

_WORDS_OF_A_FACT = 2
_SMALL = {"a", "an", "the", "and", "和", "及"}


def backs_answer(question: str, gold: str, answer: str, passed: Iterable[tuple[str, Observation]]) -> bool:
    """Whether the statements in `passed`, each with the judge's reply to its citation, hold the answer.

    They must hold the whole answer, or the part that gives the gold: the gold's numbers, and those of its words that
    the answer has, if that is most of them.
    """
    backed: set[str] = set()
    added = _words(gold) - _words(question)
    for statement, reply in passed:
        supported = _words(statement) - _words(" ".join(reply.texts))
        # To a judge of words, any box that names one of the question's own choices would back that choice.
        if added or not reply.texts or sum(map(weight, supported - _words(question))) >= _WORDS_OF_A_FACT:
            backed |= supported
    given, wanted = _words(answer), added or _words(gold)
    needed = {word for word in wanted if word in given or word[0].isdigit()}
    return (bool(given) and given <= backed) or (needed <= backed and 2 * len(needed) > len(wanted))


def _words(text: str) -> set[str]:
    """The words of a text without articles and "and", unless it has no others."""
    return set(words_of(text)) - _SMALL or set(words_of(text))
