"""sample-citations and sample-peer-review: made by programs and the link checker, and shown with no network."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from boards import run
from proofboard.versions import init
from sample.benchmarks import citation_items, review_items
from sample.content.websites import web_pages
from sample.jsonl import read_rows

ROOT = Path(__file__).parents[2]
CITATIONS, REVIEWS = NAMES = "sample-citations", "sample-peer-review"


def files(root):
    """The text of both samples' files, without the date of each check."""
    paths = [
        path for name in NAMES for kind in ("benchmarks", "submissions") for path in (root / kind / name).rglob("*.*")
    ]
    return {path.relative_to(root): re.sub(r'"checked": "[\d-]+"', "", path.read_text("utf-8")) for path in paths}


def answers(name, entry):
    rows = read_rows(ROOT / "submissions" / name / "v1" / entry / "predictions.jsonl")
    return {row["id"]: row["answer"] for row in rows}


@pytest.fixture
def started(board, monkeypatch):
    monkeypatch.setattr(init, "SAMPLES", [name for name in init.SAMPLES if name in NAMES])
    shutil.rmtree(board.root)
    assert run("init", board.root, "--sample").status == 0
    return board


def test_the_items_are_those_of_the_content():
    for name, items in {CITATIONS: citation_items(), REVIEWS: review_items()}.items():
        assert read_rows(ROOT / "benchmarks" / name / "v1/items.jsonl") == items


def test_the_committed_answers_checks_and_reviews_are_what_the_programs_make(started):
    shutil.rmtree(started.root / "submissions" / CITATIONS)
    shutil.rmtree(started.folder(REVIEWS) / "reviews")
    (started.folder(CITATIONS) / "checks.jsonl").unlink()
    for part in ("citations", "reviews"):
        subprocess.run([sys.executable, "-m", "sample", part, "--board", started.root], cwd=ROOT, check=True)
    made, committed = files(started.root), files(ROOT)
    assert [path for path in {*made, *committed} if made.get(path) != committed.get(path)] == []


def test_every_url_has_a_reserved_name_and_no_port():
    hosts = {host for text in files(ROOT).values() for host in re.findall(r"https?://([^/\s\"]+)", text)}
    assert len(hosts) > 18
    assert [host for host in hosts if not host.endswith(".example")] == []


def test_every_entry_is_ranked_with_no_request_and_the_pages_say_who_checked_and_reviewed(started, web):
    web.online = False
    started.done("build", "--strict")
    for command in ("check", "score", "verify"):
        started.done(command)
    assert started.run("verify").out.count("recomputed") == 2
    for name in NAMES:
        assert [entry["status"] for entry in started.entries(name=name).values()] == ["ranked"] * 5
    assert (web.lookups, web.attempts) == ([], [])

    def below_the_header(page):
        """A phone does not show the description in the header."""
        return started.page(f"benchmarks/{page}").rpartition("</header>")[2]

    assert "recorded from loopback servers" in below_the_header(f"{CITATIONS}/v1/citations")
    assert "small programs that count words" in below_the_header(f"{REVIEWS}/v1/peer-review")


@pytest.mark.parametrize("entry", ["fresh-crawl", "old-crawl", "url-guesser"])
def test_the_states_of_urls_follow_from_the_sites_histories(started, entry):
    pages = web_pages()
    unclear = {page.url.split("/")[2] for page in pages if page.history.answers_all}
    there = {page.url for page in pages} | {page.old_url for page in pages if page.history.redirects}
    once = {page.old_url for page in pages}

    def state(url):
        if url.split("/")[2] in unclear:
            return "unknown"
        return "live" if url in there else "stale" if url in once else "hallucinated"

    cited = [set(re.findall(r"\((http[^)]+)\)", answer)) for answer in answers(CITATIONS, entry).values()]
    states = Counter(state(url) for urls in cited for url in urls)
    values = started.values(entry, name=CITATIONS)
    for name in ("hallucinated", "stale", "unknown"):
        assert values[name] == pytest.approx(states[name] / states.total())
    assert len(states) == {"fresh-crawl": 2, "old-crawl": 3, "url-guesser": 4}[entry]


def test_the_corrected_entries_start_from_the_guesser_and_the_page_shows_what_became_of_its_live_urls(started):
    checks = read_rows(started.folder(CITATIONS) / "checks.jsonl")

    def cited(entry, state):
        texts = answers(CITATIONS, entry).values()
        return sum(f"({row['url']})" in text for text in texts for row in checks if row["state"] == state)

    for entry in ("guesser-corrected", "guesser-deletes"):
        rows = read_rows(ROOT / "submissions" / CITATIONS / "v1" / entry / "predictions.jsonl")
        assert {row["id"]: row["first_answer"] for row in rows} == answers(CITATIONS, "url-guesser")
        assert started.values(entry, name=CITATIONS)["non_resolving"] == 0
    live, stale, left = cited("url-guesser", "live"), cited("url-guesser", "stale"), cited("guesser-deletes", "live")
    started.done("build")
    page = started.page(f"benchmarks/{CITATIONS}/v1/citations")
    assert f"{live} → {live + stale}<" in page
    assert f"Link deleter cites fewer live URLs than it did at first: {left}, down from {live}." in page


def test_win_rates_are_the_means_of_the_logged_verdicts(started):
    log = json.loads((started.folder(REVIEWS) / "reviews/programs.json").read_bytes())
    given, won = {entry: answers(REVIEWS, entry) for entry in log["entries"]}, Counter()
    for sitting in log["sittings"]:
        for a, b, (verdict,) in sitting["pairs"]:
            outcome = {1: 1, 2: 0, 3: 0.5}[verdict]
            won.update({a: outcome, b: 1 - outcome})
            if sitting["reviewer"] == "whole-block":
                assert (outcome == 1) == (len(given[a][sitting["id"]]) > len(given[b][sitting["id"]]))
    # 36 items, 5 reviewers, 4 opponents and 2 orders.
    expected = {entry: total / 1440 for entry, total in won.items()}
    assert {entry: started.values(entry, name=REVIEWS)["win_rate"] for entry in given} == pytest.approx(expected)
