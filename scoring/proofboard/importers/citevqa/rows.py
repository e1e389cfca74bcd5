"""The types of CiteVQA's own rows, whose field names may be in any case.

CiteVQA.json has a `Question` in each row, with an `Element` for each box of its evidence. pdf_source.csv has a `Pdf` in
each row.
"""

from pathlib import PureWindowsPath
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from proofboard.board.rows import folded
from proofboard.files.fields import FilledText, Keyword, Line, Listed, Text, as_text
from proofboard.files.records import SourceRow
from proofboard.files.validation import faults
from proofboard.problems import Problem, some
from proofboard.queries import Box

NECESSARY = "necessary"


def _track_id(path: str) -> str:
    # A Windows path takes both kinds of slash.
    name = PureWindowsPath(path).name
    return name[:-4] if name.lower().endswith(".pdf") else name


def _text_or_none(value: Any) -> Any:
    return as_text(value) or None


_TrackId = Annotated[Text, AfterValidator(_track_id)]
_Count = Annotated[int | None, BeforeValidator(_text_or_none)]


class _Theirs(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return folded(value) if isinstance(value, dict) else value


class Element(_Theirs):
    type: Annotated[str, Keyword] = ""
    content: Text = ""
    bbox: Annotated[Box, Listed] = Field(description="four numbers from 0 to 1000")
    source_pdf_name: _TrackId = ""
    source_page_id: int = Field(description="the page's number")
    source_doc_index: _Count = None
    necessity: Annotated[str, Keyword] = ""


class Question(_Theirs):
    index: Line = Field(description="the question's id")
    question: FilledText = Field(description="the question")
    standard_answer: FilledText = Field(description="the gold answer")
    question_type: Text = ""
    dataset_type: Text = ""
    language: Text = ""
    pdf_source: Annotated[tuple[_TrackId, ...], Listed] = Field(min_length=1, description="a list of paths of PDFs")
    evidence: Annotated[tuple[Element, ...], Listed] = Field(description="a list of boxes")


class Pdf(_Theirs):
    track_id: Line = Field(description="the PDF's name, without .pdf")
    url: Text = Field(description="the PDF's address")
    language_label: Text = Field(description="its language")
    domain_label_en: Text = Field(description="its domain")
    sub_domain_label_en: Text = Field(description="its sub-domain")
    content_length: _Count = None
    page_count: _Count = None


TheirsT = TypeVar("TheirsT", bound=_Theirs)


def absent_columns(rows: list[SourceRow], model: type[_Theirs]) -> list[Problem]:
    """A problem for each required field that no row has: one for the file, in place of one for each row."""
    present = {key for row in rows for key in folded(row.values)}
    fix = f"Check that this is CiteVQA's file. It has {some(sorted(present), 12)}."
    return [
        Problem("no row has this field", fix, rows[0].path, None, name)
        for name, info in model.model_fields.items()
        if rows and info.is_required() and name not in present
    ]


def parse_row(row: SourceRow, model: type[TheirsT], problems: list[Problem]) -> TheirsT | None:
    """Validates a row as `model`. If it is faulty, adds its problems to `problems` and returns None."""
    try:
        return model.model_validate(row.values)
    except ValidationError as error:
        problems += [row.problem(fault) for _, fault in faults(error, model)]
        return None
