"""What a board changes without forking."""

import pytest

from boards import Board, claim_rows

SETTINGS = """\
  name: material
  logo: logo.svg
  custom_dir: overrides
"""
FILES = {
    "site/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"><circle r="9"/></svg>',
    "site/ours.css": "body { --pb-accent: rgb(0, 100, 0); }",
    "templates/parts/facts.j2": "{% macro facts(view) %}<p>Our own facts</p>{% endmacro %}",
    "overrides/partials/copyright.html": "<p>Our own footer</p>",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    board = Board(tmp_path_factory.mktemp("looks"))
    board.claims()
    board.entry("e", claim_rows())
    config = (board.root / "mkdocs.yml").read_text().replace("  name: material\n", SETTINGS)
    config = config.replace("site_name: Leaderboard", "site_name: Q&A board")
    for name, text in (FILES | {"mkdocs.yml": config + "extra_css: [ours.css]\n"}).items():
        (board.root / name).parent.mkdir(parents=True, exist_ok=True)
        (board.root / name).write_text(text)
    assert board.run("build", "--strict").status == 0
    return board.root / "_site"


def test_name_and_logo(site, visit):
    page = visit(site, "benchmarks/b/v1/")
    assert page.title().endswith("Q&A board")
    assert page.get_attribute("meta[property='og:site_name']", "content") == "Q&A board"
    assert page.eval_on_selector(".md-header .md-logo img", "logo => logo.naturalWidth") == 24


def test_colours(site, visit):
    page = visit(site, "benchmarks/b/v1/")
    assert page.eval_on_selector(".pb-may-lead b", "each => getComputedStyle(each).backgroundColor") == "rgb(0, 100, 0)"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_accent_keeps_its_hue_and_is_made_readable(board, visit, axe, scheme):
    board.claims()
    board.entry("e", claim_rows())
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("# order: [NAME]", "accent: yellow #"))
    board.done("build")
    page = visit(board.root / "_site", scheme=scheme)
    colour = page.eval_on_selector(".pb-primary", "each => getComputedStyle(each).backgroundColor")
    assert float(colour.rstrip(")").split()[-1]) == pytest.approx(110, abs=1)
    assert axe(page) == []


def test_an_accent_that_is_no_colour_is_refused(board):
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("# order: [NAME]", "accent: 'red; }' #"))
    assert "accent" in board.refusal("build")


def test_one_part_of_a_template_and_of_the_theme(site, visit):
    page = visit(site, "benchmarks/b/v1/entries/e/")
    assert all(text in page.inner_text("body") for text in ("Our own facts", "Our own footer", "Provenance"))


def test_the_home_page_previews_the_boards_own_description(site, visit):
    assert visit(site).get_attribute("meta[property='og:description']", "content").startswith("Leaderboards whose")
