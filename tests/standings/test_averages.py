"""The setting `average_over`."""

import html
import json

import pytest

import proofboard


def benchmark(board, parts, tags=lambda n: {}, **settings):
    """`parts` has each item's value of the tag `set`."""
    items = [{"id": n, "question": f"Word {n}?", "tags": {"set": part, **tags(n)}} for n, part in enumerate(parts)]
    gold = [{"id": n, "answer": f"word{n}"} for n in range(len(parts))]
    board.benchmark(items, gold, **{"task": "qa", "rank_by": "exact_match", "average_over": "set", **settings})


def answers(count, right):
    return [{"id": n, "answer": f"word{n}" if n in right else "no"} for n in range(count)]


PARTS = ["small"] * 20 + ["large"] * 180


def test_scores_are_the_plain_mean_over_the_values_that_a_slice_has(board):
    benchmark(board, PARTS, lambda n: {"half": "late" if n >= 100 else "early"})
    board.entry("e", answers(200, range(10, 190)))
    assert board.values("e")["exact_match"] == pytest.approx((10 / 20 + 170 / 180) / 2)
    assert board.values("e", "--slice", "half=early")["exact_match"] == pytest.approx((10 / 20 + 1) / 2)
    assert board.values("e", "--slice", "half=late")["exact_match"] == pytest.approx(0.9)
    assert board.values("e", "--slice", "set=small")["exact_match"] == 0.5
    assert "averaged over 1 of the 2 values of set" in board.run("standings", "b", "--slice", "half=late").out


def test_pages_exports_and_the_signature_say_so(board):
    benchmark(board, PARTS)
    board.entry("e", answers(200, range(100)))
    board.done("build", "--strict")
    said = "all 200 items, averaged over the 2 values of set"
    for text in (board.page(), board.page(""), board.run("standings", "b", "--format", "latex").out):
        assert said in html.unescape(text)
    assert "|average_over:set|" in board.standings()["signature"]
    assert board.standings()["average_over"] == {"tag": "set", "values": 2, "lacking": 0}
    board.done("verify")


@pytest.mark.parametrize("value", [[], ["small", "large"]])
def test_an_item_needs_exactly_one_value(board, value):
    benchmark(board, ["small", value, "large"])
    assert "items.jsonl:2: tags.set: must have exactly one value, as scores are averaged over it" in board.refusal()


def test_an_unknown_tag_is_refused(board):
    benchmark(board, PARTS, average_over="sets")
    assert 'average_over: no item has the tag "sets"' in board.refusal()


def test_a_gap_is_over_the_values_that_both_splits_have(board):
    benchmark(board, PARTS, contamination={"answer": 1})
    board.probe("m", answers(200, range(10)))
    board.entry("e", answers(200, range(15)))
    gap = proofboard.leaderboard("b", board.root).gaps().loc["e"]
    assert (gap["flagged"], gap["clean"], gap["gap"]) == pytest.approx((1, (5 / 10 + 0) / 2, 1 - 5 / 10))


def test_a_seal_rounds_to_two_items_of_the_smallest_part(board):
    benchmark(board, PARTS)
    board.entry("e", answers(200, range(30, 140)))
    board.done("seal", "b@v1")
    # One small item moves the mean by 1/40. Among 200 equal items, the step would be 0.01.
    assert (board.standings()["rounded_to"], board.values("e")["exact_match"]) == (0.05, 0.3)


def test_a_seal_withholds_a_mean_in_which_one_item_would_show(board):
    benchmark(board, ["small"] * 2 + ["large"] * 198)
    board.entry("e", answers(200, range(1, 100)))
    board.done("seal", "b@v1")
    assert board.values("e")["exact_match"] is None


def test_a_change_between_versions_takes_each_versions_own_mean(board):
    benchmark(board, PARTS, average_over=None)
    benchmark(board, PARTS, version="v2", follows="v1")
    board.entry("e", answers(200, range(20)))
    board.done("score")
    (moved,) = json.loads((board.root / "results/b/v2/standings.json").read_text())["changes"]["movements"]
    assert (moved["before"], moved["after"], moved.get("change")) == (0.1, 0.5, None)
