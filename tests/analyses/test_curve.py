"""The curve of answers against the quality of their evidence."""

import json
import re
import string
from html import unescape

import pytest
from scipy.stats import binomtest

from boards import PARTS, box_of, fact, tag


def curves(board):
    board.done("build")
    return json.loads((board.root / "results/b/v1/standings.json").read_text()).get("curves")


def values(curve):
    return [score and score["value"] for score in curve["scores"]]


def passages(board, count):
    items = [{"id": n, "question": f"{n}?", "context": list("abcdef")} for n in range(count)]
    gold = [{"id": n, "answer": "y", "evidence": [{"passage": p} for p in "12345"] if n else []} for n in range(count)]
    board.benchmark(items, gold, task="attribution", options={"answer_metric": "exact_match"})


def test_each_answer_falls_in_its_bin(board):
    # Item 0 is unanswerable, and the last has no answer. Neither is on the curve.
    given = [
        ("y", ""),
        ("y", ""),
        ("n", ""),
        ("n", "6"),
        ("n", "1"),
        ("y", "123"),
        ("n", "123"),
        ("y", "1234"),
        ("y", "12345"),
        ("", ""),
    ]
    passages(board, len(given))
    board.entry(
        "e",
        [{"id": n, "answer": a, "citations": [{"passage": p} for p in cited]} for n, (a, cited) in enumerate(given)],
    )
    curve = curves(board)["entries"]["e"]
    assert curve["answers"] == [2, 1, 1, 0, 2, 2]
    assert values(curve) == [0.5, 0, 0, None, 0.5, 1]
    assert "These answers do not settle it." in unescape(board.page("benchmarks/b/v1/charts"))


def test_a_bin_with_a_stray_answer_does_not_hide_a_rise(board):
    given = [("y", ""), ("y", "6"), *[("n", "12")] * 10, *[("y", "1234")] * 10]
    passages(board, len(given))
    board.entry(
        "e",
        [{"id": n, "answer": a, "citations": [{"passage": p} for p in cited]} for n, (a, cited) in enumerate(given)],
    )
    assert curves(board)["rise"]["difference"]["value"] == 1
    assert "Better evidence goes with better answers." in unescape(board.page("benchmarks/b/v1/charts"))
    assert "80–100 (10 answers), and 0.0 where it scores 40–60" in unescape(board.page("benchmarks/b/v1/charts"))


def test_the_rise_is_within_entries_where_the_pooled_line_falls(board):
    passages(board, 101)
    # Right and all answers with poor evidence, and then with good: 80% and 100%, against 0% and 30%.
    for name, counts in {"lucky": (64, 80, 20, 20), "careful": (0, 10, 27, 90)}.items():
        rows = [
            {"answer": "yn"[n >= right], "citations": [{"passage": p} for p in cited]}
            for right, count, cited in ((*counts[:2], "6"), (*counts[2:], "12345"))
            for n in range(count)
        ]
        board.entry(name, [row | {"id": n} for n, row in enumerate(rows, 1)])
    found = curves(board)
    assert values(found["pooled"])[1::4] == pytest.approx([64 / 90, 47 / 110])
    # Mantel and Haenszel's weights are 80 * 20 / 100 and 10 * 90 / 100.
    assert found["rise"]["difference"]["value"] == pytest.approx((16 * 0.2 + 9 * 0.3) / 25)
    assert "The line of all entries has 42.7 and 71.1" in unescape(board.page("benchmarks/b/v1/charts"))


def test_an_item_is_one_draw_however_many_entries_answer_it(board):
    passages(board, 41)
    rows = [{"id": n, "answer": "yn"[n > 30], "citations": [{"passage": p} for p in "12345"]} for n in range(41)]
    for name in "abc":
        board.entry(name, rows)
    pooled, exact = curves(board)["pooled"], binomtest(30, 40).proportion_ci()
    assert pooled["answers"][5] == 120 and curves(board)["rise"] is None
    assert list(pooled["scores"][5].values()) == pytest.approx([0.75, exact.low, exact.high])


def test_relevance_counts_where_it_is_above_recall_and_a_seal_hides_the_curve(board, model):
    board.reports(judges=[model.judge()])
    board.entry("e", [{"id": n, "answer": f"{fact(n)} {tag(box_of(n), page=2)}"} for n in range(len(PARTS))])
    board.done("score")
    assert board.values("e")["recall"] == 0 and curves(board)["pooled"]["answers"] == [0, 0, 0, 0, 0, 10]
    board.done("seal", "b@v1")
    assert curves(board) is None


def test_the_curve_shows_on_hotpotqa(board, published):
    data = published / "hotpotqa"
    board.done(
        "import",
        "hotpotqa",
        data / "sampled_gold_data.json",
        "--as",
        "b@v1",
        "--set",
        "options.answer_metric=exact_match",
    )
    systems = ["hotpotqaplayer", "model_9", "pred3", "remove_all_linear"]
    board.done("submit", *(data / f"{name}.json" for name in systems), "--to", "b", "--team", "T", "--ignore-extra")

    def words(text):
        return re.sub(r"\b(a|an|the)\b", " ", "".join(c for c in text.lower() if c not in string.punctuation)).split()

    right = [[] for _ in range(6)]
    for name in systems:
        system = json.loads((data / f"{name}.json").read_text(encoding="utf-8"))
        for row in json.loads((data / "sampled_gold_data.json").read_text(encoding="utf-8")):
            gold, cited = (
                {tuple(each) for each in facts} for facts in (row["supporting_facts"], system["sp"].get(row["_id"], []))
            )
            if (answer := system["answer"].get(row["_id"], "")) or cited:
                point = 1 + min(5 * len(gold & cited) // len(gold), 4) if cited else 0
                right[point].append(words(answer) == words(row["answer"]))
    pooled = curves(board)["pooled"]
    assert pooled["answers"] == list(map(len, right))
    assert values(pooled) == [pytest.approx(sum(each) / len(each)) if each else None for each in right]
    best, worst = (f"{100 * sum(right[at]) / len(right[at]):.1f}" for at in (5, 1))
    assert f"The line of all entries has {best} and {worst}" in unescape(board.page("benchmarks/b/v1/charts"))
