"""BLEU and chrF, which are computed from counts of n-grams summed over items. They equal sacrebleu's."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from proofboard.tasks.metric import Array, Metric, Sums, ratio
from proofboard.tasks.qa.ngrams import Counts, batches, shared_ngrams

_BLEU_ORDERS, _CHRF_ORDERS, _BETA = 4, 6, 2
_BATCH_CHARACTERS = 40_000


@dataclass(frozen=True, kw_only=True)
class Bleu(Metric):
    @property
    def reads(self) -> Sequence[str]:
        """In sacrebleu's order."""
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
        """In sacrebleu's order."""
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
    """One metric's counts for each item, as sacrebleu defines them. Its tokeniser is used, and NumPy counts."""

    def __init__(self, name: str, tokenize: str) -> None:
        self._name, self._tokenize = name, tokenize

    def counts(self, answers: Sequence[str], accepted: Sequence[tuple[str, ...]]) -> list[dict[str, float]]:
        rows: list[list[float]] = []
        sizes = [len(answer) + len(own) * max(map(len, own)) for answer, own in zip(answers, accepted, strict=True)]
        for part in batches(sizes, _BATCH_CHARACTERS):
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
        words = [self._tokenizer(text.rstrip()).split() for side in sides for text in side]
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        symbols = np.fromiter(map(numbers.__getitem__, itertools.chain.from_iterable(words)), np.int64)
        lengths = np.array(list(map(len, words))).reshape(len(sides), -1)
        # The reference that is closest in length, and of two such the shorter.
        closest = (2 * np.abs(lengths[1:] - lengths[0]) + (lengths[1:] > lengths[0])).argmin(axis=0)
        matched = shared_ngrams(symbols, lengths, _BLEU_ORDERS, pooled=True)[:, 0]
        given = np.maximum(lengths[0] - np.arange(_BLEU_ORDERS)[:, None], 0)
        return np.vstack([lengths[0], lengths[1 + closest, np.arange(len(closest))], matched, given])

    @property
    def signature(self) -> str:
        """As sacrebleu writes it, but for the number of references, which is the gold's."""
        from importlib.metadata import version

        own = f"eff:no,tok:{self._tokenize},smooth:exp" if self._name == "bleu" else "eff:yes,nc:6,nw:0,space:no"
        return f"{self._name}(case:mixed,{own},version:{version('sacrebleu')})"


def _chrf_counts(sides: Sequence[Sequence[str]]) -> Counts:
    """Against the reference that gives each answer its best score."""
    texts = ["".join(text.split()) for side in sides for text in side]
    symbols = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32).astype(np.int64)
    lengths = np.array(list(map(len, texts))).reshape(len(sides), -1)
    ngrams = np.maximum(lengths - np.arange(_CHRF_ORDERS)[:, None, None], 0)
    given, gold = ngrams[:, :1] * (ngrams[:, 1:] > 0), ngrams[:, 1:]
    counts = np.stack([given, gold, shared_ngrams(symbols, lengths, _CHRF_ORDERS, pooled=False)], axis=1)
    counts, metric = counts.reshape(-1, *gold.shape[1:]), CORPUS_METRICS["chrf"]
    best = metric(dict(zip(metric.reads, counts.astype(float), strict=True))).argmax(axis=0)
    of_best: Counts = counts[:, best, np.arange(len(best))]
    return of_best
