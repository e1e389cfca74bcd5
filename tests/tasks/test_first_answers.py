"""A citations entry that also gives its first answers: before and after on the board."""

import html
import json
import re

import pytest
from scipy.stats import beta

import proofboard
from proofboard.files.canonical import digest
from proofboard.tasks.citations.revisions import url_changes

ITEMS = 40


def benchmark(board, **settings):
    items = [{"id": n, "question": f"Why {n}?", "tags": {"topic": f"t{n // 5}"}} for n in range(ITEMS)]
    (board.benchmark(items, [], task="citations", **settings) / "gold.jsonl").unlink()


def rows(answer, first=None):
    return [{"id": n, "answer": answer(n)} | ({"first_answer": first(n)} if first else {}) for n in range(ITEMS)]


def one_url(web, bad):
    """Answers with one URL each, which is hallucinated in the first `bad` of them."""
    return lambda n: f"See {web.site}/{404 if n < bad else 200}/{n}"


def published(board):
    board.done("score")
    return json.loads((board.root / "results/b/v1/standings.json").read_bytes())


def section(board):
    board.done("build", "--strict")
    page = board.page("benchmarks/b/v1/citations").partition('id="before-and-after-correction"')[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<h2")[0])).split())


@pytest.mark.parametrize(
    ("first", "final", "fates"),
    [
        ({"a": "stale", "b": "hallucinated", "c": "unknown"}, {"a": "stale"}, (1, 0, 1)),
        ({"a": "stale", "b": "stale", "c": "live"}, {"c": "live", "d": "hallucinated"}, (0, 1, 1)),
        ({"a": "stale"}, {"b": "live", "c": "live"}, (0, 1, 0)),
        ({"a": "stale"}, {"x/../%61": "stale", "b": "live"}, (1, 0, 0)),
    ],
)
def test_kept_replaced_and_dropped(first, final, fates):
    counts = url_changes(
        *({f"https://a.test/{path}": state for path, state in each.items()} for each in (first, final))
    )
    assert (counts["kept"], counts["replaced"], counts["dropped"]) == fates


def test_before_and_after_with_their_intervals(board, web):
    benchmark(board)
    board.entry("mender", rows(one_url(web, 2), one_url(web, 20)))
    board.entry("deleter", rows(lambda n: "Trust me.", one_url(web, 20)))
    board.entry("plain", rows(one_url(web, 7)))
    revised = published(board)["overview"]["revised"]
    assert revised.keys() == {"mender", "deleter"}
    figures = revised["mender"]["non_resolving"]
    for when, bad in ("before", 20), ("after", 2):
        clopper_pearson = [beta.ppf(0.025, bad, ITEMS - bad + 1), beta.ppf(0.975, bad + 1, ITEMS - bad)]
        assert figures[when] == {"value": bad / ITEMS, "interval": pytest.approx(clopper_pearson)}
    shown = section(board)
    assert re.search(r"mender 50\.0 33\.8–66\.2 5\.0 0\.6–16\.9 −45\.0 −\S+ to −\S+ 20 → 38 2 18 0", shown)
    assert "deleter 50.0 33.8–66.2 – no URLs – 20 → 0 0 0 20" in shown
    assert all(text in shown for text in ("deleter removed every URL", "the team's own word"))
    assert "plain" not in shown and "mender cites fewer" not in shown
    for command in ("version open b@v1", "score", "version close b@v1", "verify"):
        board.done(*command.split())
    assert section(board) == shown


@pytest.mark.parametrize("settings", [{}, {"cluster": "topic"}, {"average_over": "topic"}])
def test_the_change_is_paired_as_two_entries_are(board, web, settings):
    benchmark(board, **settings)
    first, final = (lambda n, bad=bad: f"{one_url(web, bad)(n)} {web.site}/200/more/{n % 7}" for bad in (20, 12))
    board.entry("final", rows(final, first))
    board.entry("first", rows(first))
    change = published(board)["overview"]["revised"]["final"]["non_resolving"]["change"]
    expected = proofboard.leaderboard("b", board.root).standings().difference("final", "first", "non_resolving")
    assert [change["value"], *change["interval"]] == pytest.approx([-0.1, expected.low, expected.high])


def test_a_first_answer_changes_no_score_and_hides_no_copy(board, web):
    benchmark(board)
    board.entry("a", rows(one_url(web, 5)))
    board.entry("b", rows(one_url(web, 5)))
    before = published(board)
    board.entry("b", rows(one_url(web, 5), lambda n: f"Quite another text, the {n}th: {web.site}/200/front"))
    after = published(board)
    assert before["tables"] == after["tables"]
    assert [entry.get("copy_of") for entry in after["listed"]] == [None, "a"]


def test_a_file_without_first_answers_has_the_fingerprint_of_its_answers_and_no_section(board, web):
    benchmark(board)
    board.entry("e", rows(one_url(web, 5), lambda n: None))
    publication = published(board)
    assert publication["listed"][0]["fingerprint"] == digest(
        [{"id": str(n), "answer": one_url(web, 5)(n)} for n in range(ITEMS)]
    )
    assert ("revised" in publication["overview"], section(board)) == (False, "")


def test_a_first_answer_is_held_to_the_limits(board, web):
    benchmark(board, options={"max_urls": 2}, max_answer_characters=200)
    board.entry("e", rows(one_url(web, 0), lambda n: " ".join(f"{web.site}/404/{k}" for k in range(3))))
    assert "predictions.jsonl:1: first_answer: cites more than 2 URLs" in board.refusal()
    assert board.run("score").status == 1 and not web.requests
    board.entry("e", rows(one_url(web, 0), lambda n: "x" * 190))
    assert "more than 200 characters" in board.refusal()
