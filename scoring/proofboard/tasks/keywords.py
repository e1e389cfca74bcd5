"""Splits a text into stemmed words, for the rules of grading that hold whoever the judge is."""

import re
import unicodedata

_HAN = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]|\d++(?:\.\d++)?|[^\W\d{_HAN}]++")
_IGNORED = re.compile(r"[\u0300-\u036f]|(?<=\d),(?=\d{3})")
_STEM = 5


def words_of(text: str) -> list[str]:
    """Each number, each Chinese character, and the first letters of each word in a text, without case or accents."""
    # Character by character, since normalising a long run of accents at once takes quadratic time.
    folded = text if text.isascii() else "".join(unicodedata.normalize("NFKD", character) for character in text)
    return [word if word[0].isdigit() else word[:_STEM] for word in _WORD.findall(_IGNORED.sub("", folded.casefold()))]


def is_han(word: str) -> bool:
    """Whether a word from `words_of` is a Chinese or Japanese character."""
    return "\u3040" <= word[0] <= "\u9fff"


def weight(word: str) -> float:
    """How much a word from `words_of` adds to a text's length. Two Chinese characters count as one word."""
    return 0.5 if is_han(word) else 1
