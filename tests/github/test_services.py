"""The workflows against GitHub's own ways: held runs, conflicts, kept deployments, and downloads."""

import pytest
import yaml

from boards import claim_rows, run
from hub.launching import launch, run_as, submit
from proofboard.github.workflows import TEMPLATES


@pytest.mark.slow
def test_a_new_teams_every_push_is_held_until_setup_asks_for_fewer_approvals(hub, board):
    board.claims()
    runner = launch(hub, board)
    repository, team, runner.approves_runs = runner.repository, hub.account("team"), False
    for wrong in ({1}, {2}):
        pull = submit(repository, team, "mine", claim_rows(wrong=wrong))
    assert (runner.settle(), len(runner.held)) == ([], 2)
    setup = "-C", board.root, "github", "setup"
    assert "each push of a team gets no comment" in run_as(repository.owner, *setup).err
    assert repository.approval_policy == "first_time_contributors"
    run_as(repository.owner, *setup, "--fewer-approvals")
    submit(repository, team, "mine", claim_rows())
    runner.settle()
    assert pull.status.state == "success"


@pytest.mark.slow
def test_publish_fails_if_pages_keeps_the_old_site(hub, board):
    board.claims()
    runner = launch(hub, board)
    runner.keeps_deployments, repository = True, runner.repository
    assert runner.dispatch("Publish").result == "success"
    assert runner.dispatch("Publish").result == "success", "the same files are the same build"
    repository.live_site = repository.live_site | {"build-id.txt": b"0123456789abcdef\n"}
    again = runner.dispatch("Publish")
    assert again.result == "failure" and "\ngit commit --allow-empty" in again.log, again
    repository.commit("main", {})
    assert [each.result for each in runner.settle()] == ["success"]


def needs(board):
    return board.run("github", "needs", "--fonts").out.split()


def test_only_meteor_with_synonyms_needs_wordnet(board):
    board.claims()
    board.reports(name="r")
    assert needs(board) == ["wordnet=false", "fonts=false"]
    board.claims(name="m", evidence=lambda n: ["a"], options={})
    assert needs(board) == ["wordnet=true", "fonts=false"]


def test_the_samples_chinese_pdfs_need_the_font(tmp_path):
    run("init", tmp_path, "--sample")
    assert run("-C", tmp_path, "github", "needs", "--fonts").out.split() == ["wordnet=false", "fonts=true"]


def test_no_download_can_stop_the_check_of_a_pull_request():
    steps = yaml.safe_load((TEMPLATES / "actions/install/action.yml").read_text())["runs"]["steps"]
    wordnet, fonts = (next(step for step in steps if word in step.get("run", "")) for word in ("nltk", "apt-get"))
    assert wordnet["continue-on-error"] and "needs.outputs.wordnet" in wordnet["if"]
    assert fonts["if"].startswith("inputs.draws-pages == 'true' && steps.needs.outputs.fonts")
    assert "draws-pages" not in str(yaml.safe_load((TEMPLATES / "workflows/report.yml").read_text())["jobs"]["check"])
