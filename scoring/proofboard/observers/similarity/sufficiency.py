"""Computes sufficiency: how much of the gold evidence some pieces of text hold, under a similarity.

The observer for METEOR is here too, and those for embeddings are in embedding_local.py and embedding_endpoint.py.
"""

from collections.abc import Iterable, Sequence

from proofboard.observers.contract import Observer, Replies
from proofboard.queries import Observation, Query, SufficiencyQuery
from proofboard.source_code import code_digest

_CODE = code_digest(f"observers/similarity/{name}.py" for name in ("meteor", "sufficiency", "wordnet"))


def sufficiency(table: Sequence[Sequence[float]]) -> Observation:
    """Scores the best one-to-one matching of pieces with gold pieces, divided by the number of gold pieces.

    `table` has a row of similarities for each piece, and a column for each gold piece.
    """
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(table, maximize=True)
    return Observation(
        sum(table[row][column] for row, column in zip(rows.tolist(), columns.tolist(), strict=True)) / len(table[0])
    )


class MeteorSufficiency(Observer):
    """Sufficiency by METEOR. "meteor-stem" takes no synonyms, and "meteor-treebank" splits words another way."""

    def __init__(self, name: str) -> None:
        self.name, self.identity = name, f"{name}.{_CODE}"

    def observe(self, queries: Iterable[Query]) -> Replies:
        from proofboard.observers.similarity import meteor, wordnet

        words = meteor.treebank_words if self.name == "meteor-treebank" else meteor.wordpunct_words
        synonyms = meteor.no_synonyms if self.name == "meteor-stem" else wordnet.wordnet_synonyms()
        for query in queries:
            assert isinstance(query, SufficiencyQuery)
            gold, pieces = meteor.gold_words(words, tuple(query.gold)), list(map(words, query.pieces))
            yield query, sufficiency(meteor.meteor_table(gold, pieces, synonyms))
