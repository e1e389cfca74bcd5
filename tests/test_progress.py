"""The one progress bar of a run."""

import pytest

from boards import claim_rows
from proofboard.cli import progress


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    return now


def test_the_time_left_counts_the_versions_that_are_still_to_come(clock, capsys):
    with progress.progress_bar({"a@v1": 2, "b@v1": 6}) as bar:
        bar.entries("a@v1", 1, 2)
        clock[0] = 30
        bar("e: judge", 50, 100)
        clock[0] = 60
        bar.entries("a@v1", 2, 2)
    assert capsys.readouterr().err.splitlines() == [
        "a@v1, e: judge: 50 of 100, 1 of 8 entries, 2:10 left",
        "a@v1, 2 of 8 entries, 3:00 left",
    ]


def test_a_log_gets_no_counts_that_are_secret(clock, capsys):
    with progress.progress_bar({"a@v1": 2}, lambda: True) as bar:
        clock[0] = 30
        bar("e: judge", 50, 100)
    assert capsys.readouterr().err == ""


def test_a_run_counts_the_entries_of_the_whole_board(board, monkeypatch):
    monkeypatch.setattr(progress, "_LOG_SECONDS", 0)
    for name in "ab":
        board.claims(name=name)
        for entry in ("one", "two"):
            board.entry(entry, claim_rows(wrong=range(len(name + entry))), to=f"{name}/v1")
    lines = board.run("score").err.splitlines()
    assert [line.rpartition(",")[0] for line in lines if line.endswith("left")] == [
        "a@v1, 1 of 4 entries",
        "a@v1, 2 of 4 entries",
        "b@v1, 2 of 4 entries",
        "b@v1, 3 of 4 entries",
    ]
