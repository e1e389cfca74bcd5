import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score

from boards import claim_rows
from proofboard.board.benchmark import Item
from proofboard.tasks.verdict import Verdict, VerdictGold, VerdictOptions, VerdictPrediction


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from(["a", "b", "c", "d", ""])), min_size=1))
def test_metrics_agree_with_scikit_learn(pairs):
    gold = {str(n): VerdictGold(id=n, label=label) for n, (label, _) in enumerate(pairs)}
    task = Verdict(VerdictOptions(labels=list("abcd")), gold, {})
    sums = {name: np.zeros(1) for name in task.statistics} | {"items": np.array([len(pairs)], dtype=float)}
    for row, (_, label) in zip(gold.values(), pairs, strict=True):
        prediction = VerdictPrediction(id=row.id, label=label) if label else None
        for name, value in task.grade(Item(id=row.id, question="?"), row, prediction, {}).statistics.items():
            sums[name] += value
    truth, given = zip(*pairs, strict=True)
    expected = [f1_score(truth, given, labels=sorted(set(truth)), average="macro"), accuracy_score(truth, given)]
    assert [metric(sums)[0] for metric in task.metrics] == pytest.approx(expected)


def test_labels_match_whatever_their_case_and_spacing_and_by_alias(board):
    board.claims(4, options={"aliases": {"false": "Refuted"}})
    board.entry(
        "e", [{"id": n, "label": label} for n, label in enumerate([" SUPPORTED", "re futed", "supported", False])]
    )
    assert board.values("e") == {"macro_f1": 1, "accuracy": 1}


def test_any_other_label_is_an_error(board):
    board.claims(2)
    board.entry("e", [{"id": 0, "label": "Supported"}, {"id": 1, "label": "Refutes"}])
    assert ':2: label: "Refutes" is not a label of this benchmark. Did you mean "Refuted"?' in board.refusal()


def test_a_slip_in_the_gold_does_not_become_a_label(board):
    gold = board.claims(4) / "gold.jsonl"
    board.entry("e", claim_rows(4))
    gold.write_text(gold.read_text().replace("Supported", "supported.", 1))
    assert board.values("e")["macro_f1"] == 1
    gold.write_text(gold.read_text().replace("supported.", "Suported"))
    assert "Correct the gold, or list every label" in board.refusal()


def test_a_column_of_gold_labels_is_not_taken_for_predictions(board):
    board.claims(50)
    board.entry("e", [row | {"prediction": "Refuted"} for row in claim_rows(50)])
    assert board.values("e")["accuracy"] == 0.5
    assert 'Read label from "prediction" (not "label")' in board.run("check").err
    board.entry("e", [row | {"guess": "Refuted"} for row in claim_rows(50)])
    assert "--map label=label or --map label=guess" in board.refusal()
    board.entry("e", claim_rows(50))
    assert "every label is the gold label" in board.run("check").err


def test_a_perfect_entry_scores_one_on_a_slice_with_one_label(board):
    board.claims(tags=lambda n: {"side": n % 2})
    board.entry("e", claim_rows())
    assert board.values("e", "--slice", "side=1")["macro_f1"] == 1


def test_evidence_counts_ten_pieces_and_only_where_gold_has_some(board):
    board.claims(4, evidence=lambda n: ["alpha beta"] if n < 3 else [])
    rows = claim_rows(4, wrong={2})
    for row, fillers in zip(rows, [9, 10, 0, 0], strict=True):
        row["evidence"] = ["nothing"] * fillers + ["alpha beta"]
    board.entry("e", rows)
    # Two words in one chunk: 1 - 0.5 * (1 / 2) ** 3.
    assert board.values("e")["evidence"] == pytest.approx(2 * 0.9375 / 3)
    assert board.values("e")["evidenced_accuracy"] == pytest.approx(1 / 3)
