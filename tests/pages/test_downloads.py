"""What leaves the site: the table on screen as a file, a table in another site, and a chart as a picture."""

import csv
import io
import json
import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from boards import HOSTILE, Board, claim_rows
from pages.crawl import downloaded
from proofboard.text import latex
from text.tex import typeset

PAGE = "benchmarks/b/v1/"
CHOSEN = PAGE + "?slice=half%3Db&metric=macro_f1"
NAMES = ["Early", "晚到的系统", *(" ".join(text.split()) for text in HOSTILE)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Early leads on all items, and the Chinese entry on the second half."""
    board = Board(tmp_path_factory.mktemp("downloads"))
    board.claims(80, lambda n: {"half": "ab"[n // 40]}, rank_by="accuracy")
    wrong = [range(40, 44), range(10), *(range(30, 48 + n) for n in range(len(HOSTILE)))]
    for n, (name, items) in enumerate(zip(NAMES, wrong, strict=True)):
        board.entry(f"e{n}", claim_rows(80, items), name=name, cost_usd=0.004 * n)
    board.done("build")
    return board.root / "_site"


def download(page, format):
    expect(page.locator("#pb-ranking")).to_have_attribute("aria-busy", "false")
    page.click("#pb-export summary")
    name, data = downloaded(page, page.locator("#pb-export").get_by_role("button", name=format))
    return name, data.decode()


def test_a_file_is_the_table_on_screen_and_is_named_for_it(visit, site):
    page = visit(site, CHOSEN)
    name, text = download(page, "CSV")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert name == "b-v1-all-half-b-macro_f1.csv"
    assert [(row["name"], row["Macro-F1"], row["Cost"]) for row in rows[:2]] == [
        (NAMES[1], "100", "0.004"),
        ("Early", "90", "0"),
    ]
    assert "'=1+1" in [row["name"] for row in rows]
    assert "by Macro-F1 on the 40 items where half is b" in rows[0]["caption"] and "half=b" in rows[0]["signature"]
    page.fill("[name=find]", "early")
    found = json.loads(download(page, "JSON")[1])
    assert ([row[:3] for row in found["rows"]], "Showing 1 of 15" in found["caption"]) == ([["e0", "Early", 2]], True)


def test_markdown_keeps_names_as_text(visit, site):
    from markdown_it import MarkdownIt

    shown = MarkdownIt().enable("table").render(download(visit(site, PAGE), "Markdown")[1])
    assert set(re.findall(r"<(\w+)", shown)) == {"table", "thead", "tbody", "tr", "th", "td", "p", "pre", "code"}
    assert (shown.count("<tr>"), ">a|b<" in shown) == (1 + len(NAMES), True)


def test_latex_compiles_and_is_laid_out_as_the_command_does_it(visit, site, tmp_path):
    page = visit(site, CHOSEN)
    assert re.search(r"1 (\(\S+\) )?e1 100\.0", typeset(tmp_path, download(page, "LaTeX")[1]))
    header = ["Rank (range)", "Entry", *NAMES[2:], "中文 × W" + "W" * 20]
    rows = [latex.Row(f"e{n}", [str(n), NAMES[n % 15] * (1 + n % 3), *["−1.0 (2–3)"] * 14]) for n in range(120)]
    script = "async ([base, ...rest]) => (await import(`${base}assets/ranking/latex.js`)).latexTable(...rest)"
    written = page.evaluate(script, [page.base, header, [row._asdict() for row in rows], "A & B.", "s|t"])
    assert written == latex.table(header, rows, "A & B.", "s|t")


def test_an_embedded_table_has_the_readers_choices_its_source_and_none_of_the_site(visit, site):
    page = visit(site, CHOSEN)
    expect(page.locator("#pb-ranking")).to_have_attribute("aria-busy", "false")
    page.click("#pb-export summary")
    page.get_by_text("Embed in another site").click()
    (site / "blog.html").write_text(f'<link rel="icon" href="data:,">{page.input_value("dialog textarea")}')
    page.goto(page.base + "blog.html")
    frame = page.frame_locator("iframe")
    expect(frame.locator(".pb-caption")).to_contain_text("by Macro-F1 on the 40 items where half is b")
    expect(frame.locator("tbody th").first).to_contain_text(NAMES[1])
    expect(frame.get_by_text("See it on Leaderboard")).to_be_visible()
    assert frame.locator(":is(.md-header, .pb-tabs, .pb-controls, .pb-fold):visible").count() == 0


def test_a_chart_is_saved_with_its_question_and_key(visit, site):
    page = visit(site, PAGE + "charts/")
    chart = page.locator("#chart-profile")
    chart.scroll_into_view_if_needed()
    chart.locator("[data-drawn]").wait_for()
    name, svg = downloaded(page, chart.get_by_text("Save as SVG"))
    said = " ".join(ElementTree.fromstring(svg).itertext())
    assert name == "b-v1-profile.svg"
    assert all(text in said for text in ("strong, and where weak?", "Test (v1) · all 80 items", *NAMES[:3]))
    assert b"<script" not in svg
    picture = Image.open(io.BytesIO(downloaded(page, chart.get_by_text("Save as PNG"))[1]))
    assert (picture.format, picture.convert("RGBA").getpixel((0, 0))) == ("PNG", (255, 255, 255, 255))


def test_a_citation_gets_the_address_that_the_board_does_not_name(visit, site):
    page = visit(site, PAGE + "#pb-citation")
    expect(page.locator("#pb-citation code")).to_contain_text(f"url = {{{page.base}{PAGE}}},")
    name, data = downloaded(page, page.get_by_text("Download it as a .bib file"))
    assert (name, data.decode()) == ("b-v1.bib", page.text_content("#pb-citation code") + "\n")


def test_the_first_click_saves_a_chart_that_is_not_drawn_yet(visit, site):
    page = visit(site, PAGE + "charts/")
    # A real click would scroll the chart into view, which draws it.
    script = "chart => (chart.querySelector('[value=svg]').click(), Boolean(chart.querySelector('[data-drawn]')))"
    was_drawn = []
    unseen = SimpleNamespace(click=lambda: was_drawn.append(page.locator(".pb-question").last.evaluate(script)))
    _, data = downloaded(page, unseen)
    assert (was_drawn, b"<svg" in data) == ([False], True)
