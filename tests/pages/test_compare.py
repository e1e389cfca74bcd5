"""The Compare page, against the Python API and against SciPy."""

import html
import itertools
import json
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from scipy import stats

import proofboard
from boards import HOSTILE, LABELS, Board, box_of, claim_rows, report_rows, tag
from proofboard.pages.sections import compare
from proofboard.stats.sample import Sample
from proofboard.tasks.attribution.task import Attribution
from proofboard.tasks.metric import Measure, Share
from proofboard.text import display

PAGE = "benchmarks/b/v1/compare/"
WRONG = {
    "best": range(0, 400, 10),
    "near": [*range(10, 400, 10), *range(1, 80, 10)],
    "twin": range(5, 400, 10),
    "poor": range(0, 400, 3),
    "worst": range(0, 400, 2),
}


def built(board):
    outcome = board.run("build", "--strict")
    assert outcome.status == 0, outcome.err
    return board


def data(board):
    """The index, and each entry's file."""
    folder = board.root / "_site/benchmarks/b/v1/data/compare"
    index = json.loads((folder / "index.json").read_bytes())
    return index, {entry["id"]: json.loads((folder / entry["file"]).read_bytes()) for entry in index["entries"]}


def published_pairs(board, table):
    _, files = data(board)
    for n, (a, own) in enumerate(files.items()):
        for m, b in enumerate(list(files)[n + 1 :]):
            yield a, b, own["pairs"][table][4 * m : 4 * m + 4]


def verdict(page, text):
    page.locator(".pb-verdict", has_text=text).wait_for()
    return page.locator(".pb-verdict").inner_text()


def query(url):
    return {name: value for name, (value,) in parse_qs(urlsplit(url).query).items()}


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    board = Board(tmp_path_factory.mktemp("compare"))
    evidence = lambda n: [f"alpha{n} bravo charlie"]  # noqa: E731
    tags = lambda n: {"half": "ab"[n // 200], "third": "xyz"[n % 3]}  # noqa: E731
    tests = {"evidence": {"meteor-stem": 0.6}}
    board.claims(400, tags, evidence, contamination=tests, rank_by="accuracy", slices=["half", "third"])
    board.probe("memory", [{"id": n, "evidence": evidence(n) if n >= 300 else ["nothing"]} for n in range(400)])
    for entry, wrong in WRONG.items():
        board.entry(entry, claim_rows(400, wrong=wrong), name=entry.title())
    return built(board)


def test_every_pair_is_what_the_python_api_gives(full):
    leaderboard, verdicts = proofboard.leaderboard("b", full.root), set()
    tables = data(full)[0]["tables"]
    assert [table["split"] for table in tables if not table["by"]] == ["clean", "all", "flagged"]
    assert [table["label"] for table in tables if table["by"] and table["split"] == "all"] == [*"abxyz"]
    for n, table in enumerate(tables):
        standings = leaderboard.standings(table["split"], {table["by"]: table["label"]} if table["by"] else ())
        for a, b, (*numbers, said) in published_pairs(full, n):
            found = standings.difference(a, b)
            expected = [display.points(each) for each in (found.value, found.low, found.high)]
            assert [display.points(each / 1000) for each in numbers] == expected
            assert said == np.sign(found.value) * (2 if standings.differ(a, b) else found.p < 0.05)
            verdicts.add(said)
    assert verdicts >= {0, 1, 2, -2}


def test_verdicts_add_up_to_the_leaderboards_rank_ranges(full):
    clear = [(a, b) for a, b, numbers in published_pairs(full, 0) if numbers[3] == 2]
    for entry, found in full.entries().items():
        above, below = (sum(pair[side] == entry for pair in clear) for side in (1, 0))
        assert found["rank_range"] == [1 + above, len(WRONG) - below]


def test_differences_agree_with_scipy(full):
    right = {entry: np.array([n not in wrong for n in range(400)], dtype=float) for entry, wrong in WRONG.items()}
    for a, b, (value, low, high, said) in published_pairs(full, 1):
        difference = right[a] - right[b]
        paired = stats.ttest_rel(right[a], right[b]).confidence_interval()
        assert value == pytest.approx(1000 * difference.mean(), abs=0.5001)
        # Ours allows for one unseen item, which weighs 2.5 tenths of a point, in the mean and again in the variance.
        assert low == pytest.approx(1000 * paired.low, abs=6)
        assert high == pytest.approx(1000 * paired.high, abs=6)
        mcnemar = stats.binomtest(int((difference > 0).sum()), int((difference != 0).sum()))
        assert bool(said) == (mcnemar.pvalue < 0.05)


@pytest.mark.parametrize("scale", [(0, 1), (-50, 50)])
def test_tenths_round_as_every_other_page_does(scale):
    metric = Measure(name="m", title="M", meaning="", scale=scale)
    values = np.arange(-2000, 2001) / 2000 * scale[1]
    shown = [float(display.signed(value, metric).replace("−", "-")) for value in values.tolist()]
    assert (compare.tenths(values, metric) / 10).tolist() == shown


def test_many_differences_are_the_single_ones_where_denominators_differ():
    random, metric = np.random.default_rng(0), Share(name="m", title="M", meaning="", part="part", whole="whole")
    whole = random.random((4, 60)) < [[0.9], [0.5], [0.2], [0]]
    values = np.stack([whole * random.random((4, 60)), whole], axis=-1)
    sample = Sample(["part", "whole"], values, np.arange(60) // 2)
    found = sample.differences(metric, np.array([2, 0]), np.arange(4))
    for (row, a), b in itertools.product(enumerate([2, 0]), range(4)):
        one = sample.difference(metric, a, b)
        many = [each[row, b] for each in (found.value, found.low, found.high)]
        assert many == pytest.approx([one.value, one.low, one.high], nan_ok=True)


def test_choosing_and_swapping_keep_the_pair_in_the_address(full, visit):
    page = visit(full.root / "_site", PAGE)
    assert "Twin scores 90.0" in verdict(page, "Best and Twin cannot be told apart.")
    page.locator(".pb-disagree li").first.wait_for()
    assert len([path for path in page.requested if "data/compare" in path]) == 4

    page.get_by_label("Second entry").select_option("near")
    verdict(page, "Best is ahead of Near, but among 5 entries that could still be chance.")
    page.get_by_label("Second entry").select_option("poor")
    verdict(page, "Best is ahead of Poor by more than noise.")
    page.get_by_role("button", name="Swap").press("Enter")
    standings = proofboard.leaderboard("b", full.root).standings()
    assert "Best is ahead" in verdict(page, display.paired(standings.difference("poor", "best"), standings.metric))
    page.get_by_label("Slices").select_option("third")
    assert query(page.url) == {"a": "poor", "b": "best", "by": "third"}

    page.reload()
    assert "Best scores 90.0, and is ranked 1" in verdict(page, "Poor scores 66.7, and is ranked 4")
    assert page.locator(".pb-forest [scope=row]").count() == 3 + 3
    ahead = [page.locator(".pb-whisker").nth(n).get_attribute("aria-label") for n in (3, 4)]
    assert ahead == ["Best is ahead by more than noise", "Poor is ahead by more than noise"]
    lefts = [page.locator(".pb-whisker i").nth(n).bounding_box()["x"] for n in (3, 0, 4)]
    assert lefts == sorted(lefts)

    page.get_by_label("First entry").select_option("best")
    verdict(page, "Choose two different entries.")
    assert not page.locator(".pb-forest").is_visible()


def test_a_link_from_a_switched_ranking_keeps_its_split_and_slice_and_says_what_it_drops(full, visit):
    page = visit(full.root / "_site", "benchmarks/b/v1/?split=flagged&metric=macro_f1&slice=half%3Db")
    for entry in ("Near", "Best"):
        page.get_by_label(f"Compare {entry}").check()
    page.click(".pb-tray a[href*=metric]")
    assert "Near scores 90.0" in verdict(page, "Accuracy on the 100 flagged items where half is b: ")
    assert "on Accuracy, the metric that ranks" in page.locator("#pb-compare .pb-banner").inner_text()
    page.get_by_label("Among").select_option("all")
    verdict(page, "Accuracy on the 200 items where half is b: ")
    assert query(page.url)["slice"] == "half=b"
    assert page.locator("#pb-compare .pb-banner").is_hidden()


def test_slices_follow_the_split_and_lead_to_their_items_and_back_keeps_the_place(full, visit):
    page = visit(full.root / "_site", PAGE + "?a=best&b=worst&by=third&split=flagged")
    page.get_by_role("button", name="Show more").first.click()
    assert page.locator(".pb-forest [scope=row]").all_text_contents()[3:] == ["x 34 items", "y 33 items", "z 33 items"]
    link = page.locator(".pb-disagree li a").nth(60)
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    page.get_by_text("Back to the list").wait_for()
    page.go_back()
    page.wait_for_function("place => place > 0 && Math.abs(scrollY - place) < 2", arg=place)
    page.get_by_role("link", name="y", exact=True).click()
    page.get_by_text("Items 1 to 25 of 33").first.wait_for()
    assert query(page.url) == {"entry": "best", "split": "flagged", "third": "y"}


def test_an_entrys_items_keep_its_split_and_back_returns_to_the_link(full, visit):
    page = visit(full.root / "_site", "benchmarks/b/v1/entries/best/")
    page.get_by_text("See its answers").click()
    page.get_by_role("link", name="Claim 3?").click()
    page.get_by_text("Back to the list").wait_for()
    page.go_back()
    page.locator("a:focus", has_text="Claim 3?").wait_for()
    assert query(page.url) == {"entry": "best", "split": "clean"}


def test_the_items_of_each_direction_lead_to_the_explorer(full, visit):
    page = visit(full.root / "_site", PAGE + "?a=best&b=poor")
    page.get_by_text("Best does better on 90 of 300").wait_for()
    page.get_by_label("Among").select_option("all")
    page.get_by_text("Poor does better on 26 of 400").wait_for()
    assert query(page.url)["split"] == "all"
    side = page.locator(".pb-disagree section").last
    side.get_by_role("button", name="Show more (21 left)").press("Enter")
    assert side.locator("li span").all_inner_texts() == [str(n) for n in WRONG["best"] if n not in WRONG["poor"]]
    assert not side.get_by_role("button").is_visible()
    page.keyboard.press("Enter")
    page.wait_for_url("**/items/**")
    assert query(page.url).items() >= {"item": "80", "entry": "poor"}.items()
    page.get_by_text("Claim 80?").first.wait_for()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_passes_axe(full, visit, axe, scheme):
    page = visit(full.root / "_site", PAGE + "?b=poor", width=375, scheme=scheme)
    page.locator(".pb-disagree li").first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert axe(page) == []


def test_without_javascript_the_leader_is_compared_with_all(full, visit):
    page = visit(full.root / "_site", PAGE, javascript=False)
    assert not page.locator("#pb-compare").is_visible()
    page.click("article summary", force=True)
    rows = [text.split() for text in page.locator("details tbody tr").all_inner_texts()]
    expected = ["Twin 0.0 no", "Near +2.3 no", "Poor +23.3 yes", "Worst +40.0 yes"]
    assert [f"{row[0]} {row[1]} {row[-1]}" for row in rows] == expected


def test_a_file_that_fails_to_load_leaves_no_stale_numbers(full, visit):
    page = visit(full.root / "_site", PAGE)
    page.locator(".pb-disagree li").first.wait_for()
    page.route("**/data/compare/*", lambda route: route.fulfill(body="not numbers"))
    page.get_by_label("Second entry").select_option("poor")
    verdict(page, "could not be loaded")
    assert not page.locator(".pb-forest").is_visible()


def test_lower_is_better_and_undefined_scores(board, visit):
    board.reports(rank_by="misattributed")
    board.entry("exact", report_rows())
    board.entry("lost", report_rows(lambda n: tag(box_of(n), page=2)))
    board.entry("mute", [row | {"answer": "No idea."} for row in report_rows()])
    page = visit(built(board).root / "_site", PAGE + "?a=lost&b=exact")
    assert "+100.0 points" in verdict(page, "exact is ahead of lost by more than noise.")
    page.get_by_text("exact does better on 10 of 10").wait_for()
    assert "← lost is better" in page.locator(".pb-forest thead").inner_text()
    page.get_by_label("First entry").select_option("mute")
    verdict(page, "Misattributed is undefined for one of them")
    assert not any(word in page.locator("#pb-compare").inner_text() for word in ("NaN", "null"))


def test_beyond_the_cap_only_the_best_have_slices(board, visit, monkeypatch):
    monkeypatch.setattr(compare, "MOST_SLICE_ROWS", 6)
    board.claims(tags=lambda n: {"half": "ab"[n // 10]})
    for n in range(4):
        board.entry(f"e{n}", claim_rows(wrong=range(n)), name="Same")
    page = visit(built(board).root / "_site", PAGE + "?a=e3&b=e0")
    verdict(page, "Same (e3) and Same (e0) cannot be told apart")
    assert page.get_by_text("one of the two is among the best 1.").is_visible()
    assert page.get_by_text("Macro-F1 has no value on one item, so items are compared by Accuracy").is_visible()
    assert page.locator(".pb-forest th[scope=row]").count() == 3
    page.get_by_label("Second entry").select_option("e1")
    verdict(page, "is ranked 2 (range")
    assert page.locator(".pb-whisker").count() == 1


def test_sealed_gold_has_no_page_and_no_file(board):
    board.claims()
    assert board.run("seal", "b").status == 0
    board.entry("a", claim_rows())
    board.entry("b", claim_rows(wrong=[1]))
    assert not list((built(board).root / "_site/benchmarks").rglob("compare"))


def test_one_entry_has_nothing_to_compare_with(board):
    board.claims()
    board.entry("a", claim_rows())
    assert "compare/" not in built(board).page()
    assert not list((board.root / "_site/benchmarks").rglob("compare"))


def test_after_an_erratum_all_is_by_todays_scorer_and_says_so(board, monkeypatch):
    board.reports()
    assert board.run("version", "open", "b@v1").status == 0
    board.entry("exact", report_rows())
    board.entry("lost", report_rows(lambda n: tag(box_of(n), page=2)))
    assert [board.run(*command).status for command in (["score"], ["version", "close", "b@v1"])] == [0, 0]
    assert "today's scorer" not in html.unescape(built(board).page(PAGE))
    grade = Attribution.grade

    def stricter(self, item, *rest):
        found = grade(self, item, *rest)
        return type(found)({**found.statistics, "saa": 0}, found.detail) if item.id == "5" else found

    monkeypatch.setattr(Attribution, "grade", stricter)
    monkeypatch.setattr(Attribution, "revision", Attribution.revision + 1)
    assert "this page is computed by today's scorer" in html.unescape(built(board).page(PAGE))
    own = data(board)[1]["exact"]
    assert (own["scores"][0], own["pairs"][0][0]) == ("90.0", 900)


def test_hostile_text_stays_text(board, visit):
    ids = [" ".join(text.split()) for text in HOSTILE]
    items = [{"id": key, "question": key, "tags": {HOSTILE[0]: key}} for key in ids]
    gold = [{"id": key, "label": LABELS[n % 2]} for n, key in enumerate(ids)]
    board.benchmark(items, gold, task="verdict", title=" ".join(ids))
    board.entry("a", gold, name=HOSTILE[-2])
    board.entry("b", [row | {"label": LABELS[(n + 1) % 2]} for n, row in enumerate(gold)], name=HOSTILE[0])
    page = visit(built(board).root / "_site", PAGE + "?b=<img src=x onerror=window.hacked=1>")
    assert f"{HOSTILE[-2]} is ahead of {HOSTILE[0]}" in verdict(page, "There is no scored entry “<img src=x")
    page.get_by_role("button", name="Show more").first.click()
    assert page.locator(".pb-disagree li span").all_text_contents() == sorted(ids)
    links = page.eval_on_selector_all(".pb-disagree li a:first-of-type", "links => links.map(link => link.href)")
    assert [query(link) for link in links] == [{"item": key, "entry": "a"} for key in sorted(ids)]
    assert all(key in page.locator(".pb-forest").text_content() for key in ids)
    assert page.evaluate("window.hacked") is None
    assert (
        page.locator("article :is(img, [onclick], [onerror], a[href^=javascript], a[href*='//example'])").count() == 0
    )


def test_the_same_score_on_every_item_gets_no_interval_but_the_same_mean_does(board, visit):
    board.claims(40, lambda n: {"half": "ab"[n // 20]}, rank_by="accuracy")
    for entry, wrong in {"e": {0}, "f": {0}, "g": {1}}.items():
        board.entry(entry, claim_rows(40, wrong))
    page = visit(built(board).root / "_site", PAGE + "?a=e&b=f")
    assert "interval" not in verdict(page, "e and f score the same on every item.")
    assert page.locator(".pb-whisker").count() == 0
    assert page.text_content(".pb-numbers").count("same on every item") == 1
    page.get_by_label("Second entry").select_option("g")
    assert "0.0 points (95% interval" in verdict(page, "cannot be told apart")
    page.get_by_label("Within").select_option(label="half: b")
    verdict(page, "e and g score the same on every item.")


def test_a_long_name_stays_out_of_the_plots_heading(board, visit):
    board.claims(rank_by="accuracy")
    board.entry("e", claim_rows(), name="Llama-3.1-405B-Instruct-Turbo, with retrieval and reranking")
    board.entry("f", claim_rows(wrong={1}))
    heading = visit(built(board).root / "_site", PAGE, width=375).locator(".pb-forest thead")
    assert "First entry is better →" in heading.inner_text()
    assert heading.bounding_box()["height"] < 70


def test_the_leaders_table_looks_for_the_same_scores_only_on_the_split_that_ranks(board):
    tests = {"evidence": {"meteor-stem": 0.25}}
    board.claims(40, evidence=lambda n: ["known"], contamination=tests, rank_by="accuracy", rank_on="clean")
    board.probe("m", [{"id": n, "evidence": ["known" if n < 10 else "no"]} for n in range(40)])
    for entry, wrong in {"e": {20}, "f": {0, 20}, "g": {21}}.items():
        board.entry(entry, claim_rows(40, wrong))
    assert built(board).page(PAGE).count("same on every item") == 1
