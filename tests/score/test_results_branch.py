import shutil
import subprocess
import sys

import pytest

from boards import fact, report_rows
from clones import clone, git, on_branch, share
from model_server import fair
from proofboard.board.layout import Board
from proofboard.score import results_branch
from studies.loopback_model import completion


@pytest.fixture
def shared(board, model):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.entry("a", report_rows())
    share(board)
    return board


def test_a_clone_pays_for_nothing_that_was_pushed(shared, model):
    shared.run("score")
    assert "sent: 10." in shared.run("results", "push").err
    other = clone(shared, "other")
    assert other.values("a")["saa"] == 1
    assert other.run("score").status == 0
    assert len(model.requests) == 10
    assert git(other.root, "status", "--porcelain") == b""


def test_the_verdict_that_was_pushed_first_stands_everywhere(shared, model):
    other = clone(shared, "other")
    shared.run("score")
    model.reply = lambda request: completion({"reasoning": "No.", "score": 0})
    other.run("score")
    assert other.values("a")["saa"] == 0
    shared.run("results", "push")
    assert "those stand" in other.run("results", "push").err
    shared.run("results", "pull")
    assert [each.values("a")["saa"] for each in (shared, other)] == [1, 1]


def test_shards_that_push_at_once_give_the_bytes_of_one_run(shared, model, tmp_path):
    shared.entry("b", [{"id": n, "answer": f"Well, {fact(n)}"} for n in range(10)])
    share(shared)
    shards = [clone(shared, f"shard{n}") for n in range(3)]
    assert [each.run("score", "--shard", f"{n + 1}/3").status for n, each in enumerate(shards)] == [0] * 3
    assert len(model.requests) == 20
    shared.run("score")
    alone = {f"observations/{p.name}": p.read_bytes() for p in (shared.root / "results/observations").glob("*.jsonl")}
    assert len(model.requests) == 40
    pushes = [subprocess.Popen([sys.executable, "-m", "proofboard", "-C", s.root, "results", "push"]) for s in shards]
    assert [push.wait() for push in pushes] == [0] * 3
    assert on_branch(shared) == alone


def test_a_shard_fails_only_for_its_own_queries(shared, model):
    model.reply = lambda request: completion("Prose.")
    assert shared.run("score", "--shard", "1/1").status == 3
    assert [shared.run("score", "--shard", text).status for text in ("0/2", "3/2", "2", "a/b")] == [2] * 4


def test_a_push_removes_no_observation_and_sends_nothing_of_a_private_entry(shared):
    shared.entry("private", report_rows())
    shared.run("score")
    shared.run("results", "push")
    before = on_branch(shared)
    shutil.rmtree(shared.root / "results" / "observations")
    shared.run("results", "push")
    assert on_branch(shared) == before
    assert all(name.startswith("observations/") for name in before)


def test_unblocking_travels(shared, model):
    model.reply = lambda request: completion("Prose.") if "boiler" in request.material["question"] else fair(request)
    for _ in range(3):
        shared.run("score")
    shared.run("results", "push")
    other = clone(shared, "other")
    assert other.entries()["a"]["status"] == "blocked"
    shared.run("score", "--unblock", "--max-calls", "0")
    shared.run("results", "push")
    other.run("results", "push")
    assert other.entries()["a"]["status"] == "incomplete"


def test_published_standings_replace_older_local_ones(shared):
    other = clone(shared, "other")
    other.run("build")
    shared.run("score")
    results_branch.push(Board.open(shared.root), standings=True)
    other.run("results", "pull")
    path = "results/b/v1/standings.json"
    assert (other.root / path).read_bytes() == (shared.root / path).read_bytes()


def test_verdicts_on_gold_that_is_not_public_stay_here(shared):
    shared.reports(name="next")
    assert "next/v1/gold.jsonl: is not on origin" in shared.refusal("results", "push")
    assert git(shared.root, "ls-remote", "origin", "results") == b""


def test_a_refused_push_says_why_and_keeps_the_verdicts(shared, monkeypatch):
    monkeypatch.setattr(results_branch, "FIRST_WAIT", 0)
    hook = shared.root.with_name("remote.git") / "hooks" / "pre-receive"
    hook.write_text("#!/bin/sh\necho no entry >&2\nexit 1\n")
    hook.chmod(0o755)
    shared.run("score")
    outcome = shared.run("results", "push")
    assert (outcome.status, "no entry" in outcome.err) == (3, True)
    hook.unlink()
    assert "sent: 10." in shared.run("results", "push").err


def test_without_a_remote(board):
    assert "git remote add origin" in board.refusal("results", "pull")


def test_a_clone_that_has_not_fetched_does_not_pay_again(shared, model):
    stale = clone(shared, "stale")
    shared.run("score")
    shared.run("results", "push")
    assert (stale.run("score").status, len(model.requests)) == (0, 10)
