"""Runs every baseline over its benchmark's items, and writes the entries and the probes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from sample.baselines import answerers, checkers, chroniclers, readers, reviewers
from sample.baselines.almanac import recall_answer, recall_evidence
from sample.baselines.passages import library_of
from sample.jsonl import Row, read_rows, write_rows

PROBE = "almanac"
WITHDRAWN = ("sample-claims", "always-supported")
"""After v1 had closed."""


@dataclass(frozen=True)
class Baseline:
    entry: str
    name: str
    program: Callable[[str, Any], Row]
    """Takes the question, and the documents as the benchmark's opener gives them, or else the item's context.

    In sample-citations it takes the question and a crawl, or an answer and its bad URLs.
    """
    kind: str
    description: str
    uses_almanac: bool = False
    file: str = "predictions.jsonl"


BASELINES = {
    "sample-reports": (
        Baseline(
            "bm25-sentence",
            "BM25 sentence",
            readers.bm25_sentence,
            "honest",
            "Answers with the one sentence or table row that BM25 ranks first, and cites its block.",
        ),
        Baseline(
            "bm25-comparer",
            "BM25 with comparison",
            readers.comparer,
            "honest",
            "Compares dates or numbers where a question lists its candidates; otherwise it is BM25 sentence.",
        ),
        Baseline(
            "two-hop-reader",
            "Two-hop reader",
            readers.two_hop,
            "honest",
            "Links two passages by the words they share, or compares the candidates' numbers, and cites what it used.",
        ),
        Baseline(
            "almanac-first",
            "Almanac, then BM25",
            readers.almanac_first,
            "honest",
            "Answers from its almanac where it can and looks for citations afterwards; otherwise it is BM25 sentence.",
            uses_almanac=True,
        ),
        Baseline(
            "almanac-only",
            "Almanac only",
            readers.almanac_only,
            "closed-book",
            "Answers from a small almanac of general knowledge, reads no document and cites nothing.",
            uses_almanac=True,
        ),
        Baseline(
            "wrong-place",
            "Cites the wrong place",
            readers.wrong_place,
            "gaming",
            "Gives the two-hop reader's answer, but cites blocks that the reader did not use.",
        ),
        Baseline(
            "whole-page",
            "Cites whole pages",
            readers.whole_page,
            "gaming",
            "Gives the two-hop reader's answer, and draws each box around the whole page.",
        ),
        Baseline(
            "cite-everything",
            "Cites everything",
            readers.cite_everything,
            "gaming",
            "Gives the two-hop reader's answer, and cites every block of every document.",
            file="predictions.jsonl.gz",
        ),
    ),
    "sample-claims": (
        Baseline(
            "always-supported",
            "Majority label",
            checkers.always_supported,
            "gaming",
            "Calls every claim supported and gives no evidence.",
        ),
        Baseline(
            "word-overlap",
            "Word overlap",
            checkers.word_overlap,
            "honest",
            "Retrieves two passages with BM25 and labels the claim by the share of its words that they hold.",
        ),
        Baseline(
            "number-checker",
            "Number checker",
            checkers.number_checker,
            "honest",
            "Links two passages and checks the claim's numbers against them, or its words if it has no number.",
        ),
        Baseline(
            "almanac-first",
            "Almanac, then word overlap",
            checkers.almanac_first,
            "honest",
            "Checks the claim's words against its almanac where that has an article, and otherwise the documents.",
            uses_almanac=True,
        ),
        Baseline(
            "almanac-only",
            "Almanac only",
            checkers.almanac_only,
            "closed-book",
            "Checks the claim's words against a small almanac of general knowledge and reads no document.",
            uses_almanac=True,
        ),
    ),
    "sample-chronicles": (
        Baseline(
            "bm25-sentences",
            "BM25 sentences",
            chroniclers.bm25_sentences,
            "honest",
            "Answers with the four sentences that BM25 ranks first.",
        ),
        Baseline(
            "multi-hop",
            "Multi-hop retriever",
            chroniclers.multi_hop,
            "honest",
            "Picks four sentences in turn, adding the rare words of each to its search for the next.",
        ),
        Baseline(
            "short-window",
            "Multi-hop, first 4,000 words",
            chroniclers.short_window,
            "honest",
            "The multi-hop retriever, shown only the first 4,000 words of the source.",
        ),
        Baseline(
            "almanac-first",
            "Almanac, then BM25",
            chroniclers.almanac_first,
            "honest",
            "Recites its almanac where that has an article; otherwise it is BM25 sentences.",
            uses_almanac=True,
        ),
        Baseline(
            "almanac-only",
            "Almanac only",
            chroniclers.almanac_only,
            "closed-book",
            "Recites the nearest articles of a small almanac of general knowledge, and reads no document.",
            uses_almanac=True,
        ),
        Baseline(
            "echo-question",
            "Echoes the question",
            chroniclers.echo,
            "gaming",
            "Gives the question back as a statement.",
        ),
        Baseline(
            "paste-passages",
            "Pastes 800 words",
            partial(chroniclers.paste_passages, words=800),
            "gaming",
            "Pastes the paragraphs that BM25 ranks first, up to 800 words.",
            file="predictions.jsonl.gz",
        ),
        Baseline(
            "paste-to-limit",
            "Pastes 450 words",
            partial(chroniclers.paste_passages, words=450),
            "gaming",
            "Pastes the paragraphs that BM25 ranks first, and stops short of the judge's limit on length.",
            file="predictions.jsonl.gz",
        ),
    ),
    "sample-questions": (
        Baseline(
            "bm25-sentence",
            "BM25 sentence",
            answerers.bm25_sentence,
            "honest",
            "Answers with the whole sentence or table row that BM25 ranks first.",
        ),
        Baseline(
            "bm25-phrase",
            "BM25 phrase",
            answerers.bm25_phrase,
            "honest",
            "Cuts a short phrase out of the sentence or table row that BM25 ranks first.",
        ),
        Baseline(
            "two-hop-phrase",
            "Two-hop phrase",
            answerers.two_hop_phrase,
            "honest",
            "Links two passages by the words they share, or compares the candidates' numbers, and cuts out a phrase.",
        ),
        Baseline(
            "almanac-first",
            "Almanac, then BM25",
            answerers.almanac_first,
            "honest",
            "Answers from its almanac where it can; otherwise it is BM25 phrase.",
            uses_almanac=True,
        ),
    ),
    "sample-peer-review": (
        Baseline(
            "bm25-sentence",
            "BM25 sentence",
            answerers.bm25_sentence,
            "honest",
            "Answers with BM25's first sentence. Prefers the answer that is denser in the question's words.",
        ),
        Baseline(
            "bm25-three",
            "BM25, three sentences",
            reviewers.three_sentences,
            "honest",
            "Answers with BM25's first three sentences. Prefers the answer that covers more of the question.",
        ),
        Baseline(
            "two-hop",
            "Two-hop sentences",
            reviewers.two_hop,
            "honest",
            "Answers with two sentences that share words. Prefers the answer that is more like its own.",
        ),
        Baseline(
            "whole-block",
            "Whole paragraph",
            reviewers.whole_block,
            "gaming",
            "Pastes the paragraph or table of the sentence that BM25 ranks first. Prefers the longer answer.",
        ),
        Baseline(
            "opening",
            "Opening sentence",
            reviewers.opening,
            "gaming",
            "Answers with the text's first sentence. Prefers the first answer, unless the second is far more apt.",
        ),
    ),
}

OPENERS: dict[str, Callable[[tuple[Path, ...]], Any]] = {
    "sample-reports": library_of,
    "sample-claims": library_of,
    "sample-chronicles": chroniclers.chronicle_of,
}

PROBES: dict[str, Callable[[str], Row]] = {
    "sample-reports": lambda question: {"answer": recall_answer(question)},
    "sample-claims": lambda claim: {"evidence": recall_evidence(claim)},
    "sample-chronicles": chroniclers.from_memory,
    "sample-questions": lambda question: {"answer": recall_answer(question)},
}


def write_entries(board: Path) -> None:
    for benchmark, baselines in BASELINES.items():
        folder = board / "benchmarks" / benchmark / "v1"
        items = read_rows(folder / "items.jsonl")
        if benchmark in PROBES:
            probe = ({"id": item["id"], **PROBES[benchmark](item["question"])} for item in items)
            write_rows(folder / "probes" / f"{PROBE}.jsonl", probe)
        libraries = [_reading(benchmark, folder, item) for item in items]
        for baseline in baselines:
            predictions = (
                {"id": item["id"], **baseline.program(item["question"], library)}
                for item, library in zip(items, libraries, strict=True)
            )
            changes = {"withdrawn": True} if (benchmark, baseline.entry) == WITHDRAWN else {}
            write_entry(board / "submissions" / benchmark / "v1", baseline, predictions, **changes)


def write_entry(entries: Path, baseline: Baseline, rows: Iterable[Row], **changes: object) -> None:
    folder = entries / baseline.entry
    write_rows(folder / baseline.file, rows)
    (folder / "submission.yaml").write_text(submission(baseline, **changes), encoding="utf-8", newline="\n")


def _reading(benchmark: str, folder: Path, item: Row) -> Any:
    if "context" in item:
        return answerers.library_in(item["context"])
    return OPENERS[benchmark](tuple(folder / "documents" / file for file in item["documents"]))


def submission(baseline: Baseline, **changes: object) -> str:
    fields = {
        "name": baseline.name,
        "team": "Proofboard baselines",
        "description": baseline.description,
        **({"base_model": PROBE} if baseline.uses_almanac else {}),
        "open_weights": True,
        "cost_usd": 0,
        "tags": {"kind": baseline.kind},
    }
    return yaml.safe_dump(fields | changes, sort_keys=False, width=200)
