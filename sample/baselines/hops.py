"""Finds the two passages that best answer a question together."""

from sample.baselines.passages import Library, Passage
from sample.baselines.words import terms

BEAM = 6
BRIDGE = 0.6


def best_pair(question: str, library: Library) -> tuple[Passage, Passage]:
    """Two passages from different blocks that cover the question and share words which it does not have."""
    index, asked = library.index, set(terms(question))
    direct = index.scores(asked)
    candidates = []
    for first in index.ranked(asked)[:BEAM]:
        held = set(index.counts[first])
        missing, bridge = index.scores(asked - held), index.scores(held - asked)
        for second, passage in enumerate(library.passages):
            if passage.place != library.passages[first].place and bridge[second]:
                candidates.append((direct[first] + missing[second] + BRIDGE * bridge[second], first, second))
    # In a short text no two blocks may be linked, and then the best passage stands for both.
    alone = index.ranked(asked)[0]
    _, first, second = max(candidates, key=lambda candidate: candidate[0], default=(0, alone, alone))
    return library.passages[first], library.passages[second]
