"""Measures how much of an answer is pasted from the item's documents or context.

A judge that only matches words cannot tell pasting from answering, so the rubric task scales its score by `credit`.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice

from proofboard.board.benchmark import Item
from proofboard.board.context import passages_of
from proofboard.board.documents.document import Document, ListedDocument
from proofboard.tasks.keywords import is_han, weight, words_of

FREE_WORDS = 60
"""How many key words an answer may quote at no cost, which is about five sentences."""
_SHORTEST_WORD, _RUN, _STRETCH = 4, 4, 8
_ANCHORS, _MOST_TRIED = 3, 50
"""Only the places of the rarest words are looked at, so that the time does not grow with the source."""


class _Index(dict[str, set[int]]):
    """For each key word of a text, the short stretches that hold it. A cache knows it by its identity."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def credit(answer: str, item: Item, documents: Iterable[Document], own: str = "") -> float:
    """The share of its score that an answer keeps: 1 up to `FREE_WORDS` pasted key words, and a half at twice as many.

    What the answer has in common with `own`, the gold, does not count as pasted.
    """
    words = _key_words(answer)
    if len(words) <= FREE_WORDS:
        return 1.0
    # A document that a manifest lists may not be on this machine, and a score must not depend on that.
    local = [each for each in documents if not (each.is_image or isinstance(each, ListedDocument))]
    sources = [_document_index(each, each.checksum) for each in local]
    sources.append(_index("\n".join(passage.text for passage in passages_of(item.context))))
    pasted: set[int] = set()
    for start, word in enumerate(words):
        least = round(_RUN / weight(word))
        window = frozenset(words[start : start + 2 * least])
        for source in filter(None, sources):
            run = _words_close_together(source, window, least)
            if len(run) >= least and not _words_close_together(_index(own), run, len(run)) >= run:
                pasted.update(at for at in range(start, min(start + 2 * least, len(words))) if words[at] in run)
    return FREE_WORDS / max(sum(weight(words[at]) for at in pasted), FREE_WORDS)


def _key_words(text: str) -> list[str]:
    """The words of a text without the small ones, so that an answer hides nothing by dropping those."""
    return [word for word in words_of(text) if len(word) >= _SHORTEST_WORD or not word.isalpha() or is_han(word)]


# An entry that pastes tends to paste the same for many items.
@lru_cache(maxsize=1 << 15)
def _words_close_together(index: _Index, words: frozenset[str], least: int) -> frozenset[str]:
    """The largest set of the words that stand close together in the indexed text, if it has `least` of them at all.

    They may be in any order, and have anything between them.
    """
    known = sorted((len(index[word]), word) for word in words if word in index)
    if len(known) < least:
        return frozenset()
    tried = set(chain.from_iterable(islice(index[word], _MOST_TRIED) for _, word in known[:_ANCHORS]))
    counts = Counter(chain.from_iterable(index[word] & tried for _, word in known))
    best = max(sorted(counts), key=counts.__getitem__)
    return frozenset(word for _, word in known if best in index[word])


@lru_cache(maxsize=32)
def _index(text: str) -> _Index:
    index = _Index()
    position = 0.0
    for word in _key_words(text):
        position += weight(word)
        stretch = int(position // _STRETCH)
        index.setdefault(word, set()).update((stretch, stretch + 1))
    return index


@lru_cache(maxsize=32)
def _document_index(document: Document, checksum: str) -> _Index:
    """The index of a document's text. `checksum` is there so that the cache misses when the file has changed."""
    return _index(document.text())
