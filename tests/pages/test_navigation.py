"""The menu, the tabs and the versions of a page, which must not grow with the board."""

import html
import re

import pytest

from boards import Board, claim_rows


def page_bytes(root, versions, entries):
    board = Board(root)
    for version in range(1, versions + 1):
        board.claims(4, version=f"v{version}")
        for entry in range(entries):
            board.entry(f"e{entry}", claim_rows(4, wrong={entry % 4}), to=f"b/v{version}")
    board.done("build", "--strict")
    return sum(path.stat().st_size for path in (root / "_site").rglob("*.html") if "latest" not in path.parts)


@pytest.mark.slow
@pytest.mark.parametrize(("few", "many"), [((6, 1), (60, 1)), ((1, 6), (1, 60))], ids=["versions", "entries"])
def test_ten_times_as_many_take_at_most_eleven_times_the_bytes(tmp_path, few, many):
    assert page_bytes(tmp_path / "many", *many) <= 11 * page_bytes(tmp_path / "few", *few)


def links(board, path, kind):
    part = re.search(rf'class="[^"]*{kind}".*?</nav>', board.page(path), re.S)[0]
    return re.findall(r'href="([^"]*)"', html.unescape(part))


def test_the_menu_of_versions_leads_to_the_same_page_and_to_a_list_of_all(board):
    for version in range(1, 9):
        board.claims(4, version=f"v{version}")
    for version in ("v1", "v2"):
        board.entry("e", claim_rows(4), to=f"b/{version}")
    board.done("build", "--strict")
    assert links(board, "benchmarks/b/v1/entries/e", "pb-versions") == [
        *(f"../../../v{version}/" for version in (8, 4, 3)),
        *(f"../../../v{version}/entries/e/" for version in (2, 1)),
        "../../../",
    ]
    assert links(board, "benchmarks/b/v8", "pb-tabs") == ["./", "items/", "instructions/"]
    assert re.findall(r'"row"><a href="(v\d)/"', board.page("benchmarks/b")) == [f"v{n}" for n in range(8, 0, -1)]


def test_another_version_keeps_the_readers_choices(board, visit):
    for version in ("v1", "v2"):
        board.claims(version=version)
    board.done("build")
    page = visit(board.root / "_site", "benchmarks/b/v2/items/?item=3")
    page.click(".pb-versions summary")
    page.get_by_role("link", name="v1 draft").click()
    page.wait_for_url("**/v1/items/?item=3")
    assert page.locator(".pb-tabs [aria-current]").inner_text() == "Items"
