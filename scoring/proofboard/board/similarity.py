"""The names by which settings choose a text similarity. observers/similarity/ computes them."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from proofboard.files.fields import as_text
from proofboard.problems import Fault, quoted, suggestion

METEORS = ("meteor", "meteor-treebank", "meteor-stem")
EMBEDDING = "embedding:"


def _similarity(value: Any) -> str:
    name = as_text(value)
    if name.lower() in METEORS:
        return name.lower()
    if name.lower().startswith(EMBEDDING) and (model := name[len(EMBEDDING) :].strip()):
        return EMBEDDING + model
    raise Fault(f"{quoted(name)} is not a similarity", suggestion(name, [*METEORS, EMBEDDING + "MODEL"]))


Similarity = Annotated[str, BeforeValidator(_similarity)]


def family_of(similarity: str) -> str:
    """The family of a similarity: "meteor" or "embedding".

    Those of one family differ only in detail, so a split made by one is biased for all of them.
    """
    return "meteor" if similarity in METEORS else similarity.partition(":")[0]
