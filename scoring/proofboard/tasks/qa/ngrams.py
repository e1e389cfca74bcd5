"""How many n-grams each answer shares with its references, for many items at once."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]


def shared_ngrams(symbols: Counts, lengths: Counts, orders: int, pooled: bool) -> Counts:
    """As `[order, reference, item]`. An n-gram counts no more often than the reference has it.

    `lengths` is `[side, item]`, where side 0 is the answer, and `symbols` holds those texts one after another. If
    `pooled`, the references count as one, which has each n-gram as often as any of them does.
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


def batches(sizes: Sequence[int], limit: int) -> Iterator[slice]:
    """Runs of items whose sizes add up to about the limit, which bounds the memory that counting takes."""
    start = total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= limit or end == len(sizes):
            yield slice(start, end)
            start, total = end, 0
