"""The attribution task's options, the rows of its gold and predictions, and the spellings in which a place is read.

Citations that are written as tags in an answer are read in `citations.py`.
"""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from proofboard.board.context import Clues, passage_id
from proofboard.board.rows import ANSWER_SPELLINGS, ID_SPELLINGS, Prediction, Row, folded
from proofboard.board.settings import Fraction
from proofboard.files.fields import Listed, Strict, Text, as_list, as_text, is_unset
from proofboard.problems import Fault, quoted, suggestion
from proofboard.queries import Box
from proofboard.tasks.answers.qa_metrics import QA_METRICS
from proofboard.tasks.answers.rows import Accepted, AnswerOptions

PAGE_SIZE = 1000
Kind = Literal["box", "page", "passage"]

_SPELLINGS = {"document": "doc", "bbox": "box", "passage_id": "passage"}
_OF_A_DOCUMENT = re.compile(
    r"(?:source_?)?(?:doc|document|file|pdf|source|src)_?(?:id|idx|index|n|no|num|number|name|path)?"
)
_WHOLE = re.compile(r"0|[1-9][0-9]{0,8}")
_PLAIN_KEYS = {"doc", "page", "box", "passage", "crucial", "text"}


def _four_numbers(value: Any) -> list[Any] | None:
    if value is None:
        return None
    numbers = as_list(value)
    if len(numbers) != 4 or any(isinstance(each, bool) for each in numbers):
        raise Fault(f"{quoted(value)} is not four numbers", "Write [x1, y1, x2, y2], with a point for decimals.")
    return numbers


def _answer_metric(value: Any) -> str:
    name = as_text(value).lower()
    if name and name not in QA_METRICS:
        raise Fault(f"{quoted(name)} is not a metric of one answer", suggestion(name, QA_METRICS))
    return name


class _OwnOptions(Strict):
    answer_metric: Annotated[str, BeforeValidator(_answer_metric)] = Field(
        "", exclude_if=is_unset, description="a metric of qa that grades the answer; by default, the judges do"
    )
    relevance: bool = Field(
        True,
        description="true to have each cited box or page judged, or false to score on recall alone; "
        "by default, true but with an answer_metric",
    )
    max_citations: int = Field(
        20, ge=1, description="how many of an answer's first citations count; by default, 20, or all of its passages"
    )
    min_precision: Fraction = Field(0.2, description="the precision, from 0 to 1, below which recall earns no SAA")
    places: Annotated[tuple[Kind, ...], Listed] = Field(
        (), exclude_if=is_unset, description="the kinds of evidence; by default, those in the gold"
    )


class AttributionOptions(AnswerOptions, _OwnOptions):
    @model_validator(mode="before")
    @classmethod
    def _default_relevance(cls, values: Any) -> Any:
        """Turns `relevance` off by default where a metric grades the answers, so that no judge is needed unasked."""
        if isinstance(values, dict) and values.get("answer_metric"):
            return {"relevance": False} | values
        return values


class Place(BaseModel):
    """A box on a page, a whole page, or a passage."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    doc: int = Field(1, description="the document's position in the item's list, from 1")
    page: int | None = Field(None, description="the page's number, from 1")
    box: Annotated[Box | None, BeforeValidator(_four_numbers)] = Field(
        None, description="[x1, y1, x2, y2], from 0 to 1000"
    )
    passage: Annotated[str, BeforeValidator(passage_id)] = Field(
        "", exclude_if=is_unset, description="the id of a passage"
    )
    doc_name: str = Field("", exclude_if=is_unset, description="the document's name, in place of its position")
    unread: str = Field("", exclude=True, description="a key that was not read, in a citation with no document")

    @model_validator(mode="before")
    @classmethod
    def _spellings(cls, value: Any) -> Any:
        """Reads a place in any of its spellings.

        A number alone is a page. A text, or a title with a sentence's index, is a passage.
        """
        if isinstance(value, str | int | float | list | tuple) and not isinstance(value, bool):
            is_page = isinstance(value, int | float) or (isinstance(value, str) and _WHOLE.fullmatch(value))
            return {"page" if is_page else "passage": value}
        if not isinstance(value, dict):
            return value
        # An overlooked "Doc" or "document" would quietly mean document 1, and an overlooked "rect" the whole page.
        value = _with_document({_SPELLINGS.get(key, key): each for key, each in folded(value).items()}, cls is Place)
        if cls is Place and value.get("page") is not None:
            # Beside a page, a system's "passage" is the text that it quotes.
            value.pop("passage", None)
        if "box" not in value:
            for key, each in value.items():
                if _is_like_a_box(key, each):
                    raise Fault(f"has {quoted(key)}, and no box", 'Give "box" as [x1, y1, x2, y2].')
        return value

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        fix = 'Give "page" and "box", "page" alone, or "passage" alone.'
        if self.page is not None and self.passage:
            raise Fault("has both a page and a passage", fix)
        if self.page is None and (self.box or not self.passage):
            raise Fault("has no page", fix)
        return self

    @property
    def kind(self) -> Kind:
        if self.passage:
            return "passage"
        return "box" if self.box else "page"

    @property
    def area(self) -> Box:
        """The box that the place covers, which for a page is all of it."""
        return self.box or (0, 0, PAGE_SIZE, PAGE_SIZE)


def _with_document(values: dict[str, Any], is_cited: bool) -> dict[str, Any]:
    """A place's values, with its document read from `doc` or else from a key that speaks of a document.

    That key gives the document's position or, in a citation, its name. A citation with no such key has any key that was
    not read noted in `unread`.
    """
    keys = sorted((key for key in values if _OF_A_DOCUMENT.fullmatch(key)), key=lambda key: (key != "doc", key))
    given = [
        values[key] for key in keys if key == "doc" or (type(values[key]) in (int, float, str) and values[key] != "")
    ]
    others = {key: each for key, each in values.items() if key not in keys}
    names = [each.strip() for each in given if _is_name(each)]
    if not is_cited:
        return others | {"doc": given[0]} if given else values
    if names and ("doc" not in values or _is_name(values["doc"])):
        return others | {"doc_name": names[0]}
    if given:
        return others | {"doc": given[0]}
    return others | {"unread": min(others.keys() - _PLAIN_KEYS, default="")}


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and not re.fullmatch(r"[-+\d.\s]*", value)


def _is_like_a_box(key: str, value: Any) -> bool:
    return key in ("x1", "x", "left") or (isinstance(value, list | dict) and len(value) == 4)


def _single_places(value: Any) -> list[Any]:
    """The value as a list of single places. One object may list several pages with their boxes, or several passages."""
    places: list[Any] = []
    for each in as_list(value):
        given = each if isinstance(each, dict) else {}
        pages, boxes, passages = (_list_if_written(given.get(key)) for key in ("page", "box", "passage"))
        if isinstance(pages, list):
            if boxes is not None and not (isinstance(boxes, list) and len(boxes) == len(pages)):
                raise Fault("has a list of pages, and not as many boxes", "Give one box, or one list of them, a page.")
            own = [given | {"page": page} | ({"box": boxes[n]} if boxes else {}) for n, page in enumerate(pages)]
            places += [one for on_page in own for one in _one_per_box(on_page)]
        elif isinstance(passages, list) and not _is_sentence_reference(passages):
            places += [given | {"passage": passage} for passage in passages]
        else:
            places += _one_per_box(each) if given else [each]
    return as_list(places)


def _list_if_written(value: Any) -> Any:
    return as_list(value) if isinstance(value, str) and value.startswith("[") else value


def _is_sentence_reference(value: list[Any]) -> bool:
    """Whether a list is a title with a sentence's index, as `["Title", 0]`, and so one passage."""
    return len(value) == 2 and isinstance(value[0], str) and isinstance(value[1], int)


def _one_per_box(place: dict[str, Any]) -> list[dict[str, Any]]:
    boxes = _list_if_written(place.get("box"))
    is_several = isinstance(boxes, list) and boxes and all(isinstance(box, list | tuple) for box in boxes)
    return [place | {"box": box} for box in boxes] if is_several else [place]


class Evidence(Place):
    """A place in the gold that proves the answer."""

    model_config = ConfigDict(extra="forbid")

    crucial: bool = Field(True, description="true if the answer cannot be had without this place")
    text: Text = Field("", description="what the place says, for matching against probes")


_PLACES = "a list of {doc, page, box}, {doc, page} or {passage}"


class AttributionGold(Row):
    answer: Accepted = Field(description="the gold answer, or a list of accepted ones")
    evidence: Annotated[tuple[Evidence, ...], BeforeValidator(_single_places)] = Field(
        description=f"{_PLACES}, which is empty if the question is unanswerable"
    )
    clues: Clues = Field(
        (), exclude_if=is_unset, description="a list of texts that the gates show in place of the evidence"
    )


class AttributionPrediction(Prediction):
    spellings: ClassVar = {
        "id": ID_SPELLINGS,
        "answer": ANSWER_SPELLINGS,
        # The names of a system's own output win over `citations`, which in some files is the gold's.
        "citations": (
            *(f"{whose}_{what}" for what in ("citations", "sp", "pages") for whose in ("pred", "predicted", "model")),
            *("citations", "sp", "cited_pages"),
        ),
    }

    answer: Text = Field(description="the answer, or null for none")
    citations: Annotated[tuple[Place, ...], BeforeValidator(_single_places)] = Field((), description=_PLACES)

    @property
    def answered(self) -> bool:
        return bool(self.answer or self.citations)
