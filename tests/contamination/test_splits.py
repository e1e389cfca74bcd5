import numpy as np
import pytest

import proofboard
from boards import claim_rows, fact, report_rows, write_rows
from proofboard.contamination.splits import ProbeTest, Splits
from proofboard.standings.relations import before_cutoff, probe_of

NAN = np.nan
EVIDENCE = {"evidence": {"meteor-stem": 0.25}}


@pytest.mark.parametrize(
    ("first", "second", "state"),
    [
        ([0.26, 0.8], [0, 0], "flagged"),
        ([0.26, 0.8], [NAN, NAN], "flagged"),
        ([0.25, 0.79], [0, 0], "clean"),
        ([0.26, 0], [0, 0.8], "mixed"),
        ([0, 0], [NAN, NAN], "untested"),
        ([NAN, 0], [NAN, 0], "untested"),
    ],
)
def test_an_items_state_from_two_probes_and_two_tests(first, second, state):
    probes = {"a": np.array(first)[:, None], "b": np.array(second)[:, None]}
    assert Splits([ProbeTest("meteor", 0.25), ProbeTest("answer", 0.8)], probes, probes["a"]).states.tolist() == [state]


def ledger(n):
    return [f"ledger entry number {n} holds"]


def recalling(known, count=20):
    return [{"id": n, "evidence": ledger(n) if n in known else ["unrelated"]} for n in range(count)]


def states(board):
    return proofboard.leaderboard("b", board.root).items()["state"].tolist()


def test_no_gold_evidence_or_no_probe_output_is_never_clean(board):
    board.claims(5, evidence=lambda n: ledger(n) if n != 2 else [], contamination=EVIDENCE)
    board.probe("m", [*recalling({0}, 3), {"id": 3, "evidence": []}])
    assert states(board) == ["flagged", "clean", "untested", "untested", "untested"]


def test_the_answer_test_uses_the_tasks_judge(board):
    board.reports(contamination={"answer": 0.8})
    board.probe(
        "m", [{"index": n, "model_predict": fact(n if n < 3 else 0), "Evidence": [{"bbox": []}]} for n in range(10)]
    )
    board.entry("e", report_rows())
    assert states(board) == ["flagged"] * 3 + ["clean"] * 7


def test_the_answer_test_is_refused_for_verdicts(board):
    board.claims(contamination={"answer": 0.8})
    assert "a guessed label is often right" in board.refusal()
    assert "a guessed label is often right" in board.refusal("build")


@pytest.mark.parametrize(
    ("flagged", "settings", "split"), [(5, {}, "clean"), (6, {}, "all"), (6, {"rank_on": "clean"}, "clean")]
)
def test_a_hundred_clean_items_decide_the_ranking_split(board, flagged, settings, split):
    board.claims(105, evidence=ledger, contamination=EVIDENCE, **settings)
    board.probe("m", recalling(range(flagged), 105))
    assert board.standings()["split"] == split


def test_there_is_no_clean_split_without_a_probe(board):
    board.claims()
    assert "has no probe" in board.refusal("standings", "b", "--split", "clean")


def test_gaps_rank_changes_own_probe_and_cutoff(board):
    board.claims(evidence=ledger, contamination=EVIDENCE, rank_by="accuracy")
    board.probe("llama-3.1-8b", recalling(range(4)))
    board.probe("other", recalling(range(2, 10)))
    board.entry(
        "memory", claim_rows(wrong=range(15, 20)), base_model="meta/Llama-3.1-8B", knowledge_cutoff="2006-06-01"
    )
    board.entry("reader", claim_rows(wrong=range(6, 12)), base_model="unprobed")
    leaderboard = proofboard.leaderboard("b", board.root)
    gaps = leaderboard.gaps()
    assert gaps["gap"].to_dict() == pytest.approx({"memory": 1 - 0.5, "reader": 0.6 - 0.8})
    assert gaps["rank_change"].to_dict() == {"memory": -1, "reader": 1}
    assert (gaps["gap_low"] < gaps["gap"]).all()
    assert (gaps["gap"] < gaps["gap_high"]).all()
    assert leaderboard.gaps(probe="llama-3.1-8b").loc["memory", "gap"] == pytest.approx(1 - 11 / 16)
    assert leaderboard.gaps("evidence")["gap"].isna().all()
    assert [probe_of(entry, leaderboard.splits.probes) for entry in leaderboard.entries] == ["llama-3.1-8b", None]
    assert [before_cutoff(entry, leaderboard.benchmark) for entry in leaderboard.entries] == [7, None]
    board.run("build")
    assert "<mark>model not probed</mark>" in board.page()


def test_the_threshold_moves_the_clean_split(board):
    board.claims(evidence=ledger, contamination=EVIDENCE, rank_by="accuracy")
    # Two of five gold words, in one chunk: 0.4 / 0.94 * (1 - 0.5 / 8) = 0.399. One word: 0.2 / 0.92 * 0.5 = 0.109.
    board.probe("m", [{"id": n, "evidence": ["ledger entry" if n < 5 else "ledger"]} for n in range(20)])
    board.entry("e", claim_rows(wrong=range(5)))
    path = board.folder() / "benchmark.yaml"
    path.write_text(path.read_text().replace("0.25", "0.3"))
    sweep = proofboard.leaderboard("b", board.root).thresholds().droplevel(["test", "entry"])
    assert sweep["items"].to_dict() == {0.18: 15, 0.24: 15, 0.3: 15, 0.36: 15, 0.42: 20}
    assert sweep["value"].tolist() == [1, 1, 1, 1, 0.75]


def test_the_echo_control_flags_gold_that_repeats_the_claim(board, tmp_path):
    board.claims(evidence=lambda n: [f"Claim {n}?"] if n < 3 else ["other words"], contamination=EVIDENCE)
    outcome = board.run("probe", "b", "--model", "m", "--from", write_rows(tmp_path / "p.jsonl", recalling([])))
    assert "20 clean, 0 flagged" in outcome.err
    assert "would flag 3." in outcome.err


def test_rows_without_ids_are_matched_by_claim(board, tmp_path):
    items = [{"id": n, "question": claim} for n, claim in enumerate(["One.", "Twice.", "Twice.", "Last."])]
    gold = [{"id": n, "label": "a", "evidence": ["known fact"]} for n in range(4)]
    board.benchmark(items, gold, task="verdict", contamination=EVIDENCE)
    rows = [
        {"claim": claim, "evidences": [{"evidence": text}]}
        for claim, text in [("Twice. ", "known fact"), ("One.", "no")]
    ]
    assert (
        board.run("probe", "b", "--model", "org/Model:7B", "--from", write_rows(tmp_path / "p.jsonl", rows)).status == 0
    )
    assert states(board) == ["clean", "flagged", "flagged", "untested"]
    assert [path.name for path in (board.folder() / "probes").iterdir()] == ["model-7b.jsonl"]


def test_a_probe_of_the_whole_set_serves_a_part_of_it(board):
    board.claims(3, evidence=ledger, contamination=EVIDENCE, exclude=[1])
    board.probe("m", [{"claim": f"Claim {n}?", "evidence": ledger(n)} for n in range(3)])
    assert states(board) == ["flagged", "flagged"]


def test_a_probe_is_not_overwritten_misplaced_or_half_added(board, tmp_path):
    board.claims(evidence=ledger, contamination=EVIDENCE)
    board.probe("m", recalling([1]))
    good, bad = write_rows(tmp_path / "p.jsonl", recalling([2])), write_rows(tmp_path / "q.jsonl", recalling([], 21))
    before = board.files()
    assert "--replace" in board.refusal("probe", "b", "--model", "M", "--from", good)
    assert "cannot be the name" in board.refusal("probe", "b", "--model", "../m", "--from", good)
    assert 'no item "20"' in board.refusal("probe", "b", "--model", "new", "--from", bad)
    assert board.files() == before
    assert board.run("probe", "b", "--model", "m", "--from", good, "--replace").status == 0
    assert states(board)[1:3] == ["clean", "flagged"]
