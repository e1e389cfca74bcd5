"""Which commit is looked at, and what is spent on it."""

import pytest

from boards import box_of, claim_rows, report_rows, tag
from clones import git
from jobs import Hosted, answers, details, entry, read
from model_server import fair
from studies.loopback_model import Response, completion

pytestmark = pytest.mark.slow


@pytest.fixture
def free(hub, board):
    board.claims()
    board.entry("leader", claim_rows(wrong=range(8)))
    return Hosted(hub, board)


@pytest.fixture
def paid(hub, board, model):
    board.reports(judges=[model.judge(concurrency=1)], options={"relevance": False})
    return Hosted(hub, board)


def test_a_forks_entry_is_scored_against_the_leader_and_its_head_is_never_checked_out(hub, free):
    pull = free.propose("team", entry("own"))
    checkout = free.checkout("--single-branch")
    job = free.check(pull, checkout=checkout)
    assert (job.status, job.outputs, pull.status.state, pull.status.context) == (0, {}, "success", "proofboard")
    assert pull.status.target_url == f"{free.repository.url}/actions/runs/1"
    comment = read(pull.comments[0].body)
    assert "It would rank 1 of 2" in comment and "Against the leader so far, leader: +40.0" in comment
    assert pull.head.encode() not in git(checkout, "cat-file", "--batch-check", "--batch-all-objects")
    assert git(checkout, "status", "--porcelain") == b"" and "results" not in free.repository.branches
    assert hub.count("*.*") - hub.count("git.fetch") <= 15


def test_a_pull_request_without_an_entry_passes_untouched(hub, free):
    pull = free.propose("team", {".github/workflows/report.yml": "on: push", "benchmarks/b/v1/gold.jsonl": ""})
    assert (free.state(pull), pull.comments, hub.count("git.get_blob")) == ("success", [], 0)
    pull.push(entry("own"))
    assert free.state(pull) == "failure"
    pull.push(dict.fromkeys(entry("own")))
    assert free.state(pull) == "success"
    assert ["No entry is changed" in comment.body for comment in pull.comments] == [True]


def test_a_run_that_is_stale_or_aimed_elsewhere_says_nothing(free):
    pull = free.propose("team", entry("own"))
    stale = free.signal(pull)
    pull.push(details("own", team="Later"))
    namesake, deleted, pushed = free.signal(pull), free.signal(pull), free.signal(pull)
    namesake["workflow_run"]["head_repository"]["id"] += 1
    deleted["workflow_run"]["head_repository"] = None
    pushed["workflow_run"]["event"] = "push"
    free.repository.commit("side", {})
    aside = free.signal(free.propose("team", entry("aside"), base="side"))
    checkout = free.checkout()
    for event in (stale, namesake, deleted, pushed, aside, {"inputs": {"pull": "2"}}):
        assert free.job("check", event=event, checkout=checkout).status == 0
    assert (free.repository.statuses, pull.comments) == ([], [])


def test_a_maintainer_can_ask_for_a_check_by_number(free):
    pull = free.propose("team", entry("own"))
    assert free.job("check", event={"inputs": {"pull": "1"}}).status == 0 and pull.status.state == "success"
    missing = free.job("check", event={"inputs": {"pull": "7"}})
    assert missing.status == 1 and 'there is no pull request "7"' in missing.log


def test_outside_a_workflow_the_commands_say_what_they_are_for(board):
    assert "GITHUB_REPOSITORY is not set. This command is for the board's workflows" in board.refusal("github", "plan")


def test_our_failures_are_never_the_teams(hub, free, monkeypatch):
    monkeypatch.setattr("proofboard.github.client.FIRST_WAIT", 0)
    pull = free.propose("team", entry("own"))

    def cause(**options):
        job = free.check(pull, **options)
        assert (job.status, pull.status.state) == (3, "error") and "not the team's fault" in pull.comments[0].body
        return read(pull.comments[0].body) + job.log

    hub.fail("git.get_blob", 502, times=5)
    assert "GitHub answers 502" in cause()
    free.repository.commit("main", {"README.md": "Later"})
    assert "fetch-depth: 0" in cause(checkout=free.checkout("--depth", "1"))
    with monkeypatch.context() as patch:
        patch.setattr("proofboard.github.pull_scores.preview_file", lambda *_, **__: {}["the gold"])
        assert "KeyError at" in (said := cause()) and "the gold" not in said
    free.repository.commit("main", {"benchmarks/b/v1/gold.jsonl": "broken"})
    assert "<li>benchmarks/b/v1/gold.jsonl:1" in cause()


def test_a_paid_judge_waits_for_approval_and_the_published_score_is_the_commented_one(paid, model):
    paid.repository.commit("main", entry("unjudged", [{"id": n, "answer": "Heavy."} for n in range(10)]))
    pull = paid.propose("team", entry("own", report_rows()))
    job = paid.check(pull)
    assert job.outputs == {"pull": "1", "commit": pull.head, "judge": "true"}
    assert (pull.status.state, model.requests) == ("pending", []) and "10 calls" in read(pull.comments[0].body)

    assert paid.judge(pull).status == 0
    assert (pull.status.state, len(pull.comments), len(model.requests)) == ("success", 1, 10)
    assert "100.0" in (comment := read(pull.comments[0].body)) and "repeat the gold nearly word for word" in comment
    assert paid.check(pull).outputs == {} and pull.status.state == "success"

    pull.merge()
    model.reply = lambda request: completion({"reasoning": "Changed my mind.", "score": 1})
    assert paid.job("publish").outputs == {"complete": "true"}
    scores = paid.stored("standings")["tables"][0]["scores"]["saa"]
    assert (scores["own"][0], scores["unjudged"][0], len(model.requests)) == (1, 0, 20)


def test_nothing_is_spent_on_what_was_not_approved(paid, model):
    pull = paid.propose("team", entry("own", report_rows()))
    paid.repository.approve(7, paid.repository.owner, "publishing")
    paid.repository.approve(7, paid.repository.owner, state="rejected")
    job = paid.job("judge", "--pull", 1, "--commit", pull.head, number=7)
    assert (job.status, pull.status.state) == (3, "error") and "nobody has approved this run" in job.log

    approved = pull.head
    pull.push(answers("own", report_rows()[::-1]))
    assert paid.judge(pull, commit=approved).status == 0 and pull.status is None
    pull.close()
    assert paid.judge(pull).status == 0 and pull.status is None
    assert model.requests == []


def test_the_guards_are_repeated_after_approval(paid, model):
    pull = paid.propose("team", entry("own", report_rows()))
    assert paid.state(pull) == "pending"
    paid.merged("other", entry("own", report_rows()))
    paid.judge(pull)
    assert (pull.status.state, model.requests) == ("failure", [])


def test_a_push_during_judging_gets_no_report_and_the_verdicts_are_kept(hub, paid, model):
    pull = paid.propose("team", entry("own", report_rows()))
    hub.before("git.push", lambda: pull.push(details("own", team="Later")))
    paid.judge(pull)
    assert (pull.comments, pull.status) == ([], None)
    assert paid.state(pull) == "success" and len(model.requests) == 10


def test_verdicts_that_lose_to_another_runs_are_not_the_ones_commented(hub, paid, model):
    pull, rival = (paid.propose(login, entry(login, report_rows())) for login in ("team", "rival"))

    def harsher():
        model.reply = lambda request: completion({"reasoning": "No.", "score": 1})
        paid.judge(rival)

    hub.before("git.push", harsher)
    assert paid.judge(pull).status == 0
    own, other = (each.comments[0].body.split("\n", 2)[2] for each in (pull, rival))
    assert own == other and len(model.requests) == 20


def test_a_judge_that_fails_or_a_cap_gives_no_score_and_keeps_what_was_paid_for(paid, model):
    pull = paid.propose("team", entry("own", report_rows()))
    assert paid.judge(pull, "--max-calls", 9).status == 3 and model.requests == []
    model.reply = lambda request: Response(400, {}) if "mixer" in request.material["question"] else fair(request)
    assert paid.judge(pull).status == 3 and pull.status.state == "error"
    assert "would rank" not in pull.comments[0].body
    model.reply, model.requests = fair, []
    assert paid.judge(pull).status == 0 and len(model.requests) == 1


def test_scores_are_not_commented_unless_their_verdicts_are_stored(hub, paid, monkeypatch):
    monkeypatch.setattr("proofboard.score.results_branch.FIRST_WAIT", 0)
    pull = paid.propose("team", entry("own", report_rows()))
    hub.fail("git.push", 500, times=99)
    assert paid.judge(pull).status == 3 and "would rank" not in pull.comments[0].body


def test_only_what_can_change_a_score_needs_approval(paid):
    paid.merged("team", entry("own", report_rows()))
    assert paid.state(paid.propose("team", details("own", team="Renamed"))) == "success"
    assert paid.state(paid.propose("team", details("own", box_order="yxyx"))) == "pending"
    withdrawal = paid.propose("team", details("own", withdrawn=True))
    assert paid.state(withdrawal) == "success"
    withdrawal.merge()
    assert paid.state(paid.propose("team", details("own"))) == "pending"


def test_under_a_quota_turning_the_boxes_is_no_free_score(hub, board):
    board.reports(quota=1)
    hosted = Hosted(hub, board)
    hosted.merged("team", entry("own", report_rows()))
    pull = hosted.propose("team", details("own", box_order="yxyx"))
    assert hosted.state(pull) == "failure" and "outside the quota" in read(pull.comments[0].body)


def test_with_sealed_gold_a_right_file_and_a_wrong_one_are_told_the_same(hub, board, model, tmp_path, monkeypatch):
    board.reports(judges=[model.judge()])
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    assert board.run("seal", "b").status == 0
    key = board.run("seal", "--show-key").out
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "none"))
    monkeypatch.setattr("proofboard.cli.progress._LOG_SECONDS", -1)
    hosted, told = Hosted(hub, board), []
    right = hosted.propose("team", entry("own", report_rows()))
    assert hosted.state(right) == "pending"
    assert hosted.judge(right).status == 3 and "PROOFBOARD_KEY" in read(right.comments[0].body)

    hosted.secrets = {"PROOFBOARD_KEY": key}
    rows = [{"id": n, "answer": f"It weighs 1 tonne. {tag(box_of(n), page=2)}"} for n in range(10)]
    wrong = hosted.propose("team", entry("own", rows))
    for pull in (right, wrong):
        job = hosted.judge(pull)
        said = "\n".join([job.log, job.summary, pull.comments[0].body, pull.status.description])
        told.append(said.replace(pull.head, "").replace(f"request {pull.number}", ""))
        assert pull.status.state == "success"
    assert told[0] == told[1] and "calls" not in told[0] and model.requests
