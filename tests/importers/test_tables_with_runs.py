"""Tables that have a row for each run of an item, as a benchmark and as an entry."""

import json

import pytest
import yaml

from boards import write_rows


def results(key="task_id", run="trial"):
    """Three runs of four items, of which item n is right in the first n."""
    return [
        {key: f"t{n}", "question": f"Twice {n}?", "answer": str(2 * n), "pred": str(2 * n + (at >= n)), run: at}
        for n in range(4)
        for at in range(3)
    ]


def importing(*paths, task="qa", version="v1"):
    return "import", "table", *paths, "--as", f"b@{version}", "--task", task


def submitting(*paths):
    return "submit", *paths, "--to", "b", "--name", "e", "--team", "T"


def runs(board, version="v1"):
    return yaml.safe_load((board.folder("b", version) / "benchmark.yaml").read_text()).get("runs", 1)


@pytest.mark.parametrize("key", ["id", "task_id", "unread"])
@pytest.mark.parametrize("run", ["trial", "other"])
def test_the_rows_of_an_item_are_its_runs(board, tmp_path, key, run):
    path = write_rows(tmp_path / "r.jsonl", results(key, run))
    said = board.done(*importing(path))
    assert "That sets `runs: 3`" in said and "Imported 4 items" in said
    board.done(*submitting(path))
    values = board.values("e")
    assert (values["pass_at_1"], values["pass_at_3"], values["pass_all_3"]) == pytest.approx((0.5, 0.75, 0.25))
    assert "Imported 4 items" in board.done(*importing(path, version="v2"), "--like", "b@v1")
    assert runs(board, "v2") == 3


def test_files_that_are_runs_are_no_sources(board, tmp_path):
    paths = [write_rows(tmp_path / f"{name}.jsonl", results()[at::3]) for at, name in enumerate("abc")]
    assert "Imported 4 items" in board.done(*importing(*paths))
    assert "source" not in (board.folder() / "items.jsonl").read_text()
    board.done(*submitting(*paths))


@pytest.mark.parametrize("field", ["question", "answer"])
@pytest.mark.parametrize("run", ["trial", "other"])
def test_runs_that_disagree_are_an_error(board, tmp_path, field, run):
    rows = results(run=run)
    rows[4][field] = "99"
    path = write_rows(tmp_path / "r.jsonl", rows)
    assert f"r.jsonl:5: {field}: differs from line 4 of r.jsonl" in board.refusal(*importing(path))
    assert "Imported 3 items" in board.done(*importing(path), "--skip-bad-rows")


def test_a_file_that_was_pasted_twice_has_no_runs(board, tmp_path):
    path = write_rows(tmp_path / "r.jsonl", results("id", "other")[::3] * 2)
    assert "is also the id on" in board.refusal(*importing(path))


def test_a_column_that_is_only_named_like_a_run(board, tmp_path):
    rows = [row | {"id": at} for at, row in enumerate(results("unread", "seed"))]
    assert "Imported 12 items" in board.done(*importing(write_rows(tmp_path / "r.jsonl", rows)))
    assert runs(board) == 1


def human_eval():
    return [
        {"task_id": f"HumanEval/{n}", "completion": f"x{at}", "passed": at < n} for at in range(3) for n in range(4)
    ]


def test_the_kth_row_of_an_id_is_run_k(board, tmp_path):
    path = write_rows(tmp_path / "r.jsonl", human_eval())
    board.done(*importing(path, task="graded"))
    assert "Took 3 runs from the order of each item's rows" in board.done(*submitting(path))
    stored = map(json.loads, (board.root / "submissions/b/v1/e/predictions.jsonl").read_text().splitlines())
    assert [(row["run"], row["answer"]) for row in stored] == [(1, "x0"), (2, "x1"), (3, "x2")] * 4
    assert board.values("e")["pass_at_3"] == 0.75


@pytest.mark.parametrize(
    ("count", "rows", "message"),
    [
        (3, human_eval()[:-1], 'has 2 rows for "HumanEval/3", and b@v1 takes 3 runs'),
        (2, human_eval(), 'has 3 rows for "HumanEval/0" (4 such items), and b@v1 takes 2 runs'),
        (1, human_eval(), "has 3 rows for each item, and b@v1 takes 1 run"),
    ],
)
def test_other_counts_are_refused(board, tmp_path, count, rows, message):
    board.done(*importing(write_rows(tmp_path / "r.jsonl", human_eval()), task="graded"), "--set", f"runs={count}")
    assert message in board.refusal(*submitting(write_rows(tmp_path / "e.jsonl", rows)))


def test_a_row_with_no_run_adds_no_run(board, tmp_path):
    first, *others = results()
    board.done(*importing(path := write_rows(tmp_path / "r.jsonl", [first | {"trial": None}, *others])))
    assert runs(board) == 3
    assert "trial: is empty" in board.refusal(*submitting(path))
