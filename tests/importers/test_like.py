"""Next quarter's version, from new data with the old settings."""

import json

import pytest
import yaml

from boards import LABELS, write_rows
from importers.test_citevqa import JUDGE, Project

MAPPING = ["--map", "id=no", "--map", "question=claim", "--map", "label=rating", "--map", "tags.desk=desk"]


@pytest.fixture
def claims(tmp_path):
    def write(quarter, claim="claim"):
        rows = [
            {"no": n, claim: f"{quarter} claim {n}", "rating": LABELS[n % 2], "desk": "ab"[n < 3]} for n in range(8)
        ]
        return write_rows(tmp_path / f"{quarter}.jsonl", rows)

    return write


def imported(board, source, reference, *options, format="table"):
    outcome = board.run("import", format, source, "--as", reference, *options)
    assert outcome.status == 0, outcome.err
    return outcome.err


def settings(board, version="q2", name="b"):
    return yaml.safe_load((board.folder(name, version) / "benchmark.yaml").read_text())


def items(board, version="q2"):
    return [json.loads(line) for line in (board.folder("b", version) / "items.jsonl").read_text().splitlines()]


def test_settings_and_mapping_carry_on_and_the_old_data_does_not(board, claims):
    own = ["--set", "description=Claims, v. 1.", "--set", "exclude=7", "--set", "min_coverage=0.5", "--title", "No"]
    imported(board, claims("q1"), "b@q1", "--task", "verdict", *MAPPING, *own, "--sample", 4)
    old = board.folder("b", "q1")
    with (old / "benchmark.yaml").open("a") as file:
        file.write("slices: desk\nstatus: closed\nopened: 2026-01-01\nclosed: 2026-04-01\nfollows: q0\n")
    (old / "instructions.md").write_text("Check each claim.")
    write_rows(old / "probes" / "memory.jsonl", [])
    assert "none is copied" in imported(board, claims("q2"), "b@q2", "--like", "b@q1")
    assert settings(board) == {
        "format": 1,
        "title": "No",
        "task": "verdict",
        "description": "Claims, v. 1.",
        "min_coverage": 0.5,
        "options": {"labels": ["Refuted", "Supported"]},
        "slices": ["desk"],
        "follows": "q1",
    }
    new = board.folder("b", "q2")
    assert (len(items(board)), items(board)[7]) == (8, {"id": "7", "question": "q2 claim 7", "tags": {"desk": ["a"]}})
    assert (new / "instructions.md").read_text() == "Check each claim."
    assert not (new / "probes").exists()
    imported(board, claims("q3"), "b@q3", "--like", "q2")
    assert settings(board, "q3") == settings(board) | {"follows": "q2"}
    imported(board, claims("q4"), "b@q4", "--like", "q3", "--set", "follows=")
    assert "follows" not in settings(board, "q4")


def test_options_win_and_another_benchmark_is_not_followed(board, claims):
    imported(board, claims("q1"), "a@q1", "--task", "verdict", *MAPPING, "--set", "min_coverage=0.5")
    changes = ["--map", "question=text", "--map", "tags.desk=", "--set", "min_coverage=1", "--title", "New"]
    imported(board, claims("q2", claim="text"), "b@q2", "--like", "a", *changes)
    assert items(board)[0] == {"id": "0", "question": "q2 claim 0"}
    assert settings(board) == {"format": 1, "title": "New", "task": "verdict", "min_coverage": "1"}


def test_judges_prompts_rows_and_the_join_key_carry_on(board, tmp_path):
    source = write_rows(tmp_path / "tasks.json", [{"data": [{"k": 1, "question": "Why?", "points": [{"says": "So"}]}]}])
    join = ["--join", write_rows(tmp_path / "tags.jsonl", [{"key": 1, "topic": "law", "all": ["Thus"]}])]
    mapping = ["--map", "criteria[].text=points[].says", "--map", "tags.topic=topic", "--rows", "data", "--on", "k=key"]
    imported(board, source, "b@q1", "--task", "rubric", *mapping, *join, *JUDGE)
    (board.folder("b", "q1") / "prompts").mkdir()
    (board.folder("b", "q1") / "prompts" / "criterion.md").write_text("Be strict.")
    imported(board, source, "b@q2", "--like", "q1", *join, "--map", "criteria=all", "--set", "judges.model=newer")
    assert settings(board)["judges"] == [settings(board, "q1")["judges"][0] | {"model": "newer"}]
    assert (board.folder("b", "q2") / "prompts" / "criterion.md").read_text() == "Be strict."
    assert (items(board)[0]["tags"], "Thus" in (board.folder("b", "q2") / "gold.jsonl").read_text()) == (
        {"topic": ["law"]},
        True,
    )


def test_citevqa_keeps_its_judge_and_gets_its_own_manifest_and_exclusions(board, tmp_path):
    project = Project(tmp_path / "data", board)
    project.run(*JUDGE, "--mirror", "http://127.0.0.1/v1", "--set", "exclude=0", "--set", "options.max_citations=5")
    old = project.settings
    del old["cluster"]
    (board.folder() / "benchmark.yaml").write_text(yaml.safe_dump({k: old[k] for k in old if k != "show_documents"}))
    (project.root / "pdf" / "cc.pdf").unlink()
    assert project.run("--like", "v1", version="v2").status == 0
    del old["mirror"]
    assert settings(board, "v2") == old | {"exclude": ["3", "4"], "follows": "v1", "options": {"max_citations": 5}}


def test_a_sealed_version_lends_its_settings_without_the_key(board, tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    board.claims(quota=2)
    board.run("seal", "b")
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "no-keys"))
    source = write_rows(tmp_path / "dev.json", [{"claim": "A claim.", "label": "Refuted", "questions": []}])
    said = imported(board, source, "b@q2", "--like", "b", format="averitec")
    assert "plain until `proofboard seal b@q2`" in said
    assert (settings(board)["quota"], "contamination" in settings(board)) == (2, False)
    assert not (board.folder("b", "q2") / "seal.yaml").exists()
    assert "was meant to be sealed" in board.refusal("version", "open", "b@q2")


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--like", "b@v2"], 1, 'Did you mean "b@v1"'),
        (["--like", "b", "--task", "rubric"], 1, "has the task verdict"),
        (["--like", "b", *MAPPING], 1, 'the setting cluster: no item has the tag "source"'),
        ([], 2, "--task"),
    ],
)
def test_what_does_not_fit_is_refused_and_writes_nothing(board, claims, options, status, message):
    board.claims(tags=lambda n: {"source": n}, cluster="source")
    before = board.files()
    outcome = board.run("import", "table", claims("q2"), "--as", "b@q2", *options)
    assert (outcome.status, message in outcome.err, board.files()) == (status, True, before)
