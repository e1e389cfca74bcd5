"""The manual builds as a site, which shows what GitHub shows of the same pages."""

import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest
import yaml

from tests.manual.markup import PAGES, ROOT, tokens

DOCS = ROOT / "docs"
CONFIG = ROOT / "manual" / "mkdocs.yml"


def build(config, out):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--config-file", config, "--site-dir", out]
    return subprocess.run(command, capture_output=True, text=True)


def listed(nav):
    if isinstance(nav, str):
        return [nav]
    return [page for part in (nav.values() if isinstance(nav, dict) else nav) for page in listed(part)]


def test_every_page_is_in_the_navigation_once():
    pages = [path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md")]
    assert sorted(listed(yaml.safe_load(CONFIG.read_text("utf-8"))["nav"])) == sorted(pages)


def test_no_two_pages_share_a_name():
    assert [name for name, count in Counter(path.stem for path in DOCS.rglob("*.md")).items() if count > 1] == []


def test_it_builds_strictly_with_all_its_tables_lists_and_code(tmp_path):
    built = build(CONFIG, tmp_path)
    assert built.returncode == 0, built.stderr
    assert (tmp_path / "search" / "search_index.json").is_file()
    for page in PAGES.keys() - {"README"}:
        folder = "" if page == "index" else PAGES[page].relative_to(DOCS).with_suffix("")
        html = (tmp_path / folder / "index.html").read_text("utf-8")
        assert "fonts.googleapis.com" not in html
        assert not re.search(r"<td>.*\\\|", html), page
        on_site = Counter(re.findall(r"<(tr|li|pre)\b", html.partition("<article")[2].partition("</article>")[0]))
        on_github = Counter(
            "pre" if token.type in ("fence", "code_block") else token.tag
            for token in tokens(page)
            if token.type in ("tr_open", "list_item_open", "fence", "code_block")
        )
        assert on_site == on_github, page


@pytest.mark.slow
def test_a_broken_link_or_anchor_fails_the_build(tmp_path):
    shutil.copytree(DOCS, tmp_path / "docs")
    shutil.copytree(CONFIG.parent, tmp_path / "manual")
    (tmp_path / "docs" / "index.md").write_text("[A page](no-page.md), [a heading](glossary.md#no-heading).")
    built = build(tmp_path / "manual" / CONFIG.name, tmp_path / "site")
    assert built.returncode == 1
    assert all(re.search(f"WARNING.*{target}", built.stderr) for target in ("no-page", "no-heading"))
