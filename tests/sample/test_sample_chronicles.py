"""The chronicles are what the content says, hide their clues far apart, and can be told right from wrong."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from proofboard.observers.lexical.criterion import judge_criterion
from sample.benchmarks import chronicle_rows
from sample.content.long_sources import LENGTHS, NOTICE, long_sources
from sample.jsonl import read_rows

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "benchmarks" / "sample-chronicles" / "v1"
each_source = pytest.mark.parametrize("source", long_sources(), ids=lambda source: source.name)


def weights_met(question, answer):
    return [w for text, w in question.criteria if judge_criterion(question.text, question.answer, text, answer)[0]]


def test_committed_files_are_what_the_content_gives():
    assert (read_rows(FOLDER / "items.jsonl"), read_rows(FOLDER / "gold.jsonl")) == chronicle_rows()
    documents = {path.name: path.read_text("utf-8") for path in (FOLDER / "documents").iterdir()}
    assert documents == {source.file: source.text for source in long_sources()}
    assert sum(map(len, documents.values())) < 1_200_000


def test_geometries_and_lengths_are_evenly_covered():
    items, gold = chronicle_rows()
    assert len({item["question"] for item in items}) == 168
    assert list(Counter(item["tags"]["geometry"] for item in items).values()) == [24] * 7
    assert Counter(item["tags"]["context"] for item in items) == dict.fromkeys(LENGTHS, 56)
    assert {len(row["criteria"]) for row in gold} == {3, 4, 5}
    assert sum(row["criteria"][-1]["weight"] < 0 for row in gold) >= 40


@each_source
def test_a_source_is_as_long_as_its_tag_and_its_clues_lie_far_apart(source):
    assert NOTICE in source.text
    assert len(source.text.replace("#", "").split()) == pytest.approx(LENGTHS[source.context], abs=150)
    for question in source.questions:
        assert {source.text.count(text) for text in question.clues + question.decoys} == {1}
        places = [source.text.index(clue) / len(source.text) for clue in question.clues]
        assert places == sorted(places)
        assert places[-1] - places[0] > 0.25


@each_source
def test_the_reference_earns_full_marks_and_the_source_or_the_question_nothing(source):
    for question in source.questions:
        assert weights_met(question, question.answer) == [w for _, w in question.criteria if w > 0], question.text
        assert weights_met(question, source.text) == []
        assert weights_met(question, question.text.replace("?", ".")) == [], question.text


@each_source
def test_the_clues_earn_every_fact_and_no_penalty(source):
    for question in source.questions:
        met = weights_met(question, " ".join(question.clues))
        assert [w for w in met if w != 2] == [w for _, w in question.criteria if w == 1], question.text


def test_the_board_shows_what_the_sample_is_for(board):
    for part in ("benchmarks", "submissions"):
        shutil.copytree(ROOT / part / "sample-chronicles", board.root / part / "sample-chronicles")

    def scores(*arguments):
        entries = board.entries(*arguments, name="sample-chronicles")
        return {name: entry["scores"]["rubric"]["value"] for name, entry in entries.items()}

    standings = board.standings(name="sample-chronicles")
    assert standings["split"] == "clean"
    assert 100 <= standings["items"] <= 158
    clean, flagged, short, long = (
        scores(),
        scores("--split", "flagged"),
        scores("--slice", "context=3k-words"),
        scores("--slice", "context=18k-words"),
    )
    assert clean["short-window"] < clean["bm25-sentences"] < clean["multi-hop"]
    assert flagged["almanac-only"] > 0.5 > 0.05 > clean["almanac-only"]
    assert short["short-window"] == short["multi-hop"]
    assert long["short-window"] < long["multi-hop"] / 2
