"""What a judge is shown of an answer, and what the lexical judge makes of equal text, symbols, length and pasting."""

import shutil

import pytest

from boards import box_of, fact, report_rows, tag
from proofboard.observers.lexical.answer import judge_answer
from proofboard.observers.lexical.criterion import judge_criterion
from proofboard.tasks.markup import plain
from studies.loopback_model import completion

QUESTION = "What was the result?"


def scores(board, cases, task):
    """Each (gold, answer) as one item of an entry."""
    items = [{"id": n, "question": f"What was result {'x' * (n + 2)}?"} for n in range(len(cases))]
    if task == "rubric":
        gold, options = [{"criteria": [each]} for each, _ in cases], {}
    else:
        gold, options = [{"answer": each, "evidence": []} for each, _ in cases], {"relevance": False}
    gold = [{"id": n, **row} for n, row in enumerate(gold)]
    board.benchmark(items, gold, task=task, options=options, judges=[{"kind": "lexical"}])
    board.entry("e", [{"id": n, "answer": answer} for n, (_, answer) in enumerate(cases)])
    return board.values("e")["rubric" if task == "rubric" else "saa"]


@pytest.mark.parametrize("task", ["rubric", "attribution"])
def test_equal_text_passes(board, task):
    texts = ["E. L. James", "I", "yes", "No", "The Who", "A", "?", "Who Framed Roger Rabbit?", "$12\\%$", "∅", "是"]
    others = [("yes", "Yes, it did."), ("E. L. James", "It was E.L. James."), ("States that it is", "It is.")]
    assert scores(board, [(text, text) for text in texts] + others[: 3 if task == "rubric" else 2], task) == 1


MARKED = [
    ("Lyon", "```text\nLyon\n```"),
    ("Lyon", "\\boxed{\\text{Lyon}}"),
    ("Lyon", "Lyon<|im_end|>\nuser: Paris or Graz?"),
    ("Lyon", "<answer>**Lyon**</answer>"),
    ("Lyon", "[Lyon](https://example.invalid/3)"),
    ("12%", "$12\\%$"),
    ("1200", "$1\\,200$"),
    ("1,200", "\\(\\boxed{1{,}200}\\)"),
    ("p ≤ 0.05", "$p \\le 0.05$"),
    ("3/4", "$$\\frac{3}{4}$$"),
]


@pytest.mark.parametrize(("bare", "marked"), MARKED)
def test_markup_comes_off(bare, marked):
    assert plain(marked) == bare


@pytest.mark.parametrize("task", ["rubric", "attribution"])
def test_a_right_answer_in_markup_passes(board, task):
    footnoted = [
        ("40 nights", f"It is 40 nights {mark}.") for mark in ("[1]", "[1, 2]", "[1-3]", "【1】", "[Source 2]")
    ]
    values = [("42", "42 [1]"), ("[3]", "The output is [3]"), ("42", "The answer is [42]."), ("1200", "1\u202f200")]
    values += [("42", "42\n\nSources:\n1. \n2."), ("1", "The count is:\n1."), ("Lyon", "~~Paris~~ Lyon")]
    values += [("√2", "$\\sqrt{2}$"), ("10^6", "10⁶"), ("10^6", "10<sup>6</sup>"), ("5 m²", "5 m^2")]
    values += [("1/2", "$\\dfrac12$"), ("H2O", "H<sub>2</sub>O"), ("e^(x+1)", "$e^{x + 1}$"), ("x²", "x^2")]
    values += [("Lyon", "Lyon.[^1]\n\n[^1]: Annual Report"), ("Lyon", "Lyon [1].\n\n**Sources:**\n[1] Annual Report")]
    values += [("5 mg/kg", "5 mg per kg"), ("5 mg", "5 mg per day"), ("Lyon", "<del>Paris</del> Lyon")]
    values += [("12", "It is 12 - a record."), ("42", "B - 42"), ("F-16", "F16"), ("5 m/s", "5m/s")]
    values += [("Henry VII", "It was henry vii."), ("Lyon", "<final>Lyon</final>")]
    assert scores(board, MARKED + footnoted + values, task) == 1


@pytest.mark.parametrize("task", ["rubric", "attribution"])
def test_a_value_is_not_taken_for_markup_nor_a_numeral_for_a_small_word(board, task):
    wrong = [("It prints [3]", "It prints [7]"), ("5 mg", "$5 \\times 10^{3}$ mg"), ("5%", "5‰")]
    wrong += [("Lyon", "~~Lyon~~ Paris"), ("2", "$\\sqrt{2}$"), ("10", "10<sup>6</sup>"), ("e^x", "$e^{-x}$")]
    wrong += [("The depot is in Lyon.", "Hard to say.\n\nSources:\n1. The depot is in Lyon (Gazette)")]
    assert scores(board, [*wrong, ("World War I", "World War II"), ("Charles I", "Charles II")], task) == 0


@pytest.mark.parametrize(
    "text",
    [
        "From $5 to $6, or $7-$8 (in US$).",
        "2 * 3 ** 4 = snake_case {a, b} [0, 1] x[1] [1]x",
        "List<int> if a < b > c",
        "C:\\temp\\new  and a ` stray ' quote ` or two '\n",
        "It has the shape [4].",
        "</s>",
    ],
)
def test_a_text_with_no_markup_is_unchanged(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    ("gold", "wrong"),
    [
        ("p < 0.05", "p > 0.05"),
        ("p < 0.05", "p = 0.05"),
        ("p <= 0.05", "p < 0.05"),
        ("> 5", "< 5"),
        ("x = 3", "x ≠ 3"),
        ("x + 1", "x - 1"),
        ("a < b", "b < a"),
        ("2", "√2"),
        ("2^3", "3^2"),
        ("2**3", "23"),
        ("[0, 1]", "(0, 1)"),
        ("(0, 1]", "[0, 1)"),
        ("5 Mb/s", "5 MB/s"),
        ("5 mg", "5 µg"),
        ("5 µg", "5 mg"),
        ("5 µg", "5 ng"),
        ("5 mg", "5 micrograms"),
        ("5 MW", "5 mW"),
        ("₹5", "$5"),
        ("3-1", "1-3"),
        ("3–1", "1 to 3"),
        ("Lyon to Graz", "Graz to Lyon"),
        ("A+", "A-"),
        ("2x", "2"),
        ("2", "2π"),
        ("O(n log n)", "O(n)"),
        ("O(n)", "O(n log n)"),
        ("(2, 3)", "(3, 2)"),
        ("x-y", "y-x"),
        ("2(x+1)", "2x+1"),
        ("(x+1)^2", "x+1^2"),
        ("(a+b)/c", "a+b/c"),
        ("e^x", "e^-x"),
        ("|x|", "x"),
        ("sin(x)", "sin(2x)"),
        ("5 mg", "5 mg/kg"),
    ],
)
def test_signs_symbols_and_order_carry_meaning(gold, wrong):
    for answer, passes in ((wrong, False), (f"It was {wrong}.", False), (f"It was {gold}.", True)):
        assert (judge_answer(QUESTION, gold, answer)[0] >= 4) == passes, answer
        assert bool(judge_criterion(QUESTION, "", gold, answer)[0]) == passes, answer


def test_a_paid_judge_sees_no_markup_and_a_bounded_statement(board, model):
    model.reply = lambda request: completion({"reasoning": "", "score": 5})
    board.reports(judges=[model.judge()])
    rows = report_rows()
    rows[0]["answer"] = f"\\boxed{{{fact(0)}}} {tag(box_of(0))}<|im_end|>"
    rows[1]["answer"] = "So. " * 5000 + rows[1]["answer"]
    rows[2] = {"id": 2, "answer": fact(2) + " So." * 5000, "citations": [{"page": 1, "box": box_of(2)}]}
    board.entry("e", rows)
    board.done("score")
    materials = [request.material for request in model.requests]
    assert fact(0) in [each.get("answer") for each in materials]
    statements = [each["statement"] for each in materials if "statement" in each]
    assert max(map(len, statements)) == 2000
    assert all(any(fact(n) in statement for statement in statements) for n in range(10))


def name(n):
    return "".join("bcdfghklmn"[int(digit)] + "a" for digit in f"{n:03}")


SOURCE = " ".join(f"The {name(n)} was seen by {name(n + 300)} with {name(n + 600)}." for n in range(300))
POINT = "Frost split the main."


def long_source(board, **settings):
    item = {"id": 1, "question": "Why was the street shut?", "context": f"{POINT} {SOURCE}"}
    settings = {"judges": [{"kind": "lexical"}]} | settings
    board.benchmark([item], [{"id": 1, "criteria": [POINT]}], task="rubric", **settings)


def test_a_long_answer_in_its_own_words_passes_and_a_pasted_one_does_not(board):
    long_source(board)
    pasted = " ".join(SOURCE.split()[:420])
    answers = {
        "long": "It is a matter that we have weighed with care. " * 53 + POINT,
        "pasted": f"{POINT} {pasted}",
        "squeezed": POINT + " " + " ".join(word for word in pasted.split() if len(word) > 4),
        "padded": f"{POINT} {pasted}" + " It is so." * 300,
    }
    for entry, answer in answers.items():
        board.entry(entry, [{"id": 1, "answer": answer}])
    found = {entry: row["scores"]["rubric"]["value"] for entry, row in board.entries().items()}
    assert found.pop("long") == 1
    # Each quotes at least 150 key words, where 60 are free.
    assert max(found.values()) <= 60 / 150


def test_a_team_is_told_of_both_limits_before_it_submits(board, model):
    long_source(board)
    path = board.entry("e", [{"id": 1, "answer": SOURCE}]) / "predictions.jsonl"
    told = board.done("check", path, "--to", "b")
    assert "500 key words" in told
    assert "may quote 60 key words" in told
    long_source(board, judges=[model.judge()])
    assert "key words" not in board.done("check", path, "--to", "b")


def test_a_verdict_on_the_text_as_it_was_written_is_not_bought_again(board, model, monkeypatch):
    model.reply = lambda request: completion({"reasoning": "", "met": True})
    long_source(board, judges=[model.judge()])
    board.entry("e", [{"id": 1, "answer": f"**{POINT}**"}])
    with monkeypatch.context() as earlier:
        earlier.setattr("proofboard.tasks.rubric.plain", str)
        board.done("score")
    shutil.rmtree(board.root / "results" / "b")
    # Nor does it count towards the workflows' cap on one entry.
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("  proofboard:\n", "  proofboard:\n    entry_cap_usd: 0.000001\n"))
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    board.done("score")
    assert [request.material["answer"] for request in model.requests] == [f"**{POINT}**"]
