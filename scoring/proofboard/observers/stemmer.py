"""Gives NLTK's Porter stemmer, for METEOR and the lexical judge. Import it before any other part of NLTK."""

import sys
from collections.abc import Callable
from functools import lru_cache

from proofboard import workers

# NLTK does without these, which take most of a second to import. A program of the user's own may want NLTK with them.
_HIDDEN = [name for name in ("scipy.stats", "sklearn") if workers.is_command_line and name not in sys.modules]
sys.modules.update(dict.fromkeys(_HIDDEN))  # type: ignore[arg-type]
try:
    from nltk.stem.porter import PorterStemmer
finally:
    for _name in _HIDDEN:
        del sys.modules[_name]

stem: Callable[[str], str] = lru_cache(maxsize=1 << 18)(PorterStemmer().stem)
