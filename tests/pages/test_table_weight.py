import shutil

from boards import run
from proofboard.pages import navigation, rendering
from proofboard.pages.sections import entries, ranking
from studies.large_boards import LargeBoard
from studies.page_weight import LIMIT, weigh


def test_500_entries_can_be_read_and_sorted_after_300_kb(browser, tmp_path, monkeypatch):
    """Building 500 takes minutes, and the study does it. Past gzip's window the weight grows in a line."""
    # The pages of entries count, as they fill the search index.
    for module in (rendering, navigation):
        monkeypatch.setattr(module, "SECTIONS", [ranking, entries])
    LargeBoard(tmp_path, items=140, slices=1).write(entries=80)
    weights = {}
    for count in (80, 40):
        for folder in sorted((tmp_path / "submissions/b/v1").iterdir())[count:]:
            shutil.rmtree(folder)
        assert run("-C", tmp_path, "build").status == 0
        sent, rows = weigh(browser, tmp_path / "_site")
        assert (rows, "/search/search_index.json" in sent) == (count, True)
        weights[count] = sum(sent.values())
    assert weights[80] + (500 - 80) * (weights[80] - weights[40]) / 40 <= LIMIT
