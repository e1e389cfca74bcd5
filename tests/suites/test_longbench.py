"""LongBench's published figures, from its unedited files: each set's F1, and their mean in both ways."""

import json

import pytest
import yaml

SIX = ["narrativeqa", "qasper", "multifieldqa_en", "hotpotqa", "2wikimqa", "musique"]
OPTIONS = ["--task", "qa", "--set", "rank_by=token_f1", "--set", "predictions.keep_thoughts=true"]


@pytest.fixture
def data(published):
    return published / "longbench"


@pytest.fixture
def expected(data):
    return json.loads((data / "expected.json").read_text())


def test_macro_6_by_average_over(board, data, expected):
    files = [data / "llama3-8b-instruct" / f"{name}.jsonl" for name in SIX]
    board.done("import", "table", *files, "--as", "b@v1", *OPTIONS, "--set", "average_over=source")
    said = board.done("submit", *(data / system for system in expected), "--to", "b", "--team", "T")
    assert said.count('"result.json", "samsum.jsonl", "trec.jsonl", "triviaqa.jsonl", as b@v1 has no such source') == 3
    for name in ["Macro-6", *SIX]:
        entries = board.entries(*(["--slice", f"source={name}"] if name in SIX else []))
        found = {system: entries[system]["scores"]["token_f1"]["value"] for system in expected}
        assert found == pytest.approx({system: own[name] for system, own in expected.items()}, abs=1e-6)


def test_the_seven_sets_and_macro_6_as_a_suite(board, data, expected):
    for name in [*SIX, "triviaqa"]:
        first_line = ["--set", "options.extract=first-line"] if name == "triviaqa" else []
        board.done("import", "table", data / "qwen3-8b" / f"{name}.jsonl", "--as", f"{name}@v1", *OPTIONS, *first_line)
        for system in expected:
            board.done("submit", data / system / f"{name}.jsonl", "--to", name, "--name", system, "--team", "T")
    (folder := board.root / "suites/six/v1").mkdir(parents=True)
    members = [{"benchmark": f"{name}@v1", "weight": 1} for name in SIX]
    (folder / "suite.yaml").write_text(yaml.safe_dump({"format": 1, "title": "LongBench QA", "members": members}))
    for system, own in expected.items():
        figures = {"overall": own["Macro-6"]} | {f"{name}@v1": own[name] for name in SIX}
        assert board.values(system, name="six") == pytest.approx(figures, abs=1e-6)
        assert board.values(system, name="triviaqa")["token_f1"] == pytest.approx(own["triviaqa"], abs=1e-6)
