"""A system's output as a folder holds it: beside its output on other sets, or beside notes on the run."""

import json

import pytest

from boards import write_rows

COUNT = 10


def rows(name, right=COUNT):
    return [{"pred": f"{name} {n}" if n < right else "no", "answers": [f"{name} {n}"]} for n in range(COUNT)]


@pytest.fixture
def models(board, tmp_path):
    """Two models' folders with a file for each of two sets, and the benchmark b of one."""
    for model, right in (("large", 8), ("small", 3)):
        for name in "ab":
            write_rows(tmp_path / model / f"{name}.jsonl", rows(name, right))
    assert board.run("import", "table", tmp_path / "large/b.jsonl", "--as", "b@v1", "--task", "qa").status == 0
    return [tmp_path / "large", tmp_path / "small"]


def submit(board, *arguments):
    return board.run("submit", *arguments, "--to", "b", "--team", "Team")


def scores(board):
    return {entry["entry"]: entry["scores"]["exact_match"]["value"] for entry in board.standings()["entries"]}


@pytest.mark.parametrize("inside", ["", "b.jsonl"])
def test_the_file_with_the_benchmarks_name_is_read_and_its_folder_names_the_entry(board, models, inside):
    assert submit(board, *(folder / inside for folder in models)).status == 0
    assert scores(board) == {"large": 0.8, "small": 0.3}


def test_lines_that_repeat_the_gold_of_another_set_or_order_are_refused(board, models, tmp_path):
    swapped = rows("b")
    swapped[2], swapped[3] = swapped[3], swapped[2]
    numbered = write_rows(tmp_path / "numbered.jsonl", [row | {"id": n} for n, row in enumerate(rows("a"), 1)])
    for file in (models[0] / "a.jsonl", write_rows(tmp_path / "swapped.jsonl", swapped), numbered):
        assert "repeats another gold" in submit(board, file).err
    assert scores(board) == {}


def test_notes_on_the_run_are_no_part_of_it(board, models, tmp_path):
    write_rows(tmp_path / "third/answers.jsonl", rows("b", 5))
    for name in ("config.json", "run_metrics.json"):
        (tmp_path / "third" / name).write_text(json.dumps({"model": "m", "temperature": 0.7}), encoding="utf-8")
    assert submit(board, tmp_path / "third").status == 0
    assert scores(board) == {"third": 0.5}


def test_rows_that_hold_only_a_thought_are_named_as_such(board, models, tmp_path):
    cut = [row | {"pred": "<think>Let me"} if n else row for n, row in enumerate(rows("b"))]
    said = submit(board, write_rows(tmp_path / "cut.jsonl", cut)).err
    assert "In 9 of these rows there is only a thought" in said and "keep_thoughts" in said


def test_notes_that_a_pattern_catches_are_no_run(board, tmp_path):
    items = [{"id": n, "question": f"Which is {n}?"} for n in range(COUNT)]
    board.benchmark(items, [{"id": n, "answer": f"b {n}"} for n in range(COUNT)], task="qa", runs=2)
    for right in (2, 6):
        write_rows(tmp_path / f"out/{right}.jsonl", [row | {"id": n} for n, row in enumerate(rows("b", right))])
    (tmp_path / "out/config.json").write_text('{"model": "m"}', encoding="utf-8")
    assert submit(board, *sorted(tmp_path.glob("out/*")), "--name", "e").status == 0
    assert scores(board) == {"e": 0.4}


def test_a_list_of_runs_under_another_name_is_pointed_out(board, tmp_path):
    items = [{"id": n, "question": f"Which is {n}?"} for n in range(COUNT)]
    board.benchmark(items, [{"id": n, "answer": f"b {n}"} for n in range(COUNT)], task="qa", runs=2)
    lists = [{"id": n, "answer": f"b {n}", "tries": [f"b {n}", "no"]} for n in range(COUNT)]
    file = write_rows(tmp_path / "lists.jsonl", lists)
    assert "--map answer=tries" in submit(board, file).err
    assert submit(board, file, "--map", "answer=tries").status == 0
    assert scores(board) == {"lists": 0.5}


@pytest.mark.parametrize("name", ["total_cost", "Cost (USD)", "cost in dollars"])
def test_a_cost_under_a_usual_name(board, models, tmp_path, name):
    file = write_rows(tmp_path / "paid.jsonl", [row | {name: 0.25, "cost_tokens": 900} for row in rows("b")])
    assert submit(board, file).status == 0
    stored = (board.root / "submissions/b/v1/paid/predictions.jsonl").read_text("utf-8").splitlines()
    assert {json.loads(line)["cost_usd"] for line in stored} == {0.25}
