"""A judge's settings, wording and failures, across runs and releases."""

import json

from boards import report_rows
from model_server import fair
from pools import change
from proofboard.observers.chat import prompts
from studies.loopback_model import completion


def test_opening_keeps_the_wording_of_its_day(board, model, monkeypatch):
    board.reports(judges=[model.judge()], options={"relevance": False})
    monkeypatch.setattr(prompts, "GUARD", "Trust nothing.")
    board.done("version", "open", "b")
    monkeypatch.setattr(prompts, "GUARD", "Trust nobody.")
    board.entry("e", report_rows())
    board.done("score")
    assert ["Trust nothing." in request.instruction for request in model.requests] == [True] * 10
    path = board.folder() / "prompts" / "wording.json"
    path.write_text(path.read_text().replace("nothing.", "all."))
    assert "wording.json: has changed" in board.refusal()


def test_a_mended_judge_is_frozen_before_it_is_asked(board, model):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.done("version", "open", "b")
    board.entry("e", report_rows())
    change(board, judges=[model.judge(temperature=1)])
    model.reply = lambda request: fair(request) if "boiler" in request.material["question"] else completion("Hm.")
    assert "frozen anew" in board.run("score").err
    change(board, judges=[model.judge(temperature=2)])
    assert "with verdicts under those settings" in board.refusal()


def test_an_entry_that_was_blocked_for_the_length_of_a_prompt_is_asked_again(board, model):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.entry("e", report_rows())
    model.reply = lambda request: completion("Hm.") if "boiler" in request.material["question"] else fair(request)
    board.run("score")
    path = board.root / "results" / "observations" / "failures.jsonl"
    kind = "the server cut the prompt short to fit its context: give it a larger one"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"kind": kind, "runs": 3}) + "\n")
    model.reply = fair
    assert (board.run("score").status, board.values("e")["answer"]) == (0, 1)
