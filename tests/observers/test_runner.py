"""Runs against a judge that costs money, fails and drifts."""

import itertools
import random
import re
import shutil
import subprocess
import sys
import threading
import time

import pytest

from boards import Board, box_of, fact, report_rows, tag, write_rows
from model_server import fair
from studies.loopback_model import Response, completion, refusal


@pytest.fixture
def paid(board, model):
    """Ten queries are due, at a dollar each by the estimate and by the server's count."""
    board.reports(
        judges=[model.judge(concurrency=2, price={"input": 0, "output": 1e6 / 20}, max_tokens=20)],
        options={"relevance": False},
    )
    board.entry("e", report_rows())
    return board


def worded(words):
    return [{"id": n, "answer": f"{words} {fact(n)} {tag(box_of(n))}"} for n in range(10)]


def prose_about(*parts):
    return lambda request: completion("Hm.") if any(p in request.material["answer"] for p in parts) else fair(request)


def test_prose_for_two_items_is_incomplete_and_only_those_are_asked_again(paid, model):
    model.reply = prose_about("pump", "kiln")
    outcome = paid.run("score")
    assert outcome.status == 3
    assert "judge has yet to answer 2 of 10 queries (the reply was not the JSON" in outcome.err
    assert (paid.entries()["e"]["status"], paid.entries()["e"]["rank"]) == ("incomplete", None)
    model.reply, model.requests = fair, []
    assert paid.run("score").status == 0
    assert (len(model.requests), paid.values("e")["saa"]) == (2, 1)


def test_status_500_throughout_is_not_scored_and_never_zero_or_blocked(paid, model):
    model.reply = lambda request: Response({"error": {"message": "Internal"}}, 500)
    assert [paid.run("score").status for _ in range(4)] == [3] * 4
    assert set(paid.values("e").values()) == {None}
    assert paid.run("build").status == 0
    assert "Not scored (incomplete)" in paid.page()
    assert paid.run("build", "--strict").status == 3


def test_three_like_failures_block_the_entry_at_no_further_cost_until_a_maintainer_acts(paid, model):
    paid.entry("sound", worded("Yes."))
    paid.entry("e", [*report_rows()[:9], {"id": 9, "answer": "poison"}])
    model.reply = prose_about("poison")
    assert [(paid.run("score"), paid.entries()["e"]["status"])[1] for _ in range(3)] == [
        "incomplete",
        "incomplete",
        "blocked",
    ]
    assert "How much does the mixer weigh?" in paid.entries()["e"]["reason"]
    model.reply, model.requests = fair, []
    assert (paid.run("score").status, model.requests, paid.entries()["sound"]["rank"]) == (3, [], 1)
    assert paid.run("score", "--unblock").status == 0
    assert (len(model.requests), paid.values("e")["saa"]) == (1, 0.9)


def test_a_failure_that_other_answers_get_over_blocks_nobody(paid, model):
    for parts in (["pump", "kiln", "crane"], ["pump", "kiln"], ["pump"]):
        model.reply = prose_about(*parts)
        paid.run("score")
    assert paid.entries()["e"]["status"] == "incomplete"


@pytest.mark.parametrize("answered", [0, 4, 9])
@pytest.mark.parametrize(
    "failure",
    [refusal("This organisation is suspended."), completion(None), completion("{", finish_reason="length")],
    ids=["400", "empty", "cut off"],
)
def test_a_failure_that_every_call_shares_stops_the_run_and_blocks_nobody(paid, model, failure, answered):
    calls = itertools.count()
    model.reply = lambda request: fair(request) if next(calls) < answered else failure
    outcomes = [paid.run("score") for _ in range(4)]
    assert any("error: judge: even a plain test query fails" in outcome.err for outcome in outcomes)
    assert paid.entries()["e"]["status"] == "incomplete"
    model.reply = fair
    assert (paid.run("score").status, paid.values("e")["saa"]) == (0, 1)


def test_an_entry_whose_every_answer_is_refused_stops_no_other(paid, model):
    paid.entry("a", worded("Poison:"))
    model.reply = lambda request: refusal("No.") if "Poison" in request.material["answer"] else fair(request)
    for _ in range(4):
        paid.run("score")
    assert {name: entry["status"] for name, entry in paid.entries().items()} == {"e": "ranked", "a": "blocked"}


def test_a_judge_that_only_fails_is_not_asked_everything(board, model):
    board.reports(judges=[model.judge(concurrency=2)])
    board.entry("e", report_rows(lambda n: "".join(tag(box_of(line)) for line in range(10))))
    model.reply = lambda request: completion("Hm.")
    assert "even a plain test query fails" in board.run("score").err
    assert len(model.requests) < 20


def test_a_random_judge_is_asked_once_across_runs_entries_and_versions(paid, model):
    model.reply = lambda request: completion({"reasoning": "Dice.", "score": random.randint(0, 5)})
    paid.entry("twin", report_rows()[::-1])
    paid.run("score")
    first = paid.values("e")
    shutil.rmtree(paid.root / "results" / "b")
    shutil.copytree(paid.folder(), paid.folder(version="v2"))
    paid.entry("later", report_rows(), to="b/v2")
    assert paid.run("score").status == 0
    assert len(model.requests) == 10
    assert first == paid.values("twin", name="b@v1") == paid.values("later", name="b@v2")


def test_another_model_behind_the_same_name_stops_the_run(paid, model):
    paid.run("score")
    paid.entry("new", worded("Well,"))
    model.reply, model.requests = lambda request: completion({"reasoning": "", "score": 5}, model="judge-2026-09"), []
    outcome = paid.run("score")
    assert 'now answers as "judge-2026-09", and the stored replies are by "judge-2026-01"' in outcome.err
    assert (outcome.status, paid.entries()["new"]["status"]) == (3, "incomplete")
    assert len(model.requests) <= 2
    assert not any(b"2026-09" in data for data in paid.files().values())


def test_only_score_and_a_preview_that_asks_for_it_spend(paid, model, tmp_path):
    paid.run("build")
    paid.standings()
    before, path = paid.files(), write_rows(tmp_path / "p.jsonl", report_rows())
    outcome = paid.run("preview", path, "--to", "b")
    assert (model.requests, outcome.status) == ([], 0)
    assert "0.0 to 100.0" in outcome.out
    assert "judge: 10 calls" in outcome.err
    assert "It would rank 1" in paid.run("preview", path, "--to", "b", "--judge").out
    assert paid.files() == before


def test_a_dry_run_counts_the_calls_that_the_real_run_makes(paid, model):
    paid.entry("twin", report_rows())
    paid.entry("half", worded("So:")[:4] + report_rows()[4:])
    outcome = paid.run("score", "--dry-run")
    assert (model.requests, outcome.status) == ([], 0)
    assert "In all: 14 calls" in outcome.out
    assert outcome.out.endswith("$14.00\n")
    assert "14 calls" in paid.run("score").err
    assert "In all: 0 calls" in paid.run("score", "--dry-run").out


@pytest.mark.parametrize("cap", ["--max-usd", "--max-calls"])
def test_a_cap_finishes_whole_entries_and_begins_no_other(paid, model, cap):
    paid.entry("f", worded("So:"))
    paid.entry("g", worded("Well,"))
    outcome = paid.run("score", cap, 25)
    assert (outcome.status, len(model.requests)) == (3, 20)
    assert "past the cap" in outcome.err
    assert [entry["status"] for entry in paid.entries().values()] == ["ranked", "ranked", "incomplete"]


def test_a_cap_holds_when_calls_cost_more_than_estimated(paid, model):
    def reply(request):
        response = fair(request)
        response.body["usage"]["total_tokens"] += 80
        return response

    model.reply = reply
    assert "the cap on spending was reached" in paid.run("score", "--max-usd", 12).err
    assert len(model.requests) <= 4


def test_a_call_that_times_out_counts_against_the_cap_and_is_not_repeated(board, model):
    board.reports(judges=[model.judge(timeout=0.2)], options={"relevance": False})
    board.entry("e", report_rows())
    board.entry("f", worded("So:"))
    over = threading.Event()
    model.reply = lambda request: (over.wait(30), fair(request))[1]
    outcome = board.run("score", "--max-calls", 15)
    over.set()
    assert len(model.requests) <= 10
    assert "raise timeout" in outcome.err
    assert "10 of 15 calls used" in outcome.err


def test_two_runs_at_once_pay_once(paid, model):
    both = threading.Event()
    model.reply = lambda request: (both.wait(60), fair(request))[1]
    command = [sys.executable, "-m", "proofboard", "-C", paid.root, "score"]
    with subprocess.Popen(command) as first:
        while not model.requests and first.poll() is None:
            time.sleep(0.05)
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as second:
            said = second.stderr.readline()
            both.set()
            second.communicate()
    assert "Waiting for another run" in said
    assert (first.returncode, second.returncode, len(model.requests)) == (0, 0, 10)


def test_a_cap_in_dollars_needs_prices(board, model):
    board.reports(judges=[model.judge()])
    board.entry("e", report_rows())
    assert "needs prices" in board.refusal("score", "--max-usd", 5)
    assert model.requests == []


def test_probes_that_cannot_be_tested_leave_nothing_ranked(board, model):
    board.reports(judges=[model.judge()], options={"relevance": False}, contamination={"answer": 0.8})
    board.entry("e", report_rows())
    board.probe("m", [{"id": n, "answer": "from memory"} for n in range(10)])
    assert "In all: 30 calls" in board.run("score", "--dry-run").out
    model.reply = prose_about("from memory")
    assert board.run("score").status == 3
    assert board.entries()["e"]["status"] == "incomplete"
    assert board.run("standings", "b", "--split", "clean").status == 3
    assert board.run("build").status == 0


def results(board):
    """What a run leaves, but for when each entry was first seen."""
    return {
        path.relative_to(board.root): re.sub(rb'"first_seen": "[^"]*"', b"", data)
        for path, data in board.files().items()
        if "results" in path.parts and "provenance" not in path.parts
    }


def large_board(root, model):
    """330 queries, 300 of them with images."""
    board = Board(root)
    board.reports(judges=[model.judge(concurrency=8, timeout=20)])
    every = "".join(tag(box_of(line)) for line in range(10))
    for entry in ("one", "two", "three"):
        board.entry(entry, [{"id": n, "answer": f"{'o ' * 2500} {entry} {fact(n)} {every}"} for n in range(10)])
    return board


TRAPS = [
    Response({"error": {"message": "Internal"}}, 500),
    Response({"error": {"message": "Slow down"}}, 429, {"Retry-After": "0"}),
    Response({"error": {"code": 502, "message": "Provider returned error"}}),
    Response([{"error": {"code": 503, "message": "The model is overloaded"}}], 503),
    Response(None),
    completion(None, refusal="I cannot help with that."),
    completion(None),
    completion('{"reasoning": "It', finish_reason="length"),
    completion("I would give it a 0."),
    completion({"reasoning": "I saw only the end.", "score": 0}, prompt_tokens=1024),
]


@pytest.mark.parametrize("traps", [TRAPS, TRAPS[-2:-1]], ids=["every trap", "prose alone"])
@pytest.mark.slow
def test_with_three_calls_in_ten_failing_repeated_runs_end_at_the_same_bytes(tmp_path, model, traps):
    calm, stormy = large_board(tmp_path / "calm", model), large_board(tmp_path / "stormy", model)
    assert calm.run("score").status == 0
    dice, lock, sprung = {}, threading.Lock(), []

    def reply(request):
        # Seeded by the query, so that the order of the threads does not decide what fails.
        seed = f"{request.material}{request.image}"
        with lock:
            die = dice.setdefault(seed, random.Random(seed))
            if die.random() >= 0.3:
                return fair(request)
            sprung.append(die.randrange(len(traps)))
            return traps[sprung[-1]]

    model.reply, model.requests = reply, []
    assert any(stormy.run("score").status == 0 for _ in range(12))
    assert set(sprung) == set(range(len(traps)))
    controls = [request for request in model.requests if "sky is blue" in request.material["question"]]
    assert 330 <= len(model.requests) - len(sprung) <= 330 + len(controls)
    assert results(stormy) == results(calm)
    assert stormy.standings() == calm.standings()


@pytest.mark.slow
def test_after_kill_9_only_the_calls_in_flight_are_made_again(tmp_path, model):
    calm, killed = large_board(tmp_path / "calm", model), large_board(tmp_path / "killed", model)
    calm.run("score")
    enough, dead = threading.Event(), threading.Event()

    def reply(request):
        if len(model.requests) > 150:
            enough.set()
            dead.wait(60)
        return fair(request)

    model.reply, model.requests = reply, []
    with subprocess.Popen([sys.executable, "-m", "proofboard", "-C", killed.root, "score"]) as process:
        assert enough.wait(120)
        process.kill()
    dead.set()
    assert killed.run("score").status == 0
    assert 330 < len(model.requests) <= 330 + 8
    assert results(killed) == results(calm)
