"""Reads the citations of a prediction, from the <bbox /> tags in its answer and from its list of `citations`.

It also rewrites those tags. `places.py` compares the cited places with the gold's.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from pydantic import ValidationError

from proofboard.queries import MAX_STATEMENT, Shown
from proofboard.tasks.attribution.rows import AttributionPrediction, Place
from proofboard.tasks.markup import plain

# A whole tag, or as much of one as was written before the output was cut off. Neither form looks past the next "<",
# which keeps the time linear.
_TAG = re.compile(r"<bbox\b(?:[^<>]*>|(?:\s+\w+=[^\s<]*)*)", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"</bbox\s*>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"=\\]*+)"|[\s\\"'“”‘’]*+([^\s\\"'“”‘’/>]*))""")
_GAP = re.compile(r"[ \t]{2,}|\t")
_WORD = re.compile(r"\band\b|[和及]|(\w)")
# Many citations may share one long statement.
_plain = lru_cache(maxsize=1)(plain)
_CORNERS = ("x1", "y1", "x2", "y2")


@dataclass(frozen=True)
class Citation:
    """A cited place, with the statement of the answer that it is to back."""

    statement: str
    place: Place | None
    """The cited place, or None if the tag is malformed."""
    follows: bool = False
    """Whether the citation stands right after the statement. If not, the statement is the whole answer."""

    @property
    def shown(self) -> str:
        """The statement as a judge sees it: of a long one the end, and of a long whole answer the start and the end."""
        text, half = _plain(self.statement), MAX_STATEMENT // 2
        if len(text) > MAX_STATEMENT:
            text = text[-MAX_STATEMENT:] if self.follows else f"{text[: half - 1]}\n{text[-half:]}"
        return Shown.of(text, self.statement)


def without_citations(answer: str) -> str:
    """The answer without its <bbox /> tags."""
    return _GAP.sub(" ", _TAG.sub(" ", _CLOSING_TAG.sub("", answer))).strip()


def _place_of_tag(tag: str) -> Place | None:
    """The place that a tag names. None if it is cut off, gives an attribute two values, or is no valid place."""
    pairs = [(name.lower(), (quoted or bare).strip().rstrip(",;")) for name, quoted, bare in _ATTRIBUTE.findall(tag)]
    values = dict(pairs)
    if len(set(pairs)) > len(values) or not tag.endswith(">"):
        return None
    box = [values.pop(corner, None) for corner in _CORNERS]
    try:
        return Place.model_validate(values | {"box": box})
    except ValidationError:
        return None


def _place_key(place: Place | None) -> object:
    if place is None:
        return None
    return place.doc, place.doc_name, place.page, place.box, place.passage


def _inline_citations(answer: str, whole: str) -> Iterator[tuple[str, Citation]]:
    """Each tag in the answer with its citation, whose statement is the text since the tag before it.

    Tags that stand together back the same statement. Those before any text back `whole`, the answer without its tags.
    """
    answer = _CLOSING_TAG.sub("", answer)
    statement, end, follows = whole, 0, False
    for match in _TAG.finditer(answer):
        before = answer[end : match.start()]
        if any(word[1] for word in _WORD.finditer(before)):
            statement = before.strip().lstrip(".,;:)]。，；：）").strip()
            follows = True
        end = match.end()
        yield match[0], Citation(statement, _place_of_tag(match[0]), follows)


def citations_of(prediction: AttributionPrediction) -> list[Citation]:
    """A prediction's citations in the order given, with its tags before its list, and each place once."""
    whole = without_citations(prediction.answer)
    by_place: dict[object, Citation] = {}
    for tag, citation in _inline_citations(prediction.answer, whole):
        by_place.setdefault(_place_key(citation.place) or tag, citation)
    for place in prediction.citations:
        by_place.setdefault(_place_key(place), Citation(whole, place))
    return list(by_place.values())


def with_numbers(answer: str) -> str:
    """The answer with [1], [2] and so on for its tags, by their positions in `citations_of`."""
    numbers: dict[object, int] = {}

    def number(match: re.Match[str]) -> str:
        return f"[{numbers.setdefault(_place_key(_place_of_tag(match[0])) or match[0], len(numbers) + 1)}]"

    return _TAG.sub(number, _CLOSING_TAG.sub("", answer))


def with_places(prediction: AttributionPrediction, change: Callable[[Place], Place]) -> AttributionPrediction:
    """The prediction with `change` applied to the place of every well-formed citation."""

    def rewrite(match: re.Match[str]) -> str:
        written = _place_of_tag(match[0])
        if written is None:
            return match[0]
        place = change(written)
        if place == written:
            return match[0]
        corners = " ".join(f'{name}="{value!r}"' for name, value in zip(_CORNERS, place.area, strict=True))
        return f'<bbox doc="{place.doc_name or place.doc}" page="{place.page}" {corners} />'

    answer, citations = _TAG.sub(rewrite, prediction.answer), tuple(map(change, prediction.citations))
    return prediction.model_copy(update={"answer": answer, "citations": citations})
