import gzip
import html
import json
import shutil

import pyrage
import pytest

import proofboard
from boards import PARTS, box_of, claim_rows, fact, report_rows, tag, write_rows
from clones import clone, commit, git, on_branch, share
from model_server import fair
from proofboard.board.layout import Board
from proofboard.score import results_branch
from studies.loopback_model import Response, completion

CANARY = "zq7canary"
EVIDENCE = {"evidence": {"meteor-stem": 0.25}}


@pytest.fixture(autouse=True)
def keys(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    return tmp_path / "keys"


@pytest.fixture
def lose_key(tmp_path, monkeypatch):
    return lambda: monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "no-keys"))


def claims(board, count=200, **settings):
    evidence = lambda n: [f"{CANARY} number {n}"]  # noqa: E731
    board.claims(count, lambda n: {"half": "ab"[n < count // 2]}, evidence, contamination=EVIDENCE, **settings)
    board.probe("memory", [{"id": n, "evidence": evidence(n) if n < 30 else ["nothing"]} for n in range(count)])


def sealed_claims(board, count=200, **settings):
    claims(board, count, **settings)
    assert board.run("seal", "b").status == 0


def publish(board):
    board.run("score")
    share(board)
    results_branch.push(Board.open(board.root), standings=True)


def holding(board, text):
    return [path.name for path, data in board.files().items() if text.encode() in data]


def test_sealed_gold_is_plain_age_and_comes_back_whole(board, keys):
    claims(board)
    before = board.files()
    board.run("seal", "b")
    assert holding(board, CANARY) == []
    key = pyrage.x25519.Identity.from_str(board.run("seal", "--show-key").out.strip())
    gold = board.folder() / "gold.jsonl"
    opened = pyrage.decrypt(gold.with_name("gold.jsonl.age").read_bytes(), [key])
    assert [line.rstrip() for line in opened.splitlines()] == before[gold].splitlines()
    assert [path.stat().st_mode & 0o077 for path in keys.iterdir()] == [0]
    board.run("unseal", "b")
    assert before.items() <= board.files().items()
    board.run("seal", "b")
    assert len(list(keys.iterdir())) == 1


def test_a_seal_changes_no_score(board):
    claims(board)
    board.entry("a", claim_rows(200, wrong=range(0, 200, 7)))
    before = board.entries("--slice", "half=a")
    board.run("seal", "b")
    assert board.entries("--slice", "half=a", "--private") == before


@pytest.mark.parametrize("how", ["committed", "deleted since", "under another name", "staged"])
def test_sealing_stops_if_git_knows_the_gold(board, how):
    claims(board)
    gold, elsewhere = board.folder() / "gold.jsonl", board.root.with_name("gold")
    if how == "staged":
        git(board.root, "init")
        git(board.root, "add", gold)
    elif how == "under another name":
        gold.rename(board.root / "answers.txt")
        (board.folder() / "probes").rename(elsewhere)
        commit(board)
        (board.root / "answers.txt").rename(gold)
    else:
        commit(board)
    if how == "deleted since":
        git(board.root, "rm", "--cached", gold)
        git(board.root, "commit", "--message", "Oops")
        gold.write_text(gold.read_text() + "\n")
    before = board.files()
    assert f"gold.jsonl: is {'staged' if how == 'staged' else 'in git'}" in board.refusal("seal", "b")
    assert board.files() == before
    assert board.run("seal", "b", "--despite-history").status == 0


def test_verdicts_from_before_the_seal_are_sealed_too_and_not_paid_for_again(board, model):
    for name in ("b", "public"):
        folder = board.reports(name=name, judges=[model.judge()], options={"relevance": False})
        board.entry("a", report_rows(), to=f"{name}/v1")
    gold = board.folder() / "gold.jsonl"
    gold.write_text(gold.read_text().replace("tonnes", f"tonnes {CANARY}"))
    model.reply = lambda request: completion({"reasoning": request.material["gold_answer"], "score": 5})
    board.run("score")
    assert len(holding(board, CANARY)) > 2
    board.run("seal", "b")
    assert board.run("score").status == 0
    assert (holding(board, CANARY), len(model.requests)) == ([], 20)
    publish(board)
    assert sum(data.count(b'"key"') for data in on_branch(board).values()) == 10
    assert (folder / "gold.jsonl").exists()


def test_a_team_without_the_key_checks_previews_and_submits(board, lose_key, tmp_path):
    sealed_claims(board)
    file = write_rows(tmp_path / "mine.jsonl", claim_rows(200))
    with_key = board.run("preview", file, "--to", "b")
    lose_key()
    assert board.run("preview", file, "--to", "b") == with_key
    assert ("valid" in with_key.out, "100.0" in with_key.out, "gold label" in with_key.err) == (True, False, False)
    assert board.run("fetch", "b", "--out", tmp_path / "work").status == 0
    assert board.run("submit", file, "--to", "b", "--name", "mine", "--team", "T").status == 0
    assert board.run("check").status == 0
    bad = write_rows(tmp_path / "bad.jsonl", [{"id": 0, "label": "Suported"}])
    assert 'bad.jsonl:1: label: "Suported" is not a label' in board.refusal("check", bad, "--to", "b")
    assert "b@v1 is sealed" in board.refusal("standings", "b", "--private")
    with pytest.raises(proofboard.InputError, match="is sealed"):
        proofboard.leaderboard("b", board.root)


def test_anyone_builds_the_same_site_from_the_published_aggregates(board, lose_key):
    sealed_claims(board)
    board.entry("a", claim_rows(200, wrong=range(50)))
    board.entry("b", claim_rows(200, wrong=range(100)))
    publish(board)
    board.run("build")
    lose_key()
    other = clone(board, "other")
    assert other.run("build", "--strict").status == 0
    assert other.page() == board.page()
    assert "Gold is sealed" in other.page()
    assert "rounded to 2 points" in html.unescape(other.page())

    other.entry("a", claim_rows(200))
    other.entry("b", claim_rows(200, wrong=range(100)), team="Renamed")
    found = other.entries()
    assert [found["a"]["status"], found["b"]["rank"], found["b"]["team"]] == ["incomplete", 1, "Renamed"]
    settings = other.folder() / "benchmark.yaml"
    settings.write_text(settings.read_text().replace("0.25", "0.3"))
    assert other.entries()["b"]["rank"] is None
    assert other.run("build").status == 0


def test_one_item_moves_nothing_that_is_published(board):
    sealed_claims(board)
    board.entry("more", claim_rows(200, wrong=range(40, 60)))
    board.entry("less", claim_rows(200, wrong=range(40, 61), skip=[40]))
    exact, shown = board.entries("--private", "--rank-by", "accuracy"), board.entries("--rank-by", "accuracy")
    assert [exact[entry]["scores"]["accuracy"]["value"] for entry in ("more", "less")] == [150 / 170, 149 / 170]
    assert [(e["rank"], e["scores"]["accuracy"]["value"], e["answered"]) for e in shown.values()] == [
        (1, 0.88, None)
    ] * 2
    for entry, found in shown.items():
        given, true = found["scores"]["accuracy"], exact[entry]["scores"]["accuracy"]
        assert given["low"] <= true["low"] < true["high"] <= given["high"]
    stored = json.loads((board.root / "results/b/v1/standings.json").read_text())
    assert [list(table["scores"]["accuracy"]) for table in stored["tables"]] == [["less", "more"]] * 3


@pytest.mark.parametrize(("settings", "shown"), [({}, False), ({"reveal": "slices"}, True)])
def test_slices_wait_unless_the_maintainer_chooses(board, settings, shown):
    sealed_claims(board, **settings)
    board.entry("a", claim_rows(200))
    board.run("build")
    assert ("half=a" in board.page(), "By half" in board.page("benchmarks/b/v1/entries/a")) == (shown, shown)
    site = board.root / "_site/benchmarks/b/v1"
    assert (site / "slices").exists() == any("half=a" in path.read_text() for path in site.rglob("*.json")) == shown
    assert board.run("standings", "b", "--slice", "half=a").status == (not shown)


def test_a_split_of_a_few_items_is_withheld(board):
    sealed_claims(board, 35)
    board.entry("a", claim_rows(35))
    assert board.entries("--split", "clean")["a"]["reason"] == "scores on so few items would give the sealed gold away"
    assert board.values("a")["accuracy"] == 1
    assert board.run("build", "--strict").status == 0


def test_the_size_of_what_is_stored_tells_nothing(board):
    board.reports()
    board.run("seal", "b")
    board.entry("right", report_rows())
    board.entry("wrong", [{"id": n, "answer": f"{n} grams {tag(box_of(n), 2)}"} for n in range(len(PARTS))])
    board.run("score")
    # The header of an age file has a random length, of a few hundred bytes.
    assert [path.stat().st_size // 1024 for path in board.root.glob("results/sealed/*/*")] == [16, 16]
    assert list(board.root.glob("results/observations/*.jsonl")) + list(board.root.glob("results/b/v1/scores")) == []


@pytest.mark.parametrize(
    "reply",
    [
        lambda gold: completion(f"I think {gold}"),
        lambda gold: Response({"error": {"message": gold}}, 400),
        lambda gold: Response({"error": {"message": f"temperature {gold}"}}, 400),
        lambda gold: Response({"error": {"message": gold}}, 500),
    ],
)
def test_a_failing_judge_is_not_quoted_and_no_item_is_named(board, model, reply):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.run("seal", "b")
    board.entry("a", report_rows())
    model.reply = lambda r: reply(CANARY) if "boiler" in r.material["question"] else fair(r)
    outcomes = [board.run("score") for _ in range(4)]
    assert [outcome.status for outcome in outcomes] == [3] * 4
    said = "".join(outcome.err + outcome.out for outcome in outcomes) + json.dumps(board.standings())
    assert [word for word in (CANARY, "boiler", "tokens") if word in said] == []
    model.reply = fair
    assert board.run("score", "--unblock").status == 0


def test_sealed_verdicts_travel_and_the_first_stands(board, model):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.run("seal", "b")
    board.entry("a", report_rows())
    share(board)
    other = clone(board, "other")
    model.reply = lambda request: completion({"reasoning": "No.", "score": 0})
    other.run("score")
    model.reply = fair
    board.run("score")
    for each in (board, other, board):
        each.run("results", "push")
    assert [each.values("a")["saa"] for each in (board, other, clone(board, "third"))] == [1, 1, 1]
    assert len(model.requests) == 20


def test_a_fault_that_only_the_gold_shows_is_withheld(board):
    sealed_claims(board)
    settings = board.folder() / "benchmark.yaml"
    settings.write_text(settings.read_text().replace("options:", "options:\n  labels: [Supported, Other]"))
    message = board.refusal()
    assert ("the cause is withheld" in message, "Refuted" in message) == (True, False)


def test_a_plain_file_under_a_seal_is_an_error_until_it_is_sealed(board):
    sealed_claims(board)
    (board.folder() / "probes" / "late.jsonl.gz").write_bytes(gzip.compress(b'{"id": 0, "evidence": ["x"]}\n'))
    assert "late.jsonl.gz: is not encrypted" in board.refusal()
    board.run("seal", "b")
    assert board.standings("--split", "clean")["items"] == 0
    write_rows(board.folder() / "gold.jsonl", [{"id": 0}])
    assert "differs from its sealed copy" in board.refusal("seal", "b")
    assert "would be overwritten" in board.refusal("unseal", "b")


def test_new_probes_and_labels_are_sealed_at_once(board, tmp_path):
    board.reports(contamination={"answer": 0.8})
    board.run("seal", "b")
    board.entry("a", report_rows())
    probe = write_rows(tmp_path / "p.jsonl", [{"id": n, "answer": f"{fact(n)} {CANARY}"} for n in range(10)])
    assert [board.run("probe", "b", "--model", "m", "--from", probe).status for _ in range(2)] == [0, 0]
    labels = write_rows(tmp_path / "l.jsonl", [{"entry": "a", "id": n, "met": [1]} for n in range(10)])
    assert board.run("agreement", "b", labels).status == 0
    assert holding(board, CANARY) + holding(board, '"met"') == []
    assert board.run("check").status == 0


@pytest.mark.parametrize("form", ["{}", "# created: today\r\n{}\r\n", '"{}" '])
def test_the_key_in_the_environment_as_people_paste_it(board, lose_key, monkeypatch, form):
    sealed_claims(board, 40)
    key = board.run("seal", "--show-key").out.strip()
    board.entry("a", claim_rows(40))
    lose_key()
    monkeypatch.setenv("PROOFBOARD_KEY", key[:-1])
    outcome = board.run("score")
    assert (outcome.status, "does not hold its key" in outcome.err, key[:-1] in outcome.err) == (3, True, False)
    monkeypatch.setenv("PROOFBOARD_KEY", form.format(key))
    assert board.run("score").status == 0


def test_gold_cannot_be_sent_in_as_predictions(board):
    sealed_claims(board, 40)
    folder = board.entry("thief", [])
    (folder / "predictions.jsonl").unlink()
    for name in ("predictions.jsonl.age", "predictions.jsonl"):
        shutil.copy(board.folder() / "gold.jsonl.age", folder / name)
        assert board.entries()["thief"]["status"] == "invalid"


def test_a_draft_that_is_unsealed_for_a_change_is_neither_committed_nor_opened(board):
    sealed_claims(board, 40)
    board.run("unseal", "b")
    commit(board)
    assert CANARY.encode() not in git(board.root, "log", "--patch")
    board.entry("a", claim_rows(40))
    assert board.run("build").status == 0
    assert not (board.root / "_site/benchmarks/b/v1/items").exists()
    assert "was meant to be sealed" in board.refusal("version", "open", "b")
    board.run("seal", "b")
    commit(board)
    assert b"gold.jsonl.age" in git(board.root, "ls-files")


def test_gold_that_is_made_public_brings_its_verdicts_along(board, model, lose_key):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.run("seal", "b")
    board.entry("a", report_rows())
    publish(board)
    board.run("unseal", "b", "--public")
    share(board)
    board.run("results", "push")
    lose_key()
    assert (clone(board, "other").values("a")["saa"], len(model.requests)) == (1, 10)


@pytest.mark.parametrize("gone", ["top", "near", "last"])
def test_without_the_key_a_withdrawal_leaves_no_rank_range_too_narrow(board, lose_key, gone):
    board.claims(200)
    for entry, wrong in {"top": (), "mid": range(60), "near": range(40, 104), "last": range(190)}.items():
        board.entry(entry, claim_rows(200, wrong=wrong))
    assert board.run("seal", "b").status == board.run("score").status == 0
    with (board.root / "submissions/b/v1" / gone / "submission.yaml").open("a") as file:
        file.write("withdrawn: true\n")
    lose_key()
    ranges = {key: each["scores"]["accuracy"]["rank_range"] for key, each in board.entries().items() if key != gone}
    # Only mid and near cannot be told apart.
    true = {
        "top": {"mid": [1, 2], "near": [1, 2], "last": [3, 3]},
        "near": {"top": [1, 1], "mid": [2, 2], "last": [3, 3]},
        "last": {"top": [1, 1], "mid": [2, 3], "near": [2, 3]},
    }[gone]
    assert all(ranges[key][0] <= best and worst <= ranges[key][1] for key, (best, worst) in true.items())
    assert gone == "near" or ranges == true


def test_a_damaged_key_is_named_although_stored_numbers_can_be_shown(board, keys):
    sealed_claims(board)
    assert board.run("score").status == 0
    (key,) = keys.glob("*.txt")
    key.write_bytes(key.read_bytes()[:60])
    assert all(key.name in board.run(command).err for command in ("score", "verify"))
