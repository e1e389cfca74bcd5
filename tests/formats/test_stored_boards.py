"""Boards that earlier Proofboards have stored open whole. See README.md before you change anything here."""

import gzip
import html
import json
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from boards import claim_rows, run
from proofboard.board.frozen import checkout_digest
from proofboard.board.layout import Board
from proofboard.github.merges import Commit, merges_of
from proofboard.problems import ServiceError
from proofboard.score.definition import Definition
from studies.loopback_model import Response

HERE = Path(__file__).parent
FIRST, SECOND, PAID = "written-by-0.1.0", "written-by-0.2.0", "written-by-0.2.0-paid"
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
        return then, self.out(*self.commands[name], "--format", "json")

    def closed_with_standings(self, name):
        return (Board.open(self.root).version(self.commands[name][1]) / "standings.json").exists()

    def verified(self, *version):
        return {each["version"]: each for each in json.loads(self.out("verify", *version, "--format", "json"))}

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
    elif place[-1] not in ("reason", "signature"):
        yield place, value


def scorer_of(standings):
    return re.findall(r"\b(?:task|judge):[^|]+", standings["signature"])


def assert_same(then, now):
    """Of a version with no frozen standings. Figures may move only with the task's revision or the judge.

    A later Proofboard may also add keys, word a reason otherwise, reorder a tie, and withhold more under a seal.
    """
    then, now = json.loads(then), json.loads(now)
    statuses = [{entry["entry"]: entry["status"] for entry in each["entries"]} for each in (then, now)]
    assert statuses[0] == statuses[1]
    if scorer_of(then) != scorer_of(now):
        return
    for each in (then, now):
        each["entries"].sort(key=lambda entry: entry["entry"])
    found = dict(leaves(now))
    for place, value in leaves(then):
        is_withheld = now.get("step") and "scores" in place and found.get(place) is None
        wanted = pytest.approx(value, abs=1e-9) if isinstance(value, float) else value
        assert is_withheld or found[place] == wanted, place


@pytest.mark.parametrize("writer", WRITERS)
def test_it_gives_the_same_numbers_pays_for_nothing_and_loses_nothing(stored, writer):
    board = stored(writer)
    before = board.files()
    board.out("check")
    # An entry that was blocked stays so, which is status 3.
    board.out("score", status=3 if writer == FIRST else 0)
    for name in board.commands:
        then, now = board.printed(name)
        if board.closed_with_standings(name):
            assert dict(leaves(json.loads(then))).items() <= dict(leaves(json.loads(now))).items()
        else:
            assert_same(then, now)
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


def scorer_is_unchanged(board):
    """If it is not, only a holder of the key can give the open sealed version its scores again."""
    definition = Definition.read(board.root / "benchmarks/stoppages/v1")
    signed = [f"task:rubric.{definition.task.revision}", f"judge:{definition.judges[0].identity}"]
    return scorer_of(json.loads((board.source / "printed/stoppages.json").read_bytes())) == signed


@pytest.mark.parametrize("key", [True, False], ids=["with the key", "without"])
def test_closed_standings_stay_byte_for_byte_and_owners_are_known(stored, monkeypatch, key):
    board = stored(SECOND)
    if not key:
        monkeypatch.delenv("PROOFBOARD_KEY")
    board.out("score", status=0 if key or scorer_is_unchanged(board) else 3)
    for version, way in (("plant@v1", "recomputed"), ("claims@v1", "recomputed" if key else "hash only")):
        assert way in {number["outcome"] for number in board.verified(version)[version]["numbers"]}
    for name in ("plant-v1", "claims", "claims-clean"):
        then, now = board.printed(name)
        assert now == then
    if key or scorer_is_unchanged(board):
        assert_same(*board.printed("stoppages"))
        outcomes = {number["outcome"] for number in board.verified()["stoppages@v1"]["numbers"]}
        assert outcomes == {"recomputed" if key else "hash only"}
    board.out("build")
    listed = json.loads(board.files()["results/plant/v2/standings.json"])["listed"]
    assert {entry["id"]: entry["origin"]["owner"] for entry in listed} == {"reader": "team-one", "guesser": "team-two"}


def test_a_stored_round_and_a_very_long_answer_stand(stored):
    board = stored(PAID)
    rows = gzip.decompress(board.files()["submissions/essays/v1/endless/predictions.jsonl.gz"]).splitlines()
    assert len(json.loads(rows[0])["answer"]) > 200_000
    entries = json.loads(board.printed("essays")[1])["entries"]
    assert {entry["entry"]: entry["status"] for entry in entries} == {"brief": "ranked", "endless": "ranked"}
    board.out("review", "b")


@pytest.mark.parametrize(
    ("writer", "told"), [(PAID, "cannot score thinker"), ("written-by-0.2.0-by-hand", "Recomputed")]
)
def test_a_version_that_closed_with_thoughts_scored_shows_an_erratum(stored, writer, told):
    board = stored(writer)
    found = board.verified("plant@v1")["plant@v1"]
    assert (found["passed"], found["erratum"]) == (True, True)
    board.out("build", "--strict")
    assert all(text in html.unescape(board.page("plant/v1")) for text in ("Erratum", told))


@pytest.mark.parametrize("what", ["verdict", "lost verdict", "answer", "figure and its hash"])
def test_an_erratum_covers_no_tampering(stored, what):
    board = stored(PAID)
    folder = board.root / "benchmarks/plant/v1"
    key = next(iter(json.loads((folder / "observations.json").read_bytes())["paid"]))
    verdicts, before = board.root / f"results/observations/{key[:2]}.jsonl", checkout_digest(folder / "standings.json")
    path, old, new = {
        "verdict": (verdicts, r'"score": [\d.]+', '"score": 3.0'),
        "lost verdict": (verdicts, f".*{key}.*\n", ""),
        "answer": (board.root / "submissions/plant/v1/thinker/predictions.jsonl", "light", "heavy"),
        "figure and its hash": (folder / "standings.json", r'"exact": \[1\.0', '"exact": [0.9'),
    }[what]
    path.write_text(re.sub(old, new, path.read_text("utf-8")), "utf-8")
    frozen = folder / "frozen.json"
    frozen.write_text(frozen.read_text().replace(before, checkout_digest(folder / "standings.json")))
    assert "FAILED" in board.out("verify", "plant@v1", status=1)


def test_a_scorer_that_would_test_the_probes_anew_leaves_a_closed_version_standing(stored, monkeypatch):
    def unasked(*_):
        raise ServiceError("judge has yet to answer")

    board = stored(SECOND)
    monkeypatch.setattr("proofboard.standings.leaderboard.compute_splits", unasked)
    found = board.verified("claims@v1")["claims@v1"]
    values = {number["outcome"] for number in found["numbers"] if number["place"][-1] == "value"}
    assert (found["erratum"], values) == (True, {"hash only"})
    board.out("build")
    assert "cannot score" in board.page("claims/v1")


def test_stored_merges_are_not_asked_of_github_again(stored):
    board = stored(SECOND)
    rows = [json.loads(line) for line in board.files()["results/merges.jsonl"].splitlines()]
    commits = [Commit(row["commit"], datetime.now(UTC), "") for row in rows]
    merges = merges_of(None, Board.open(board.root), commits)
    assert {merge.author.login for merge in merges.values() if merge.author} == {"team-one", "team-two"}


def test_intervals_from_another_method_stand_and_are_no_erratum(stored):
    board = stored(SECOND)
    found = board.verified("claims@v1")["claims@v1"]
    outcomes = {(number["place"][-1], number["outcome"]) for number in found["numbers"]}
    assert (found["passed"], found["erratum"]) == (True, False)
    assert "came from another method (beta1-b1000-s0" in found["note"]
    assert {outcome for name, outcome in outcomes if name in ("low", "high", "best_rank")} == {"other method"}
    assert {outcome for name, outcome in outcomes if name in ("value", "rank")} == {"recomputed"}
    board.out("build")
    assert "Erratum" not in board.page("claims/v1")


def test_naming_another_method_does_not_excuse_an_edited_interval(board):
    board.claims()
    board.entry("e", claim_rows(wrong=range(5)))
    for step in ("open", "close"):
        assert board.run("version", step, "b@v1").status == 0
    file, frozen = board.folder() / "standings.json", board.folder() / "frozen.json"
    before, published = checkout_digest(file), json.loads(file.read_bytes())
    published["tables"][0]["signature"] = published["tables"][0]["signature"].replace("interval:beta", "interval:old")
    published["tables"][0]["scores"]["accuracy"]["e"][1] = 0.74
    file.write_text(json.dumps(published), "utf-8")
    frozen.write_text(frozen.read_text().replace(before, checkout_digest(file)))
    outcome = board.run("verify")
    assert outcome.status == 1 and "names the method" in outcome.err
