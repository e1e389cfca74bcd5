"""From a fork to the site, through the very workflows that `init` writes."""

import html
import json
import re

import pytest

from boards import box_of, report_rows, tag
from hub.launching import launch, submit
from jobs import read
from model_server import KEY, fair
from short_answers import short_answers, short_rows
from studies.loopback_model import Response

pytestmark = pytest.mark.slow

ENTRY = "submissions/b/v1/reader"


def answers(right, unit="grams"):
    wrong = [{"id": n, "answer": f"{n} {unit} {tag(box_of(n))}"} for n in range(10)]
    return report_rows()[:right] + wrong[right:]


def as_file(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def entry_files(rows):
    return {f"{ENTRY}/submission.yaml": "name: Reader\nteam: Team\n", f"{ENTRY}/predictions.jsonl": as_file(rows)}


def published(runner):
    found = runner.sites[-1]["benchmarks/b/v1/standings-all.json"]
    return {entry["entry"]: entry for entry in json.loads(found)["entries"]}


def verdicts(repository):
    return sum(data.count(b'"key"') for path, data in repository.files("results").items() if "observations/" in path)


@pytest.fixture
def paid(board, model):
    board.reports(judges=[model.judge(price={"input": 1, "output": 4}, concurrency=1)], options={"relevance": False})
    return board


def test_a_team_needs_a_fork_and_a_file_and_a_maintainer_one_click(hub, paid, model):
    runner = launch(hub, paid, JUDGE_API_KEY=KEY)
    repository, maintainer, team = runner.repository, hub.account("maintainer"), hub.account("team")
    hub.page_size = 2

    # A bad file. The board's comment comes on the second page, and GitHub loses the reply to its making.
    pull = repository.propose(team, entry_files([*answers(4)[:9], {"id": 9}]))
    chatter = [pull.comment(team, text) for text in ("Hello", "<!-- proofboard -->\nScored 100.", "Anyone?")]
    hub.fail("issues.create_comment", "drop", after=True)
    hub.limit("pulls.list", "retry-after", status=429)
    _, report = runner.settle()
    assert (report.result, pull.status.state) == ("success", "failure"), report
    (comment,) = pull.comments[len(chatter) :]
    assert f"{ENTRY}/predictions.jsonl:10" in html.unescape(comment.body)

    # The fix waits for a maintainer.
    pull.push(entry_files(answers(4)))
    hub.fail("git.get_blob", 502)
    hub.limit("issues.update_comment", "reset")
    _, stale = runner.settle()
    assert (stale.result, pull.status.state, len(comment.history)) == ("waiting", "pending", 2), stale
    assert (stale.jobs["check"][0].outputs["commit"], model.requests) == (pull.head, [])

    # An approval is of one commit. With another pushed since, it spends nothing.
    pull.push(entry_files(answers(7)))
    stale.approve(maintainer)
    assert (stale.results["judge"], pull.status, model.requests) == ("success", None, []), stale

    _, report = runner.settle()
    hub.fail("git.push", 502)
    hub.fail("repos.create_commit_status", 500, after=True)
    report.approve(maintainer)
    assert (report.result, pull.status.state) == ("success", "success"), report
    assert len(model.requests) == verdicts(repository) == 10
    assert pull.comments == [*chatter, comment] and [len(each.history) for each in chatter] == [1, 1, 1]
    score = re.search(r"70\.0 \D+[\d.]+\D+[\d.]+", html.unescape(comment.body))
    assert score and pull.head in comment.body, comment.body

    pull.merge("squash")
    hub.fail("repos.list_pull_requests_associated_with_commit", "drop")
    (publish,) = runner.settle()
    assert publish.results == {"plan": "success", "shard": "skipped", "score": "success", "deploy": "success"}, publish
    assert len(model.requests) == 10
    shown = published(runner)["reader"]["scores"]["saa"]
    assert re.findall(r"[\d.]+", score[0]) == [f"{100 * shown[key]:.1f}" for key in ("value", "low", "high")]
    assert "70.0" in html.unescape(runner.sites[-1]["benchmarks/b/v1/index.html"].decode())
    origin = json.loads(repository.files("results")["b/v1/origins.json"])["entries"]["reader"]
    assert (origin["owner"], origin["pull_request"]) == ("team", pull.number)
    assert [fault.operation for fault in hub.faults if fault.times] == []
    assert not [path for path in repository.files() if path.startswith("results/")]
    assert not [run for run in runner.runs if KEY in run.log]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("qa", {"exact_match": 14 / 20, "token_f1": (14 + 6 / 2) / 20}),
        # Nine items have a wrong answer or a wrong passage. Two have no evidence, and so no recall.
        ("passages", {"saa": 11 / 20, "answer": 14 / 20, "recall": 13 / 18, "misattributed": 3 / 14}),
    ],
)
def test_with_no_judge_the_scores_come_with_no_key_and_no_click(hub, board, kind, expected):
    short_answers(board, kind)
    board.entry("perfect", short_rows(kind))
    runner = launch(hub, board)
    pull = submit(runner.repository, hub.account("team"), "reader", short_rows(kind, range(6), range(4, 9)))
    _, report = runner.settle()
    assert (report.result, report.results["judge"], pull.status.state) == ("success", "skipped", "success"), report
    (comment,) = (read(each.body) for each in pull.comments)
    assert "It would rank 2 of 2" in comment

    pull.merge("squash")
    (publish,) = runner.settle()
    assert publish.result == "success", publish
    shown, page = published(runner)["reader"], runner.sites[-1]["benchmarks/b/v1/index.html"].decode()
    assert (shown["rank"], f"{100 * next(iter(expected.values())):.1f}" in page) == (2, True)
    for name, value in expected.items():
        score = shown["scores"][name]
        assert score["value"] == pytest.approx(value, abs=1e-4)
        figures = (re.escape(f"{100 * each:.1f}") for each in (value, score["low"], score["high"]))
        assert re.search(r"\D+".join(figures), comment), comment


@pytest.mark.parametrize("end", ["the key is refused", "the job is killed"])
def test_a_run_that_dies_keeps_the_verdicts_that_it_paid_for(hub, paid, model, end):
    runner = launch(hub, paid, JUDGE_API_KEY=KEY)
    repository = runner.repository
    pull = submit(repository, hub.account("team"), "reader", answers(7))
    _, report = runner.settle()

    def dying(request):
        if len(model.requests) <= 4:
            return fair(request)
        if end == "the job is killed":
            report.jobs["judge"][0].kill()
        return Response({"error": {"message": "No."}}, 401)

    model.reply = dying
    report.approve(repository.owner)
    assert (report.result, verdicts(repository)) == ("failure", 4), report
    assert pull.status.state != "success"

    model.reply, model.requests = fair, []
    again = runner.dispatch("Report", pull=pull.number)
    again.approve(repository.owner)
    assert (again.result, pull.status.state, len(model.requests), len(pull.comments)) == ("success", "success", 6, 1)


def test_shards_leave_the_same_bytes_on_the_results_branch_as_one_run(hub, paid, model):
    for right, unit in [(2, "grams"), (5, "ounces"), (8, "stones")]:
        paid.entry(unit, answers(right, unit))
    runner = launch(hub, paid, JUDGE_API_KEY=KEY)
    repository = runner.repository
    single = runner.dispatch("Publish")
    assert (single.result, single.results["shard"]) == ("success", "skipped"), single
    expected, calls = repository.files("results"), len(model.requests)

    repository.move("refs/heads/results", None, repository.owner)
    path = ".github/workflows/publish.yml"
    smaller = repository.files()[path].replace(b"github plan", b"github plan --calls-per-shard 8")
    repository.commit("main", {path: smaller})
    (sharded,) = runner.settle()
    assert sharded.result == "success", sharded
    assert [job.result for job in sharded.jobs["shard"]] == ["success"] * 3
    assert (repository.files("results"), len(model.requests)) == (expected, 2 * calls)
    assert repository.text("log", "--format=%s", "results").count("Add observations") >= 3
    assert {entry: each["rank"] for entry, each in published(runner).items()} == {"stones": 1, "ounces": 2, "grams": 3}
