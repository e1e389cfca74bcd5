"""The whole site of a board with both tasks that have no gold."""

import gzip
import re

from playwright.sync_api import expect

import pools
from boards import HOSTILE

TEXT = " ".join(HOSTILE).replace("https://", "")
POOL, CITED = "benchmarks/b/v1/", "benchmarks/c/v1/"


def both(board, web):
    pools.pool(board, ["ada", "bo", "cy"], item=lambda n: {"question": f"{n} {TEXT}"})
    pools.join(board, "ada", rows=[{"id": n, "answer": TEXT} for n in range(6)], name=HOSTILE[0])
    assert pools.bring(board, pools.log(["ada", "bo", "cy"])).status == 0
    pools.join(board, "late")

    items = [{"id": n, "question": f"Why {n}?", "tags": {"half": "ab"[n % 2]}} for n in range(6)]
    (board.benchmark(items, [], name="c", task="citations") / "gold.jsonl").unlink()
    web.captures[f"{web.site}/404/old"] = [200]
    bad = f"{web.site}/404/old {web.site}/404/*x*&lt;b"
    rows = [{"id": n, "answer": f"{TEXT} {web.site}/200/{n} {bad * (n == 0)}"} for n in range(6)]
    board.entry("mixed", rows, to="c/v1", name=HOSTILE[1])
    board.entry("silent", [{"id": n, "answer": "Trust me."} for n in range(6)], to="c/v1")
    for command in (["score"], ["build", "--strict"]):
        assert (outcome := board.run(*command)).status == 0, outcome.err
    return board.root / "_site"


def test_every_page_is_true_of_its_task(board, web, visit, axe):
    page = visit(both(board, web))

    def main(path):
        page.goto(page.base + path, wait_until="networkidle")
        return page.locator("article")

    waiting, seen = [""], {""}
    while waiting:
        said = main(path := waiting.pop()).text_content()
        assert not re.findall(r"(?i)gold|contaminat|probe|clean split|geometry|Not scored \(|fully right", said), path
        assert page.evaluate("window.hacked") is None
        if "/entries/" not in path or path.endswith(("ada/", "late/", "mixed/")):
            assert axe(page) == [], path
        for link in page.eval_on_selector_all("article a[href], nav a[href]", "all => all.map(a => a.href)"):
            assert link.startswith((page.base, f"{web.archive}/web/")), path
            found = re.split("[?#]", link)[0].removeprefix(page.base)
            if link.startswith(page.base) and found.endswith("/") and found not in seen:
                seen.add(found)
                waiting.append(found)
    shared = ("charts", "compare", "items", "metrics", "slices", "instructions")
    assert seen >= {f"{version}{name}/" for version in (POOL, CITED) for name in shared}
    assert seen >= {f"{POOL}peer-review/", f"{CITED}citations/", f"{POOL}entries/late/", "scoring/", "submit/"}

    expect(main(f"{POOL}?metric=rating")).to_contain_text("Not ranked: it has no reviews yet")
    page.wait_for_selector("#pb-ranking[aria-busy=false]")
    ticks = [float(text) for text in page.locator(".pb-axis div span").all_inner_texts()]
    ends = [float(end) for text in page.locator("td.pb-score small").all_inner_texts() for end in text.split("–")]
    assert ticks[0] <= min(ends) < ticks[1] and ticks[-2] < max(ends) <= ticks[-1]
    expect(main(f"{POOL}compare/").locator(".pb-disagree")).to_contain_text("does better on 6 of 6")

    answer = main(f"{POOL}items/?item=0&entry=ada").locator(".pb-items-answer")
    expect(answer).to_contain_text(HOSTILE[0])
    expect(answer.locator("tr")).to_have_text([re.compile(f"{name}.*Mostly won wins: 6 of 6") for name in ("bo", "cy")])
    assert axe(page) == []

    answer = main(f"{CITED}items/?item=0&entry=mixed").locator(".pb-items-answer")
    states = [r"/404/\*x.*Hallucinated", "/404/old.*Stale.*Archived at", "/200/0.*Live"]
    expect(answer.locator("tr")).to_have_text([re.compile(state) for state in states])
    expect(answer.locator("dd").last).to_have_text("3.0")
    expect(answer.locator("a")).to_have_count(0)
    assert axe(page) == []


def test_a_withdrawal_changes_the_items_of_an_entry_that_has_not_changed(board):
    def described():
        assert board.run("build").status == 0
        return b"".join(gzip.decompress(path.read_bytes()) for path in board.root.glob(f"_site/{POOL}data/items/*.gz"))

    pools.pool(board)
    pools.bring(board, pools.log())
    assert b"8 of 8" in described()
    pools.join(board, "di", withdrawn=True)
    assert b"8 of 8" not in (now := described())
    assert b"6 of 6" in now
