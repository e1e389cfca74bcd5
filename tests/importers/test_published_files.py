"""Benchmarks and systems' output as their authors saved them, against the official scorers' figures."""

import html
import json
import shlex
from pathlib import Path

import pytest

from boards import write_rows


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def near(values):
    return pytest.approx(values, abs=2e-6)


def rows(board, name):
    return [json.loads(line) for line in (board.folder() / f"{name}.jsonl").read_text("utf-8").splitlines()]


def imported(board, *arguments, task="qa"):
    return board.done("import", "table", *arguments, "--as", "b@v1", "--task", task)


def submitted(board, *arguments):
    return board.done("submit", *arguments, "--to", "b", "--team", "T")


def test_hotpotqa(board, published):
    folder = published / "hotpotqa"
    board.done("import", "hotpotqa", folder / "sampled_gold_data.json", "--as", "b@v1")
    assert "--ignore-extra" in board.refusal("submit", folder / "pred3.json", "--to", "b", "--team", "T")
    submitted(board, *(folder / name for name in expected(folder)), "--ignore-extra")
    for name, figures in expected(folder).items():
        entry, by_type = name.removesuffix(".json"), figures.pop("saa_by_type")
        assert {metric: board.values(entry)[metric] for metric in figures} == near(figures)
        for kind, geometry in [("bridge", "forward-chain"), ("comparison", "comparison")]:
            assert board.values(entry, "--slice", f"geometry={geometry}")["saa"] == near(by_type[kind])
    board.done("build", "--strict")


def test_nq_open(board, published):
    folder = published / "nq-open"
    imported(board, folder / "NQ_DPR.jsonl")
    submitted(board, *(folder / name for name in expected(folder)))
    for name, figures in expected(folder).items():
        assert board.values(name.removesuffix(".jsonl")) == near(figures)
    few = folder / "NQ301_text-davinci-003_zeroshot.jsonl"
    assert "has rows for 301 of 3,610 items" in board.refusal("check", few, "--to", "b")


def test_mmlu_pro(board, published):
    folder = published / "mmlu-pro"
    imported(board, folder / "Meta-Llama-3-70B.json")
    assert "--map answer=pred" in board.refusal("check", folder / "Llama-2-7b-hf.json", "--to", "b")
    for name, figures in expected(folder).items():
        raw = "model_outputs" if name.startswith("gemini") else "generated_text"
        submitted(board, folder / name, "--map", "answer=pred", "--name", f"pred-{name[:4]}")
        submitted(board, folder / name, "--map", f"answer={raw}", "--name", f"raw-{name[:4]}")
        assert board.values(f"pred-{name[:4]}") == near({"choice": figures["choice"]})
        theirs = figures["authors_extraction_from_raw_text"]
        assert board.values(f"raw-{name[:4]}")["choice"] == pytest.approx(theirs, abs=0.015)
    assert board.run("audit", "b").status == 0


@pytest.mark.parametrize("options", [[], ["--extract-gold", "#### (.+)"], ["--extract-gold", "last-number"]])
def test_gsm8k(board, published, options):
    folder = published / "gsm8k"
    imported(board, folder / "test.jsonl", *options)
    for name, figures in expected(folder).items():
        submitted(board, folder / "example_model_solutions.jsonl", "--name", name, "--map", f"answer={name}.solution")
        assert board.values(name) == near(figures)


@pytest.mark.parametrize(("references", "key"), [("A", "reference A"), ("AB", "references A and B")])
def test_wmt22(board, published, references, key):
    folder, stem = published / "wmt22", "generaltest2022.de-en"
    imported(board, folder / f"{stem}.src.de", *(folder / f"{stem}.ref.{each}.en" for each in references))
    submitted(board, *folder.glob("*.hyp.*"))
    for name, figures in expected(folder).items():
        assert board.values(f"{stem}.hyp.{name}") == near(figures[key])


def test_reflexion(board, published):
    folder = published / "reflexion"
    imported(board, folder / "items.jsonl")
    assert "68 clean, 32 flagged" in board.done("probe", "b", "--model", "m", "--from", folder / "closed.jsonl")
    submitted(board, *(folder / f"{name}.jsonl" for name in ("closed", "search", "oracle")))
    for entry, right, right_if_clean in [("closed", 32, 0), ("search", 34, 16), ("oracle", 61, 30)]:
        assert board.values(entry, "--split", "all")["exact_match"] == near(right / 100)
        assert board.values(entry, "--split", "clean")["exact_match"] == near(right_if_clean / 68)


def test_longbench_has_no_ids_or_questions(board, published):
    folder = published / "longbench" / "llama2-7b-chat-4k"
    imported(board, folder / "qasper.jsonl")
    submitted(board, folder / "qasper.jsonl")
    theirs = json.loads((folder / "result.json").read_text())["qasper"]
    assert 100 * board.values("qasper")["token_f1"] == pytest.approx(theirs, abs=0.005)


def test_mmlongbench_doc(board, published):
    folder = published / "mmlongbench-doc"
    options = ["--map", "evidence.page=evidence_pages", "--set", "options.answer_metric=anls", "--skip-bad-rows"]
    options += ["--documents", folder / "documents", "--some-documents"]
    assert imported(board, folder / "samples.json", *options, task="attribution").count("Skipped") == 3
    gold = rows(board, "gold")
    assert (len(gold), sum(not row["evidence"] for row in gold)) == (1079, 228)
    board.done("build", "--strict")
    source = json.loads((folder / "samples.json").read_text())
    here = [row for row in source if (folder / "documents" / row["doc_id"]).exists()]
    pages = {(row["doc_id"], page) for row in here for page in json.loads(row["evidence_pages"]) if page}
    assert len(list((board.root / "_site").rglob("*.webp"))) == len(pages)


def test_sciegqa(board, published):
    folder = published / "sciegqa"
    options = ["--map", "evidence.page=evidence_page", "--map", "evidence.box=rel_bbox", "--judge", "lexical"]
    options += ["--documents", folder / "images", "--set", "options.relevance=false"]
    imported(board, folder / "SciEGQA-Bench.jsonl", *options, task="attribution")
    assert sorted(row["evidence"][0]["page"] for row in rows(board, "gold")) == [4, 26, 26]
    assert "3 of 3 checked, and 0 over nothing" in board.run("audit", "b").out
    board.done("build", "--strict")
    assert len(list((board.root / "_site").rglob("*.webp"))) == 2


def test_citevqa(board, published):
    folder = published / "citevqa"
    judge = ["--judge-model", "m", "--judge-url", "http://127.0.0.1:1/v1"]
    source = [folder / "CiteVQA-14-rows.json", "--without-pdfs", "--reported", folder / "reported.yaml"]
    board.done("import", "citevqa", *source, "--as", "b@v1", *judge)
    boxes = [box for row in rows(board, "gold") for box in row["evidence"]]
    assert (len(boxes), sum(box.get("crucial", True) for box in boxes)) == (37, 22)
    assert {"page": 10, "box": [84, 224, 927, 469]} in [{key: box[key] for key in ("page", "box")} for box in boxes]
    board.done("build", "--strict")
    assert "Gemini-3.1-Pro-Preview" in html.unescape(board.page())


def test_claimreview_as_the_manual_shows_it(board, published, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/maintainers/importing.md").read_text("utf-8").replace("\\\n", "")
    command = next(line for line in manual.splitlines() if line.startswith("proofboard import table claim_review"))
    monkeypatch.chdir(published / "claimreview")
    board.done(*shlex.split(command)[1:])
    items = (board.folder("claimreview", "2025q4") / "items.jsonl").read_text("utf-8")
    assert "&amp;" not in items and "&quot;" not in items
    claims = json.loads((published / "claimreview" / "claim_review_2025q4.json").read_text("utf-8"))
    always = write_rows(tmp_path / "always.jsonl", [row | {"prediction": "REFUTED"} for row in claims])
    board.done("submit", always, "--to", "claimreview", "--team", "T")
    assert board.values("always", name="claimreview")["macro_f1"] == near(0.268082)
