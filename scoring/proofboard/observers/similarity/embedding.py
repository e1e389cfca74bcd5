"""Computes sufficiency from the cosine similarity of embeddings.

The vectors are made in embedding_local.py or embedding_endpoint.py.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from proofboard.observers.similarity.sufficiency import sufficiency
from proofboard.problems import ReplyError
from proofboard.queries import Observation, Query, SufficiencyQuery

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

SOURCES = ("observers/similarity/embedding.py", "observers/similarity/sufficiency.py")
"""The files whose code turns vectors into a score."""


def texts_of(query: Query) -> list[str]:
    """Each text that the query needs a vector for, once."""
    assert isinstance(query, SufficiencyQuery)
    return sorted({*query.gold, *query.pieces})


def cosine_sufficiency(query: Query, vectors: Mapping[str, "ArrayLike"], model: str) -> Observation:
    """Scores a query from its texts' vectors. The similarity of two texts is their cosine, or 0 if that is less."""
    import numpy as np

    assert isinstance(query, SufficiencyQuery)
    rows = np.array([vectors[text] for text in query.pieces + query.gold], dtype=np.float64)
    with np.errstate(over="ignore"):
        lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    if not (np.isfinite(lengths).all() and lengths.all()):
        raise ReplyError("a vector is zero or not finite")
    pieces, gold = np.split(rows / lengths, [len(query.pieces)])
    # The matching pairs all it can, so a negative value would make an extra piece cost more than a missing one.
    table = np.clip(pieces @ gold.T, 0, 1)
    return Observation(sufficiency(table.tolist()).score, model=model)
