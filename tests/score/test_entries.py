import json
import os
import random
import subprocess

import pytest

from boards import claim_rows, report_rows, write_rows
from proofboard.observers.contract import Observer
from proofboard.problems import ServiceError
from proofboard.queries import AnswerQuery, Observation


class Judge(Observer):
    """A paid judge, whose behaviour a test sets."""

    name = summary = "double"
    identity = "double.1"
    free = False

    def __init__(self):
        self.asked = []
        self.reply = lambda query: Observation(5)

    def observe(self, queries):
        for query in queries:
            self.asked.append(query)
            yield query, self.reply(query)


@pytest.fixture
def judge(board, monkeypatch):
    judge = Judge()
    monkeypatch.setattr("proofboard.score.definition.judges_of", lambda benchmark: (judge,))
    board.reports(options={"relevance": False})
    board.entry("e", report_rows())
    return judge


def test_two_failed_verdicts_leave_it_incomplete_and_only_those_are_asked_again(board, judge):
    judge.reply = lambda q: ServiceError("prose") if "pump" in q.answer or "kiln" in q.answer else Observation(5)
    outcome = board.run("score")
    assert outcome.status == 3
    assert "double failed 2 of 10 queries (prose)" in outcome.err
    assert (board.entries()["e"]["status"], board.entries()["e"]["rank"]) == ("incomplete", None)
    judge.reply, judge.asked = lambda query: Observation(5), []
    assert board.run("score").status == 0
    assert len(judge.asked) == 2
    assert board.values("e")["saa"] == 1


def test_a_judge_that_always_fails_gives_not_scored_and_never_zero(board, judge):
    judge.reply = lambda query: ServiceError("HTTP 500")
    assert board.run("score").status == 3
    assert set(board.values("e").values()) == {None}
    assert board.run("build").status == 0
    assert "Not scored (incomplete)" in board.page()
    assert board.run("build", "--strict").status == 3


def test_a_random_judge_is_asked_once(board, judge):
    judge.reply = lambda query: Observation(random.uniform(0, 5))
    board.run("score")
    first, judge.asked = board.standings(), []
    for path in board.root.glob("results/b/v1/scores/*"):
        path.unlink()
    board.entry("same", report_rows()[::-1])
    assert board.run("score").status == 0
    assert judge.asked == []
    assert (
        board.values("same") == board.values("e") == {k: v["value"] for k, v in first["entries"][0]["scores"].items()}
    )


def test_replies_are_kept_when_a_run_is_interrupted(board, judge):
    def reply(query):
        if len(judge.asked) == 7:
            raise KeyboardInterrupt
        return Observation(5)

    judge.reply = reply
    assert board.run("score").status != 0
    judge.asked = []
    board.run("score")
    assert len(judge.asked) == 4


def test_only_score_spends(board, judge, tmp_path):
    board.run("build")
    board.standings()
    outcome = board.run("preview", write_rows(tmp_path / "p.jsonl", report_rows()), "--to", "b")
    assert judge.asked == []
    assert outcome.status == 3
    assert "0.0 to 100.0" in outcome.out


def test_a_changed_judge_is_not_shown_as_current(board, judge):
    board.run("score")
    judge.identity = "double.2"
    assert board.entries()["e"]["status"] == "incomplete"


def test_probes_that_cannot_be_tested_leave_nothing_ranked(board, judge):
    board.reports(options={"relevance": False}, contamination={"answer": 0.8})
    board.probe("m", [{"id": n, "answer": "from memory"} for n in range(10)])
    judge.reply = lambda q: ServiceError("down") if q.answer == "from memory" else Observation(5)
    assert board.run("score").status == 3
    assert board.entries()["e"]["status"] == "incomplete"
    assert board.run("standings", "b", "--split", "clean").status == 3
    assert board.run("build").status == 0


def test_a_fault_that_one_answer_sets_off_stops_that_entry_alone(board, judge):
    board.entry("odd", [row | {"answer": "odd"} for row in report_rows()])
    judge.reply = lambda query: Observation(5 / (isinstance(query, AnswerQuery) and query.answer != "odd"))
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
    assert [(entry["rank"], entry["copy_of"]) for entry in board.entries().values()] == [(1, "z-first"), (1, None)]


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
