"""Tells whether one entry's answers are another's with small changes.

Good systems agree wherever they are right, so agreement alone shows nothing. What shows a copy is agreement on answers
that two systems would hardly both give: long ones and wrong ones, in words that the gold does not have.
Such answers are called telling. score/entries.py decides which of two alike entries came first.
"""

import base64
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
        items = list(enumerate(predictions.definition.benchmark.items.values()))
        items = items[:: -(-len(items) // _MOST_ITEMS)]
        texts = [_answers(predictions, item.id) for _, item in items]
        words = [_words(text) for text in texts]
        counts = Counter(word for each in words for word in set(each))
        stock = {word for word, count in counts.items() if 2 * count > sum(map(bool, texts))}
        ((usual, _),) = Counter(tuple(each) for each in words if each).most_common(1) or [((), 0)]
        wrong, rows = _wrong(predictions, scores), []
        for (row, item), text, each in zip(items, texts, words, strict=True):
            asked = set(_words(item.question))
            own = [word for word in each if word not in stock and word not in asked]
            # A right answer may be graded wrong for its wording or its evidence. That is no mistake to share.
            beyond_gold = set(own) - _gold_words(predictions, item.id)
            is_mistake = wrong[row] and bool(beyond_gold)
            telling = tuple(each) != usual and (is_mistake or len(beyond_gold) >= _LONG_WORDS)
            rows.append([_hash(text), _hash(" ".join(each) or text), _hash(" ".join(own)), telling])
        return cls(np.array(rows, dtype="<u4").T)

    def to_text(self) -> str:
        return base64.b64encode(zlib.compress(self.columns.tobytes())).decode()

    @classmethod
    def from_text(cls, text: str) -> "Likeness":
        return cls(np.frombuffer(zlib.decompress(base64.b64decode(text)), "<u4").reshape(4, -1))

    def is_copied_by(self, other: "Likeness") -> bool:
        """Whether the other entry is this one retouched, or shares far more telling answers with it than differ."""
        (text, words, own, telling), (their_text, their_words, their_own, _) = self.columns, other.columns
        both = (text > 0) & (their_text > 0)
        if not both.any() or both.sum() < _IN_COMMON * (their_text > 0).sum():
            return False
        same = both & ((words == their_words) | ((own == their_own) & (own > 0)))
        changed, shared = int((both & ~same).sum()), int(telling[same].sum())
        # The very same file, but for the case, spacing or punctuation of a few answers.
        retouched = ((text != their_text).sum() - 1) * _TELLING_A_CHANGE <= both.sum() and (words == their_words).all()
        return bool(retouched) or shared >= max(_FEWEST_TELLING, _TELLING_A_CHANGE * changed)


def _gold_words(predictions: Predictions, item: str) -> set[str]:
    """The words of an item's gold. There are none under a seal, since a copy's mark must say nothing of the gold."""
    if predictions.definition.benchmark.seal or item not in predictions.cases:
        return set()
    return set(_words(_text(predictions.cases[item].gold)))


def _answers(predictions: Predictions, item: str) -> str:
    """The answers of all runs to an item as one text. They are sorted, so that shuffling the runs hides no copy."""
    texts = sorted(_text(run[item].prediction) for run in predictions.runs if item in run)
    return " ".join(text[: _MOST_CHARACTERS // len(texts)] for text in texts)


def _text(row: Any) -> str:
    values = row.model_dump(mode="json", exclude_defaults=True, exclude={"id"})
    return " ".join(text[:_MOST_CHARACTERS] for text in texts_in(values))[:_MOST_CHARACTERS]


def _words(text: str) -> list[str]:
    return _WORD.findall(normalized("NFKC", text).casefold())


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
