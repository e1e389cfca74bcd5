"""A pull request whose entry has the name of another owner's, in a fellow member of a suite."""

import pytest

from boards import Board, claim_rows
from hub import hosting
from jobs import Hosted, details, entry, read

pytestmark = pytest.mark.slow

NOT_JOINED = "in a@v1 that belongs to the account"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    board = Board(tmp_path_factory.mktemp("suite") / "board")
    for name in ("a", "b", "c", "apart"):
        board.claims(name=name, rank_by="accuracy")
    (folder := board.root / "suites/s/v1").mkdir(parents=True)
    (folder / "suite.yaml").write_text("{format: 1, title: All, members: [a@v1, b@v1, c@v1]}")
    with hosting(tmp_path_factory.mktemp("hub")) as hub:
        hosted = Hosted(hub, board)
        for name in ("reader", "shared"):
            hosted.merged("ann", entry(name, to="a/v1"))
        hosted.merged("bob", entry("shared", to="b/v1"))
        yield hosted


@pytest.mark.parametrize("name", ["reader", "Reader"])
def test_a_stranger_cannot_take_the_folder_that_a_team_needs(hosted, name):
    said = hosted.refusal(hosted.propose("bob", entry(name, to="b/v1")))
    assert NOT_JOINED in said and "s@v1 will not join the two" in said and "another folder" in said


@pytest.mark.parametrize(("login", "to"), [("ann", "b/v1"), ("bob", "apart/v1")])
def test_the_owner_and_other_benchmarks_are_not_troubled(hosted, login, to):
    pull = hosted.propose(login, entry("reader", claim_rows(wrong=[1]), to=to))
    assert hosted.state(pull) == "success" and "will not join" not in read(pull.comments[-1].body)


@pytest.mark.parametrize(
    ("login", "changes"),
    [
        ("maintainer", entry("reader", to="b/v1")),
        ("bob", details("shared", description="Better.")),
        ("ann", entry("shared", to="c/v1")),
    ],
)
def test_a_maintainer_or_a_holder_of_the_name_is_only_told(hosted, login, changes):
    pull = hosted.propose(login, changes)
    assert hosted.state(pull) == "success" and "s@v1 will not join the two" in read(pull.comments[-1].body)
