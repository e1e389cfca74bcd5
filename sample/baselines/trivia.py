"""The three systems of examples/. Each looks a question up in the almanac, and saves its output in its own way."""

import csv
import json
import re
from collections.abc import Sequence
from pathlib import Path

from sample.baselines.almanac import UNKNOWN, Article, almanac
from sample.baselines.bm25 import Index
from sample.baselines.words import terms
from sample.jsonl import write_rows

REMEMBERED = 20


def bm25(question: str) -> str:
    articles, index = almanac()
    return _best(index.scores(terms(question)), articles)


def word_overlap(question: str) -> str:
    """Counts the words that an article shares with the question, with no stemming and no weights."""
    articles, _ = almanac()
    shared = [len(_words(question) & _words(article.text)) for article in articles]
    return _best(shared, articles)


def short_memory(question: str) -> str:
    """BM25 over only the first articles."""
    articles = almanac()[0][:REMEMBERED]
    index = Index(article.text for article in articles)
    return _best(index.scores(terms(question)), articles)


def _words(text: str) -> set[str]:
    """Without the stop words."""
    return {word for word in re.findall(r"\w+", text.lower()) if terms(word)}


def _best(scores: Sequence[float], articles: Sequence[Article]) -> str:
    return articles[scores.index(max(scores))].headword if max(scores) > 0 else UNKNOWN


def write_systems(examples: Path) -> None:
    with (examples / "questions.csv").open(encoding="utf-8", newline="") as file:
        questions = [row["question"] for row in csv.DictReader(file)]
    folder = examples / "systems"
    write_rows(folder / "bm25.jsonl", ({"question": each, "prediction": bm25(each)} for each in questions))
    with (folder / "word-overlap.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [("question", "response"), *((each, word_overlap(each)) for each in questions)]
        csv.writer(file, lineterminator="\n").writerows(rows)
    results = [{"question": each, "output": short_memory(each)} for each in questions]
    text = json.dumps({"model": "short-memory", "results": results}, ensure_ascii=False, indent=2)
    (folder / "short-memory.json").write_text(text + "\n", encoding="utf-8", newline="\n")
