"""Boards that earlier Proofboards have stored open whole. See README.md before you change anything here."""

import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from boards import run
from proofboard.board.layout import Board
from proofboard.github.merges import Commit, merges_of
from studies.loopback_model import Response

HERE = Path(__file__).parent
FIRST, SECOND = "written-by-0.1.0", "written-by-0.2.0"
WRITERS = sorted(path.name for path in HERE.glob("written-by-*"))
TEST_ONLY_KEY = "AGE-SECRET-KEY-1" + "TEST0NLY" * 6 + "TESS5006ZK"
"""Spelt by hand, with its checksum. It guards nothing but made-up gold in this folder."""
DERIVED = re.compile(r"results/[^/]+/[^/]+/(scores/.*|probes/.*|echo\.json|standings\.json)")


class Stored:
    """A copy, whose judge only counts what it is asked."""

    def __init__(self, writer, root, judge):
        self.source, self.root = HERE / writer, shutil.copytree(HERE / writer / "board", root)
        self.commands = json.loads((self.source / "commands.json").read_bytes())
        for path in root.glob("benchmarks/*/*/benchmark.yaml"):
            path.write_bytes(path.read_bytes().replace(b"https://judge.invalid/v1", judge.encode()))

    def out(self, *arguments, status=0):
        outcome = run("-C", self.root, *arguments)
        assert outcome.status == status, outcome
        return outcome.out

    def printed(self, name):
        """Then, and now."""
        then = (self.source / "printed" / f"{name}.json").read_text(encoding="utf-8")
        now = self.out(*self.commands[name], "--format", "json")
        if self.source.name == FIRST:
            # The one known difference, which the changelog gives: 0.2.0 added an option to what this hash covers.
            then, now = (re.sub(r"(task:verdict\.1\|data:)\w+", r"\1", text) for text in (then, now))
        return then, now

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def page(self, path):
        return (self.root / "_site/benchmarks" / path / "index.html").read_text(encoding="utf-8")


@pytest.fixture
def stored(tmp_path, model, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_KEY", TEST_ONLY_KEY)
    model.reply = lambda _: Response({"error": {"message": "No."}}, 401)
    yield lambda writer: Stored(writer, tmp_path / "board", model.url)
    assert model.requests == []


def leaves(value, place=()):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, (*place, key))
    elif place[-1] != "reason":
        yield place, re.sub(r"\|proofboard:[^|]+", "", value) if place == ("signature",) else value


def assert_same(then, now):
    """A later Proofboard may add keys, word a reason otherwise, and sign with its own version."""
    then, now = json.loads(then), json.loads(now)
    wanted, found = dict(leaves(then)), dict(leaves(now))
    assert len(now["entries"]) == len(then["entries"])
    for place, value in wanted.items():
        assert found[place] == (pytest.approx(value, abs=1e-9) if isinstance(value, float) else value), place


@pytest.mark.parametrize("writer", WRITERS)
def test_it_gives_the_same_numbers_pays_for_nothing_and_loses_nothing(stored, writer):
    board = stored(writer)
    before = board.files()
    board.out("check")
    # An entry that was blocked stays so, which is status 3.
    board.out("score", status=3 if writer == FIRST else 0)
    for name in board.commands:
        assert_same(*board.printed(name))
    board.out("verify")
    board.out("build")

    after = board.files()
    for name, data in before.items():
        if name.startswith("results/observations/"):
            assert set(data.splitlines()) <= set(after[name].splitlines()), name
        elif not DERIVED.fullmatch(name):
            assert after[name] == data, name


def test_the_first_releases_labels_statuses_and_line_ends_are_kept(stored):
    board = stored(FIRST)
    assert b"\r\n" in board.files()["submissions/claims/v1/sheet/predictions.csv"]
    board.out("build")
    assert "a script" in board.page("stoppages/v1/judges")
    late = ["submit", board.root / "submissions/claims/v1/original/predictions.jsonl", "--name", "late", "--team", "T"]
    assert "is closed" in run("-C", board.root, *late, "--to", "claims").err


def test_the_first_releases_versions_can_be_frozen_with_their_numbers(stored):
    board = stored(FIRST)
    for step in (["open", "plant@v1"], ["close", "plant@v1"], ["close", "claims@v1"]):
        board.out("version", *step)
    for name in ("plant", "claims", "claims-clean", "claims-late"):
        assert_same(*board.printed(name))
    board.out("verify")


@pytest.mark.parametrize("key", [True, False], ids=["with the key", "without"])
def test_closed_standings_stay_byte_for_byte_and_owners_are_known(stored, monkeypatch, key):
    board = stored(SECOND)
    if not key:
        monkeypatch.delenv("PROOFBOARD_KEY")
    verified = {each["version"]: each["numbers"] for each in json.loads(board.out("verify", "--format", "json"))}
    outcomes = {name: {number["outcome"] for number in numbers} for name, numbers in verified.items()}
    sealed = {"recomputed" if key else "hash only"}
    assert outcomes == {
        "claims@v1": sealed,
        "plant@v1": {"recomputed"},
        "plant@v2": {"recomputed"},
        "stoppages@v1": sealed,
    }
    for name in ("plant-v1", "claims", "claims-clean"):
        then, now = board.printed(name)
        assert now == then
    assert_same(*board.printed("stoppages"))
    board.out("build")
    listed = json.loads(board.files()["results/plant/v2/standings.json"])["listed"]
    assert {entry["id"]: entry["origin"]["owner"] for entry in listed} == {"reader": "team-one", "guesser": "team-two"}


def test_stored_merges_are_not_asked_of_github_again(stored):
    board = stored(SECOND)
    rows = [json.loads(line) for line in board.files()["results/merges.jsonl"].splitlines()]
    commits = [Commit(row["commit"], datetime.now(UTC), "") for row in rows]
    merges = merges_of(None, Board.open(board.root), commits)
    assert {merge.author.login for merge in merges.values() if merge.author} == {"team-one", "team-two"}
