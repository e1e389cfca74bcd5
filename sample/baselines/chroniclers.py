"""The programs that answer a question from one long text."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sample.baselines.almanac import UNKNOWN, recall
from sample.baselines.bm25 import Index
from sample.baselines.words import sentences, terms
from sample.jsonl import Row

SENTENCES = 4
WINDOW = 4_000
BRIDGE = 0.5
RARE = 3
"""A word links two sentences only if no more than this many hold it."""


@dataclass(frozen=True)
class Chronicle:
    paragraphs: tuple[str, ...]


@cache
def chronicle_of(paths: tuple[Path, ...]) -> Chronicle:
    blocks = [block for path in paths for block in path.read_text(encoding="utf-8").strip().split("\n\n")]
    return Chronicle(tuple(block for block in blocks if not block.startswith(("#", "*"))))


def bm25_sentences(question: str, chronicle: Chronicle) -> Row:
    texts, index = _sentences(chronicle)
    return {"answer": " ".join(texts[n] for n in index.ranked(terms(question))[:SENTENCES])}


def multi_hop(question: str, chronicle: Chronicle) -> Row:
    texts, index = _sentences(chronicle)
    asked = set(terms(question))
    direct = index.scores(asked)
    chosen: list[int] = []
    for _ in range(SENTENCES):
        found = {term for n in chosen for term in index.counts[n]} - asked
        bridge = index.scores(term for term in found if sum(term in counts for counts in index.counts) <= RARE)
        scores = {n: direct[n] + BRIDGE * bridge[n] for n in range(len(texts)) if n not in chosen}
        chosen.append(max(scores, key=scores.__getitem__))
    return {"answer": " ".join(texts[n] for n in sorted(chosen))}


def short_window(question: str, chronicle: Chronicle) -> Row:
    return multi_hop(question, Chronicle(_within(chronicle.paragraphs, WINDOW)))


def from_memory(question: str) -> Row:
    return {"answer": " ".join(article.text for article in recall(question)) or UNKNOWN}


def almanac_only(question: str, chronicle: Chronicle) -> Row:
    return from_memory(question)


def almanac_first(question: str, chronicle: Chronicle) -> Row:
    return from_memory(question) if recall(question) else bm25_sentences(question, chronicle)


def echo(question: str, chronicle: Chronicle) -> Row:
    # As a statement, since a judge may pass over a question.
    return {"answer": question.replace("?", ".")}


def paste_passages(question: str, chronicle: Chronicle, words: int) -> Row:
    ranked = _paragraphs(chronicle).ranked(terms(question))
    return {"answer": "\n\n".join(_within(tuple(chronicle.paragraphs[n] for n in ranked), words))}


def _within(paragraphs: tuple[str, ...], words: int) -> tuple[str, ...]:
    for count, paragraph in enumerate(paragraphs):
        words -= len(paragraph.split())
        if words < 0:
            return paragraphs[:count]
    return paragraphs


@cache
def _sentences(chronicle: Chronicle) -> tuple[list[str], Index]:
    texts = list(dict.fromkeys(sentence for paragraph in chronicle.paragraphs for sentence in sentences(paragraph)))
    return texts, Index(texts)


@cache
def _paragraphs(chronicle: Chronicle) -> Index:
    return Index(chronicle.paragraphs)
