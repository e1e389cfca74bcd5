import html
import json
import re
import shutil

import pytest
import yaml
from sklearn.metrics import f1_score

from boards import HOSTILE, LABELS, box_of, claim_rows, fact, report_rows, tag, write_rows
from clones import clone, git, share
from proofboard.observers.chat.prompts import DEFAULTS
from proofboard.tasks.attribution import Attribution


def ok(board, *arguments):
    outcome = board.run(*arguments)
    assert outcome.status == 0, outcome.err
    return outcome


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def edit_rows(path, change):
    rows = [change(json.loads(line)) for line in path.read_text().splitlines()]
    write_rows(path, filter(None, rows))


def text(board, path="benchmarks/b/v1"):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", board.page(path))).split())


@pytest.fixture
def opened(board):
    board.reports(contamination={"answer": 0.8})
    board.probe("memory", [{"id": n, "answer": fact(n) if n < 2 else "No idea."} for n in range(10)])
    board.entry("a", report_rows())
    ok(board, "version", "open", "b@v1")
    return board


@pytest.mark.slow
def test_a_life_of_three_versions(board, model, monkeypatch, tmp_path):
    board.reports(judges=[model.judge()], options={"relevance": False}, contamination={"answer": 0.8})
    board.probe("memory", [{"id": n, "answer": fact(n) if n < 2 else "No idea."} for n in range(10)])
    assert "frozen unseen" in board.run("version", "open", "b@v1").err
    ok(board, "score")
    ok(board, "version", "open", "b@v1")
    board.entry("right", report_rows())
    board.entry(
        "typo", [{"id": n, "answer": f"{111 if n == 3 else 110 + 7 * n} tonnes {tag(box_of(n))}"} for n in range(10)]
    )
    board.entry("leaver", report_rows(lambda n: tag(box_of(n)) if n % 2 else ""))
    assert board.run("version", "close", "b@v1").status == 3
    ok(board, "score")
    assert "results push" in ok(board, "version", "close", "b@v1").err

    def published():
        ok(board, "build", "--strict")
        files = [board.folder() / "standings.json", *sorted(board.root.glob("_site/benchmarks/b/v1/standings-*.json"))]
        printed = ok(board, "standings", "b@v1", "--format", "json").out
        return [printed, *(path.read_bytes() for path in files)]

    first = published()

    # v2: a correction of the gold, a new probe, and a withdrawal.
    probe = write_rows(tmp_path / "p.jsonl", [{"id": n, "answer": fact(n) if n == 9 else "Pass."} for n in range(10)])
    assert "advisory" in ok(board, "probe", "b@v1", "--model", "newer", "--from", probe).err
    ok(board, "version", "new", "b@v2", "--from", "v1", "--note", "The furnace weighs less.")
    edit(board.folder(version="v2") / "gold.jsonl", "131 tonnes", "111 tonnes")
    edit(board.root / "submissions/b/v1/leaver/submission.yaml", "team:", "withdrawn: true\nteam:")
    ok(board, "score")
    ok(board, "version", "open", "b@v2")
    assert published() == first
    assert {e: (found["scores"]["saa"]["value"], found["carried_from"]) for e, found in board.entries().items()} == {
        "typo": (1, "v1"),
        "right": (0.9, "v1"),
    }
    assert [board.standings("--split", "clean", name=name)["items"] for name in ("b@v1", "b@v2")] == [8, 7]
    assert "leaver Team · withdrawn after the close" in text(board)
    advisory = "newer flags 1 item, 1 of them in the clean split, and would leave 7 clean"
    assert advisory in text(board, "benchmarks/b/v1/contamination")
    changes = text(board, "benchmarks/b/v2/changes")
    assert "The furnace weighs less." in changes
    assert "Corrected gold: 1 item Item In v1 In v2 3 How much does the furnace weigh? Answer 131 tonnes" in changes
    assert "No longer clean: 1 item 9 " in changes
    assert "typo carried 10 90.0 100.0 +10.0" in changes
    ok(board, "version", "close", "b@v2")

    # v3: one item is asked otherwise, so that only an entry that answers anew is ranked.
    ok(board, "version", "new", "b@v3", "--from", "b@v2")
    edit(board.folder(version="v3") / "items.jsonl", "does the boiler weigh", "does the new boiler weigh")
    ok(board, "score")
    ok(board, "version", "open", "b@v3")
    board.entry("right", report_rows(), to="b/v3")
    ok(board, "score")
    assert published() == first
    assert {entry: found["carried_from"] for entry, found in board.entries().items()} == {"right": None}
    assert "typo answers only some of v3 9 100.0 100.0 none" in text(board, "benchmarks/b/v3/changes")
    assert "1 flagged" not in text(board, "benchmarks/b/v2/contamination")
    assert "1 untested" in text(board, "benchmarks/b/v3/contamination")
    ok(board, "verify")

    # A later scorer.
    grade = Attribution.grade

    def stricter(self, item, *rest):
        found = grade(self, item, *rest)
        return type(found)({**found.statistics, "saa": 0}, found.detail) if item.id == "5" else found

    monkeypatch.setattr(Attribution, "grade", stricter)
    monkeypatch.setattr(Attribution, "revision", Attribution.revision + 1)
    ok(board, "score")
    assert published() == first
    assert re.search(r"Erratum Proofboard .* right SAA all 100\.0 \S+ rank 1 \S+ 90\.0", text(board))
    assert board.values("right")["saa"] == 0.8
    outcome = board.run("verify", "b@v1")
    assert (outcome.status, "the scorer differs: attribution (" in outcome.err) == (0, True)

    asked = [json.dumps(request.body, sort_keys=True) for request in model.requests]
    assert len(asked) == len(set(asked)) > 40


CHANGES = {
    "gold.jsonl": lambda folder: edit(folder / "gold.jsonl", "110", "111"),
    "items.jsonl": lambda folder: edit(folder / "items.jsonl", "boiler", "kettle"),
    "exclude.txt": lambda folder: (folder / "exclude.txt").write_text("1"),
    "probes/memory.jsonl": lambda folder: (folder / "probes/memory.jsonl").unlink(),
    "probes/other.jsonl": lambda folder: shutil.copy(folder / "probes/memory.jsonl", folder / "probes/other.jsonl"),
    "documents/plant.pdf": lambda folder: (path := folder / "documents/plant.pdf").write_bytes(
        path.read_bytes() + b"\n"
    ),
    "contamination": lambda folder: edit(folder / "benchmark.yaml", "0.8", "0.6"),
    "options": lambda folder: edit(folder / "benchmark.yaml", "task:", "options: {max_citations: 1}\ntask:"),
    "status": lambda folder: edit(folder / "benchmark.yaml", "status: open", "status: draft"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_to_what_is_frozen_is_refused(opened, name):
    CHANGES[name](opened.folder())
    for command in ("check", "score", "build"):
        message = opened.refusal(command)
        assert re.search(rf"{name}: .*, and b@v1 is open\. .*`proofboard (version|probe)", message), message


def test_what_decides_no_number_may_still_change(board, model):
    board.reports(judges=[model.judge()])
    ok(board, "version", "open", "b")
    settings = board.folder() / "benchmark.yaml"
    edit(settings, "title: Test", "title: Better  # Why not\nquota: 5")
    edit(settings, "kind: chat", "kind: chat\n  concurrency: 2")
    (board.folder() / "instructions.md").write_text("Cite well.")
    ok(board, "check")
    edit(board.folder() / "prompts" / "answer.md", " the ", " a ")
    assert "prompts/answer.md: has changed" in board.refusal()


def test_a_later_default_prompt_does_not_reach_an_open_version(board, model, monkeypatch):
    board.reports(judges=[model.judge()], options={"relevance": False})
    board.entry("a", report_rows())
    ok(board, "score")
    ok(board, "version", "open", "b")
    monkeypatch.setitem(DEFAULTS, "answer", "Other.")
    ok(board, "score")
    assert len(model.requests) == 10


def test_hashes_survive_a_checkout_with_windows_line_ends(opened):
    ok(opened, "version", "close", "b")
    (opened.root / ".gitattributes").write_text("*.pdf binary\n")
    share(opened)
    windows = clone(opened, "windows", "--config", "core.autocrlf=true")
    assert b"\r\n" in (windows.folder() / "gold.jsonl").read_bytes()
    assert "b@v1: passed" in ok(windows, "verify").out


def test_a_late_entry_is_refused_and_the_rest_is_published(opened, tmp_path):
    ok(opened, "version", "close", "b")
    file = write_rows(tmp_path / "late.jsonl", report_rows())
    assert "b@v1 is closed" in opened.refusal("submit", file, "--to", "b", "--name", "late", "--team", "T")
    opened.entry("late", report_rows())
    assert all("late: came after b@v1 had closed" in opened.refusal(command) for command in ("check", "score"))
    ok(opened, "build")
    assert "late" not in opened.entries()


@pytest.mark.parametrize(
    "written",
    [
        "# Ours\nformat: 1\ntitle: T  # kept\ntask: verdict\nstatus: draft  # for now",
        "format: 1\r\ntitle: T\r\ntask: verdict\r\nstatus:\r\nslices:\r\n- half\r\n\r\n",
        "---\n  format: 1\n  title: T\n  task: verdict\n  description: |\n    status: none\n",
        "{format: 1, title: T, task: verdict}",
    ],
)
def test_benchmark_yaml_keeps_all_else(board, written):
    board.claims(tags=lambda n: {"half": "ab"[n < 10]})
    path = board.folder() / "benchmark.yaml"
    path.write_bytes(written.encode())
    ok(board, "version", "open", "b")
    ok(board, "version", "close", "b")
    ok(board, "version", "new", "b@1.10", "--from", "v1")
    before, after = (yaml.load(each, yaml.BaseLoader) for each in (written, path.read_text()))
    assert after == before | {"status": "closed", "opened": after["opened"], "closed": after["opened"]}
    assert re.findall("#.*", path.read_text()) == re.findall("#.*", written)
    new = yaml.load((board.folder(version="1.10") / "benchmark.yaml").read_text(), yaml.BaseLoader)
    assert new == {key: value for key, value in before.items() if key != "status"} | {"follows": "v1"}


def test_a_status_that_was_set_by_hand_still_opens_and_can_be_frozen(board):
    board.claims(status="closed", opened="2025-01-02", closed="2025-04-02")
    board.entry("a", claim_rows())
    assert "`proofboard version close b@v1`" in ok(board, "check").err
    ok(board, "version", "close", "b")
    assert "closed: 2025-04-02" in (board.folder() / "benchmark.yaml").read_text()
    assert ok(board, "check").err == ""


def test_a_run_that_stopped_before_its_last_file_can_be_repeated(opened):
    before = (opened.folder() / "benchmark.yaml").read_text()
    ok(opened, "version", "close", "b")
    (opened.folder() / "benchmark.yaml").write_text(before)
    ok(opened, "version", "close", "b")
    ok(opened, "verify")


def test_steps_out_of_order(opened):
    ok(opened, "version", "new", "b@v2", "--from", "v1")
    assert "is a draft" in opened.refusal("version", "close", "b@v2")
    assert "exists already" in opened.refusal("version", "new", "b@v2", "--from", "v1")
    assert "--like b@v1" in opened.refusal("version", "new", "c@v1", "--from", "b@v1")
    ok(opened, "version", "open", "b@v2")
    assert "Close that version first" in opened.refusal("version", "close", "b@v2")
    ok(opened, "version", "close", "b@v1")
    assert "b@v1 is closed" in opened.refusal("version", "open", "b@v1")


@pytest.mark.parametrize(("follows", "message"), [("v0", 'has no version "v0"'), ("v1", "round in a circle")])
def test_follows_names_an_earlier_version(board, follows, message):
    board.claims(follows=follows)
    assert message in board.refusal()


def test_carried_entries_are_graded_against_the_new_gold(board):
    board.claims(40)
    board.entry("a", claim_rows(40, wrong=[1, 2, 3]))
    board.entry("broken", claim_rows(20))
    ok(board, "version", "new", "b@v2", "--from", "v1")
    folder = board.folder(version="v2")
    for name in ("items.jsonl", "gold.jsonl"):
        edit_rows(folder / name, lambda row: row if row["id"] < 20 else None)
    edit_rows(folder / "gold.jsonl", lambda row: row | {"label": LABELS[0]} if row["id"] in (1, 5) else row)
    gold = [0 if n in (1, 5) else n % 2 for n in range(20)]
    given = [(n + (n in (1, 2, 3))) % 2 for n in range(20)]
    assert list(board.entries(name="b@v2")) == ["a"]
    assert board.values("a", name="b@v2")["macro_f1"] == pytest.approx(f1_score(gold, given, average="macro"))


def test_an_answer_does_not_apply_to_another_document(opened):
    ok(opened, "version", "new", "b@v2", "--from", "v1")
    assert list(opened.entries(name="b@v2")) == ["a"]
    CHANGES["documents/plant.pdf"](opened.folder(version="v2"))
    assert opened.entries(name="b@v2") == {}


def test_addresses_of_versions(opened):
    ok(opened, "version", "close", "b")
    for version, old in (("a2", "v1"), ("z3", "a2")):
        ok(opened, "version", "new", f"b@{version}", "--from", old)
    ok(opened, "version", "open", "b@a2")
    ok(opened, "build", "--strict")
    site = opened.root / "_site/benchmarks/b"
    assert 'href="../a2/"' in opened.page("benchmarks/b/latest")
    assert 'href="../../../a2/entries/a/"' in opened.page("benchmarks/b/latest/entries/a")
    assert (site / "latest/standings-all.json").read_bytes() == (site / "a2/standings-all.json").read_bytes()
    assert ["This is an earlier version" in text(opened, f"benchmarks/b/{v}") for v in ("v1", "a2", "z3")] == [1, 0, 0]
    assert "This is an earlier version" in text(opened, "benchmarks/b/v1/entries/a")


def test_a_sealed_version_shows_its_slices_on_closing_and_can_be_unsealed(board, monkeypatch, tmp_path):
    monkeypatch.delenv("CI", raising=False)
    board.claims(100, lambda n: {"half": "ab"[n < 50]})
    ok(board, "seal", "b")
    ok(board, "version", "open", "b")
    board.entry("a", claim_rows(100, wrong=range(7)))
    assert board.run("standings", "b", "--slice", "half=b").status == 1
    ok(board, "version", "close", "b")
    ok(board, "version", "new", "b@v2", "--from", "v1")
    assert list(board.entries(name="b@v2")) == ["a"]
    assert [path.name for path in board.folder().glob("observations*")] == ["observations.json.age"]
    with monkeypatch.context() as keyless:
        keyless.setenv("PROOFBOARD_KEYS", str(tmp_path / "none"))
        assert board.values("a", "--slice", "half=b", name="b@v1")["accuracy"] == 0.85
        assert re.search(r"b@v1: passed\. Numbers: \d+ checked by hash only\.", ok(board, "verify").out)
        ok(board, "build")
        assert "They appear with the slices" in text(board, "benchmarks/b/v2/changes")
    assert "has several versions" in board.refusal("unseal", "b")
    assert "add --public" in board.refusal("unseal", "b@v1")
    assert "give away 100 items of b@v2" in board.refusal("unseal", "b@v1", "--public")
    ok(board, "unseal", "b@v1", "--public", "--despite-overlap")
    assert re.search(r"Numbers: \d+ recomputed\.", ok(board, "verify", "b@v1").out)


def test_reported_figures_are_listed_and_never_ranked(opened):
    figures = [{"name": name, "source": name, "note": name, "scores": {"saa": "99.90"}} for name in HOSTILE]
    (opened.folder() / "reported.yaml").write_text(yaml.safe_dump({"figures": figures}))
    ok(opened, "build", "--strict")
    assert text(opened).count("99.90") == len(HOSTILE)
    assert "<script>window" not in opened.page()
    assert list(opened.entries()) == ["a"]


@pytest.mark.parametrize(
    ("scores", "message"),
    [("{saa: 0.567}", "Write 56.7 if"), ("{sa: 5}", 'Did you mean "saa"'), ('{saa: "56,7"}', "with a point")],
)
def test_a_doubtful_reported_figure_is_refused(opened, scores, message):
    (opened.folder() / "reported.yaml").write_text(f"figures:\n- name: X\n  source: Y\n  scores: {scores}\n")
    assert re.search(f"reported.yaml:4: .*{message}", opened.refusal())


def test_a_defect_stops_the_opening_until_it_is_accepted(board):
    board.claims()
    edit(board.folder() / "items.jsonl", "Claim 2?", "claim 4")
    assert "Nothing is frozen" in board.refusal("version", "open", "b")
    assert not (board.folder() / "frozen.json").exists()
    ok(board, "audit", "b", "--accept", "As published")
    ok(board, "version", "open", "b")


def test_a_withdrawal_cannot_change_how_a_closed_entry_is_read(opened):
    ok(opened, "version", "close", "b")
    opened.entry("a", report_rows(), withdrawn=True, box_order="yxyx")
    ok(opened, "verify")


def test_only_its_team_takes_the_place_of_a_carried_entry(opened, tmp_path):
    ok(opened, "version", "new", "b@v2", "--from", "v1")
    submit = "submit", write_rows(tmp_path / "new.jsonl", report_rows()), "--to", "b@v2", "--name", "A", "--team"
    assert 'by "Team" that is carried from v1' in opened.refusal(*submit, "Others")
    ok(opened, *submit, "Team")
    assert list(opened.entries(name="b@v2")) == ["A"]


def test_a_clone_that_lacks_a_merged_entry_cannot_close(opened):
    share(opened)
    behind = clone(opened, "behind")
    opened.entry("merged", report_rows())
    share(opened)
    assert "Run `git pull` first" in behind.refusal("version", "close", "b")
    git(behind.root, "pull")
    ok(behind, "version", "close", "b")
    assert "merged" in behind.entries()
