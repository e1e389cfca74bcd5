"""The cost of each item: it is summed for the entry, and changes nothing else."""

import html
import json

import pytest

from boards import write_rows
from short_answers import short_answers, short_rows

ROWS = short_rows("qa", wrong=range(5))


def listed(board):
    board.done("score")
    return {each["id"]: each for each in json.loads((board.root / "results/b/v1/standings.json").read_text())["listed"]}


def costs(board):
    return {name: entry["submission"].get("cost_usd") for name, entry in listed(board).items()}


def test_costs_are_summed_a_declared_one_wins_and_no_fingerprint_moves(board, tmp_path):
    short_answers(board, "qa")
    file = write_rows(tmp_path / "p.jsonl", [row | {"Cost": "$0.25"} for row in ROWS])
    board.done("submit", file, "--to", "b", "--name", "submitted", "--team", "Team")
    board.done("submit", file, "--to", "b", "--name", "declared", "--team", "Team", "--cost-usd", "0")
    board.entry("by-hand", [row | {"cost_usd": 0.1, "cost": 9} for row in ROWS])
    board.entry("none", ROWS)
    assert costs(board) == costs(board) == {"submitted": 5, "declared": 0, "by-hand": 2, "none": None}
    assert len({entry["fingerprint"] for entry in listed(board).values()}) == 1
    board.done("build", "--strict")
    assert "scores best: 75.0 for $0" in html.unescape(board.page("benchmarks/b/v1/charts"))
    assert "$5.00" in html.unescape(board.page())


@pytest.mark.parametrize("bad", [None, "", "free", -1, True, [1], {"usd": 1}, "nan", "1e999", 10**400, "{broken"])
def test_a_bad_cost_is_a_note_and_no_error(board, bad):
    short_answers(board, "qa")
    board.entry("e", [row | {"cost": bad if row["id"] < 2 else 0.5} for row in ROWS])
    assert "is no number of dollars in 2 of 20 rows" in board.done("check")
    assert costs(board) == {"e": 9}


def test_the_costs_of_all_runs_are_summed(board):
    short_answers(board, "qa", runs=3)
    board.entry("rows", [row | {"run": run, "cost": 0.5} for row in ROWS for run in range(3)])
    lists = [row | {"answer": [row["answer"]] * 3} for row in ROWS]
    board.entry("for-the-row", [row | {"cost": 1} for row in lists])
    board.entry("for-each-run", [row | {"cost": [1, 2, 3]} for row in lists])
    assert costs(board) == {"rows": 30, "for-the-row": 20, "for-each-run": 120}


@pytest.mark.data
def test_swe_bench_as_published(board, published):
    path = published / "swe-bench/info_for_leaderboard.json"
    board.done("import", "table", path, "--rows", "gpt-5", "--as", "b@v1", "--task", "graded")
    resolved = {"gpt-5": 325, "gpt-5-mini": 299, "sonnet-4": 324, "sonnet-4-5": 353}
    for name in resolved:
        board.done("submit", path, "--rows", name, "--name", name, "--to", "b", "--team", "Team")
    assert {name: 500 * board.values(name)["score"] for name in resolved} == pytest.approx(resolved)
    assert costs(board)["gpt-5"] == pytest.approx(140.19, abs=0.005)
