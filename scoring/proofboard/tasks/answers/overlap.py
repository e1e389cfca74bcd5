"""Computes how far two texts agree in their words or characters, from 0 to 1: exact match, F1, ANLS and ROUGE-L.

`qa_metrics.py` makes metrics of these.
"""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(?:a|an|the)\b")
_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


class Overlap(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


@lru_cache(maxsize=64)
def normalise(text: str) -> str:
    """The text as SQuAD's scorer compares it: lower case, no ASCII punctuation, no articles, single spaces."""
    return " ".join(_ARTICLE.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split())


def exact_match(answer: str, gold: str, by_character: bool) -> float:
    """1 if the texts are equal once normalised or, with `by_character`, in their letters and digits; else 0."""
    if by_character and (wanted := _characters(gold)):
        return float(_characters(answer) == wanted)
    return float(normalise(answer) == normalise(gold))


def token_overlap(answer: str, gold: str, by_character: bool) -> Overlap:
    """The precision and recall of the answer's words or characters against the gold's, in any order."""
    given, wanted = (_characters(text) if by_character else normalise(text).split() for text in (answer, gold))
    shared = set(wanted).intersection(given)
    if shared and len(set(wanted)) < len(wanted):
        return _overlap((Counter(given) & Counter(wanted)).total(), given, wanted)
    return _overlap(len(shared), given, wanted)


def anls(answer: str, gold: str) -> float:
    """DocVQA's ANLS: 1 less the normalised Levenshtein distance, or 0 from a distance of a half up."""
    from rapidfuzz.distance import Levenshtein

    distance = Levenshtein.normalized_distance(answer.lower().strip(), gold.lower().strip(), score_cutoff=0.5)
    return 1 - distance if distance < 0.5 else 0.0


def rouge_l(answer: str, gold: str, by_character: bool) -> float:
    """The F-measure of the longest common subsequence of words, which are runs of letters and digits."""
    from rapidfuzz.distance import LCSseq

    given, wanted = (_characters(text) if by_character else _WORD.findall(text.lower()) for text in (answer, gold))
    # As numbers, since rapidfuzz would compare words by their hashes.
    numbers = {word: number for number, word in enumerate(wanted)}
    shared = LCSseq.similarity([numbers[word] for word in given if word in numbers], [numbers[word] for word in wanted])
    return _overlap(shared, given, wanted).f1


def is_unspaced(texts: Sequence[str]) -> bool:
    """Whether most of the texts are in a script that has no spaces between its words, such as Chinese or Thai."""
    worded = [text for text in texts if any(map(str.isalpha, text))]
    return 2 * sum(bool(_UNSPACED.search(text)) for text in worded) > len(worded)


def _characters(text: str) -> list[str]:
    return [character for character in text.lower() if unicodedata.category(character)[0] in "LMN"]


def _overlap(shared: int, given: Sequence[str], wanted: Sequence[str]) -> Overlap:
    return Overlap(shared / len(given), shared / len(wanted)) if shared else Overlap(0.0, 0.0)
