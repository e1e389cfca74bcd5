"""A reader can reach every page, and every link or path leads somewhere."""

import re
from urllib.parse import urlsplit

import pytest

from tests.manual.markup import PAGES, ROOT, inline, tokens


def links(page):
    targets = [link.attrs["href"] for link in inline(page, "link_open")]
    targets += [image.attrs["src"] for image in inline(page, "image")]
    parts = [urlsplit(target) for target in targets if not urlsplit(target).scheme]
    return [((PAGES[page].parent / each.path).resolve() if each.path else PAGES[page], each.fragment) for each in parts]


def anchors(page):
    """As GitHub makes them of headings."""
    pairs = zip(tokens(page), tokens(page)[1:], strict=False)
    headings = [text.content for before, text in pairs if before.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [
        f"{path.name}#{anchor}" for path, anchor in links(page) if anchor and anchor not in anchors(path.stem)
    ] == []


@pytest.mark.parametrize("page", sorted(PAGES.keys() - {"own-task"}))
def test_the_source_files_and_studies_that_are_named_exist(page):
    text = PAGES[page].read_text("utf-8")
    paths = re.findall(r"(?<![\w/])(?:[a-z_]+/)+\w+\.(?:py|sh)\b|\.ci/[\w-]+", text)
    paths += [f"studies/{name}.py" for name in re.findall(r"-m studies\.(\w+)", text)]
    assert [
        path for path in paths if not any((top / path).exists() for top in (ROOT, ROOT / "scoring/proofboard"))
    ] == []


def test_the_files_that_the_source_names_exist():
    sources = [*(ROOT / "scoring/proofboard").rglob("*.py"), *(ROOT / "site/assets").glob("*.js")]
    known = [path.as_posix() for top in ("scoring", "docs", "tests") for path in (ROOT / top).rglob("*.*")]
    named = {
        (source.name, path)
        for source in sources
        for path in re.findall(r"(?<![\w/.])(?:(?:[a-z_]+/)+\w+\.py|docs/[\w/-]+\.md)\b", source.read_text("utf-8"))
    }
    assert len(named) > 100
    assert [(source, path) for source, path in named if not any(each.endswith(f"/{path}") for each in known)] == []
