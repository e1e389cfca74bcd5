"""Whole sites in Chromium: every page and link, hostile text, and axe."""

import re
import shutil

import pytest

from boards import HOSTILE, Board, box_of, claim_rows, edit, fact, report_rows, run, tag
from pages import texts
from pages.crawl import broken_links, pages_of, planted, settle

REPORTS = "benchmarks/sample-reports/v1/"
FOLDED = [" ".join(text.split()) for text in HOSTILE]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """The sample, a version after a closed one, sealed gold, runs and a suite. Returns its site in each language."""
    board = Board(tmp_path_factory.mktemp("sample"))
    for kind in ("benchmarks", "submissions"):
        shutil.copytree(texts.SHIPPED / kind, board.root / kind, dirs_exist_ok=True)
    edit(board.root / "mkdocs.yml", "# repo_url", "repo_url")
    for name in ("b", "sealed"):
        board.claims(name=name)
        board.entry("e", claim_rows(wrong={1}), to=f"{name}/v1")
        board.entry("f", claim_rows(wrong={2, 3}), to=f"{name}/v1")
    board.entry("broken", claim_rows(3))
    board.benchmark([{"id": n, "question": f"Task {n}?"} for n in range(20)], [], name="runs", task="graded", runs=10)
    for name, step in (("e", 2), ("g", 3)):
        rows = [{"id": n, "run": run, "score": (n + run) % step == 0} for n in range(20) for run in range(1, 11)]
        board.entry(name, rows, to="runs/v1")
    (suite := board.root / "suites/s/v1").mkdir(parents=True)
    (suite / "suite.yaml").write_text("{format: 1, title: All, members: [b@v1, sealed@v1, runs@v1]}")
    for command in (
        "seal sealed --despite-history",
        "version open b@v1",
        "version close b@v1",
        "version new b@v2 --from v1",
    ):
        assert (outcome := board.run(*command.split())).status == 0, outcome.err
    sites = {language: tmp_path_factory.mktemp(language) for language in ("en", "zh")}
    assert run("-C", board.root, "build", "--out", sites["en"]).status == 0
    edit(board.root / "mkdocs.yml", "  name: material\n", "  name: material\n  language: zh\n")
    assert run("-C", board.root, "build", "--out", sites["zh"]).status == 0
    return sites


def kinds_of(site):
    """One page of each kind, and an open item."""
    own = [path for path in pages_of(site) if re.fullmatch(rf"{REPORTS}(\w+/)?", path)]
    versions = ["benchmarks/b/v1/", "benchmarks/b/v2/changes/", "benchmarks/b/v1/entries/broken/"]
    item = re.search(r'"id": "([^"]+)"', (texts.SHIPPED / REPORTS / "items.jsonl").read_text(encoding="utf-8"))[1]
    opened = [f"{REPORTS}entries/almanac-first/", f"{REPORTS}items/?item={item}"]
    runs = [f"benchmarks/runs/v1/{page}" for page in ("", "metrics/", "entries/e/", "items/?item=1&entry=e")]
    return [
        "",
        "submit/",
        "scoring/",
        "benchmarks/b/",
        *own,
        *opened,
        *versions,
        *runs,
        "benchmarks/sealed/v1/",
        "suites/s/v1/",
    ]


def test_every_page_fits_a_phone_has_a_preview_and_links_that_lead_somewhere(visit, sample):
    site = sample["en"]
    page, faults = visit(site, width=375), []
    assert len(pages_of(site)) > 50
    for path in sorted({*pages_of(site), *kinds_of(site)}):
        page.goto(page.base + path)
        settle(page)
        faults += [(path, link) for link in broken_links(page, site)]
        faults += [(path, "too wide")] * (page.evaluate("document.documentElement.scrollWidth") > 375)
        faults += [(path, "no description")] * (page.locator("meta[property='og:description']").count() != 1)
    assert faults == []


@pytest.mark.parametrize(
    ("language", "scheme", "width"),
    [("en", "light", 1360), ("en", "dark", 375), ("zh", "light", 375), ("zh", "dark", 1360)],
)
def test_axe_finds_nothing_serious_on_any_kind_of_page(visit, axe, sample, language, scheme, width):
    page, findings = visit(sample[language], scheme=scheme, width=width, reduced_motion="reduce"), []
    for path in kinds_of(sample[language]):
        page.goto(page.base + path)
        settle(page)
        assert page.get_attribute("html", "lang") == language
        assert page.get_attribute("body", "data-md-color-scheme") == ("slate" if scheme == "dark" else "default")
        findings += [f"{path}: {finding}" for finding in axe(page)]
    assert not findings, "\n".join(findings)


def test_a_chinese_page_shows_no_text_of_ours_in_english(visit, sample, board):
    ours = {*texts.in_templates(), *texts.in_package(), *texts.in_scripts(), *texts.in_data(board)}
    phrases = {part.strip() for text in ours for part in re.split(r"\{\w+\}|<[^>]+>", text) if len(part.split()) > 3}
    page, english = visit(sample["zh"]), []
    # The instructions are the maintainers' own.
    for path in [path for path in kinds_of(sample["zh"]) if "instructions" not in path]:
        page.goto(page.base + path)
        settle(page)
        shown = page.content()
        english += [(path, phrase) for phrase in phrases if phrase in shown]
    assert english == []


@pytest.mark.parametrize(("width", "limit"), [(1280, 400), (375, 480)])
def test_each_samples_ranking_starts_near_the_top(visit, sample, width, limit):
    page, tops = visit(sample["en"], width=width), []
    for version in (texts.SHIPPED / "benchmarks").glob("sample-*/*"):
        page.goto(f"{page.base}benchmarks/{version.parent.name}/{version.name}/")
        tops.append(page.locator("#pb-ranking[aria-busy=false] tbody tr").first.bounding_box()["y"])
    assert len(tops) == 7
    assert max(tops) <= limit


def test_a_page_in_latest_keeps_the_readers_choices(visit, sample):
    page = visit(sample["en"], "benchmarks/sample-reports/latest/items/?entry=almanac-first")
    page.wait_for_url(f"**/{REPORTS}items/?entry=almanac-first")


def test_hostile_text_stays_text(visit, tmp_path):
    board, joined = Board(tmp_path), " ".join(HOSTILE)
    eager = "  - attr_list\n  - md_in_html\n  - pymdownx.snippets\n  - pymdownx.superfences\n  - pymdownx.magiclink\n"
    edit(tmp_path / "mkdocs.yml", "  - attr_list\n", eager)
    tags = lambda n: {joined: HOSTILE[n % len(HOSTILE)]}  # noqa: E731
    board.claims(title=joined, description=joined, tags=tags, evidence=lambda n: [joined])
    for n, text in enumerate(HOSTILE):
        declared = {"name": text, "team": text, "description": text, "base_model": text, "tags": {text: text}}
        rows = [row | {"evidence": [text]} for row in claim_rows(wrong=range(n))]
        board.entry(f"e{n}", rows, url='https://example.org/"onclick="alert(1)', cost_usd=n, **declared)
        board.entry(f"bad{n}", [row | {"label": text} for row in claim_rows()])
    board.entry("<img src=x onerror=alert(1)>", claim_rows())
    board.reports(name="r", title=joined)
    board.entry("a", report_rows(), to="r/v1", name=joined[:80])
    board.entry("b", [{"id": n, "answer": f"{joined} {fact(n)} {tag(box_of(n))}"} for n in range(10)], to="r/v1")
    assert board.run("build").status == 0
    page = visit(site := tmp_path / "_site")

    for path in [*pages_of(site), "benchmarks/b/v1/items/?item=1&entry=e11", "benchmarks/r/v1/items/?item=1&entry=b"]:
        page.goto(page.base + path)
        settle(page)
        assert planted(page) == [], page.url
        assert list(broken_links(page, site)) == [], path
    assert HOSTILE[0] in page.locator("article").inner_text()
    for n, text in enumerate(FOLDED):
        page.goto(f"{page.base}benchmarks/b/v1/entries/e{n}/")
        assert page.title() == f"{text} - Leaderboard"
        assert page.locator("h1").text_content() == f"{text}¶"
        assert page.get_attribute("meta[property='og:title']", "content") == text
        assert " ".join(FOLDED) in page.get_attribute("meta[name=description]", "content")
    page.goto(page.base + "benchmarks/b/v1/")
    assert set(FOLDED) <= set(page.locator(".pb-ranking a").all_text_contents())
    for word, shown in [("fence", "fence"), ("onerror", "<img src=x"), ("onclick", "{: onclick")]:
        page.locator("[name=query]").fill("")
        page.locator("[name=query]").press_sequentially(word, delay=50)
        page.locator(
            ".md-search-result__item", has=page.locator("mark", has_text=word), has_text=shown
        ).first.wait_for()
        assert planted(page) == [], page.url
