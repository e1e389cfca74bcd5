"""The qa task. Expected values come from the metrics' own libraries, or are worked out beside each case."""

import random

import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

from boards import write_rows
from proofboard.tasks.answers import overlap
from proofboard.tasks.answers.choice import chosen_letter
from proofboard.tasks.answers.extraction import Pattern, extract_answer
from proofboard.tasks.answers.number import number_match

CITIES = ["Paris", "Rome", "New York", "Oslo"]


def scored(board, pairs, items=(), **options):
    """The metrics of one entry, from (gold, answer) pairs."""
    more = [*items, *[{}] * len(pairs)]
    board.benchmark(
        [{"id": n, "question": f"Q{n}?", **more[n]} for n in range(len(pairs))],
        [{"id": n, "answer": gold} for n, (gold, _) in enumerate(pairs)],
        task="qa",
        options=options,
    )
    board.entry("e", [{"id": n, "answer": answer} for n, (_, answer) in enumerate(pairs)])
    return board.values("e")


def test_the_best_accepted_answer_counts_and_an_empty_one_scores_nothing(board):
    pairs = [(["NYC", "New York"], "the new york!"), ("Bob Russell", "Bob Dylan Jr"), ("The", ""), (7, "7")]
    assert scored(board, pairs) == pytest.approx({"exact_match": 2 / 4, "token_f1": (1 + 0.4 + 0 + 1) / 4})


@pytest.mark.parametrize(
    ("answer", "gold", "by_character", "f1"),
    [
        ("x x y", "x y y z", False, 4 / 7),
        ("x x", "x", False, 2 / 3),
        ("北京市。", "北京", True, 0.8),
        ("b", "c", False, 0),
    ],
)
def test_token_f1_is_of_bags(answer, gold, by_character, f1):
    assert overlap.token_overlap(answer, gold, by_character).f1 == pytest.approx(f1)


@pytest.mark.parametrize(("answer", "score"), [(" KITTEN ", 1), ("sitten", 5 / 6), ("sitting", 4 / 7), ("kitxxx", 0)])
def test_anls(answer, score):
    assert overlap.anls(answer, "kitten") == pytest.approx(score)


def sentences(seed, count):
    chance, words = (
        random.Random(seed),
        ["the", "a", "cat", "Dog's", "sat,", "on", "mat.", "3.5", "well-known", "(x)", "&amp;", "é"],
    )
    return [" ".join(chance.choices(words, k=chance.choice([1, 2, 3, 8, 20]))) for _ in range(count)]


def test_rouge_l_is_rouge_scores():
    scorer = RougeScorer(["rougeL"])
    for answer, gold in zip(*([text.replace("é", "e") for text in sentences(n, 200)] for n in (1, 2)), strict=True):
        assert overlap.rouge_l(answer, gold, False) == pytest.approx(scorer.score(gold, answer)["rougeL"].fmeasure)
    assert overlap.rouge_l("Привет, мир", "привет мир", False) == 1


@pytest.mark.parametrize(("count", "references"), [(1, 1), (3, 2), (12, 3), (900, 2)])
def test_bleu_and_chrf_are_sacrebleus(board, count, references):
    answers, golds = sentences(0, count), [sentences(n, count) for n in range(1, references + 1)]
    answers[1::7] = [""] * len(answers[1::7])
    found = scored(
        board, list(zip(map(list, zip(*golds, strict=True)), answers, strict=True)), metrics=["bleu", "chrf"]
    )
    bleu, chrf = sacrebleu.corpus_bleu(answers, golds), sacrebleu.corpus_chrf(answers, golds)
    assert found == pytest.approx({"bleu": bleu.score / 100, "chrf": chrf.score / 100}, abs=1e-12)
    assert f"tok:13a,smooth:exp,version:{sacrebleu.__version__}" in board.standings()["signature"]


@pytest.mark.parametrize(
    ("answer", "gold", "right"),
    [
        ("so he made $70,000.", "70000", True),
        ("**18** dollars", "18", True),
        (r"$\boxed{1{,}250}$<|im_end|>", "1,250", True),
        (r"\boxed{-\frac{1}{2}}", "-0.5", True),
        (r"12\%", "12", True),
        ("42 [1]", "42", True),
        ("an area of 25 cm^2", "25", True),
        ("答案是−３", "-3", True),
        ("pages 3-5", "5", True),
        ("-$5", "-5", True),
        ("1e3", "1000", True),
        (r"\boxed{1000} for 12 months", "1000", True),
        *[(each, "1000", True) for each in ("1 000", "10^3", r"1 \times 10^{3}", "1000 cm3")],
        *[(each, "2.5", True) for each in ("2 1/2", "2½", r"2\frac{1}{2}")],
        ("–5", "-5", True),
        *[(each, "2", False) for each in (r"\sqrt{2}", "√2", r"2\pi", "3^2")],
        ("2*3", "23", False),
        ("18, or maybe 19", "18", False),
        ("-18", "18", False),
        ("1,2", "12", False),
        ("1/0", "1", False),
        ("eighteen", "18", False),
        ("12345678901234567891", "12345678901234567890", False),
        ("9" * 5000, "9", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_number(answer, gold, right):
    assert number_match(answer, gold, "0") == right


@pytest.mark.parametrize(
    ("gold", "right", "wrong"),
    [
        ("-2", "$-2$.", "2"),
        ("3.5", r"so \boxed{3.5}", "35"),
        ("x+1", "x + 1", "x-1"),
        (r"\frac{1}{2}", r"\dfrac{1}{2}", r"\frac{12}{}"),
        ("1,000", "1000", "1.000"),
        ("The Bears", "bears!", "Lions"),
    ],
)
def test_symbols_can_be_kept(board, gold, right, wrong):
    pairs = [(gold, right), (gold, right), (gold, wrong)]
    assert scored(board, pairs, metrics="exact_match", keep_symbols=True) == pytest.approx({"exact_match": 2 / 3})


def test_chinese_punctuation_is_no_part_of_an_exact_match(board):
    assert scored(board, [("北京", "北京。"), ("北京", "南京")], by_character=True)["exact_match"] == 0.5


@pytest.mark.parametrize(("tolerance", "share"), [(0, 0), (0.1, 1 / 3), ("5%", 2 / 3)])
def test_tolerance(board, tolerance, share):
    pairs = [(100, "100.1"), (100, "95"), (100, "94.9")]
    assert scored(board, pairs, metrics="number", tolerance=tolerance) == pytest.approx({"number": share})


@pytest.mark.parametrize(
    ("answer", "letter"),
    [
        *[(each, "C") for each in ("C", "c", "(C)", "C.", "**C**", "C) New York", "new york.", "Option C", "答案是C")],
        ("The answer is (C).", "C"),
        ("Answer: C", "C"),
        *[(each, "C") for each in ('{"answer": "C"}', "['C']", "answer: c", "Final Answer\nC", "#### C", "选C")],
        ("Option A is wrong. Option C is correct.", "C"),
        ("If the answer is A, it would be French. So the answer is C.", "C"),
        ("C because A is too small.", "C"),
        ("Answer:\nC. New York", "C"),
        (r"So $\boxed{\text{C}}$", "C"),
        ("The correct answer is New York.", "C"),
        ("I would choose C because of its size.", "C"),
        ("The answer is A because it is the capital.", "A"),
        ("The answer is (C).\n\nQuestion: And then?\nFinal answer: D", "C"),
        ("The answer is (A). Wait, that is wrong. The answer is (C).", "C"),
        ("Some say the answer is (A). Final answer: C", "C"),
        *[(each, "") for each in ("", "A or C", "A, B", "The answer is (A) or (C).", "Answer: A and B", "E", "(J)")],
        *[
            (each, "")
            for each in ("A city in Europe.", "The answer is a city.", "The answer is not C.", "I do not know")
        ],
        ("A. Paris is too small.\nB. Rome is too old.", ""),
    ],
)
def test_choice(answer, letter):
    assert chosen_letter(answer, CITIES) == letter


def test_gold_may_be_a_choices_text_and_must_be_among_them(board):
    pairs = [("Rome", "B"), ("C", "New York"), ("A", "B")]
    found = scored(board, pairs, [{"choices": CITIES}] * 3, metrics=["choice", "exact_match"])
    assert found == pytest.approx({"choice": 2 / 3, "exact_match": 2 / 3})
    write_rows(board.folder() / "gold.jsonl", [{"id": n, "answer": gold} for n, gold in enumerate(["A", "B", "Bonn"])])
    assert 'gold.jsonl:3: answer: "Bonn" is no letter or text of a choice' in board.refusal()


@pytest.mark.parametrize(
    ("how", "answer"),
    [
        ("first-line", "\nParis\nQuestion: And Italy?"),
        ("boxed", r"\boxed{Rome}, no: \boxed{Paris}"),
        ({"pattern": "(?i)answer: *(.+)"}, "Rome is wrong.\nANSWER: Paris\nThanks"),
    ],
)
def test_extraction(board, how, answer):
    assert scored(board, [("Paris", answer), ("Paris", "Rome\nParis")], extract=how)["exact_match"] == 0.5


def test_a_box_may_hold_braces():
    assert extract_answer(r"\boxed{\frac{9}{32} \}}.", "boxed") == r"\frac{9}{32} \}"
    assert extract_answer(r"\boxed{\frac{9}{32", "boxed") == ""


@pytest.mark.parametrize("pattern", ["(a+)+$", "(a|aa)*c", "(.*a){20}c"])
def test_no_answer_makes_a_pattern_run_long(pattern):
    """Python's own `re` would not finish any of these."""
    assert extract_answer("a" * 200_000 + "!", Pattern(pattern=pattern)) == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"extract": {"pattern": "(?<=x)y"}}, "no lookaround"),
        ({"extract": "last number"}, 'Did you mean "last-number"?'),
        ({"metrics": ["exact"]}, 'Did you mean "exact_match"?'),
        ({"metrics": ["number"]}, '"Paris" holds no number'),
        ({"tolerance": "-1"}, "is not a tolerance"),
    ],
)
def test_a_slip_in_the_options_is_named(board, options, message):
    board.benchmark([{"id": 1, "question": "Q?"}], [{"id": 1, "answer": "Paris"}], task="qa", options=options)
    assert message in board.refusal()


def test_a_probe_needs_no_model_and_is_refused_for_choices(board, tmp_path):
    items = [{"id": n, "question": f"Q{n}?", "choices": CITIES} for n in range(3)]
    gold = [{"id": n, "answer": city} for n, city in enumerate(CITIES[:3])]
    said = ["<think>Rome?</think>Paris", "Oslo", None]
    probe = write_rows(tmp_path / "p.jsonl", [{"question": f"Q{n}?", "response": each} for n, each in enumerate(said)])
    board.benchmark(items, gold, task="qa", contamination={"answer": 0.8})
    assert "1 clean, 1 flagged, 0 mixed, 1 untested" in board.done("probe", "b", "--model", "m", "--from", probe)
    board.benchmark(items, gold, task="qa", contamination={"answer": 0.8}, options={"metrics": ["choice"]})
    assert "a guessed choice is often right" in board.refusal()


def test_items_with_one_stem_and_other_choices_are_distinct(board, tmp_path):
    rows = [
        {"question": "Which is true?", "options": choices, "answer": answer}
        for choices, answer in [(["x", "y"], "A"), (["u", "v"], "B")]
    ]
    board.done("import", "table", write_rows(tmp_path / "d.jsonl", rows), "--as", "b@v1", "--task", "qa")
    assert "conflicting" not in board.run("audit", "b").out
    said = [row | {"pred": row["answer"]} for row in reversed(rows)]
    board.done("submit", write_rows(tmp_path / "e.jsonl", said), "--to", "b", "--team", "T")
    assert board.values("e") == {"choice": 1}
    bare = write_rows(tmp_path / "bare.jsonl", [{"question": "Which is true?", "pred": "A"}] * 2)
    assert "differ in their choices" in board.refusal("check", bare, "--to", "b")
