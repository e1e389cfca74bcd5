"""The one comment that a pull request gets."""

import re

import pytest

from boards import HOSTILE, claim_rows, run, write_rows
from jobs import Hosted, answers, details, entry, read, rendered
from proofboard.github.comments import MARKER

OWN = "submissions/b/v1/own"


@pytest.fixture
def hosted(hub, board, monkeypatch):
    monkeypatch.setattr("proofboard.github.client.FIRST_WAIT", 0)
    board.claims(tags=lambda n: {"geometry": "ab"[n < 10]})
    board.entry("leader", claim_rows(wrong=range(8)))
    return Hosted(hub, board)


def test_it_is_edited_in_place_and_is_what_preview_prints(hosted, tmp_path):
    rows = claim_rows(wrong=range(8), skip=[19])
    pull = hosted.propose("team", entry("own", rows[:5]))
    assert "has rows for 5 of 20 items" in hosted.refusal(pull)
    pull.push(answers("own", rows))
    job = hosted.check(pull)
    (comment,) = pull.comments
    file = write_rows(tmp_path / "predictions.jsonl", rows)
    printed = run("-C", hosted.board.root, "preview", file, "--to", "b", "--format", "markdown").out
    marker, heading, _, report = comment.body.split("\n", 3)
    assert (marker, report, job.summary) == (MARKER, printed, comment.body)
    assert pull.head in heading and "Weakest by geometry" in report and len(comment.history) == 2


def test_a_score_is_rounded_as_on_the_site(hub, board):
    board.claims(count=30)
    hosted = Hosted(hub, board)
    pull = hosted.propose("team", entry("own", claim_rows(30, wrong=range(13))))
    assert hosted.state(pull) == "success" and ">56.7 " in read(pull.comments[0].body)


def test_a_copy_of_another_entry_is_named(hosted):
    pull = hosted.propose("team", entry("own", claim_rows(wrong=range(8))[::-1]))
    assert hosted.state(pull) == "success" and "the same as those of the entry leader" in read(pull.comments[0].body)


def test_a_forged_marker_is_left_alone_and_ours_is_found_on_a_later_page(hub, hosted):
    hub.page_size = 2
    pull = hosted.propose("team", entry("own"))
    forged = [(hub.account("team"), MARKER), (hub.account("github-actions"), MARKER), (hub.bot, f"> {MARKER}")]
    for account, body in forged:
        pull.comment(account, body)
    hosted.check(pull)
    pull.push(details("own", team="Later"))
    hosted.check(pull)
    assert [len(comment.history) for comment in pull.comments] == [1, 1, 1, 2]


@pytest.mark.parametrize("made", [True, False])
def test_a_failure_to_create_it_leaves_exactly_one(hub, hosted, made):
    pull = hosted.propose("team", entry("own"))
    hub.fail("issues.create_comment", 502, after=made)
    assert hosted.state(pull) == "success" and len(pull.comments) == 1


def test_one_that_is_deleted_meanwhile_is_made_again(hub, hosted):
    pull = hosted.propose("team", entry("own"))
    pull.comment(hub.bot, MARKER)
    hub.before("issues.update_comment", pull.comments.clear)
    assert hosted.state(pull) == "success" and len(pull.comments) == 1


def test_with_no_comment_there_is_no_success(hub, hosted):
    pull = hosted.propose("team", entry("own"))
    hub.fail("issues.create_comment", 403)
    assert (hosted.check(pull).status, pull.status.state) == (3, "error")


def test_a_slow_run_never_overwrites_a_newer_report(hub, hosted):
    pull = hosted.propose("team", entry("own"))

    def overtake():
        pull.push(answers("own", claim_rows(3)))
        hosted.check(pull)

    hub.before("issues.list_comments", overtake)
    assert hosted.check(pull).status == 0
    assert [len(comment.history) for comment in pull.comments] == [1] and pull.head in pull.comments[0].body
    assert [status.state for status in hosted.repository.statuses] == ["failure"]


def test_a_report_longer_than_a_comment_is_cut(hosted):
    keys = "".join(f'"{"<😀>" * 30}{chr(0x4E00 + n)}": 1\n' for n in range(600))
    pull = hosted.propose("team", {f"{OWN}/submission.yaml": keys, f"{OWN}/predictions.jsonl": "{}"})
    comment = hosted.refusal(pull)
    assert 60_000 < len(pull.comments[0].body.encode()) <= 65_536 and "The rest is cut" in comment


def hostile_pulls(hosted):
    texts = [
        *HOSTILE,
        "#1",
        "www.example.invalid",
        "a@example.invalid",
        "x\n::error::x",
        "x\r::add-mask::x",
        "##[error]",
    ]
    for n, text in enumerate(HOSTILE):
        hosted.repository.commit("main", entry(f"e{n}", claim_rows(wrong=[n]), name=" ".join(text.split())))
    hosted.repository.commit("main", entry("best", name="@everyone <img src=x> [x](javascript:alert(1)) a|b"))
    branch = "@everyone/$(id)`id`<script>&x=#1"
    yield hosted.propose("team", entry("own"), branch=branch, title=" ".join(texts))
    yield hosted.propose("team", entry("own") | {f"{OWN}/{text.replace('/', '')}": "" for text in texts})
    yield hosted.propose("team", entry("own") | {text.replace("/", ""): "" for text in texts})
    yield hosted.propose("team", entry("own", [{"id": text, "label": text} for text in texts], **dict.fromkeys(texts)))
    yield hosted.propose("team", entry("own", url="javascript:alert(1)"))


def test_hostile_text_stays_text_in_the_comment_and_the_log(hosted):
    for pull in hostile_pulls(hosted):
        job = hosted.check(pull)
        page = rendered(pull.comments[0].body).removeprefix(MARKER)
        elements = set(re.findall(r"</?([^>]*)>", re.sub(r' align="\w+"', "", page)))
        assert elements <= {"p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
        assert not re.search(r"(?<!\w)(@\w|#\d)", page.replace("&#", ""))
        assert job.status == 0 and "alert(1)" in read(pull.comments[0].body)
        assert not re.search(r"^\s*::|##\[", "\n".join(job.log.splitlines()), re.MULTILINE)
