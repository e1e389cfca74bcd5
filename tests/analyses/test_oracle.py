"""The oracle test: items with only their gold evidence, an entry's file of answers to them, and the four counts."""

import json
from html import unescape

import pypdfium2
import pytest
from PIL import Image

from boards import PARTS, box_of, fact, report_rows, tag, write_rows
from studies.loopback_model import refusal


def rows_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def oracle(board, *more):
    outcome = board.run("oracle", "b", "--format", "json", *more)
    assert outcome.status == 0, outcome.err
    return {each["entry"]: each for each in json.loads(outcome.out)["entries"]}


def answers(right, cite=lambda n: ""):
    return [{"id": n, "answer": f"{fact(n) if n in right else 'Nobody knows.'} {cite(n)}"} for n in range(len(PARTS))]


def submit(board, tmp_path, *more, own=range(4), helped=range(1, 8)):
    first = write_rows(tmp_path / "own.jsonl", answers(own, lambda n: tag(box_of(n))))
    second = write_rows(tmp_path / "helped.jsonl", answers(helped, lambda n: tag(box_of(9), page=2)))
    return board.run("submit", first, "--to", "b", "--team", "T", "--name", "e", "--oracle", second, *more)


def test_a_team_gets_only_the_pages_of_the_gold(board, tmp_path):
    board.reports(lambda n: [{"page": 1 + n % 2, "box": box_of(n)}] if n else [])
    board.done("fetch", "b", "--context", "gold", "--out", tmp_path / "out")
    first, *items = rows_in(tmp_path / "out" / "items.jsonl")
    assert first["documents"] == ["plant.pdf"] and (tmp_path / "out" / "documents" / "plant.pdf").exists()
    for n, item in enumerate(items, 1):
        (name,) = item["documents"]
        (page,) = pypdfium2.PdfDocument(tmp_path / "out" / "documents" / name)
        assert ("Visitors may park" in page.get_textpage().get_text_bounded()) == bool(n % 2)
    assert "--oracle FILE" in (tmp_path / "out" / "instructions.md").read_text()


def test_a_team_gets_only_the_passages_of_the_gold_in_their_own_order(board, tmp_path):
    item = {"id": 1, "question": "Why?", "context": [["Mill", ["It burned.", "It is old."]], ["Bridge", ["It fell."]]]}
    gold = {"id": 1, "answer": "Fire", "evidence": [["Bridge", 0], ["Mill", 0]]}
    board.benchmark([item], [gold], task="attribution", options={"answer_metric": "exact_match"})
    board.done("fetch", "b", "--context", "gold", "--out", tmp_path / "out")
    assert rows_in(tmp_path / "out" / "items.jsonl")[0]["context"] == [
        {"id": "Mill#0", "title": "Mill", "text": "It burned."},
        {"id": "Bridge#0", "title": "Bridge", "text": "It fell."},
    ]


def test_the_four_counts_and_the_gain_and_no_change_to_the_rank(board, tmp_path, model):
    board.reports(judges=[model.judge()])
    assert submit(board, tmp_path).status == 0
    board.done("score")
    test = oracle(board)["e"]
    assert test["counts"] == {"both": 3, "only_oracle": 4, "only_without": 1, "neither": 2}
    # The judge gives a wrong answer 1 of 5.
    assert [test[name]["value"] for name in ("without", "oracle", "gain")] == pytest.approx([0.52, 0.76, 0.24])
    assert board.values("e")["saa"] == 0.4
    # Ten answers and ten citations, and the five answers that the oracle changed. None of its citations is judged.
    assert len(model.requests) == 25
    board.done("build")
    assert "Of 10 items, e gets 4 right only with the gold evidence, and 2 not even then." in unescape(
        board.page("benchmarks/b/v1/charts")
    )


def test_a_bad_or_unjudged_oracle_file_takes_no_rank_away(board, tmp_path, model):
    board.reports(judges=[model.judge()])
    folder = board.entry("e", report_rows())
    board.done("score")
    write_rows(folder / "oracle.jsonl", answers([]))
    model.reply = lambda request: refusal("Down.", 500)
    outcome = board.run("score")
    assert outcome.status == 3 and "the oracle test of e" in outcome.err
    (folder / "oracle.jsonl").write_text('{"id": 1, "answer": "Only one."}')
    assert "oracle.jsonl: has rows for 1 of the 10 items" in board.refusal()
    assert "the oracle test of e: oracle.jsonl" in board.refusal("score")
    assert board.values("e")["saa"] == 1
    board.done("build")


def test_replacing_an_entry_keeps_its_oracle_file_unless_another_is_given(board, tmp_path):
    board.reports()
    submit(board, tmp_path)
    assert "keeps its oracle.jsonl" in board.done(
        "submit", tmp_path / "own.jsonl", "--to", "b", "--name", "e", "--replace"
    )
    assert oracle(board)["e"]["counts"]["only_oracle"] == 4
    folder = board.root / "submissions/b/v1/e"
    (folder / "oracle.jsonl").rename(folder / "oracle.json")
    assert submit(board, tmp_path, "--replace", helped=range(10)).status == 0
    assert oracle(board)["e"]["counts"]["only_oracle"] == 6


def test_sealed_gold_and_gold_without_evidence_have_no_oracle_test(board, tmp_path):
    board.reports()
    board.done("seal", "b@v1")
    for _ in range(2):
        assert "is sealed" in board.refusal("fetch", "b", "--context", "gold", "--out", tmp_path / "out")
        assert "is sealed" in submit(board, tmp_path).err
        board.run("unseal", "b@v1")
    assert not (tmp_path / "out").exists() and not (board.root / "submissions/b").exists()
    board.claims(name="c")
    assert "has no evidence or clues" in board.refusal("fetch", "c", "--context", "gold", "--out", tmp_path / "out")


def test_only_items_with_evidence_and_an_oracle_row_are_tested_or_paid_for(board, tmp_path, model):
    board.reports(lambda n: [{"page": 1, "box": box_of(n)}] if n < 8 else [], judges=[model.judge()], min_coverage=0.85)
    assert "10 items and the evidence of 8" in board.done("fetch", "b", "--context", "gold", "--out", tmp_path / "out")
    write_rows(
        board.entry("e", answers([0])) / "oracle.jsonl", [row for row in answers([0, 1, 9]) if row["id"] not in (0, 8)]
    )
    board.done("score")
    assert len(model.requests) == 10 + 1
    test = oracle(board)["e"]
    assert test["items"] == 7 and list(test["counts"].values()) == [0, 1, 0, 6]


def test_an_oracle_file_needs_no_steps_and_may_be_a_file_a_run(board, tmp_path):
    board.benchmark([{"id": 1, "question": "Why?"}], [{"id": 1, "answer": "y", "clues": ["c"]}], task="qa", runs=2)
    own = [write_rows(tmp_path / f"own{n}.jsonl", [{"id": 1, "answer": "n", "asked": ["q"]}]) for n in range(2)]
    helped = [f"--oracle={write_rows(tmp_path / f'{each}.jsonl', [{'id': 1, 'answer': each}])}" for each in "yn"]
    board.done("submit", *own, *helped, "--to", "b", "--team", "T", "--name", "e", "--map", "steps.query=asked")
    assert oracle(board)["e"]["oracle"]["value"] == 0.5


def test_a_page_image_keeps_its_size(board, tmp_path):
    item, gold = {"id": 1, "question": "Why?", "documents": ["p.png"]}, {"id": 1, "answer": "y", "evidence": [1]}
    folder = board.benchmark([item], [gold], task="attribution", documents="d", options={"answer_metric": "anls"})
    (folder / "d").mkdir()
    Image.new("RGB", (2550, 3300)).save(folder / "d" / "p.png")
    board.done("fetch", "b", "--context", "gold", "--out", tmp_path / "out")
    assert [Image.open(path).size for path in (tmp_path / "out" / "documents").iterdir()] == [(2550, 3300)]


def test_closing_freezes_an_oracle_test_and_waits_for_its_verdicts(board, tmp_path, model):
    board.reports(judges=[model.judge()])
    board.done("version", "open", "b@v1")
    folder = board.entry("e", report_rows())
    board.entry("later", report_rows())
    board.done("score")
    write_rows(folder / "oracle.jsonl", answers(range(5)))
    assert 'the oracle test of "e" is not scored' in board.refusal("version", "close", "b@v1")
    board.done("score")
    board.done("version", "close", "b@v1")
    write_rows(folder.with_name("later") / "oracle.jsonl", report_rows())
    board.done("verify")
    assert {key: each["counts"]["both"] for key, each in oracle(board).items()} == {"e": 5}
    write_rows(folder / "oracle.jsonl", report_rows())
    assert "an oracle file that has changed" in board.refusal("verify")


def test_with_runs_an_item_is_right_by_its_mean(board):
    items, gold = (
        [{"id": n, "question": f"{n}?"} for n in range(3)],
        [{"id": n, "answer": "y", "clues": ["c"]} for n in range(3)],
    )
    board.benchmark(items, gold, task="qa", runs=2)
    folder = board.entry("e", [{"id": n, "answer": list(each)} for n, each in enumerate(["yy", "yn", "nn"])])
    write_rows(folder / "oracle.jsonl", [{"id": n, "answer": list(each)} for n, each in enumerate(["yy", "yy", "ny"])])
    test = oracle(board)["e"]
    assert list(test["counts"].values()) == [1, 1, 0, 1] and test["gain"]["value"] == pytest.approx(1 / 3)


def test_reflexion_has_its_published_counts(board, published, tmp_path):
    data = published / "reflexion"
    board.done("import", "table", data / "items.jsonl", "--as", "b@v1", "--task", "qa")
    board.done("probe", "b", "--model", "m", "--from", data / "closed.jsonl")
    board.done("fetch", "b", "--context", "gold", "--out", tmp_path / "out")
    given = {
        item["id"]: [each["text"] for each in item["context"]] for item in rows_in(tmp_path / "out" / "items.jsonl")
    }
    assert given == {row["id"]: [clue.strip() for clue in row["clues"]] for row in rows_in(data / "items.jsonl")}
    board.done("submit", data / "search.jsonl", "--to", "b", "--team", "T", "--oracle", data / "oracle.jsonl")
    assert list(oracle(board)["search"]["counts"].values()) == [32, 29, 2, 37]
    clean = oracle(board, "--split", "clean")["search"]
    assert [68 * clean[name]["value"] for name in ("without", "oracle")] == pytest.approx([16, 30])
