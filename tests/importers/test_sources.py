"""An import of several files, which tags each row by its file."""

import json
from pathlib import Path

import pytest

from boards import write_rows
from proofboard.score.sources import source_names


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


GOLD = {"x": ["ant", "bee", "cat", "dog"], "y": ["eel", "fox"]}
KEYS = {
    "line": lambda n: {},
    "id": lambda n: {"id": n},
    "question": lambda n: {"question": f"What is number {n}?"},
}


def answers(name, by="line", wrong=()):
    made = enumerate(GOLD[name])
    return [KEYS[by](n) | {"answers": [gold], "pred": "no" if gold in wrong else gold} for n, gold in made]


def two_sources(board, tmp_path, *options, by="line"):
    imported(board, tmp_path, {name: answers(name, by) for name in GOLD}, "--set", "average_over=source", *options)


def system(folder, by="line", wrong=(), **files):
    for name, rows in ({name: answers(name, by, wrong) for name in GOLD} | files).items():
        write_rows(folder / f"{name}.jsonl", rows)
    return folder


def submitting(*paths):
    return "submit", *paths, "--to", "b", "--name", "e", "--team", "T"


@pytest.mark.parametrize("by", KEYS)
@pytest.mark.parametrize("as_files", [False, True])
def test_each_file_is_matched_within_its_source_and_others_are_left_out(board, tmp_path, by, as_files):
    two_sources(board, tmp_path, by=by)
    folder = system(tmp_path / "s", by, ["eel"], a=answers("x", by))
    (folder / "result.json").write_text("not even JSON")
    said = board.done(*submitting(*(sorted(folder.iterdir()) if as_files else [folder])))
    assert 'Left out "a.jsonl", "result.json", as b@v1 has no such source' in said
    assert board.values("e")["exact_match"] == 0.75


def test_a_sources_file_may_have_the_benchmarks_ids(board, tmp_path):
    two_sources(board, tmp_path)
    rows = [{"id": "y/2", "pred": "fox"}, {"id": "y/1", "pred": "no"}]
    board.done(*submitting(system(tmp_path / "s", y=rows)))
    assert board.values("e")["exact_match"] == 0.75


def test_a_file_for_all_items_may_have_a_sources_name(board, tmp_path):
    two_sources(board, tmp_path, by="question")
    board.done(*submitting(write_rows(tmp_path / "s/x.jsonl", answers("x") + answers("y"))), "--match", "line")
    assert board.values("e")["exact_match"] == 1


def test_a_missing_source_is_missing_rows(board, tmp_path):
    two_sources(board, tmp_path)
    (system(tmp_path / "s") / "y.jsonl").unlink()
    assert 'Add rows for "y/1", "y/2"' in board.refusal(*submitting(tmp_path / "s"))


def test_lines_of_a_sample_are_those_of_the_whole_source(board, tmp_path):
    two_sources(board, tmp_path, "--sample", "4", "--stratify", "source")
    assert "4 of 4 items" in board.done(*submitting(system(tmp_path / "s")))
    assert board.values("e")["exact_match"] == 1


def test_lines_that_add_up_only_across_sources_are_refused(board, tmp_path):
    two_sources(board, tmp_path)
    message = board.refusal(*submitting(system(tmp_path / "s", x=answers("x")[:3], y=answers("x")[3:] + answers("y"))))
    assert "x.jsonl: has 3 lines or rows, and the source x of b@v1 has 4 items" in message
    assert "y.jsonl: has 3 lines or rows, and the source y of b@v1 has 2 items" in message


def test_lines_with_other_gold_are_refused_and_no_gold_is_told(board, tmp_path):
    two_sources(board, tmp_path)
    folder = system(tmp_path / "s", y=answers("y")[::-1])
    message = board.refusal(*submitting(folder))
    assert 'repeats another gold than its item "y/1" has, as do 1 more' in message
    assert "eel" not in message.replace(str(tmp_path), "")
    board.done(*submitting(folder), "--match", "line")
    board.done(*submitting(system(folder)), "--replace")


def test_under_a_seal_only_the_keys_holder_is_told_of_other_gold(board, tmp_path, monkeypatch):
    files = {name: [{"answers": [f"CANARY{name}{n}"], "pred": "no"} for n in range(100)] for name in GOLD}
    imported(board, tmp_path, files)
    board.done("seal", "b")
    assert "200 of 200 items" in board.done(*submitting(system(tmp_path / "s", **files)))
    assert not any(b"CANARY" in data for data in board.files().values())
    again = *submitting(system(tmp_path / "s", x=files["y"], y=files["x"])), "--replace"
    message = board.refusal(*again)
    assert "repeats another gold" in message and "CANARY" not in message
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "none"))
    board.done(*again)


def test_a_folder_a_run(board, tmp_path):
    two_sources(board, tmp_path, "--set", "runs=2")
    first, second = system(tmp_path / "1"), system(tmp_path / "2", wrong=["eel"])
    assert "takes 2 runs" in board.refusal(*submitting(first))
    assert "Took 2 runs, one from each folder" in board.done(*submitting(first, second))
    values = board.values("e")
    assert (values["exact_match"], values["pass_all_2"]) == (0.875, 0.75)


@pytest.mark.parametrize(("by", "field"), [("line", "trial"), ("id", "trial"), ("id", "unread")])
def test_runs_in_each_sources_file(board, tmp_path, by, field):
    two_sources(board, tmp_path, "--set", "runs=2", by=by)
    runs = list(enumerate([(), ["eel"]]))
    files = {name: [row | {field: n} for n, wrong in runs for row in answers(name, by, wrong)] for name in GOLD}
    board.done(*submitting(system(tmp_path / "s", **files)))
    assert board.values("e")["exact_match"] == 0.875
