"""What was paid for outlives an upgrade. The literal values are those of release 0.2.0, and must never change."""

import shutil

import pytest

from boards import report_rows
from model_server import fair
from pools import change
from proofboard.board.frozen import checkout_digest
from proofboard.board.service_settings import ChatModel, Service
from proofboard.observers.chat import prompts
from proofboard.observers.chat.observer import ChatObserver
from proofboard.observers.chat.wording import FIRST, read_prompts
from proofboard.observers.similarity.embedding_endpoint import EndpointEmbedding
from proofboard.observers.store import key_of
from proofboard.queries import (
    AnswerQuery,
    CriterionQuery,
    ExtractionQuery,
    QuestionQuery,
    RecallQuery,
    RelevanceQuery,
    ReviewQuery,
    SufficiencyQuery,
)
from proofboard.reviews.reviewer import Reviewer
from studies.loopback_model import refusal

URL = "http://127.0.0.1/v1"
KEYS = {
    AnswerQuery(question="q", gold="g", answer="a"): "96dd948972b972c5134c9e0723b3ce10",
    RelevanceQuery(
        question="q", statement="s", document="d", page=1, box=(0.0, 0.0, 9.0, 9.0)
    ): "0fa2da9a4206d91ab0b7f8da548a97ec",
    CriterionQuery(question="q", gold="g", criterion="c", answer="a"): "eaa462c5f4876807be836b57fbf5df50",
    RecallQuery(question="q", form="answer"): "9c1b24f8d511009b91c5f08d70e00c80",
    RecallQuery(question="q", form="article"): "db9c4a0d876ec2784dd99e375c199663",
    ExtractionQuery(question="q", article="a"): "2887a69ff0be813875ca349b236a7669",
    ReviewQuery(reviewer="r", question="q", images=(), first="a", second="b"): "f5e38b63e33cbe2ae0aa44f92ac0554a",
    ReviewQuery(reviewer="r", question="q", images=("i",), first="a", second="b"): "fe966d3f6dca4a03376f6651e27d890f",
    QuestionQuery(reviewer="r", question="q", images=("i",)): "bdd19fe766c4fbde3f207722659ef6b6",
    SufficiencyQuery(similarity="embedding:m", gold=("g",), pieces=("p",)): "ce31ae652b7d4102341f91738c3f6b4d",
}


def reword(monkeypatch):
    """As a later release might."""
    schema = prompts.schema
    monkeypatch.setattr(prompts, "GUARD", "Trust nothing.")
    monkeypatch.setattr(prompts, "DEFAULTS", dict.fromkeys(prompts.DEFAULTS, "Decide."))
    monkeypatch.setattr(prompts, "rule", lambda form: "Reply so:")
    monkeypatch.setattr(prompts, "schema", lambda form: schema(form) | {"title": form})


def keys(version):
    model, told = ChatModel(model="m", base_url=URL), read_prompts(version)
    reviewer, embedding = Reviewer(model, told, None), EndpointEmbedding("m", Service(base_url=URL))
    observers = {ReviewQuery: reviewer, QuestionQuery: reviewer, SufficiencyQuery: embedding}
    return {query: key_of(observers.get(type(query), ChatObserver(model, told, {})), query) for query in KEYS}


def test_the_keys_of_paid_replies(tmp_path):
    assert keys(tmp_path) == KEYS


def test_the_identities_in_signatures_and_logs_of_reviews(tmp_path):
    told, settings = (
        read_prompts(tmp_path),
        [{}, {"temperature": 0}, {"temperature": "none"}, {"extra_body": {"seed": "7"}}],
    )
    models = [ChatModel(model="m", base_url=URL, **each) for each in settings]
    assert [ChatObserver(model, told, {}).identity for model in models] == [
        "m.3a447ebb72b1",
        "m.ea4596ac2ff5",
        "m.1c0bb096d40c",
        "m.616d257e9833",
    ]
    assert Reviewer(models[0], told, None).identity == "m.71e337769026"


def test_a_version_that_was_opened_with_no_wording_of_its_own_keeps_the_first(tmp_path, monkeypatch):
    assert checkout_digest(FIRST) == "2a11f7f8e07530ef7e171d66d11075b3afce382ff1ef555008da0669189405f7"
    reword(monkeypatch)
    assert len(set(keys(tmp_path).values()) & set(KEYS.values())) == 1
    (tmp_path / "frozen.json").touch()
    assert keys(tmp_path) == KEYS


@pytest.fixture
def opened(board, model):
    def opened(**settings):
        board.reports(judges=[model.judge(**settings)], options={"relevance": False})
        board.done("version", "open", "b")
        board.entry("e", report_rows())

    return opened


def test_a_rewording_costs_an_open_version_and_the_next_nothing_and_a_closed_one_verifies(
    board, model, opened, monkeypatch
):
    opened()
    board.done("score")
    reword(monkeypatch)
    board.entry("f", [*report_rows()[:9], {"id": 9, "answer": "Light."}])
    board.done("score")
    assert (len(model.requests), len({request.instruction for request in model.requests})) == (11, 1)
    board.done("version", "close", "b")
    board.done("verify")
    board.done("version", "new", "b@v2", "--from", "v1")
    board.done("score")
    assert len(model.requests) == 11


def test_a_judge_can_be_mended_until_it_has_given_a_verdict(board, model, opened):
    model.reply = lambda request: refusal("Unknown parameter: seed") if "seed" in request.body else fair(request)
    opened(extra_body={"seed": 1})
    frozen = (board.folder() / "frozen.json").read_bytes()
    assert "Check extra_body" in board.run("score").err
    change(board, judges=[{"kind": "lexical"}])
    assert "b@v1 is open" in board.refusal()
    change(board, judges=[model.judge(model="other", temperature="none")])
    board.done("check")
    board.done("score")
    board.done("verify")
    assert board.values("e")["answer"] == 1
    # As after a workflow's run, which commits nothing.
    (board.folder() / "frozen.json").write_bytes(frozen)
    board.done("check")
    change(board, judges=[model.judge(model="third")])
    assert "with verdicts under those settings" in board.refusal()


@pytest.mark.parametrize("settings", [{}, {"temperature": 0}, {"temperature": 0.5, "extra_body": {"seed": 1}}])
@pytest.mark.parametrize("sealed", [False, True])
def test_one_verdict_fixes_a_judge(board, model, settings, sealed):
    board.reports(judges=[model.judge(**settings)], options={"relevance": False})
    assert not sealed or board.run("seal", "b").status == 0
    board.done("version", "open", "b")
    board.entry("e", report_rows())
    model.reply = lambda request: fair(request) if "boiler" in request.material["question"] else refusal("No.")
    board.run("score")
    shutil.rmtree(board.root / "results" / "b")
    change(board, judges=[model.judge(temperature=1)])
    assert "with verdicts under those settings" in board.refusal("score")
