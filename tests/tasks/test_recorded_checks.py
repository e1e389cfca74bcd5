"""A version's checks.jsonl: what `links` printed stands in for the first round's checks."""

import json
import shutil

import pytest

from boards import edit, write_rows
from studies.loopback_web import reply


@pytest.fixture
def recorded(board, web):
    """Of four answers, two cite one made-up page. The checks are recorded, and the requests forgotten."""
    items = [{"id": n, "question": f"Why {n}?"} for n in range(4)]
    (board.benchmark(items, [], task="citations") / "gold.jsonl").unlink()
    paths = ["200/a", "200/b", "404/made-up", "404/made-up"]
    board.entry("early", [{"id": n, "answer": f"See {web.site}/{path}"} for n, path in enumerate(paths)])
    (file,) = board.root.glob("submissions/b/v1/early/predictions.*")
    (board.folder() / "checks.jsonl").write_text(board.run("links", file).out, encoding="utf-8")
    web.requests.clear()
    return board


def test_they_score_an_entry_with_no_request(recorded, web):
    assert recorded.values("early")["sound"] == 0.5
    recorded.done("score")
    assert web.requests == []


def test_the_page_says_that_they_were_recorded_until_they_are_made_anew(recorded):
    for command, said in (["score"], True), (["recheck", "b"], False):
        recorded.done(*command)
        recorded.done("build")
        assert ("came with recorded checks" in recorded.page("benchmarks/b/v1/citations")) == said


def test_only_the_other_urls_are_requested(recorded, web):
    recorded.entry("late", [{"id": n, "answer": f"{web.site}/200/{name}"} for n, name in enumerate("abcd")])
    assert recorded.entries()["late"]["status"] == "incomplete"
    recorded.done("score")
    assert recorded.values("late")["sound"] == 1
    assert {request.path for request in web.asked("/200")} == {"/200/c", "/200/d"}


def test_a_change_to_the_file_outdates_the_stored_scores(recorded):
    assert recorded.values("early")["hallucinated"] == 0.5
    file = recorded.folder() / "checks.jsonl"
    file.write_text(file.read_text().replace("hallucinated", "unknown"))
    assert recorded.values("early")["hallucinated"] == 0


def test_a_later_round_checks_anew_and_knows_what_was_live(recorded, web):
    web.pages |= {"/200/a": reply(404), "/404/made-up": reply(200)}
    recorded.done("recheck", "b")
    values = recorded.values("early")
    assert (values["stale"], values["hallucinated"]) == (0.25, 0)


def test_they_are_frozen_verify_without_results_and_stay_with_their_version(recorded, web):
    for step in ("open", "close"):
        recorded.done("version", step, "b@v1")
    shutil.rmtree(recorded.root / "results")
    assert "recomputed" in recorded.run("verify").out
    recorded.done("verify")
    assert web.requests == []
    recorded.done("version", "new", "b@v2", "--from", "v1")
    assert not (recorded.folder(version="v2") / "checks.jsonl").exists()
    edit(recorded.folder() / "checks.jsonl", "HTTP 404", "HTTP 410")
    assert "checks.jsonl: has changed, and b@v1 is closed" in recorded.refusal("standings", "b@v1")


@pytest.mark.parametrize("fault", [{"state": None}, {"checked": "soon"}, {"archived": "javascript:alert(1)"}])
def test_a_faulty_row_is_refused_with_its_place(recorded, fault):
    file = recorded.folder() / "checks.jsonl"
    first, second, *_ = map(json.loads, file.read_text().splitlines())
    write_rows(file, [first, second | fault])
    assert f"checks.jsonl:2: {next(iter(fault))}" in recorded.refusal("check")


def test_a_task_that_checks_no_urls_refuses_the_file(board):
    board.claims()
    row = {"id": 1, "url": "http://a.test/", "state": "live", "reason": "HTTP 200", "checked": "2026-01-01"}
    write_rows(board.folder() / "checks.jsonl", [row])
    assert "checks.jsonl: the task verdict checks no URLs" in board.refusal("check")
