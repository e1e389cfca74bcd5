"""Files of predictions as systems write them. Items 0 to 11 have the gold "city 0" and so on."""

import gzip
import json
import sys
import zipfile

import openpyxl
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest

from boards import claim_rows, write_rows
from proofboard.tasks.thoughts import without_thoughts

COUNT, RIGHT = 12, 9


def said(n):
    return f"city {n}" if n < RIGHT else "nowhere"


def frame(**columns):
    """In another order than the benchmark's, with the gold beside the output."""
    rows = [{"id": n, "question": f"Where is {n}?", "answer": f"city {n}", "pred": said(n)} for n in range(COUNT)]
    return pd.DataFrame(rows).assign(**columns).iloc[[5, 3, 11, 0, 1, 2, 4, 6, 7, 8, 9, 10]]


def records(*names, **columns):
    found = frame(**columns)
    return json.loads((found[list(names)] if names else found).to_json(orient="records"))


@pytest.fixture(params=["public", "sealed"])
def cities(board, request):
    def write(**settings):
        items = [{"id": n, "question": f"Where is {n}?"} for n in range(COUNT)]
        board.benchmark(items, [{"id": n, "answer": f"city {n}"} for n in range(COUNT)], task="qa", **settings)
        if request.param == "sealed":
            board.done("seal", "b")

    return write


public = pytest.mark.parametrize("cities", ["public"], indirect=True)


def right(board, path, *options):
    board.done("submit", path, "--to", "b", "--name", "e", "--team", "T", *options)
    return round(board.values("e", "--private")["exact_match"] * COUNT, 9)


def refused(board, path, *options):
    message = board.refusal("submit", path, "--to", "b", "--team", "T", *options)
    assert not (board.root / "submissions" / "b").exists()
    return message


def dumped(value):
    return lambda path: path.write_text(json.dumps(value))


BY_ID = {str(n): said(n) for n in range(COUNT)}
FORMS = {
    **{
        f"{way}.json": lambda p, way=way: frame().to_json(p, orient=way)
        for way in ("columns", "index", "split", "table")
    },
    "one sample.json": dumped({key: [text] for key, text in BY_ID.items()}),
    "tokens.json": dumped({key: f"<answer>{text}</answer><|im_end|>" for key, text in BY_ID.items()}),
    "t5.json": dumped({key: f"<pad> {text}</s><pad>" for key, text in BY_ID.items()}),
    "deepseek.json": dumped({key: f"{text}<｜end▁of▁sentence｜>" for key, text in BY_ID.items()}),
    "reset.json": lambda path: frame().reset_index(drop=True).to_json(path),
    "no-id.json": lambda path: frame().drop(columns="id").reset_index(drop=True).to_json(path),
    "lists.json": dumped(frame().to_dict("list")),
    "id-to-value.json": dumped(BY_ID),
    "indented.json": lambda path: path.write_text(json.dumps(BY_ID, indent=2)),
    "id-to-row.json": dumped({key: {"output": value, "seconds": 1} for key, value in BY_ID.items()}),
    "question-to-value.json": dumped({f"Where is {n}?": said(n) for n in range(COUNT)}),
    "wrapped.json": dumped({"model": "m", "id": "run-7", "config": {"k": 1}, "predictions": records()}),
    "wrapped-values.json": dumped({"model": "m", "config": {"k": 1}, "answers": BY_ID}),
    "nested.json": dumped({"model": "m", "run": {"seed": 1, "generations": records()}}),
    "large.json": dumped({"results": [row | {"log": "x, " * 200_000} for row in records()]}),
    "by-question.jsonl": lambda path: write_rows(path, records("question", "answer", "pred")),
    "foreign-ids.jsonl": lambda path: write_rows(path, records(id=[f"run-{n}" for n in range(COUNT)])),
    "prompts.jsonl": lambda path: write_rows(path, records(question=[f"Say: Where is {n}? A:" for n in range(COUNT)])),
    "agreeing.jsonl": lambda path: write_rows(
        path, records(response=lambda f: f.pred, output=None, qid=lambda f: f.id)
    ),
    "floats.csv": lambda path: frame(id=lambda f: f.id * 1.0).to_csv(path),
    "own-index.csv": lambda path: frame().reset_index(drop=True).reset_index().to_csv(path, index=False),
    "upper.tsv": lambda path: frame().rename(columns=str.upper).to_csv(path, sep="\t", index=False),
    "table.parquet": lambda path: frame().to_parquet(path),
    "book.xlsx": lambda path: frame().to_excel(path, startrow=2),
    "zipped.json.gz": lambda path: path.write_bytes(gzip.compress(json.dumps(BY_ID).encode())),
}


@public
@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_score(board, cities, tmp_path, name):
    cities()
    FORMS[name](tmp_path / name)
    assert right(board, tmp_path / name) == RIGHT


@public
def test_each_command_says_what_it_read(board, cities, tmp_path):
    cities(contamination={"answer": 0.8})
    path = write_rows(tmp_path / "a.jsonl", records("question", "answer", "pred"))
    for command in (["check", path, "--to"], ["preview", path, "--to"], ["probe", "--model", "m", "--from", path]):
        outcome = board.run(*command, "b")
        assert 'Read answer from "pred" (not "answer"), and matched rows by the question' in outcome.err + outcome.out


@pytest.mark.parametrize(
    ("rows", "option"),
    [
        (records(response="Let me see."), "answer=pred"),
        (records("id", "answer", "gpt4_answer", gpt4_answer=lambda f: f.pred), "answer=gpt4_answer"),
        (records("question", "answer", "llama", llama=lambda f: f.pred), "answer=llama"),
        (records("id", "answer", "run", run=lambda f: [{"solution": x} for x in f.pred]), "answer=run.solution"),
        ([{"index": at, "qid": row["id"], "pred": row["pred"]} for at, row in enumerate(records())], "id=qid"),
        ([{"index": at, "mine": row["id"], "pred": row["pred"]} for at, row in enumerate(records())], "id=mine"),
        (
            [{"id": at, "question_id": row["id"], "pred": row["pred"]} for at, row in enumerate(records())],
            "id=question_id",
        ),
    ],
)
def test_two_columns_that_could_be_meant_are_refused(board, cities, tmp_path, rows, option):
    cities()
    path = write_rows(tmp_path / "a.jsonl", rows)
    assert f"--map {option}" in refused(board, path)
    assert right(board, path, "--map", option) == RIGHT


@public
def test_the_gold_beside_a_column_of_any_name_is_refused(board, cities, tmp_path):
    cities()
    path = write_rows(tmp_path / "a.jsonl", records("id", "answer", "llama", llama=lambda f: f.pred))
    assert "--map answer=llama" in refused(board, path)
    assert (
        right(board, write_rows(path, [{"id": n, "answer": said(n), "debug_id": f"x{n}"} for n in range(COUNT)]))
        == RIGHT
    )


@pytest.mark.parametrize(
    ("rows", "rival"),
    [
        ([{"id": n, "answer": f"city {n}", "gpt4": said(n)} for n in range(COUNT)], "gpt4"),
        ([{"id": n, "answer": f"city {n}", "samples": [said(n)]} for n in range(COUNT)], "samples[0]"),
        ([{"id": n, "output": f"city {n}", "predict": said(n)} for n in range(COUNT)], "predict"),
    ],
)
def test_the_gold_is_not_taken_for_the_output_in_a_file_with_no_questions(board, cities, tmp_path, rows, rival):
    cities()
    path = write_rows(tmp_path / "p.jsonl", rows)
    assert f"answer={rival}" in refused(board, path)
    assert right(board, path, "--map", f"answer={rival.replace('N', '0')}") == RIGHT


def test_nor_under_a_usual_name_of_the_output(board, cities, tmp_path):
    cities()
    rows = [{"id": n, "output": f"city {n or 99}", "answer": said(n)} for n in range(COUNT)]
    assert "--map answer=answer" in refused(board, write_rows(tmp_path / "p.jsonl", rows))


def test_a_column_of_the_golds_own_shows_that_the_answer_is_the_systems(board, cities, tmp_path):
    cities()
    rows = records("question", "pred", "answer", "extra", extra=lambda rows: "x" + rows.question)
    rows = [row | {"answer": row["pred"], "ground_truth": row["answer"], "pred": None} for row in rows]
    rows = [{key: value for key, value in row.items() if value} for row in rows]
    assert right(board, write_rows(tmp_path / "p.jsonl", rows)) == RIGHT


@pytest.mark.parametrize("name", ["y_hat", "llama"])
def test_a_gold_label_beside_a_coded_one_is_refused(board, tmp_path, name):
    board.claims(10)
    rows = [row | {name: row["id"] % 2} for row in claim_rows(10)]
    assert f"--map label={name}" in refused(board, write_rows(tmp_path / "p.jsonl", rows))


@public
def test_a_good_system_is_not_taken_for_the_gold(board, cities, tmp_path):
    cities()
    rows = [{"id": n, "answer": f"city {n}", "response": f"city {n or 99}", "raw": f"r{n}"} for n in range(COUNT)]
    assert right(board, write_rows(tmp_path / "p.jsonl", rows)) == COUNT - 1


@public
@pytest.mark.parametrize(
    ("table", "message"),
    [
        (frame()[["answer", "pred"]], "repeats the gold in another order"),
        (
            frame(prompt=lambda rows: "Q: " + rows.question)[["prompt", "pred"]],
            "seem only to be counted",
        ),
        (frame().rename(columns={"question": "input"})[["input", "pred"]], "repeats the question of item"),
    ],
)
def test_a_row_number_is_no_id_where_the_rows_show_another_order(board, cities, tmp_path, table, message):
    cities()
    table.reset_index(drop=True).reset_index().to_csv(tmp_path / "p.csv", index=False)
    assert message in refused(board, tmp_path / "p.csv")


def test_nor_where_the_source_had_another_order(board, tmp_path):
    frame().drop(columns="pred").to_csv(tmp_path / "d.csv", index=False)
    board.done("import", "table", tmp_path / "d.csv", "--as", "b@v1", "--task", "qa")
    frame()[["pred"]].reset_index(drop=True).to_json(tmp_path / "p.json")
    assert "could count the rows or be their ids" in refused(board, tmp_path / "p.json")
    assert right(board, tmp_path / "p.json", "--match", "line") == RIGHT


@public
def test_an_apis_replies_are_refused_with_the_path_of_their_text(board, cities, tmp_path):
    cities()
    replies = [{"body": {"choices": [{"message": {"role": "assistant", "content": said(n)}}]}} for n in range(COUNT)]
    rows = [{"id": f"batch_{n}", "custom_id": str(n), "response": reply} for n, reply in enumerate(replies)]
    path, option = write_rows(tmp_path / "p.jsonl", rows), "answer=response.body.choices[0].message.content"
    assert f'--map "{option}"' in refused(board, path)
    pd.DataFrame(rows).to_csv(tmp_path / "p.csv")
    assert f'--map "{option}"' in refused(board, tmp_path / "p.csv")
    write_rows(path, [*rows[:-1], rows[-1] | {"response": None}])
    assert right(board, path, "--map", option) == RIGHT


def test_a_gold_label_loses_to_the_output_and_raw_text_to_a_label(board, tmp_path):
    board.claims()
    rows = [gold | {"pred": row["label"]} for gold, row in zip(claim_rows(), claim_rows(wrong=range(5)), strict=True)]
    board.entry("e", [row | {"response": f"I think it is {row['pred']}"} for row in rows])
    assert board.values("e")["accuracy"] == 0.75


@public
@pytest.mark.parametrize("name", ["a.txt", "a.json"])
def test_bare_answers_are_matched_by_line_only_if_that_is_said(board, cities, tmp_path, name):
    cities()
    lines = [*map(said, range(RIGHT)), "[Music] id, please", "", "{x}"]
    (path := tmp_path / name).write_text(json.dumps(lines) if name == "a.json" else "\r\n".join(lines) + "\r\n")
    assert "--match line" in refused(board, path)
    (short := tmp_path / "short.txt").write_text("\n".join(lines[1:]))
    assert "has 11 lines or rows, and b@v1 has 12 items" in refused(board, short, "--match", "line")
    assert right(board, path, "--match", "line") == RIGHT


@pytest.mark.parametrize("options", [[], ["--sample", 6]])
def test_lines_follow_the_source_and_the_items_that_fetch_writes(board, tmp_path, options):
    source = write_rows(tmp_path / "d.jsonl", rows := records("question", "answer"))
    board.done("import", "table", source, "--as", "b@v1", "--task", "qa", *options)
    board.done("fetch", "b", "--out", tmp_path / "work")
    asked = [json.loads(line)["question"] for line in (tmp_path / "work" / "items.jsonl").read_text().splitlines()]
    (tmp_path / "fetched.txt").write_text("".join(f"city {question[9:-1]}\n" for question in asked))
    (tmp_path / "whole.txt").write_text("".join(row["answer"] + "\n" for row in rows))
    board.done(
        "submit", tmp_path / "fetched.txt", tmp_path / "whole.txt", "--to", "b", "--team", "T", "--match", "line"
    )
    assert board.values("fetched")["exact_match"] == board.values("whole")["exact_match"] == 1


def test_a_source_that_is_sorted_by_its_gold_does_not_give_its_order_away(board, tmp_path):
    rows = [{"question": f"Claim {n}?", "label": "Yes" if n < 15 else "No"} for n in range(30)]
    board.done("import", "table", write_rows(tmp_path / "d.jsonl", rows), "--as", "b@v1", "--task", "verdict")
    assert (board.folder() / "order.txt").read_text() == ""
    (tmp_path / "a.txt").write_text("Yes\n" * 30)
    assert "cannot be matched by line" in refused(board, tmp_path / "a.txt", "--match", "line")


@public
def test_a_stored_mapping_needs_no_flag_and_spares_what_submit_wrote(board, cities, tmp_path):
    cities(predictions={"map": {"answer": "mine"}, "match": "question", "rows": "test", "ignore_extra": True})
    rows = records("id", "question", "answer", "mine", mine=lambda f: f.pred, id=lambda f: 11 - f.id)
    dumped({"train": rows[:1], "test": [*rows, rows[0] | {"question": "Other?"}]})(path := tmp_path / "a.json")
    gold_only = write_rows(tmp_path / "gold.jsonl", records("question", "answer"))
    assert "--map answer=answer" in refused(board, gold_only)
    assert right(board, path) == RIGHT
    (folder := board.entry("by-hand", [])).joinpath("predictions.jsonl").unlink()
    path.rename(folder / "predictions.json")
    assert board.values("by-hand") == board.values("e")


@public
def test_rows_for_another_version_are_refused_and_one_reworded_question_is_not(board, cities, tmp_path):
    cities()
    other = write_rows(tmp_path / "v0.jsonl", records(question=[f"What is {n}?" for n in range(COUNT)]))
    assert "12 of 12 rows repeat a question that their item does not ask" in refused(board, other)
    rows = records()
    rows[0]["question"] = "Whereabouts is five?"
    assert right(board, write_rows(tmp_path / "a.jsonl", rows)) == RIGHT


@public
def test_ids_that_count_from_another_number_are_not_dropped_into_place(board, cities, tmp_path):
    cities()
    path = write_rows(tmp_path / "a.jsonl", records("id", "pred", id=lambda f: f.id + 1))
    assert "each is 1 higher" in refused(board, path, "--ignore-extra")


@public
def test_several_files_are_several_entries_or_none_and_a_folder_is_one(board, cities, tmp_path):
    cities()
    good = write_rows(tmp_path / "good.jsonl", records())
    write_rows(tmp_path / "parts" / "1.jsonl", records()[:5])
    assert "has rows for 5 of 12" in refused(board, good, tmp_path / "parts")
    write_rows(tmp_path / "parts" / "2.jsonl", records()[5:])
    board.done("submit", good, tmp_path / "parts", "--to", "b", "--team", "T")
    assert board.values("good")["exact_match"] == board.values("parts")["exact_match"] == RIGHT / COUNT


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("<think>Frost did it. Or not?</think> A digger did it.", "A digger did it."),
        ("Frost did it?\n</think>\n\nA digger.", "A digger."),
        ("<think>Frost did it, and", ""),
        ("A digger.\n<THINKING>Or frost", "A digger."),
        ("<think>a</think>One <think>b</think>two", "One two"),
        ("[THINK]Frost[/THINK]A digger", "A digger"),
        ("<|channel|>analysis<|message|>Frost<|end|><|start|>assistant<|channel|>final<|message|>A digger", "A digger"),
        ("Use the <think> tag.", "Use the <think> tag."),
    ],
)
def test_thoughts(text, answer):
    assert without_thoughts(text) == answer


@pytest.mark.parametrize(("keep", "score"), [(False, 0), (True, 1)])
def test_a_thought_earns_nothing_and_no_judge_reads_it(board, keep, score):
    gold = [{"id": n, "criteria": ["Frost did it"]} for n in range(2)]
    items = [{"id": n, "question": "What broke the pipe?"} for n in range(2)]
    board.benchmark(items, gold, task="rubric", judges=[{"kind": "lexical"}], predictions={"keep_thoughts": keep})
    texts = ["<think>Frost did it.</think> It is unknown.", "<think>Frost did it."]
    board.entry("e", [{"id": n, "answer": text} for n, text in enumerate(texts)])
    assert (board.values("e")["rubric"], board.entries()["e"]["answered"]) == (score, 1 + keep)


@public
def test_a_file_that_was_cut_short_is_named(board, cities, tmp_path):
    cities()
    right(board, write_rows(tmp_path / "a.jsonl", records()))
    assert "hash" not in board.done("check") + board.done("build") and "answered" not in board.page()
    stored = board.root / "submissions/b/v1/e/predictions.jsonl"
    stored.write_text("".join(stored.read_text().splitlines(keepends=True)[1:]))
    for command in ("check", "build"):
        assert "is not the file that `submit` wrote" in board.done(command)
    assert "11 of 12 answered" in board.page() and "file changed since it was submitted" in board.page()


def test_rs_na_and_labels_as_floats(board, tmp_path):
    lines = [f'{n},"Claim {n}?",{n % 2}.0,{"NA" if n else chr(34) + "NA" + chr(34)}' for n in range(10)]
    (source := tmp_path / "d.csv").write_text("\n".join(['"id","claim","label","region"', *lines, '10,"Ten?",NA,NA']))
    command = ["import", "table", source, "--as", "b@v1", "--task", "verdict", "--map", "tags.region=region"]
    assert "d.csv:12: label: is missing" in board.refusal(*command)
    assert "NA is read as no value in region (10 cells)" in board.done(*command, "--skip-bad-rows")
    assert board.standings("--slice", "region=NA")["items"] == 1
    (path := tmp_path / "e.csv").write_text("id,pred\n0,NA\n" + "".join(f"{n}.0,1.0\n" for n in range(1, 10)))
    assert "NA is read as no value" in board.done("submit", path, "--to", "b", "--team", "T")
    assert (board.values("e")["accuracy"], board.entries()["e"]["answered"]) == (0.5, 9)


@public
def test_one_fault_in_every_row_is_told_once(board, cities, tmp_path):
    cities()
    message = refused(
        board, write_rows(tmp_path / "a.jsonl", [{"id": n, "pred": {"n": n} if n else "a"} for n in range(COUNT)])
    )
    assert message.count("\n") == 1 and "occurs 11 times, also in line 3" in message


@public
def test_a_workbook_names_its_sheets_and_keeps_text_that_looks_like_a_formula(board, cities, tmp_path):
    cities()
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        frame(pred="=city").to_excel(book, sheet_name="Old")
        frame(pred=lambda f: "=" + f.pred).to_excel(book, sheet_name="New run")
    assert 'has several sheets: "Old", "New run"' in refused(board, path)
    assert right(board, path, "--rows", "New run") == RIGHT


def padded_workbook(path):
    frame().to_excel(path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/padding.xml", b" " * 60_000_000)


def wide_workbook(path):
    book = openpyxl.Workbook()
    for row in range(1, 400):
        book.active.cell(row, 16_384, "id")
    book.save(path)


def expanding_workbook(path):
    frame().to_excel(plain := path.with_name("plain.xlsx"))
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            bomb = f'<!DOCTYPE x [<!ENTITY e0 "lol">{entities}]><worksheet>&e9;</worksheet>'
            new.writestr(name, bomb if "worksheets/" in name else old.read(name))


def repeating_parquet(path):
    texts = pyarrow.DictionaryArray.from_arrays([0] * 100_000, ["x" * 900_000])
    table = pyarrow.table({"id": [0], "pred": pyarrow.ListArray.from_arrays([0, 100_000], texts)})
    pyarrow.parquet.write_table(table, path, store_schema=False)


@public
@pytest.mark.parametrize(
    ("write", "message"),
    [
        (padded_workbook, "the limit for a workbook"),
        (wide_workbook, "more than 5,000,000 values"),
        (expanding_workbook, "cannot be read as an Excel workbook"),
        (repeating_parquet, "more than 200,000,000 bytes"),
        (lambda path: path.write_text("x\n" * 500_001), "more than 500,000 rows"),
        (lambda path: path.write_text('{"rows": [' + "[]," * 6_000_000 + "[]]}"), "more than 5,000,000 values"),
        (dumped({"0": "x" * 5_000_001, "1": ""}), "longer than 5,000,000 characters"),
    ],
)
def test_the_limits_hold_for_every_form(board, cities, tmp_path, write, message):
    cities()
    write(path := tmp_path / "a.xlsx")
    assert message in refused(board, path)


@public
def test_without_pyarrow_parquet_gets_its_fix_and_no_entry_is_blamed(board, cities, tmp_path, monkeypatch):
    cities()
    frame().to_parquet(path := tmp_path / "a.parquet")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "-m pip install pyarrow" in refused(board, path)
    board.entry("a", [])
    (board.root / "submissions/b/v1/a/predictions.jsonl").unlink()
    path.replace(board.root / "submissions/b/v1/a/predictions.parquet")
    assert "-m pip install pyarrow" in board.refusal("standings", "b")
