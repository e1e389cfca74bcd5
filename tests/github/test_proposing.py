"""submit --pr."""

import html

import pytest

from boards import claim_rows, report_rows, run, write_rows
from proofboard.github import client, submit_pr

PLACE = "submissions/b/v1/mine"


@pytest.fixture
def repository(hub, board, tmp_path, monkeypatch):
    board.claims()
    monkeypatch.setenv("GH_TOKEN", hub.account("team").token)
    monkeypatch.setattr(client, "FIRST_WAIT", 0)
    monkeypatch.setattr(submit_pr, "FIRST_WAIT", 0)
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return hub.create("lab/board", board.root)


@pytest.fixture
def send(repository, tmp_path):
    def send(*more, rows=None, where=("--board", "lab/board")):
        path = write_rows(tmp_path / "p.jsonl", rows or claim_rows(wrong={1}))
        return run("submit", path, "--to", "b", "--name", "mine", "--team", "Team", "--pr", *where, *more)

    return send


def changed(pull):
    return pull.repository.text("diff", "--name-status", "--no-renames", f"main...{pull.head}").splitlines()


def commits(pull):
    return pull.repository.text("rev-list", f"main..{pull.head}").split()


def writes(hub):
    return [request.operation for request in hub.requests if request.method != "GET"]


def test_it_waits_for_a_fork_of_another_name_and_sends_only_the_entry(hub, repository, send, board, tmp_path):
    hub.create("team/board")
    hub.fork_delay = 3
    outcome = send()
    [pull] = repository.pulls
    assert (outcome.status, outcome.out.strip()) == (0, f"{repository.url}/pull/1")
    assert (pull.source.full_name, pull.branch) == ("team/board-1", "proofboard/b/v1/mine-1")
    assert changed(pull) == [f"A\t{PLACE}/predictions.jsonl", f"A\t{PLACE}/submission.yaml"]
    assert not list((tmp_path / "here").iterdir())
    board.run("submit", tmp_path / "p.jsonl", "--to", "b", "--name", "mine", "--team", "Team")
    for path in (board.root / PLACE).iterdir():
        assert repository.files(pull.head)[f"{PLACE}/{path.name}"] == path.read_bytes()


def test_it_starts_from_the_boards_head_and_not_the_forks(hub, repository, send):
    repository.fork(hub.account("team"))
    head = repository.commit("main", {"README.md": "Newer"})
    assert send().status == 0
    assert repository.resolve(f"{repository.pulls[0].head}^") == head


def test_someone_who_may_push_needs_no_fork_and_a_clone_names_the_board(hub, repository, send, board, monkeypatch):
    repository.roles["team"] = "write"
    monkeypatch.chdir(board.root)
    assert send(where=()).status == 2
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text() + "repo_url: https://github.com/lab/board/\n")
    before = board.files()
    assert send(where=()).status == 0
    assert (repository.pulls[0].source, hub.count("repos.create_fork"), board.files()) == (repository, 0, before)


def test_a_correction_is_one_more_commit_on_the_same_pull_request(repository, send):
    send()
    [pull] = repository.pulls
    pull.push({f"{PLACE}/README.md": "By hand"})
    earlier = commits(pull)
    assert "has this already" in send().err
    assert "Added a commit" in send(rows=[row | {"evidence": ["字" * 100_000]} for row in claim_rows()]).err
    assert (repository.pulls, commits(pull)[1:]) == ([pull], earlier)
    assert changed(pull) == [f"A\t{PLACE}/{name}" for name in ("README.md", "predictions.jsonl.gz", "submission.yaml")]


def test_replacing_a_merged_entry_takes_a_new_branch(repository, send):
    send("--url", "https://example.org/")
    assert "not merged yet, leave out --replace" in send("--replace").err
    repository.pulls[0].merge("squash")
    assert "exists already" in send().err
    assert "has this very entry" in send("--replace").err
    assert send("--replace", rows=claim_rows()).status == 0
    second = repository.pulls[1]
    assert (second.branch, len(commits(second))) == ("proofboard/b/v1/mine-2", 1)
    assert b"example.org" in repository.files(second.head)[f"{PLACE}/submission.yaml"]


@pytest.mark.parametrize("operation", ["git.create_tree", "git.create_ref", "pulls.create"])
def test_a_second_run_completes_one_that_failed(hub, repository, send, operation):
    hub.fail(operation, 502, times=client.ATTEMPTS)
    assert (send().status, send().status) == (3, 0)
    assert [len(commits(pull)) for pull in repository.pulls] == [1]


def test_lost_replies_make_nothing_twice(hub, repository, send):
    for operation in ("repos.create_fork", "git.create_commit", "git.create_ref", "pulls.create"):
        hub.fail(operation, "drop", after=True)
    assert send().status == 0
    assert [len(commits(pull)) for pull in repository.pulls] == [1]


def test_nothing_is_sent_of_a_bad_file_or_a_large_one_or_without_a_token(hub, send, monkeypatch):
    assert "has no item" in send(rows=claim_rows(21)).err
    monkeypatch.setattr(submit_pr, "PREDICTIONS_BYTES", 500)
    assert "a pull request may bring 500" in send().err
    monkeypatch.delenv("GH_TOKEN")
    assert "needs a GitHub token, and there is none. Run `gh auth login`" in send().err
    assert writes(hub) == []


def test_a_refusal_names_the_scopes_and_a_slow_fork_is_given_up(hub, send, monkeypatch):
    monkeypatch.setattr(submit_pr, "FORK_SECONDS", -1)
    assert "still making the fork team/board" in send().err
    hub.fail("git.create_ref", 404)
    outcome = send()
    assert (outcome.status, "`gh auth refresh -s workflow`" in outcome.err) == (1, True)


def test_a_branch_that_clashes_with_the_board_gives_way_to_a_fresh_one(hub, repository, send, monkeypatch):
    send()
    monkeypatch.setenv("GH_TOKEN", hub.account("colleague").token)
    send(rows=claim_rows(wrong={2}))
    first, second = repository.pulls
    second.merge()
    monkeypatch.setenv("GH_TOKEN", hub.account("team").token)
    assert "Choose another --name" in send().err and not first.merged_tree()
    hub.events.clear()
    outcome = send("--replace", rows=claim_rows())
    fresh = repository.pulls[2]
    assert (outcome.status, first.state, fresh.branch) == (0, "closed", "proofboard/b/v1/mine-2")
    assert [event.pull for event in hub.events if event.name == "pull_request"] == [fresh]


def test_a_board_that_has_moved_elsewhere_is_no_clash(repository, send):
    send()
    repository.commit("main", {"README.md": "Newer"})
    assert "Added a commit" in send(rows=claim_rows()).err


def test_a_colleagues_pull_request_of_the_same_name_is_left_alone(hub, repository, send, monkeypatch):
    repository.roles |= {"team": "write", "colleague": "write"}
    send()
    monkeypatch.setenv("GH_TOKEN", hub.account("colleague").token)
    send(rows=claim_rows())
    assert [(pull.user.login, len(commits(pull))) for pull in repository.pulls] == [("team", 1), ("colleague", 1)]


@pytest.mark.parametrize(
    "address", ["https://gitlab.com/lab/board", "git@gitlab.com:lab/board.git", "https://github.com.a.test/lab/board"]
)
def test_a_board_on_another_host_is_not_taken_for_its_namesake(hub, send, board, monkeypatch, address):
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text() + f"repo_url: {address}\n")
    monkeypatch.chdir(board.root)
    for outcome in (send(where=()), send(where=("--board", address)), board.run("github", "setup")):
        assert (outcome.status, "which is not GitHub" in outcome.err) == (1, True)
    assert hub.requests == []


def test_the_site_of_a_board_on_another_host_names_no_namesake(board):
    board.claims()
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text() + "repo_url: https://gitlab.com/lab/board\n")
    board.done("build")
    assert "--board lab/board" not in html.unescape((board.root / "_site/submit/index.html").read_text("utf-8"))


def test_an_oracle_file_goes_with_the_entry_and_stays_when_only_its_predictions_are_replaced(
    hub, board, tmp_path, monkeypatch
):
    board.reports()
    repository = hub.create("lab/board", board.root)
    monkeypatch.setenv("GH_TOKEN", hub.account("team").token)
    file = write_rows(tmp_path / "p.jsonl", report_rows())
    command = ["submit", file, "--to", "b", "--name", "mine", "--team", "Team", "--pr", "--board", "lab/board"]
    assert run(*command, "--oracle", file).status == 0
    write_rows(file, report_rows(lambda n: ""))
    assert run(*command).status == 0
    [pull] = repository.pulls
    assert len(commits(pull)) == 2
    assert changed(pull) == [f"A\t{PLACE}/{name}" for name in ("oracle.jsonl", "predictions.jsonl", "submission.yaml")]
