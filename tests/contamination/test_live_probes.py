import json

import pytest

import proofboard
from boards import fact, write_rows
from studies.loopback_model import Response, completion

EVIDENCE = {"evidence": {"meteor-stem": 0.25}}


def remembering(request):
    """Knows the first three claims."""
    material = request.material
    if "article" in material:
        return completion({"evidence": [material["article"].removeprefix("Article: ")]})
    n = int(material["question"].strip("Claim?"))
    return completion(f"Article: ledger entry number {n} holds" if n < 3 else "Article: unrelated")


@pytest.fixture
def probe(board, model):
    board.claims(10, evidence=lambda n: [f"ledger entry number {n} holds"], contamination=EVIDENCE)
    model.reply = remembering
    return lambda *more: board.run("probe", "b", "--model", "org/M-1", "--base-url", model.url, *more)


def states(board):
    return proofboard.leaderboard("b", board.root).items()["state"].tolist()


def test_an_article_from_memory_and_then_its_evidence(board, model, probe):
    assert probe("--set", "temperature=none", "--set", "price.input=1").status == 0
    assert states(board) == ["flagged"] * 3 + ["clean"] * 7
    assert [list(request.material) for request in model.requests] == [["question"]] * 10 + [
        ["question", "article"]
    ] * 10
    assert model.requests[0].body["model"] == "org/M-1"
    assert "temperature" not in model.requests[0].body
    assert (probe().status, len(model.requests)) == (1, 20)


def test_a_dry_run_or_a_cap_asks_nothing_and_adds_no_probe(board, model, probe):
    assert "In all: 10 calls" in probe("--dry-run").out
    assert probe("--max-calls", "9").status == 3
    assert model.requests == []
    assert not (board.folder() / "probes").exists()


def test_a_probe_goes_on_where_it_stopped(board, model, probe):
    model.reply = lambda r: Response({}, 500) if r.material["question"] == "Claim 4?" else remembering(r)
    assert probe().status == 3
    assert not (board.folder() / "probes").exists()
    model.reply, model.requests = remembering, []
    assert (probe().status, len(model.requests)) == (0, 2)


def test_an_item_that_the_model_keeps_refusing_is_untested(board, model, probe):
    model.reply = lambda r: completion(None, refusal="No.") if r.material["question"] == "Claim 4?" else remembering(r)
    assert [probe().status for _ in range(3)] == [3, 3, 0]
    assert states(board)[3:6] == ["clean", "untested", "clean"]


def test_a_closed_book_answer(board, model):
    board.reports(contamination={"answer": 0.8})
    model.reply = lambda request: completion(fact(0))
    assert "9 clean, 1 flagged" in board.run("probe", "b", "--model", "m", "--base-url", model.url).err
    assert {(tuple(request.material), request.image) for request in model.requests} == {(("question",), None)}


def test_a_probe_comes_from_a_file_or_an_endpoint(board, probe):
    assert board.run("probe", "b", "--model", "m").status == 2
    assert 'Did you mean "concurrency"?' in probe("--set", "concurency=2").err


def test_evidence_is_extracted_from_gold_articles_and_credited_to_the_model(board, model):
    gold = board.claims(4, exclude=[3]) / "gold.jsonl"
    rows = [{"id": n, "label": "Refuted", "article": f"Article: fact {n}"} for n in range(4)]
    write_rows(gold, [rows[0] | {"evidence": ["by hand"]}, *rows[1:]])
    model.reply = remembering
    assert "from 2 of 2 articles" in board.run("extract", "b", "--model", "reader", "--base-url", model.url).out
    written = [json.loads(line) for line in gold.read_text().splitlines()]
    assert [row.get("evidence") for row in written] == [["by hand"], ["fact 1"], ["fact 2"], None]
    assert [row["article"] for row in written] == [row["article"] for row in rows]
    board.run("build")
    assert "evidence of 2 items was extracted from articles by the model reader" in board.page("scoring")


def test_a_placeholder_key_is_an_ordinary_word_in_a_reply(board, model, monkeypatch):
    monkeypatch.setenv("JUDGE_API_KEY", "local")
    board.reports(contamination={"answer": 0.8})
    model.reply = lambda request: completion("The local press said so.")
    board.run("probe", "b", "--model", "m", "--base-url", model.url, "--api-key-env", "JUDGE_API_KEY")
    assert "The local press" in (board.folder() / "probes" / "m.jsonl").read_text()
