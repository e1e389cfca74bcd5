"""The attribution task's options, gold and predictions."""

from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from proofboard.board.fields import FilledText, Listed, Strict, Text, as_list
from proofboard.board.rows import ANSWER_SPELLINGS, ID_SPELLINGS, Prediction, Row, folded
from proofboard.board.settings import Fraction
from proofboard.problems import Fault, quoted
from proofboard.queries import Box

_SPELLINGS = {"document": "doc", "bbox": "box"}
_PLAIN_KEYS = {"doc", "page", "box", "crucial", "text"}


def _four_numbers(value: Any) -> list[Any]:
    numbers = as_list(value)
    if len(numbers) != 4 or bool in map(type, numbers):
        raise Fault(f"{quoted(value)} is not four numbers", "Write [x1, y1, x2, y2], with a point for decimals.")
    return numbers


class AttributionOptions(Strict):
    relevance: bool = Field(True, description="true, or false to score without the documents, on recall alone")
    max_citations: int = Field(20, ge=1, description="how many of an answer's first citations count")
    min_precision: Fraction = Field(0.2, description="the precision, from 0 to 1, below which recall earns no SAA")


class Place(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    doc: int = Field(1, description="the document's position in the item's list, from 1")
    page: int = Field(description="the page's number, from 1")
    box: Annotated[Box, BeforeValidator(_four_numbers)] = Field(description="[x1, y1, x2, y2], from 0 to 1000")

    @model_validator(mode="before")
    @classmethod
    def _spellings(cls, value: Any) -> Any:
        # An overlooked "Doc" or "document" would quietly mean document 1.
        if not isinstance(value, dict) or value.keys() <= _PLAIN_KEYS:
            return value
        return {_SPELLINGS.get(key, key): each for key, each in folded(value).items()}


class Evidence(Place):
    model_config = ConfigDict(extra="forbid")

    crucial: bool = Field(True, description="true if the answer cannot be had without this box")
    text: Text = Field("", description="what the box says, for matching against probes")


class AttributionGold(Row):
    answer: FilledText = Field(description="the gold answer")
    evidence: Annotated[tuple[Evidence, ...], Listed] = Field(description="a list of {doc, page, box, crucial}")


class AttributionPrediction(Prediction):
    spellings: ClassVar = {"id": ID_SPELLINGS, "answer": ANSWER_SPELLINGS}

    answer: Text = Field(description="the answer, or null for none")
    citations: Annotated[tuple[Place, ...], Listed] = Field((), description="a list of {doc, page, box}")

    @property
    def answered(self) -> bool:
        return bool(self.answer or self.citations)
