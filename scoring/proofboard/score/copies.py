"""Tells whether one entry's answers are another's with small changes.

Good systems agree wherever they are right, so agreement alone shows nothing. What shows a copy is agreement on answers
that two systems would hardly both give: long ones and wrong ones, in words that the gold does not have.
Such answers are called telling. score/entries.py decides which of two alike entries came first.
"""

import base64
import re
import zlib
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofboard.board.rows import dumps
from proofboard.files.fields import normalized
from proofboard.score.grading import ItemScores, statistics_of
from proofboard.score.predictions import Predictions, texts_in

_MOST_ITEMS, _MOST_CHARACTERS = 1_000, 4_000
_LONG_WORDS = 8
_FEWEST_TELLING, _TELLING_A_CHANGE = 3, 20
_IN_COMMON = 0.8

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


@dataclass(frozen=True, eq=False)
class Likeness:
    """Hashes of one entry's answers. A large benchmark is sampled at even steps, and a long answer by its start."""

    columns: NDArray[np.uint32]
    """By item: hashes of the answer, of its words and of its own words, or 0 for none; and 1 if it is telling."""

    @classmethod
    def of(cls, predictions: Predictions, scores: ItemScores | None = None) -> "Likeness":
        """Hashes an entry. An answer's own words are in neither its question nor most of the entry's answers."""
        items = list(predictions.definition.benchmark.items.values())
        step = -(-len(items) // _MOST_ITEMS)
        items, wrong = items[::step], _wrong(predictions, scores)[::step].tolist()
        texts = [_answers(predictions, item.id) for item in items]
        words, answered = list(map(_words, texts)), sum(map(bool, texts))
        counts = Counter(chain.from_iterable(map(set, words)))
        stock = {word for word, count in counts.items() if 2 * count > answered}
        ((usual, _),) = Counter(filter(None, words)).most_common(1) or [((), 0)]
        rows = []
        for item, text, each, is_wrong in zip(items, texts, words, wrong, strict=True):
            asked = _known_words(item.question)
            own, telling = [word for word in each if word not in stock and word not in asked], False
            if each != usual and len(own) >= (1 if is_wrong else _LONG_WORDS):
                # A right answer may be graded wrong for its wording or its evidence. That is no mistake to share.
                beyond_gold = set(own) - _gold_words(predictions, item.id)
                telling = len(beyond_gold) >= (1 if is_wrong else _LONG_WORDS)
            rows.append((_hash(text), _hash(" ".join(each) or text), _hash(" ".join(own)), telling))
        return cls(np.array(rows, dtype="<u4").T)

    def to_text(self) -> str:
        return base64.b64encode(zlib.compress(self.columns.tobytes(), 1)).decode()

    @classmethod
    def from_text(cls, text: str) -> "Likeness":
        return cls(np.frombuffer(zlib.decompress(base64.b64decode(text)), "<u4").reshape(4, -1))

    def is_copied_by(self, other: "Likeness") -> bool:
        """Whether the other entry is this one retouched, or shares far more telling answers with it than differ."""
        (text, words, own, telling), (their_text, their_words, their_own, _) = self.columns, other.columns
        both = (text > 0) & (their_text > 0)
        count, shared_items = np.count_nonzero, np.count_nonzero(both)
        if not shared_items or shared_items < _IN_COMMON * count(their_text):
            return False
        same = both & ((words == their_words) | ((own == their_own) & (own > 0)))
        changed, shared = int(shared_items - count(same)), int(count(telling[same]))
        # The very same file, but for the case, spacing or punctuation of a few answers.
        retouched = (count(text != their_text) - 1) * _TELLING_A_CHANGE <= shared_items and (words == their_words).all()
        return bool(retouched) or shared >= max(_FEWEST_TELLING, _TELLING_A_CHANGE * changed)


def _gold_words(predictions: Predictions, item: str) -> frozenset[str]:
    """The words of an item's gold. There are none under a seal, since a copy's mark must say nothing of the gold."""
    if predictions.definition.benchmark.seal or item not in predictions.cases:
        return frozenset()
    return _known_words(_text(dumps([predictions.cases[item].gold])[0]))


def _answers(predictions: Predictions, item: str) -> str:
    """The answers of all runs to an item as one text. They are sorted, so that shuffling the runs hides no copy."""
    unranked = predictions.definition.task.prediction_type.unranked
    texts = [_text(run[item], unranked) for run in predictions.dumped if item in run]
    if len(texts) == 1:
        return texts[0]
    return " ".join(text[: _MOST_CHARACTERS // len(texts)] for text in sorted(texts))


def _text(row: Mapping[str, Any], without: Collection[str] = ()) -> str:
    values = [value for name, value in row.items() if name != "id" and name not in without]
    return " ".join(texts_in(values))[:_MOST_CHARACTERS]


@lru_cache(maxsize=256)
def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(normalized("NFKC", text).casefold()))


@lru_cache(maxsize=2 * _MOST_ITEMS)
def _known_words(text: str) -> frozenset[str]:
    """The words of a question or a gold, which every entry is held against."""
    return frozenset(_words(text))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) or bool(text)


def _wrong(predictions: Predictions, scores: ItemScores | None) -> NDArray[np.bool_]:
    """For each item, whether it is in the worse half of the scale by the first metric that has a value for one."""
    definition = predictions.definition
    metric = next((metric.on_item for metric in definition.metrics.values() if metric.on_item), None)
    if not (scores and metric) or definition.benchmark.seal:
        return np.zeros(len(definition.benchmark.items), dtype=bool)
    values = metric(dict(zip(statistics_of(definition), scores.values.T, strict=True)))
    return values < sum(metric.scale) / 2 if metric.higher_is_better else values > sum(metric.scale) / 2
