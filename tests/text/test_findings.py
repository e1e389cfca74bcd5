import pytest

import proofboard
from boards import claim_rows
from proofboard.text.findings import clean_against_all, finding_of, lead


def findings(board, **wrong):
    """Of 300 items, the first 150 are flagged."""
    board.claims(
        300, evidence=lambda n: ["known fact"], contamination={"evidence": {"meteor-stem": 0.25}}, rank_by="accuracy"
    )
    board.probe("m", [{"id": n, "evidence": ["known fact" if n < 150 else "no"]} for n in range(300)])
    for entry, items in wrong.items():
        board.entry(entry, claim_rows(300, set(items)))
    leaderboard = proofboard.leaderboard("b", board.root)
    return [
        lead(leaderboard.standings()),
        *clean_against_all({s: leaderboard.standings(s) for s in leaderboard.split_names}, leaderboard.rank_on),
    ]


def test_a_clear_lead_that_survives(board):
    assert findings(board, a=range(285, 300), b=range(200, 300)) == [
        "a has the best Accuracy on the 150 clean items (90.0), ahead of every other entry by more than noise.",
        "a also has the top score on all 300 items (95.0).",
    ]


def test_a_shared_lead(board):
    assert findings(board, a=range(285, 300), b=range(270, 285), c=range(300))[0].startswith("a and b share the best")


def test_a_change_of_hands_that_is_real(board):
    found = findings(board, memory=range(240, 300), reader=range(100))
    assert found[1].startswith("The top score changes hands on the clean split: memory has it on all 300 items (80.0)")
    assert found[2].startswith("That is more than noise: on the clean items, reader minus memory is +40.0 points")


def test_a_change_of_hands_that_is_noise(board):
    found = findings(board, a=range(270, 300), b=[0, 1, 2, 3, 4, *range(200, 227)])
    assert found[0].endswith("but cannot be told apart from a.")
    assert found[2].startswith("These two cannot be told apart on either split")


def test_a_tie_on_the_other_split_is_no_win(board):
    assert findings(board, a=range(30), b=range(270, 300))[1].startswith("On all 300 items, every ranked entry has")


def test_a_top_score_that_is_shared_on_the_other_split(board):
    found = findings(board, a=range(30), b=range(270, 300), c=range(100, 300))
    assert found[1] == "a shares the top score on all 300 items (90.0) with 1 other entry."


def test_a_lead_that_is_noise_on_the_other_split(board):
    assert findings(board, a=range(29), b=range(270, 300)) == [
        "a has the best Accuracy on the 150 clean items (100.0), ahead of every other entry by more than noise.",
        "a also has the top score on all 300 items (90.3), but there it cannot be told apart from b.",
    ]


SHARED = "a and b share the lead with 100.0 on Accuracy"


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"a": [], "b": [], "c": range(300)}, [SHARED, "Clear lead", "Also first on all items"]),
        ({"a": [], "b": [0], "c": range(300)}, [SHARED, "Clear lead"]),
        ({"a": [], "b": [0], "c": [299]}, [SHARED, "Tied with 1 entry below them"]),
        ({"a": [], "b": [0]}, ["Every ranked entry scores 100.0 on Accuracy"]),
        ({"a": [0], "b": [299]}, ["a leads with 100.0 on Accuracy", "Tied with 1 other"]),
    ],
)
def test_a_badge_is_true_of_every_leader_and_none_leads_among_equals(board, wrong, said):
    findings(board, **wrong)
    leaderboard = proofboard.leaderboard("b", board.root)
    found = finding_of({split: leaderboard.standings(split) for split in leaderboard.split_names}, "clean")
    assert [found.headline, *(badge.label for badge in found.badges)] == said
