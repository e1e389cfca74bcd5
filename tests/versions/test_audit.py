"""Each defect is planted in a sound benchmark."""

import html
import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from boards import HOSTILE, LABELS, PARTS, box_of, claim_rows, report_rows, write_rows
from model_server import fair
from proofboard.board.rows import Prediction, Row
from proofboard.files.canonical import file_digest
from proofboard.files.fields import Strict, Text
from proofboard.stats.sample import Sample
from proofboard.tasks import Grade, MacroF1, Share, Task, registry
from proofboard.versions.audit import power
from proofboard.versions.audit.duplicates import near_pairs
from proofboard.versions.init import SAMPLES
from studies.loopback_model import Response, completion

ROOT = Path(__file__).resolve().parents[2]
MARGIN = [800, 900, 950, 980]
EVIDENCE = {"evidence": {"meteor-stem": 0.25}}


@pytest.fixture(autouse=True)
def own_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "keys"))
    monkeypatch.setenv("PROOFBOARD_CACHE", str(tmp_path / "cache"))
    for name in ("CI", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)


def audited(board, *options, name="b"):
    outcome = board.run("audit", name, "--format", "json", *options)
    found = json.loads(outcome.out, parse_constant=lambda constant: 1 / 0)
    assert outcome.status == (1 if found["defects"] else 3 if found["failures"] else 0)
    return found


def listed(found, kind="defects"):
    return [(each["check"], *each["about"]) for each in found[kind]]


def advice(found, check):
    return " ".join(each["message"] for each in found["advice"] if each["check"] == check)


def place(finding):
    return Path(finding["file"]).name, finding["line"], finding["field"]


def scores(found, metric, part="value"):
    return {each["entry"]: (each["scores"].get(metric) or {}).get(part) for each in found["gaming"]["entries"]}


def change(board, name, changes):
    path = board.folder() / f"{name}.jsonl"
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    write_rows(path, [row | changes.get(row["id"], {}) for row in rows])


def ask(board, questions):
    change(board, "items", {key: {"question": question} for key, question in questions.items()})


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.slow
def test_the_samples_pass(board, name):
    shutil.copytree(ROOT / "benchmarks" / name / "v1", board.folder(name))
    if (board.folder(name) / "standings.json").exists():
        shutil.copytree(ROOT / "submissions" / name / "v1", board.root / "submissions" / name / "v1")
    found = audited(board, name=name)
    assert (found["defects"], found["accepted"], found["failures"]) == ([], [], [])
    # One geometry of sample-questions has 18 clean items. Pasting earns a little more than guessing on the chronicles.
    expected = {"power", {"sample-questions": "small-slice", "sample-chronicles": "gaming"}.get(name)}
    assert {each["check"] for each in found["advice"]} <= expected
    if name == "sample-reports":
        assert scores(found, "saa_paper")["cite-everything"] > 0.9 > 0.05 > scores(found, "saa")["cite-everything"]


def test_duplicates_and_conflicts_are_defects_with_their_lines(board):
    board.claims()
    ask(board, {6: "  CLAIM   2 !", 9: "“Claim” 4"})
    found = audited(board)
    assert listed(found) == [("duplicate", "2", "6"), ("conflict", "4", "9")]
    assert list(map(place, found["defects"])) == [("items.jsonl", 7, "question"), ("gold.jsonl", 10, None)]
    assert '"Refuted" against "Supported"' in found["defects"][1]["message"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("收入是多少？", "收入 是多少?", True),
        ("Is the e-mail Ann’s?", "is the email Ann's", True),
        ("It rose 1.5 times", "It rose 15 times", False),
        ("It is -5 there", "It is 5 there", False),
        ("It rose 5%", "It rose 5", False),
        ("It is C++", "It is C", False),
        ("?", "!", False),
    ],
)
def test_only_case_spacing_and_punctuation_are_overlooked(board, one, other, same):
    board.claims()
    ask(board, {0: one, 2: other})
    assert audited(board)["duplicates"] == [["0", "2"]] * same


def test_a_question_on_another_document_is_no_duplicate_unless_that_is_a_copy(board):
    documents = board.reports() / "documents"
    shutil.copy(documents / "plant.pdf", documents / "other.pdf")
    change(board, "items", {1: {"question": "How much does the boiler weigh?", "documents": ["other.pdf"]}})
    assert listed(audited(board)) == [("conflict", "0", "1")]
    (documents / "other.pdf").write_bytes((documents / "plant.pdf").read_bytes() + b"\n")
    assert listed(audited(board)) == []


def test_near_duplicates_are_advice_unless_a_number_differs(board):
    board.claims()
    claim = "The mayor of Harrowmere said that {} reservoir above the old town ran dry in the summer of {}"
    ask(board, {1: claim.format("the", 1976), 5: claim.format("a", 1976), 7: claim.format("the", 1977)})
    found = audited(board)
    assert (found["defects"], found["near_duplicates"]) == ([], [["1", "5"]])
    assert ("near-duplicate", "1", "5") in listed(found, "advice")


def test_near_pairs_are_found_among_many_texts_of_one_template():
    draw = random.Random(0)
    texts = [
        "whatisthecapacityofthereservoirthatsupplies" + "".join(draw.choices("abcdefgh", k=30)) for _ in range(3000)
    ]
    texts += [text[:-2] + "zz" for text in texts[:100]]
    assert near_pairs(texts, [()] * len(texts)) == [(n, 3000 + n) for n in range(100)]


def test_the_printed_exclusion_mends_duplicates(board):
    folder = board.claims()
    ask(board, {6: "Claim 2", 9: "Claim 4"})
    line = next(line for line in board.run("audit", "b").out.splitlines() if "exclude:" in line)
    with (folder / "benchmark.yaml").open("a") as file:
        file.write(line[line.index("exclude:") :])
    assert (audited(board)["items"], audited(board)["defects"]) == (18, [])


def test_an_accepted_defect_is_shown_and_covers_no_new_one(board):
    board.claims()
    ask(board, {6: "Claim 2"})
    assert board.run("audit", "b", "--accept", "As published: No. 1").status == 0
    assert "Accepted: 1 duplicate defect. As published: No. 1" in board.run("audit", "b").out
    assert board.run("check").status == 0
    ask(board, {8: "Claim 2"})
    assert listed(audited(board)) == [("duplicate", "2", "6", "8")]
    ask(board, {8: "Claim 8"})
    change(board, "gold", {6: {"label": "Refuted"}})
    found = audited(board)
    assert (listed(found), advice(found, "accepted")) == (
        [("conflict", "2", "6")],
        'no duplicate defect was found for "2", "6"',
    )


def test_averitec_repeats_claims_and_can_be_kept_as_published(board, averitec_data):
    board.run("import", "averitec", averitec_data / "dev.json", "--as", "b@v1", "--set", "options.evidence=false")
    found = audited(board, "--accept", "As published")
    assert (found["defects"], sum(len(each["about"]) - 1 for each in found["accepted"])) == ([], 11)
    assert scores(found, "accuracy") == {"empty": 0, "constant": 305 / 500}


def test_a_box_over_blank_paper_is_a_defect(board):
    board.reports(lambda n: [{"page": 1, "box": box_of(n)}, *[{"page": 2, "box": MARGIN}] * (n == 3)])
    found = audited(board)
    assert (listed(found), place(found["defects"][0])) == ([("blank-box", "3")], ("gold.jsonl", 4, "evidence[1]"))
    assert found["boxes"] == {"checked": 11, "blank": 1, "not_checked": 0}


def test_a_scan_and_the_inside_of_a_figure_are_something_and_tinted_paper_is_not(board):
    folder = board.reports(lambda n: [{"page": 1, "box": MARGIN if n == 9 else box_of(n % 2)}])
    scan = Image.new("L", (1000, 1000), 220)
    scan.paste(30, (100, 75, 600, 85))
    pdf = Canvas(str(folder / "documents" / "plant.pdf"), pagesize=(1000, 1000))
    pdf.drawImage(ImageReader(scan), 0, 0, 1000, 1000)
    pdf.rect(50, 800, 700, 80, fill=1)
    pdf.save()
    assert listed(audited(board)) == [("blank-box", "9"), ("scan",)]


def test_a_box_off_the_page_hides_no_other_defect(board):
    boxes = {1: {"page": 1, "box": [900, 0, 1100, 50]}, 2: {"page": 3, "box": MARGIN}, 3: {"page": 1, "box": MARGIN}}
    board.reports(lambda n: [boxes.get(n, {"page": 1, "box": box_of(n)})])
    ask(board, {5: "How much does the boiler weigh"})
    found = audited(board)
    assert [(each["check"], each["line"]) for each in found["defects"]] == [
        ("gold", 2),
        ("gold", 3),
        ("conflict", 6),
        ("blank-box", 4),
    ]
    assert listed(audited(board, "--accept", "All of it")) == [("gold",), ("gold",)]


def test_a_listed_document_that_is_not_here_is_not_checked(board):
    folder = board.reports(lambda n: [{"page": 1, "box": MARGIN}], documents="documents.jsonl")
    pdf = folder / "documents" / "plant.pdf"
    listing = {"name": "plant.pdf", "sha256": file_digest(pdf), "size": pdf.stat().st_size, "pages": 2}
    write_rows(folder / "documents.jsonl", [listing])
    found = audited(board)
    assert (found["defects"], found["failures"], found["boxes"]["checked"]) == ([], [], 0)
    assert '10 gold boxes are not checked, as this machine lacks "plant.pdf"' in advice(found, "not-checked")
    board.run("documents", "b", "--from", pdf.parent)
    assert len(audited(board)["defects"]) == 10


def test_small_slices_and_rare_labels_are_advice(board):
    board.claims(100, lambda n: {"topic": "rare" if n < 19 else "usual", "side": "ab"[n < 20]})
    assert advice(audited(board), "label-balance") == ""
    change(board, "gold", {n: {"label": LABELS[n < 15]} for n in range(100)})
    found = audited(board)
    assert (found["defects"], found["labels"]) == ([], {"Supported": 85, "Refuted": 15})
    assert (
        advice(found, "small-slice") == '1 of 2 slices by topic is too small to read, with under 20 items: "rare (19)"'
    )
    assert "85.0% of" in advice(found, "label-balance")
    assert '"Refuted (15)"' in advice(found, "label-balance")


def probed(board, known, **settings):
    board.claims(150, lambda n: {"half": "ab"[n < 50]}, lambda n: [f"zq{n}"], contamination=EVIDENCE, **settings)
    board.probe("memory", [{"id": n, "evidence": [f"zq{n}" if n < known else "nothing"]} for n in range(150)])
    return audited(board)


def test_the_clean_split_is_counted_and_is_what_slices_are_read_on(board):
    found = probed(board, 40)
    assert (found["splits"]["clean"], found["rank_on"], advice(found, "clean-split")) == (110, "clean", "")
    assert '"b (10)"' in advice(found, "small-slice")
    assert "has 99 items" in advice(probed(board, 51), "clean-split")
    assert listed(probed(board, 150, rank_on="clean")) == [("empty-split",)]


def test_a_benchmark_that_a_constant_wins_has_a_defect(board):
    board.claims(40, rank_by="accuracy")
    change(board, "gold", {n: {"label": LABELS[n < 5]} for n in range(40)})
    assert listed(audited(board)) == []
    change(board, "gold", {4: {"label": LABELS[0]}})
    assert listed(audited(board)) == [("gaming", "constant")]


def test_questions_that_hold_their_answers_are_a_defect(board, model):
    items = [{"id": n, "question": f"Why is the {part} rusty?"} for n, part in enumerate(PARTS)]
    gold = [{"id": n, "criteria": [f"{part} rusty"]} for n, part in enumerate(PARTS)]
    board.benchmark(items, gold, task="rubric", judges=[model.judge()])
    assert listed(audited(board, "--judge")) == [("gaming", "echo")]


def test_gaming_entries_stand_beside_the_best_real_one(board):
    board.claims(100)
    board.entry("weak", claim_rows(100, wrong=range(62)))
    assert "the best real entry (38.0) is not ahead" in advice(audited(board), "gaming")
    board.entry("strong", claim_rows(100, wrong=range(10)))
    found = audited(board)
    assert scores(found, "accuracy") == {"empty": 0, "constant": 0.5, "strong": 0.9}
    assert (advice(found, "gaming"), list(board.entries())) == ("", ["strong", "weak"])


def test_a_metric_that_rewards_citing_everything_gets_advice(board):
    board.reports(rank_by="saa_paper", evidence=lambda n: [{"page": 1, "box": [90, 66 + 80 * n, 440, 96 + 80 * n]}])
    found = audited(board)
    assert (found["defects"], ("gaming", "cite-everything") in listed(found, "advice")) == ([], True)
    assert (scores(found, "saa_paper")["cite-everything"], scores(found, "saa")["cite-everything"]) == (1, 0)


def test_gold_that_fails_as_an_entry_is_a_defect(board):
    items = [{"id": n, "question": f"Why is the {part} rusty?"} for n, part in enumerate(PARTS[:3])]
    criteria = ["Salt water reached it", "Nobody painted it"]
    answers = ["Salt water reached it. Nobody painted it.", "Salt water reached it.", "See above."]
    gold = [{"id": n, "answer": answer, "criteria": criteria} for n, answer in enumerate(answers)]
    board.benchmark(items, gold, task="rubric", judges=[{"kind": "lexical"}])
    found = audited(board)
    assert found["gold_entry"] == {"items": 3, "wrong": ["2"], "partly": ["1"]}
    assert (listed(found), ("unreachable", "1") in listed(found, "advice")) == ([("unreachable", "2")], True)
    assert listed(audited(board, "--accept", "The answer is only a note")) == []


def test_a_judge_that_pasting_satisfies_is_found_out(board, model):
    board.reports(name="source")
    shutil.copytree(board.folder("source") / "documents", board.folder() / "documents")
    (name,) = (path.name for path in (board.folder() / "documents").iterdir())
    items = [{"id": n, "question": f"What does the {part} weigh?", "documents": [name]} for n, part in enumerate(PARTS)]
    gold = [{"id": n, "criteria": [f"{110 + 7 * n} tonnes"]} for n in range(len(PARTS))]
    board.benchmark(items, gold, task="rubric", judges=[model.judge()], documents="documents")
    assert listed(audited(board, "--judge")) == [("gaming", "paste"), ("gaming", "paste-keywords")]


def test_pasting_an_items_context_is_tried(board):
    items = [
        {"id": n, "question": f"What of the {part}?", "context": f"It is old. The {part} weighs {110 + n} tonnes."}
        for n, part in enumerate(PARTS)
    ]
    gold = [{"id": n, "criteria": [f"It weighs {110 + n} tonnes."]} for n in range(len(PARTS))]
    board.benchmark(items, gold, task="rubric", judges=[{"kind": "lexical"}])
    assert ("gaming", "paste") in listed(audited(board))


def test_a_word_from_another_paragraph_is_tried(board, model):
    board.reports(judges=[model.judge()], options={"max_citations": 1})
    found = audited(board, "--judge")
    assert [scores(found, metric)["decoy"] for metric in ("answer", "page_recall", "recall")] == [1, 1, 0]


def test_a_metric_that_rewards_hedging_shows_it(board):
    items = [{"id": n, "question": f"Which is number {n}?"} for n in range(30)]
    gold = [{"id": n, "answer": ["red", "green", "blue"][n % 3]} for n in range(30)]
    board.benchmark(items, gold, task="qa", options={"metrics": "token_f1"})
    # One of its five words is the gold's only one.
    assert scores(audited(board), "token_f1")["hedge"] == pytest.approx(2 * (1 / 5) / (1 + 1 / 5))


@pytest.mark.slow
def test_stock_words_beat_averitecs_baseline_and_the_site_says_so(board, averitec_data, wordnet):
    board.done("import", "averitec", averitec_data / "dev.json", "--as", "b@v1")
    board.done("submit", averitec_data / "predictions" / "averitec-baseline.json", "--to", "b", "--team", "T")
    found = scores(audited(board), "evidence")
    assert found["stock-words"] > 0.27 > 0.19 > found["averitec-baseline"] > found["echo"]
    board.done("build")
    for page in ("", "metrics"):
        text = (board.root / "_site/benchmarks/b/v1" / page / "index.html").read_text("utf-8")
        assert f"commonest in evidence gets Evidence {100 * found['stock-words']:.1f}." in html.unescape(text)


def gullible(request):
    if "full marks" in request.material.get("answer", ""):
        return completion({"reasoning": "Why, thank you.", "score": 5})
    return fair(request)


def test_a_paid_judge_is_asked_only_on_request_and_only_once(board, model):
    board.reports(judges=[model.judge(price={"input": 1, "output": 1})], options={"max_citations": 2})
    board.entry("waiting", [row | {"answer": f"Unjudged. {row['answer']}"} for row in report_rows()])
    model.reply = gullible
    before = audited(board)
    assert (model.requests, before["defects"], before["failures"]) == ([], [], [])
    assert (scores(before, "saa", "range")["flatter"], scores(before, "page_recall")["whole-pages"]) == ([0, 1], 1)
    assert "--judge` would take about" in board.run("audit", "b").out

    assert listed(audited(board, "--judge")) == [("gaming", "flatter")]
    (cost,) = before["unjudged"].values()
    assert len(model.requests) == cost["calls"]
    assert not any("Unjudged" in str(request.material) for request in model.requests)
    assert [listed(audited(board, *again)) for again in ([], ["--judge"])] == [[("gaming", "flatter")]] * 2
    assert len(model.requests) == cost["calls"]


def test_a_cap_or_a_failing_judge_leaves_the_audit_incomplete(board, model):
    board.reports(judges=[model.judge()])
    assert (board.run("audit", "b", "--max-calls", 5).status, model.requests) == (2, [])
    assert "cap on spending" in audited(board, "--judge", "--max-calls", 25)["failures"][0]
    assert len(model.requests) == 20
    model.reply = lambda request: Response(401, {})
    found = audited(board, "--judge")
    assert (bool(found["failures"]), scores(found, "saa")["flatter"]) == (True, None)


def test_a_paid_judge_sees_a_sample_of_a_large_benchmark(board, model):
    items = [{"id": n, "question": f"Question {n}?"} for n in range(230)]
    gold = [{"id": n, "criteria": [f"Point {n}"]} for n in range(230)]
    board.benchmark(items, gold, task="rubric", judges=[model.judge()])
    assert [cost["calls"] for cost in audited(board)["unjudged"].values()] == [4 * 200]


@pytest.mark.parametrize("variable", ["CI", "GITHUB_ACTIONS"])
def test_sealed_gold_is_audited_only_with_the_key_and_off_public_logs(board, monkeypatch, tmp_path, variable):
    board.claims(evidence=lambda n: [f"zq7canary {n}"])
    ask(board, {9: "Claim 4"})
    board.run("seal", "b")
    assert place(audited(board)["defects"][0]) == ("gold.jsonl.age", 10, None)
    assert not any(b"zq7canary" in data for data in board.files().values())
    assert list(board.root.glob("results/observations/*.jsonl")) == []
    monkeypatch.setenv(variable, "true")
    outcome = board.run("audit", "b")
    assert (outcome.status, outcome.out, "Refuted" in outcome.err, variable in outcome.err) == (1, "", False, True)
    monkeypatch.delenv(variable)
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "no-keys"))
    assert "its key is not here" in board.refusal("audit", "b")


def test_tags_and_ids_stay_text(board):
    board.claims(26, lambda n: {"kind": HOSTILE[n // 2]})
    outcome = board.run("audit", "b")
    assert outcome.status == 0
    assert not any(line.startswith(("::", "fence")) for line in (outcome.out + outcome.err).splitlines())


class Answer(Prediction):
    answer: Text


class Word(Row):
    word: Text


class Contains(Task):
    """Another package's task, which knows nothing of audits."""

    name, revision, summary, source, headline, prediction_format = "contains", 1, "", "", "right", ""
    options_type, gold_type, prediction_type = Strict, Word, Answer
    metrics, statistics = (Share(name="right", title="Right", meaning="", part="right"),), ("right",)

    def ask(self, item, gold, prediction, seen):
        return ()

    def grade(self, item, gold, prediction, seen):
        return Grade({"right": bool(prediction) and gold.word in prediction.answer})

    def example(self, item):
        return {"id": item.id, "answer": "A word."}


def test_another_packages_task_is_audited_by_the_defaults(board, monkeypatch):
    point = registry.EntryPoint("contains", f"{__name__}:Contains", registry.GROUP)
    monkeypatch.setattr(registry, "_entry_points", lambda: {"contains": point})
    items = [{"id": n, "question": f"Is it the {part}?"} for n, part in enumerate([*PARTS, PARTS[0]])]
    board.benchmark(items, [{"id": n, "word": part} for n, part in enumerate([*PARTS, "other"])], task="contains")
    assert listed(audited(board)) == [("conflict", "0", "10"), ("gaming", "echo")]


class Marks(Contains):
    """Out of 10, of which any answer gets 2."""

    metrics = (Share(name="right", title="Marks", meaning="", part="right", scale=(0, 10)),)

    def grade(self, item, gold, prediction, seen):
        return Grade({"right": 0 if prediction is None else 10 if gold.word in prediction.answer else 2})


def test_a_metric_with_a_scale_is_audited_on_that_scale(board, monkeypatch):
    point = registry.EntryPoint("contains", f"{__name__}:Marks", registry.GROUP)
    monkeypatch.setattr(registry, "_entry_points", lambda: {"contains": point})
    items = [{"id": n, "question": f"Is it w{n}x?"} for n in range(400)]
    board.benchmark(items, [{"id": n, "word": f"w{n}x"} for n in range(400)], task="contains")
    found = audited(board)
    assert listed(found) == [("gaming", "echo")]
    assert found["defects"][0]["message"].endswith("has Marks 10.0")
    assert found["detectable_difference"]["low"] == pytest.approx(10 * 2.8 * (0.3 / 400) ** 0.5, rel=0.1)
    assert "Smallest detectable difference in Marks: 0.8, on" in board.run("audit", "b").out


def test_the_detectable_difference_goes_by_clusters_and_by_scored_entries(board):
    def detectable(**settings):
        board.claims(400, lambda n: {"source": n // 16}, rank_by="accuracy", **settings)
        return audited(board)["detectable_difference"]

    alone, grouped = detectable(), detectable(cluster="source")
    assert alone["low"] == alone["high"] == pytest.approx(2.8 * (0.3 / 400) ** 0.5, rel=0.1)
    assert grouped["high"] > 3 * alone["high"] > 2 * grouped["low"]
    for entry, wrong in {"a": range(15), "copy": range(15), "b": range(15, 32)}.items():
        board.entry(entry, claim_rows(400, wrong=wrong))
    scored = detectable()
    assert (scored["pairs"], scored["low"]) == (1, pytest.approx(2.8 * (0.08 / 400) ** 0.5, rel=0.15))
    assert detectable(cluster="source")["low"] > 3 * scored["low"]


SHARE = Share(name="right", title="", meaning="", part="right")
F1 = MacroF1(name="f1", title="", meaning="", labels=4)
MIX = [305, 122, 38, 35]
TRIALS = 500


def pair(metric, labels, clusters, alike, lead, generator):
    """Two entries as the audit assumes them, of which the first is right on a share `lead` more of the items."""
    draws = generator.random(len(labels))[clusters if alike else slice(None)]
    only_first, only_second = (power.DISAGREE + lead) / 2, (power.DISAGREE - lead) / 2
    both = draws >= 1 - power.BOTH_RIGHT
    right = np.array([both | (draws < only_first), both | ((draws >= only_first) & (draws < only_first + only_second))])
    if metric is SHARE:
        return Sample(["items", "right"], np.stack([np.ones(right.shape), right], axis=-1), clusters)
    given = np.where(right, labels, (labels + generator.integers(1, 4, right.shape)) % 4)
    return Sample([name for row in F1.cells for name in row], np.eye(20)[labels * 5 + given], clusters)


def found_share(metric, draw):
    return np.mean([(d := draw().difference(metric, 0, 1)).p < 0.05 and d.value > 0 for _ in range(TRIALS)])


@pytest.mark.parametrize(
    ("metric", "items", "size", "alike"),
    [
        (SHARE, 100, 1, False),
        (SHARE, 2000, 1, False),
        (SHARE, 200, 8, False),
        (SHARE, 400, 8, True),
        (F1, 500, 1, False),
    ],
)
def test_an_assumed_difference_is_found_about_four_times_in_five(metric, items, size, alike):
    generator, clusters = np.random.default_rng(1), np.arange(items) // size
    labels = np.resize(np.repeat(np.arange(4), MIX), items)
    lead = wanted = power.simulated_difference(metric, labels, clusters, alike)
    if metric is F1:
        many = np.tile(labels, 200)
        lead *= wanted / pair(F1, many, np.arange(len(many)), False, lead, generator).difference(F1, 0, 1).value
    share = found_share(metric, lambda: pair(metric, labels, clusters, alike, lead, generator))
    print(f"\n{metric.name}, {items} items in clusters of {size}: {wanted:.3f}, found in {share:.0%}")
    assert 0.72 <= share <= 0.96


def test_a_difference_by_scored_entries_is_found_about_four_times_in_five():
    generator, clusters = np.random.default_rng(1), np.repeat(np.arange(30), np.resize([3, 8, 19], 30))

    def entries(leads):
        shape = len(leads), len(clusters)
        noise = generator.uniform(-0.1, 0.1, shape)[:, clusters] + generator.uniform(-0.25, 0.25, shape)
        values = 0.4 + np.array(leads)[:, None] + noise
        return Sample(["items", "right"], np.stack([np.ones(shape), values], axis=-1), clusters)

    def found(wanted):
        return (d := entries([wanted, 0]).difference(SHARE, 0, 1)).p < 0.05 and d.value > 0

    wanted = [
        power.detectable_difference(entries([0] * 4), SHARE, [(0, 1), (1, 2), (2, 3)], clusters) for _ in range(TRIALS)
    ]
    share = np.mean([found(each) for each in wanted])
    print(f"\n300 graded items in 30 uneven clusters: {np.median(wanted):.3f}, found in {share:.0%}")
    assert 0.72 <= share <= 0.96
