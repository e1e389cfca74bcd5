import re

import pytest

from boards import claim_rows, write_rows


def test_a_missing_submission_file_gets_the_right_path(board):
    board.claims()
    folder = board.entry("e", claim_rows())
    (folder / "submission.yaml").rename(folder / "submission.yml")
    assert 'submissions/b/v1/e/submission.yaml: is missing. Rename "submission.yml"' in board.refusal("check", folder)


@pytest.mark.parametrize("wrong", ["b", "b/v2", "v1/b", "."])
def test_files_in_the_wrong_folder_get_the_right_one(board, wrong):
    board.claims()
    folder = board.entry("mine", claim_rows(), to=wrong)
    for arguments in (["check"], ["check", folder], ["score"]):
        assert "It belongs in submissions/b/v1/mine/." in board.refusal(*arguments)


def test_predictions_by_another_name(board):
    board.claims()
    folder = board.entry("e", claim_rows())
    (folder / "predictions.jsonl").rename(folder / "output.jsonl")
    assert 'e/predictions.jsonl: is missing. Move "output.jsonl" there' in board.refusal()


def test_two_prediction_files_are_ambiguous(board):
    board.claims()
    write_rows(board.entry("e", claim_rows()) / "predictions.json", claim_rows())
    assert "more than one file of predictions" in board.refusal()


def test_both_files_of_an_entry_are_checked_in_one_run(board):
    board.claims()
    board.entry("e", claim_rows(21), tem="x")
    assert len(board.refusal().splitlines()) == 2


def test_a_path_limits_the_check_and_nothing_is_written(board):
    board.claims()
    board.entry("good", claim_rows())
    board.entry("bad", claim_rows(3))
    before = board.files()
    assert board.run("check", "submissions/b/v1/good/predictions.jsonl").status == 0
    assert board.run("check", "submissions").status == 1
    assert board.files() == before


def test_a_loose_file_needs_its_benchmark(board, tmp_path):
    board.claims()
    path = write_rows(tmp_path / "p.jsonl", claim_rows())
    assert "add --to NAME" in board.refusal("check", path)
    assert board.run("check", path, "--to", "b").status == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"task": "verdikt"}, 'task: there is no task "verdikt". Did you mean "verdict"?'),
        ({"rank_by": "macro-f1"}, 'Did you mean "macro_f1"?'),
        ({"slices": [["kind", "topic"]]}, 'slices: no item has the tag "topic"'),
        ({"options": {"similarty": "meteor"}}, 'options.similarty: is not a known key. Did you mean "similarity"?'),
        ({"options": {"aliases": {"yes": "True"}}}, 'options.aliases: "True" is not a label'),
        ({"options": {"labels": ["Supported"]}}, 'gold.jsonl:2: label: "Refuted" is not a label'),
        ({"contamination": {"evidence": {"meteor": 25}}}, "should be less than or equal to 1"),
        ({"cluster": "kind"}, "items.jsonl:1: tags.kind: must have exactly one value"),
        ({"rank_on": "clean"}, "no such split without a probe"),
        ({"format": 2}, "Upgrade Proofboard"),
        ({"documents": "pdfs"}, 'there is no folder "pdfs"'),
    ],
)
def test_faults_in_a_benchmarks_settings(board, settings, message):
    board.claims(tags=lambda n: {"kind": ["a", "b"]}, **settings)
    assert message in board.refusal()


@pytest.mark.parametrize("odd", [{"Kind": "law"}, {"kind": "Law"}])
def test_a_tag_in_two_letter_cases_would_split_its_slice(board, odd):
    board.claims(tags=lambda n: odd if n == 3 else {"kind": "law"})
    assert re.search(r"items.jsonl:4: tags.kind: is spelled both", board.refusal(), re.IGNORECASE)


def test_items_and_gold_must_match_and_items_may_hold_no_answer(board):
    folder = board.claims(3)
    write_rows(folder / "gold.jsonl", claim_rows(4, skip={1}))
    assert 'has no row for "1"' in board.refusal()
    assert 'items.jsonl has no item "3"' in board.refusal()
    write_rows(folder / "items.jsonl", [{"id": 0, "question": "?", "answer": "leak"}])
    assert "items.jsonl:1: answer: is not a known key" in board.refusal()


def test_documents_must_be_whole_pdfs_inside_their_folder(board):
    folder = board.reports()
    (folder / "documents" / "plant.pdf").write_text("<html>Not found</html>")
    assert "plant.pdf: cannot be opened as a PDF" in board.refusal()
    items = folder / "items.jsonl"
    items.write_text(items.read_text().replace("plant.pdf", "../gold.jsonl"))
    assert 'there is no file "../gold.jsonl"' in board.refusal()
