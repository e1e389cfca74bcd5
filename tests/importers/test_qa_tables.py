"""Tables of questions, in the forms that their gold, choices and dates come in."""

import json
import shutil

import pandas as pd
import pytest
import yaml

from boards import write_rows

CHOICES = ["x", "y", "z"]


def run(board, *arguments, task="qa"):
    return board.run("import", "table", *arguments, "--as", "b@v1", "--task", task)


def imported(board, *arguments, task="qa"):
    """Each item with its gold, in the order of the questions."""
    outcome = run(board, *arguments, task=task)
    assert outcome.status == 0, outcome.err
    items, gold = (
        map(json.loads, (board.folder() / name).open(encoding="utf-8")) for name in ("items.jsonl", "gold.jsonl")
    )
    return sorted((a | b for a, b in zip(items, gold, strict=True)), key=lambda row: row.get("question", ""))


def options(board):
    return yaml.safe_load((board.folder() / "benchmark.yaml").read_text("utf-8"))["options"]


def table(path, answers, **columns):
    frame = pd.DataFrame({"question": [f"Q{n}?" for n in range(len(answers))], "answer": answers, **columns})
    if path.suffix == ".jsonl":
        frame.to_json(path, orient="records", lines=True)
    else:
        getattr(frame, {".csv": "to_csv", ".xlsx": "to_excel", ".parquet": "to_parquet"}[path.suffix])(path)
    return path


@pytest.mark.parametrize(
    ("name", "cells", "gold"),
    [
        *[
            (f"d.{kind}", [["NYC", "New York"], ["Rome"]], [["NYC", "New York"], ["Rome"]])
            for kind in ("csv", "xlsx", "parquet")
        ],
        ("d.csv", ["array([80, 100])", "array(['a', 'b'], dtype=object)"], [["80", "100"], ["a", "b"]]),
        ("d.csv", ["['NYC' 'New York']", "[0, 1]", "(1, 2)"], [["NYC", "New York"], "[0, 1]", "(1, 2)"]),
        ("d.jsonl", ["['a', 'b']", "c"], ["['a', 'b']", "c"]),
        ("d.csv", [18.0, 2.5], ["18", "2.5"]),
        ("d.jsonl", [{"text": ["a", "a", "b"], "answer_start": [1, 1, 2]}] * 2, [["a", "b"]] * 2),
    ],
)
def test_accepted_answers(board, tmp_path, name, cells, gold):
    assert [row["answer"] for row in imported(board, table(tmp_path / name, cells))] == gold


@pytest.mark.parametrize(
    ("answers", "columns"),
    [
        (["A", "C"], {"choices": [CHOICES] * 2}),
        ([0, 2], {"options": [CHOICES] * 2}),
        ([1, 3], {"choices": [{"text": CHOICES, "label": ["A", "B", "C"]}] * 2}),
        (["x", "z"], {"A": "x", "B": "y", "C": "z", "D": None}),
    ],
)
@pytest.mark.parametrize("name", ["d.csv", "d.jsonl"])
def test_choices_and_their_gold(board, tmp_path, name, answers, columns):
    found = imported(board, table(tmp_path / name, answers, **columns))
    assert [(row["choices"], row["answer"]) for row in found] == [(CHOICES, "A"), (CHOICES, "C")]
    assert options(board) == {"metrics": ["choice"]}


def test_positions_that_could_count_from_either_are_refused(board, tmp_path):
    assert "from 0 or from 1" in run(board, table(tmp_path / "d.jsonl", [1, 2], choices=[CHOICES] * 2)).err


@pytest.mark.parametrize(
    ("answers", "chosen"),
    [
        (["A", "C", "B"], {"metrics": ["choice"]}),
        (["-2", "x+1", r"\frac{1}{2}", "Oslo"], {"metrics": ["exact_match"], "keep_symbols": True}),
        (["1969", "Oslo", "Rome", "Bonn"], {"metrics": ["exact_match", "token_f1"]}),
    ],
)
def test_the_metrics_suit_the_gold(board, tmp_path, answers, chosen):
    imported(board, table(tmp_path / "d.csv", answers))
    assert options(board) == chosen


def test_gold_that_may_be_rs_na_is_named(board, tmp_path):
    assert "d.csv:3: answer: is NA" in run(board, table(tmp_path / "d.csv", ["Oslo", "NA"])).err


def test_true_is_also_yes(board, tmp_path):
    rows = imported(board, table(tmp_path / "d.jsonl", [True, False]))
    assert [row["answer"] for row in rows] == [["true", "yes"], ["false", "no"]]


def test_a_few_positions_among_letters_as_arc_has(board, tmp_path):
    rows = imported(board, table(tmp_path / "d.jsonl", ["A", "B", "3"], choices=[CHOICES] * 3))
    assert [row["answer"] for row in rows] == ["A", "B", "C"]


def test_squad_as_its_authors_and_as_pandas_write_it(board, tmp_path):
    qas = [{"question": f"Q{n}?", "answers": [{"text": f"a{n}", "answer_start": 0}]} for n in range(3)]
    (tmp_path / "d.json").write_text(json.dumps({"data": [{"paragraphs": [{"qas": qas[:2]}, {"qas": qas[2:]}]}]}))
    rows = imported(board, tmp_path / "d.json", "--rows", "data.paragraphs.qas")
    assert [row["answer"] for row in rows] == [["a0"], ["a1"], ["a2"]]
    shutil.rmtree(board.folder())
    cells = [f"{{'text': array(['a{n}'], dtype=object), 'answer_start': array([0])}}" for n in range(3)]
    assert imported(board, table(tmp_path / "d.csv", cells)) == rows


def test_flags_on_paragraphs_are_evidence_and_positions_count_from_1(board, tmp_path):
    paragraphs = [{"title": title, "text": f"On {title}.", "supporting": title != "b"} for title in "abc"]
    source = write_rows(
        tmp_path / "d.jsonl", [{"question": "Q?", "answer": "x", "paragraphs": paragraphs, "at": [0, 2]}]
    )
    flags = [source, "--set", "options.answer_metric=exact_match", "--map", "context=paragraphs", "--map"]
    assert "positions, from 1 to 3" in run(board, *flags, "evidence.passage=at", task="attribution").err
    (row,) = imported(board, *flags, "evidence.passage=paragraphs[].supporting", task="attribution")
    assert row["evidence"] == [{"passage": "1"}, {"passage": "3"}]
    assert "supporting" not in (board.folder() / "items.jsonl").read_text()


def test_chinese_gold_is_counted_by_character(board, tmp_path):
    imported(board, table(tmp_path / "d.csv", ["北京", "上海市", "1949"]))
    assert options(board)["by_character"] is True


def test_a_column_that_could_be_the_gold_is_not_passed_over(board, tmp_path):
    path = table(tmp_path / "d.csv", ["Paris", "Bonn"], gold_answer=["Paris", "Berlin"])
    assert "--map answer=gold_answer" in run(board, path).err


def test_a_context_reaches_teams_only_where_the_task_uses_one_and_without_its_marks(board, tmp_path):
    context = [[{"title": "T", "text": "Some text.", "is_supporting": True}]] * 2
    path = table(tmp_path / "d.jsonl", ["a", "b"], label=["Yes", "No"], context=context)
    board.done("import", "table", path, "--as", "claims@v1", "--task", "verdict")
    assert "Some text" not in (board.folder("claims") / "items.jsonl").read_text()
    assert imported(board, path)[0]["context"] == [{"title": "T", "text": "Some text."}]


def test_parallel_files_must_be_as_long_as_each_other(board, tmp_path):
    for name, text in {"src.de": "a\nb\nc\n", "ref.en": "x\ny\n"}.items():
        (tmp_path / name).write_text(text)
    assert "ref.en: has 2 lines, and src.de has 3" in run(board, tmp_path / "src.de", tmp_path / "ref.en").err


def test_gold_that_the_pattern_misses_is_named(board, tmp_path):
    path = table(tmp_path / "d.jsonl", ["So: 4", "Unknown"])
    assert "d.jsonl:2: answer: --extract-gold finds nothing" in run(board, path, "--extract-gold", "So: (.*)").err


@pytest.mark.parametrize(
    ("dates", "flags", "read"),
    [
        (["11/25/2025", "01/06/2025"], [], ["2025-11-25", "2025-01-06"]),
        (["25.11.2025", "1.6.2025"], [], ["2025-11-25", "2025-06-01"]),
        (["02/06/2025", "01/06/2025"], ["--date-order", "dmy"], ["2025-06-02", "2025-06-01"]),
        (["02/06/2025", "01/06/2025"], [], None),
        (["11/25/2025", "25/11/2025"], [], None),
    ],
)
def test_dates(board, tmp_path, dates, flags, read):
    path = table(tmp_path / "d.csv", ["a", "b"], published=dates)
    if read:
        assert [row["published"] for row in imported(board, path, *flags)] == read
    else:
        assert "--date-order" in run(board, path).err


def test_claims_lose_their_entities_and_labels_may_differ_in_one_digit(board, tmp_path):
    rows = [{"claim": "Q&amp;A at AT&T?", "label": r"\frac{9}{32}"}, {"claim": "R&copy=1", "label": r"\frac{1}{32}"}]
    found = imported(board, write_rows(tmp_path / "d.jsonl", rows), task="verdict")
    assert [row["question"] for row in found] == ["Q&A at AT&T?", "R&copy=1"]


def test_hotpotqa_as_hugging_face_keeps_it(board, tmp_path):
    row = {"id": "a", "question": "Who?", "answer": "Ada", "type": "bridge"}
    row["supporting_facts"] = {"title": ["Kiln", "Kiln"], "sent_id": [1, 1]}
    row["context"] = {"title": ["Kiln"], "sentences": [["It is old.", " Ada built it."]]}
    pd.DataFrame([row]).to_parquet(tmp_path / "dev.parquet")
    board.done("import", "hotpotqa", tmp_path / "dev.parquet", "--as", "b@v1")
    (tmp_path / "e.json").write_text(json.dumps({"answer": {"a": "ada"}, "sp": {"a": [["Kiln", 1]]}}))
    assert "lacks" not in board.done("submit", tmp_path / "e.json", "--to", "b", "--team", "T")
    assert board.values("e", "--slice", "geometry=forward-chain")["joint_match"] == 1
