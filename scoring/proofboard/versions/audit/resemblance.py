"""Texts that are nearly the same, found by MinHash without comparing every pair."""

import zlib
from collections.abc import Hashable, Sequence

import numpy as np

NEAR = 0.8
"""The share of their runs of characters that two texts must have in common (Jaccard)."""

_RUN = 4
# A pair at the threshold shares a band with probability 1 - (1 - 0.8 ** 6) ** 24, which is 0.999.
_BANDS, _ROWS = 24, 6
# Texts from one template can fill a band's bucket, so each is held against a few neighbours in it only.
_NEIGHBOURS = 4
_ROUGHLY_NEAR = 0.65


def _runs(text: str) -> set[str]:
    return {text[at : at + _RUN] for at in range(max(len(text) - _RUN + 1, 1))}


def near_pairs(texts: Sequence[str], kinds: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Positions of texts of one kind. Each text is paired with one earlier text at most."""
    factors, offsets = np.random.default_rng(0).integers(2**64, size=(2, _BANDS * _ROWS), dtype=np.uint64)
    signatures = np.empty((len(texts), _BANDS * _ROWS), dtype=np.uint32)
    for signature, text in zip(signatures, texts, strict=True):
        hashes = np.array([zlib.crc32(run.encode()) for run in _runs(text)], dtype=np.uint64)
        signature[:] = ((hashes[:, None] * factors + offsets) >> np.uint64(32)).min(axis=0)
    numbers: dict[Hashable, int] = {}
    kind = np.array([numbers.setdefault(each, len(numbers)) for each in kinds], dtype=np.uint32)

    partners: dict[int, int] = {}
    tried: set[tuple[int, int]] = set()
    for band in np.hsplit(signatures, _BANDS):
        keys = np.column_stack([band, kind])
        order = np.lexsort(keys.T)
        for distance in range(1, _NEIGHBOURS + 1):
            together = (keys[order[:-distance]] == keys[order[distance:]]).all(axis=1)
            earlier, later = order[:-distance][together], order[distance:][together]
            likely = (signatures[earlier] == signatures[later]).mean(axis=1) >= _ROUGHLY_NEAR
            for a, b in zip(earlier[likely].tolist(), later[likely].tolist(), strict=True):
                if b not in partners and (a, b) not in tried:
                    tried.add((a, b))
                    ours, theirs = _runs(texts[a]), _runs(texts[b])
                    if len(ours & theirs) >= NEAR * len(ours | theirs):
                        partners[b] = a
    return sorted((a, b) for b, a in partners.items())
