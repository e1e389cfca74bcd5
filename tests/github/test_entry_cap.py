"""What the workflows spend on one entry."""

import pytest

from boards import report_rows
from jobs import Hosted, entry, read
from studies.loopback_model import completion

pytestmark = pytest.mark.slow

DEAR = {"input": 1000, "output": 0}
LONG = [row | {"answer": "word " * 4000 + row["answer"]} for row in report_rows()]
"""Ten answers of 5,000 tokens: $50 at that price, and $0.15 at the assumed one."""


def reports(board, model, cap=None, **judge):
    board.reports(judges=[model.judge(concurrency=1, **judge)], options={"relevance": False})
    if cap is not None:
        config = board.root / "mkdocs.yml"
        config.write_text(config.read_text().replace("  proofboard:\n", f"  proofboard:\n    entry_cap_usd: {cap}\n"))
    return board


@pytest.mark.parametrize("settings", [{"price": DEAR}, {"cap": 0.1}], ids=["by default", "with no price"])
def test_a_costly_entry_is_never_begun_and_the_others_are_judged(hub, board, model, settings):
    hosted = Hosted(hub, reports(board, model, **settings))
    pull = hosted.propose("team", entry("long", LONG))
    assert hosted.check(pull).outputs == {}
    comment = read(pull.comments[0].body)
    assert pull.status.state == "failure" and "about 10 calls" in comment and "entry_cap_usd" in comment
    hosted.judge(pull)
    assert model.requests == []
    pull.merge()
    hosted.merged("other", entry("usual", report_rows()))
    assert hosted.job("plan", "--calls-per-shard", 5).outputs["shards"] == '["1/2","2/2"]'
    hosted.job("publish")
    assert {name: each["status"] for name, each in hosted.listed().items()} == {"long": "incomplete", "usual": "ranked"}
    assert len(model.requests) == 10


def test_shards_do_not_divide_an_entry_until_it_fits_and_a_maintainer_is_not_capped(board, model, monkeypatch):
    reports(board, model, price=DEAR).entry("long", LONG)
    with monkeypatch.context() as patch:
        patch.setenv("GITHUB_ACTIONS", "true")
        for share in range(1, 5):
            board.run("score", "--shard", f"{share}/4")
    assert model.requests == []
    assert (board.run("score").status, len(model.requests)) == (0, 10)


def test_an_entry_that_costs_more_than_was_estimated_is_stopped_at_the_cap(hub, board, model):
    def wordy(request):
        response = completion({"reasoning": "Thought long.", "score": 5})
        response.body["usage"] = {"prompt_tokens": 100, "completion_tokens": 1_000_000}
        return response

    model.reply = wordy
    hosted = Hosted(hub, reports(board, model, price={"input": 0, "output": 10}))
    hosted.merged("team", entry("own", report_rows()))
    assert hosted.job("publish").outputs == {"complete": "false"}
    assert len(model.requests) in (3, 4)


def test_the_approver_sees_the_estimate_and_the_cap(hub, board, model):
    hosted = Hosted(hub, reports(board, model))
    pull = hosted.propose("team", entry("own", report_rows()))
    assert hosted.state(pull) == "pending"
    comment = read(pull.comments[0].body)
    assert "judge: 10 calls" in comment and "at most about $25.00" in comment


def test_under_a_seal_the_approver_sees_the_size_of_the_answers(hub, board, model, monkeypatch, tmp_path):
    reports(board, model).done("seal", "b")
    monkeypatch.setattr("proofboard.board.seal.Seal.has_key", False)
    hosted = Hosted(hub, board)
    pull = hosted.propose("team", entry("long", LONG))
    assert hosted.state(pull) == "pending"
    assert "$25.00, the cap on one entry. The answers hold about 50," in read(pull.comments[0].body)
