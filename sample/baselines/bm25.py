"""Okapi BM25 over a handful of texts."""

import math
from collections import Counter
from collections.abc import Iterable

from sample.baselines.words import terms

K1, B = 1.2, 0.75


class Index:
    def __init__(self, texts: Iterable[str]) -> None:
        self.counts = [Counter(terms(text)) for text in texts]
        self._holding = Counter(term for counts in self.counts for term in counts)
        self._mean_length = sum(counts.total() for counts in self.counts) / len(self.counts)

    def weight(self, query: Iterable[str]) -> float:
        """The summed inverse document frequency of the distinct terms."""
        total = len(self.counts)
        return math.fsum(math.log((total + 1) / (self._holding[term] + 0.5)) for term in set(query))

    def scores(self, query: Iterable[str]) -> list[float]:
        weights = {term: self.weight([term]) for term in query}
        scores = []
        for counts in self.counts:
            damping = K1 * (1 - B + B * counts.total() / self._mean_length)
            parts = (w * counts[t] * (K1 + 1) / (counts[t] + damping) for t, w in weights.items() if t in counts)
            # Rounded so that ties, and hence the committed predictions, do not depend on the platform's logarithm.
            scores.append(round(math.fsum(parts), 9))
        return scores

    def ranked(self, query: Iterable[str]) -> list[int]:
        """Positions of the texts, best first; ties keep their order."""
        scores = self.scores(query)
        return sorted(range(len(scores)), key=lambda position: -scores[position])

    def coverage(self, query: Iterable[str], positions: Iterable[int]) -> float:
        """The share of the query's weight that these texts hold between them."""
        wanted = set(query)
        held = {term for position in positions for term in self.counts[position]}
        return round(self.weight(wanted & held) / self.weight(wanted), 9) if wanted else 0.0
