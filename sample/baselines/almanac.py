"""A closed-book memory: looks a question up in almanac.txt and sees no document."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sample.baselines.bm25 import Index
from sample.baselines.words import sentences, terms

UNKNOWN = "I do not know."
ENOUGH = 0.4


@dataclass(frozen=True)
class Article:
    headword: str
    text: str


def recall(question: str) -> list[Article]:
    """The two nearest articles, or none if the nearest covers too little of the question."""
    articles, index = almanac()
    asked = terms(question)
    nearest = index.ranked(asked)[:2]
    return [articles[n] for n in nearest] if index.coverage(asked, nearest[:1]) >= ENOUGH else []


def recall_answer(question: str) -> str:
    articles = recall(question)
    return articles[0].headword if articles else UNKNOWN


def recall_evidence(claim: str) -> list[str]:
    return [sentence for article in recall(claim) for sentence in sentences(article.text)] or [UNKNOWN]


def recite(claim: str) -> list[str]:
    """The two nearest articles however little of the claim they cover, as from a model that never declines."""
    articles, index = almanac()
    nearest = index.ranked(terms(claim))[:2]
    return [sentence for n in nearest for sentence in sentences(articles[n].text)] or [UNKNOWN]


@cache
def almanac() -> tuple[list[Article], Index]:
    lines = Path(__file__).with_name("almanac.txt").read_text(encoding="utf-8").splitlines()
    articles = [Article(*line.split(" | ")) for line in lines]
    return articles, Index(article.text for article in articles)
