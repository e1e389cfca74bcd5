"""Reads what an item may bring besides its question: the choices to pick from, and the context to answer from.

Both are fields of `Item` in benchmark.py. They, and a gold's clues, take the shapes that data sets give them.
"""

import string
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from proofboard.board.rows import folded
from proofboard.files.cells import parse_cell
from proofboard.files.fields import Listed, Text, as_list, as_text, one_line
from proofboard.problems import Fault

LETTERS = string.ascii_uppercase


def _choices(value: Any) -> list[str]:
    """The choices' texts, from a list, from {"A": ..., "B": ...}, or from ARC's lists or objects with a `text`."""
    if isinstance(value, str) and value.startswith("{"):
        value = parse_cell(value) or value
    if isinstance(value, dict):
        value = value["text"] if "text" in value else [value[key] for key in sorted(value)]
    texts = [as_text(each.get("text") if isinstance(each, dict) else each) for each in as_list(value)]
    while texts and not texts[-1]:
        texts.pop()
    if len(texts) == 1 or len(texts) > len(LETTERS):
        raise Fault(f"has {len(texts):,} of them", f"Give a list of 2 to {len(LETTERS)} choices.")
    return texts


Choices = Annotated[tuple[str, ...], BeforeValidator(_choices)]


def _clues(value: Any) -> list[str]:
    """The texts of a list, or the `text` of each of its objects, without the blank ones."""
    texts = (each["text"] if isinstance(each, dict) and "text" in each else each for each in as_list(value))
    return list(filter(None, map(as_text, texts)))


Clues = Annotated[tuple[str, ...], BeforeValidator(_clues)]
"""The field `clues` of a gold row: the parts of the context or the documents that give the answer."""


def passage_id(value: Any) -> str:
    """A passage's id as text. A sentence of a titled paragraph, which HotpotQA writes as ["Title", 0], is Title#0."""
    if isinstance(value, list | tuple) and len(value) == 2:
        return f"{one_line(value[0])}#{one_line(value[1])}"
    return one_line(value)


class Paragraph(BaseModel):
    """A paragraph of an item's context, which makes one passage, or one for each of its sentences.

    Other keys are dropped, as they may mark the gold.
    """

    model_config = ConfigDict(extra="ignore", frozen=True, defer_build=True)

    id: Annotated[str, BeforeValidator(passage_id)] = Field("", description="what citations call it")
    title: Text = Field("", description="its title")
    text: Text = Field("", description="its text")
    sentences: Annotated[tuple[Text, ...], Listed] = Field((), description="a list of texts")

    @model_validator(mode="before")
    @classmethod
    def _from_any_shape(cls, value: Any) -> Any:
        """Also takes a plain text, a pair of a title and its text or sentences, and other data sets' keys."""
        if isinstance(value, list) and len(value) == 2:
            return {"title": value[0], "sentences" if isinstance(value[1], list) else "text": value[1]}
        if not isinstance(value, dict):
            return value if isinstance(value, cls) else {"text": value}
        value = folded(value)
        theirs = {"id": value.get("idx"), "text": value.get("paragraph_text") or value.get("content")}
        value = theirs | value
        if not value["text"] and "sentences" not in value:
            raise Fault("has no text", 'Give each passage its "text", or its "sentences".')
        return value


def _context(value: Any) -> Any:
    if isinstance(value, dict) and isinstance(value.get("title"), list):
        # Hugging Face keeps a list of objects as an object of lists.
        value = [dict(zip(value, each, strict=False)) for each in zip(*value.values(), strict=False)]
    if not isinstance(value, list | tuple | dict):
        return as_text(value)
    return tuple(map(Paragraph.model_validate, as_list(value)))


Context = Annotated[str | tuple[Paragraph, ...], BeforeValidator(_context)]


class Passage(NamedTuple):
    """A piece of an item's context that an answer can cite by its id."""

    id: str
    title: str
    text: str


def passages_of(context: str | tuple[Paragraph, ...]) -> Iterator[Passage]:
    """The passages of an item's context.

    A paragraph with no id of its own is named by its position, from 1. A plain text is the passage 1.
    """
    if isinstance(context, str):
        if context:
            yield Passage("1", "", context)
        return
    for position, each in enumerate(context, 1):
        if each.sentences:
            name = each.id or each.title or str(position)
            yield from (Passage(passage_id([name, n]), each.title, text) for n, text in enumerate(each.sentences))
        elif each.text:
            yield Passage(each.id or str(position), each.title, each.text)
