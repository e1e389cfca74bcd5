"""Computes METEOR, with the scores of NLTK's `single_meteor_score` at many times its speed.

NLTK stems every word, and looks up its synonyms, again for each pair of texts. Here that is done once for each word,
and words that no gold text could take are set aside before any pair is scored.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from proofboard.observers.stemmer import stem as _stem

# isort: split
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer, wordpunct_tokenize

Words = Sequence[str]
Synonyms = Callable[[str], frozenset[str]]

KEPT_GOLD = 5000
"""For how many items the gold is kept as it was read, for the next entry."""
_ALPHA, _BETA, _GAMMA = 0.9, 3.0, 0.5

_SENTENCES, _TREEBANK = PunktSentenceTokenizer(), NLTKWordTokenizer()
_ASCII_WORDS = re.compile(r"\w+|[^\w\s]+", re.ASCII)


def wordpunct_words(text: str) -> list[str]:
    """Splits a text as `nltk.wordpunct_tokenize` does, in lower case."""
    if text.isascii():
        return _ASCII_WORDS.findall(text.lower())
    return list(map(str.lower, wordpunct_tokenize(text)))


def treebank_words(text: str) -> list[str]:
    """Splits a text as `nltk.word_tokenize` does, in lower case.

    The sentence splitter is untrained, so that it needs no download.
    """
    return [word.lower() for sentence in _SENTENCES.tokenize(text) for word in _TREEBANK.tokenize(sentence)]


def no_synonyms(word: str) -> frozenset[str]:
    return frozenset()


def meteor_table(gold: Sequence[Words], candidates: Sequence[Words], synonyms: Synonyms) -> list[list[float]]:
    """Scores each candidate against each gold text. The table has a row for each candidate."""
    stemmed = [list(map(_stem, words)) for words in candidates]
    places, in_gold = _read_gold(tuple(map(tuple, gold)))
    gold_texts = [_GoldText(*each, {}) for each in places]
    related = set()
    # NLTK looks up the synonyms of stems, not of words. That is kept, since published scores depend on it.
    for stem in set[str]().union(*stemmed) if synonyms is not no_synonyms else ():
        for other in synonyms(stem) & in_gold:
            related.add(stem)
            for gold_text in gold_texts:
                gold_text.synonyms[stem] = gold_text.synonyms.get(stem, 0) | gold_text.stems.get(other, 0)

    table, wanted = [], in_gold | related if related else in_gold
    for words, stems in zip(candidates, stemmed, strict=True):
        pairable = [position for position, stem in enumerate(stems) if stem in wanted][::-1]
        table.append(
            [
                _score(_align(gold_text, pairable, words, stems), gold_text.length, len(words))
                for gold_text in gold_texts
            ]
        )
    return table


class _GoldText(NamedTuple):
    """A gold text. Each number has a bit for each place that a candidate's word or stem could be paired with."""

    length: int
    words: dict[str, int]
    stems: dict[str, int]
    synonyms: dict[str, int]


@lru_cache(maxsize=KEPT_GOLD)
def gold_words(words: Callable[[str], Words], gold: tuple[str, ...]) -> tuple[Words, ...]:
    return tuple(tuple(words(text)) for text in gold)


@lru_cache(maxsize=KEPT_GOLD)
def _read_gold(gold: tuple[Words, ...]) -> tuple[list[tuple[int, dict[str, int], dict[str, int]]], frozenset[str]]:
    """For each gold text its length and the places of its words and stems, and then the stems of them all."""
    places = [(len(words), _place_bits(words), _place_bits(map(_stem, words))) for words in gold]
    return places, frozenset(stem for _, _, stems in places for stem in stems)


def _place_bits(words: Iterable[str]) -> dict[str, int]:
    """Maps each word to a number that has a bit set for each place where the word occurs."""
    bits: dict[str, int] = {}
    for place, word in enumerate(words):
        bits[word] = bits.get(word, 0) | 1 << place
    return bits


def _align(gold_text: _GoldText, positions: Sequence[int], words: Words, stems: Words) -> dict[int, int]:
    """Pairs positions in a candidate with places in a gold text.

    Words are paired when equal, then by stem, then as synonyms; always the last free word with the last free one.
    """
    partner: dict[int, int] = {}
    free = (1 << gold_text.length) - 1
    if not positions:
        return partner
    for places, keys in ((gold_text.words, words), (gold_text.stems, stems), (gold_text.synonyms, stems)):
        for position in positions:
            if keys[position] in places and position not in partner and (choices := places[keys[position]] & free):
                partner[position] = place = choices.bit_length() - 1
                free ^= 1 << place
        if len(partner) == len(positions):
            break
    return partner


def _score(partner: dict[int, int], gold_length: int, candidate_length: int) -> float:
    """METEOR from an alignment: a weighted harmonic mean of precision and recall, less a penalty for its chunks."""
    if not partner:
        return 0.0
    precision, recall = len(partner) / candidate_length, len(partner) / gold_length
    chunks = len([None for position, place in partner.items() if partner.get(position - 1) != place - 1])
    mean = precision * recall / (_ALPHA * precision + (1 - _ALPHA) * recall)
    return float((1 - _GAMMA * (chunks / len(partner)) ** _BETA) * mean)
