"""Each system gets a folder of its own, whatever it is called."""

import itertools

import pytest
import yaml

from boards import claim_rows, write_rows


@pytest.fixture
def submit(board, tmp_path):
    board.claims()
    wrong = itertools.count()

    def submit(name, *more):
        file = write_rows(tmp_path / "p.jsonl", claim_rows(wrong=[next(wrong)]))
        return board.run("submit", file, "--to", "b", "--name", name, "--team", "Team", *more)

    return submit


def names(board):
    files = board.root.glob("submissions/b/v1/*/submission.yaml")
    return {path.parent.name: yaml.safe_load(path.read_text())["name"] for path in files}


@pytest.mark.parametrize("order", [list, reversed])
def test_names_that_differ_in_a_symbol_get_a_folder_each(board, submit, order):
    given = ["Command R", "Command R+", "Command R++", "Command R*", "Command (R)", "Command + R", "Command R +"]
    for name in order(given):
        assert submit(name).status == 0
    before = names(board)
    assert sorted(before.values()) == sorted(given) and before["command-r-plus"] == "Command R+"
    for name in given:
        assert "exists already" in submit(name).err
        assert submit(name, "--replace").status == 0
    assert names(board) == before
    board.done("check")


def test_an_entry_keeps_the_folder_that_an_earlier_release_gave_it(board, submit):
    board.entry("command-r", claim_rows(), name="Command R+")
    assert "no such entry" in submit("Command R", "--replace").err
    assert submit("Command R+", "--replace").status == submit("Command R").status == 0
    assert len(names(board)) == 2 and names(board)["command-r"] == "Command R+"


def test_an_entry_with_a_title_is_found_by_its_name(board, submit):
    assert submit("My system", "--title", "Another name").status == submit("My system", "--replace").status == 0
    assert names(board) == {"my-system": "Another name"}


def test_a_name_may_look_like_a_file(board, submit):
    given = ["run.json", "run.csv", "run.md", "submission.yaml", "predictions.jsonl", "index", "index.html", "README"]
    for name in given:
        assert submit(name).status == 0
    board.done("check")
    board.done("build", "--strict")
    assert all(name in board.page(f"benchmarks/b/v1/entries/{name}") for name in given)
    assert {entry["status"] for entry in board.entries().values()} == {"ranked"}
