"""`proofboard gates` against a loopback reader that answers only from the clues that an item was planted with."""

import base64
import io
import json
import shutil
from collections import Counter
from html import unescape

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from boards import HOSTILE, edit, write_rows
from studies.loopback_model import completion, refusal

# For each item: how many clues it has, the sets of them from which the reader gets the answer, and the outcome.
PLANTED = {
    "known": (2, [""], "known"),
    "hopeless": (2, [], "unanswerable"),
    "short": (2, ["b"], "shortcut"),
    "spare": (3, ["ac"], "spare-clue"),
    "twins": (3, ["ab", "ac"], "spare-clue"),
    "single": (1, ["a"], "sound"),
    "pair": (2, ["ab"], "sound"),
    "chain": (4, ["abcd"], "sound"),
}
OUTCOMES = {key: outcome for key, (_, _, outcome) in PLANTED.items()}
COLOURS = {"a": (255, 0, 0), "b": (0, 160, 0), "c": (0, 0, 255), "d": (0, 0, 0)}


def letters(key):
    return "abcd"[: PLANTED[key][0]]


def answer(key):
    return f"{key}stone"


def item_of(request):
    return request.material["question"].removeprefix("What is ").removesuffix("?").split("-")[0]


def images_of(request):
    content = request.body["messages"][-1]["content"]
    urls = [] if isinstance(content, str) else [part["image_url"]["url"] for part in content[1:]]
    return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB") for url in urls]


def seen_by(request):
    """The letters of the clues that a request shows: as words, or as patches of their colours."""
    shown = {letter for letter in "abcd" if f"Clue {letter} " in " ".join(request.material.get("clues", ()))}
    for image in images_of(request):
        counts = image.getcolors(1 << 24)
        for letter, colour in COLOURS.items():
            if sum(n for n, each in counts if max(abs(a - b) for a, b in zip(each, colour, strict=True)) < 30) > 3000:
                shown.add(letter)
    return shown


def reader(request):
    key = item_of(request)
    is_enough = any(set(enough) <= seen_by(request) for enough in PLANTED[key][1])
    return completion(answer(key) if is_enough else "?", model="reader")


@pytest.fixture
def reading(model):
    model.reply = reader
    return model


def texts(board, copies=1, **settings):
    ids = [key if copies == 1 else f"{key}-{n}" for key in PLANTED for n in range(copies)]
    items = [{"id": name, "question": f"What is {name}?"} for name in ids]
    gold = [
        {"id": name, "answer": answer(key), "clues": [f"Clue {letter} of {name}." for letter in letters(key)]}
        for name in ids
        for key in [name.split("-")[0]]
    ]
    return board.benchmark(items, gold, **{"task": "qa", **settings})


def box(letter):
    top = 100 + 200 * "abcd".index(letter)
    return [100, top, 500, top + 150]


def crops(board, evidence=lambda key: [{"page": 1, "box": box(letter)} for letter in letters(key)], **settings):
    """Every item is on one page, where each clue is a patch of its colour with its name beside it."""
    items = [{"id": key, "question": f"What is {key}?", "documents": ["d.pdf"]} for key in PLANTED]
    gold = [{"id": key, "answer": answer(key), "evidence": evidence(key)} for key in PLANTED]
    options = {"task": "attribution", "documents": "documents", "judges": [{"kind": "lexical"}]}
    folder = board.benchmark(items, gold, **options | settings)
    (folder / "documents").mkdir(exist_ok=True)
    pdf = Canvas(str(folder / "documents" / "d.pdf"), pagesize=(1000, 1000), invariant=True)
    for letter, colour in COLOURS.items():
        pdf.setFillColorRGB(*(each / 255 for each in colour))
        pdf.rect(120, 1000 - box(letter)[3] + 20, 100, 100, stroke=0, fill=1)
        pdf.setFillGray(0.5)
        pdf.drawString(300, 1000 - box(letter)[3] + 60, f"Clue {letter} is here.")
    pdf.save()
    return folder


def gates(board, model, *more, name="b", status=0):
    outcome = board.run("gates", name, "--model", "reader", "--base-url", model.url, *more)
    assert outcome.status == status, outcome.err
    return outcome


def report(board, model, *more, **options):
    return json.loads(gates(board, model, "--format", "json", *more, **options).out)


def outcomes(board, model, *more, **options):
    return {item["id"]: item["outcome"] for item in report(board, model, *more, **options)["items"]}


def page(board, path="benchmarks/b/v1/gates"):
    board.done("build")
    return unescape(board.page(path))


@pytest.mark.parametrize(("make", "more"), [(texts, []), (crops, []), (crops, ["--text"])])
def test_planted_items_come_to_each_outcome_within_the_calls_and_once(board, reading, make, more):
    make(board)
    found = report(board, reading, *more)
    assert {item["id"]: item["outcome"] for item in found["items"]} == OUTCOMES
    assert found["funnel"] == {"ungrounded": 0, "untested": 0, **Counter(OUTCOMES.values())}
    crucial = {item["id"]: item["crucial"] for item in found["items"]}
    assert crucial["spare"] == [True, False, True] and crucial["twins"] == [True, False, False]
    assert crucial["known"] is None and crucial["hopeless"] is None and crucial["single"] == [True]
    assert found["crucial"] == {"both": 11, "gold_only": 4, "reader_only": 0, "neither": 0}
    calls = Counter(map(item_of, reading.requests))
    assert calls == {"known": 1, "hopeless": 2, "short": 4, "spare": 8, "twins": 8, "single": 2, "pair": 4, "chain": 10}
    assert any(map(images_of, reading.requests)) == (make is crops and not more)
    assert not any("stone" in json.dumps(request.body) and not images_of(request) for request in reading.requests)
    reading.requests.clear()
    assert report(board, reading, *more) == found
    assert reading.requests == []


@pytest.mark.parametrize("more", [[], ["--text"]])
def test_a_clue_that_is_left_out_is_blanked_in_a_box_that_overlaps_it(board, reading, more):
    # The first box covers the second clue too, which unmasked would make it a shortcut.
    crops(board, lambda key: [{"page": 1, "box": [100, 100, 500, 450]}, {"page": 1, "box": [90, 290, 510, 460]}])
    assert outcomes(board, reading, *more)["pair"] == "sound"
    assert {frozenset(seen_by(each)) for each in reading.requests if item_of(each) == "pair"} >= {frozenset("a")}


def test_clues_are_shown_in_document_order_and_numbered_in_the_golds(board, reading):
    item = {"id": "short", "question": "What is short?", "context": "First. Clue b\nis “early”. Then, clue a is late."}
    board.benchmark(
        [item],
        [{"id": "short", "answer": answer("short"), "clues": ["Clue a is late", 'Clue b is "early"']}],
        task="qa",
    )
    assert report(board, reading)["items"][0]["reason"] == "the reader passes with clue 2 alone"
    assert reading.requests[1].material["clues"] == ['Clue b is "early"', "Clue a is late"]
    reading.requests.clear()
    crops(board, lambda key: [{"page": 1, "box": box(letter)} for letter in "ba"])
    gates(board, reading, "--text")
    assert {tuple(clues) for each in reading.requests if len(clues := each.material.get("clues", ())) == 2} == {
        ("Clue a is here.", "Clue b is here.")
    }


@pytest.mark.parametrize("reply", ["?", "**?**", '"?".', "...", "-"])
def test_declining_never_passes_although_the_metric_takes_it_for_the_gold(board, model, reply):
    gold = {"id": 1, "answer": "The The", "clues": ["A band."]}
    board.benchmark([{"id": 1, "question": "Who?"}], [gold], task="qa", contamination={"answer": 0.8})
    model.reply = lambda request: completion(reply)
    assert outcomes(board, model) == {"1": "unanswerable"}
    assert "1 clean, 0 flagged" in board.done("probe", "b", "--model", "reader", "--base-url", model.url)


def test_blank_clues_are_none_and_an_object_gives_its_text(board, reading):
    gold = {
        "id": "pair",
        "answer": answer("pair"),
        "clues": ["", {"title": "T", "text": "Clue a here."}, None, "Clue b too."],
    }
    board.benchmark([{"id": "pair", "question": "What is pair?"}], [gold], task="qa")
    assert report(board, reading)["items"][0]["crucial"] == [True, True]


def test_each_reader_has_a_record_and_another_judge_takes_no_credit_for_old_outcomes(board, reading):
    folder = texts(board)
    for name in ("one/reader:8b", "other/reader:8b", "other-reader-8b"):
        board.done("gates", "b", "--model", name, "--base-url", reading.url)
    assert len(list((folder / "gates").iterdir())) == 3
    gates(board, reading, "--exclude")
    edit(folder / "benchmark.yaml", "task: qa", "task: qa\noptions: {metrics: anls}")
    assert "the funnel drops 5 excluded items" in gates(board, reading).err
    assert sum(report(board, reading)["funnel"].values()) == 3
    assert "graded by anls" in page(board)


def test_a_clue_that_is_listed_twice_is_one_clue(board, reading):
    gold = {"id": "single", "answer": answer("single"), "clues": ["Clue a here.", "Clue a here."]}
    board.benchmark([{"id": "single", "question": "What is single?"}], [gold], task="qa")
    assert outcomes(board, reading) == {"single": "sound"}


def test_a_bare_answer_passes_where_entries_must_box_theirs(board, reading):
    texts(board, options={"extract": "boxed"})
    assert outcomes(board, reading) == OUTCOMES


def rubric(board, **settings):
    items = [{"id": f"pair-{n}", "question": f"What is pair-{n}?"} for n in range(2)]
    clues = ["Clue a says the mill burned.", "Clue b names pairstone."]
    criteria = [["pairstone", "the mill burned"], ["pairstone", "the bridge fell", {"text": "a flood", "weight": -1}]]
    gold = [{"id": f"pair-{n}", "criteria": criteria[n], "clues": clues} for n in range(2)]
    board.benchmark(items, gold, **{"task": "rubric", "judges": [{"kind": "lexical"}], **settings})


def full_reader(request):
    material = request.material
    if "criterion" in material:
        return completion(
            {"reasoning": "Read.", "met": material["criterion"] in material.get("answer", material.get("clues"))}
        )
    return completion(
        "It is pairstone: the mill burned, and the bridge fell." if len(seen_by(request)) == 2 else "?", model="reader"
    )


@pytest.mark.parametrize("is_chat", [False, True])
def test_a_criterion_that_no_clue_supports_is_ungrounded(board, model, is_chat):
    model.reply = full_reader
    rubric(board, **({"judges": [model.judge()]} if is_chat else {}))
    most = int(gates(board, model, "--dry-run").out.split("In all: ")[1].split()[0])
    assert model.requests == []
    items = report(board, model)["items"]
    assert [(item["outcome"], item["reason"]) for item in items] == [
        ("sound", ""),
        ("ungrounded", "the clues do not support: the bridge fell"),
    ]
    # Four readings of each item; and for a judge, five criteria on each of those, and four against the clues.
    assert most == 8 + is_chat * (4 * 5 + 4) >= len(model.requests)
    assert ("the clues alone support it" in model.requests[-1].instruction) == is_chat
    assert "The clues do not support one of the criteria." in page(board)


def test_items_without_clues_or_without_an_answer_are_untested_and_no_failure(board, reading):
    crops(board, lambda key: [] if key == "known" else [{"page": 1, "box": box(each)} for each in letters(key)])
    assert outcomes(board, reading) == OUTCOMES | {"known": "untested"}
    assert "known" not in map(item_of, reading.requests)
    items = [{"id": key, "question": f"What is {key}?"} for key in ("known", "pair", "single")]
    gold = [{"id": item["id"], "answer": answer(item["id"])} for item in items]
    board.benchmark(items, gold, name="c", task="qa")
    assert "no row has clues" in gates(board, reading, name="c", status=1).err
    board.benchmark(items, [*gold[:2], gold[2] | {"clues": ["Clue a here."]}], name="c", task="qa")
    assert outcomes(board, reading, name="c") == {"known": "untested", "pair": "untested", "single": "sound"}
    said = gates(board, reading, "--dry-run", name="c").err
    assert (
        "2 of 3 items cannot be tried. The first: its gold has no clues." in said
        and "No item has several clues" in said
    )


OWN_TASK = """
from pydantic import BaseModel
from proofboard.board.rows import FreeAnswer, Row
from proofboard.tasks import Grade, Share, Task

class Options(BaseModel):
    pass

class Gold(Row):
    answer: str
    clues: list[str]

class Holds(Task):
    name, summary, source, prediction_format = "holds", "Does it hold the gold?", "a test", "An answer."
    options_type, gold_type, prediction_type = Options, Gold, FreeAnswer
    metrics = (Share(name="holds", title="Holds", meaning="The share that hold it.", part="holds"),)
    closed_book_refusal = None

    def closed_book_score(self, item, gold, answer, seen):
        return gold.answer in answer

    def grade(self, item, gold, prediction, seen):
        return Grade({"holds": bool(prediction) and gold.answer in prediction.answer})

    def example(self, item):
        return {"id": item.id, "answer": "So."}
"""


def test_a_task_of_the_boards_own_takes_the_gates_with_two_members(board, reading):
    (texts(board, task="./scorer.py:Holds") / "scorer.py").write_text(OWN_TASK)
    assert outcomes(board, reading) == OUTCOMES
    assert "graded by holds" in page(board)


def test_tasks_that_cannot_take_gates_are_refused_before_any_call(board, reading):
    board.claims()
    assert "the task verdict has no clues" in gates(board, reading, status=1).err
    item = {"id": 1, "question": "Which?", "choices": ["x", "y"]}
    board.benchmark([item], [{"id": 1, "answer": "A", "clues": ["x"]}], task="qa", options={"metrics": "choice"})
    assert "a guessed choice is often right" in gates(board, reading, status=1).err
    texts(board)
    assert "marks no clue as crucial" in gates(board, reading, "--crucial", status=1).err
    assert reading.requests == []


def test_a_failing_reader_leaves_items_untested_and_the_next_run_goes_on(board, reading):
    folder = texts(board)
    reading.reply = lambda each: (
        refusal("Broken.", 500) if item_of(each) == "chain" and seen_by(each) == {"c"} else reader(each)
    )
    assert outcomes(board, reading, status=3) == OUTCOMES | {"chain": "untested"}
    said = gates(board, reading, "--exclude", status=3).err
    assert 'untested "chain": HTTP 500' in said and "Nothing is excluded" in said
    assert not (folder / "exclude.txt").exists()
    assert "Untested, or changed since: 1 item." in page(board)
    reading.reply = reader
    reading.requests.clear()
    assert outcomes(board, reading) == OUTCOMES
    assert len(reading.requests) == 1


def test_an_item_that_the_reader_always_refuses_holds_up_no_exclusion_for_good(board, reading):
    folder = texts(board)
    reading.reply = lambda each: completion(None, refusal="No.") if item_of(each) == "pair" else refusing_nothing(each)
    for _ in range(3):
        assert "Nothing is excluded" in gates(board, reading, "--exclude", status=3).err
    assert 'untested "pair": their queries failed three runs' in gates(board, reading, "--exclude", status=3).err
    assert len((folder / "exclude.txt").read_text().split()) == 5


def refusing_nothing(request):
    """Also answers the control question, by which the runner tells an item's fault from the reader's."""
    return reader(request) if item_of(request) in PLANTED else completion("Blue.", model="reader")


def test_a_version_with_nothing_to_show_is_refused(board, reading):
    crops(board, lambda key: [{"page": 1, "box": [900, 900, 990, 990]}])
    assert "Leave out --text" in gates(board, reading, "--text", status=1).err
    assert reading.requests == []


def test_a_reader_that_is_down_takes_nothing_from_the_record(board, reading):
    record = texts(board) / "gates" / "reader.json"
    reading.reply = lambda request: refusal("No such model.", 404)
    assert set(outcomes(board, reading, status=3).values()) == {"untested"}
    assert not record.exists()
    reading.reply = reader
    gates(board, reading)
    before = record.read_bytes()
    shutil.rmtree(board.root / "results")
    reading.reply = lambda request: refusal("No such model.", 404)
    gates(board, reading, status=3)
    assert record.read_bytes() == before


def test_a_dry_run_gives_the_most_calls_and_a_cap_is_used_up_without_waste(board, reading):
    folder = texts(board)
    # 2n + 2 for three clues and more. With two, each alone is all but one; with one, it is all.
    assert "In all: 44 calls" in gates(board, reading, "--dry-run").out
    assert reading.requests == [] and not (folder / "gates").exists()
    capped = gates(board, reading, "--max-calls", 16, status=3)
    assert ": the cap on spending was reached: 16 of 16 calls used." in capped.err
    assert len(reading.requests) == 16 and "Sound" not in capped.out and not (folder / "gates").exists()
    # The known item and the unanswerable one are settled, with 3 of their 8 calls.
    assert "In all: 23 calls" in gates(board, reading, "--dry-run").out
    assert outcomes(board, reading) == OUTCOMES
    assert len(reading.requests) == 39
    assert (
        "a cap in dollars needs prices" in gates(board, reading, "--set", "temperature=1", "--max-usd", 1, status=1).err
    )


def test_a_cap_in_dollars_stops_the_run(board, reading):
    texts(board)
    # The server counts 300 tokens in for each call, which at this price is a dollar, and more than the estimate.
    gates(
        board,
        reading,
        "--max-usd",
        5.5,
        "--set",
        "price.input=3333",
        "--set",
        "price.output=0",
        "--set",
        "concurrency=1",
        status=3,
    )
    assert len(reading.requests) == 6


def test_a_dry_run_says_so_if_it_lacks_a_document_to_count_an_item(board, reading):
    item, gold = {"id": 1, "question": "Why?", "documents": ["d.txt"]}, {"id": 1, "answer": "So", "clues": ["A.", "B."]}
    folder = board.benchmark([item], [gold], task="qa", documents="documents.jsonl")
    write_rows(folder / "documents.jsonl", [{"name": "d.txt", "sha256": "0" * 64, "size": 5}])
    assert "are not counted" in gates(board, reading, "--dry-run", status=3).err
    assert "d.txt" in gates(board, reading, status=3).err
    assert reading.requests == []


def test_shards_together_ask_what_one_run_does(board, reading):
    folder, found = texts(board), {}
    for number in (1, 2, 3):
        own = outcomes(board, reading, "--shard", f"{number}/3")
        assert own and own.keys().isdisjoint(found)
        found |= own
    assert found == OUTCOMES and len(reading.requests) == 39 and not (folder / "gates").exists()
    gates(board, reading)
    assert len(reading.requests) == 39 and (folder / "gates" / "reader.json").exists()


def test_exclude_leaves_out_the_failures_and_the_funnel_still_counts_them(board, reading):
    folder = texts(board)
    (folder / "exclude.txt").write_text("pair")
    assert "Added 4 items to exclude.txt" in gates(board, reading, "--exclude", "--keep", "shortcut").err
    assert set((folder / "exclude.txt").read_text().split()) == {"pair", "known", "hopeless", "spare", "twins"}
    again = report(board, reading)
    assert [item["id"] for item in again["items"]] == ["chain", "short", "single"]
    assert again["funnel"] == {
        "known": 1,
        "unanswerable": 1,
        "shortcut": 1,
        "spare-clue": 2,
        "ungrounded": 0,
        "sound": 2,
        "untested": 0,
    }
    board.done("version", "open", "b@v1")
    shown = page(board)
    assert "With reader as the reader, every gate is passed by 2 of 7 items." in shown
    assert "leaves out 4 items that failed" in shown and "still counts 1 item that failed" in shown
    assert "ungrounded" not in shown and 'href="../items/?item=short&split=all"' in shown and "item=twins" not in shown
    assert "is open, so its items and gold must not change" in gates(board, reading, "--exclude", status=1).err
    gates(board, reading)
    board.done("check")


def test_exclude_never_leaves_a_version_empty(board, model):
    folder = texts(board)
    model.reply = lambda request: completion("?")
    assert "would leave 0 of 8 items" in gates(board, model, "--exclude", status=1).err
    assert not (folder / "exclude.txt").exists()


def test_crucial_is_rewritten_from_the_readings_before_anything_is_excluded(board, reading):
    def evidence(key):
        return [{"page": 1, "box": box(each), "crucial": (key, each) != ("pair", "b")} for each in letters(key)]

    folder = crops(board, evidence)
    found = report(board, reading, "--crucial", "--exclude")
    assert found["crucial"] == {"both": 10, "gold_only": 4, "reader_only": 1, "neither": 0}
    assert len(reading.requests) == 39
    rows = map(json.loads, (folder / "gold.jsonl").read_text().splitlines())
    marks = {row["id"]: "".join("01"[each.get("crucial", True)] for each in row["evidence"]) for row in rows}
    assert marks == {
        "known": "11",
        "hopeless": "11",
        "short": "01",
        "spare": "101",
        "twins": "100",
        "single": "1",
        "pair": "11",
        "chain": "1111",
    }
    assert set((folder / "exclude.txt").read_text().split()) == {"known", "hopeless", "short"}
    assert "every gate is passed by 5 of 8 items" in page(board)


def test_the_site_says_where_no_gate_was_run_and_forgets_an_item_that_has_changed(board, reading):
    folder = texts(board)
    board.claims(name="c")
    assert "No gate was run" in page(board, "benchmarks/b/v1")
    assert "No gate was run" not in board.page("benchmarks/c/v1")
    gates(board, reading)
    front = page(board, "benchmarks/b/v1")
    assert "No gate was run" not in front and "every gate is passed by 3 of 8 items" in front
    edit(folder / "gold.jsonl", "Clue d of chain.", "Another.")
    assert "passed by 2 of 7 items" in page(board)


def test_outcomes_go_on_to_the_next_version_and_may_come_after_a_close(board, reading):
    texts(board)
    board.entry("e", [{"id": key, "answer": answer(key)} for key in PLANTED])
    board.done("version", "open", "b@v1")
    board.done("version", "close", "b@v1")
    gates(board, reading)
    board.done("verify")
    board.done("version", "new", "b@v2", "--from", "v1")
    assert "passed by 3 of 8 items" in page(board) and "passed by 3 of 8 items" in board.page("benchmarks/b/v2/gates")


@pytest.mark.parametrize("seals_first", [True, False])
def test_a_seal_hides_all_but_the_funnel(board, reading, seals_first, monkeypatch):
    folder = texts(board, copies=2)
    board.entry("e", [{"id": f"{key}-{n}", "answer": "no"} for key in PLANTED for n in range(2)])
    if not seals_first:
        gates(board, reading)
    board.done("seal", "b@v1")
    said = [gates(board, reading), gates(board, reading, "--format", "json")]
    assert len(reading.requests) == 78
    assert json.loads(said[1].out)["funnel"]["sound"] == 6 and json.loads(said[1].out)["crucial"] is None
    assert not any(word in each.out + each.err for each in said for word in ("stone", "Clue", "twins", "chain"))
    assert "passed by 6 of 16 items" in page(board)
    assert [path.name for path in (folder / "gates").iterdir()] == ["reader.json.age"]
    assert [path for path, data in board.files().items() if b"pairstone" in data or b"Clue a" in data] == []
    assert outcomes(board, reading, "--private")["twins-1"] == "spare-clue"
    before = (folder / "gates" / "reader.json.age").read_bytes()
    assert "would leave 6 of 16" in gates(board, reading, "--exclude", status=1).err
    assert (folder / "gates" / "reader.json.age").read_bytes() == before
    assert "twins" not in board.page("benchmarks/b/v1/gates")
    monkeypatch.setenv("CI", "true")
    assert "this is logged" in gates(board, reading, "--private", status=1).err


def test_under_a_seal_a_page_that_cannot_be_shown_is_not_named(board, model, monkeypatch):
    board.reports()
    board.done("seal", "b@v1")
    model.reply = lambda request: completion("?")
    monkeypatch.setattr("proofboard.observers.chat.crops.RenderedPage._is_blank", lambda *given: True)
    said = gates(board, model, status=3).err
    assert "a clue's page cannot be shown" in said and "plant.pdf" not in said


def test_under_a_seal_a_funnel_of_few_items_is_withheld(board, reading):
    gold = texts(board, copies=2) / "gold.jsonl"
    rows = map(json.loads, gold.read_text().splitlines())
    write_rows(gold, [row | {"clues": row["clues"] if n < 9 else []} for n, row in enumerate(rows)])
    board.done("seal", "b@v1")
    found = report(board, reading)
    assert found["funnel"] is None and found["items"] == []
    front = page(board, "benchmarks/b/v1")
    assert "every gate" not in front and "No gate was run" not in front


def test_git_leaves_out_the_record_of_a_draft_that_was_unsealed_before_there_were_gates(board, reading):
    folder = texts(board, copies=2)
    board.done("seal", "b@v1")
    board.done("unseal", "b@v1")
    edit(folder / ".gitignore", "/gates/*\n", "")
    gates(board, reading)
    assert "/gates/*" in (folder / ".gitignore").read_text().split()
    board.done("seal", "b@v1")
    assert not (folder / ".gitignore").exists()


@pytest.mark.parametrize("name", [*HOSTILE[:3], "../../up", "模型"])
def test_a_readers_name_stays_text_and_inside_the_version(board, reading, name):
    folder = texts(board)
    assert board.run("gates", "b", "--model", name, "--base-url", reading.url).status == 0
    assert len(list((folder / "gates").glob("*.json"))) == 1
    board.done("build")
    shown = board.page("benchmarks/b/v1/gates")
    assert name in unescape(shown) and "<script>window" not in shown and 'href="javascript' not in shown


def test_a_damaged_record_is_named(board, reading):
    record = texts(board) / "gates" / "reader.json"
    gates(board, reading)
    record.write_text(record.read_text()[:99])
    assert "reader.json: is damaged" in board.refusal()


def test_a_live_probe_asks_for_the_bare_answer_that_its_metric_needs_and_shares_it_with_the_gates(board, model):
    texts(board, contamination={"answer": 0.8})
    model.reply = lambda each: reader(each) if "answer alone" in each.instruction else completion("It is knownstone.")
    assert "7 clean, 1 flagged" in board.done("probe", "b", "--model", "reader", "--base-url", model.url)
    gates(board, model)
    assert len(model.requests) == 39


def test_the_audit_finds_stray_clues_and_criteria_with_no_model(board, model):
    context = "The mill burned in May. Much later, the old bridge\nfell down."
    items = [
        {"id": n, "question": question, "context": context}
        for n, question in enumerate(["What happened?", "Why?", "Was it in May that the mill burned. Say."])
    ]
    gold = [
        {
            "id": 0,
            "answer": "The mill burned.",
            "criteria": ["The mill burned."],
            "clues": ["the mill burned … bridge fell"],
        },
        {
            "id": 1,
            "answer": "The mill burned.",
            "criteria": ["The mill burned.", "A ferry sank."],
            "clues": ["A ferry sank."],
        },
        {"id": 2, "answer": "The mill burned.", "criteria": ["The mill burned."]},
    ]
    board.benchmark(items, gold, task="rubric", judges=[model.judge()])
    findings = json.loads(board.run("audit", "b", "--format", "json").out)["advice"]
    found = {each["check"]: each["about"] for each in findings if each["about"]}
    assert found == {"stray-clue": ["1"], "missed-criterion": ["1"], "given-away": ["2"]}
    assert model.requests == []


def from_supporting_text(answers):
    """A reader that can only copy an answer that stands in a clue."""

    def reply(request):
        gold = answers[request.material["question"]]
        return completion(gold if gold in " ".join(request.material.get("clues", ())) else "?")

    return reply


@pytest.mark.parametrize("name", ["musique", "reflexion"])
def test_published_files_run_through_unedited(board, model, published, name):
    if name == "musique":
        file = published / "musique" / "musique-ircot.jsonl"
        how = ["attribution", "--map", "context=paragraphs", "--map", "evidence.passage=paragraphs[].supporting"]
        how += ["--set", "options.answer_metric=exact_match"]
    else:
        file, how = published / "reflexion" / "items.jsonl", ["qa"]
    board.done("import", "table", file, "--as", "b@v1", "--task", *how)
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    model.reply = from_supporting_text({row["question"].strip(): row["answer"] for row in rows})
    expected, most = {}, 0
    for row in rows:
        clues = row.get("clues") or [f"{p['title']}: {p['text']}" for p in row["paragraphs"] if p["supporting"]]
        has_answer = any(row["answer"] in clue for clue in clues)
        expected[row["id"]] = ("shortcut" if len(clues) > 1 else "sound") if has_answer else "unanswerable"
        most += 2 * len(clues) + 2
    assert outcomes(board, model) == expected
    assert len(model.requests) <= most
