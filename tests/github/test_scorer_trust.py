"""A board's own scorer never runs from a pull request, nor on a team's machine unasked."""

import re
from pathlib import Path

import pytest

from boards import run, write_rows
from hub.launching import launch
from jobs import Hosted, entry, read
from short_answers import scorer, short_answers, short_rows, with_scorer

SCORER, SETTINGS = "benchmarks/b/v1/scorer.py", "benchmarks/b/v1/benchmark.yaml"
ROWS = [{"id": 0, "answer": "9"}, *short_rows("qa", wrong=range(5))[1:]]
"""The scorer takes 19 of them, and an exact match 15."""
SUBMIT = "submit p.jsonl --to b --name mine --team Team"
COMMANDS = [
    "fetch b --out work",
    "preview p.jsonl --to b",
    "check p.jsonl --to b",
    "check submissions/b",
    SUBMIT,
    f"{SUBMIT} --pr",
]


@pytest.fixture
def marks(tmp_path):
    (tmp_path / "marks").mkdir()
    return tmp_path / "marks"


def ran(marks):
    return sorted(path.name for path in marks.iterdir())


def pointing_to(file):
    return f"format: 1\ntitle: Test\ntask: {file}:same_number\n"


@pytest.mark.parametrize(
    ("path", "task"),
    [
        (SCORER, None),
        ("benchmarks/b/v1/other.py", "./other.py"),
        ("submissions/b/v1/own/scorer.py", None),
        ("submissions/b/v1/own/scorer.py", "../../../submissions/b/v1/own/scorer.py"),
    ],
)
def test_an_entry_that_brings_a_scorer_is_refused_and_the_code_never_runs(hub, board, marks, path, task):
    with_scorer(board, marks / "board's")
    hosted = Hosted(hub, board)
    changes = {path: scorer(marks / "team's")} | ({SETTINGS: pointing_to(task)} if task else {})
    pull = hosted.propose("team", entry("own", ROWS) | changes)
    assert re.search(f"{path}: is (changed, and lies outside|not one of an entry's)", hosted.refusal(pull))
    hosted.judge(pull)
    assert (pull.status.state, "team's" in ran(marks)) == ("failure", False)


@pytest.mark.slow
def test_the_workflows_run_only_the_scorer_of_the_default_branch(hub, board, marks):
    with_scorer(board, marks / "board's")
    runner = launch(hub, board)
    changed, team = {SCORER: scorer(marks / "proposed")}, hub.account("team")
    for account, changes, state in [
        (team, entry("own", ROWS) | changed, "failure"),
        # These two are for a code owner to review, and get no score.
        (team, changed, "success"),
        (runner.repository.owner, entry("own", ROWS) | changed, "success"),
    ]:
        pull = runner.repository.propose(account, changes)
        runner.settle()
        assert (pull.status.state, "proposed" in ran(marks)) == (state, False), runner.runs
        assert not [each for each in pull.comments if "It would rank" in read(each.body)]
    (marks / "board's").unlink(missing_ok=True)
    pull = runner.repository.propose(team, entry("own", ROWS))
    runner.settle()
    assert ("95.0" in read(pull.comments[0].body), ran(marks)) == (True, ["board's"])


@pytest.fixture
def repository(hub, board, marks, tmp_path, monkeypatch):
    """The team's folder has a file, and an entry as `submit` would write it."""
    with_scorer(board, marks / "first")
    monkeypatch.setenv("GH_TOKEN", hub.account("team").token)
    monkeypatch.setenv("PROOFBOARD_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(write_rows(tmp_path / "here/p.jsonl", ROWS).parent)
    for name, text in entry("own", ROWS).items():
        write_rows(tmp_path / "here" / name, []).write_text(text)
    return hub.create("lab/board", board.root)


def remotely(command, *more):
    return run(*command.split(), "--board", "lab/board", *more)


def asked_for(outcome):
    assert outcome.status == 1, outcome
    return re.search(r"--trust-scorer (\w+)", outcome.err)[1]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs_the_scorer_only_with_the_hash_of_its_present_code(repository, marks, command):
    stale = asked_for(remotely(command))
    repository.commit("main", {SCORER: scorer(marks / "second")})
    present = asked_for(remotely(command, "--trust-scorer", stale))
    # By now the board is in the cache.
    for more in ([], ["--trust-scorer", ""], ["--trust-scorer", present[:1]]):
        assert asked_for(remotely(command, *more)) == present
    assert (ran(marks), repository.pulls) == ([], [])

    outcome = remotely(command, "--trust-scorer", present)
    assert (outcome.status, ran(marks), len(repository.pulls)) == (0, ["second"], "--pr" in command), outcome
    assert ("95.0" in outcome.out) == command.startswith("preview")
    assert asked_for(remotely(command)) == present


def test_the_refusal_names_the_very_file_and_other_changes_keep_the_hash(repository, marks):
    outcome = remotely(COMMANDS[2])
    named = Path(re.search(r"Read (.+?\.py)", outcome.err)[1])
    assert named.read_text() == scorer(marks / "first")
    repository.commit("main", entry("other", ROWS))
    assert remotely(COMMANDS[2], "--trust-scorer", asked_for(outcome)).status == 0


def test_the_scorer_of_an_earlier_version_needs_trust_and_that_of_another_benchmark_none(repository, board, marks):
    short_answers(board, "qa", version="v2", follows="v1")
    short_answers(board, "qa", name="plain")
    repository.commit_folder(board.root)
    asked_for(remotely("preview p.jsonl --to b@v2"))
    assert ("75.0" in remotely("preview p.jsonl --to plain").out, ran(marks)) == (True, [])


def test_a_clone_vouches_only_for_the_scorer_that_it_has(repository, board, marks):
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text() + "repo_url: https://github.com/lab/board/\n")
    send = *SUBMIT.split(), "--pr"
    asked_for(board.run(*send, "--board", "lab/board"))
    assert (board.run(*send).status, ran(marks), len(repository.pulls)) == (0, ["first"], 1)

    repository.commit("main", {SCORER: scorer(marks / "second")})
    present = asked_for(board.run(*send))
    assert ran(marks) == ["first"]
    assert (board.run(*send, "--trust-scorer", present).status, ran(marks)) == (0, ["first", "second"])
