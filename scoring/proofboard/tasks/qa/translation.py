"""BLEU and chrF, which are computed from counts of n-grams summed over items. sacrebleu does the counting."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from proofboard.tasks.metric import Array, Metric, Sums, ratio

_BLEU_ORDERS, _CHRF_ORDERS, _BETA = 4, 6, 2
_KEPT_ITEMS = 5_000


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


class Counting:
    """One metric's counts for an item. The references' n-grams are kept for the next entry."""

    def __init__(self, name: str, tokenize: str) -> None:
        self._name, self._tokenize = name, tokenize
        self._references: dict[tuple[str, ...], Any] = {}

    @cached_property
    def _scorer(self) -> Any:
        from sacrebleu.metrics.bleu import BLEU
        from sacrebleu.metrics.chrf import CHRF

        return BLEU(tokenize=self._tokenize) if self._name == "bleu" else CHRF()

    def counts(self, answer: str, accepted: tuple[str, ...]) -> dict[str, float]:
        # sacrebleu has no public way to the counts of chrF. A test holds these to its corpus scores.
        scorer = self._scorer
        if (references := self._references.get(accepted)) is None:
            references = scorer._extract_reference_info(list(map(scorer._preprocess_segment, accepted)))
            if len(self._references) < _KEPT_ITEMS:
                self._references[accepted] = references
        found = scorer._compute_segment_statistics(scorer._preprocess_segment(answer), references)
        return dict(zip(CORPUS_METRICS[self._name].reads, found, strict=True))

    @property
    def signature(self) -> str:
        """As sacrebleu writes it, but for the number of references, which is the gold's."""
        from importlib.metadata import version

        own = f"eff:no,tok:{self._tokenize},smooth:exp" if self._name == "bleu" else "eff:yes,nc:6,nw:0,space:no"
        return f"{self._name}(case:mixed,{own},version:{version('sacrebleu')})"
