"""Releases, through the very workflow that `init` writes."""

import csv
import io
import json

import cmarkgfm
import pytest

from boards import HOSTILE, claim_rows, report_rows, run
from hub.launching import launch
from proofboard.github import release_contents

pytestmark = pytest.mark.slow

FOLDER = "benchmarks/b/v1"
FILES = {"frozen.json", "observations.json", "standings.json", "ranking.csv", "citation.bib"}


def close(board, *names):
    for name in names or ["b"]:
        for step in ("open", "close"):
            assert (outcome := board.run("version", step, name)).status == 0, outcome.err


def started(hub, board):
    """Without Publish, which has tests of its own."""
    (board.root / ".github/workflows/publish.yml").unlink()
    return launch(hub, board)


def files_of(release):
    return {asset.name: asset.data for asset in release.assets}


@pytest.fixture
def closed(board):
    board.claims()
    board.entry("good", claim_rows(wrong=[1]))
    board.entry("poor", claim_rows(wrong=range(8)))
    close(board)
    return board


@pytest.fixture
def job(hub, monkeypatch, tmp_path_factory):
    """The workflow's one command, in this process, which is quicker."""
    monkeypatch.setattr("proofboard.github.client.FIRST_WAIT", 0)

    def job(repository):
        monkeypatch.setenv("GITHUB_REPOSITORY", repository.full_name)
        monkeypatch.setenv("GITHUB_TOKEN", hub.job_token(repository, contents="write"))
        return run("-C", repository.clone(tmp_path_factory.mktemp("checkout")), "github", "release")

    return job


def test_closing_a_suite_releases_it(hub, board):
    board.claims(rank_by="accuracy")
    board.entry("good", claim_rows(wrong=[1]))
    (folder := board.root / "suites/s/v1").mkdir(parents=True)
    (folder / "suite.yaml").write_text("{format: 1, title: Everything, members: [b@v1]}")
    board.done("version", "open", "b")
    runner = started(hub, board)
    close(board, "s")
    runner.repository.commit_folder(board.root)

    (made,) = runner.settle()
    assert made.result == "success", made
    (release,) = runner.repository.releases
    files = files_of(release)
    assert runner.repository.resolve("refs/tags/s@v1") and set(files) == FILES - {"observations.json"}
    assert files["standings.json"] == (folder / "standings.json").read_bytes()
    assert b"Everything" in files["citation.bib"] and b"0.95" in files["ranking.csv"]


def test_closing_a_version_releases_it_once(hub, board):
    board.claims(title="R&D <b>claims</b> @everyone")
    board.entry("good", claim_rows(wrong=[1]))
    for number, text in enumerate(HOSTILE):
        board.entry(f"e{number}", claim_rows(wrong=range(number + 2)), name=" ".join(text.split()))
    runner = started(hub, board)
    repository = runner.repository
    close(board)
    assert board.run("version", "new", "b@v2", "--from", "v1").status == 0
    assert board.run("version", "open", "b@v2").status == 0
    commit = repository.commit_folder(board.root)

    (made,) = runner.settle()
    assert made.result == "success", made
    (release,) = repository.releases
    assert (release.draft, repository.resolve("refs/tags/b@v1")) == (False, commit)
    files, stored = files_of(release), repository.files()
    assert set(files) == FILES
    assert all(files[name] == stored[f"{FOLDER}/{name}"] for name in FILES if name.endswith(".json"))
    assert files["ranking.csv"].decode() == board.run("standings", "b@v1", "--format", "csv").out
    assert rb"{{R\&D \textless{}b" in files["citation.bib"] and f"/{FOLDER}/}}".encode() in files["citation.bib"]
    page = cmarkgfm.github_flavored_markdown_to_html(release.body, cmarkgfm.Options.CMARK_OPT_UNSAFE)
    prose = page.partition("<pre>")[0]
    assert (page.count("<tr>"), "95.0" in page, "@misc{b-v1," in page) == (len(HOSTILE) + 2, True, True)
    assert [text for text in ("<script", "<a ", "<img", "<b>", "@everyone") if text in prose] == []

    repository.commit("main", {"README.md": "Nothing has closed."})
    assert runner.settle() == []
    assert runner.dispatch("Release").result == "success"
    assert (repository.releases, hub.count("repos.update_release")) == ([release], 1)


def test_a_run_that_dies_is_finished_by_the_next_even_after_an_upgrade(hub, closed):
    runner = started(hub, closed)
    repository = runner.repository

    def kill():
        runner.runs[-1].jobs["release"][0].kill()

    hub.before("repos.upload_release_asset", kill)
    assert runner.dispatch("Release").result == "failure"
    (release,) = repository.releases
    assert release.draft and set(files_of(release)) < FILES and not repository.resolve("refs/tags/b@v1")

    path = ".github/workflows/release.yml"
    commit = repository.commit("main", {path: repository.files()[path] + b"# Upgraded\n"})
    (again,) = runner.settle()
    assert again.result == "success", again
    assert (repository.releases, release.draft, set(files_of(release))) == ([release], False, FILES)
    assert repository.resolve("refs/tags/b@v1") == commit


@pytest.mark.parametrize("operation", ["create_release", "upload_release_asset", "update_release"])
def test_a_lost_reply_makes_nothing_twice(hub, closed, job, operation):
    repository = hub.create("maintainer/board", closed.root)
    hub.fail(f"repos.{operation}", "drop", after=True)
    assert (outcome := job(repository)).status == 0, outcome.err
    (release,) = repository.releases
    assert (release.draft, set(files_of(release)), hub.count("repos.upload_release_asset")) == (False, FILES, 5)


def test_a_drafts_broken_file_is_replaced_and_a_maintainers_draft_left_alone(hub, closed, job):
    repository = hub.create("maintainer/board", closed.root)
    hub.fail("repos.update_release", 422, times=2)
    assert job(repository).status == 3
    repository.releases[0].body = "My own notes"
    assert job(repository).status == 3
    own, ours = repository.releases
    whole = files_of(ours)
    ours.assets[0].data = b""
    assert job(repository).status == 0
    assert (own.draft, own.body, ours.draft, files_of(ours)) == (True, "My own notes", False, whole)


def test_workflows_that_change_during_the_run_leave_it_to_the_next(hub, closed, job):
    repository = hub.create("maintainer/board", closed.root)
    hub.before("repos.create_release", lambda: repository.commit("main", {".github/workflows/entry.yml": "name: x"}))
    outcome = job(repository)
    assert (outcome.status, repository.releases) == (3, []) and "run it again" in outcome.err
    assert job(repository).status == 0


def test_a_version_that_fails_verify_is_left_out_and_the_others_are_released(hub, closed, job):
    closed.claims(name="c")
    closed.entry("good", claim_rows(), to="c/v1")
    close(closed, "c")
    closed.entry("poor", claim_rows())
    repository = hub.create("maintainer/board", closed.root)
    outcome = job(repository)
    assert outcome.status == 1 and "poor/predictions.jsonl: has changed" in outcome.err
    assert [release.tag_name for release in repository.releases] == ["c@v1"]


def test_paid_verdicts_must_be_on_the_results_branch_and_are_not_asked_again(hub, board, model, job, monkeypatch):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.entry("reader", report_rows())
    assert board.run("version", "open", "b").status == board.run("score").status == 0
    assert board.run("version", "close", "b").status == 0
    repository, asked = hub.create("maintainer/board", board.root), len(model.requests)
    monkeypatch.delenv("JUDGE_API_KEY")
    outcome = job(repository)
    assert (outcome.status, repository.releases) == (1, []) and "cannot be made again" in outcome.err
    stored = {f"observations/{path.name}": path.read_bytes() for path in board.root.glob("results/observations/*")}
    results = repository.commit_of(repository.tree(None, stored), [], "Add observations", repository.owner)
    repository.move("refs/heads/results", results, repository.owner)
    assert (job(repository).status, len(repository.releases), len(model.requests)) == (0, 1, asked)


def test_a_tag_that_is_there_must_hold_the_version_as_it_closed(hub, board, job):
    board.claims()
    repository = hub.create("maintainer/board", board.root)
    repository.move("refs/tags/b@v1", repository.resolve("HEAD"), repository.owner)
    close(board)
    closing = repository.commit_folder(board.root)
    outcome = job(repository)
    assert (outcome.status, repository.releases) == (1, []) and "Delete that tag" in outcome.err
    repository.move("refs/tags/b@v1", closing, repository.owner)
    repository.commit("main", {"README.md": "Later"})
    assert (job(repository).status, repository.resolve("refs/tags/b@v1")) == (0, closing)


def test_sealed_gold_is_released_sealed_and_with_no_key(hub, board):
    board.claims(count=30)
    board.entry("good", claim_rows(30, wrong=[1]))
    assert board.run("seal", "b").status == 0
    close(board)
    runner = started(hub, board)
    assert (made := runner.dispatch("Release")).result == "success", made
    files = files_of(runner.repository.releases[0])
    assert set(files) == FILES - {"observations.json"} | {"observations.json.age"}
    assert files["observations.json.age"] == (board.folder() / "observations.json.age").read_bytes()
    (row,) = csv.DictReader(io.StringIO(files["ranking.csv"].decode()))
    assert float(row["accuracy"]) == pytest.approx(1.0), "29 of 30, rounded"
    assert json.loads(files["standings.json"])["sealed"]


def test_a_ranking_too_long_for_the_notes_is_only_attached(hub, closed, job, monkeypatch):
    monkeypatch.setattr(release_contents, "LONGEST_RANKING", 100)
    repository = hub.create("maintainer/board", closed.root)
    assert job(repository).status == 0
    assert "too long" in repository.releases[0].body and "poor" not in repository.releases[0].body
