"""An entry's page and badge, the downloads and the citation."""

import hashlib
import html
import re
import shlex
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from boards import Board, claim_rows
from proofboard.board.layout import Board as Layout
from proofboard.pages.sections.entries import badge
from proofboard.score.provenance import Origin, record_origins

VERSION = "benchmarks/b/v1/"
ADDRESS = "https://lab.example/board/"


def fill(board):
    board.claims(60, title="R&D", tags=lambda n: {"half": "ab"[n // 30], "page": "xy"[n % 3 == 0]})
    board.entry("best", claim_rows(60, wrong={0}))
    board.entry("near", claim_rows(60, wrong={1, 2}))
    board.entry("poor", claim_rows(60, wrong=range(40)))
    board.entry("gone", claim_rows(60), withdrawn=True)
    board.entry("broken", claim_rows(3))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    board = Board(tmp_path_factory.mktemp("entries"))
    fill(board)
    with (board.root / "mkdocs.yml").open("a") as config:
        config.write(f"site_url: {ADDRESS}\nrepo_url: https://github.com/lab/board.git\n")
    data = (board.root / "submissions/b/v1/near/predictions.jsonl").read_bytes()
    blob = hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()
    origin = Origin("ada", 12, datetime(2026, 3, 4, tzinfo=UTC), 1)
    record_origins(Layout.open(board.root), board.folder(), {"near": (blob, origin)})
    assert board.run("build").status == 0
    board.site = board.root / "_site"
    return board


def test_provenance_names_the_file_the_pull_request_and_a_command_that_gives_the_score(built, visit):
    page = visit(built.site, VERSION + "entries/near/")
    page.click("#provenance summary")
    shown = page.locator(".pb-provenance").inner_text()
    digest = hashlib.sha256((built.root / "submissions/b/v1/near/predictions.jsonl").read_bytes()).hexdigest()
    assert all(text in shown for text in (digest, "ada", "2026-03-04", built.standings()["signature"]))
    assert page.get_by_text("pull request 12").get_attribute("href") == "https://github.com/lab/board/pull/12"
    command = shlex.split(page.locator("pre", has_text="proofboard standings").inner_text())
    score, interval = re.search(r"F1 (\S+) \(95% interval (\S+)\)", page.inner_text(".pb-findings")).groups()
    assert re.search(rf"near +{score} \({interval}\)", built.run(*command[1:]).out)
    assert "no pull request is recorded" in built.page(VERSION + "entries/best")


def test_an_entry_leads_to_its_items_and_to_its_nearest_rival(built, visit):
    page = visit(built.site, VERSION + "entries/best/")
    assert page.get_by_text("Compare with near").get_attribute("href").endswith("compare/?a=best&b=near")
    assert "Compare with best" in built.page(VERSION + "entries/poor")
    assert "pb-actions" not in built.page(VERSION + "entries/broken")
    # `page` is also a parameter of the explorer's own.
    page.get_by_text("By page").click()
    page.get_by_role("link", name="y", exact=True).click()
    page.get_by_text("Claim 3?").wait_for()
    assert page.get_by_text("Claim 1?").count() == 0


def test_a_badge_gives_the_rank_range_and_the_items(built):
    def said(entry, version="v1"):
        return ElementTree.parse(built.site / f"benchmarks/b/{version}/entries/{entry}/badge.svg").find("{*}title").text

    value = 100 * built.values("best")["macro_f1"]
    assert said("best") == f"b@v1 (draft): rank 1–2 of 3 · Macro-F1 {value:.1f} on all 60 items"
    assert said("best", "latest") == said("best")
    assert "rank 3 of 3" in said("poor")
    assert [said("gone"), said("broken")] == ["b@v1 (draft): withdrawn", "b@v1 (draft): not ranked"]


def test_a_badge_holds_text_alone():
    text = '"><script>alert(1)</script> &'
    image = ElementTree.fromstring(badge(text, text))
    assert [each.text for each in image.findall(".//{*}text")] == [text, text]
    assert image.find(".//{*}script") is None


def test_the_markdown_for_a_badge_has_the_sites_address_even_if_the_board_names_none(built, board, visit):
    fill(board)
    board.run("build")
    for site, address in [(built.site, ADDRESS), (board.root / "_site", None)]:
        page = visit(site, VERSION + "entries/best/?from=x#badge")
        own = f"{address or page.base}{VERSION}entries/best/"
        assert page.locator("pre").last.inner_text() == f"[![b@v1]({own}badge.svg)]({own})"


@pytest.mark.parametrize(
    ("format", "ending"), [("json", "json"), ("csv", "csv"), ("markdown", "md.txt"), ("latex", "tex")]
)
def test_a_download_is_what_the_command_prints(built, format, ending):
    printed = built.run("standings", "b", "--format", format).out
    for version in ("v1", "latest"):
        assert (built.site / f"benchmarks/b/{version}/standings-all.{ending}").read_text(encoding="utf-8") == printed
    assert f'href="standings-all.{ending}"' in html.unescape(built.page())


def test_the_citation_keeps_its_lines(built, visit):
    lines = visit(built.site, VERSION).locator("pre code", has_text="@misc").text_content().splitlines()
    assert lines[:3] == ["@misc{b-v1,", "  author = {{Leaderboard maintainers}},", r"  title = {{R\&D (v1)}},"]
    assert (built.site / VERSION / "citation.bib").read_text().splitlines() == lines
    assert re.fullmatch(r"  year = \{\d{4}\},", lines[4])
    assert f"  url = {{{ADDRESS}{VERSION}}}," in lines


def test_a_link_previews_the_standing(built, visit):
    page = visit(built.site, VERSION + "entries/near/")
    tags = page.eval_on_selector_all("meta[property]", "tags => tags.map(t => [t.getAttribute('property'), t.content])")
    found = dict(tags)
    assert (found["og:title"], found["og:url"]) == ("near", f"{ADDRESS}{VERSION}entries/near/")
    assert found["og:description"].startswith("R&D (v1): Rank 2 of 3 (range 1–2), with Macro-F1 ")
