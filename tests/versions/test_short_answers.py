"""Versions of `qa`, of passage evidence, and of a board's own scorer."""

import re

import pytest

from boards import write_rows
from short_answers import KINDS, items_of, passage, scorer, short_answers, short_rows, weight, with_scorer

HEADLINE = {"qa": "exact_match", "passages": "saa"}
CORRECTED = {"qa": (f'"{weight(2)}"', '"124 grams"'), "passages": (passage(7, 1), passage(7, 2))}


def ok(board, *commands):
    for command in commands:
        outcome = board.run(*command.split())
        assert outcome.status == 0, outcome.err
    return outcome


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def close(board, kind, **settings):
    """Its entry has 5 wrong answers, and 3 wrong passages besides."""
    short_answers(board, kind, **settings)
    ok(board, "version open b")
    board.entry("a", short_rows(kind, wrong=range(5), miscited=range(5, 8)))
    ok(board, "score", "version close b")


@pytest.mark.parametrize(("kind", "right"), [("qa", 15), ("passages", 12)])
def test_a_correction_moves_a_carried_entry_and_leaves_the_closed_version(board, kind, right):
    close(board, kind)
    ok(board, "version new b@v2 --from v1")
    edit(board.folder(version="v2") / "gold.jsonl", *CORRECTED[kind])
    ok(board, "version open b@v2", "score", "version close b@v2")
    assert board.entries(name="b@v2")["a"]["carried_from"] == "v1"
    assert [board.values("a", name=name)[HEADLINE[kind]] for name in ("b@v1", "b@v2")] == [right / 20, (right + 1) / 20]
    assert re.findall(r"(b@v\d): passed\. Numbers: \d+ recomputed\.", ok(board, "verify").out) == ["b@v1", "b@v2"]


@pytest.mark.parametrize(
    ("kind", "more", "old", "new"),
    [
        ("qa", {"choices": [weight(0), "9 grams"]}, f'"{weight(0)}", "9 grams"', f'"9 grams", "{weight(0)}"'),
        ("qa", {"context": "It is in the ledger."}, "ledger", "diary"),
        ("passages", {}, "ledger", "diary"),
        ("passages", {}, passage(0, 1), "renamed"),
    ],
    ids=["the order of choices", "a context", "a passage's text", "a passage's id"],
)
def test_an_answer_is_not_carried_to_an_item_that_is_posed_otherwise(board, kind, more, old, new):
    first, *rest = items_of(kind)
    close(board, kind, items=[first | more, *rest])
    ok(board, "version new b@v2 --from v1")
    assert list(board.entries(name="b@v2")) == ["a"]
    edit(board.folder(version="v2") / "items.jsonl", old, new)
    assert board.entries(name="b@v2") == {}
    ok(board, "build")
    assert "answers only some of v2 19 " in " ".join(
        re.sub("<[^>]+>", " ", board.page("benchmarks/b/v2/changes")).split()
    )


@pytest.mark.parametrize(
    ("kind", "name", "old", "new", "numbers"),
    [
        ("qa", "benchmarks/b/v1/gold.jsonl", "180 t", "181 t", "exact_match, value: published 0.75, recomputed 0.7"),
        ("qa", "submissions/b/v1/a/predictions.jsonl", "180 t", "181 t", "published 0.75, recomputed 0.7"),
        ("passages", "benchmarks/b/v1/gold.jsonl", "mixer-a", "mixer-b", "saa, value: published 0.6, recomputed 0.55"),
        ("passages", "submissions/b/v1/a/predictions.jsonl", "mixer-a", "mixer-b", "published 0.6, recomputed 0.55"),
        ("passages", "benchmarks/b/v1/items.jsonl", "ledger", "lodger", ""),
    ],
)
def test_verify_finds_one_changed_byte(board, kind, name, old, new, numbers):
    close(board, kind)
    ok(board, "verify")
    edit(board.root / name, old, new)
    message = board.refusal("verify")
    assert f"{name}: has changed" in message and numbers in message, message


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"ignore_extra": True}),
        ({"map": {"answer": "pred"}}, {"map": {"answer": "other"}}),
        ({"match": "line"}, {}),
    ],
)
def test_how_predictions_are_read_is_frozen(board, kind, before, after):
    path = short_answers(board, kind) / "benchmark.yaml"
    path.write_text(f"{path.read_text()}predictions: {before}\n")
    ok(board, "version open b", "check")
    edit(path, f"predictions: {before}", f"predictions: {after}")
    for command in ("check", "score"):
        assert re.search(r"predictions: was .*, and b@v1 is open", board.refusal(command))


def test_a_changed_scorer_is_refused_before_it_runs(board, tmp_path):
    folder = with_scorer(board)
    board.entry("a", short_rows("qa"))
    ok(board, "version open b", "score", "verify")
    (folder / "scorer.py").write_text(scorer(tmp_path / "ran"))
    for command in ("check", "score", "build"):
        assert "scorer.py: has changed, and b@v1 is open" in board.refusal(command)
    assert not (tmp_path / "ran").exists()
    assert "scorer.py: has changed" in board.refusal("verify")


def test_a_new_version_has_its_own_copy_of_the_scorer(board):
    with_scorer(board)
    board.entry("a", short_rows("qa", wrong=range(5)))
    ok(board, "version open b", "score", "version close b", "version new b@v2 --from v1")
    assert board.values("a", name="b@v2") == {"same_number": 1}
    signature = board.standings(name="b@v2")["signature"]
    edit(board.folder(version="v2") / "scorer.py", "return ", "return 0.5 if answer else ")
    assert [board.values("a", name=name)["same_number"] for name in ("b@v1", "b@v2")] == [1, 0.5]
    assert board.standings(name="b@v2")["signature"] != signature
    ok(board, "verify b@v1")


@pytest.mark.parametrize("name", ["b@v2", "c@v1"])
def test_an_import_like_a_version_brings_its_scorer(board, tmp_path, name):
    with_scorer(board)
    table = write_rows(tmp_path / "t.jsonl", [item | {"answer": weight(item["id"])} for item in items_of("qa")])
    outcome = board.run("import", "table", table, "--as", name, "--like", "b@v1")
    assert outcome.status == 0, outcome.err
    assert (board.folder(*name.split("@")) / "scorer.py").read_text() == scorer()
    board.entry("a", [{"id": 0, "answer": "9"}, *short_rows("qa", wrong=range(5))[1:]], to=name.replace("@", "/"))
    assert board.values("a", name=name) == {"same_number": 19 / 20}
