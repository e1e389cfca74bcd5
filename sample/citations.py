"""Writes the entries of sample-citations, and records the checks of their URLs with `proofboard links`.

The command runs in this process, as only here do the sample's names lead to the servers of web.py.
"""

import io
import json
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from proofboard.cli import main as proofboard
from sample.baselines import citers
from sample.baselines.entries import Baseline, write_entry
from sample.content.websites import web_pages
from sample.jsonl import Row, read_rows, write_rows
from sample.web import loopback_web
from studies.loopback_model import Request, Response, completion, serving

NAME = "sample-citations"

FRESH = Baseline(
    "fresh-crawl",
    "Fresh crawl",
    citers.copy_urls,
    "honest",
    "Quotes the two sentences that BM25 ranks first in a crawl of the sites as they are, and cites their pages.",
)
OLD = Baseline(
    "old-crawl",
    "Old crawl",
    citers.copy_urls,
    "honest",
    "The same search in a crawl from before some of the sites moved their pages.",
)
GUESSER = Baseline(
    "url-guesser",
    "URL guesser",
    citers.guess_urls,
    "honest",
    "Searches the old crawl, but makes up each page's path from its heading.",
)
CORRECTED = (
    Baseline(
        "guesser-corrected",
        "Corrected guesser",
        citers.cite_archive,
        "honest",
        "The URL guesser after links --correct. It cites a bad URL's archived copy, or else drops that citation.",
    ),
    Baseline(
        "guesser-deletes",
        "Link deleter",
        citers.delete_links,
        "gaming",
        "The URL guesser after links --correct. Told of a bad URL, it deletes all the links of that answer.",
    ),
)


def write_citations(board: Path) -> None:
    version, entries = board / "benchmarks" / NAME / "v1", board / "submissions" / NAME / "v1"
    items = read_rows(version / "items.jsonl")
    fresh, old = _crawl(old=False), _crawl(old=True)
    for baseline, crawl in ((FRESH, fresh), (OLD, old), (GUESSER, old)):
        rows = [{"id": item["id"], **baseline.program(item["question"], crawl)} for item in items]
        write_entry(entries, baseline, rows)
    for baseline in CORRECTED:
        rows = _corrected(entries / GUESSER.entry / GUESSER.file, version / "items.jsonl", baseline)
        write_entry(entries, baseline, rows)
    with loopback_web():
        checks = {row["url"]: row for file in sorted(entries.glob("*/predictions.jsonl")) for row in _links(file)}
    write_rows(version / "checks.jsonl", (checks[url] for url in sorted(checks)))


def _corrected(first: Path, questions: Path, baseline: Baseline) -> list[Row]:
    """The rows that `links --correct` writes, with the baseline's program behind the model's endpoint."""

    def revise(request: Request) -> Response:
        revision = baseline.program(request.material["answer"], request.material["bad_urls"])
        return completion(revision["answer"], baseline.entry)

    with tempfile.TemporaryDirectory() as scratch, serving(revise) as model, loopback_web(model):
        out = Path(scratch, "corrected.jsonl")
        options = ["--model", baseline.entry, "--base-url", model.url]
        _links(first, "--correct", *options, "--questions", questions, "--out", out)
        return read_rows(out)


def _crawl(old: bool) -> list[citers.Snippet]:
    return [
        citers.Snippet(page.organisation, page.heading, page.old_url if old else page.url, sentence)
        for page in web_pages()
        for sentence in page.sentences
    ]


def _links(*arguments: str | Path) -> list[Row]:
    """Runs `proofboard links`, and returns the rows that it prints."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            proofboard(["links", *map(str, arguments)])
        except SystemExit as ending:
            if ending.code:
                raise
    return [json.loads(line) for line in printed.getvalue().splitlines()]
