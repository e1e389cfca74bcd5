"""The rendered pages need no part of Proofboard, nor of MkDocs."""

import subprocess
import sys

import pytest

from boards import HOSTILE, Board, claim_rows, report_rows
from pages.crawl import broken_links, pages_of, planted


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The board, with its site by MkDocs, and the site by Zensical."""
    board, pages = Board(tmp_path_factory.mktemp("board")), tmp_path_factory.mktemp("pages")
    with (board.root / "mkdocs.yml").open("a") as config:
        config.write("repo_url: https://github.com/lab/board\ncopyright: !ENV [NO_SUCH_NAME, Our lab]\n")
    board.reports(name="r")
    board.entry("a", report_rows(), to="r/v1")
    board.claims(title="Q&A: one, two")
    for n, text in enumerate(HOSTILE):
        board.entry(f"e{n}", claim_rows(wrong=range(n)), name=text, description=text, cost_usd=n)
    assert board.run("build", "--strict").status == 0
    assert board.run("build", "--pages", "--out", pages).status == 0
    done = subprocess.run([sys.executable, "-m", "zensical", "build", "--strict"], cwd=pages, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return board, pages / "_site"


def test_zensical_makes_the_same_pages_and_downloads(made):
    board, site = made
    ours, theirs = (
        {path.relative_to(each) for path in (each / "benchmarks").rglob("*")} for each in (board.root / "_site", site)
    )
    assert ours == theirs
    assert len(ours) > 100


def test_its_pages_work_and_keep_text_as_text(made, visit):
    page = visit(site := made[1], "benchmarks/b/v1/entries/e11/")
    assert page.title() == f"{HOSTILE[11]} - Leaderboard"
    for selector in ("meta[name=description]", "meta[property='og:description']"):
        assert page.get_attribute(selector, "content").startswith("Q&A: one, two (v1): Rank 12 of 13")
    assert "Our lab" in page.inner_text("footer")
    for path in pages_of(site):
        page.goto(page.base + path)
        assert list(broken_links(page, site)) == [], path
        assert planted(page) == [], path
    page.goto(page.base + "benchmarks/b/v1/items/")
    page.get_by_text("Claim 3?").wait_for()


def test_pages_need_a_folder_of_their_own(made):
    board, _ = made
    assert board.run("build", "--pages").status == 2
    assert "--out" in board.refusal("build", "--pages", "--out", board.root / "site")
