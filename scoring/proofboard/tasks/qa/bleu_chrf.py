"""BLEU and chrF, the qa metrics that are computed from counts of n-grams summed over items. They equal sacrebleu's.

Metrics that score each answer by itself are in `tasks/answers/qa_metrics.py`.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from proofboard.tasks.metric import Array, Metric, Sums, ratio

Counts = NDArray[np.int64]

_BLEU_ORDERS, _CHRF_ORDERS, _BETA = 4, 6, 2
_BATCH_CHARACTERS = 40_000


@dataclass(frozen=True, kw_only=True)
class Bleu(Metric):
    @property
    def reads(self) -> Sequence[str]:
        """The names of BLEU's counts, in sacrebleu's order."""
        counts = (f"bleu:{kind}{n}" for kind in ("matched", "given") for n in range(1, _BLEU_ORDERS + 1))
        return "bleu:length", "bleu:gold_length", *counts

    def __call__(self, sums: Sums) -> Array:
        length, gold_length, *counts = (sums[name] for name in self.reads)
        matched, given = np.array(counts[:_BLEU_ORDERS]), np.array(counts[_BLEU_ORDERS:])
        # sacrebleu's default smoothing: each further order with no match counts half as much as the one before.
        precisions = ratio(np.where(matched > 0, matched, 0.5 ** np.cumsum(matched == 0, axis=0)), given)
        brevity = np.exp(np.minimum(1 - ratio(gold_length, length), 0))
        score = np.nan_to_num(brevity * np.exp(np.log(precisions).mean(axis=0)))
        return np.where(matched.any(axis=0), np.minimum(score, 1), 0)


@dataclass(frozen=True, kw_only=True)
class ChrF(Metric):
    @property
    def reads(self) -> Sequence[str]:
        """The names of chrF's counts, in sacrebleu's order."""
        return [f"chrf:{kind}{n}" for n in range(1, _CHRF_ORDERS + 1) for kind in ("given", "gold", "matched")]

    def __call__(self, sums: Sums) -> Array:
        counts = np.array([sums[name] for name in self.reads])
        given, gold, matched = counts[0::3], counts[1::3], counts[2::3]
        orders = ((given > 0) & (gold > 0)).sum(axis=0)
        precision, recall = (ratio(np.nansum(ratio(matched, whole), axis=0), orders) for whole in (given, gold))
        return np.nan_to_num(ratio((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall))


CORPUS_METRICS: dict[str, Metric] = {
    "bleu": Bleu(name="bleu", title="BLEU", meaning="sacrebleu's BLEU over all the items, with every reference."),
    "chrf": ChrF(name="chrf", title="chrF", meaning="sacrebleu's chrF over all the items, with every reference."),
}


class NgramCounter:
    """Counts BLEU's or chrF's n-grams for each item, as sacrebleu defines them: with its tokeniser, but in NumPy."""

    def __init__(self, name: str, tokenize: str) -> None:
        self._name, self._tokenize = name, tokenize

    def counts(self, answers: Sequence[str], accepted: Sequence[tuple[str, ...]]) -> list[dict[str, float]]:
        """The metric's statistics for each answer, given the accepted answers of the same item."""
        rows: list[list[float]] = []
        sizes = [len(answer) + len(own) * max(map(len, own)) for answer, own in zip(answers, accepted, strict=True)]
        for part in _batches(sizes, _BATCH_CHARACTERS):
            # An item with fewer references repeats its last, which changes nothing.
            most = max(map(len, accepted[part]))
            sides = [answers[part], *([own[min(n, len(own) - 1)] for own in accepted[part]] for n in range(most))]
            rows += (self._bleu(sides) if self._name == "bleu" else _chrf_counts(sides)).T.tolist()
        names = CORPUS_METRICS[self._name].reads
        return [dict(zip(names, row, strict=True)) for row in rows]

    @cached_property
    def _tokenizer(self) -> Callable[[str], str]:
        from sacrebleu.metrics.bleu import BLEU

        tokenizer: Callable[[str], str] = BLEU(tokenize=self._tokenize).tokenizer
        return tokenizer

    def _bleu(self, sides: Sequence[Sequence[str]]) -> Counts:
        """BLEU's counts as `[statistic, item]`. `sides` has the answers, and then each set of references."""
        words = [self._tokenizer(text.rstrip()).split() for side in sides for text in side]
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        symbols = np.fromiter(map(numbers.__getitem__, itertools.chain.from_iterable(words)), np.int64)
        lengths = np.array(list(map(len, words))).reshape(len(sides), -1)
        # The reference that is closest in length, and of two such the shorter.
        closest = (2 * np.abs(lengths[1:] - lengths[0]) + (lengths[1:] > lengths[0])).argmin(axis=0)
        matched = _shared_ngrams(symbols, lengths, _BLEU_ORDERS, pooled=True)[:, 0]
        given = np.maximum(lengths[0] - np.arange(_BLEU_ORDERS)[:, None], 0)
        return np.vstack([lengths[0], lengths[1 + closest, np.arange(len(closest))], matched, given])

    @property
    def signature(self) -> str:
        """The metric's signature as sacrebleu writes it, but for the number of references, which is the gold's."""
        from importlib.metadata import version

        own = f"eff:no,tok:{self._tokenize},smooth:exp" if self._name == "bleu" else "eff:yes,nc:6,nw:0,space:no"
        return f"{self._name}(case:mixed,{own},version:{version('sacrebleu')})"


def _chrf_counts(sides: Sequence[Sequence[str]]) -> Counts:
    """chrF's counts as `[statistic, item]`, against the reference that gives each answer its best score."""
    texts = ["".join(text.split()) for side in sides for text in side]
    symbols = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32).astype(np.int64)
    lengths = np.array(list(map(len, texts))).reshape(len(sides), -1)
    ngrams = np.maximum(lengths - np.arange(_CHRF_ORDERS)[:, None, None], 0)
    given, gold = ngrams[:, :1] * (ngrams[:, 1:] > 0), ngrams[:, 1:]
    counts = np.stack([given, gold, _shared_ngrams(symbols, lengths, _CHRF_ORDERS, pooled=False)], axis=1)
    counts, metric = counts.reshape(-1, *gold.shape[1:]), CORPUS_METRICS["chrf"]
    best = metric(dict(zip(metric.reads, counts.astype(float), strict=True))).argmax(axis=0)
    of_best: Counts = counts[:, best, np.arange(len(best))]
    return of_best


def _shared_ngrams(symbols: Counts, lengths: Counts, orders: int, pooled: bool) -> Counts:
    """How many n-grams each answer shares with its references, as `[order, reference, item]`.

    An n-gram counts no more often than the reference has it. `lengths` is `[side, item]`, where side 0 is the answer,
    and `symbols` holds those texts one after another. If `pooled`, the references count as one, which has each n-gram
    as often as any of them does.
    """
    sides, items = lengths.shape
    text = np.repeat(np.arange(lengths.size), lengths.ravel())
    (side, item), ends = np.divmod(text, items), np.cumsum(lengths.ravel())[text]
    base = int(symbols.max(initial=0)) + 1
    matches = np.zeros((orders, 1 if pooled else sides - 1, items), dtype=np.int64)
    # Each n-gram is numbered by the shorter one that it starts with, and the empty one by its item.
    starts, number = np.arange(len(symbols)), item
    for order in range(orders):
        fits = starts + order < ends[starts]
        starts = starts[fits]
        distinct, number = np.unique(number[fits] * base + symbols[starts + order], return_inverse=True)
        counts = np.bincount(side[starts] * len(distinct) + number, minlength=sides * len(distinct))
        given, wanted = np.split(counts.reshape(sides, -1), [1])
        shared = np.minimum(given, wanted.max(axis=0, keepdims=True) if pooled else wanted)
        owner = np.empty(len(distinct), dtype=np.int64)
        owner[number] = item[starts]
        matches[order] = [np.bincount(owner, each, items) for each in shared]
        # What is not shared cannot start anything that is.
        alive = shared.max(axis=0)[number] > 0
        starts, number = starts[alive], number[alive]
    return matches


def _batches(sizes: Sequence[int], limit: int) -> Iterator[slice]:
    """Runs of items whose sizes add up to about the limit, which bounds the memory that counting takes."""
    start = total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= limit or end == len(sizes):
            yield slice(start, end)
            start, total = end, 0
