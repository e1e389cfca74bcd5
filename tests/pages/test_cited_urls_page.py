"""The Cited URLs page, and a first answer in the item explorer, in a browser."""

import pytest

from boards import HOSTILE


@pytest.fixture
def site(board, web):
    items = [{"id": n, "question": f"Why {n}?"} for n in range(4)]
    (board.benchmark(items, [], task="citations") / "gold.jsonl").unlink()
    hostile = rf"{web.site}/404/\<img/src=x/onerror=window.hacked=1\>"
    first = f"[a](<{hostile}>) {web.site}/404/kept {web.site}/200/fine"
    board.entry(
        "e", [{"id": n, "answer": f"{web.site}/404/kept", "first_answer": first} for n in range(4)], name=HOSTILE[0]
    )
    board.done("score")
    board.done("build", "--strict")
    web.monkeypatch.undo()
    return board.root / "_site"


def test_the_explorer_shows_a_first_answers_bad_urls_as_text(site, visit):
    page = visit(site, "benchmarks/b/v1/items/?item=0")
    rows = page.get_by_role("table", name="Bad URLs of the first answer").locator("tbody th")
    rows.first.wait_for()
    shown = [" ".join(text.split()).partition("/404/")[2] for text in rows.all_inner_texts()]
    assert shown == ["<img/src=x/onerror=window.hacked=1> No longer cited", "kept Still cited"]
    assert page.evaluate("window.hacked") is None


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_shows_every_figure_without_scrolling_sideways(site, visit, axe, scheme):
    page = visit(site, "benchmarks/b/v1/citations/", width=375, scheme=scheme)
    assert f"{HOSTILE[0]} cites fewer live URLs than it did at first: 0, down from 4." in page.inner_text("article")
    assert page.eval_on_selector_all(".pb-scroll", "all => all.filter(e => e.scrollWidth > e.clientWidth).length") == 0
    assert (axe(page), page.evaluate("window.hacked")) == ([], None)
