"""A fault in one draft, or in one entry's score, leaves the rest of the board standing."""

import html

import pytest

from boards import claim_rows, write_rows


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


FAULTS = {
    "a key": lambda folder: append(folder / "benchmark.yaml", "titel: New\n"),
    "syntax": lambda folder: append(folder / "benchmark.yaml", "a: [\n"),
    "gold": lambda folder: append(folder / "gold.jsonl", "{\n"),
    "a probe": lambda folder: write_rows(folder / "probes" / "m.jsonl", [{"id": "none", "evidence": 5}]),
    "reported": lambda folder: (folder / "reported.yaml").write_text("figurs: []\n"),
    "its name": lambda folder: folder.rename(folder.with_name("v 2")),
}


@pytest.mark.parametrize("name", ["a", "b"], ids=["another benchmark", "the next version"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_new_draft_is_named_and_the_others_are_published(board, tmp_path, name, fault):
    board.claims()
    board.entry("e", claim_rows())
    FAULTS[fault](board.claims(name=name, version="v2"))
    assert f"benchmarks/{name}/v" in board.done("build", "--pages", "--out", out := tmp_path / "pages")
    assert "100.0" in (out / "docs/benchmarks/b/v1/index.md").read_text("utf-8")
    assert (out / "docs/benchmarks/b/latest").exists()
    assert f"The draft in <code>benchmarks/{name}/v" in html.unescape((out / "docs/index.md").read_text("utf-8"))
    assert f"benchmarks/{name}/v" in board.refusal("build", "--strict")


def test_a_name_alone_still_means_the_open_version(board):
    board.claims()
    board.entry("e", claim_rows())
    board.done("version", "open", "b")
    FAULTS["a key"](board.claims(version="v2"))
    assert "b@v1" in board.run("standings", "b").out


def test_score_goes_on_past_a_faulty_draft(board):
    board.claims()
    board.entry("e", claim_rows())
    FAULTS["a key"](board.claims(name="a"))
    outcome = board.run("score")
    assert (outcome.status, outcome.out, "titel" in outcome.err) == (1, "b@v1: 1 of 1 entry scored\n", True)


@pytest.mark.parametrize("how", ["opened", "opened by hand", "a draft with standings"])
def test_a_published_version_is_never_dropped(board, how):
    board.claims()
    folder = board.claims(name="a", **{"status": "open"} if how == "opened by hand" else {})
    if how == "opened":
        board.done("version", "open", "a")
    if how == "a draft with standings":
        board.entry("e", claim_rows(), to="a/v1")
    board.done("build")
    before = board.page("benchmarks/a/v1")
    FAULTS["syntax"](folder)
    assert "benchmarks/a/v1/benchmark.yaml" in board.refusal("build")
    assert board.page("benchmarks/a/v1") == before


ERROR = """
from pydantic import BaseModel

from proofboard.board.rows import FreeAnswer, Row
from proofboard.tasks import Grade, Share, Task


class Error(Task):
    options_type, gold_type, prediction_type, has_gold = type("Options", (BaseModel,), {}), Row, FreeAnswer, False
    metrics = [Share(name="error", title="E", meaning="E", part="error", scale=(0, 10), higher_is_better=False)]

    def grade(self, item, gold, prediction, seen):
        return Grade({"error": float(prediction.answer) if prediction else 10})

    def example(self, item):
        return {"id": item.id, "answer": "0"}
"""


def test_an_entry_outside_a_metrics_scale_is_not_ranked(board):
    items = [{"id": n, "question": f"Q{n}?", "tags": {"part": "first" if n < 2 else "rest"}} for n in range(10)]
    (board.benchmark(items, [], task="./scorer.py:Error") / "gold.jsonl").unlink()
    (board.folder() / "scorer.py").write_text(ERROR)
    errors = {"near": [1, 2] * 5, "wild": [500] * 10, "under": [-1] * 10, "uneven": [20, 20] + [0] * 8}
    for entry, own in errors.items():
        board.entry(entry, [{"id": n, "answer": str(error)} for n, error in enumerate(own)])
    board.done("build")

    def errors_of(*arguments):
        entries = board.entries(*arguments).items()
        return {key: (entry["scores"] or {}).get("error", {}).get("value") for key, entry in entries}

    assert errors_of() == {"near": 1.5, "uneven": 4, "wild": None, "under": None}
    assert errors_of("--slice", "part=first") == {"near": 1.5, "uneven": None, "wild": None, "under": None}
    assert "must lie between 0 and 10" in html.unescape(board.page())
