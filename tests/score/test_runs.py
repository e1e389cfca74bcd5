"""Repeated runs: how files give them, and what they score."""

import gzip
import json
from itertools import combinations
from statistics import mean, stdev

import pandas as pd
import pytest
import sacrebleu
from sklearn.metrics import f1_score

from boards import LABELS, PARTS, claim_rows, report_rows, write_rows
from proofboard.files import limits
from short_answers import short_answers, short_rows, with_scorer

WRONG = [range(0, 6), range(4, 12), range(5, 7)]
"""The items that each of three runs gets wrong, of 20."""
RUNS = [short_rows("qa", wrong) for wrong in WRONG]

SURE = """
from proofboard.tasks.graded import Graded, GradedPrediction

class SurePrediction(GradedPrediction):
    sure: bool | None = None

class Sure(Graded):
    name = "sure"
    prediction_type = SurePrediction
"""


def numbered(runs, name="run", labels=(1, 2, 3, 4)):
    return [row | {name: label} for rows, label in zip(runs, labels, strict=False) for row in rows]


def listed(runs, field="answer"):
    return [{"id": rows[0]["id"], field: [row[field] for row in rows]} for rows in zip(*runs, strict=True)]


def by_drawing(wrong, k, rule):
    """The share of all draws of k runs that pass, counted one by one."""
    return mean(rule(n not in run for run in drawn) for n in range(20) for drawn in combinations(wrong, k))


def submitting(*files):
    return "submit", *files, "--to", "b", "--name", "e", "--team", "Team"


def stored(board, name="b"):
    path = board.root / "submissions" / name / "v1" / "e" / "predictions.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def publication(board):
    board.done("score")
    return json.loads((board.root / "results/b/v1/standings.json").read_text())


def explored(board):
    """The name of the one entry's outcome on each item, and the explorer's record of its first answer."""
    folder = board.root / "_site/benchmarks/b/v1/data/items"
    index = json.loads((folder / "index.json").read_text())
    (entry,) = index["entries"]
    records = json.loads(gzip.decompress((folder / entry["chunks"][0][1]).read_bytes()))
    return [index["outcomes"][at]["name"] for at in entry["fared"]], records[0]


@pytest.fixture
def three(board):
    short_answers(board, "qa", runs=3)
    return board


@pytest.fixture
def file(tmp_path):
    return lambda rows, name="p.jsonl": write_rows(tmp_path / "sent" / name, rows)


def as_csv(rows, path):
    pd.DataFrame(rows).to_csv(path, index=False)
    return path


def files(file, runs):
    return [file(rows, f"run{n}.jsonl") for n, rows in enumerate(runs, 9)]


FORMS = {
    "run from 1": lambda file: [file(numbered(RUNS))],
    "trial from 0, backwards": lambda file: [file(numbered(RUNS, "Trial", (0, 1, 2))[::-1])],
    "epoch in a table": lambda file: [as_csv(numbered(RUNS, "epoch", (1.0, 2.0, 3.0)), file([], "p.csv"))],
    "seeds": lambda file: [file(numbered(RUNS, "seed", (7, 42, 1337)))],
    "beside a constant epoch": lambda file: [file([row | {"epoch": 5} for row in numbered(RUNS, "sample")])],
    "lists": lambda file: [file(listed(RUNS))],
    "lists in cells": lambda file: [as_csv(listed(RUNS), file([], "p.csv"))],
    "id to list": lambda file: [file([{row["id"]: row["answer"] for row in listed(RUNS)}], "p.json")],
    "an API's choices": lambda file: [
        file({"id": row["id"], "choices": [{"text": each} for each in row["answer"]]} for row in listed(RUNS)),
        "--map=answer=choices[].text",
    ],
    "a mapped name": lambda file: [file(numbered(RUNS, "pass")), "--map=run=pass"],
    "files": lambda file: files(file, RUNS),
    "a folder of runs": lambda file: [files(file, RUNS)[0].parent],
    "a folder of parts": lambda file: [files(file, [numbered(RUNS)[at::3] for at in range(3)])[0].parent],
    "parts with lists": lambda file: [files(file, [listed(RUNS)[at::3] for at in range(3)])[0].parent],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_stored_as_the_same_rows(three, file, form):
    assert "Took 3 runs" in three.done(*submitting(*FORMS[form](file)))
    assert stored(three) == [RUNS[run][n] | {"id": str(n), "run": run + 1} for n in range(20) for run in range(3)]


def test_plain_lines_and_questions_are_matched_in_each_run(three, file, tmp_path):
    items = [json.loads(line) for line in (three.folder() / "items.jsonl").read_text().splitlines()]
    asked = [[{"question": items[row["id"]]["question"], "pred": row["answer"]} for row in rows] for rows in RUNS]
    three.done(*submitting(file(numbered(asked))))
    by_question = stored(three)
    for n, rows in enumerate(RUNS):
        (tmp_path / f"{n}.txt").write_text("".join(row["answer"] + "\n" for row in rows))
    three.done(*submitting(*sorted(tmp_path.glob("*.txt"))), "--match", "line", "--replace")
    assert stored(three) == by_question and len(by_question) == 60


BAD = {
    "has no `run` field, and b@v1 takes 3 runs": lambda file: [file(RUNS[0])],
    "Add run 2.": lambda file: [file(numbered(RUNS[:2], labels=(1, 3)))],
    "so run 3 is missing": lambda file: [file(numbered(RUNS, labels=(1, 2, 4)))],
    "has 4 runs": lambda file: [file(numbered([*RUNS, RUNS[0]]))],
    "is twice in one run, here and on line 21 of p.jsonl, and so are 19 more": lambda file: [
        file(numbered([*RUNS, RUNS[0]], labels=(1, 2, 3, 2)))
    ],
    "p.jsonl:61: run: is empty": lambda file: [file([*numbered(RUNS), RUNS[0][0]])],
    "has a list of 2 answers": lambda file: [file(listed(RUNS[:2]))],
    "p.jsonl:20: answer: has a list of 4": lambda file: [file([*listed(RUNS)[:19], listed([*RUNS, RUNS[0]])[19]])],
    "has 2 files with no `run` field": lambda file: files(file, RUNS[:2]),
    "Give only the first 3": lambda file: files(file, [*RUNS, RUNS[0]]),
    "is named twice": lambda file: [*files(file, RUNS[:2]), file(RUNS[0], "run9.jsonl")],
    "answers no item more than once": lambda file: files(file, [RUNS[0][at::3] for at in range(3)]),
    "17 of 20 items in run 2 of 3": lambda file: files(file, [RUNS[0], RUNS[1][3:], RUNS[2]]),
    "17 of 20 items in run 3 of 3": lambda file: [file([*listed(RUNS[:2])[:3], *listed(RUNS)[3:]])],
    "could each be the run": lambda file: [file(row | {"epoch": row["id"] % 3} for row in numbered(RUNS, "trial"))],
}


@pytest.mark.parametrize("said", BAD)
def test_another_number_of_runs_is_refused_and_nothing_is_written(three, file, said):
    before = three.files()
    error = three.refusal(*submitting(*BAD[said](file)))
    assert said in error and error.count("error:") == 1
    assert three.files() == before


@pytest.mark.parametrize("form", ["run from 1", "lists", "id to list", "a folder of runs", "files"])
def test_several_runs_for_a_benchmark_of_one_name_the_setting(board, file, form):
    short_answers(board, "qa")
    outcome = board.run(*submitting(*FORMS[form](file)))
    assert outcome.status and "`runs: " in outcome.err


def test_with_one_run_such_a_field_is_ignored_as_ever(board, file):
    short_answers(board, "qa")
    board.done(*submitting(file(row | {"run": row["id"] % 2, "epoch": {"a": 1}} for row in RUNS[0])))
    assert stored(board) == [row | {"id": str(row["id"])} for row in RUNS[0]]


def test_evidence_beside_a_list_of_labels_is_refused(board, file):
    board.claims(runs=2)
    rows = [row | {"evidence": ["One.", "Two."]} for row in listed([claim_rows()] * 2, "label")]
    assert "nothing says which of them it belongs to" in board.refusal(*submitting(file(rows)))
    assert "run 2 has the same answers as run 1" in board.done(*submitting(file(rows)), "--map", "evidence=")


def test_another_fields_list_is_divided_among_the_runs_too(board, file):
    (board.benchmark([{"id": 1}], [], task="./scorer.py:Sure", runs=2) / "scorer.py").write_text(SURE)
    (board.folder() / "gold.jsonl").unlink()
    board.done(*submitting(file([{"id": 1, "score": [1, 0], "sure": [False, True]}])))
    assert [(row["score"], row["sure"], row["run"]) for row in stored(board)] == [(1, False, 1), (0, True, 2)]


def test_rows_that_are_too_large_together_are_not_stored(three, file, monkeypatch):
    sent = files(file, RUNS)
    monkeypatch.setattr(limits, "FILE_BYTES", 2_000)
    assert "the rows to store take more than 2,000 bytes" in three.refusal(*submitting(*sent))


def test_the_mean_and_the_chances_are_those_of_every_draw(three):
    three.entry("e", numbered(RUNS))
    expected = {"exact_match": 44 / 60, "token_f1": (44 + 16 / 2) / 60}
    for k in (1, 2, 3):
        expected |= {f"pass_at_{k}": by_drawing(WRONG, k, any), f"pass_all_{k}": by_drawing(WRONG, k, all)}
    assert three.values("e") == pytest.approx(expected, abs=1e-6)


def test_which_k_there_are(board):
    short_answers(board, "qa", runs=12)
    board.entry("e", listed([RUNS[0]] * 12))
    assert [name.removeprefix("pass_at_") for name in board.values("e") if "_at_" in name] == [*"12345", "10", "12"]


def test_a_missing_run_scores_zero(three, file):
    said = three.done(*submitting(file(numbered(RUNS)[:-1])))
    assert 'has no answer in some runs for "19"' in said
    values = three.values("e")
    assert values["exact_match"] == pytest.approx(43 / 60, abs=1e-6)
    assert values["pass_all_3"] == pytest.approx(7 / 20)


def test_a_chance_can_rank(board):
    short_answers(board, "qa", runs=3, rank_by="pass_all_3")
    board.entry("lucky", numbered(RUNS))
    board.entry("steady", numbered([short_rows("qa", range(8))] * 3))
    assert {name: entry["rank"] for name, entry in board.entries().items()} == {"steady": 1, "lucky": 2}
    assert board.values("lucky")["exact_match"] > board.values("steady")["exact_match"]


@pytest.mark.parametrize("task", ["qa", "verdict"])
def test_the_same_run_again_narrows_no_interval(board, task):
    def scores(runs):
        board.claims(runs=runs) if task == "verdict" else short_answers(board, "qa", runs=runs)
        board.entry("e", numbered([claim_rows(wrong=range(5)) if task == "verdict" else RUNS[0]] * runs))
        return {name: [each["low"], each["high"]] for name, each in board.entries()["e"]["scores"].items()}

    once, often = scores(1), scores(4)
    assert len(once) >= 2 and all(often[name] == pytest.approx(once[name]) for name in once)


def test_macro_f1_is_the_mean_of_the_runs_and_its_spread_is_published(board):
    board.claims(runs=2)
    runs = [claim_rows(wrong=range(0, 18, 2)), claim_rows(wrong=[1])]
    board.entry("e", numbered(runs))
    own = [f1_score(LABELS * 10, [row["label"] for row in rows], average="macro") for rows in runs]
    values = board.values("e")
    assert values["macro_f1"] == pytest.approx(mean(own), abs=1e-6)
    assert values["pass_all_2"] == pytest.approx(10 / 20)
    assert publication(board)["runs"]["all"]["macro_f1"]["e"] == pytest.approx(own)
    board.done("build", "--strict")
    shown = f"{100 * stdev(own):.1f} <small>{100 * min(own):.1f}–{100 * max(own):.1f}</small>"
    assert shown in board.page("benchmarks/b/v1/metrics")


def test_bleu_is_the_mean_of_the_runs_and_has_no_full_marks(board):
    gold = [f"The {part} stands in the north hall of the plant." for part in PARTS]
    items = [{"id": n, "question": part} for n, part in enumerate(PARTS)]
    rows = [{"id": n, "answer": text} for n, text in enumerate(gold)]
    board.benchmark(items, rows, task="qa", options={"metrics": "bleu"}, runs=2)
    runs = [[text.replace("north", "old") for text in gold], [text[:28] for text in gold]]
    board.entry("e", [{"id": n, "answer": list(each)} for n, each in enumerate(zip(*runs, strict=True))])
    expected = mean(sacrebleu.corpus_bleu(run, [gold]).score for run in runs) / 100
    assert board.values("e") == pytest.approx({"bleu": expected}, abs=1e-6)


def test_a_ratio_is_the_mean_of_the_runs_that_have_one(board):
    short_answers(board, "passages", runs=3)
    runs = [short_rows("passages", range(6), range(4, 9)), short_rows("passages"), short_rows("passages", range(20))]
    board.entry("e", numbered(runs))
    assert board.values("e")["misattributed"] == pytest.approx((3 / 14 + 0) / 2, abs=1e-6)


def test_a_boards_own_scorer_needs_no_change(board):
    with_scorer(board, answer=lambda n: short_rows("qa")[n]["answer"], runs=2)
    board.entry("e", numbered([RUNS[0], [row | {"answer": "No."} for row in RUNS[0]]]))
    values = board.values("e")
    assert (values["same_number"], values["pass_at_2"], values["pass_all_2"]) == (0.5, 1, 0)


def test_settings_that_cannot_work_are_refused(board):
    folder = board.benchmark([{"id": 1, "question": "Why?"}], [], task="peer-review", runs=2)
    (folder / "gold.jsonl").unlink()
    assert "runs: the task peer-review grades all entries together" in board.refusal()
    short_answers(board, "qa", rank_by="pass_at_2")
    assert "Set `runs`" in board.refusal()
    board.claims(2000, runs=256)
    assert "more than the 500,000 rows" in board.refusal()


def test_a_judge_is_paid_once_for_equal_answers_and_bounds_need_none(board, model, file):
    board.reports(judges=[model.judge()], options={"relevance": False}, runs=3)
    other = [row | {"answer": "Nothing."} if row["id"] < 2 else row for row in report_rows()]
    rows = numbered([report_rows(), other, report_rows()])
    bounds = board.run("preview", file(rows), "--to", "b").out
    assert [line.split()[1:] for line in bounds.splitlines() if "pass^3" in line] == [["0.0", "to", "80.0"]]
    board.entry("e", rows)
    board.done("score")
    assert len(model.requests) == 12
    assert board.values("e")["saa"] == pytest.approx(28 / 30, abs=1e-6)


def test_a_variant_moves_the_chances_too(board):
    board.reports(runs=2, options={"relevance": False}, rank_by="pass_all_2")
    narrow = report_rows(lambda n: f'<bbox page="1" x1="80" y1="{60 + 80 * n}" x2="452" y2="{100 + 80 * n}" />')
    board.entry("e", numbered([report_rows(), narrow]))
    tables = {table.get("variant"): table["scores"] for table in publication(board)["tables"] if "slice" not in table}
    assert [tables[name]["pass_all_2"]["e"][0] for name in (None, "IoU ≥ 0.3", "IoU ≥ 0.7")] == [1, 1, 0]
    board.done("build", "--strict")
    assert [mark[3].partition(":")[0] for mark in explored(board)[1]["marks"]] == ["Run 1", "Run 2"]


def test_a_probe_is_one_run(board, file):
    short_answers(board, "qa", runs=3, contamination={"answer": 0.8})
    assert "a probe is one run" in board.refusal("probe", "b", "--model", "m", "--from", file(numbered(RUNS)))
    board.done("probe", "b", "--model", "m", "--from", file(short_rows("qa", range(12))))
    board.entry("e", numbered(RUNS))
    assert publication(board)["runs"]["clean"]["exact_match"]["e"] == pytest.approx([6 / 12, 4 / 12, 10 / 12])


def test_a_preview_of_several_files_finds_a_copy_with_its_runs_shuffled(three, file):
    three.entry("first", numbered(RUNS))
    said = three.run("preview", *files(file, RUNS[::-1]), "--to", "b").out
    assert "73.3" in said and "nearly the same as those of the entry first" in said


def test_entries_are_carried_only_to_the_same_number_of_runs(three):
    three.entry("e", numbered(RUNS))
    short_answers(three, "qa", version="v2", follows="v1", runs=3)
    assert three.values("e", name="b@v2") == three.values("e", name="b@v1")
    short_answers(three, "qa", version="v2", follows="v1", runs=2)
    assert three.entries(name="b@v2") == {}
    three.entry("e", numbered(RUNS[:2]), to="b/v2")
    three.done("build", "--strict")


def test_an_audit_a_close_and_verify_work_and_a_changed_spread_is_found(three):
    three.entry("e", numbered(RUNS))
    assert "the gold has full marks on 20 of 20 items" in three.run("audit", "b").out
    three.done("score")
    three.done("verify")
    path = three.root / "results/b/v1/standings.json"
    text = path.read_text()
    path.write_text(text.replace("[0.7,0.6,0.9]", "[0.7,0.7,0.8]").replace("[0.7, 0.6, 0.9]", "[0.7, 0.7, 0.8]"))
    assert path.read_text() != text and three.run("verify").status == 1
    three.done("version", "open", "b@v1")
    three.done("version", "close", "b@v1")
    three.done("verify")


def test_under_a_seal_no_run_has_a_score_and_a_run_of_few_answers_withholds_macro_f1(board):
    board.claims(runs=2)
    board.entry("fair", numbered([claim_rows(wrong=range(4)), claim_rows()]))
    lone = [row if row["id"] == 0 else row | {"label": None} for row in claim_rows()]
    board.entry("prying", numbered([lone, claim_rows()]))
    board.done("seal", "b")
    published = publication(board)
    assert "runs" not in published
    assert list(published["tables"][0]["scores"]["macro_f1"]) == ["fair"]
    board.done("build", "--strict")
    assert "spread between runs" not in board.page("benchmarks/b/v1/metrics")


def test_labels_name_their_run(board, file):
    items = [{"id": n, "question": f"Describe the {part}."} for n, part in enumerate(PARTS)]
    gold = [{"id": n, "criteria": ["It weighs 40 tonnes."]} for n in range(10)]
    board.benchmark(items, gold, task="rubric", judges=[{"kind": "lexical"}], runs=2)
    board.entry("e", [{"id": n, "answer": ["It weighs 40 tonnes.", "It is blue."]} for n in range(10)])
    labels = [[{"entry": "e", "id": n, "met": [met]} for n in range(10)] for met in (1, 0)]
    assert "run: no row has this field" in board.refusal("agreement", "b", file(labels[0]), "--by", "Us")
    assert "has 2 runs" in board.refusal("agreement", "b", file(numbered(labels, labels=(1, 3))), "--by", "Us")
    board.done("agreement", "b", file(numbered(labels)), "--by", "Us")
    ((_, fit),) = publication(board)["labels"][0]["rows"]
    assert (fit["decisions"], fit["same"]) == (20, 1)


def test_the_example_that_a_team_fetches_is_valid(three, tmp_path):
    three.done("fetch", "b", "--out", tmp_path / "work")
    assert "Took 3 runs" in three.done("check", tmp_path / "work/example-predictions.jsonl", "--to", "b")


def test_the_explorer_has_each_run_and_shows_equal_ones_once(three):
    three.entry("e", numbered(RUNS))
    three.done("build", "--strict")
    fared, first = explored(three)
    assert fared == ["runs-differ"] * 5 + ["wrong"] + ["runs-differ"] * 6 + ["right"] * 8
    assert first["blocks"] == [
        {"title": "Run 1", "outcome": ["wrong", "No marks"]},
        {"title": "Answer", "text": RUNS[0][0]["answer"]},
        {"title": "Runs 2, 3", "outcome": ["right", "Full marks"]},
        {"title": "Answer", "text": RUNS[1][0]["answer"]},
    ]


@pytest.mark.data
def test_tau_bench_as_published(board, published):
    path = published / "repeated-runs/tau-gpt-4o-airline.json"
    mapping = "--map=question=info.task.instruction"
    board.done("import", "table", path, "--as", "b@v1", "--task", "graded", mapping)
    board.done(*submitting(path))
    values = board.values("e")
    assert [values[f"pass_all_{k}"] for k in (1, 2, 3, 4)] == pytest.approx([0.42, 0.273333, 0.22, 0.2], abs=1e-6)
    assert (values["score"], values["pass_at_4"]) == pytest.approx((0.42, 0.72))


@pytest.mark.data
@pytest.mark.parametrize("kind", ["input", "output"])
def test_cruxeval_as_published(board, published, kind):
    folder = published / "repeated-runs"
    options = ["--task", "graded", "--map=question=code", "--set", "runs=10"]
    board.done("import", "table", folder / "cruxeval.jsonl", "--as", "b@v1", *options)
    path = folder / f"sample_scored_codellama-7b_temp0.2_{kind}.json"
    assert "--rows raw_scored_generations" in board.refusal(*submitting(path))
    board.done(*submitting(path), "--rows", "raw_scored_generations")
    values, theirs = board.values("e"), json.loads(path.read_text())
    for name in ("pass_at_1", "pass_at_5"):
        assert values[name] == pytest.approx(theirs[name] / 100, abs=1e-6)
