"""The files and results that the manual shows, against what the product reads and gives."""

import json

import pytest
import yaml

import proofboard
from boards import claim_rows
from proofboard.board.layout import BoardSettings
from proofboard.board.settings import BenchmarkSettings
from proofboard.suites.suite import SuiteSettings
from tests.manual.markup import PAGES, blocks, named, table


@pytest.mark.parametrize(("example", "items"), [(0, 2), (1, 1)])
def test_the_maintainers_own_benchmarks_are_valid(board, example, items):
    folder = board.reports()
    (folder / "documents" / "plant.pdf").rename(folder / "documents" / "report.pdf")
    texts = [blocks("first-board", "yaml")[example], *blocks("first-board", "json")[2 * example :][:2]]
    for name, text in zip(["benchmark.yaml", "items.jsonl", "gold.jsonl"], texts, strict=True):
        (folder / name).write_text(text)
    assert board.standings()["items"] == items


def test_each_excerpt_of_settings_is_valid():
    excerpts = [yaml.safe_load(block) for page in PAGES for block in blocks(page, "yaml")]
    assert [SuiteSettings(**each) for each in excerpts if "members" in each]
    excerpts = [each for each in excerpts if "members" not in each]
    of_benchmarks = [each for each in excerpts if each.keys() & BenchmarkSettings.model_fields.keys() - {"format"}]
    of_boards = [each["extra"]["proofboard"] for each in excerpts if "extra" in each]
    assert [BenchmarkSettings(**{"format": 1, "title": "T", "task": "t"} | each) for each in of_benchmarks]
    assert [BoardSettings(**each) for each in of_boards]


def test_the_keys_of_standings_are_those_listed(board):
    board.claims()
    board.entry("a", claim_rows(), withdrawn=True)
    found = board.standings()
    assert named("commands", "Key", "Holds") == {*found, "rounded_to", "average_over", "members"}
    assert named("commands", "Key of an entry") == set(found["entries"][0])


def test_the_python_api_has_what_is_listed(board):
    board.claims()
    leaderboard = proofboard.leaderboard("b", board.root)
    for thing, header in ((leaderboard, "Call"), (leaderboard.standings(), "Attribute or call")):
        assert {name.partition("(")[0] for name in named("python", header)} <= set(dir(thing))


@pytest.mark.parametrize(("written", "found"), table("citations", "Written", "Found"))
def test_urls_are_found_as_shown(written, found):
    assert proofboard.find_links(written.strip("`")) == ([] if found == "Nothing" else [found.strip("`")])


def test_the_rubric_scores_as_shown(board):
    gold, rows = json.loads(blocks("rubric", "json")[0]), table("rubric", "Answer to `q1`")
    board.benchmark(
        [{"id": "q1", "question": "Why was the street flooded?"}], [gold], task="rubric", judges=["lexical"]
    )
    for n, (answer, _) in enumerate(rows):
        board.entry(f"e{n}", [{"id": "q1", "answer": answer}])
    entries = board.entries()
    assert [f"{4 * entries[f'e{n}']['scores']['rubric']['value']:g} / 4" for n in range(3)] == [row[1] for row in rows]
