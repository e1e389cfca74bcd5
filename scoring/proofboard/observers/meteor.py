"""METEOR, with the scores of NLTK's `single_meteor_score` at many times its speed.

NLTK stems every word, and looks up its synonyms, again for each pair of texts. Here that is done once for each word.
"""

import shlex
import sys
from collections.abc import Callable, Collection, Sequence
from functools import cache

from nltk.stem.porter import PorterStemmer
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer, wordpunct_tokenize

from proofboard.problems import InputError, Problem

Synonyms = Callable[[str], Collection[str]]

_ALPHA, _BETA, _GAMMA = 0.9, 3.0, 0.5

_stem: Callable[[str], str] = cache(PorterStemmer().stem)
_SENTENCES, _TREEBANK = PunktSentenceTokenizer(), NLTKWordTokenizer()


def wordpunct_words(text: str) -> list[str]:
    return [word.lower() for word in wordpunct_tokenize(text)]


def treebank_words(text: str) -> list[str]:
    """As `nltk.word_tokenize`, but with an untrained sentence splitter, which needs no download."""
    return [word.lower() for sentence in _SENTENCES.tokenize(text) for word in _TREEBANK.tokenize(sentence)]


@cache
def wordnet_synonyms() -> Synonyms:
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError:
        message = "METEOR needs WordNet, which is not installed"
        raise InputError(Problem(message, f"Run: {shlex.quote(sys.executable)} -m nltk.downloader wordnet")) from None

    @cache
    def synonyms(word: str) -> frozenset[str]:
        return frozenset(name for synset in wordnet.synsets(word) for name in synset.lemma_names() if "_" not in name)

    return synonyms


def meteor(gold: Sequence[str], candidate: Sequence[str], synonyms: Synonyms | None) -> float:
    """Words are paired when equal, then by stem, then as synonyms; always the last free word with the last free one."""
    partner: dict[int, int] = {}

    free: dict[str, list[int]] = {}
    for position, word in enumerate(gold):
        free.setdefault(word, []).append(position)
    left = []
    for position in range(len(candidate) - 1, -1, -1):
        if places := free.get(candidate[position]):
            partner[position] = places.pop()
        else:
            left.append((position, _stem(candidate[position])))

    unpaired, free = sorted(place for places in free.values() for place in places), {}
    for position in unpaired:
        free.setdefault(_stem(gold[position]), []).append(position)
    for position, stem in left:
        if places := free.get(stem):
            partner[position] = places.pop()

    # NLTK looks up the synonyms of stems here, not of words. That is kept, since published scores depend on it.
    for position, stem in left:
        if synonyms and position not in partner:
            choices = [places for word in free.keys() & synonyms(stem) if (places := free[word])]
            if choices:
                partner[position] = max(choices, key=lambda places: places[-1]).pop()

    if not partner:
        return 0.0
    precision, recall = len(partner) / len(candidate), len(partner) / len(gold)
    chunks = sum(partner.get(position - 1) != place - 1 for position, place in partner.items())
    mean = precision * recall / (_ALPHA * precision + (1 - _ALPHA) * recall)
    return float((1 - _GAMMA * (chunks / len(partner)) ** _BETA) * mean)
