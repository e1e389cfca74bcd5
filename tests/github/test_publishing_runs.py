"""From a merge to the results branch."""

import json

import pytest

from boards import claim_rows, report_rows
from jobs import Hosted, entry
from model_server import fair
from studies.loopback_model import Response, completion

pytestmark = pytest.mark.slow


def worded(word):
    return [row | {"answer": f"{word}. {row['answer']}"} for row in report_rows()]


@pytest.fixture
def hosted(hub, board, model):
    board.reports(judges=[model.judge(concurrency=1)], options={"relevance": False})
    return Hosted(hub, board)


def statuses(hosted):
    return {name: each["status"] for name, each in hosted.listed().items()}


def test_plan_shares_the_calls_out_and_makes_none(hosted, model):
    hosted.merged("team", entry("own", report_rows()))
    checkout = hosted.checkout()

    def shards(*arguments):
        return json.loads(hosted.job("plan", *arguments, checkout=checkout).outputs["shards"])

    assert shards() == shards("--calls-per-shard", 10) == []
    assert shards("--calls-per-shard", 4) == ["1/3", "2/3", "3/3"]
    assert shards("--calls-per-shard", 1)[-1] == "8/8" and model.requests == []
    assert set(hosted.repository.files("results")) == {"merges.jsonl", "b/v1/origins.json"}
    hosted.job("publish")
    published = hosted.repository.branches["results"]
    assert shards("--calls-per-shard", 1) == [] and hosted.repository.branches["results"] == published


def test_a_faulty_new_draft_does_not_stop_the_rest(hosted):
    hosted.merged("team", entry("own", report_rows()))
    checkout = hosted.checkout()
    (draft := checkout / "benchmarks/a/v1").mkdir(parents=True)
    (draft / "benchmark.yaml").write_text("format: 1\ntitel: New\n")
    for command in ("plan", "publish"):
        job = hosted.job(command, checkout=checkout)
        assert (job.status, "benchmarks/a/v1 is left out" in job.log) == (0, True), job.log
    assert statuses(hosted) == {"own": "ranked"}


def test_a_broken_or_unjudged_entry_does_not_stop_the_rest(hosted, model):
    hosted.merged("team", entry("own", report_rows()))
    hosted.merged("other", entry("broken", claim_rows()))
    job = hosted.job("publish")
    assert (job.status, job.outputs) == (0, {"complete": "true"}) and "warning: " in job.log
    hosted.merged("third", entry("late", worded("Late")))
    model.reply = lambda request: Response(400, {})
    job = hosted.job("publish")
    assert (job.status, job.outputs) == (0, {"complete": "false"})
    assert statuses(hosted) == {"own": "ranked", "broken": "invalid", "late": "incomplete"}


def test_a_run_that_fails_keeps_the_verdicts_it_paid_for(hosted, model, monkeypatch):
    hosted.merged("team", entry("own", report_rows()))
    with monkeypatch.context() as patch:
        patch.setattr("proofboard.publication.current.build_publication", lambda *_: {}["the gold"])
        job = hosted.job("publish")
    assert (job.status, job.outputs) == (3, {}) and "the gold" not in job.log
    assert hosted.job("publish").outputs == {"complete": "true"} and len(model.requests) == 10


def test_an_older_run_that_ends_last_adds_its_verdicts_and_leaves_the_standings(hub, hosted, model):
    hosted.merged("team", entry("first", worded("First")))
    older = hosted.checkout()
    hosted.merged("other", entry("second", worded("Second")))
    hosted.job("publish")
    job = hosted.job("publish", checkout=older)
    assert job.status == 0 and "has moved on" in job.log and len(model.requests) == 20
    assert statuses(hosted) == {"first": "ranked", "second": "ranked"}


def test_an_older_run_that_pushes_in_the_midst_of_a_newer_one_loses_nothing(hub, hosted, model):
    """It has found itself the latest, and the next merge comes before its push."""
    hosted.merged("team", entry("first", worded("First")))
    hosted.job("publish")
    older = hosted.repository.branches["results"]
    hosted.repository.move("refs/heads/results", None, hub.bot)
    hosted.merged("other", entry("second", worded("Second")))
    hub.before("git.push", lambda: hosted.repository.move("refs/heads/results", older, hub.bot))
    assert hosted.job("publish").outputs == {"complete": "true"}
    assert statuses(hosted) == {"first": "ranked", "second": "ranked"}
    assert set(hosted.stored("origins")["entries"]) == {"first", "second"}


def test_two_merges_at_once_lose_nothing_and_the_first_verdict_stands(hub, hosted, model):
    hosted.merged("team", entry("first", worded("First")))

    def overtake():
        hosted.merged("other", entry("second", worded("Second")))
        model.reply = lambda request: completion({"reasoning": "No.", "score": 1})
        hosted.job("publish")
        model.reply = fair

    hub.before("git.push", overtake)
    assert hosted.job("publish").status == 0
    scores = hosted.stored("standings")["tables"][0]["scores"]["saa"]
    assert {name: each[0] for name, each in scores.items()} == {"first": 0, "second": 0}


def test_standings_are_made_again_from_the_verdicts_that_stand(hub, hosted, model):
    rival = hosted.propose("rival", entry("rival", report_rows()))
    hosted.merged("team", entry("own", report_rows()))

    def harsher():
        model.reply = lambda request: completion({"reasoning": "No.", "score": 1})
        hosted.judge(rival)

    hub.before("git.push", harsher)
    assert hosted.job("publish").outputs == {"complete": "true"}
    assert hosted.stored("standings")["tables"][0]["scores"]["saa"]["own"][0] == 0
