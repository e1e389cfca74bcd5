import gzip
import hashlib
import json
import subprocess
import sys

import pytest
import yaml

from boards import box_of, claim_rows, report_rows, run, tag, write_rows


def submit(board, path, *more, name="mine"):
    return board.run("submit", path, "--to", "b", "--name", name, "--team", "Team", *more)


@pytest.mark.parametrize("kind", ["claims", "reports"])
def test_fetch_gives_no_gold_and_an_example_that_can_be_submitted(board, tmp_path, kind):
    getattr(board, kind)()
    out = tmp_path / "work"
    assert board.run("fetch", "b", "--out", out).status == 0
    files = {path.relative_to(out).as_posix() for path in out.rglob("*.*")}
    assert files - {"documents/plant.pdf"} == {"items.jsonl", "instructions.md", "example-predictions.jsonl"}
    assert ("documents/plant.pdf" in files) == (kind == "reports")
    assert submit(board, out / "example-predictions.jsonl").status == 0
    assert next(iter(board.values("mine").values())) < 0.5
    assert "not an empty folder" in board.refusal("fetch", "b", "--out", out)


def test_submit_keeps_only_what_is_read_and_the_originals_hash(board, tmp_path):
    board.reports()
    rows = [{"index": row["id"], "model_predict": row["answer"], "Standard_Answer": "SECRET"} for row in report_rows()]
    path = write_rows(tmp_path / "run.jsonl", rows)
    assert (
        submit(board, path, "--cost-usd", "0", "--closed-weights", "--tag", "input=text", name="BM25 reader").status
        == 0
    )
    folder = board.root / "submissions/b/v1/bm25-reader"
    stored = [json.loads(line) for line in (folder / "predictions.jsonl").read_text().splitlines()]
    assert stored == [row | {"id": str(row["id"])} for row in report_rows()]
    assert yaml.safe_load((folder / "submission.yaml").read_text()) == {
        "name": "BM25 reader",
        "team": "Team",
        "open_weights": False,
        "cost_usd": 0,
        "tags": {"input": "text"},
        "source_sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "predictions_sha256": hashlib.sha256((folder / "predictions.jsonl").read_bytes()).hexdigest(),
    }


def test_replacing_keeps_the_details_and_other_files_and_compresses_a_large_one(board, tmp_path):
    board.claims(max_answer_characters=400_000)
    folder = board.entry("mine", claim_rows(), url="https://example.org/")
    (folder / "README.md").write_text("notes")
    path = write_rows(tmp_path / "p.jsonl", [row | {"evidence": ["a" * 300_000]} for row in claim_rows(wrong={1})])
    assert "--replace" in submit(board, path, name="MINE").err
    assert submit(board, path, "--replace").status == 0
    assert sorted(path.name for path in folder.iterdir()) == ["README.md", "predictions.jsonl.gz", "submission.yaml"]
    assert len(gzip.decompress((folder / "predictions.jsonl.gz").read_bytes())) > 6_000_000
    assert "example.org" in (folder / "submission.yaml").read_text()
    assert board.values("mine")["accuracy"] == 0.95


@pytest.mark.parametrize("name", ["../../x", "/tmp/x", "a/b", "a\\b", "..", ".", "", "nul", "模型 7B", "x" * 65])
def test_a_name_cannot_leave_its_folder(board, tmp_path, name):
    board.claims()
    before = board.files()
    outcome = submit(board, write_rows(tmp_path / "p.jsonl", claim_rows()), name=name)
    assert (outcome.status, board.files()) == (1, before)
    assert "cannot be the name of an entry" in outcome.err


@pytest.mark.parametrize(
    ("count", "more"), [(21, []), (20, ["--url", "javascript:alert(1)"]), (20, ["--cost-usd", "-1"])]
)
def test_a_refused_submission_leaves_the_old_one_whole(board, tmp_path, count, more):
    board.claims()
    board.entry("mine", claim_rows(wrong={1}))
    before = board.files()
    assert submit(board, write_rows(tmp_path / "p.jsonl", claim_rows(count)), "--replace", *more).status == 1
    assert board.files() == before


def test_replace_takes_neither_another_teams_entry_nor_a_mistyped_name(board, tmp_path):
    board.claims()
    board.entry("mine", claim_rows(), team="Others")
    before, path = board.files(), write_rows(tmp_path / "p.jsonl", claim_rows(wrong={1}))
    assert 'this entry is by "Others"' in submit(board, path, "--replace").err
    assert 'Did you mean "mine"?' in submit(board, path, "--replace", name="mien").err
    assert board.files() == before


def test_a_closed_version_takes_no_entry(board, tmp_path):
    board.claims(status="closed")
    assert "b@v1 is closed" in submit(board, write_rows(tmp_path / "p.jsonl", claim_rows())).err


def test_preview_compares_a_new_leader_with_the_last_and_stores_nothing(board, tmp_path):
    board.reports()
    board.entry("old", report_rows(lambda n: tag(box_of(n)) if n < 7 else ""), name="Old leader")
    board.run("score")
    before = board.files()
    path = write_rows(tmp_path / "p.jsonl", report_rows(lambda n: tag(box_of(n)) if n else ""))
    out = board.run("preview", path, "--to", "b").out
    assert "It would rank 1 of 2 by SAA on all 10 items (rank range 1–2)." in out
    assert "Against the leader so far, Old leader: +20.0 points" in out
    assert "Weakest by geometry: temporal 0.0" in out
    assert board.files() == before


def test_preview_names_the_entry_that_a_file_copies(board):
    board.claims()
    path = board.entry("old", claim_rows(wrong={1})) / "predictions.jsonl"
    assert "the same as those of the entry old" in board.run("preview", path, "--to", "b").out


def test_preview_without_the_judge_gives_exact_box_metrics_and_bounds(board, tmp_path):
    board.reports()
    path = write_rows(tmp_path / "p.jsonl", report_rows(lambda n: tag(box_of(n)) if n < 7 else ""))
    outcome = board.run("preview", path, "--to", "b", "--no-judge")
    lines = {" ".join(line.split()) for line in outcome.out.splitlines()}
    assert {"Recall 70.0", "SAA 0.0 to 70.0", "Answer 0.0 to 100.0", "Misattributed 0.0 to 100.0"} <= lines
    assert outcome.status == 0


def test_wrong_usage_is_status_two_and_a_missing_file_is_one(board, tmp_path):
    board.claims()
    assert board.run("standings", "b", "--slice", "geometry").status == 2
    assert board.run("standings", "b", "--split", "dirty").status == 2
    assert "cannot be read" in board.refusal("preview", tmp_path / "absent.jsonl", "--to", "b")
    assert "is not a board" in run("-C", tmp_path, "check").err


def test_help_and_check_import_nothing_heavy(board):
    board.claims()
    board.entry("e", claim_rows())
    for command in ("--help", "check"):
        arguments = [sys.executable, "-X", "importtime", "-m", "proofboard", "-C", board.root, command]
        lines = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr.splitlines()
        imported = {line.rpartition("|")[2].strip() for line in lines}
        assert "typer" in imported
        assert not imported & {"pandas", "scipy", "nltk", "mkdocs", "plotly"}


def test_a_team_hears_that_a_version_is_closed_before_it_has_answered(board, tmp_path):
    board.claims(100)
    file = board.entry("a", claim_rows(100)) / "predictions.jsonl"
    assert [board.run("version", step, "b").status for step in ("open", "close")] == [0, 0]
    for command in (
        ["fetch", "b", "--out", tmp_path / "work"],
        *([name, file, "--to", "b"] for name in ("check", "preview")),
    ):
        assert "b@v1 is closed" in board.run(*command).err
