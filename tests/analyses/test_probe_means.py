"""A probe's mean score, side by side on the versions that share the probe."""

import json
from html import unescape

import pytest
from scipy.stats import binomtest

from boards import write_rows


def version(board, known, name="b", number="v1", model="Llama-3", folder="probes", **settings):
    """A hundred items, of which the probe knows so many, and is not tested on the last."""
    items = [{"id": n, "question": f"{name} {number} {n}?"} for n in range(101)]
    gold = [{"id": n, "answer": f"{name}{number}{n}"} for n in range(101)]
    place = board.benchmark(items, gold, name, number, task="qa", contamination={"answer": 0.8}, **settings)
    rows = [row if row["id"] < known else row | {"answer": "no"} for row in gold[:100]]
    write_rows(place / folder / f"{model}.jsonl", rows)


def means(board):
    outcome = board.run("contamination", "--format", "json")
    assert outcome.status == 0, outcome.err
    return {each["benchmark"]: each for each in json.loads(outcome.out)["means"]}


def page(board, reference):
    return unescape(board.page(f"benchmarks/{reference}/contamination"))


def test_a_fresher_version_is_shown_to_be_cleaner(board):
    version(board, 61, folder="advisory-probes")
    version(board, 21, number="v2", model="llama-3", follows="v1")
    version(board, 27, name="c")
    version(board, 90, name="d", model="other")
    found, exact = means(board), binomtest(21, 100).proportion_ci()
    assert {key: each["mean"]["value"] for key, each in found.items()} == {
        "b@v1": 0.61,
        "b@v2": 0.21,
        "c@v1": 0.27,
        "d@v1": 0.9,
    }
    assert list(found["b@v2"]["mean"].values()) == pytest.approx([0.21, exact.low, exact.high])
    assert found["b@v2"]["items"] == 100 and found["b@v2"]["echo"] == 0
    board.done("build")
    assert (
        "These items are cleaner than those of Test (v1). The probe llama-3 scores 21.0 here, and 61.0 there."
        in page(board, "b/v2")
    )
    assert "are less clean than those of Test (v2)" in page(board, "b/v1")
    assert "not clearly cleaner" in page(board, "c/v1")
    assert "Are other versions cleaner?" not in page(board, "d/v1") and "90.0" not in page(board, "b/v2")


def test_means_by_different_metrics_are_not_compared(board):
    version(board, 21)
    version(board, 61, name="c", options={"metrics": "token_f1"})
    assert {key: each["by"] for key, each in means(board).items()} == {"b@v1": "exact_match", "c@v1": "token_f1"}
    board.done("build")
    assert "cleaner" not in page(board, "b/v1")


def test_a_sealed_mean_is_rounded(board):
    version(board, 21)
    board.done("seal", "b@v1")
    own = means(board)["b@v1"]
    assert own["mean"]["value"] == 0.22 and own["echo"] is None
