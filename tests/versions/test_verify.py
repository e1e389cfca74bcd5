import json
import re

import pytest

from boards import claim_rows, report_rows
from clones import clone, git, share
from proofboard.board.frozen import checkout_digest


@pytest.fixture
def fresh(board, model, monkeypatch):
    """A new clone of a closed board, with no key, and a judge that would be noticed."""
    board.reports(judges=[model.judge(), {"kind": "lexical"}], options={"relevance": False})
    board.entry("a", report_rows())
    board.entry("b", report_rows(lambda n: ""))
    for command in (["version", "open", "b"], ["score"], ["version", "close", "b"]):
        assert board.run(*command).status == 0
    share(board)
    board.run("results", "push")
    monkeypatch.delenv("JUDGE_API_KEY")
    model.requests.clear()
    found = clone(board, "fresh")
    git(found.root, "remote", "set-url", "origin", board.root / "gone")
    yield found
    assert model.requests == []


def flip(path, old, new):
    data = path.read_bytes()
    assert old in data and sum(a != b for a, b in zip(old, new, strict=True)) == 1
    path.write_bytes(data.replace(old, new, 1))
    return data[: data.index(old)].count(b"\n") + 1


def test_it_passes_in_a_fresh_clone_and_accounts_for_every_number(fresh):
    assert re.fullmatch(r"b@v1: passed\. Numbers: [\d,]+ recomputed\.\n", fresh.run("verify").out)
    (found,) = json.loads(fresh.run("verify", "--format", "json").out)
    assert {"place": ["all", "a", "saa", "value"], "published": 1, "outcome": "recomputed"} in found["numbers"]
    assert git(fresh.root, "status", "--porcelain") == b""


@pytest.mark.parametrize(
    ("name", "old", "new", "number"),
    [
        ("benchmarks/b/v1/gold.jsonl", b'"page": 1', b'"page": 2', "all, a, saa, value: published 1.0, recomputed 0.9"),
        ("benchmarks/b/v1/gold.jsonl", b"110", b"111", None),
        ("benchmarks/b/v1/gold.jsonl", b"{", b"[", None),
        ("submissions/b/v1/a/predictions.jsonl", b'page=\\"1', b'page=\\"2', "all, a, saa, value"),
        ("submissions/b/v1/a/predictions.jsonl", b'"id": 0', b'"id":\t0', None),
        (
            "benchmarks/b/v1/standings.json",
            b'"b": [0.0',
            b'"b": [0.5',
            "all, b, saa, value: published 0.5, recomputed 0",
        ),
        ("benchmarks/b/v1/standings.json", b'"team": "Team"', b'"team": "Teal"', None),
    ],
)
@pytest.mark.slow
def test_one_byte_in_a_file(fresh, name, old, new, number):
    flip(fresh.root / name, old, new)
    message = fresh.refusal("verify")
    assert f"{name}: has changed" in message
    assert number is None or number in message


@pytest.mark.parametrize("observer", [b'"judge.', b'"lexical.'])
@pytest.mark.parametrize("part", ["score", "reason", "key", "syntax"])
@pytest.mark.slow
def test_one_byte_in_an_observation(fresh, observer, part):
    fresh.run("build")
    lines = ((path, line) for path in fresh.root.glob("results/observations/??.jsonl") for line in path.open("rb"))
    listed = (fresh.folder() / "observations.json").read_text()
    path, line = next((path, line) for path, line in lines if observer in line and json.loads(line)["key"] in listed)
    at = {"score": b'"score": ', "reason": b'"reason": "', "key": b'"key": "', "syntax": b'"format"'}[part]
    at = line.index(at) + len(at) + 5 * (part == "key")
    number = flip(path, line, line[:at] + (b"1" if line[at] != ord("1") else b"2") + line[at + 1 :])
    assert f"results/observations/{path.name}:{number}: " in fresh.refusal("verify")


def test_a_forged_score_is_found_although_its_hash_was_forged_too(fresh):
    path, frozen = fresh.folder() / "standings.json", fresh.folder() / "frozen.json"
    before = checkout_digest(path)
    flip(path, b'"b": [0.0', b'"b": [0.5')
    frozen.write_text(frozen.read_text().replace(before, checkout_digest(path)))
    assert "all, b, saa, value: published 0.5, recomputed 0.0" in fresh.refusal("verify")


def test_derived_scores_are_not_trusted(board):
    board.reports()
    board.entry("a", report_rows())
    board.run("score")
    assert "recomputed" in board.run("verify").out
    flip(board.root / "results/b/v1/scores/a.json", b'"saa":[1.0', b'"saa":[0.0')
    board.run("score")
    assert "all, a, saa, value: published 0.9, recomputed 1.0" in board.refusal("verify")


def test_without_the_paid_verdicts_it_fails_and_the_site_keeps_the_numbers(fresh):
    git(fresh.root, "update-ref", "-d", "refs/remotes/origin/results")
    assert "lacks 10 of the observations that cannot be made again" in fresh.refusal("verify")
    assert [fresh.run(*command).status for command in (["score"], ["build", "--strict"])] == [0, 0]
    assert (fresh.values("a")["saa"], "Erratum" in fresh.page()) == (1, False)


def test_a_version_with_nothing_published_says_so(board):
    board.claims()
    outcome = board.run("verify")
    assert (outcome.status, "Numbers: none" in outcome.out, "Nothing is published" in outcome.err) == (0, True, True)


def test_stored_standings_of_other_answers_do_not_pass(board):
    board.claims()
    board.entry("a", claim_rows())
    assert board.run("score").status == board.run("verify").status == 0
    board.entry("a", claim_rows(wrong=[1]))
    assert "have changed since its standings were stored" in board.refusal("verify")
