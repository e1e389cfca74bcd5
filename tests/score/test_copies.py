"""Which entries are called copies: only those known to be later, and alike in a way that two systems would not be."""

import json
import os
import random

import pytest

from boards import PARTS, claim_rows, report_rows
from clones import clone, commit, share
from short_answers import short_answers, short_rows


def copies(board, **options):
    return {name: entry["copy_of"] for name, entry in board.entries(**options).items() if entry["copy_of"]}


def in_turn(board, **entries):
    for turn, (name, rows) in enumerate(entries.items()):
        os.utime(board.entry(name, rows) / "predictions.jsonl", (1e9 + turn, 1e9 + turn))


@pytest.fixture
def committed(board, monkeypatch):
    def add(year, name, rows):
        board.entry(name, rows)
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{year}-01-01T00:00:00Z")
        commit(board)

    return add


def essays(seed):
    words, chance = [f"{part}{n}" for part in PARTS for n in range(30)], random.Random(seed)
    return [{"id": n, "answer": " ".join(chance.sample(words, 15))} for n in range(20)]


def edited(rows, edit, only=None):
    return [row | {"answer": edit(row["answer"])} if only in (None, row["id"]) else row for row in rows]


def test_a_shallow_clone_accuses_nobody_and_close_freezes_no_accusation(board, committed):
    board.claims()
    board.done("version", "open", "b")
    committed(2020, "z-original", claim_rows(wrong={1}))
    committed(2021, "a-copy", claim_rows(wrong={1}))
    remote = share(board)
    assert copies(clone(board, "whole")) == {"a-copy": "z-original"}
    shallow = clone(board, "shallow", "--depth", "1", "--no-local")
    assert remote.exists() and copies(shallow) == {}
    shallow.done("version", "close", "b")
    listed = json.loads((shallow.folder() / "standings.json").read_text())["listed"]
    assert [(each.get("copy_of"), each.get("first_seen")) for each in listed] == [(None, None)] * 2


def test_an_original_is_not_accused_for_being_committed_after_the_copy_was_written(board):
    board.claims()
    board.entry("original", claim_rows())
    commit(board)
    in_turn(board, copy=claim_rows())
    assert copies(board) == {}


@pytest.mark.parametrize("touch", [lambda text: f"{text}.", str], ids=["retouched", "only in another order"])
def test_an_original_that_is_sent_again_does_not_become_the_copy(board, committed, touch):
    short_answers(board, "qa")
    committed(2020, "original", essays(1))
    committed(2021, "copy", essays(1))
    committed(2022, "original", edited(essays(1), touch, 0)[::-1])
    assert "original" not in copies(board)


def test_nor_outside_git(board):
    short_answers(board, "qa")
    in_turn(board, original=essays(1), copy=essays(1))
    assert copies(board) == {"copy": "original"}
    board.entry("original", edited(essays(1), str.upper, 0))
    assert copies(board) == {}


def test_an_old_entry_that_takes_anothers_answers_is_the_copy(board, committed):
    short_answers(board, "qa")
    committed(2020, "old", essays(1))
    committed(2021, "original", essays(2))
    committed(2022, "old", edited(essays(2), str.upper))
    assert copies(board) == {"old": "original"}


@pytest.mark.parametrize("sealed", [False, True])
def test_near_copies_of_long_answers_are_found(board, sealed):
    short_answers(board, "qa", min_coverage=0.5)
    assert not sealed or board.done("seal", "b")
    original = essays(1)
    near = {
        "one-stop": edited(original, lambda text: f"{text}.", 3),
        "stops": edited(original, lambda text: f"{text}."),
        "capitals": edited(original, str.title),
        "lead-in": edited(original, lambda text: f"My answer: {text} Thanks!"),
        "cut": original[:18],
    }
    in_turn(board, original=original, other=essays(2), **near)
    assert copies(board) == dict.fromkeys(near, "original")


def test_a_copy_with_one_full_stop_is_found_though_it_is_all_right(board):
    board.reports()
    in_turn(board, original=report_rows(), copy=edited(report_rows(), lambda text: f"{text}.", 0))
    assert copies(board) == {"copy": "original"}


def test_short_answers_are_a_copy_if_they_share_their_mistakes(board):
    short_answers(board, "qa")
    rows = short_rows("qa", wrong=range(4, 10))
    in_turn(board, original=rows, copy=edited(rows, lambda text: f"{text}."))
    assert copies(board) == {"copy": "original"}


def test_labels_are_a_copy_if_they_share_their_mistakes(board):
    board.claims(400)
    in_turn(board, original=claim_rows(400, wrong=range(120)), copy=claim_rows(400, wrong=range(121)))
    assert copies(board) == {"copy": "original"}


def test_honest_systems_that_agree_on_nearly_every_label_are_not_accused(board):
    board.claims(400)
    hard = set(range(8))
    constant = [{"id": n, "label": "Supported"} for n in range(400)]
    strong = {f"strong-{n}": claim_rows(400, wrong=hard | {100 + n}) for n in range(3)}
    in_turn(board, perfect=claim_rows(400), **strong, constant=constant, timid=[*constant[:-1], claim_rows(400)[-1]])
    assert copies(board) == {}


def test_nor_those_that_give_the_same_right_answers(board):
    short_answers(board, "qa")
    right = short_rows("qa")
    wordy = edited(right, lambda text: f"Having read all of the plant's ledgers with care, I make it {text}")
    others = {"stops": edited(right, lambda text: f"{text}."), "slip": short_rows("qa", wrong=[3])}
    in_turn(board, right=right, **others, wordy=wordy, also=edited(wordy, lambda text: "No idea", 5))
    assert copies(board) == {}


def test_a_right_answer_that_is_graded_wrong_for_its_wording_is_no_shared_mistake(board):
    short_answers(board, "qa")
    right = short_rows("qa")
    chatty, other = (edited(right, form.format) for form in ("The answer is {}.", "I believe that it is {}"))
    in_turn(board, chatty=chatty, terse=right, other=other)
    assert (board.values("chatty")["exact_match"], copies(board)) == (0, {})


@pytest.mark.parametrize("name", ["original", "copy"])
def test_a_copy_is_found_whichever_scores_are_stored(board, name):
    short_answers(board, "qa")
    in_turn(board, original=essays(1), copy=edited(essays(1), str.upper))
    board.done("score")
    (board.root / f"results/b/v1/scores/{name}.json").unlink()
    assert copies(board) == {"copy": "original"}
