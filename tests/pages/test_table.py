"""The leaderboard's page: its switches, sorting and filters in Chromium, and its tables without a script."""

import json
import re
import shlex
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from boards import HOSTILE, Board, box_of, claim_rows, report_rows, tag

PAGE = "benchmarks/b/v1/"
ZH_FINANCE = [("slice", "language=zh"), ("slice", "domain=finance")]


def built(board):
    outcome = board.run("build")
    assert outcome.status == 0, outcome.err
    board.site = board.root / "_site"
    return board


@pytest.fixture(scope="module")
def claims(tmp_path_factory):
    """Of 120 items the first 40 are flagged, and the last 8 are Chinese finance. Memo leads only on all items."""
    board = Board(tmp_path_factory.mktemp("claims"))
    board.claims(
        120,
        tags=lambda n: {"language": "zh" if n >= 90 else "en", "domain": "finance" if n % 112 < 8 else "law"},
        evidence=lambda n: [f"The ledger holds entry {n}"],
        slices=["language", ["language", "domain"]],
        rank_by="accuracy",
        rank_on="clean",
        contamination={"evidence": {"meteor-stem": 0.5}},
    )
    recalled = {row["id"]: [f"The ledger holds entry {row['id']}"] for row in claim_rows(40)}
    board.probe("m", [row | {"evidence": recalled.get(row["id"], ["nothing"])} for row in claim_rows(120)])
    honest = claim_rows(120, [*range(30), 112, 113, 114])
    board.entry("honest", honest, name="Honest", team="Zürich Lab", open_weights=True, cost_usd=9, tags={"size": "s"})
    board.entry("memo", claim_rows(120, range(40, 62)), name="Memo", base_model="m", open_weights=False, cost_usd=100)
    # Every object of JavaScript has a property of this name.
    weak = claim_rows(120, range(20, 100))
    board.entry("constructor", weak, name="Weak", base_model="other", open_weights=True, tags={"size": "xl"})
    board.entry("broken", claim_rows(3), name="Broken")
    return built(board)


def settled(page):
    expect(page.locator("#pb-ranking")).to_have_attribute("aria-busy", "false")
    return page


@pytest.fixture
def show(visit, claims):
    return lambda query=(), **options: settled(visit(claims.site, f"{PAGE}?{urlencode(query)}", **options))


def names(page):
    return settled(page).locator("#pb-ranking tbody tr:visible th > span").all_inner_texts()


def column(page, position):
    cells = settled(page).locator(f"#pb-ranking tbody tr[data-entry]:visible > :nth-child({position})")
    return [" ".join(text.split()) for text in cells.all_inner_texts()]


def asked(page):
    return parse_qsl(urlsplit(page.url).query)


def sort(page, name):
    page.click(f"[data-column={name}] button.pb-title")


def assert_shows_what_its_command_prints(page, board):
    command = shlex.split(settled(page).locator("#pb-command code").text_content())
    printed = json.loads(board.run(*command[1:], "--format", "json").out)
    entries = [entry for entry in printed["entries"] if entry["rank"]]
    scores = [entry["scores"][printed["rank_by"]] for entry in entries]
    assert names(page)[: len(entries)] == [" ".join(entry["name"].split()) for entry in entries]
    assert column(page, 1) == [
        f"{s['rank']}" + " {}–{}".format(*s["rank_range"]) * (len({*s["rank_range"]}) > 1) for s in scores
    ]
    assert column(page, 3) == [f"{100 * s['value']:.1f} {100 * s['low']:.1f}–{100 * s['high']:.1f}" for s in scores]
    return printed


def test_the_first_view_says_who_leads_and_shows_both_splits(show):
    page = show()
    said = " ".join(page.locator("#pb-findings").inner_text().split())
    assert said == "Honest leads with 96.2 on Accuracy Clear lead Leader changes on clean"
    page.click("#pb-findings summary")
    findings = page.locator("#pb-findings").inner_text()
    assert "Honest has the best Accuracy on the 80 clean items (96.2), ahead of every other entry" in findings
    assert "changes hands on the clean split: Memo has it on all 120 items (81.7)" in findings
    assert names(page) == ["Honest", "Memo", "Weak", "Broken"]
    assert column(page, 5) == ["72.5", "81.7", "33.3"]
    assert column(page, 6) == ["▲ 1", "▼ 1", "0"]
    expect(page.locator("[data-column=change]")).to_have_text("Places gainedon clean items")
    assert page.locator(".pb-may-lead").count() == 1
    assert not [path for path in page.requested if "plotly" in path or "/data/" in path]


def test_split_slice_and_metric_are_kept_in_the_address_and_the_back_button_undoes_each(show, claims):
    page = show()
    table = "[...document.querySelectorAll('#pb-ranking td')].map(cell => cell.outerHTML.trim())"
    first = page.evaluate(table), page.locator("#pb-findings").inner_text()
    page.get_by_role("radio", name="All").check()
    assert assert_shows_what_its_command_prints(page, claims)["split"] == "all"
    expect(page.locator("[data-column=beside]")).to_contain_text("Clean items")
    page.select_option("[name=slice]", label="language and domain: zh × finance (8)")
    page.select_option("[name=metric]", label="Rank by Macro-F1")
    assert asked(page) == [("split", "all"), *ZH_FINANCE, ("metric", "macro_f1")]
    for _ in "chosen", "reloaded":
        printed = assert_shows_what_its_command_prints(page, claims)
        assert (printed["items"], printed["rank_by"]) == (8, "macro_f1")
        finding = "share the best Macro-F1 on the 8 items where language is zh and domain is finance (100.0)"
        expect(page.locator("#pb-findings")).to_contain_text(finding)
        expect(page.locator("[data-metric]:visible")).to_contain_text("Macro-F1")
        page.reload()
    for _ in range(3):
        page.go_back()
    assert (asked(page), settled(page).evaluate(table), page.locator("#pb-findings").inner_text()) == ([], *first)
    assert page.get_by_role("radio", name="Clean").is_checked()
    assert page.locator("[name=slice] option:checked").inner_text() == "No slice"


def test_a_small_slice_shows_its_count_and_looks_less_certain(show):
    edge = "getComputedStyle(document.querySelector('#pb-ranking .pb-axis i'), '::before').borderTopStyle"
    page = show(ZH_FINANCE[::-1])
    expect(page.locator("[data-column=score]")).to_contain_text("8 items, approximate")
    expect(page.locator("#pb-findings")).to_contain_text("Small sample: 8 items.")
    assert page.evaluate(edge) == "dotted"
    page.get_by_role("radio", name="Flagged").check()
    expect(page.locator("#pb-findings")).to_have_text("There are no flagged items here, so nothing is ranked.")
    assert column(page, 3) == ["–"] * 3
    page.select_option("[name=slice]", index=0)
    assert (settled(page).evaluate(edge), page.locator(".pb-caution").count()) == ("solid", 0)


def test_an_entry_with_no_score_is_last_both_ways(show):
    page = show()
    for name, order, direction in [
        ("score", ["Honest", "Memo", "Weak"], "descending"),
        ("beside", ["Memo", "Honest", "Weak"], "descending"),
        ("change", ["Honest", "Weak", "Memo"], "descending"),
        ("name", ["Honest", "Memo", "Weak"], "ascending"),
        ("rank", ["Honest", "Memo", "Weak"], "ascending"),
    ]:
        sort(page, name)
        assert names(page) == [*order, "Broken"], name
        assert page.locator("#pb-ranking [aria-sort]").get_attribute("aria-sort") == direction
        sort(page, name)
        assert names(page) == [*order[::-1], "Broken"], name
        assert page.locator("#pb-ranking [aria-sort]").get_attribute("aria-sort") != direction
    sort(page, "cost")
    assert names(page) == ["Honest", "Memo", "Weak", "Broken"]
    sort(page, "cost")
    page.reload()
    assert asked(page) == [("sort", "cost"), ("order", "reversed")]
    assert names(page) == ["Memo", "Honest", "Weak", "Broken"]


def test_search_and_filters_hide_rows_and_change_no_rank(show):
    page = show()
    ranks, finding = column(page, 1), page.locator("#pb-findings").inner_text()
    page.get_by_label("Find an entry, team or model").press_sequentially("LAB zuri")
    assert (names(page), asked(page)) == (["Honest"], [("find", "LAB zuri")])
    page.go_back()
    assert (len(names(page)), page.input_value("[name=find]")) == (4, "")
    page.get_by_role("button", name="Filters").click()
    assert page.get_by_label("Carried forward").count() == 0
    page.get_by_label("Open weights").select_option(label="yes (2)")
    assert (names(page), column(page, 1)) == (["Honest", "Weak"], [ranks[0], ranks[2]])
    page.get_by_role("combobox", name="size").select_option(label="xl (1)")
    page.reload()
    assert asked(page) == [("open-weights", "yes"), ("tag.size", "xl")]
    assert (names(page), column(page, 1), page.locator("#pb-findings").inner_text()) == (["Weak"], ranks[2:], finding)
    expect(page.locator("#pb-shown")).to_contain_text("Showing 1 of 4")
    expect(page.get_by_label("Open weights")).to_be_visible()
    page.get_by_role("button", name="Show all").click()
    assert (len(names(page)), asked(page)) == (4, [])


def test_a_link_to_what_is_not_published_says_so(show):
    page = show([("slice", "domain=finance"), ("split", "all"), ("metric", HOSTILE[0]), ("sort", "__proto__")])
    expect(page.locator("#pb-notice")).to_contain_text("does not publish slice=domain=finance, metric=")
    expect(page.locator("[data-column=score]")).to_contain_text("Accuracy120 items")


def test_a_file_that_is_late_or_lost_never_passes_for_the_choice(show):
    page, held = show(), []
    page.route("**/data/ranking/*", lambda route: held.append(route))
    with page.expect_request("**/data/ranking/*"):
        page.select_option("[name=metric]", label="Rank by Macro-F1")
    page.go_back()
    settled(page)
    with page.expect_request_finished():
        held.pop().continue_()
    page.wait_for_timeout(200)
    expect(page.locator("[data-column=score]")).to_contain_text("Accuracy")
    page.route("**/data/ranking/*", lambda route: route.fulfill(body="cut sho"))
    page.select_option("[name=slice]", index=1)
    expect(page.locator("#pb-notice")).to_contain_text("could not be loaded")
    expect(page.locator("#pb-ranking")).to_have_attribute("aria-busy", "true")
    page.unroute("**/data/ranking/*")
    page.get_by_role("radio", name="All").check()
    expect(settled(page).locator("#pb-notice")).to_be_hidden()


def test_the_keyboard_switches_sorts_and_keeps_its_place(show):
    page = show()
    page.get_by_role("radio", name="Clean").press("ArrowRight")
    settled(page).locator("[data-column=name] .pb-title").press("Enter")
    assert asked(page) == [("split", "all"), ("sort", "name")]
    expect(page.locator("[data-column=name] .pb-title")).to_be_focused()


def test_the_reader_picks_columns_and_sorts_by_one(show, claims):
    page = show([("split", "all")])
    page.select_option("[name=columns]", label="Columns: language and domain")
    sort(settled(page), "'language=zh,domain=finance'")
    page.reload()
    assert asked(page)[1:] == [("columns", "by.language,domain"), ("sort", "language=zh,domain=finance")]
    assert names(page) == ["Memo", "Weak", "Honest", "Broken"]
    position = page.eval_on_selector("[aria-sort]", "heading => heading.cellIndex + 1")
    assert column(page, position) == ["100.0", "100.0", "62.5"]
    cells = page.locator(f"tr[data-entry] > :nth-child({position})")
    assert [each.get_attribute("class") for each in cells.all()] == [*["pb-heat pb-top pb-few"] * 2, "pb-heat pb-few"]
    page.select_option("[name=columns]", label="No more columns")
    assert (names(page)[0], page.locator(".pb-heat").count()) == ("Memo", 0)


def test_the_axis_fits_the_intervals_and_each_dot_lies_at_its_score(show):
    page = show([("split", "all")])
    ticks = [float(text) for text in page.locator(".pb-axis span:not(.pb-unseen)").all_inner_texts()]
    assert (ticks[0] > 0, ticks[-1]) == (True, 100)
    dot = "bar => (parseFloat(getComputedStyle(bar, '::after').left) + 5) / bar.clientWidth"
    places = [ticks[0] + bar.evaluate(dot) * (100 - ticks[0]) for bar in page.locator(".pb-axis i").all()]
    assert places == pytest.approx([81.7, 72.5, 33.3], abs=0.3)


def test_a_phone_shows_rank_name_and_score_and_a_row_opens_for_the_rest(show):
    page = show(width=375)
    assert page.eval_on_selector(".pb-scroll", "frame => frame.scrollWidth - frame.clientWidth") == 0
    assert page.locator("[data-entry=memo] > :visible").count() == 3
    page.get_by_role("button", name="More on Memo").click()
    rest = " ".join(page.inner_text(".pb-rest").split())
    assert rest.startswith("All items 120 items 81.7 Places gained on clean items ▼ 1 Cost declared $100.00 Macro-F1")
    sort(page, "name")
    assert (names(page)[0], page.locator(".pb-rest").count()) == ("Honest", 0)


def test_names_keep_their_room_beside_a_cost_and_many_columns(show):
    page = show([("columns", "by.language,domain")], width=1280)
    assert page.locator("[data-entry=memo] th").bounding_box()["width"] >= 200


def test_two_ticked_rows_lead_to_their_comparison_and_a_name_to_its_entry(show):
    page = show([("split", "all")])
    for name in ("Honest", "Weak", "Memo"):
        page.get_by_label(f"Compare {name}").check()
    assert page.locator(".pb-tick:checked").count() == 2
    page.get_by_role("link", name="Compare “Weak” with “Memo”").click()
    expect(page.locator("select[name=b]")).to_have_value("memo")
    assert asked(page) == [("a", "constructor"), ("b", "memo"), ("split", "all")]
    page.go_back()
    settled(page).get_by_role("link", name="Memo", exact=True).click()
    expect(page.locator("h1")).to_contain_text("Memo")


def test_a_base_model_is_found(show, claims):
    assert names(show([("find", "other")])) == ["Weak"]
    indexed = json.loads((claims.site / "search/search_index.json").read_bytes())["docs"]
    assert any("entries/constructor" in each["location"] and "other" in each["text"] for each in indexed)


def test_another_metric_of_the_slices_keeps_the_split_and_the_tabs(visit, claims):
    page = visit(claims.site, PAGE + "slices/")
    page.get_by_role("radio", name="Flagged").check()
    page.click(".pb-metrics >> text=Macro-F1")
    page.wait_for_url("**/slices/macro_f1/?split=flagged")
    expect(page.locator(".pb-splits > [data-split]:visible")).to_have_attribute("data-split", "flagged")
    assert page.inner_text(".pb-tabs [aria-current]") == "Slices"


def test_a_board_with_one_benchmark_opens_on_its_ranking(visit, claims):
    page = visit(claims.site, "?split=all")
    assert (names(page)[0], page.locator("h1").all_inner_texts()) == ("Memo", ["Test"])
    page.get_by_role("link", name="Memo", exact=True).click()
    page.wait_for_url(f"**/{PAGE}entries/memo/")


def test_every_table_is_there_without_a_script(visit, claims):
    page = visit(claims.site, PAGE, javascript=False)
    assert page.locator("#pb-ranking tbody tr").count() == 4
    assert page.locator("article :is(select, input):visible").count() == 0
    # Without scripts, Playwright cannot see in Firefox that an element has come to rest.
    page.click("text=How to read the table", force=True)
    assert page.get_by_text("rank on all items minus its rank on clean items").is_visible()
    page.click(".pb-tabs >> text=Metrics", force=True)
    page.wait_for_url("**/metrics/")
    page.click("[name=split][value=flagged]", force=True)
    assert page.locator("tbody tr:visible").first.inner_text().split()[:2] == ["Memo", "100.0"]
    page.goto(page.base + PAGE + "slices/")
    page.click(".pb-metrics >> text=Macro-F1", force=True)
    page.wait_for_url("**/macro_f1/")
    page.click("[name=split][value=all]", force=True)
    table = page.locator("table:visible", has_text="zh × finance")
    position = [text.split("\n")[0] for text in table.locator("thead th").all_inner_texts()].index("zh × finance")
    value = claims.values("honest", "--split", "all", "--slice", "language=zh", "--slice", "domain=finance")["macro_f1"]
    cell = table.locator("tr", has_text="Honest").locator("th, td").nth(position)
    assert (cell.inner_text().split()[0], cell.get_attribute("class")) == (f"{100 * value:.1f}", "pb-heat pb-few")
    table.get_by_role("link", name="zh × finance").click(force=True)
    page.wait_for_url("**/v1/?*")
    assert asked(page) == [("split", "all"), *ZH_FINANCE, ("metric", "macro_f1")]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_with_filters_and_an_explanation_open(show, axe, scheme):
    page = show([*ZH_FINANCE, ("scored", "yes"), ("sort", "none")], scheme=scheme)
    page.click("#pb-findings summary")
    page.get_by_label("Compare Memo").check()
    page.hover("#pb-ranking tbody th")
    assert axe(page) == []


def test_a_finding_on_a_slice_names_only_those_that_the_rank_range_leaves_open(board):
    """The leader is told apart from the third, although their rank ranges meet."""
    board.claims(200, tags=lambda n: {"half": "ab"[n // 100]}, rank_by="accuracy")
    for name, wrong in [("first", 0), ("second", 3), ("third", 8)]:
        board.entry(name, claim_rows(200, range(wrong) if name == "third" else range(50, 50 + wrong)))
    ranges = [entry["rank_range"] for entry in board.entries("--slice", "half=a").values()]
    assert ranges == [[1, 2], [1, 3], [2, 3]]
    sheets = [json.loads(path.read_text()) for path in built(board).site.glob(f"{PAGE}data/ranking/*-0.json")]
    [finding] = [sheet["all"]["findings"][0] for sheet in sheets if "half=a" in sheet["all"]["command"]]
    assert finding.endswith("but cannot be told apart from second.")


def test_a_lower_is_better_metric_and_a_version_with_nothing_scored(visit, board):
    board.reports()
    board.entry("right", report_rows())
    board.entry("astray", report_rows(lambda n: tag(box_of(n), page=2)))
    board.entry("mute", [{"id": n, "answer": "no idea"} for n in range(10)])
    board.claims(name="c")
    board.entry("broken", claim_rows(3), to="c/v1")
    page = visit(built(board).site, f"{PAGE}?metric=misattributed&sort=score")
    assert (names(page), column(page, 3)[-1]) == (["right", "astray", "mute"], "– Misattributed is undefined for it")
    assert page.locator("#pb-ranking [aria-sort]").get_attribute("aria-sort") == "ascending"
    sort(page, "score")
    assert names(page) == ["astray", "right", "mute"]
    page.goto(f"{page.base}benchmarks/c/v1/?sort=name")
    assert names(page) == ["broken"]


def test_hostile_text_stays_text_in_every_control(visit, board):
    board.claims(2 * len(HOSTILE), tags=lambda n: {HOSTILE[0]: HOSTILE[n // 2]}, rank_by="accuracy")
    for n, text in enumerate(HOSTILE):
        rows = claim_rows(2 * len(HOSTILE), range(n))
        board.entry(f"e{n}", rows, name=text, team=text, base_model=text, tags={HOSTILE[-2]: text})
    page = settled(visit(built(board).site, PAGE, width=375))
    folded = [" ".join(text.split()) for text in HOSTILE]
    assert names(page) == folded
    page.click("#pb-options")
    page.get_by_role("button", name="Filters").click()
    for text in folded:
        page.select_option("[name=slice]", label=f"{HOSTILE[0]}: {text} (2)")
        page.locator("#pb-facets select").last.select_option(label=f"{text} (1)")
        page.fill("[name=find]", text)
        assert names(page) == [text]
        expect(page.locator("#pb-findings")).to_contain_text(f"where {HOSTILE[0]} is {text}")
        assert page.locator("img, [onclick], [onerror], a[href^=javascript], a[href*='invalid/']").count() == 0
        assert page.evaluate("[window.hacked, document.documentElement.scrollWidth <= 375]") == [None, True]
    page.reload()
    assert (names(page), page.locator("#pb-notice").is_hidden()) == (folded[-1:], True)
    box = page.locator("#pb-ranking tbody tr:visible .pb-score").bounding_box()
    assert box["x"] + box["width"] <= 375
    assert all(re.fullmatch(r"[0-9a-f]+-\d+\.json", path.name) for path in board.site.glob(f"{PAGE}data/ranking/*"))


def test_the_tabs_keep_the_split_and_each_headline_follows_it(show):
    page = show({"split": "flagged", "sort": "name"})
    tab, headline = page.locator(".pb-tabs").get_by_text, page.locator(".pb-findings:visible")
    tab("Slices").click()
    expect(page).to_have_url(f"{page.base}{PAGE}slices/?split=flagged")
    expect(page.locator("[value=flagged]")).to_be_checked()
    assert "Honest" not in "".join(headline.all_inner_texts())
    page.check("[value=all]")
    expect(headline).to_contain_text(re.compile("Memo is the sole leader in .* on all items", re.S))
    tab("Metrics").click()
    expect(headline).to_contain_text("Memo is first")
    page.check("[value=clean]")
    expect(headline).to_contain_text("Honest is first")
    page.check("[value=flagged]")
    tab("Ranking").click()
    assert names(page)[0] == "Memo"


@pytest.mark.parametrize("split", ["clean", "all", "flagged"])
def test_places_gained_are_from_all_items_to_clean_ones_on_any_split(show, split):
    page = show({"split": split})
    moves = [page.inner_text(f"[data-entry={entry}] td:nth-child(6)") for entry in ("honest", "memo", "constructor")]
    assert moves == ["▲ 1", "▼ 1", "0"]


def test_the_last_label_of_the_axis_is_whole_where_no_column_follows(visit, board):
    board.claims(rank_by="accuracy")
    board.entry("e", claim_rows())
    page = settled(visit(built(board).site, PAGE + "?columns=none", width=1280))
    assert page.inner_text(".pb-axis span:last-child:not(.pb-unseen)") == "100"
    assert page.locator(".pb-scroll").first.evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0


def test_a_phone_explains_colour_only_while_it_shows_some(show):
    page = show(width=375)
    key = page.get_by_text("stronger colour is better")
    expect(key).to_be_hidden()
    page.get_by_label("More on Honest").click()
    expect(key).to_be_visible()
