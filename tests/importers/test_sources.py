"""An import of several files, which tags each row by its file."""

import json
from pathlib import Path

import pytest

from boards import write_rows
from proofboard.importers.table.sources import source_names


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ("qasper.jsonl musique.jsonl.gz", "qasper musique"),
        ("aime2024.csv aime2025.csv", "aime2024 aime2025"),
        ("test-00000-of-00002.parquet test-00001-of-00002.parquet", "test test"),
        ("a.part1.csv a.part2.csv b.csv", "a a b"),
        ("law/test-00000-of-00001.parquet math/test-00000-of-00001.parquet", "law math"),
        ("law/dev.csv law/test.csv math/test.csv", "dev law-test math-test"),
    ],
)
def test_a_source_is_named_by_what_tells_its_files_from_the_others(files, names):
    assert list(source_names([Path(name) for name in files.split()]).values()) == names.split()


def imported(board, tmp_path, files, *options, version="v1"):
    paths = [write_rows(tmp_path / f"{name}.jsonl", rows) for name, rows in files.items()]
    board.done("import", "table", *paths, "--as", f"b@{version}", "--task", "qa", *options)
    items = map(json.loads, (board.folder("b", version) / "items.jsonl").read_text().splitlines())
    return {item["id"]: item.get("tags", {}) for item in items}


def row(key, **more):
    return {"id": key, "question": f"Why {key}?", "answer": "So.", **more}


def test_ids_that_do_not_clash_stay(board, tmp_path):
    assert imported(board, tmp_path, {"x": [row(1)], "y": [row(2)]}) == {"1": {"source": "x"}, "2": {"source": "y"}}


def test_ids_that_clash_get_their_source_and_keep_it_in_the_next_version(board, tmp_path):
    assert list(imported(board, tmp_path, {"x": [row(1), row(2)], "y": [row(1)]})) == ["x/1", "x/2", "y/1"]
    again = imported(board, tmp_path, {"x": [row(1), row(2)]}, "--like", "b@v1", version="v2")
    assert again == {"x/1": {"source": "x"}, "x/2": {"source": "x"}}


def test_numbered_rows_are_in_the_order_of_the_files_names(board, tmp_path):
    files = {"y": [{"answer": "c"}], "x": [{"answer": "a"}, {"answer": "b"}]}
    assert list(imported(board, tmp_path, files)) == ["x/1", "x/2", "y/1"]
    for name, rows in files.items():
        write_rows(tmp_path / "system" / f"{name}.jsonl", rows)
    board.done("submit", tmp_path / "system", "--to", "b", "--team", "T")
    assert board.values("system")["exact_match"] == 1


def test_shards_get_no_tag(board, tmp_path):
    assert imported(board, tmp_path, {"part-1": [row(1)], "part-2": [row(2)]}) == {"1": {}, "2": {}}


def test_a_tag_of_the_rows_own_stays(board, tmp_path):
    files = {"x": [row(1, source="web")], "y": [row(2, source="book")]}
    assert imported(board, tmp_path, files, "--map", "tags.source=source")["1"] == {
        "source": ["web"],
        "source_file": "x",
    }
