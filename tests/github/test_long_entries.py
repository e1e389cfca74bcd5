"""An answer past the limit is refused in the pull request, before anything waits for approval."""

import pytest

from boards import report_rows
from jobs import Hosted, entry, read

pytestmark = pytest.mark.slow


def test_a_long_answer_is_refused_and_no_judge_is_asked(hub, board, model):
    board.reports(judges=[model.judge()])
    hosted = Hosted(hub, board)
    pull = hosted.propose("team", entry("own", [row | {"answer": "word " * 50_000} for row in report_rows()]))
    assert hosted.state(pull) == "failure" and "more than 200,000 characters" in read(pull.comments[0].body)
    assert model.requests == []
