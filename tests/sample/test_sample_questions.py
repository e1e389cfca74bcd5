"""The qa sample and the files in examples/ are what the programs write, and show what they are meant to."""

import shutil
from pathlib import Path

from sample.baselines.trivia import write_systems
from sample.benchmarks import question_rows
from sample.jsonl import read_rows

ROOT = Path(__file__).parents[2]
NAME = "sample-questions"
EXAMPLES = ROOT / "examples"


def test_committed_items_and_gold_are_what_the_content_gives():
    folder = ROOT / "benchmarks" / NAME / "v1"
    assert (read_rows(folder / "items.jsonl"), read_rows(folder / "gold.jsonl")) == question_rows()


def test_memory_wins_only_on_the_flagged_items(board):
    for part in ("benchmarks", "submissions"):
        shutil.copytree(ROOT / part / NAME, board.root / part / NAME)

    def scores(*arguments):
        entries = board.entries(*arguments, name=NAME)
        return {name: entry["scores"]["exact_match"]["value"] for name, entry in entries.items()}

    standings = board.standings(name=NAME)
    assert (standings["split"], standings["items"]) == ("clean", 150)
    clean, flagged = scores(), scores("--split", "flagged")
    assert clean["two-hop-phrase"] > clean["bm25-phrase"] >= clean["almanac-first"] > clean["bm25-sentence"]
    assert flagged["almanac-first"] == 1 > flagged["two-hop-phrase"]


def test_the_examples_systems_write_their_files_without_the_answers(tmp_path):
    lines = (EXAMPLES / "questions.csv").read_text(encoding="utf-8").splitlines()
    (tmp_path / "questions.csv").write_text("".join(line.rsplit(",", 2)[0] + "\n" for line in lines), encoding="utf-8")
    write_systems(tmp_path)
    made, committed = ({p.name: p.read_bytes() for p in root.glob("systems/*")} for root in (tmp_path, EXAMPLES))
    assert made == committed


def test_the_examples_need_no_flags_and_their_top_two_are_tied(board):
    assert board.run("import", "table", EXAMPLES / "questions.csv", "--as", "trivia@v1", "--task", "qa").status == 0
    assert board.run("submit", *EXAMPLES.glob("systems/*"), "--to", "trivia", "--team", "T").status == 0
    ranges = {name: entry["rank_range"] for name, entry in board.entries(name="trivia").items()}
    assert ranges == {"bm25": [1, 2], "word-overlap": [1, 2], "short-memory": [3, 3]}
