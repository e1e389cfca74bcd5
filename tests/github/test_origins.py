"""Owners, dates and quotas, which come from GitHub and the default branch's history."""

import json
from datetime import UTC, datetime

import pytest

from boards import claim_rows
from jobs import Hosted, answers, details, entry
from proofboard.board.layout import Board
from proofboard.score.provenance import read_origin

pytestmark = pytest.mark.slow

ASKED = "repos.list_pull_requests_associated_with_commit"


@pytest.fixture
def hosted(hub, board):
    board.claims(quota=2)
    board.entry("baseline", claim_rows(wrong=range(9)))
    return Hosted(hub, board)


def origins(hosted):
    job = hosted.job("plan")
    assert job.status == 0, job.log
    return hosted.stored("origins")["entries"]


def facts(found):
    return found["owner"], found["pull_request"], found["turn"]


@pytest.mark.parametrize("method", ["merge", "squash", "rebase"])
def test_the_owner_added_the_entry_and_the_date_is_that_of_its_predictions(hosted, method):
    pull = hosted.propose("team", entry("own", claim_rows(wrong=[1]), team="other"))
    pull.push(answers("own", claim_rows()), date="2001-01-01T00:00:00Z")
    pull.merge(method)
    hosted.merged("team", details("own", team="Renamed"), method)
    found = origins(hosted)
    assert (facts(found["own"]), facts(found["baseline"])) == (("team", 1, 1), (None, None, None))
    assert datetime.fromisoformat(found["own"]["merged"]) == datetime.fromisoformat(pull.merged)
    hosted.merged("maintainer", answers("own", claim_rows(wrong=[2])), method)
    assert facts(origins(hosted)["own"]) == ("team", 3, None)


def test_what_a_rebased_pull_request_did_on_the_way_takes_no_entry_and_no_name(hosted):
    hosted.merged("team", entry("own"))
    pull = hosted.propose("thief", dict.fromkeys(entry("own")) | entry("wanted"))
    pull.push(entry("own") | dict.fromkeys(entry("wanted")) | entry("loot", claim_rows(wrong=[1])))
    assert hosted.state(pull) == "success"
    pull.merge("rebase")
    hosted.merged("other", entry("wanted"))
    found = origins(hosted)
    assert [facts(found[name]) for name in ("own", "loot", "wanted")] == [
        ("team", 1, 1),
        ("thief", 2, 1),
        ("other", 3, 1),
    ]


def test_a_copy_of_a_pull_request_that_counts_as_merged_with_it_owns_nothing(hosted):
    copy, pull = hosted.propose("thief", entry("own")), hosted.propose("team", entry("own"))
    pull.merge()
    copy.close()
    copy.merged, copy.landed, copy.merge_commit = pull.merged, pull.landed, copy.head
    assert facts(origins(hosted)["own"]) == ("team", 2, 1)


def test_an_entry_follows_its_account_and_not_its_login(hub, hosted):
    hosted.merged("team", entry("own"))
    origins(hosted)
    renamed = hub.accounts["lab"] = hub.accounts.pop("team")
    renamed.login = "lab"
    hosted.repository.fork_of(renamed).delete()
    assert "belongs to the account" in hosted.refusal(hosted.propose("team", details("own", withdrawn=True)))
    pull = hosted.propose("lab", details("own", team="Lab"))
    assert hosted.state(pull) == "success"
    pull.merge()
    assert facts(origins(hosted)["own"]) == ("lab", 1, 1)


def test_the_quota_counts_replaced_and_withdrawn_files_before_anything_is_published(hosted):
    hosted.merged("team", entry("own"))
    hosted.merged("team", details("own", team="Renamed"))
    replacement = hosted.propose("team", answers("own", claim_rows(wrong=[1])))
    assert hosted.state(replacement) == "success"
    replacement.merge()
    assert hosted.state(hosted.propose("team", details("own", team="Again"))) == "success"
    assert "2 of 2 prediction files" in hosted.refusal(hosted.propose("team", answers("own", claim_rows())))
    hosted.merged("team", details("own", withdrawn=True))
    assert "2 of 2 prediction files" in hosted.refusal(hosted.propose("team", entry("next")))
    assert hosted.state(hosted.propose("other", entry("next"))) == "success"


def test_of_two_that_pass_the_quota_together_the_later_is_not_scored_and_maintainers_have_none(hosted):
    hosted.merged("team", entry("first"))
    pulls = [hosted.propose("team", entry(name, claim_rows(wrong=[n]))) for n, name in enumerate(["late", "early"])]
    assert [hosted.state(pull) for pull in pulls] == ["success", "success"]
    for pull in reversed(pulls):
        pull.merge()
    for name in "xy":
        hosted.merged("maintainer", entry(name))
    third = hosted.propose("maintainer", entry("z"))
    assert hosted.state(third) == "success"
    third.merge()
    assert hosted.job("publish").outputs == {"complete": "true"}
    listed = hosted.listed()
    assert [name for name, each in listed.items() if each["status"] != "ranked"] == ["late"]
    assert "the quota is 2" in listed["late"]["reason"] and listed["x"]["copy_of"] == "first"


def test_github_is_asked_about_each_commit_once_even_if_it_fails_half_way(hub, hosted):
    for name in ("one", "two"):
        hosted.merged(name, entry(name))
    hub.before(ASKED, lambda: None, times=2)
    hub.fail(ASKED, 403)
    assert hosted.job("publish").status == 3 and list(hosted.repository.files("results")) == ["merges.jsonl"]
    origins(hosted)
    hosted.check(hosted.propose("one", details("one", team="Renamed")))
    origins(hosted)
    assert hub.count(ASKED) == 3 + 1


def test_a_fresh_merge_that_github_has_yet_to_link_is_not_taken_for_a_push_for_ever(hub, hosted):
    hub.clock = datetime.now(UTC)
    pull = hosted.merged("team", entry("own"))
    landed, pull.landed = pull.landed, []
    assert origins(hosted)["own"]["owner"] is None
    pull.landed = landed
    assert origins(hosted)["own"]["owner"] == "team"


def test_a_record_holds_only_for_the_file_that_was_merged(hosted):
    hosted.merged("team", entry("own"))
    root = hosted.job("plan").checkout
    board, folder = Board.open(root), root / "submissions/b/v1/own"
    assert read_origin(board, folder).owner == "team"
    (folder / "predictions.jsonl").write_text(json.dumps(claim_rows()))
    assert read_origin(board, folder) is None
