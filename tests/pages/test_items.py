"""The item explorer in a browser."""

import io
import json
from urllib.parse import parse_qsl, urlencode, urlsplit

import pypdfium2
import pytest
import yaml
from PIL import Image, ImageChops
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from boards import HOSTILE, PARTS, Board, box_of, claim_rows, fact, report_rows, tag, write_rows
from proofboard.board.rows import Prediction, Row
from proofboard.files.fields import Strict
from proofboard.observers.pdf import Page
from proofboard.tasks import Grade, Share, Task
from studies.loopback_model import completion

NASTY = " ".join(HOSTILE)


def built(board):
    outcome = board.run("build")
    assert outcome.status == 0 and "not scored" not in outcome.err, outcome.err
    return board.root / "_site"


def explore(visit, site, name="b", version="v1", options=None, **query):
    return settled(visit(site, f"benchmarks/{name}/{version}/items/?{urlencode(query)}", **options or {}))


def settled(page):
    page.wait_for_selector('#pb-items[aria-busy="false"]')
    return page


def asked(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def listed(page):
    return [dict(parse_qsl(urlsplit(link.get_attribute("href")).query))["item"] for link in links(settled(page)).all()]


def links(page):
    return page.locator(".pb-items-list a")


def rows(page, section):
    page.evaluate("document.querySelectorAll('.pb-items-why').forEach(part => part.open = true)")
    return [" ".join(text.split()) for text in page.locator(f".pb-items-{section} tr").all_inner_texts()]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """`mixed` cites the wrong page for items 1 and 2, is wrong on 3, and leaves out 4. A probe knows item 5."""
    board = Board(tmp_path_factory.mktemp("items") / "board")
    board.reports(contamination={"answer": 0.8})
    board.probe("memory", [{"id": n, "answer": "About 145 tonnes" if n == 5 else "No idea"} for n in range(10)])
    board.entry("good", report_rows())
    mixed = report_rows(lambda n: tag(box_of(n), page=2 if n in (1, 2) else 1))
    mixed[3]["answer"] = "It weighs 5 tonnes. " + "Really. " * 200 + "The end."
    board.entry("mixed", mixed[:4] + mixed[5:])

    evidence = lambda n: [f"The harbour opened in {1900 + n}.", "Tolls were doubled by the council."]  # noqa: E731
    tags = lambda n: {"split": "ab"[n % 2], "topic": ["x", "y"] if n == 7 else "x"}  # noqa: E731
    folder = board.claims(60, tags, evidence, name="c", contamination={"evidence": {"meteor-stem": 0.25}})
    recalled = ["Gulls nest here", "The council doubled tolls.", "The harbour opened in 1902."]
    write_rows(
        folder / "probes" / "memory.jsonl", [{"id": n, "evidence": recalled if n == 2 else ["No"]} for n in range(60)]
    )
    board.entry(
        "e", [row | {"evidence": evidence(2) if row["id"] == 2 else ["Hearsay"]} for row in claim_rows(60, {5})], "c/v1"
    )
    return built(board)


def test_filters_narrow_the_list_and_are_kept_in_the_address(visit, site):
    page = explore(visit, site)
    expect(page.get_by_label("Entry")).to_have_value("good")
    page.get_by_label("Entry").select_option("mixed")
    page.get_by_label("Right answer, wrong evidence").check()
    assert listed(page) == ["1", "2"]
    page.get_by_label("Search questions").press_sequentially("CRANE weigh")
    page.get_by_label("geometry").select_option("causal")
    page.get_by_text("More filters").click()
    page.get_by_label("Split").select_option("clean")
    wanted = {
        "entry": "mixed",
        "outcome": "wrong-evidence",
        "search": "CRANE weigh",
        "geometry": "causal",
        "split": "clean",
    }
    assert (listed(page), asked(page)) == (["2"], wanted)
    page.reload()
    assert listed(page) == ["2"]
    expect(page.get_by_label("Search questions")).to_have_value("CRANE weigh")
    page.get_by_label("geometry").select_option("temporal")
    assert listed(page) == []
    page.get_by_text("Clear the filters").click()
    assert (len(listed(page)), asked(page)) == (10, {"entry": "mixed"})


def test_each_item_has_one_outcome_and_one_split(visit, site):
    page = explore(visit, site, entry="mixed")
    assert page.locator(".pb-items-outcomes small").all_inner_texts() == ["10", "6", "2", "1", "1"]
    for outcome, items in {"Wrong answer": ["3"], "No answer": ["4"]}.items():
        page.get_by_label(outcome).check()
        assert listed(page) == items
    assert listed(explore(visit, site, split="flagged")) == ["5"]


def test_what_an_address_asks_for_in_vain_is_said(visit, site):
    page = explore(visit, site, item="99", entry=NASTY, split="all", page="7")
    expect(page.get_by_role("alert")).to_contain_text("item=99")
    assert len(listed(page)) == 10 and page.evaluate("window.hacked") is None


def test_long_lists_have_pages_and_any_tag_can_filter(visit, site):
    page = explore(visit, site, "c")
    page.get_by_text("Next →").click()
    assert listed(page) == [str(n) for n in range(25, 50)]
    links(page).last.click()
    settled(page).get_by_text("Next →").click()
    settled(page).get_by_text("Back to the list").click()
    assert listed(page)[0] == "50"
    page.get_by_label("split", exact=True).select_option("b")
    page.get_by_text("More filters").click()
    page.get_by_label("topic").select_option("y")
    assert (listed(page), asked(page)) == (["7"], {"entry": "e", "tag.split": "b", "topic": "y"})


def test_an_item_is_reached_and_left_by_keyboard_and_loads_on_demand(visit, site):
    page = explore(visit, site, entry="mixed", outcome="wrong-evidence")
    data = lambda: [path for path in page.requested if "/data/" in path and ".json" in path]  # noqa: E731
    assert data() == ["benchmarks/b/v1/data/items/index.json"]
    page.get_by_label("Right answer, wrong evidence").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#pb-items h2")).to_be_focused()
    assert rows(page, "answer")[1].startswith("Cited 1 No gold box is on its page. ✗")
    expect(page.locator(".pb-items-answer")).to_contain_text(f"{fact(1)} [1]")
    page.get_by_text("Next →").press("Enter")
    expect(page.locator("#pb-items h2")).to_contain_text(PARTS[2])
    assert len(data()) == 4 and page.get_by_text("Next →").count() == 0
    page.locator(".pb-items-others details", has_text="Right answer and evidence").get_by_text("good").press("Enter")
    expect(page.locator(".pb-items-answer")).to_contain_text("It matches Gold 1 (IoU 1.00).")
    page.go_back()
    expect(page.get_by_label("Entry")).to_have_value("mixed")
    page.get_by_label("Entry").select_option("good")
    expect(page.locator(".pb-items-answer h3")).to_contain_text("good")
    assert (asked(page)["entry"], asked(page)["item"], len(data())) == ("good", "2", 5)


def test_a_long_answer_unfolds(visit, site):
    page = explore(visit, site, entry="mixed", item="3")
    expect(page.locator(".pb-items-answer")).not_to_contain_text("The end.")
    page.get_by_text("Show all").click()
    expect(page.locator(".pb-items-answer")).to_contain_text("The end.")
    page.get_by_text("Scores on this item").click()
    assert page.locator(".pb-items-answer dl div").first.inner_text().split() == ["SAA", "0.0"]


def test_an_item_opens_on_its_rule_and_crops_and_a_crop_opens_its_page_at_the_box(visit, site):
    page = explore(visit, site, entry="good", item="9")
    assert page.inner_text(".pb-items-rule").endswith("find 100% of the gold evidence, where 60% is enough.")
    gold, cited = (page.locator(f".pb-items-{side} .pb-crop") for side in ("gold", "answer"))
    left, right, box = gold.bounding_box(), cited.bounding_box(), gold.locator(".pb-box-gold").bounding_box()
    assert (left["y"], left["x"] < right["x"], left["height"] < 150) == (right["y"], True, True)
    assert left["y"] < box["y"] < box["y"] + box["height"] < left["y"] + left["height"]
    page.set_viewport_size({"width": 1360, "height": 500})
    cited.click()
    expect(page.locator("dialog .pb-box-cited:has(span)")).to_be_in_viewport(ratio=1)


def test_filters_list_the_commonest_values_first(visit, site):
    options = explore(visit, site).get_by_label("geometry").locator("option").all_inner_texts()
    assert options == ["All", "causal (9)", "temporal (1)"]


def test_a_flagged_item_shows_what_the_probe_recalled(visit, site):
    assert rows(explore(visit, site, item="5"), "probes") == ["145 tonnes About 145 tonnes"]
    assert explore(visit, site, item="6").locator(".pb-items-probes").count() == 0
    page = explore(visit, site, "c", item="2")
    assert rows(page, "probes") == [
        "The harbour opened in 1902. The harbour opened in 1902.",
        "Tolls were doubled by the council. The council doubled tolls.",
    ]
    assert page.locator(".pb-items-probes li").all_inner_texts() == ["Gulls nest here"]


def test_a_verdict_shows_its_label_and_evidence(visit, site):
    assert listed(explore(visit, site, "c", outcome="wrong")) == ["5"]
    assert listed(explore(visit, site, "c", outcome="right")) == ["2"]
    page = explore(visit, site, "c", item="5")
    assert page.locator(".pb-items-answer .pb-items-text").all_inner_texts() == ["Supported", "Hearsay"]
    assert page.locator(".pb-items-gold .pb-items-text").all_inner_texts()[:2] == [
        "Refuted",
        "The harbour opened in 1905.",
    ]


@pytest.mark.parametrize(("scheme", "width"), [("light", 375), ("dark", 1360)])
def test_it_is_accessible_and_fits_a_phone(visit, axe, site, scheme, width):
    for query in [{"entry": "mixed"}, {"entry": "mixed", "item": "1"}, {"name": "c", "item": "2"}]:
        page = explore(visit, site, options={"scheme": scheme, "width": width}, **query)
        assert axe(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_data_that_cannot_be_loaded_is_said_and_tried_again(visit, site):
    page = explore(visit, site)
    page.route("**/data/items/*.gz", lambda route: route.fulfill(body="<html>"))
    links(page).first.click()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.faults.clear()
    page.unroute("**/data/items/*.gz")
    page.go_back()
    links(settled(page)).first.click()
    expect(page.locator(".pb-items-gold")).to_contain_text("110 tonnes")


def test_boxes_lie_on_their_text_on_turned_and_cropped_pages(visit, board):
    """Each page has one word, so the only ink in a screenshot of it must fill the drawn box."""
    path = board.reports() / "documents" / "plant.pdf"
    canvas = Canvas(plain := io.BytesIO(), pagesize=(600, 800))
    for _ in range(4):
        canvas.setFont("Helvetica-Bold", 40)
        canvas.drawString(130, 600, "Ågypsum")
        canvas.showPage()
    canvas.save()
    with pypdfium2.PdfDocument(plain.getvalue()) as pdf:
        for n, sheet in enumerate(pdf):
            sheet.set_rotation(90 * n)
            sheet.set_cropbox(*((100, 250, 560, 720) if n else (0, 0, 600, 800)))
        pdf.save(path)
    boxes = [Page.read(path, n + 1).words[0].box for n in range(4)]
    gold = {"answer": "gypsum", "evidence": [{"page": n + 1, "box": box} for n, box in enumerate(boxes)]}
    write_rows(board.folder() / "gold.jsonl", [gold | {"id": n} for n in range(10)])
    board.entry("a", report_rows(lambda n: "".join(tag(box, page + 1) for page, box in enumerate(boxes))))

    page = explore(visit, built(board), item="0")
    page.locator(".pb-items-gold").get_by_text("1 more").click()
    page.set_viewport_size({"width": 1360, "height": 1400})
    for n in range(1, 5):
        page.get_by_label(f"Gold {n}: see the whole page").click()
        sheet = page.locator("dialog[open] .pb-sheet")
        sheet.evaluate("sheet => { sheet.scrollIntoView({block: 'end'}); return sheet.querySelector('img').decode() }")
        shot = sheet.screenshot(style=".pb-box { visibility: hidden }")
        shades = Image.open(io.BytesIO(shot)).convert("L")
        inner = ImageChops.invert(shades.crop((2, 2, shades.width - 2, shades.height - 2)))
        ink, paper = [edge + 2 for edge in inner.point(lambda shade: shade > 128).getbbox()], sheet.bounding_box()
        for kind, line in {"gold": "solid", "cited": "dashed"}.items():
            drawn = sheet.locator(f".pb-box-{kind}")
            expect(drawn).to_have_css("outline-style", line)
            expect(drawn).to_have_text(f"{kind.title()} {n}")
            box = drawn.bounding_box()
            x, y = box["x"] - paper["x"], box["y"] - paper["y"]
            assert [x, y, x + box["width"], y + box["height"]] == pytest.approx(ink, abs=9)
        page.keyboard.press("Escape")


def test_hostile_text_stays_text_and_each_judge_gives_its_reasons(visit, board, model):
    def judge(request):
        passes = request.body["model"] == "kind"
        verdict = {"met": passes} if "criterion" in request.material else {"score": 5 * passes}
        return completion({"reasoning": f"{request.body['model']} thinks {NASTY}", **verdict}, request.body["model"])

    model.reply, judges = judge, [model.judge(model="kind"), model.judge(model="harsh")]
    name = "<img src=x onerror=window.hacked=1> {{ 7*7 }} #?%.pdf"
    items = [{"id": f"{n} {text}", "question": NASTY, "tags": {"<b>kind": text}} for n, text in enumerate(HOSTILE[:3])]

    def each(**row):
        return [{"id": item["id"], **row} for item in items]

    folder = board.reports(judges=judges)
    (folder / "documents" / "plant.pdf").rename(folder / "documents" / name)
    write_rows(folder / "items.jsonl", [item | {"documents": [name]} for item in items])
    write_rows(folder / "gold.jsonl", each(answer=NASTY, evidence=[{"page": 1, "box": box_of(0), "text": NASTY}]))
    board.entry("a", each(answer=f"{NASTY} {tag(box_of(0))}"), name=HOSTILE[-2])
    board.benchmark(items, each(criteria=[NASTY, {"text": "Rude", "weight": -1}]), "r", task="rubric", judges=judges)
    board.entry("a", each(answer=NASTY), "r/v1")
    verdict = {"task": "verdict", "options": {"similarity": "meteor-stem"}}
    gold = each(label=HOSTILE[0], evidence=HOSTILE)
    folder = board.benchmark(items, gold, "v", contamination={"evidence": {"meteor-stem": 0.25}}, **verdict)
    write_rows(folder / "probes" / "memory.jsonl", each(evidence=HOSTILE))
    board.entry("a", gold, "v/v1")
    assert board.run("score").status == 0
    site, calls = built(board), len(model.requests)

    seen = {}
    for benchmark, copies in {"b": 8, "r": 8, "v": 6}.items():
        page = explore(visit, site, benchmark)
        page.get_by_label("<b>kind").select_option(HOSTILE[0])
        assert listed(page) == [items[0]["id"]]
        links(page).click()
        seen[benchmark] = settled(page)
        assert page.locator("#pb-items").text_content().count(HOSTILE[0]) >= copies
        assert (
            page.locator("#pb-items :is(script, [onclick], [onerror], [href^=javascript], [href^=http])").count() == 0
        )
        assert page.evaluate("window.hacked") is None
    expect(seen["b"].locator("figcaption").first).to_contain_text(f"{name}, page 1")
    expect(seen["b"].locator(".pb-items-rule")).to_contain_text("The judges disagree")
    said = [text.split("thinks")[0].split() for text in seen["r"].locator(".pb-items-ruling").all_inner_texts()]
    assert [" ".join(words) for words in said] == [
        *("✓ Met kind kind", "✗ Not met harsh harsh"),
        *("✗ Met kind kind", "✓ Not met harsh harsh"),
    ]
    assert len(model.requests) == calls


def test_a_page_that_is_not_shown_still_has_its_boxes(visit, board):
    board.reports(lambda n: [{"page": 1, "box": box_of(n), "text": fact(n)}], show_documents=False, explored_entries=1)
    board.entry("worse", report_rows(lambda n: ""))
    board.entry("z-best", report_rows())
    page = explore(visit, built(board), item="2")
    expect(page.locator("figcaption").first).to_contain_text("does not republish")
    expect(page.locator(".pb-items-gold")).to_contain_text("Not shown")
    assert (page.locator(".pb-sheet img").count(), page.locator(".pb-items-gold .pb-box").all_text_contents()) == (
        0,
        ["Gold 1", "Cited 1"],
    )
    page.get_by_label("Entry").select_option("worse")
    expect(page.locator(".pb-items-answer")).to_contain_text("best entries only")
    expect(page.locator(".pb-items-rule")).to_contain_text("Right answer, wrong evidence")


class Spelled(Prediction):
    answer: str

    @property
    def answered(self):
        return True


class Word(Row):
    word: str
    hints: list[str]


class Spelling(Task):
    """Another package's task, which says nothing of outcomes or blocks."""

    name, revision, summary, source, prediction_format, headline = "spelling", 1, "Spelt?", "Ours", "A word", "letters"
    options_type, gold_type, prediction_type = Strict, Word, Spelled
    metrics, statistics = (Share(name="letters", title="Letters", meaning="In place.", part="letters"),), ("letters",)

    def ask(self, *arguments):
        return ()

    def grade(self, item, gold, prediction, seen):
        same = [ours == theirs for ours, theirs in zip(gold.word, prediction.answer, strict=True)]
        return Grade({"letters": sum(same) / len(same)}, {"slips": [{"at": n} for n, ok in enumerate(same) if not ok]})

    def example(self, item):
        return {"id": item.id, "answer": "word"}


def test_another_packages_task_gets_a_page_in_the_sites_language(visit, board, monkeypatch):
    monkeypatch.setattr("proofboard.score.definition.find_task", lambda name: Spelling)
    items = [{"id": n, "question": "Spell it"} for n in range(3)]
    board.benchmark(items, [{"id": n, "word": "kiln", "hints": ["An oven"]} for n in range(3)], task="spelling")
    board.entry("a", [{"id": n, "answer": word} for n, word in enumerate(["kiln", "kilm", "oxxo"])])
    page = explore(visit, built(board))
    assert page.locator(".pb-items-list .pb-merit").all_inner_texts() == ["✓ Full marks", "≈ Some marks", "✗ No marks"]
    links(page).nth(1).click()
    texts = ["Word", "kiln", "Hints", "An oven", "Answer", "kilm", "Grade: slips", "at: 3"]
    assert settled(page).locator("#pb-items :is(h4, .pb-items-text)").all_inner_texts() == texts

    config = yaml.safe_load((board.root / "mkdocs.yml").read_text("utf-8"))
    config["theme"]["language"] = "zh"
    (board.root / "mkdocs.yml").write_text(json.dumps(config))
    answer = explore(visit, built(board), item="1").locator("#pb-items")
    for text in ("部分得分", "它的 Letters 为 75.0", "答案", "本题得分"):
        expect(answer).to_contain_text(text)


def test_a_citation_that_matches_the_gold_is_never_folded_behind_those_that_do_not(board, visit):
    board.reports()
    board.entry("e", report_rows(lambda n: "".join(tag(box_of(m)) for m in range(10))))
    page = explore(visit, built(board), entry="e", item=7)
    shown = page.locator(".pb-items-answer figcaption b:visible").all_inner_texts()
    assert [label.split()[-1] for label in shown] == ["8", "1", "2"]
