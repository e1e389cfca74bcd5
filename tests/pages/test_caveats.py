"""What must be said beside a score, on every page that shows it."""

import html
import re

import proofboard
from boards import box_of, claim_rows, report_rows, tag
from proofboard.language import tr, using_language
from proofboard.text.findings import clean_against_all

VERSION = "benchmarks/b/v1/"


def ok(board, *command):
    outcome = board.run(*command)
    assert outcome.status == 0, outcome.err
    return outcome


def text(board, path):
    markup = (board.root / "_site" / path).read_text(encoding="utf-8")
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def test_a_leader_that_is_withdrawn_after_the_close(board):
    board.claims()
    ok(board, "version", "open", "b@v1")
    declared = board.entry("gone", claim_rows()) / "submission.yaml"
    board.entry("stays", claim_rows(wrong=range(9)))
    ok(board, "score")
    ok(board, "version", "close", "b@v1")
    before = ok(board, "standings", "b", "--format", "csv")
    declared.write_text(declared.read_text().replace("team:", "withdrawn: true\nteam:"))
    after = ok(board, "standings", "b", "--format", "csv")
    assert after.out == before.out
    assert "gone was withdrawn" in after.err and "withdrawn" not in before.err
    ok(board, "build")
    for page in ("index.html", VERSION + "index.html"):
        assert "gone was withdrawn after this version closed." in text(board, page)
    assert all(mark in text(board, "index.html") for mark in ("withdrawn after the close", " Closed "))
    assert "withdrawn after the close · rank 1 of 2" in text(board, VERSION + "entries/gone/badge.svg")


def test_a_sealed_score_says_that_it_is_rounded(board):
    board.claims(40)
    ok(board, "seal", "b")
    board.entry("e", claim_rows(40, wrong=range(6)))
    ok(board, "build")
    for path in ("index.html", VERSION + "entries/e/index.html", VERSION + "entries/e/badge.svg"):
        assert re.search(r"sealed.{1,20}rounded to 5 points", text(board, path)), path


def test_the_lowest_score_is_best_and_not_top(board):
    board.reports(rank_by="misattributed")
    board.entry("exact", report_rows())
    board.entry("lost", report_rows(lambda n: tag(box_of(n), page=2)))
    standings = proofboard.leaderboard("b", board.root).standings()
    (said,) = clean_against_all({"all": standings, "clean": standings}, "all")
    assert said.startswith("exact also has the best score")


def test_ties_in_charts_are_told_as_ties(board, visit):
    board.reports()
    board.entry("exact", report_rows())
    for entry, page in (("lost", 2), ("stray", 2)):
        board.entry(entry, report_rows(lambda n, page=page: tag(box_of(n), page=page)))
    board.entry("mute", [row | {"answer": "No idea."} for row in report_rows()])
    ok(board, "build")
    assert "lost and stray lose most when evidence counts" in text(board, VERSION + "charts/index.html")
    page = visit(board.root / "_site", VERSION + "?metric=misattributed")
    page.locator("[data-entry=mute]", has_text="Misattributed is undefined for it").wait_for()


def test_a_slice_where_all_score_alike_is_no_win(board):
    board.claims(120, lambda n: {"part": "wxyz"[n // 30]}, rank_by="accuracy")
    board.entry("a", claim_rows(120, wrong=range(30)))
    ok(board, "build")
    assert "only ranked entry score for each part?" in (charts := text(board, VERSION + "charts/index.html"))
    assert charts.count("worst on w (0.0)") == 2
    board.entry("b", claim_rows(120, wrong=range(61)))
    board.entry("c", claim_rows(120, wrong=range(120)))
    ok(board, "build")
    assert (
        "a is the sole leader in 2 of the 4 slices. Its lead is more than noise in 1 slice. "
        "It shares the lead in 1 slice. All entries score alike in 1 slice."
    ) in text(board, VERSION + "charts/index.html")


def test_chinese_has_spaces_only_around_what_is_not_chinese():
    with using_language({"by {tag}": "按 {tag} 划分"}):
        assert [tr("by {tag}", tag=each) for each in ("domain", "领域")] == ["按 domain 划分", "按领域划分"]
    assert tr("by {tag} alone", tag="领域") == "by 领域 alone"
