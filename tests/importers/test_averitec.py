"""AVeriTeC's development set, and the published output of seven real systems."""

import html
import json

import pytest
import yaml

from boards import Board


def claim(**changes):
    questions = [{"question": "Who?", "answers": [{"answer": "The mayor.", "answer_type": "Extractive"}]}]
    return {"claim": "A claim.", "label": "Refuted", "claim_date": "3-10-2020", "questions": questions} | changes


def test_import_numbers_claims_and_reads_dates_day_first(board, tmp_path):
    source = tmp_path / "dev.json"
    source.write_text(json.dumps([claim(claim_types=["Quote", "Causal"]), claim(claim_date=None)]))
    assert board.run("import", "averitec", source, "--as", "b@v1").status == 0
    items = [json.loads(line) for line in (board.folder() / "items.jsonl").read_text().splitlines()]
    assert [(item["id"], item.get("published")) for item in items] == [("0", "2020-10-03"), ("1", None)]
    assert "mayor" not in str(items)
    settings = yaml.safe_load((board.folder() / "benchmark.yaml").read_text())
    assert (settings["slices"], settings["contamination"]) == (["claim_type"], {"evidence": {"meteor": 0.25}})
    assert "exists already" in board.refusal("import", "averitec", source, "--as", "B@v1")


@pytest.mark.parametrize(
    ("label", "reference", "message"),
    [
        ("True", "b@v1", "dev.json:1: label"),
        ("Refuted", "../b@v1", "cannot be the name"),
        ("Refuted", "b", "no version"),
    ],
)
def test_a_refused_import_writes_nothing(board, tmp_path, label, reference, message):
    (tmp_path / "dev.json").write_text(json.dumps([claim(label=label)]))
    before = board.files()
    assert message in board.refusal("import", "averitec", tmp_path / "dev.json", "--as", reference)
    assert board.files() == before


def real_board(root, data, files):
    board = Board(root)
    assert board.run("import", "averitec", data / "dev.json", "--as", "b@v1").status == 0
    for path in files:
        assert board.run("submit", path, "--to", "b", "--name", path.stem, "--team", "its authors").status == 0
    return board


@pytest.fixture(scope="module")
def real(tmp_path_factory, averitec_data, wordnet):
    board = real_board(tmp_path_factory.mktemp("real"), averitec_data, (averitec_data / "predictions").iterdir())
    probed = board.run(
        "probe", "b@v1", "--model", "llama-3.1-8b", "--from", averitec_data / "closed-book-llama-3.1-8b.csv"
    )
    assert "would flag 101." in probed.err
    assert board.run("build", "--strict").status == 0
    return board


@pytest.mark.parametrize("split", ["all", "clean", "flagged"])
def test_standings_match_scikit_learn_scipy_and_nltk(real, averitec_data, split):
    expected = json.loads((averitec_data / "expected.json").read_text())
    assert real.standings("--split", split)["items"] == expected["items"][split]
    assert len(expected["entries"]) == 7
    for entry, scores in expected["entries"].items():
        assert real.values(entry, "--split", split) == pytest.approx(scores[split], abs=1e-6)


def test_the_page_says_that_the_top_changes_hands_and_that_this_is_noise(real):
    page = html.unescape(real.page())
    assert "changes hands on the clean split: hero-70b has it on all 500 items (45.9)" in page
    assert "where aic-ctu-qwen3 has it (45.5)" in page
    assert "These two cannot be told apart on either split" in page


def test_treebank_tokens_give_the_authors_published_figures(tmp_path, averitec_data, wordnet):
    published = {
        "closed-book-llama-3.1-8b": (0.2368, 0.140),
        "cyb-baseline": (0.3300, 0.518),
        "cyb-objective": (0.3274, 0.522),
        "averitec-baseline": (0.185, 0.092),
    }
    board = real_board(tmp_path / "b", averitec_data, [next(averitec_data.rglob(f"{name}.*")) for name in published])
    path = board.folder() / "benchmark.yaml"
    path.write_text(path.read_text().replace("similarity: meteor", "similarity: meteor-treebank"))
    for entry, (evidence, evidenced_accuracy) in published.items():
        assert board.values(entry)["evidence"] == pytest.approx(evidence, abs=0.001)
        assert board.values(entry)["evidenced_accuracy"] == pytest.approx(evidenced_accuracy, abs=0.004 + 1e-12)
