import pytest

from boards import report_rows
from proofboard.board.layout import Board
from proofboard.pages.size import check_size


def limit(board, megabytes):
    path = board.root / "mkdocs.yml"
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("    site_limit_mb")]
    lines.insert(lines.index("  proofboard:") + 1, f"    site_limit_mb: {megabytes}")
    path.write_text("\n".join(lines), "utf-8")


def site(board):
    return {path: data for path, data in board.files().items() if "_site" in path.parts}


def test_a_build_warns_near_the_limit_and_keeps_the_last_site_past_it(board):
    board.reports()
    board.entry("a", report_rows())
    assert "MB" not in board.run("build").err
    megabytes = sum(map(len, site(board).values())) / 1e6

    limit(board, megabytes / 0.85)
    outcome = board.run("build", "--strict")
    assert outcome.status == 0 and f"warning: the site has {megabytes:.1f} MB, near the" in outcome.err

    limit(board, megabytes * 0.99)
    board.entry("b", report_rows())
    before, message = site(board), board.refusal("build")
    assert site(board) == before
    assert all(text in message for text in ["the last one stays", "Largest: assets/", "b@v1", "`page_images_mb`"])
    assert [path.name for path in board.root.glob("._site*")] == []


@pytest.mark.parametrize(("megabytes", "words"), [(799, None), (801, "near the 1,000 MB that GitHub Pages takes")])
def test_the_limit_is_that_of_pages_and_the_largest_part_is_named(board, tmp_path, megabytes, words):

    (folder := tmp_path / "site" / "benchmarks" / "b" / "v1" / "data" / "items").mkdir(parents=True)
    for name, size in {"a.webp": 200, "a.json": megabytes - 200}.items():
        with (folder / name).open("wb") as file:
            file.truncate(size * 10**6)
    messages = [problem.message for problem in check_size(Board.open(board.root), tmp_path / "site")]
    largest = "Largest: answers and verdicts of b@v1, 601.0 MB; page images of b@v1, 200.0 MB"
    assert messages == ([f"the site has 801.0 MB, {words}. {largest}"] if words else [])
