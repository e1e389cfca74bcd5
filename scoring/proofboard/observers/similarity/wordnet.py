"""Finds a word's synonyms in WordNet, as NLTK's METEOR does."""

import io
import warnings
from collections.abc import Callable
from functools import cache, cached_property
from zipfile import BadZipFile

from nltk.corpus.reader import WordNetCorpusReader
from nltk.corpus.util import LazyCorpusLoader

from proofboard.observers.similarity.wordnet_absence import wordnet_problem
from proofboard.problems import InputError

_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


class _WordsOnlyReader(WordNetCorpusReader):  # type: ignore[misc]
    """NLTK's reader, at a third of the cost: a synset is only the list of its words."""

    def map_wn(self, version: str = "") -> None:
        """Does nothing, as only other languages need this map."""

    def open(self, file: str) -> io.TextIOWrapper:
        """Opens one of WordNet's files as text. NLTK's own stream is slower, as it decodes in Python."""
        return io.TextIOWrapper(self.abspath(file).open(), "utf-8", newline="")

    @cached_property
    def _synsets(self) -> dict[str, bytes]:
        return {part: self.abspath(f"data.{name}").open().read() for part, name in _PARTS_OF_SPEECH.items()}

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> list[str]:
        """Reads a synset's words.

        By wndb(5), the fourth field counts the words, each has an id after it, and an adjective may end in (p).
        """
        data = self._synsets[pos]
        fields = data[offset : data.index(b"|", offset)].decode().split()
        return [word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]


@cache
def wordnet_synonyms() -> Callable[[str], frozenset[str]]:
    """Loads WordNet, and returns a function from a word to its one-word synonyms."""
    try:
        with warnings.catch_warnings(action="ignore"):
            wordnet = LazyCorpusLoader("wordnet", _WordsOnlyReader, None)
            wordnet.ensure_loaded()
    except (LookupError, OSError, BadZipFile) as error:
        raise InputError(wordnet_problem(error)) from None

    @cache
    def synonyms(word: str) -> frozenset[str]:
        return frozenset(name for names in wordnet.synsets(word) for name in names if "_" not in name and name != word)

    return synonyms
