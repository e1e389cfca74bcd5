"""Who may send an entry to a benchmark whose scores are graded elsewhere, and the setting `entries_from`."""

import pytest

from boards import Board
from hub import hosting
from jobs import Hosted, details, entry, read

pytestmark = pytest.mark.slow

ROWS = [{"id": n, "score": n > 4} for n in range(20)]


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    board = Board(tmp_path_factory.mktemp("graded") / "board")
    items = [{"id": n, "question": f"Task {n}?"} for n in range(20)]
    board.benchmark(items, [], task="graded")
    board.benchmark(items, [], name="opened", task="graded", entries_from="anyone")
    board.claims(name="invited", entries_from="maintainers")
    with hosting(tmp_path_factory.mktemp("hub")) as hub:
        hosted = Hosted(hub, board)
        hosted.merged("team", entry("old", ROWS))
        yield hosted


@pytest.mark.parametrize("changes", [entry("new", ROWS), details("old", description="Better.")])
def test_a_stranger_is_refused_with_the_reason(hosted, changes):
    said = hosted.refusal(hosted.propose("team", changes))
    assert "only maintainers add or change entries of b@v1, as its scores are graded elsewhere" in said
    assert "entries_from: anyone" in said


@pytest.mark.parametrize(("login", "to"), [("maintainer", "b/v1"), ("team", "opened/v1")])
def test_whoever_may_enter_gets_a_score_with_its_notice(hosted, login, to):
    pull = hosted.propose(login, entry("mine", ROWS, to=to))
    assert hosted.state(pull) == "success"
    said = read(pull.comments[-1].body)
    assert "75.0" in said and "graded elsewhere, and cannot be recomputed here" in said


def test_the_setting_closes_a_benchmark_of_any_task(hosted):
    said = hosted.refusal(hosted.propose("team", entry("mine", to="invited/v1")))
    assert "only maintainers add or change entries of invited@v1" in said and "graded elsewhere" not in said
