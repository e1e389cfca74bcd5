import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boards import Board, claim_rows, report_rows

TASKS = {
    "verdict": (
        lambda board, **options: board.claims(
            10, tags=lambda n: {"geometry": "causal" if n else "temporal"}, **options
        ),
        lambda: claim_rows(10),
        "accuracy",
    ),
    "attribution": (lambda board, **options: board.reports(**options), report_rows, "saa"),
}


@pytest.fixture(params=TASKS)
def task(request, board):
    """A benchmark of ten items on the board, right answers to it, and the metric that counts them."""
    make, rows, metric = TASKS[request.param]
    make(board)
    return rows(), metric


def test_one_right_row_sent_again_and_again_is_refused(board, task):
    board.entry("e", task[0][:1] * 10)
    assert board.entries()["e"]["status"] == "invalid"
    assert "Keep one row for each item. This fault occurs 9 times" in board.refusal()


def test_one_id_twice_names_both_lines(board, task):
    board.entry("e", [*task[0], task[0][2] | {"id": "2"}])
    assert ':11: id: "2" is on line 3 and again on line 11' in board.refusal()


def test_unknown_ids_are_named_with_the_version_that_they_fit(board, task):
    board.claims(12, version="v2")
    board.entry("e", [*task[0], task[0][0] | {"id": 11}])
    assert 'b@v1 has no item "11". The ids fit b@v2' in board.refusal()


def test_ids_that_a_spreadsheet_changed_are_explained(board, task):
    board.entry("e", [row | {"id": f"{row['id']}.0"} for row in task[0]])
    assert board.values("e")[task[1]] == 1
    board.entry("e", [row | {"id": f"0{row['id']}"} for row in task[0]])
    assert "a spreadsheet may have" in board.refusal()


def test_a_geometry_that_is_left_out_scores_zero(board, task):
    rows, metric = task
    board.entry("e", rows[1:])
    assert board.values("e")[metric] == 0.9
    assert board.values("e", "--slice", "geometry=temporal")[metric] == 0
    assert (board.standings()["items"], board.entries()["e"]["answered"]) == (10, 9)


def test_too_few_rows_are_refused_and_empty_ones_count_and_score_nothing(board, task):
    board.entry("e", [{"id": n, "answer": None, "label": ""} for n in range(2)] + task[0][2:])
    assert board.values("e")[task[1]] == 0.8
    board.entry("e", task[0][2:])
    assert 'has rows for 8 of 10 items, and b@v1 needs 90%. Add rows for "0", "1"' in board.refusal()


def test_the_gold_word_for_word_is_pointed_out(board):
    board.claims(evidence=lambda n: [f"The ledger of year {n} lists every cargo."])
    board.entry(
        "e", [row | {"evidence": [f"the ledger of year {row['id']} lists every cargo"]} for row in claim_rows()]
    )
    assert "20 of 20 answers repeat the gold nearly word for word" in board.run("check").err
    board.entry("e", [row | {"evidence": ["A ledger has the cargo."]} for row in claim_rows()])
    assert "word for word" not in board.run("check").err


def test_gold_answers_with_gold_boxes_are_pointed_out(board):
    board.reports()
    board.entry("e", report_rows())
    assert "10 of 10 answers repeat the gold" in board.run("check").err


@settings(max_examples=10, deadline=None)
@given(seed=st.integers(), wrong=st.sets(st.integers(0, 29)))
def test_no_number_depends_on_the_order_of_any_file(tmp_path_factory, seed, wrong):
    board = Board(tmp_path_factory.mktemp("order"))
    board.claims(30, tags=lambda n: {"source": n % 7}, evidence=lambda n: [f"word {n} here"], cluster="source")
    board.entry("e", [row | {"evidence": [f"word {row['id'] % 5}"]} for row in claim_rows(30, wrong)])
    board.entry("f", claim_rows(30, {1, 2, 3}))
    before = board.standings()
    for path in [*board.root.glob("benchmarks/**/*.jsonl"), *board.root.glob("submissions/**/*.jsonl")]:
        lines = path.read_text().splitlines(keepends=True)
        random.Random(seed).shuffle(lines)
        path.write_text("".join(lines))
    assert board.standings() == before


def test_ids_that_the_rows_own_claims_contradict_are_refused(board):
    board.claims()
    board.entry("e", [row | {"id": row["id"] + 1, "claim": f"Claim {row['id']}?"} for row in claim_rows(19)])
    assert ':1: id: is "1", but the row repeats the question of item "0" (19 such rows)' in board.refusal()


def test_a_misspelt_field_and_garbled_chinese_are_pointed_out(board):
    items = [{"id": 0, "question": "何时开通？"}]
    board.benchmark(items, [{"id": 0, "label": "a", "evidence": ["三月"]}], task="verdict")
    board.entry("e", [{"id": 0, "label": "a", "evidense": ["三月"]}])
    assert 'evidense: is ignored. Did you mean "evidence"?' in board.run("check").err
    for text in ("????3?18?", "三月开通".encode().decode("cp437")):
        board.entry("e", [{"id": 0, "label": "a", "evidence": [text]}])
        assert "saved in another encoding" in board.run("check").err
