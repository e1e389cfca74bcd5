"""The names by which settings choose a text similarity."""

from typing import Annotated, Literal

from proofboard.board.fields import Keyword

Similarity = Annotated[Literal["meteor", "meteor-treebank", "meteor-stem"], Keyword]


def family(similarity: str) -> str:
    """Similarities of one family differ only in detail, so a split made by one is biased for all of them."""
    return similarity.partition("-")[0]
