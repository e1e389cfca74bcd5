"""A second build grades only what a change calls for, and gives what a first build would."""

import shutil

import pytest

from boards import claim_rows, report_rows, write_rows
from clones import git
from proofboard.tasks.verdict import Verdict


@pytest.fixture
def built(board, monkeypatch, tmp_path):
    """`build()` returns the pages. `build.graded` counts items."""
    monkeypatch.setenv("PROOFBOARD_CACHE", str(tmp_path / "cache"))
    grade = Verdict.grade

    def grading(*arguments):
        build.graded += 1
        return grade(*arguments)

    def build(*options):
        build.graded, out = 0, tmp_path / "pages"
        outcome = board.run("build", "--pages", "--out", out, *options)
        assert outcome.status == 0, outcome.err
        build.said = outcome.err
        return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}

    monkeypatch.setattr(Verdict, "grade", grading)
    board.claims()
    board.entry("a", claim_rows())
    board.entry("b", claim_rows(wrong=[1, 2]))
    return build


def test_with_nothing_changed_nothing_is_graded(built):
    first = built()
    assert built.graded == 40
    assert built() == first
    assert built.graded == 0


def test_a_new_entry_alone_is_graded(board, built):
    built()
    board.entry("c", claim_rows(wrong=[3]))
    assert any("entries/c" in path.as_posix() for path in built())
    assert built.graded == 20


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


CHANGES = {
    "predictions": lambda board: board.entry("b", claim_rows(wrong=[1, 2, 3])),
    "declared": lambda board: board.entry("b", claim_rows(wrong=[1, 2]), team="Others"),
    "removed": lambda board: shutil.rmtree(board.root / "submissions/b/v1/b"),
    "gold": lambda board: write_rows(board.folder() / "gold.jsonl", claim_rows(wrong=[0])),
    "settings": lambda board: append(board.folder() / "benchmark.yaml", "description: Now described.\n"),
    "home": lambda board: append(board.root / "site" / "index.md", "\nMore words.\n"),
    "address": lambda board: append(board.root / "mkdocs.yml", "\nrepo_url: https://example.invalid/a/b\n"),
    "opened": lambda board: board.run("version", "open", "b@v1"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_after_a_change_the_pages_are_those_of_an_empty_cache(board, built, tmp_path, change):
    before = built()
    CHANGES[change](board)
    after = built()
    shutil.rmtree(tmp_path / "cache")
    assert before != after == built()


def test_a_broken_entry_is_reported_each_time_and_stops_a_strict_build(board, built):
    board.entry("broken", [{"id": 0, "label": "Perhaps"}])
    built()
    built()
    assert "broken" in built.said
    assert "broken" in board.refusal("build", "--strict")


def test_no_build_calls_the_judge_and_new_verdicts_reach_the_pages(board, built, model):
    board.reports(name="r", judges=[model.judge()])
    board.entry("a", report_rows(), to="r/v1")
    unscored = built()
    assert model.requests == []
    assert board.run("score").status == 0
    paid = len(model.requests)
    assert unscored != built() == built()
    assert len(model.requests) == paid > 0


def test_commits_between_two_builds_reach_the_pages(board, built, monkeypatch, tmp_path):
    git(board.root, "init")
    before = built()
    for entry, year in (("b", 2020), ("a", 2021)):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{year}-02-03T12:00:00Z")
        git(board.root, "add", f"submissions/b/v1/{entry}")
        git(board.root, "commit", "--message", entry)
    after = built()
    shutil.rmtree(tmp_path / "cache")
    assert before != after == built()


def test_a_second_build_writes_no_result_that_would_set_off_serve_again(board, built):
    def written():
        return {path: path.stat().st_mtime_ns for path in (board.root / "results").rglob("*") if path.is_file()}

    built()
    first = written()
    built()
    assert written() == first != {}
