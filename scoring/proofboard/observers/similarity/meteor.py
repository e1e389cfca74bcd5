"""METEOR, with the scores of NLTK's `single_meteor_score` at many times its speed.

NLTK stems every word, and looks up its synonyms, again for each pair of texts. Here that is done once for each word,
and words that no gold text could take are set aside before any pair is scored.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from nltk.stem.porter import PorterStemmer
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer, wordpunct_tokenize

Words = Sequence[str]
Synonyms = Callable[[str], frozenset[str]]

_ALPHA, _BETA, _GAMMA = 0.9, 3.0, 0.5

_stem: Callable[[str], str] = cache(PorterStemmer().stem)
_SENTENCES, _TREEBANK = PunktSentenceTokenizer(), NLTKWordTokenizer()
_ASCII_WORDS = re.compile(r"\w+|[^\w\s]+", re.ASCII)


def wordpunct_words(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_WORDS.findall(text.lower())
    return list(map(str.lower, wordpunct_tokenize(text)))


def treebank_words(text: str) -> list[str]:
    """As `nltk.word_tokenize`, but with an untrained sentence splitter, which needs no download."""
    return [word.lower() for sentence in _SENTENCES.tokenize(text) for word in _TREEBANK.tokenize(sentence)]


def no_synonyms(word: str) -> frozenset[str]:
    return frozenset()


def meteor_table(gold: Sequence[Words], candidates: Sequence[Words], synonyms: Synonyms) -> list[list[float]]:
    """By candidate and gold text."""
    stemmed = [list(map(_stem, words)) for words in candidates]
    aims = [_Aim(len(words), _places(words), _places(map(_stem, words)), {}) for words in gold]
    in_gold = {stem for aim in aims for stem in aim.stems}
    related = set()
    # NLTK looks up the synonyms of stems, not of words. That is kept, since published scores depend on it.
    for stem in set[str]().union(*stemmed):
        for other in synonyms(stem) & in_gold:
            related.add(stem)
            for aim in aims:
                aim.synonyms[stem] = aim.synonyms.get(stem, 0) | aim.stems.get(other, 0)

    table, wanted = [], in_gold | related
    for words, stems in zip(candidates, stemmed, strict=True):
        pairable = [position for position, stem in enumerate(stems) if stem in wanted][::-1]
        table.append([_score(_partners(aim, pairable, words, stems), aim.length, len(words)) for aim in aims])
    return table


class _Aim(NamedTuple):
    """A gold text. Each number has a bit for each place that a candidate's word or stem could be paired with."""

    length: int
    words: dict[str, int]
    stems: dict[str, int]
    synonyms: dict[str, int]


def _places(words: Iterable[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for place, word in enumerate(words):
        found[word] = found.get(word, 0) | 1 << place
    return found


def _partners(aim: _Aim, positions: Sequence[int], words: Words, stems: Words) -> dict[int, int]:
    """Words are paired when equal, then by stem, then as synonyms; always the last free word with the last free one."""
    partner: dict[int, int] = {}
    free = (1 << aim.length) - 1
    for places, keys in ((aim.words, words), (aim.stems, stems), (aim.synonyms, stems)):
        for position in positions:
            if keys[position] in places and position not in partner and (choices := places[keys[position]] & free):
                partner[position] = place = choices.bit_length() - 1
                free ^= 1 << place
    return partner


def _score(partner: dict[int, int], gold_length: int, candidate_length: int) -> float:
    if not partner:
        return 0.0
    precision, recall = len(partner) / candidate_length, len(partner) / gold_length
    chunks = len([None for position, place in partner.items() if partner.get(position - 1) != place - 1])
    mean = precision * recall / (_ALPHA * precision + (1 - _ALPHA) * recall)
    return float((1 - _GAMMA * (chunks / len(partner)) ** _BETA) * mean)
