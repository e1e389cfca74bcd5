"""The limit on one answer's length, which bounds what an entry can cost in money and time."""

import gzip
import json

import pytest

from boards import write_rows
from gold_boards import GOLD_BOARDS
from short_answers import short_answers, short_rows

TOO_LONG = "more than 200,000 characters"


def lengthened(rows, characters):
    """A verdict's text is spread over pieces that are each far below the limit."""
    if "label" in rows[0]:
        return [rows[0] | {"evidence": ["w" * (characters // 10)] * 10}, *rows[1:]]
    return [rows[0] | {"answer": "w" * characters}, *rows[1:]]


@pytest.mark.parametrize("task", GOLD_BOARDS)
def test_a_long_answer_is_refused_by_every_way_in(board, tmp_path, task):
    rows = lengthened(GOLD_BOARDS[task](board), 200_001)
    file = tmp_path / "long.jsonl.gz"
    file.write_bytes(gzip.compress("".join(json.dumps(row) + "\n" for row in rows).encode()))
    for command in (["submit", "--name", "long", "--team", "T"], ["check"], ["preview"]):
        said = board.refusal(*command, file, "--to", "b")
        assert "long.jsonl.gz:1" in said and TOO_LONG in said
    board.entry("by-hand", rows)
    assert TOO_LONG in board.refusal() and board.entries()["by-hand"]["status"] == "invalid"


def test_the_limit_is_the_benchmarks_own_and_teams_are_told_of_it(board, tmp_path):
    short_answers(board, "qa", max_answer_characters=1_500)
    check = lambda rows: board.run("check", write_rows(tmp_path / "p.jsonl", rows), "--to", "b").status  # noqa: E731
    assert [check(lengthened(short_rows("qa"), length)) for length in (1_500, 1_501)] == [0, 1]
    unread = [row | {"trace": "w" * 2_000} for row in short_rows("qa")]
    thought = [row | {"answer": f"<think>{'w' * 2_000}</think> 1"} for row in unread]
    assert check(unread) == check(thought) == 0
    board.done("build")
    board.done("fetch", "b", "--out", tmp_path / "work")
    for text in (board.page("benchmarks/b/v1/instructions"), (tmp_path / "work/instructions.md").read_text()):
        assert "up to 1,500 characters" in text


def test_an_entry_that_the_board_holds_stays_valid_and_lets_no_other_in(board):
    short_answers(board, "qa", max_answer_characters=300_000)
    rows = lengthened(short_rows("qa"), 250_000)
    board.entry("held", rows)
    board.done("score")
    short_answers(board, "qa")
    board.done("check")
    board.entry("new", rows)
    assert [entry["status"] for entry in board.entries().values()] == ["ranked", "invalid"]
    board.entry("held", lengthened(rows, 250_001))
    assert board.entries()["held"]["status"] == "invalid"
