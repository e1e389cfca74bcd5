"""`import lm-eval` and `import inspect`, and `submit`, `preview` and `check` of the same logs."""

import gzip
import json
import sys
import zipfile

import pytest
import yaml

from boards import write_rows
from harness_logs import LATER, TIME, doubling, generated, inspect_log, lm_eval_log, ranked, sample
from proofboard.files import limits

FRUIT = ["fig", "a ripe banana", "plum"]


@pytest.fixture
def logs(tmp_path):
    return tmp_path / "logs"


def imported(board, harness, *arguments):
    return board.done("import", harness, *arguments, "--as", "b@v1")


def submitted(board, path, *options):
    return board.done("submit", path, "--to", "b", "--team", "T", *options)


def refused(board, *arguments):
    """The message of an import or a submission that must write nothing."""
    before = board.files()
    more = ["--as", "new@v1"] if arguments[0] == "import" else ["--to", "b", "--team", "T"]
    message = board.refusal(*arguments, *more)
    assert board.files() == before
    return message


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def settings(board):
    return yaml.safe_load((board.folder() / "benchmark.yaml").read_text())


def gold(board):
    return [row["answer"] for row in rows(board.folder() / "gold.jsonl")]


def entry(board, name):
    return board.root / "submissions" / "b" / "v1" / name


def headline(board, name):
    return next(iter(board.values(name).values()))


def test_a_folder_of_lm_eval_is_a_benchmark_and_an_entry_named_for_its_model(board, logs):
    lm_eval_log(logs / "org__Tiny-1B", doubling())
    imported(board, "lm-eval", logs)
    assert rows(board.folder() / "items.jsonl")[1] == {"id": "twice/1", "question": "What is twice 1?"}
    assert gold(board) == ["0", "2", "4", "6"]
    assert 'Read the raw output in a log of lm-eval for "org/Tiny-1B"' in submitted(board, logs)
    declared = yaml.safe_load((entry(board, "Tiny-1B") / "submission.yaml").read_text())
    assert (declared["name"], declared["base_model"]) == ("Tiny-1B", "org/Tiny-1B")
    assert rows(entry(board, "Tiny-1B") / "predictions.jsonl")[3] == {"id": "twice/3", "answer": "It is 7."}
    assert board.values("Tiny-1B") == {"number": 0.75}


@pytest.mark.parametrize(
    ("model", "options", "folder", "base"),
    [
        ("/home/me/runs/tuned", [], "tuned", "tuned"),
        ("C:\\models\\tuned", [], "tuned", "tuned"),
        ("gemma3:12b", [], "gemma3-12b", "gemma3:12b"),
        ("org/m", ["--name", "mine", "--base-model", "other"], "mine", "other"),
        (None, [], "logs", None),
    ],
)
def test_names(board, logs, model, options, folder, base):
    path = lm_eval_log(logs, doubling(), model=model)
    imported(board, "lm-eval", path)
    submitted(board, path, *options)
    assert yaml.safe_load((entry(board, folder) / "submission.yaml").read_text()).get("base_model") == base


def test_each_filter_is_held_against_our_score_by_every_command(board, logs):
    strict = [generated(n, f"It is {2 * n}.", filter="strict", exact_match=float(n == 0)) for n in range(4)]
    loose = [generated(n, f"It is {2 * n}.", filter="loose", exact_match=1.0) for n in range(4)]
    path = lm_eval_log(logs, strict + loose)
    said = [imported(board, "lm-eval", path), *(board.done(c, path, "--to", "b") for c in ("check", "preview"))]
    for each in [*said, submitted(board, path)]:
        assert (
            'lm-eval\'s "exact_match,strict" is 0.25, and our number is 1. They differ on 3 of 4 items, such as '
            '"twice/1", where "It is 2." gets 0 there and 1 here.'
        ) in each
        assert '"exact_match,loose" is 1, and our number is 1. They agree' in each


@pytest.mark.parametrize("how", ["utf-16", "utf-8-sig", "crlf", "gzip", "renamed", "array"])
def test_a_log_saved_in_another_way(board, logs, how):
    path = lm_eval_log(logs, doubling())
    imported(board, "lm-eval", path)
    text = path.read_text()
    if how == "gzip":
        path = path.with_suffix(".jsonl.gz")
        path.write_bytes(gzip.compress(text.encode()))
    elif how in ("renamed", "array"):
        path = logs / "mine.json"
        path.write_text(text if how == "renamed" else json.dumps(doubling(), indent=2))
    else:
        path.write_bytes(text.replace("\n", "\r\n").encode() if how == "crlf" else text.encode(how))
    submitted(board, path, "--name", "a")
    assert headline(board, "a") == 0.75


def test_tasks_keep_their_ids_apart_and_are_a_tag(board, logs):
    lm_eval_log(logs, doubling(4), task="easy")
    lm_eval_log(logs, doubling(0, 2), task="hard", time=LATER)
    assert "With average_over=task" in imported(board, "lm-eval", logs)
    submitted(board, logs)
    assert headline(board, "Tiny-1B") == pytest.approx(4 / 6)
    assert board.values("Tiny-1B", "--slice", "task=hard") == {"number": 0}


def test_other_tasks_in_a_folder_need_ignore_extra(board, logs):
    imported(board, "lm-eval", lm_eval_log(logs, doubling()))
    lm_eval_log(logs, doubling(), task="other")
    assert "--ignore-extra" in refused(board, "submit", logs)
    assert 'Left out "other"' in submitted(board, logs, "--ignore-extra")


def test_tasks_that_need_different_metrics_are_not_joined(board, logs):
    lm_eval_log(logs, doubling())
    lm_eval_log(logs, [ranked(0, FRUIT, [-1, -2, -3], 0)], task="fruit")
    assert '"fruit" has choices and "twice" has numbers' in refused(board, "import", "lm-eval", logs)


def test_models_are_never_mixed(board, logs):
    lm_eval_log(logs, doubling(1), model="one")
    lm_eval_log(logs, doubling(2), model="two", time=LATER)
    assert 'The logs are of "one", "two"' in imported(board, "lm-eval", logs)
    assert 'several models: "one", "two"' in refused(board, "submit", logs)
    board.done("submit", *logs.glob("results_*"), "--to", "b", "--team", "T")
    assert (headline(board, "one"), headline(board, "two")) == (0.25, 0.5)


@pytest.mark.parametrize(
    ("model", "task", "message"), [("m", "twice", '2 evaluations of "twice"'), (None, "other", "several models")]
)
def test_evaluations_are_never_mixed(board, logs, model, task, message):
    imported(board, "lm-eval", lm_eval_log(logs, doubling(), model=model))
    lm_eval_log(logs, doubling(), task, model, LATER)
    assert message in refused(board, "submit", logs)


def test_logs_that_disagree_make_no_benchmark(board, logs):
    lm_eval_log(logs, doubling())
    lm_eval_log(logs, [generated(1, "2", target="3")], time=LATER)
    assert '"twice/1" has another question, choices or target' in refused(board, "import", "lm-eval", logs)


@pytest.mark.parametrize("targets", [[0, 1, 2], "ABC", FRUIT, ["[0]", "[1]", "[2]"]])
@pytest.mark.parametrize(("options", "picked"), [([], "A"), (["--acc-norm"], "B")])
def test_choices_by_log_likelihood(board, logs, targets, options, picked):
    # For each character: -9/3, -13/13 and -10/4. As texts, "-10" would sort otherwise than "-9".
    path = lm_eval_log(logs, [ranked(n, FRUIT, [-9, -13, -10], target) for n, target in enumerate(targets)])
    imported(board, "lm-eval", path, *options)
    assert gold(board) == ["A", "B", "C"]
    submitted(board, path)
    assert [row["answer"] for row in rows(entry(board, "Tiny-1B") / "predictions.jsonl")] == [picked] * 3


def test_acc_norm_holds_for_the_next_version_and_leaves_other_files_readable(board, logs):
    path = lm_eval_log(logs, [ranked(0, FRUIT, [-9, -13, -10], 1, acc=0.0, acc_norm=1.0)])
    assert '"acc" is 0, and our choice is 1' in imported(board, "lm-eval", path, "--acc-norm")
    said = board.done("import", "lm-eval", path, "--as", "b@v2", "--like", "v1")
    assert '"acc_norm" is 1, and our choice is 1' in said
    board.done("check", write_rows(logs / "plain.jsonl", [{"id": "twice/0", "answer": "B"}]), "--to", "b@v1")


@pytest.mark.parametrize(("acc", "letter"), [(1.0, "A"), (0.0, "B")])
def test_the_harness_tells_whether_a_number_is_a_text_or_a_position(board, logs, acc, letter):
    imported(board, "lm-eval", lm_eval_log(logs, [ranked(0, ["1", "2", "0"], [-1, -2, -3], 1, acc=acc)]))
    assert gold(board) == [letter]


def test_letters_stand_for_the_documents_choices_and_unconditional_requests_are_no_choices(board, logs):
    requests = [*"ABC", *(("", f" {letter}") for letter in "ABC")]
    row = ranked(0, requests, [-5, -4, -6, -1, -1, -1], 1, {"question": "Which?", "choices": FRUIT})
    imported(board, "lm-eval", lm_eval_log(logs, [row]))
    assert rows(board.folder() / "items.jsonl")[0]["choices"] == FRUIT
    submitted(board, logs)
    assert headline(board, "Tiny-1B") == 1


def test_choices_that_are_in_the_prompts(board, logs):
    requests = [(f"Ann fed Amy as {name}", " was hungry.") for name in ("Ann", "Amy")]
    row = ranked(0, requests, [-1, -2], "was hungry.", {"sentence": "Ann fed Amy as _ was hungry."}, acc=0.0)
    imported(board, "lm-eval", lm_eval_log(logs, [row]))
    assert rows(board.folder() / "items.jsonl")[0]["choices"] == ["Ann was hungry.", "Amy was hungry."]
    assert gold(board) == ["B"]


def test_a_target_that_is_no_choice_is_a_bad_row(board, logs):
    lm_eval_log(logs, [ranked(n, FRUIT, [-1, -2, -3], target) for n, target in enumerate([0, 1, 7])])
    assert ":3: target: is no position, letter or text" in refused(board, "import", "lm-eval", logs)
    assert "Imported 2 items" in imported(board, "lm-eval", logs, "--skip-bad-rows")


def test_a_target_that_is_only_tested_stays_out_of_the_question_and_off_a_sealed_board(board, logs):
    made = [
        ranked(
            n, [(f"Story {n} ends in a", f" {word}")], [-1], f" {word}", {"text": f"Story {n} ends in a {word}"}, not n
        )
        for n, word in enumerate(["wedding", "storm"] * 100)
    ]
    imported(board, "lm-eval", lm_eval_log(logs, made))
    assert rows(board.folder() / "items.jsonl")[1]["question"] == "Story 1 ends in a"
    submitted(board, logs)
    assert board.values("Tiny-1B") == {"exact_match": 1 / 200}
    assert "storm" not in (entry(board, "Tiny-1B") / "predictions.jsonl").read_text()
    board.done("seal", "b")
    assert "copies of sealed gold" in refused(board, "submit", logs, "--name", "again")


@pytest.mark.parametrize(
    ("targets", "outputs", "accepted"),
    [
        (["['NYC', 'New York']", "['Rome']"], ["New York", "Paris"], [["NYC", "New York"], "Rome"]),
        (["[0, 1]", "-2x"], [r"So \boxed{[0,1]}.", r"So \boxed{2x}."], ["[0, 1]", "-2x"]),
        ([r"Thus \boxed{\text{May}}.", r"\boxed{x}"], [r"In \boxed{\text{May}}", "y"], [r"\text{May}", "x"]),
        (["valid", "invalid"], ["Hm.\nSo the answer is valid.", "ANSWER: valid"], ["valid", "invalid"]),
        (["(A)", "(C)"], ["So the answer is (A).", "(B)"], ["(A)", "(C)"]),
    ],
)
def test_metrics_and_extraction_suit_the_gold(board, logs, targets, outputs, accepted):
    imported(board, "lm-eval", lm_eval_log(logs, list(map(generated, range(2), outputs, targets))))
    assert gold(board) == accepted
    submitted(board, logs)
    assert headline(board, "Tiny-1B") == 0.5


def test_an_item_holds_only_what_the_model_saw(board, logs):
    doc = {"premise": "All cats are asleep.", "hypothesis": "Tom is asleep too.", "why": "Tom is a cat, so true."}
    prompt = f"{doc['premise']} Does it follow that {doc['hypothesis']}"
    hidden = {"question": "Name a fruit.", "choices": FRUIT, "support": "A fig is a fruit."}
    made = [generated(0, "true", "true", doc=doc, prompt=prompt), generated(1, "fig", "fig", doc=hidden)]
    imported(board, "lm-eval", lm_eval_log(logs, made))
    assert rows(board.folder() / "items.jsonl") == [
        {"id": "twice/0", "question": "All cats are asleep.\nTom is asleep too."},
        {"id": "twice/1", "question": "Name a fruit."},
    ]


def test_a_log_finds_the_items_of_a_table_by_their_questions(board, logs):
    items = [{"id": f"q{9 - n}", "question": f"What is twice {n}?"} for n in range(4)]
    answers = [{"id": f"q{9 - n}", "answer": f"{2 * n}.0"} for n in range(4)]
    board.benchmark(items, answers, task="qa", options={"metrics": ["number"]})
    assert "matched samples by question" in submitted(board, lm_eval_log(logs, doubling()))
    assert headline(board, "Tiny-1B") == 0.75


def test_samples_that_are_numbered_otherwise(board, logs):
    imported(board, "lm-eval", lm_eval_log(logs, doubling()))
    lm_eval_log(logs, [row | {"doc_id": 3 - row["doc_id"]} for row in doubling()])
    assert '"twice/3" has another question than in b@v1, as have 3 more' in refused(board, "submit", logs)
    submitted(board, logs, "--match", "question")
    assert headline(board, "Tiny-1B") == 0.75


def test_a_mapping_reads_a_log_as_any_other_table(board, logs):
    imported(board, "lm-eval", path := lm_eval_log(logs, doubling()))
    submitted(board, path, "--map", "answer=filter", "--map", "question=doc.question", "--match", "question")
    assert rows(entry(board, "Tiny-1B") / "predictions.jsonl")[0]["answer"] == "none"


@pytest.mark.parametrize("sealed", [False, True])
def test_another_target_is_refused_and_no_gold_is_told_or_stored(board, logs, sealed):
    made = [generated(n, "No idea", f"CANARY{n}", exact_match=0.0) for n in range(200)]
    imported(board, "lm-eval", lm_eval_log(logs, made))
    if sealed:
        board.done("seal", "b")
    said = submitted(board, logs)
    assert ("and our exact_match is 0" in said) != sealed
    assert not any("CANARY" in path.read_text() for path in entry(board, "Tiny-1B").iterdir())
    lm_eval_log(logs, [made[0] | {"target": "another"}, *made[1:]])
    message = refused(board, "submit", logs, "--name", "other")
    assert '"twice/0" has another target than in b@v1' in message
    assert "CANARY" not in said + message


def test_a_team_without_the_key_learns_nothing_of_sealed_gold(board, logs, tmp_path, monkeypatch):
    imported(board, "lm-eval", lm_eval_log(logs, doubling(100, 200)))
    board.done("seal", "b")
    monkeypatch.setenv("PROOFBOARD_KEYS", str(tmp_path / "none"))
    said = board.done("check", logs, "--to", "b")
    lm_eval_log(logs, [row | {"target": "1"} for row in doubling(100, 200)])
    assert board.done("check", logs, "--to", "b") == said


def test_repeats_are_runs(board, logs):
    lm_eval_log(logs, [generated(n, [str(2 * n), "99", str(2 * n + n)]) for n in range(2)])
    imported(board, "lm-eval", logs)
    assert settings(board)["runs"] == 3
    submitted(board, logs)
    assert headline(board, "Tiny-1B") == 0.5


def test_evaluations_of_one_model_are_the_runs_that_a_benchmark_asks_for(board, logs):
    lm_eval_log(logs, doubling(1))
    lm_eval_log(logs, doubling(3), time=LATER)
    imported(board, "lm-eval", logs, "--set", "runs=2")
    assert "takes 2 runs of each item, and this log has 1" in refused(board, "submit", logs / f"results_{TIME}.json")
    assert "as 2 runs" in submitted(board, logs)
    assert headline(board, "Tiny-1B") == 0.5


def test_logs_that_are_named_together_are_runs_and_a_copy_is_none(board, logs):
    first, second = (inspect_log(logs / f"{name}.eval", [sample(1, name)]) for name in "23")
    imported(board, "inspect", first, "--set", "runs=2")
    copy = inspect_log(logs / "2.json", [sample(1, "2")])
    assert "of the same evaluation and task as 2.eval" in refused(board, "submit", first, copy, "--name", "a")
    plain = write_rows(logs / "plain.jsonl", [{"id": "twice/1", "answer": "2"}])
    assert "plain.jsonl: is no log" in refused(board, "submit", first, plain, "--name", "a")
    board.done("submit", first, second, "--to", "b", "--team", "T", "--name", "a")
    assert headline(board, "a") == 0.5


def test_the_cost_of_each_sample_is_kept(board, logs):
    usage = {"one": {"total_cost": 0.25}, "two": {"total_cost": 0.5}}
    imported(board, "inspect", inspect_log(logs / "a.eval", [sample(1, "2", model_usage=usage)]))
    submitted(board, logs)
    assert rows(entry(board, "gpt-x") / "predictions.jsonl")[0]["cost_usd"] == 0.75


@pytest.mark.parametrize("name", ["a.eval", "a.json"])
def test_epochs_are_runs(board, logs, name):
    made = [sample(1, "2", "C"), sample(1, "3", "I", epoch=2), sample(2, "4", "C", epoch=2), sample(2, "4", "C")]
    said = imported(board, "inspect", inspect_log(logs / name, made, epochs=2))
    assert 'Inspect\'s "match" is 0.75, and our number is 0.75' in said
    assert settings(board)["runs"] == 2
    submitted(board, logs)
    assert headline(board, "gpt-x") == 0.75


@pytest.mark.parametrize("status", ["cancelled", "error", "started"])
def test_an_unfinished_log_says_so_and_its_gaps_score_nothing(board, logs, status):
    made = [sample(1, "2", "C"), sample(2, None, error={"message": "Timeout"}), sample(3, "6", "C"), sample(4, "0", 0)]
    imported(board, "inspect", inspect_log(logs / "a.eval", made, status=status))
    said = submitted(board, logs)
    assert f'did not finish (its status is "{status}")' in said
    assert '1 samples ended in an error: "2"' in said
    assert headline(board, "gpt-x") == 0.5


def test_a_missing_epoch_scores_nothing(board, logs):
    samples = [sample(1, "2", "C"), sample(2, "4", "C"), sample(2, "4", "C", epoch=2)]
    imported(board, "inspect", inspect_log(logs / "a.eval", samples, status="cancelled", epochs=2))
    assert "1 epochs of samples are missing" in submitted(board, logs)
    assert headline(board, "gpt-x") == 0.75


def test_attachments_conversations_reasoning_and_several_targets(board, logs):
    turns = [("system", "Be brief."), ("user", "Hello."), ("assistant", "Yes?"), ("user", "attachment://a1")]
    content = [{"type": "reasoning", "reasoning": "Perhaps Rome."}, {"type": "text", "text": "attachment://b2"}]
    made = sample(
        1,
        content,
        {"f": "P"},
        input=[{"role": role, "content": text} for role, text in turns],
        target=["NYC", "New York"],
        attachments={"a1": "Which city?", "b2": "New York"},
    )
    assert '"match.f" is 0.5, and our exact_match is 1' in imported(
        board, "inspect", inspect_log(logs / "a.eval", [made])
    )
    (item,) = rows(board.folder() / "items.jsonl")
    assert (item["question"], item["context"]) == ("Which city?", "user: Hello.\n\nassistant: Yes?")
    submitted(board, logs)
    assert rows(entry(board, "gpt-x") / "predictions.jsonl") == [{"id": "twice/1", "answer": "New York"}]


def test_shuffled_choices_get_the_benchmarks_letters(board, logs):
    imported(board, "inspect", inspect_log(logs / "a.json", [sample(n, "", choices=FRUIT, target="A") for n in (1, 2)]))
    made = [sample(n, f"ANSWER: {pick}", choices=FRUIT[::-1], target="C") for n, pick in ((1, "C"), (2, "A"))]
    assert "2 samples have their choices in another order" in submitted(board, inspect_log(logs / "b.json", made))
    assert [row["answer"] for row in rows(entry(board, "gpt-x") / "predictions.jsonl")] == ["A", "C"]
    made[0]["choices"] = ["kiwi", *FRUIT[:2]]
    assert "has other choices" in refused(board, "submit", inspect_log(logs / "c.json", made), "--name", "c")


def test_a_letter_that_the_shuffling_solver_did_not_restate_is_no_answer(board, logs):
    made = [sample(n, output, choices=FRUIT, target="A") for n, output in enumerate(["ANSWER: A", "I pick (A)"])]
    steps = [{"solver": "multiple_choice", "params": {"shuffle": True}}]
    imported(board, "inspect", inspect_log(logs / "a.eval", made, steps=steps))
    submitted(board, logs)
    assert headline(board, "gpt-x") == 0.5


@pytest.mark.parametrize("target", [["A", "B"], "A, B", "AB"])
def test_choices_that_are_all_needed_are_not_taken_for_alternatives(board, logs, target):
    inspect_log(logs / "a.eval", [sample(1, "ANSWER: A", choices=FRUIT, target=target)])
    assert "needs several choices at once" in refused(board, "import", "inspect", logs)


def test_zstandard(board, logs):
    module = zipfile if sys.version_info >= (3, 14) else pytest.importorskip("backports.zstd.zipfile")
    imported(board, "inspect", inspect_log(logs / "a.eval", [sample(1, "2"), sample(2, "5")], zip=module))
    submitted(board, logs)
    assert headline(board, "gpt-x") == 0.5


def cut(path):
    path.write_bytes(path.read_bytes()[:-40])
    return path


def only_results(logs):
    lm_eval_log(logs, []).unlink()
    return logs


def with_member(path, name, text):
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, text)
    return path


def one_sample(logs, name="a.eval", **fields):
    return inspect_log(logs / name, [sample(1, "2", **fields)])


PERPLEXITY = generated(0, "-1.5") | {"arguments": {"gen_args_0": {"arg_0": "A text."}}}
BAD = {
    "lm-eval": [
        (lambda logs: lm_eval_log(logs, []), "is a log with no samples"),
        (only_results, "--log_samples"),
        (lambda logs: only_results(logs) / f"results_{TIME}.json", "--log_samples"),
        (lambda logs: cut(lm_eval_log(logs, doubling())), "If the file is cut short"),
        (lambda logs: lm_eval_log(logs, doubling(1) + doubling(2)), "with another document or output"),
        (lambda logs: lm_eval_log(logs, [generated(0, "0") | {"resps": 3}]), ":1: does not have the form"),
        (lambda logs: lm_eval_log(logs, [{"doc_id": 0}]), "lacks 'doc'"),
        (lambda logs: lm_eval_log(logs, [PERPLEXITY]), "measures perplexity"),
        (lambda logs: lm_eval_log(logs, [generated(0, ["0"] * 257)]), "more than 256 repeats"),
    ],
    "inspect": [
        (lambda logs: inspect_log(logs / "a.eval", []), "is a log with no samples"),
        (lambda logs: inspect_log(logs / "a.json", [], status="error"), 'no samples. Its status is "error"'),
        (lambda logs: cut(one_sample(logs)), "is cut short"),
        (lambda logs: cut(one_sample(logs, "a.json")), "is cut short"),
        (lambda logs: with_member(one_sample(logs), "samples/2.json", "{"), "is not a JSON object"),
        (lambda logs: with_member(one_sample(logs), "samples/2.json", " " * 50_000_001), "which is the limit"),
        (lambda logs: inspect_log(logs / "a.json", [sample(1, "2")] * 2), "twice"),
        (lambda logs: one_sample(logs, epoch=10**9), "epochs outside 1 to 256"),
        (lambda logs: one_sample(logs, input="attachment://gone"), "lacks 'gone'"),
    ],
}


@pytest.mark.parametrize(("harness", "make", "message"), [(key, *each) for key in BAD for each in BAD[key]])
def test_bad_logs(board, logs, tmp_path, harness, make, message):
    imported(board, "lm-eval", lm_eval_log(tmp_path / "good", doubling()))
    path = make(logs)
    assert message in refused(board, "import", harness, path)
    assert message in refused(board, "submit", path)


def test_an_archive_whose_parts_add_up_past_the_limit(board, logs, monkeypatch):
    monkeypatch.setattr(limits, "EVAL_LOG_BYTES", 2_000)
    inspect_log(logs / "a.eval", [sample(n, "2") for n in range(20)])
    assert "unpacks to more than 2,000 bytes" in refused(board, "import", "inspect", logs)


def test_sources_that_are_no_such_benchmark(board, logs):
    assert "does not exist" in refused(board, "import", "inspect", logs)
    lm_eval_log(logs, [generated(n, "A poem.", "0") for n in range(10)])
    assert "Try `proofboard import lm-eval`" in refused(board, "import", "inspect", logs)
    assert "has the same target" in refused(board, "import", "lm-eval", logs)


@pytest.mark.parametrize(
    ("pattern", "figure", "said"),
    [
        ("lm-eval/two-filters", 0.8, '"exact_match,strict-match" is 0.1, and our number is 0.8'),
        ("lm-eval/two-filters", 0.8, '"exact_match,flexible-extract" is 0.8, and our number is 0.8. They agree'),
        ("lm-eval/pyfade/results_*13-31*", 1 / 3, "They agree"),
        ("lm-eval/pyfade/samples_*13-42*", 2 / 3, "They agree"),
        ("lm-eval/pyfade/eval_*/results_*14-44*", 3 / 9, "They agree"),
        ("lm-eval/pyfade/eval_*/results_*15-11*", 6 / 9, "They agree"),
        ("inspect/*15-18-04*", 0.8, "They agree"),
        ("inspect/*.json", 2 / 3, "They agree"),
        ("inspect/*15-17-00*", 0.8, "Inspect gave no scores"),
        ("inspect/mmlu*", 0, "They agree"),
    ],
)
def test_published_logs(board, published, pattern, figure, said):
    (path,) = published.glob(pattern)
    imported(board, pattern.partition("/")[0], path)
    assert said in submitted(board, path, "--name", "a")
    assert headline(board, "a") == pytest.approx(figure)


def test_published_boxed_answers_that_the_harness_scored_0(board, published):
    (path,) = (published / "lm-eval" / "math").iterdir()
    imported(board, "lm-eval", path)
    assert '"exact_match" is 0, and our exact_match is 0.23' in submitted(board, path)
    verbatim = sum(f"\\boxed{{{row['target']}}}" in row["resps"][0][0] for row in rows(path))
    assert 0 < verbatim <= 474 * headline(board, "math") < 1.2 * verbatim


def test_tasks_can_weigh_the_same(board, logs):
    lm_eval_log(logs, doubling(right=4, count=4))
    lm_eval_log(logs, doubling(right=1, count=2), task="again")
    imported(board, "lm-eval", logs, "--set", "average_over=task")
    submitted(board, logs)
    assert headline(board, "Tiny-1B") == 0.75


def test_epochs_reach_the_site(board, logs):
    made = [sample(n, str(2 * n + (n < epoch)), epoch=epoch) for n in range(1, 5) for epoch in (1, 2)]
    imported(board, "inspect", inspect_log(logs / "a.eval", made, epochs=2))
    submitted(board, logs)
    board.done("build", "--strict")
    assert "87.5" in board.page()
    assert board.values("gpt-x")["pass_all_2"] == 0.75


def test_a_log_is_a_probe_of_one_run(board, logs):
    lm_eval_log(logs / "lm", doubling())
    imported(board, "lm-eval", logs / "lm", "--set", "contamination.answer=0.8", "--set", "runs=2")
    twice = inspect_log(logs / "a.eval", [sample(n, "0", epoch=e) for n in range(4) for e in (1, 2)], epochs=2)
    assert "a probe takes 1 run of each item" in board.refusal("probe", "b", "--model", "m", "--from", twice)
    assert "in a log of lm-eval" in board.done("probe", "b", "--model", "m", "--from", logs / "lm")
    assert rows(board.folder() / "probes/m.jsonl")[3] == {"id": "twice/3", "answer": "It is 7."}


def test_an_epoch_that_no_sample_has_is_refused(board, logs):
    imported(board, "inspect", inspect_log(logs / "a.eval", [sample(1, "2", "C", epoch=n) for n in (1, 2)], epochs=2))
    lacking = inspect_log(logs / "b.eval", [sample(1, "2", "C", epoch=1)], epochs=2)
    assert "has no sample of epoch" in refused(board, "submit", lacking, "--to", "b", "--team", "Team")
