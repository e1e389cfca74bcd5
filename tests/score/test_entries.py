import json
import os
import subprocess

from boards import claim_rows, report_rows, write_rows
from clones import commit


def test_a_fault_that_one_answer_sets_off_stops_that_entry_alone(board, monkeypatch):
    board.reports()
    board.entry("e", report_rows())
    board.entry("odd", [row | {"answer": "odd"} for row in report_rows()])
    monkeypatch.setattr(
        "proofboard.observers.lexical.answer.judge_answer", lambda question, gold, answer: (5 / (answer != "odd"), "")
    )
    assert board.run("score").status == 3
    assert [entry["status"] for entry in board.standings()["entries"]] == ["ranked", "incomplete"]


def test_changed_predictions_or_gold_are_scored_again(board):
    folder = board.claims()
    board.entry("e", claim_rows())
    first = board.standings()
    board.entry("e", claim_rows(wrong={0}))
    assert board.values("e")["accuracy"] == 0.95
    write_rows(folder / "gold.jsonl", claim_rows(wrong={1}))
    assert board.values("e")["accuracy"] == 0.9
    assert board.standings()["signature"] != first["signature"]


def test_a_changed_document_is_judged_again(board):
    pdf = board.reports() / "documents" / "plant.pdf"
    board.entry("e", report_rows())
    assert "Made 20 new" in board.run("score").err
    assert "Made 0 new" in board.run("score").err
    pdf.write_bytes(pdf.read_bytes() + b"\n")
    assert "Made 10 new" in board.run("score").err


def test_damaged_item_scores_are_derived_again(board):
    board.claims()
    board.entry("e", claim_rows(wrong={3}))
    before = board.standings()
    path = board.root / "results/b/v1/scores/e.json"
    assert json.loads(path.read_bytes())["format"] == 1
    path.write_bytes(path.read_bytes()[:300])
    assert board.standings() == before


def test_one_broken_entry_never_takes_the_board_down(board):
    board.claims()
    board.entry("good", claim_rows())
    (board.entry("bad", []) / "predictions.jsonl").write_text("{oops")
    assert board.run("score").status == 1
    assert board.run("build", "--strict").status == 1
    assert not (board.root / "_site").exists()
    assert board.run("build").status == 0
    assert "Not scored (invalid)" in board.page()
    assert board.entries()["bad"]["reason"].startswith("predictions.jsonl:1: this is not valid JSON")
    assert board.entries()["good"]["rank"] == 1


def test_a_link_to_the_gold_is_no_prediction(board):
    gold = board.claims() / "gold.jsonl"
    path = board.entry("e", []) / "predictions.jsonl"
    path.unlink()
    path.symlink_to(gold)
    assert "is a symbolic link" in board.entries()["e"]["reason"]


def test_identical_files_share_a_rank_and_the_later_is_the_copy(board):
    board.claims()
    os.utime(board.entry("z-first", claim_rows(wrong={1})) / "predictions.jsonl", (1e9, 1e9))
    board.entry("a-later", [row | {"label": row["label"].upper()} for row in claim_rows(wrong={1})[::-1]])
    assert [(entry["rank"], entry["copy_of"]) for entry in board.entries().values()] == [(1, None), (1, "z-first")]


def test_in_a_fresh_clone_git_knows_which_came_first(board):
    def git(*arguments, day="2020-01-01"):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        env = os.environ | {"GIT_COMMITTER_DATE": f"{day}T00:00:00Z"}
        subprocess.run(["git", "-C", board.root, *identity, *arguments], check=True, capture_output=True, env=env)

    board.claims()
    git("init")
    for entry, day in [("z-first", "2020-01-01"), ("a-later", "2021-01-01")]:
        folder = board.entry(entry, claim_rows())
        git("add", ".")
        git("commit", "-m", entry, day=day)
    os.utime(folder / "predictions.jsonl", (1e9, 1e9))
    assert board.entries()["a-later"]["copy_of"] == "z-first"


def test_the_times_of_files_count_only_until_they_are_committed(board):
    board.claims()
    os.utime(board.entry("z", claim_rows()) / "predictions.jsonl", (1e9, 1e9))
    board.entry("a", claim_rows())
    assert board.entries()["a"]["copy_of"] == "z"
    commit(board)
    assert [entry["copy_of"] for entry in board.entries().values()] == [None, None]
