import csv
import html
import io
import re

import pandas as pd
import pytest
from markdown_it import MarkdownIt

import proofboard
from boards import HOSTILE, claim_rows, report_rows


def test_frames_of_the_python_api(board):
    board.claims(
        tags=lambda n: {"language": "zh" if n < 8 else "en", "domain": ["law", "tax"] if n % 4 == 0 else "art"}
    )
    board.entry("one", claim_rows(wrong={0, 1, 19}))
    board.entry("two", claim_rows(skip={4}))
    board.entry("gone", claim_rows(), withdrawn=True)
    leaderboard = proofboard.leaderboard("b", board.root)

    frame = leaderboard.standings().frame
    assert frame.index.tolist() == ["two", "one", "gone"]
    assert frame["accuracy"].tolist()[:2] == [0.95, 0.85]
    assert frame["rank"].tolist() == [1, 2, pd.NA]
    assert frame["status"].tolist() == ["ranked", "ranked", "withdrawn"]

    crossed = leaderboard.slices("language", "domain")
    assert crossed.loc[("zh", "tax", "one"), ["items", "accuracy"]].tolist() == [2, 0.5]
    assert crossed.loc[("en", "art", "one"), ["items", "accuracy"]].tolist() == [9, 8 / 9]
    assert leaderboard.standings(where={"Language": "ZH", "domain": "tax"}).frame.loc["two", "answered"] == 1
    assert leaderboard.standings().difference("two", "one", "accuracy").value == pytest.approx(0.1)
    assert leaderboard.item_scores("one")["right"].sum() == 17
    with pytest.raises(proofboard.InputError, match='Did you mean "language"'):
        leaderboard.standings(where={"langauge": "zh"})


@pytest.mark.parametrize(
    ("metric", "order"), [("saa", ["high", "low", "a-none"]), ("misattributed", ["high", "low", "a-none"])]
)
def test_the_entry_with_no_score_is_last_whichever_way_a_metric_runs(board, metric, order):
    board.reports()
    cited, bare = report_rows(), report_rows(lambda n: "")
    board.entry("high", cited[:9] + bare[9:])
    board.entry("low", cited[:1] + bare[1:])
    board.entry("a-none", cited[:1])
    assert list(board.entries("--rank-by", metric)) == order
    assert board.entries("--rank-by", metric)["a-none"]["rank"] is None


def test_identical_entries_never_differ(board):
    board.claims(50)
    board.entry("one", claim_rows(50, range(9)))
    board.entry("two", claim_rows(50, range(9)))
    assert proofboard.leaderboard("b", board.root).standings().difference("one", "two").p == 1


def test_one_item_of_fifty_separates_nobody(board):
    board.claims(50)
    board.entry("one", claim_rows(50, range(9)))
    board.entry("two", claim_rows(50, range(10)))
    board.entry("poor", claim_rows(50, range(45)))
    found = [(entry["rank"], entry["rank_range"]) for entry in board.entries().values()]
    assert found == [(1, [1, 2]), (2, [1, 2]), (3, [3, 3])]


def test_an_entrys_scores_do_not_depend_on_the_others(board):
    board.claims(40)
    board.entry("m", claim_rows(40, range(9)))
    alone = board.entries()["m"]["scores"]["macro_f1"]
    board.entry("a", claim_rows(40, range(20, 33)))
    among = board.entries()["m"]["scores"]["macro_f1"]
    assert [among[key] for key in ("value", "low", "high")] == pytest.approx(
        [alone[key] for key in ("value", "low", "high")], abs=1e-12
    )


def test_clustered_items_get_a_wider_interval(board):
    def width(**settings):
        board.claims(200, tags=lambda n: {"source": n // 10}, **settings)
        score = board.entries()["e"]["scores"]["accuracy"]
        return score["high"] - score["low"]

    board.entry("e", claim_rows(200, range(80)))
    assert width(cluster="source") > 2 * width()


def test_no_cost_no_citations_and_an_empty_clean_split_give_no_nan(board):
    board.reports(contamination={"answer": 0.8}, rank_on="clean")
    board.probe("m", report_rows())
    board.entry("e", [{"id": n, "answer": "no idea"} for n in range(10)], cost_usd=0)
    assert (board.standings()["items"], board.entries()["e"]["rank"]) == (0, None)
    assert board.values("e", "--split", "all")["misattributed"] is None
    assert board.run("build").status == 0
    texts = [board.run("standings", "b", "--format", name).out for name in ("table", "csv", "markdown", "latex")]
    pages = [board.page(path) for path in ("", "benchmarks/b/v1", "benchmarks/b/v1/entries/e")]
    for text in [*texts, *(page.partition("<article")[2].partition("</article>")[0] for page in pages)]:
        assert "clean" in text
        assert not re.search(r"\b(nan|NaN|inf|Infinity|None)\b", text)
    assert "no clean items" in texts[0]
    assert "The clean split is empty" in board.page()
    assert "$0.00" in html.unescape(board.page("benchmarks/b/v1/entries/e"))


def test_every_output_rounds_once_and_alike(board, tmp_path):
    board.claims(238, rank_by="accuracy")
    folder = board.entry("e", claim_rows(238, range(103)))
    assert board.values("e")["accuracy"] == 135 / 238 == pytest.approx(0.56723, abs=1e-5)
    board.run("build")
    outputs = [board.run("standings", "b", "--format", name).out for name in ("table", "markdown", "latex")]
    for text in [*outputs, board.run("preview", folder / "predictions.jsonl", "--to", "b").out]:
        assert " 56.7 (" in text
    assert "<b>56.7</b>" in board.page()


@pytest.fixture
def hostile(board):
    board.claims()
    for n, text in enumerate(HOSTILE):
        board.entry(f"e{n:02}", claim_rows(wrong=range(n)), name=text, team=f"x;{text}")
    return lambda name: board.run("standings", "b", "--format", name).out


def test_markdown_shows_names_as_text(hostile):
    tokens = MarkdownIt("commonmark").enable("table").parse(hostile("markdown"))
    cells = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in cells for child in children} == {"text"}
    texts = ["".join(child.content for child in children) for children in cells]
    assert {" ".join(text.split()) for text in HOSTILE} <= {text.replace("\u2060", "") for text in texts}
    assert "@\u2060everyone" in texts


def test_csv_holds_no_formula(hostile):
    rows = list(csv.DictReader(io.StringIO(hostile("csv"))))
    assert {"'=1+1", "'@everyone", "a|b"} <= {row["name"] for row in rows}
    assert "x;'=1+1" in {row["team"] for row in rows}


def test_latex_holds_no_command_of_a_team(hostile):
    assert r"\textbackslash{}input\{x\}" in hostile("latex")
    assert r"\input" not in hostile("latex")


def test_no_line_of_a_table_is_a_workflow_command(board):
    board.claims()
    board.entry("e", claim_rows(), name="::error::x \x1b[2J ##[error]y")
    out = board.run("standings", "b").out
    assert "::error::x" in out
    assert not any(line.lstrip().startswith("::") for line in out.splitlines())
    assert "\x1b" not in out
    assert "##[" not in out
