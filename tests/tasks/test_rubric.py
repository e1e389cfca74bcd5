import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import HOSTILE, PARTS, fact, write_rows
from proofboard.board.benchmark import Item
from proofboard.board.rows import FreeAnswer
from proofboard.queries import CriterionQuery, Observation
from proofboard.tasks.rubric import Rubric, RubricGold, RubricOptions

ITEM = Item(id="0", question="Why?")
PAINT, SOLD = "Painters coloured it green.", "Scrap dealers bought it."


def reference(n):
    return f"{fact(n)} {PAINT}"


def benchmark(board, criteria=None, **settings):
    """Ten items. The weight earns 3, the colour 1, and a sale takes off 2."""
    items = [
        {"id": n, "question": f"Describe the {part}.", "tags": {"geometry": "causal" if n else "temporal"}}
        for n, part in enumerate(PARTS)
    ]
    gold = [
        {
            "id": n,
            "answer": reference(n),
            "criteria": [{"text": fact(n), "weight": 3}, PAINT, {"text": SOLD, "weight": -2}],
        }
        for n in range(len(PARTS))
    ]
    if criteria is not None:
        gold[1]["criteria"] = criteria
    return board.benchmark(items, gold, **{"task": "rubric", "judges": [{"kind": "lexical"}], **settings})


def rows(answer=fact):
    return [{"id": n, "answer": answer(n)} for n in range(len(PARTS))]


def task_of(*weights):
    gold = RubricGold(id="0", criteria=[{"text": f"Point {n}", "weight": weight} for n, weight in enumerate(weights)])
    return Rubric(RubricOptions(), {"0": gold}, {}), gold


def graded(weights, *judges):
    task, gold = task_of(*weights)
    prediction = FreeAnswer(id="0", answer="Because.")
    seen = {
        query: tuple(Observation(5 * judge[n], f"judge {j} on {n}") for j, judge in enumerate(judges))
        for n, query in enumerate(task.ask(ITEM, gold, prediction, {}))
    }
    return task.grade(ITEM, gold, prediction, seen)


@pytest.mark.parametrize(
    ("answer", "rubric", "complete"),
    [
        (reference, 1, 1),
        (fact, 0.75, 0),
        (lambda n: PAINT, 0.25, 0),
        (lambda n: f"{reference(n)} {SOLD}", 0.5, 0),
        (lambda n: f"{PAINT} {SOLD}", 0, 0),
        (lambda n: reference(n) + " The yard was swept." * 300, 0, 0),
    ],
    ids=["all", "heavy", "light", "penalty", "never below zero", "far too long"],
)
def test_weights_and_penalties(board, answer, rubric, complete):
    benchmark(board)
    board.entry("e", rows(answer))
    assert board.values("e") == {"rubric": rubric, "complete": complete}


def test_each_judges_score_is_kept_above_zero_before_the_mean():
    grade = graded([1, 1, -4], [1, 1, 0], [1, 0, 1], [1, 0, 0])
    assert grade.statistics == {"rubric": 0.5, "complete": False}
    assert grade.decisions == [[True, True, False], [True, False, True], [True, False, False]]
    assert grade.detail["criteria"][1] == {
        "met": [True, False, False],
        "reasons": ["judge 0 on 1", "judge 1 on 1", "judge 2 on 1"],
    }


@given(st.lists(st.floats(0.001, 1000), min_size=1, max_size=8), st.integers(1, 7))
def test_full_marks_are_exactly_one(weights, judges):
    assert graded(weights, *[[1] * len(weights)] * judges).statistics == {"rubric": 1, "complete": True}


def test_no_answer_has_no_decisions():
    task, gold = task_of(1, -1)
    grade = task.grade(ITEM, gold, None, {})
    assert (grade.statistics, grade.decisions) == ({}, ())


def test_recorded_labels_are_scored_like_a_judge():
    task, gold = task_of(3, 1, -2)
    assert (task.decision_count(gold), task.decision_score(gold, [True, False, True])) == (3, 0.25)


def test_the_judges_see_the_reference_and_one_criterion_at_a_time():
    gold = RubricGold(id="0", answer="Frost.", criteria=["A", {"text": "B", "weight": -1}])
    task = Rubric(RubricOptions(), {"0": gold}, {})
    asked = task.ask(ITEM, gold, FreeAnswer(id="0", answer="Ice."), {})
    assert asked == [CriterionQuery("Why?", "Frost.", text, "Ice.") for text in "AB"]
    assert task.gold_evidence(gold) == ("A",)


def test_penalties_are_explained_only_where_there_are_some():
    assert ["penalties" in " ".join(task_of(*weights)[0].notes) for weights in ([1, -1], [1, 2])] == [True, False]


@pytest.mark.parametrize(
    ("criteria", "message"),
    [
        ([], ":2: criteria: there are none"),
        ([{"text": "A", "weight": -1}], ":2: criteria: every weight is negative"),
        (["A", {"text": "B", "weight": 0}], ":2: criteria[1].weight: is 0"),
        (["A", {"text": "B", "weight": True}], ":2: criteria[1].weight: expected a number"),
        (["A", {"text": "B", "weight": 1e308}], ":2: criteria[1].weight: is beyond"),
        (["A", {"text": "B", "weight": "nan"}], ":2: criteria[1].weight"),
        (["It is red.", "B", {"text": "it  is red", "weight": -1}], ':2: criteria[2]: "it is red" repeats criteria[0]'),
        (["A", " "], ":2: criteria[1].text: is empty"),
        ([{"text": "A", "wieght": 2}], ":2: criteria[0].wieght"),
    ],
)
def test_faulty_criteria_are_refused(board, criteria, message):
    benchmark(board, criteria)
    assert message in board.refusal()


def test_a_table_cell_may_hold_the_criteria(board):
    benchmark(board, json.dumps([fact(1), {"Text": PAINT, "Weight": "3"}]))
    board.entry("e", rows())
    assert board.values("e")["rubric"] == pytest.approx((9 * 0.75 + 0.25) / 10)


@pytest.mark.parametrize(("key", "field"), [("question_id", "text"), ("id", "article"), ("index", "model_predict")])
def test_other_tools_output_is_read_as_it_is(board, key, field):
    benchmark(board)
    board.entry("e", [{key: n, field: fact(n)} for n in range(10)])
    assert board.values("e")["rubric"] == 0.75


def test_gold_and_source_in_a_prediction_row_are_ignored(board):
    benchmark(board)
    extra = {"criteria": [PAINT], "Standard_Answer": PAINT, "article": PAINT, "text": PAINT}
    board.entry("e", [{"id": n, "prediction": fact(n), "answer": reference(n), **extra} for n in range(10)])
    assert board.values("e")["rubric"] == 0.75


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        (rows()[:1] * 10, "is on line 1 and again on line 2"),
        ([*rows(), {"id": "x9", "answer": "?"}], 'has no item "x9"'),
        ([*rows()[:9], {"id": 9, "answer": ["A", "B"]}], ":10: answer: expected text"),
        (rows()[:5], "Add rows for"),
    ],
    ids=["repeated id", "unknown id", "not text", "too few"],
)
def test_faulty_predictions_are_refused(board, sent, message):
    benchmark(board)
    board.entry("e", sent)
    assert message in board.refusal()


@pytest.mark.parametrize("first", [[], [{"id": 0, "answer": None}]], ids=["left out", "null"])
def test_a_geometry_that_is_left_out_scores_zero(board, first):
    benchmark(board)
    board.entry("e", first + rows(reference)[1:])
    assert board.values("e") == {"rubric": 0.9, "complete": 0.9}
    assert board.values("e", "--slice", "geometry=temporal") == {"rubric": 0, "complete": 0}


def test_shuffled_rows_are_a_copy_and_one_item_does_not_part_two_entries(board):
    benchmark(board)
    board.entry("a", rows())
    board.entry("b", rows()[::-1])
    board.entry("c", rows(lambda n: fact(n) if n else reference(n)))
    a, b, c = (board.entries()[name] for name in "abc")
    assert (a["scores"], a["rank"], b["copy_of"]) == (b["scores"], b["rank"], "a")
    assert (c["rank"], c["rank_range"]) == (1, [1, 3])


def test_a_changed_weight_or_answer_is_scored_again(board):
    gold = benchmark(board) / "gold.jsonl"
    board.entry("e", rows())
    assert board.values("e")["rubric"] == 0.75
    gold.write_text(gold.read_text().replace('"weight": 3', '"weight": 1'))
    assert board.values("e")["rubric"] == 0.5
    board.entry("e", rows(reference))
    assert board.values("e")["rubric"] == 1


def test_answers_that_are_the_gold_are_pointed_out(board):
    benchmark(board)
    board.entry("e", rows(lambda n: f"By the plate on its side, {fact(n)} Last spring, {PAINT}"))
    assert "repeat the gold" not in board.run("check").err
    board.entry("e", rows(reference))
    assert "10 of 10 answers repeat the gold" in board.run("check").err


def test_a_short_reference_is_not_a_sign_of_copying():
    gold = RubricGold(id="0", answer="Lyon", criteria=["It is in Lyon."])
    assert not task_of(1)[0].repeats_gold(gold, FreeAnswer(id="0", answer="Lyon"))


def test_a_probe_is_graded_by_the_rubric(board):
    benchmark(board, contamination={"answer": 0.75})
    board.probe("m", rows(lambda n: fact(n) if n < 3 else f"{reference(n)} {SOLD}"))
    board.entry("e", rows())
    assert [board.standings("--split", split)["items"] for split in ("flagged", "clean")] == [3, 7]


def test_an_empty_clean_split_has_no_value(board):
    benchmark(board, contamination={"answer": 0.75})
    board.probe("m", rows())
    board.entry("e", rows(), cost_usd=0)
    standings = board.standings("--split", "clean")
    assert standings["items"] == 0
    assert [score["value"] for score in standings["entries"][0]["scores"].values() if score["value"] is not None] == []


def test_the_example_is_valid_and_earns_nothing(board, tmp_path):
    benchmark(board)
    task, _ = task_of(1)
    path = write_rows(tmp_path / "p.jsonl", [task.example(Item(id=n, question="?")) for n in range(10)])
    assert board.run("submit", path, "--to", "b", "--name", "e", "--team", "T").status == 0
    assert board.values("e")["rubric"] == 0


def test_hostile_text_stays_text_and_is_rounded_once(board):
    benchmark(board, [{"text": fact(1), "weight": 56723}, {"text": " ".join(HOSTILE), "weight": 43277}])
    board.entry("e", rows(lambda n: fact(n) if n == 1 else HOSTILE[n]), name=HOSTILE[0])
    assert board.run("build").status == 0
    assert HOSTILE[0] not in board.page()
    assert re.search(r"(?<![\d.])5\.7\b", board.page())
    assert "5.7" in board.run("standings", "b", "--format", "latex").out
