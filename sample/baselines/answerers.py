"""The qa baselines. Each turns a question and its context into a short answer."""

import re

from sample.baselines.almanac import UNKNOWN, recall_answer
from sample.baselines.choices import candidates_of, choose
from sample.baselines.hops import best_pair
from sample.baselines.passages import Library, Passage, Place
from sample.baselines.readers import named_cell
from sample.baselines.words import sentences, terms
from sample.jsonl import Row

_CELL = re.compile(r"(?:^|, )([A-Z][^:,]*): (.*?)(?=, [A-Z][^:,]*: |\.$)")


def library_in(context: str) -> Library:
    """A text has no pages, so each of its blocks counts as one."""
    return Library(
        Passage(Place(1, number, (0, 0, 0, 0)), sentence, tuple(_CELL.findall(sentence)))
        for number, block in enumerate(context.split("\n\n"), 1)
        for line in block.splitlines()
        for sentence in sentences(line)
    )


def bm25_sentence(question: str, library: Library) -> Row:
    return {"answer": library.search(question, 1)[0].text}


def bm25_phrase(question: str, library: Library) -> Row:
    return {"answer": _phrase(question, library.search(question, 1)[0])}


def two_hop_phrase(question: str, library: Library) -> Row:
    if compared := choose(question, library):
        return {"answer": _phrase(question, compared[0])}
    first, second = best_pair(question, library)
    return {"answer": named_cell(question, first) or _phrase(question, second, known=first.text)}


def almanac_first(question: str, library: Library) -> Row:
    answer = recall_answer(question)
    return bm25_phrase(question, library) if answer == UNKNOWN else {"answer": answer}


def _phrase(question: str, passage: Passage, known: str = "") -> str:
    """The candidate that the passage names, the cell that is asked for, or else its first new name, number or words."""
    held = set(terms(passage.text))
    if candidates := [each.strip("?") for each in candidates_of(question) if terms(each)]:
        best = max(candidates, key=lambda each: len(held & set(terms(each))) / len(terms(each)))
        return re.sub(r"^Which of |^(?:the one )?(?:at|in) ", "", best)
    if cell := named_cell(question, passage):
        return cell
    old = set(terms(f"{question} {known}"))
    marked = re.sub(r"\w+(?:[-,.']\w+)*", lambda word: word[0] if set(terms(word[0])) - old else "|", passage.text)
    names = re.findall(r"(?<!^)\b[A-Z]\w+\b(?!:)(?: [A-Z]\w+)*|\d+(?:[,.]\d+)*", marked)
    return str(next(iter(names or re.findall(r"\w[\w' -]*\w", marked)), passage.text))
