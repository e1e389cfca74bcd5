"""How much of the gold evidence some pieces of text hold, under a similarity."""

from collections.abc import Sequence
from dataclasses import dataclass

from proofboard.observers.contract import Replies
from proofboard.queries import Observation, Query, SufficiencyQuery
from proofboard.source_code import code_digest

_CODE = code_digest(["observers/meteor.py", "observers/sufficiency.py"])


@dataclass(frozen=True)
class MeteorSufficiency:
    """The best one-to-one matching of pieces to gold pieces, summed and divided by the number of gold pieces."""

    name: str
    summary = "Counts the words that two texts share, and how far they keep their order."
    free = True

    @property
    def identity(self) -> str:
        return f"{self.name}.{_CODE}"

    def observe(self, queries: Sequence[Query]) -> Replies:
        from scipy.optimize import linear_sum_assignment

        from proofboard.observers import meteor

        words = meteor.treebank_words if self.name == "meteor-treebank" else meteor.wordpunct_words
        synonyms = None if self.name == "meteor-stem" else meteor.wordnet_synonyms()
        for query in queries:
            assert isinstance(query, SufficiencyQuery)
            gold = [words(piece) for piece in query.gold]
            table = [[meteor.meteor(aim, piece, synonyms) for aim in gold] for piece in map(words, query.pieces)]
            rows, columns = linear_sum_assignment(table, maximize=True)
            total = sum(table[row][column] for row, column in zip(rows, columns, strict=True))
            yield query, Observation(total / len(gold))
