"""Embedding similarity: by a real model, by small made-up repositories, and through an endpoint."""

import itertools
import json
import math
import shutil
import subprocess
import sys
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from boards import LABELS
from conftest import require
from proofboard.board.benchmark import Benchmark
from proofboard.board.service_settings import Service
from proofboard.observers.similarity.embedding_endpoint import EndpointEmbedding
from proofboard.observers.similarity.embedding_local import LocalEmbedding
from proofboard.observers.similarity.registry import unused_endpoints
from proofboard.problems import InputError, ReplyError, ServiceError
from proofboard.queries import SufficiencyQuery

MODEL = "Xenova/all-MiniLM-L6-v2"
GOLD = [
    ["The mayor resigned in March.", "The bridge cost nine million pounds."],
    ["Rainfall was the lowest for fifty years.", "Farmers lost half of their wheat.", "The river ran dry."],
]
PIECES = [
    ["Building the crossing took £9m.", "Penguins eat krill.", "The town's leader stepped down in the spring."],
    ["It has not been this dry in five decades.", "Die Ernte fiel aus."],
]
NONSENSE = ["Quantum chromodynamics describes quarks."]


def query(gold, pieces):
    return SufficiencyQuery("embedding:m", tuple(gold), tuple(pieces))


def reply(observer, gold, pieces):
    ((_, observation),) = observer.observe([query(gold, pieces)])
    return observation


def claims(board, model, gold, pieces, **settings):
    board.claims(len(gold), evidence=gold.__getitem__, options={"similarity": f"embedding:{model}"}, **settings)
    board.entry("e", [{"id": n, "label": LABELS[n % 2], "evidence": each} for n, each in enumerate(pieces)])


def stored(board):
    files = board.root.glob("results/observations/*.jsonl")
    return [row for path in files for row in map(json.loads, path.read_text().splitlines()) if "score" in row]


@pytest.fixture(scope="module")
def weights():
    try:
        import fastembed  # noqa: F401
        from huggingface_hub import snapshot_download

        return Path(snapshot_download(MODEL, allow_patterns=["*.json", "onnx/model.onnx"]))
    except Exception as error:
        require(False, f"fastembed, and {MODEL} from Hugging Face ({type(error).__name__})")


@pytest.fixture(scope="module")
def by_hand(weights):
    """Sufficiency with neither fastembed nor SciPy: the network run directly, and every matching tried."""
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    network = InferenceSession(weights / "onnx/model.onnx", providers=["CPUExecutionProvider"])
    tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))
    tokenizer.no_padding()

    def score(gold, pieces, pool=lambda tokens: tokens.mean(axis=0)):
        unit = {}
        for text in gold + pieces:
            ids = np.array([tokenizer.encode(text).ids])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vector = pool(network.run(None, inputs)[0][0])
            unit[text] = vector / math.hypot(*vector)
        few, many = sorted([gold, pieces], key=len)
        return max(
            sum(max(0, float(unit[one] @ unit[other])) for one, other in zip(few, chosen, strict=True))
            for chosen in itertools.permutations(many, len(few))
        ) / len(gold)

    return score


def test_a_real_model_scores_evidence_and_flags_a_paraphrase(board, by_hand):
    claims(board, MODEL, GOLD, PIECES, contamination={"evidence": {f"embedding:{MODEL}": 0.3}})
    board.probe("m", [{"id": 0, "evidence": PIECES[0]}, {"id": 1, "evidence": NONSENSE}])
    assert board.run("score").status == 0
    expected = [by_hand(gold, pieces) for gold, pieces in zip(GOLD, PIECES, strict=True)]
    assert expected[0] > 0.3 > by_hand(GOLD[1], NONSENSE)
    assert board.values("e")["evidence"] == pytest.approx(np.mean(expected), abs=1e-5)
    assert board.values("e", "--split", "flagged")["evidence"] == pytest.approx(expected[0], abs=1e-5)
    assert board.values("e", "--split", "clean")["evidence"] == pytest.approx(expected[1], abs=1e-5)


def test_a_score_does_not_depend_on_what_else_is_asked(weights):
    queries = [query(gold, pieces) for gold in GOLD for pieces in [*PIECES, ["word " * 2000]]]
    together = dict(LocalEmbedding(MODEL).observe(reversed(queries)))
    assert together == {each: reply(LocalEmbedding(MODEL), each.gold, each.pieces) for each in queries}
    assert {observation.model for observation in together.values()} == {f"{MODEL}@{weights.name}"}


@pytest.fixture
def hub(weights, tmp_path, monkeypatch):
    """Repositories with the real weights, and whatever settings a test gives them."""
    repositories = {}

    def add(name, pooling=None, steps=("Transformer", "Pooling", "Normalize"), source="", onnx=True, commit=""):
        folder = repositories[name] = tmp_path / "hub" / name.replace("/", "-") / (commit or tmp_path.name)
        shutil.copytree(weights, folder, ignore=shutil.ignore_patterns("onnx"))
        if onnx:
            (folder / "onnx").symlink_to(weights / "onnx")
        (folder / "config.json").write_text(json.dumps({"_name_or_path": source}))
        if pooling:
            modules = [{"type": f"sentence_transformers.models.{step}", "path": f"1_{step}"} for step in steps]
            (folder / "modules.json").write_text(json.dumps(modules))
            (folder / "1_Pooling").mkdir()
            (folder / "1_Pooling/config.json").write_text(json.dumps({"word_embedding_dimension": 384} | pooling))

    def download(name, revision=None, allow_patterns=()):
        return repositories[f"{name}@{revision}" if revision else name]

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    return add


@pytest.mark.parametrize(
    ("pooling", "token"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, 0),
        ({"pooling_mode_lasttoken": True}, -1),
        ({"pooling_mode": "cls"}, 0),
    ],
)
@pytest.mark.parametrize("model", ["a/original", "a/export", "a/export@v2"])
def test_the_pooling_is_the_one_stated(hub, by_hand, model, pooling, token):
    hub("a/original", pooling)
    if model != "a/original":
        hub(model, source="a/original")
    expected = by_hand(GOLD[0], PIECES[0], lambda tokens: tokens[token])
    assert reply(LocalEmbedding(model), GOLD[0], PIECES[0]).score == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("repository", "message"),
    [
        ({}, "does not state its pooling"),
        ({"pooling": {"pooling_mode_max_tokens": True}}, "max_tokens"),
        ({"pooling": {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": True}}, "cannot be run here"),
        ({"pooling": {"pooling_mode": "mean"}, "steps": ["Transformer", "Pooling", "Dense"]}, "Dense"),
        ({"pooling": {"pooling_mode": "mean"}, "onnx": False}, "has no onnx/model.onnx"),
    ],
)
def test_a_model_that_would_need_a_guess_is_refused(hub, repository, message):
    hub("a/b", **repository)
    with pytest.raises(InputError, match=message):
        reply(LocalEmbedding("a/b"), ["a"], ["b"])


def test_a_repository_that_has_moved_on_adds_no_score(board, hub):
    hub("a/b", {"pooling_mode": "mean"}, commit="first")
    claims(board, "a/b", GOLD, PIECES)
    assert board.run("score").status == 0
    before = stored(board)
    hub("a/b", {"pooling_mode": "mean"}, commit="second")
    board.entry("other", [{"id": n, "label": "Refuted", "evidence": NONSENSE} for n in range(2)])
    assert "a/b@second" in board.run("score").err
    assert stored(board) == before


def test_a_model_that_fastembed_lists_is_left_to_it(weights, by_hand, tmp_path, monkeypatch):
    for path in [*weights.glob("*.json"), weights / "onnx/model.onnx"]:
        (tmp_path / path.name).symlink_to(path)
    monkeypatch.setattr("fastembed.common.model_management.ModelManagement.download_model", lambda *_, **__: tmp_path)
    monkeypatch.delattr("proofboard.observers.similarity.embedding_local.HubModel.fetch")
    observation = reply(LocalEmbedding("sentence-transformers/all-MiniLM-L6-v2"), GOLD[0], PIECES[0])
    assert observation.score == pytest.approx(by_hand(GOLD[0], PIECES[0]), abs=1e-5)


def test_a_failed_download_is_tried_once_and_is_no_score(board, weights, monkeypatch):
    tries = []

    def download(name, **_):
        tries.append(name)
        raise ConnectionError("/home/someone/.cache")

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    claims(board, "a/b", GOLD, PIECES)
    board.entry("other", [{"id": n, "label": "Refuted", "evidence": NONSENSE} for n in range(2)])
    outcome = board.run("score")
    assert outcome.status not in (0, 1)
    assert "could not be downloaded" in outcome.out + outcome.err
    assert "someone" not in outcome.out + outcome.err
    assert (tries, stored(board)) == (["a/b"], [])


def test_without_fastembed_the_message_installs_the_extra(board, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastembed", None)
    claims(board, MODEL, GOLD, PIECES)
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (requirement,) = project["optional-dependencies"]["embeddings"]
    assert f'-m pip install "{requirement}"' in board.refusal("score")


def test_stored_observations_need_no_fastembed(board, weights):
    claims(board, MODEL, GOLD, PIECES)
    assert board.run("score").status == 0
    expected = board.standings()["entries"]
    shutil.rmtree(board.root / "results/b/v1/scores")
    code = "import sys; sys.modules['fastembed'] = sys.modules['huggingface_hub'] = None; import proofboard.cli as c"
    command = [sys.executable, "-c", f"{code}; c.main(sys.argv[1:])", "-C", board.root, "standings", "b"]
    assert json.loads(subprocess.check_output([*command, "--format", "json"]))["entries"] == expected


def test_a_hosted_name_with_no_endpoint_is_refused(board):
    claims(board, "text-embedding-3-small", GOLD, PIECES)
    assert "Give its endpoint under embeddings" in board.refusal("score")


class Compass(BaseHTTPRequestHandler):
    """Embeds a number as the direction of that many degrees, and replies in reverse order."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, self.headers["Authorization"], body))
        angles = [math.radians(int(text)) for text in body["input"]]
        data = [{"index": n, "embedding": [(n + 1) * math.cos(a), (n + 1) * math.sin(a)]} for n, a in enumerate(angles)]
        content = {"data": data[::-1], "model": "compass-2", "usage": {"prompt_tokens": 1000, "total_tokens": 1000}}
        self.server.spoil(content)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Compass) as server:
        server.calls, server.spoil = [], lambda content: None
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def compass(server, **settings):
    return EndpointEmbedding("compass", Service(base_url=server.url, **settings))


def test_an_endpoint_is_asked_by_score_alone_and_once(board, server, monkeypatch):
    monkeypatch.setenv("COMPASS_KEY", "sesame")
    endpoint = {"base_url": server.url, "api_key_env": "COMPASS_KEY"}
    # For the first item, pairing the equal texts would leave a right angle: 1 + 0 against twice cos 45°.
    # For the second, the only match is negative.
    claims(board, "compass", [["0", "45"], ["0"]], [["45", "90"], ["170"]], embeddings={"compass": endpoint})
    board.run("standings", "b")
    board.run("build")
    assert server.calls == []

    assert board.run("score").status == 0
    assert board.values("e")["evidence"] == pytest.approx((math.sqrt(0.5) + 0) / 2)
    body = {"model": "compass", "input": ["0", "45", "90"], "encoding_format": "float"}
    assert ("/v1/embeddings", "Bearer sesame", body) in server.calls
    assert not [path for path, content in board.files().items() if b"sesame" in content]

    settings = board.folder() / "benchmark.yaml"
    settings.write_text(settings.read_text().replace("/v1", "/v2").replace("COMPASS_KEY", "UNSET_KEY"))
    assert board.run("score").status == 0
    assert len(server.calls) == 2


def test_each_model_and_route_has_its_own_identity(server):
    routes = [LocalEmbedding, lambda model: EndpointEmbedding(model, Service(base_url=server.url))]
    assert len({route(model).identity for route in routes for model in ["a/b", "a/b@v2", "a/c"]}) == 6


def test_many_pieces_take_several_calls_which_are_estimated_and_counted(server):
    observer, pieces = compass(server, price={"input": 2}), [str(angle) for angle in range(60, 100)]
    estimate = observer.estimate(query(["0"], pieces))
    assert (estimate.calls, estimate.input_tokens, estimate.usd) == (2, 41, pytest.approx(82e-6))
    observation = reply(observer, ["0"], pieces)
    assert (observation.score, observation.model) == (pytest.approx(0.5), "compass-2")
    assert [len(body["input"]) for _, _, body in server.calls] == [32, 9]
    assert (observer.used.calls, observer.used.input_tokens, observer.used.usd) == (2, 2000, pytest.approx(0.004))

    server.spoil = lambda content: content.update(model=f"compass-{len(server.calls)}")
    assert "different models" in str(reply(observer, ["0"], pieces))


def test_a_query_is_taken_only_when_it_is_about_to_be_asked(server):
    supply = iter([query(["0"], [str(angle)]) for angle in range(1, 6)])
    next(compass(server, concurrency=1).observe(supply))
    assert (len(server.calls), len(list(supply))) == (1, 4)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"index": 0}, "which vector"),
        ({"index": 2}, "which vector"),
        ({"index": None}, "which vector"),
        ({"embedding": [1, 0, 0]}, "differ in length"),
        ({"embedding": "AACAPw=="}, "list of numbers"),
        ({"embedding": [[1, 0], [0, 1]]}, "list of numbers"),
        ({"embedding": [True, False]}, "list of numbers"),
        ({"embedding": [None, 1]}, "list of numbers"),
        ({"embedding": [math.nan, 1]}, "not finite"),
        ({"embedding": [1e308, 1e308]}, "not finite"),
        ({"embedding": [0, 0]}, "zero"),
    ],
)
def test_a_faulty_vector_is_no_score(server, row, message):
    server.spoil = lambda content: content["data"][0].update(row)
    failure = reply(compass(server), ["0"], ["60"])
    assert isinstance(failure, ReplyError)
    assert message in failure.kind


@pytest.mark.parametrize("without", [1, 2])
def test_a_vector_with_no_index_is_for_the_text_at_its_position(server, without):
    def spoil(content):
        content["data"].reverse()
        for row in content["data"][:without]:
            del row["index"]

    server.spoil = spoil
    assert reply(compass(server), ["0"], ["60"]).score == pytest.approx(0.5)


def test_a_short_reply_leaves_the_entry_incomplete_until_the_next_run(board, server):
    claims(board, "compass", [["0"], ["0"]], [["60"], ["0"]], embeddings={"compass": {"base_url": server.url}})
    server.spoil = lambda content: len(content["data"]) == 2 and content["data"].pop()
    outcome = board.run("score")
    assert outcome.status not in (0, 1)
    assert "one vector for each text" in outcome.out + outcome.err
    assert [row["score"] for row in stored(board)] == [1]

    server.spoil = lambda content: None
    server.calls.clear()
    assert board.run("score").status == 0
    assert (len(server.calls), board.values("e")["evidence"]) == (1, pytest.approx(0.75))


def test_an_error_from_the_server_is_no_score(server):
    server.spoil = lambda content: content.update(error={"code": 404, "message": "no such model"})
    failure = reply(compass(server), ["0"], ["60"])
    assert isinstance(failure, ServiceError)
    assert "no such model" in str(failure)


def test_an_endpoint_that_no_similarity_uses_is_a_problem(board, server):
    folder = board.claims(embeddings={name: {"base_url": server.url} for name in ["a/used", "a/compas"]})
    (problem,) = unused_endpoints(Benchmark.read(folder), ["meteor", "embedding:a/used", "embedding:a/compass"])
    assert problem.describe().endswith('no similarity uses the model "a/compas". Did you mean "a/compass"?')
    assert problem.line
