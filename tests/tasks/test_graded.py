"""The task `graded`: the scores that it reads, and every place that must say that they were graded elsewhere."""

import csv
import gzip
import html
import io
import json

import pytest

from boards import HOSTILE, write_rows
from proofboard.board.frozen import Frozen
from proofboard.board.layout import Board
from proofboard.github.release_contents import contents_of
from proofboard.tasks.metric import Measure
from proofboard.text.display import outside_grades

NOTICE = "These scores were graded elsewhere, and cannot be recomputed here."
WORDS = {"Correct Answer": 1, "Half right": 0.5, "Refusal": 0}


def graded(board, count=4, **settings):
    items = [{"id": n, "question": f"Task {n}?", "tags": {"half": "ab"[n % 2]}} for n in range(count)]
    (board.benchmark(items, [], task="graded", **settings) / "gold.jsonl").unlink()


def submit(board, text, *options, name="e.csv"):
    (file := board.root.parent / name).write_text(text, encoding="utf-8")
    return board.run("submit", file, "--to", "b", "--team", "Team", *options)


def column(cells, name="score"):
    return f"id;{name}\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "mean"),
    [
        (["TRUE", "FALSE", "True", "true"], 0.75),
        (["pass", "FAIL", "Passed", " failed "], 0.5),
        (["1", "0", "0.25", "1.0"], 0.5625),
        (["0,5", "1,0", ".1", "4E-1"], 0.5),
        (["1", "", "NaN", "NA"], 0.25),
        (["0", "0", "0", "0"], 0),
    ],
)
def test_scores_as_spreadsheets_write_them(board, cells, mean):
    graded(board)
    assert submit(board, column(cells)).status == 0
    assert board.values("e") == {"score": pytest.approx(mean)}


@pytest.mark.parametrize(
    "content",
    [
        {"0": True, "1": False, "2": True, "3": None},
        {str(n): {"resolved": n < 2, "api_calls": n} for n in range(4)},
        [{"id": n, "score": n % 2, "prediction": f"Yes {n}", "raw_output": f"So, yes {n}"} for n in range(4)],
        [{"id": n, "question": f"Task {n}?", "reward": 0.5, "patch": f"a {n}", "output": {"a": n}} for n in range(4)],
        [{"id": n, "label": 1, "pred": n % 2, "correct": n % 2 == 1} for n in range(4)],
    ],
)
def test_scores_as_harnesses_write_them(board, content):
    graded(board)
    outcome = submit(board, json.dumps(content), name="e.json")
    assert outcome.status == 0, outcome.err
    assert board.values("e") == {"score": 0.5}


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("85", "85 is outside 0 to 1"),
        ("-0.1", "-0.1 is outside 0 to 1"),
        ("1.0000001", "1.0000001 is outside 0 to 1"),
        ("1%", '"1%" is a percentage'),
        ("1,000", '"1,000" is not a number from 0 to 1'),
        ("inf", '"inf" is not a number from 0 to 1'),
        ("Refusal", "give each word its score"),
    ],
)
def test_what_is_no_score_is_refused_with_its_line(board, cell, said):
    graded(board)
    outcome = submit(board, column(["1", cell, "0", "1"]))
    assert outcome.status == 1
    assert "e.csv:3" in outcome.err and said in outcome.err
    assert list(board.root.glob("submissions/b/v1/*")) == []


def test_two_columns_of_scores_are_not_chosen_between(board):
    graded(board)
    text = "id,score,passed\n0,0.9,true\n1,0.7,true\n2,0.4,false\n3,0.4,false\n"
    assert "--map score=passed" in submit(board, text).err
    assert submit(board, text, "--map", "score=passed").status == 0
    assert board.values("e") == {"score": 0.5}


def test_a_label_is_a_score_only_among_listed_grades(board):
    graded(board)
    assert "no row has this field" in submit(board, column("1011", "label")).err
    graded(board, options={"grades": WORDS})
    for stray in ("Wrong", "1", "pass"):
        refused = submit(board, column(["Refusal", "Refusal", "Refusal", stray], "label"))
        assert "is not one of this benchmark's grades" in refused.err
    assert submit(board, column(["correct answer", "CORRECT_ANSWER", "Half right", "Refusal"], "label")).status == 0
    assert board.values("e") == {"score": 0.625}


def test_grades_may_be_a_scale(board):
    graded(board, options={"grades": {1: 0, 2: 0.5, 3: 1}})
    assert submit(board, column(["1", "1.0", "2", "3"])).status == 0
    assert board.values("e") == {"score": 0.375}


@pytest.mark.parametrize(
    ("grades", "said"), [({"Right": 100}, "less than or equal to 1"), ({"Right": 1, "right": 0}, "are the same grade")]
)
def test_bad_grades_are_refused(board, grades, said):
    graded(board, options={"grades": grades})
    assert said in board.refusal()


def test_a_new_version_gives_the_same_words_other_scores(board):
    graded(board, options={"grades": WORDS})
    submit(board, column(["Correct Answer", "Half right", "Half right", "Refusal"]))
    for step in (["open", "b"], ["close", "b"], ["new", "b@v2", "--from", "v1"]):
        board.done("version", *step)
    settings = board.folder(version="v2") / "benchmark.yaml"
    settings.write_text(settings.read_text().replace("0.5", "0"))
    assert [board.values("e", name=name)["score"] for name in ("b@v1", "b@v2")] == [0.5, 0.25]


def test_it_is_audited_and_neither_sealed_nor_probed(board):
    graded(board, 40)
    board.entry("e", [{"id": n, "score": n % 4 > 0} for n in range(40)])
    assert "has no defect" in board.done("audit", "b")
    before = board.files()
    assert "nothing to seal" in board.refusal("seal", "b")
    assert board.files() == before
    probe = write_rows(board.root.parent / "probe.jsonl", [{"id": 0, "answer": "So."}])
    assert "takes no probes, as its answers are graded" in board.refusal("probe", "b", "--model", "m", "--from", probe)


@pytest.fixture
def closed(board):
    graded(board, 40)
    board.entry("good", [{"id": n, "score": n > 3, "answer": f"Patch {n} {HOSTILE[0]}"} for n in range(40)])
    board.entry("poor", [{"id": n, "score": n % 2} for n in range(40)], cost_usd=2)
    board.done("version", "open", "b")
    board.done("version", "close", "b")
    return board


def test_each_command_that_shows_a_score_says_so(closed):
    for format in ("table", "json", "csv", "markdown", "latex"):
        assert NOTICE in closed.run("standings", "b", "--format", format).out, format
    rows = csv.DictReader(io.StringIO(closed.run("standings", "b", "--format", "csv").out))
    assert [row["graded_elsewhere"] for row in rows] == ["True", "True"]
    verified = closed.run("verify")
    assert verified.status == 0 and NOTICE in verified.out and "summed again" in verified.out
    (found,) = json.loads(closed.run("verify", "--format", "json").out)
    assert found["graded_elsewhere"] and {number["outcome"] for number in found["numbers"]} == {"summed again"}


@pytest.mark.parametrize("longest", [10, 100_000])
def test_the_release_says_so(closed, monkeypatch, longest):
    monkeypatch.setattr("proofboard.github.release_contents.LONGEST_RANKING", longest)
    release = contents_of(Board.open(closed.root), closed.folder(), Frozen.read(closed.folder()), "https://example.org")
    assert NOTICE in release.notes and "To recompute" not in release.notes
    assert NOTICE in release.files["ranking.csv"].decode()


def test_every_page_says_so_and_no_page_of_another_benchmark(closed):
    closed.claims(name="other")
    closed.done("build", "--strict")
    site = closed.root / "_site"
    pages = {path.parent.name: html.unescape(path.read_text()) for path in site.glob("benchmarks/b/v1/**/index.html")}
    assert pages.keys() >= {"v1", "compare", "items", "metrics", "slices", "instructions", "changes", "good"}
    assert [name for name, page in pages.items() if page.count(f"exclude>{NOTICE}</p>") != 1] == []
    assert [name for name, page in pages.items() if "To recompute" in page or "computed from its" in page] == []
    assert [path for path in site.glob("benchmarks/other/**/*.html") if "graded elsewhere" in path.read_text()] == []
    assert closed.page("").count(NOTICE) == 1 and "computed from" not in closed.page("")
    assert "The scores of Test (v1) were graded elsewhere" in closed.page("scoring")
    assert "graded elsewhere" in (site / "benchmarks/b/v1/entries/good/badge.svg").read_text()
    explored = b"".join(gzip.decompress(path.read_bytes()) for path in site.glob("benchmarks/b/v1/data/items/*.gz"))
    assert b"Patch 7" in explored and b"Grade given elsewhere" in explored


@pytest.mark.parametrize(("settings", "is_restricted"), [({}, True), ({"entries_from": "anyone"}, False)])
def test_the_guides_of_a_board_with_no_other_task_claim_nothing_false(board, settings, is_restricted):
    graded(board, **settings)
    board.done("build", "--strict")
    assert "computes every number" not in board.page("scoring")
    assert "never a score" not in board.page("submit")
    assert ("Only maintainers add or change" in board.page("submit")) == is_restricted


def test_among_other_metrics_those_graded_elsewhere_are_named():
    ours = Measure(name="a", title="Length", meaning="")
    theirs = Measure(name="b", title="Tests", meaning="", graded_elsewhere=True)
    assert outside_grades([ours]) == []
    assert outside_grades([ours, theirs]) == [
        "Some scores were graded elsewhere, and cannot be recomputed here: Tests."
    ]


def test_a_file_of_several_systems_is_not_taken_for_a_few_items(board):
    file = board.root.parent / "all.json"
    file.write_text(json.dumps({system: {f"t{n}": {"resolved": n > 0} for n in range(4)} for system in "xy"}))
    assert "--rows x" in board.refusal("import", "table", file, "--as", "b@v1", "--task", "graded")


def test_financebench_gives_its_authors_figures(board, published):
    folder = published / "financebench"
    expected = json.loads((folder / "expected.json").read_text())
    grades = "options.grades={Correct Answer: 1, Incorrect Answer: 0, Refusal: 0}"
    source = folder / "financebench_open_source.jsonl"
    board.done("import", "table", source, "--as", "b@v1", "--task", "graded", "--set", grades)
    board.done("submit", *(folder / name for name in expected), "--to", "b", "--team", "Patronus")
    found = {f"{key}.jsonl": entry["scores"]["score"]["value"] for key, entry in board.entries().items()}
    assert found == pytest.approx({name: each["score"] for name, each in expected.items()}, abs=1e-6)


def test_swe_bench_gives_its_resolved_counts(board, published):
    file = published / "swe-bench" / "info_for_leaderboard.json"
    resolved = {"gpt-5": 325, "gpt-5-mini": 299, "sonnet-4": 324, "sonnet-4-5": 353}
    board.done("import", "table", file, "--as", "b@v1", "--task", "graded", "--rows", "gpt-5")
    for system in resolved:
        board.done("submit", file, "--to", "b", "--rows", system, "--name", system, "--team", "SWE-bench")
    found = {key: 500 * entry["scores"]["score"]["value"] for key, entry in board.entries().items()}
    assert found == pytest.approx(resolved)


@pytest.mark.parametrize(
    ("row", "other"),
    [
        ({"success": True, "accuracy": 0.0}, "accuracy"),
        ({"success": True, "metrics": {"score": 0.25}}, "metrics.score"),
        ({"success": True, "judge_score": 0}, "judge_score"),
        ({"success": True, "verdict": "Incorrect"}, "verdict"),
        ({"score": 0.93, "is_resolved": False}, "is_resolved"),
    ],
)
def test_another_column_that_says_otherwise_is_not_passed_over(board, row, other):
    graded(board)
    text = "".join(json.dumps({"id": n, **row}) + "\n" for n in range(4))
    refused = submit(board, text, name="e.jsonl")
    assert refused.status == 1 and f"--map score={other}" in refused.err
    assert submit(board, text, "--map", f"score={other}", name="e.jsonl").status == 0


@pytest.mark.parametrize("other", [50, "0%", 4])
def test_a_rival_score_may_have_any_scale(board, other):
    graded(board)
    rows = [{"id": n, "success": True, "accuracy": other} for n in range(4)]
    assert "--map score=accuracy" in submit(board, json.dumps(rows), name="e.json").err


def test_columns_that_agree_or_hold_no_scores_are_no_rivals(board):
    graded(board)
    rows = [{"id": n, "passed": n > 0, "accuracy": 100 * (n > 0), "tests_passed": 7 * n} for n in range(4)]
    assert submit(board, json.dumps(rows), name="e.json").status == 0
    assert board.standings()["entries"][0]["scores"]["score"]["value"] == 0.75


@pytest.mark.parametrize(
    ("report", "mean"),
    [
        ({"no_generation": ["0"], "no_logs": [], "resolved": ["1", "3", "2"]}, 0.75),
        ({"total_instances": 4, "submitted_ids": list("0123"), "resolved_ids": ["1"], "unresolved_ids": ["0"]}, 0.25),
        ({"resolved": []}, 0),
    ],
)
def test_a_report_that_lists_the_resolved_ids(board, report, mean):
    graded(board)
    assert submit(board, json.dumps(report), name="e.json").status == 0
    assert board.standings()["entries"][0]["scores"]["score"]["value"] == mean


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ({"resolved_ids": ["1"], "submitted_ids": ["0"]}, "not list as submitted"),
        ({"resolved_ids": ["1"], "resolved": []}, "other ids"),
        ({"resolved": ["1", "x"]}, 'no item "x"'),
        ({"resolved_ids": ["1"], "submitted_ids": ["1"]}, "1 of 4 items"),
    ],
)
def test_a_report_on_other_items_is_refused(board, report, cause):
    graded(board)
    assert cause in submit(board, json.dumps(report), name="e.json").err


def test_an_error_of_rounding_does_not_leave_the_scale(board):
    graded(board)
    assert submit(board, column(["1.0000000000000002", "-1e-17", 1, 1])).status == 0
    assert board.standings()["entries"][0]["scores"]["score"]["value"] == 0.75
