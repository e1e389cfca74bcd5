import html
import json
import random

import pytest
from scipy.stats import pearsonr
from sklearn.metrics import cohen_kappa_score

import proofboard
from boards import Board, box_of, fact, report_rows, tag, write_rows
from conftest import SHARED, require
from model_server import fair
from proofboard.standings.relations import kinship
from studies.loopback_model import completion

CRITERIA = ["alpha", "beta", "gamma"]


def panel(request):
    """ "strict" fails the criterion gamma, and "lenient" passes everything."""
    verdict = json.loads(fair(request).body["choices"][0]["message"]["content"])
    if request.body["model"] == "strict":
        verdict["met"] &= request.material["criterion"] != "gamma"
    return completion(verdict | ({"met": True} if request.body["model"] == "lenient" else {}), request.body["model"])


@pytest.fixture
def rubric(board, model):
    """Makes a board of 30 items under some judges, and returns what each entry's answers truly hold."""

    def make(*judges, entries=4):
        items = [{"id": n, "question": f"Q{n}?", "tags": {"length": "long" if n < 10 else "short"}} for n in range(30)]
        gold = [{"id": n, "criteria": CRITERIA} for n in range(30)]
        board.benchmark(items, gold, task="rubric", judges=[model.judge(model=name) for name in judges])
        dice = random.Random(1)
        held = {f"e{e}": [[dice.random() < 0.2 * (e + 1) for _ in CRITERIA] for _ in range(30)] for e in range(entries)}
        for entry, rows in held.items():
            board.entry(entry, [{"id": n, "answer": answer(met)} for n, met in enumerate(rows)])
        model.reply = panel
        assert board.run("score").status == 0
        return held

    return make


def answer(met):
    return "It has " + " ".join(word for word, there in zip(CRITERIA, met, strict=True) if there)


def labels(tmp_path, held):
    rows = [{"entry": e, "id": n, "met": list(map(int, met))} for e, rows in held.items() for n, met in enumerate(rows)]
    return write_rows(tmp_path / "ours.jsonl", rows)


def flat(held, change=lambda met: met, items=30):
    return [value for rows in held.values() for met in rows[:items] for value in change(met)]


def strictly(met):
    return [*met[:2], False]


def test_figures_agree_with_scikit_learn_and_scipy(board, rubric, tmp_path):
    held = rubric("strict")
    found = json.loads(board.run("agreement", "b", labels(tmp_path, held), "--format", "json").out)
    assert found["kappa"] == pytest.approx(cohen_kappa_score(flat(held), flat(held, strictly)))
    assert found["kappa_low"] < found["kappa"] < found["kappa_high"]
    assert found["bias"] == pytest.approx((sum(flat(held, strictly)) - sum(flat(held))) / 360)
    means = [[sum(flat({e: rows}, change)) for e, rows in held.items()] for change in (list, strictly)]
    assert found["pearson"] == pytest.approx(pearsonr(*means).statistic)
    [long] = [each for each in found["slices"] if each["slice"] == {"length": "long"}]
    assert long["kappa"] == pytest.approx(cohen_kappa_score(flat(held, items=10), flat(held, strictly, 10)))


def test_kept_labels_are_on_the_site_until_the_answers_change(board, rubric, tmp_path):
    held = rubric("fair", entries=2)
    path = labels(tmp_path, held | {"elsewhere": held["e0"]})
    assert board.run("agreement", "b", path, "--by", "a test's dice").status == 0
    board.run("build")
    assert "Labels by <b>a test's dice</b>, on 2 entries" in board.page("benchmarks/b/v1/judges")
    board.entry("e0", [{"id": n, "answer": answer(met)} for n, met in enumerate(held["e1"][::-1])])
    board.run("score")
    assert json.loads(board.run("agreement", "b", path, "--format", "json").out)["kappa"] == 1
    board.run("build")
    assert "a test's dice</b>, on 1 entry" in board.page("benchmarks/b/v1/judges")


def test_bad_labels_are_refused_and_kept_ones_are_not_overwritten(board, rubric, tmp_path):
    held = rubric("fair", entries=2)
    board.run("agreement", "b", labels(tmp_path, held))
    before = board.files()
    assert "--replace" in board.refusal("agreement", "b", labels(tmp_path, {"e0": held["e1"]}))
    assert ":1: met: has 2 labels, and the item needs 3" in board.refusal(
        "agreement", "b", labels(tmp_path, {"e0": [[1, 0]]})
    )
    assert "names no scored entry" in board.refusal("agreement", "b", labels(tmp_path, {"x": held["e0"]}))
    assert board.files() == before


def test_a_panel_its_judges_alone_and_their_agreement(board, rubric, tmp_path):
    held = rubric("fair", "strict", "lenient", entries=2)
    alone = [sum(flat({"e1": held["e1"]}, change)) / 90 for change in (list, strictly, lambda met: [1, 1, 1])]
    assert board.values("e1")["rubric"] == pytest.approx(sum(alone) / 3)
    assert [
        board.values("e1", "--under", f"{name} alone")["rubric"] for name in ("fair", "strict", "lenient")
    ] == pytest.approx(alone)
    found = json.loads(board.run("agreement", "b", labels(tmp_path, held), "--format", "json").out)
    assert {each["judge"]: each["kappa"] for each in found["judges"]} == pytest.approx(
        {"panel": 1, "fair": 1, "strict": (kappa := cohen_kappa_score(flat(held), flat(held, strictly))), "lenient": 0}
    )
    board.run("build")
    page = html.unescape(board.page("benchmarks/b/v1/judges"))
    assert f"<td>{kappa:.2f}</td>" in page.partition("fair and strict")[2].partition("</tr>")[0]
    assert "strict alone" in page


def test_a_panels_saa_is_the_mean_of_its_judges_own(board, model):
    board.reports(judges=[{"kind": "lexical"}, model.judge()])
    board.entry("e", report_rows())
    model.reply = lambda r: completion({"reasoning": "", "score": 0 if "boiler" in r.material["question"] else 5})
    board.run("score")
    found = [board.values("e", *more)["saa"] for more in ([], ["--under", "lexical alone"], ["--under", "judge alone"])]
    assert found == pytest.approx([0.95, 1, 0.9])


def test_the_site_says_when_the_leader_depends_on_a_threshold(board, model):
    board.reports(judges=[model.judge(model="qwen3-32b")], options={"relevance": False})
    board.entry("loose", report_rows(lambda n: tag([80, box_of(n)[1], 452, box_of(n)[3]])), base_model="Qwen/Qwen3-32B")
    board.entry("tight", report_rows(lambda n: tag(box_of(n)) if n else ""), base_model="Qwen2.5-7B")
    board.entry("other", [{"id": n, "answer": fact(n)} for n in range(10)], base_model="llama-3")
    board.run("score")
    assert [board.values("loose", *more)["saa"] for more in ([], ["--under", "IoU >= 0.7"])] == [1, 0]
    leaderboard = proofboard.leaderboard("b", board.root)
    assert [kinship(entry, {"qwen3-32b": "qwen3-32b"}) for entry in leaderboard.entries] == [
        ["same model as the judge qwen3-32b"],
        [],
        ["same family as the judge qwen3-32b"],
    ]
    board.run("build")
    assert "another entry has it with IoU ≥ 0.7." in html.unescape(board.page())
    assert "<mark>same model as the judge qwen3-32b</mark>" in board.page()


@pytest.fixture
def realsumm(tmp_path):
    data = SHARED / "realsumm"
    require(data.is_dir(), "REALSumm, in ../shared/data")

    def rows(name):
        return [json.loads(line) for line in (data / name).read_text("utf-8").splitlines()]

    def make(judge, pattern):
        board = Board(tmp_path / "board")
        board.benchmark(rows("items.jsonl"), rows("gold.jsonl"), task="rubric", judges=[judge])
        for path in (data / "predictions").glob(pattern):
            board.entry(path.stem, rows(path))
        return board

    return data, rows, make


@pytest.mark.slow
def test_a_judge_that_replays_the_annotators_gives_the_published_score(realsumm, model):
    _, rows, make = realsumm
    answers = {row["id"]: row["answer"].strip() for row in rows("predictions/abs-bart.jsonl")}
    criteria = {row["id"]: row["criteria"] for row in rows("gold.jsonl")}
    verdicts = {
        (answers[row["id"]], " ".join(criterion["text"].split())): bool(met)
        for row in rows("human-labels.jsonl")
        if row["entry"] == "abs-bart"
        for criterion, met in zip(criteria[row["id"]], row["met"], strict=True)
    }
    model.reply = lambda request: completion(
        {"reasoning": "", "met": verdicts[request.material["answer"], " ".join(request.material["criterion"].split())]}
    )
    board = make(model.judge(), "abs-bart.jsonl")
    assert board.run("score").status == 0
    assert board.values("abs-bart")["rubric"] == pytest.approx(0.483495, abs=5e-7)


@pytest.mark.slow
def test_the_lexical_judge_against_the_annotators(realsumm):
    data, _, make = realsumm
    outcome = make({"kind": "lexical"}, "*.jsonl").run(
        "agreement", "b", data / "human-labels.jsonl", "--format", "json"
    )
    found = json.loads(outcome.out)
    assert (found["entries"], found["decisions"]) == (25, 26_400)
    assert found["kappa"] >= 0.48
    assert found["pearson"] >= 0.93
