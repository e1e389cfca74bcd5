"""The attribution baselines. Each turns a question and its documents into a prediction's fields."""

import re

from sample.baselines.almanac import UNKNOWN, recall_answer
from sample.baselines.choices import choose
from sample.baselines.hops import best_pair
from sample.baselines.passages import Library, Passage, Place
from sample.baselines.words import terms
from sample.jsonl import Row


def bm25_sentence(question: str, library: Library) -> Row:
    (passage,) = library.search(question, 1)
    return _inline(_span(question, passage), [passage.place])


def comparer(question: str, library: Library) -> Row:
    if compared := choose(question, library):
        return _inline(compared[0].text, [passage.place for passage in compared])
    return bm25_sentence(question, library)


def two_hop(question: str, library: Library) -> Row:
    return _inline(*_read(question, library))


def wrong_place(question: str, library: Library) -> Row:
    answer, places = _read(question, library)
    others = [place for place in library.places if place not in places]
    return _inline(answer, [others[library.places.index(place) % len(others)] for place in places])


def whole_page(question: str, library: Library) -> Row:
    answer, places = _read(question, library)
    return _inline(answer, [Place(place.doc, place.page, (0, 0, 1000, 1000)) for place in places])


def cite_everything(question: str, library: Library) -> Row:
    citations = [{"doc": place.doc, "page": place.page, "box": list(place.box)} for place in library.places]
    return {"answer": _read(question, library)[0], "citations": citations}


def almanac_first(question: str, library: Library) -> Row:
    answer = recall_answer(question)
    if answer == UNKNOWN:
        return bm25_sentence(question, library)
    return _inline(answer, [passage.place for passage in library.search(f"{question} {answer}", 2)])


def almanac_only(question: str, library: Library) -> Row:
    return {"answer": recall_answer(question)}


def _read(question: str, library: Library) -> tuple[str, list[Place]]:
    if compared := choose(question, library):
        return compared[0].text, [passage.place for passage in compared]
    first, second = best_pair(question, library)
    return named_cell(question, first) or _span(question, second), [first.place, second.place]


def _span(question: str, passage: Passage) -> str:
    return named_cell(question, passage) or passage.text


def named_cell(question: str, passage: Passage) -> str | None:
    """The cell of a table row whose column is named just after the question word."""
    focus = re.search(r"(?:[Ww]hich|[Ww]hat(?: is the)?) (\w+)|哪.(.{2,3})", question)
    wanted = set(terms(focus[1] or focus[2])) if focus else set()
    return next((value for name, value in passage.cells if wanted & set(terms(name))), None)


def _inline(answer: str, places: list[Place]) -> Row:
    tags = [
        '<bbox doc="{}" page="{}" x1="{}" y1="{}" x2="{}" y2="{}" />'.format(place.doc, place.page, *place.box)
        for place in dict.fromkeys(places)
    ]
    return {"answer": " ".join([answer, *tags])}
