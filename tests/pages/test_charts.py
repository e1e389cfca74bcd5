"""The Charts page: what each chart claims, when it is left out, and how it is drawn."""

import html
import json
import os
import re
from datetime import UTC, datetime

import plotly.graph_objects as go
import pytest

from boards import HOSTILE, Board, box_of, claim_rows, report_rows, tag
from proofboard.pages.charts.figures import label

PAGE = "benchmarks/b/v1/charts/"
ALL = ["heatmap", "profile", "contamination", "threshold-1", "cost", "record"]


def probed(board, count=200, **settings):
    """A probe knows the evidence of the first 60 items, and half of that of the next 40."""
    evidence = lambda n: [f"alpha{n} bravo charlie delta echo foxtrot golf hotel"]  # noqa: E731
    recalled = lambda n: evidence(n) if n < 60 else ["bravo charlie delta echo"] if n < 100 else ["nothing"]  # noqa: E731
    tests = {"evidence": {"meteor-stem": 0.6}}
    board.claims(count, lambda n: {"third": "xyz"[n % 3]}, evidence, contamination=tests, **settings)
    board.probe("memory", [{"id": n, "evidence": recalled(n)} for n in range(count)])


def enter(board, entry, rows, day=1, **declared):
    time = datetime(2026, 3, day, 12, tzinfo=UTC).timestamp()
    os.utime(board.entry(entry, rows, **declared) / "predictions.jsonl", (time, time))


def built(board):
    outcome = board.run("build", "--strict")
    assert outcome.status == 0, outcome.err
    return board


def charts(board):
    """The text of each chart's section."""
    found = re.findall(r'<section class="pb-question" id="chart-([^"]+)">(.*?)</section>', board.page(PAGE), re.S)
    return {name: " ".join(html.unescape(re.sub("<[^>]+>", " ", text)).split()) for name, text in found}


def figure(board, name):
    text = (board.root / f"_site/benchmarks/b/v1/data/charts/{name}.json").read_text(encoding="utf-8")
    return json.loads(text, parse_constant=lambda constant: 1 / 0)


def draw(page, name):
    plot = page.locator(f"#chart-{name} .pb-plot")
    plot.scroll_into_view_if_needed()
    page.locator(f"#chart-{name} [data-drawn]").wait_for()
    return plot


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    board = Board(tmp_path_factory.mktemp("charts"))
    probed(board, rank_by="accuracy")
    enter(board, "free", claim_rows(200, wrong=range(0, 200, 2)), 1, cost_usd=0)
    enter(board, "memory", claim_rows(200, wrong=range(160, 200)), 5, cost_usd=30)
    enter(board, "honest", claim_rows(200, wrong=[*range(30), *range(60, 88)]), 9, cost_usd=20)
    enter(board, "thrifty", claim_rows(200, wrong=[*range(40), *range(60, 90)]), 12, cost_usd=0.5)
    enter(board, "silent", claim_rows(200, wrong=range(0, 200, 3)), 20)
    return built(board)


def test_each_chart_answers_its_question(full):
    found = charts(full)
    assert list(found) == ALL
    assert "honest is not the sole leader in any of the 3 slices. It shares the lead in 1 slice." in found["heatmap"]
    assert "Another entry is clearly ahead of it in 2 slices." in found["heatmap"]
    assert "The intervals overlap" in found["profile"]
    assert "for 1 of the 5 entries. memory has the widest such gap: +28.6" in found["contamination"]
    assert re.search(r"memory 71\.4 \S+ 100\.0 \S+ \+28\.6 \S+ to \S+ 1 → 3 ▼", found["contamination"])
    assert "honest is first at every threshold tried, but other ranks move." in found["threshold-1"]
    assert "honest has held the record since 2026-03-09, with 80.0. On 2026-03-01 it stood at 50.0." in found["record"]


def test_the_pareto_front_holds_free_entries_and_no_dearer_worse_one(full):
    text = charts(full)["cost"]
    assert "honest scores best: 80.0 for $20. thrifty cannot be told apart from it, with 78.6 for $0.50." in text
    assert "No cost is declared for 1 of the 5 entries." in text
    drawn = figure(full, "cost")
    rest, front = drawn["data"]
    assert [text.split("<br>")[0] for text in front["hovertext"]] == ["free", "thrifty", "honest"]
    assert [text.split("<br>")[0] for text in rest["hovertext"]] == ["memory"]
    axis = drawn["layout"]["xaxis"]
    assert axis["ticktext"] == ["$0", "$0.10", "$1", "$10", "$100"]
    assert front["x"][0] == axis["tickvals"][0] < front["x"][1]


def test_only_entries_that_beat_all_before_them_set_a_record(full):
    records = figure(full, "record")["data"][2]
    assert records["x"] == ["2026-03-01", "2026-03-05", "2026-03-09"]
    assert records["y"] == pytest.approx([50, 100 * 100 / 140, 80], abs=1e-3)


def test_the_attribution_gap_and_a_metric_where_lower_is_better(board):
    board.reports(rank_by="misattributed")
    enter(board, "lost", report_rows(lambda n: tag(box_of(n), page=2)), 1, cost_usd=1)
    enter(board, "exact", report_rows(), 3, cost_usd=1e300)
    enter(board, "half", report_rows(lambda n: tag(box_of(n), page=1 + n % 2)), 5, cost_usd=1e-9)
    found = charts(built(board))
    assert "lost loses most when evidence counts: 100.0 on Answer, but 0.0 on SAA." in found["attribution"]
    dots = figure(board, "attribution")["data"][1]
    assert (dots["x"], dots["y"]) == ([100, 100, 100], [100, 50, 0])
    assert figure(board, "cost")["data"][1]["y"] == [50, 0]
    assert "exact has held the record since 2026-03-03, with 0.0." in found["record"]
    assert figure(board, "heatmap")["data"][0]["reversescale"]


def test_a_chart_with_no_data_is_left_out(board):
    board.claims()
    for entry in "ab":
        enter(board, entry, claim_rows(wrong=[ord(entry) % 20]), cost_usd=0)
    assert not list((built(board).root / "_site/benchmarks").rglob("charts"))
    assert "charts/" not in board.page()


def test_sealed_gold_gets_only_what_is_published(board):
    probed(board)
    assert board.run("seal", "b").status == 0
    enter(board, "a", claim_rows(200, wrong=range(101, 134)), cost_usd=2)
    enter(board, "b", claim_rows(200, wrong=range(7, 58)), cost_usd=1)
    found = charts(built(board))
    assert list(found) == ["contamination", "cost"]
    assert "Going by rounded scores, yes for 1 of the 2 entries." in found["contamination"]
    assert "minus" not in found["contamination"] and "noise" not in found["contamination"]
    published = {round(100 * board.values(entry)["macro_f1"], 4) for entry in "ab"}
    assert set(figure(board, "contamination")["data"][2]["x"]) == published
    assert all(value % 2 == 0 for value in published)


def test_many_entries_are_cut_in_the_figure_but_not_a_fallen_leader(board):
    probed(board, rank_by="accuracy")
    for n in range(39):
        enter(board, f"e{n:02}", claim_rows(200, wrong=range(61 + n)))
    enter(board, "fallen", claim_rows(200, wrong=range(160, 200)))
    found = charts(built(board))
    assert "It shows 20 of the 40 entries" in found["heatmap"] and "e23" in found["heatmap"]
    assert len(figure(board, "heatmap")["data"][0]["z"]) == 20
    assert figure(board, "contamination")["layout"]["yaxis"]["ticktext"][-1] == "fallen"
    assert "for 1 of the 40 entries. Among so many, chance alone could do that." in found["contamination"]


def test_a_label_is_cut_by_its_width_on_the_screen():
    assert label("检索增强的两跳阅读器模型", 12, 1) == "检索增…模型"
    assert label("<b>" + "x" * 40 + "70B", 10, 2) == "&lt;b&gt;xxxxxxx<br>xxxxxx…70B"


def test_plotly_and_each_figure_load_only_in_view(full, visit):
    page = visit(full.root / "_site", "benchmarks/b/v1/")
    page.set_viewport_size({"width": 1360, "height": 200})
    page.goto(page.base + PAGE, wait_until="networkidle")
    assert not [path for path in page.requested if "plotly" in path or "data/charts" in path]
    plot = draw(page, "heatmap")
    assert [path.rsplit("/")[-1] for path in page.requested if "data/charts" in path] == ["heatmap.json"]
    listed = [text.split()[0] for text in page.locator("#chart-heatmap tbody td").all_text_contents()]
    assert len(listed) == 15
    assert sorted(plot.locator(".heatmap-label text").all_text_contents()) == sorted(listed)


def test_charts_fit_a_phone_and_follow_the_colour_scheme(full, visit, axe):
    page = visit(full.root / "_site", PAGE, width=375)
    for name in ALL:
        assert draw(page, name).evaluate("plot => plot.scrollWidth <= plot.clientWidth"), name
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("#chart-record .annotation-text").count() == 3
    page.locator("#chart-cost summary").press("Enter")
    assert page.locator("#chart-cost table").is_visible()
    assert axe(page) == []

    dot = "getComputedStyle(document.querySelector('#chart-profile .point')).fill"
    key = """(() => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.fillStyle = getComputedStyle(document.querySelector("#chart-profile .pb-key i")).color;
      pen.fillRect(0, 0, 1, 1);
      return `rgb(${pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
    })()"""
    light = page.evaluate(dot)
    assert light == page.evaluate(key)
    page.locator("[title='Switch to dark mode']").click()
    page.wait_for_function(f"{key} !== '{light}' && {dot} === {key}")
    assert axe(page) == []

    page.set_viewport_size({"width": 900, "height": 900})
    page.wait_for_function("document.querySelector('#chart-record svg').clientWidth > 700")


def test_without_javascript_the_answers_and_tables_are_there(full, visit):
    page = visit(full.root / "_site", PAGE, javascript=False)
    assert page.get_by_text("has held the record").is_visible()
    assert not page.locator("#chart-record figure").is_visible()
    page.click("#chart-record summary", force=True)
    assert page.locator("#chart-record tbody th").all_inner_texts() == ["free", "memory", "honest", "thrifty", "silent"]


def test_a_figure_that_fails_to_load_gives_way_to_its_table(full, visit):
    page = visit(full.root / "_site", PAGE)
    page.route("**/record.json", lambda route: route.fulfill(body="not a figure"))
    page.locator("#chart-record").scroll_into_view_if_needed()
    page.get_by_text("The chart could not be loaded").wait_for()
    assert page.locator("#chart-record table").is_visible()


def test_hostile_text_stays_text(board, visit):
    joined = " ".join(HOSTILE)
    board.claims(26, lambda n: {joined: HOSTILE[n % len(HOSTILE)]}, title=joined)
    for n, text in enumerate([*HOSTILE[::-1], "<a href=x>y</a>"]):
        enter(board, f"e{n}", claim_rows(26, wrong=range(n)), 20 - n, name=text, cost_usd=20 - n)
    page = visit(built(board).root / "_site", PAGE)
    for name in ("heatmap", "profile", "cost", "record"):
        draw(page, name)
    assert {"{{ 7*7 }}", "<a href=x>y</a>"} <= set(page.locator("#chart-heatmap .ytick").all_text_contents())
    assert HOSTILE[-1] in page.locator("#chart-profile .pb-key").inner_text()
    assert any(text.startswith("<a href=") for text in page.locator(".annotation-text").all_text_contents())
    page.locator("#chart-record .point").last.hover(force=True)
    assert "<a" in page.locator("#chart-record .hovertext").text_content()
    assert page.evaluate("window.hacked") is None
    assert page.locator("article :is(img, svg a, [onclick], [onerror], a[href^=javascript])").count() == 0


def test_plotly_accepts_every_figure(full):
    for name in ALL:
        drawn = figure(full, name)
        assert len(go.Figure(drawn["data"], drawn["layout"]).data) == len(drawn["data"])
