"""The built site in Chromium, served under a sub-path as on GitHub Pages."""

import contextlib
import functools
import http.server
import threading
from urllib.parse import unquote, urlsplit

import pytest

from boards import HOSTILE, Board, claim_rows, run


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def visiting(browser, board_root, **options):
    """A page and the site's address. Fails on any error, dialog or request that is not for this site."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=board_root))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    base, faults = f"http://127.0.0.1:{server.server_port}/_site/", []
    page = browser.new_page(**options)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.route(lambda url: not url.startswith(base), lambda route: (faults.append(route.request.url), route.abort()))
    try:
        yield page, base
    finally:
        page.close()
        server.shutdown()
        server.server_close()
    assert faults == []


def pages_of(root):
    return [path.parent.relative_to(root / "_site").as_posix() + "/" for path in (root / "_site").rglob("index.html")]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    root = tmp_path_factory.mktemp("sample")
    assert run("init", root, "--sample").status == 0
    config = root / "mkdocs.yml"
    config.write_text(config.read_text().replace("# repo_url", "repo_url"))
    assert run("-C", root, "build", "--strict").status == 0
    return root


def test_every_page_fits_a_phone_and_its_links_lead_somewhere(browser, sample):
    assert len(pages_of(sample)) > 15
    with visiting(browser, sample, viewport={"width": 375, "height": 700}) as (page, base):
        for path in pages_of(sample):
            page.goto(base + path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
            for link in page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)"):
                if link.startswith("http://127.0.0.1"):
                    target = sample / unquote(urlsplit(link).path).lstrip("/")
                    assert target.is_file() or (target / "index.html").is_file(), (path, link)


def test_the_heatmap_is_drawn_late_and_shows_the_tables_numbers(browser, sample):
    with visiting(browser, sample) as (page, base):
        page.goto(base + "benchmarks/sample-reports/v1/")
        assert page.evaluate("typeof Plotly") == "undefined"
        for position, split in enumerate(["clean", "all"]):
            page.click(f"label[for=slices-{split}]")
            block = page.locator(".tabbed-block:has(.pb-chart)").nth(position)
            block.locator(".pb-chart").scroll_into_view_if_needed()
            block.locator(".heatmap-label").first.wait_for()
            drawn = block.locator(".heatmap-label text").all_text_contents()
            listed = [text.split()[0] for text in block.locator("tbody td").all_text_contents()]
            assert sorted(drawn) == sorted(listed)
            assert block.locator("thead th").count() == 1 + 7


def test_tables_and_tabs_need_no_javascript(browser, sample):
    with visiting(browser, sample, java_script_enabled=False) as (page, base):
        page.goto(base + "benchmarks/sample-reports/v1/")
        headings = page.locator(".pb-ranking thead").inner_text()
        assert "SAA, clean" in headings
        assert "SAA, all" in headings
        page.click("label[for=metrics-flagged]")
        assert page.get_by_text("flagged items, with").first.is_visible()


def test_hostile_text_stays_text(browser, tmp_path):
    board, joined = Board(tmp_path), " ".join(HOSTILE)
    config = tmp_path / "mkdocs.yml"
    eager = "  - attr_list\n  - md_in_html\n  - pymdownx.snippets\n  - pymdownx.superfences\n  - pymdownx.magiclink\n"
    config.write_text(config.read_text().replace("  - attr_list\n", eager))
    board.claims(title=joined, description=joined, tags=lambda n: {joined: HOSTILE[n % len(HOSTILE)]})
    for n, text in enumerate(HOSTILE):
        declared = {"name": text, "team": text, "description": text, "base_model": text, "tags": {text: text}}
        board.entry(f"e{n}", claim_rows(wrong=range(n)), url='https://example.org/"onclick="alert(1)', **declared)
        board.entry(f"bad{n}", [row | {"label": text} for row in claim_rows()])
    board.entry("<img src=x onerror=alert(1)>", claim_rows())
    assert board.run("build").status == 0

    def assert_inert():
        assert page.evaluate("window.hacked") is None
        assert page.locator("img, [onclick], [onerror], a[href^=javascript], a[href*='example.invalid']").count() == 0
        assert page.locator("a[*|href*='example.invalid']").count() == 0
        assert "site_name" not in page.content()

    folded = [" ".join(text.split()) for text in HOSTILE]
    with visiting(browser, tmp_path) as (page, base):
        for path in pages_of(tmp_path):
            page.goto(base + path)
            assert_inert()
        for n, text in enumerate(folded):
            page.goto(f"{base}benchmarks/b/v1/entries/e{n}/")
            assert page.title() == f"{text} - Leaderboard"
            assert page.locator("h1").text_content() == f"{text}¶"
        page.goto(base + "benchmarks/b/v1/")
        assert set(folded) <= set(page.locator(".pb-ranking a").all_text_contents())
        page.locator(".pb-chart").scroll_into_view_if_needed()
        page.locator(".heatmap-label").first.wait_for()
        page.locator(".pb-chart .nsewdrag").hover(force=True)
        assert "{{ 7*7 }}" in page.locator(".ytick").all_text_contents()
        assert_inert()
        page.locator("[name=query]").press_sequentially("fence", delay=50)
        page.locator(".md-search-result__item").first.wait_for()
        assert_inert()
