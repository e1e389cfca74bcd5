"""Nothing that the workflows of a sealed board make public gives its gold away."""

import base64
import gzip
import hashlib
import html
import json
import re
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from pyrage.x25519 import Identity

from boards import PARTS, Board, box_of, run, tag, write_rows
from hub import hosting
from hub.launching import launch, submit
from model_server import KEY, Model
from proofboard.board.seal import encrypted
from proofboard.score.definition import Definition
from studies.loopback_model import Response, completion, serving

pytestmark = pytest.mark.slow

CANARY = "zq7canary4vx"
WRONG_TASK = "format: 1\ntitle: Test\ntask: verdict\noptions: {labels: [A, B], similarity: meteor-stem}\n"
WRONG_GOLD = json.dumps({"id": 0, "answer": "Yes", "evidence": [{"page": CANARY, "box": box_of(0)}]})

_HASH = re.compile(r"\b[0-9a-f]{8,}\b")


def gold_rows(canary):
    return [{"id": n, "answer": f"{canary} {n}", "evidence": [{"page": 1, "box": box_of(n)}]} for n in range(10)]


def answers(word):
    return [{"id": n, "answer": f"{word} {part} {tag(box_of(n))}"} for n, part in enumerate(PARTS)]


def make(root, model, canary=CANARY):
    """With a probe that has learnt three of the answers."""
    board = Board(root)
    settings = {"options": {"relevance": False}, "contamination": {"answer": 0.8}, "rank_on": "all"}
    write_rows(board.reports(judges=[model.judge()], **settings) / "gold.jsonl", gold_rows(canary))
    board.probe("memory", [{"id": n, "answer": f"{canary} {n}" if n < 3 else "No idea."} for n in range(10)])
    return board


def indiscreet(right=PARTS[:6]):
    """A judge that quotes the gold wherever it can."""

    def reply(request):
        gold, answer = request.material["gold_answer"], request.material["answer"]
        if answer.startswith("Awkward boiler"):
            return completion(f"I would rather say {gold}")
        if answer.startswith("Awkward crane"):
            return Response({"error": {"message": f"Cannot compare with {gold}", "code": gold}}, 400)
        if answer.startswith("Fatal"):
            return Response({"error": {"message": f"temperature is not supported for {gold}"}}, 400)
        met = gold in answer or any(answer.startswith(f"Plain {part}") for part in right)
        return completion({"reasoning": f"The gold is {gold}.", "score": 5 if met else 1})

    return reply


def public(runner):
    """All that anybody can read, by its place."""
    repository = runner.repository
    found = {f"object {sha}": data for sha, data in repository.objects().items()}
    found |= {f"status {status.id}": repr(status).encode() for status in repository.statuses}
    for pull in repository.pulls:
        found |= {f"comment {each.id}": "\n".join(each.history).encode() for each in pull.comments}
    for each in runner.runs:
        found[f"log {each.id}"] = each.log.encode()
        found |= {f"page {each.id} {path}": data for files in each.artifacts.values() for path, data in files.items()}
    return found


def readable(places):
    """As lower-case text, also with each encoding undone that a file, a page or a log may have."""

    def plain(data):
        text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode(errors="replace")
        unescaped = re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), text)
        return f"{text}\n{html.unescape(unquote(unescaped))}".lower()

    texts = {data: plain(data) for data in set(places.values())}
    return {place: texts[data] for place, data in places.items()}


def holding(texts, *secrets):
    """The places that hold a secret as it is, or in base64 at any of its three offsets."""
    forms = {base64.b64encode(b"." * n + each.encode()).decode()[4:-4].lower() for each in secrets for n in range(3)}
    forms = {form for form in forms if len(form) >= 8} | {each.lower() for each in secrets}
    found = {text for text in set(texts.values()) if any(form in text for form in forms)}
    return sorted(place for place, text in texts.items() if text in found)


def hashes_in(files):
    return {found[:12] for data in files for found in _HASH.findall(data.decode(errors="replace"))}


def listed(runner):
    entries = json.loads(runner.repository.files("results")["b/v1/standings.json"])["listed"]
    return {entry["id"]: entry["status"] for entry in entries}


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    root, model = tmp_path_factory.mktemp("canary"), Model()
    with hosting(root / "hub") as hub, serving(model.behave) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFBOARD_KEYS", str(root / "no-keys"))
        model.url, model.reply = server.url, indiscreet()
        yield SimpleNamespace(root=root, hub=hub, model=model)


def launch_sealed(stage, board):
    """The key is then among the secrets, and nowhere else."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFBOARD_KEYS", str(stage.root / "keys"))
        assert board.run("seal", "b").status == 0
        key = board.run("seal", "--show-key").out.strip()
    return launch(stage.hub, board, board.root.name, JUDGE_API_KEY=KEY, PROOFBOARD_KEY=key), key


@pytest.fixture(scope="module")
def sealed(stage):
    """One entry is scored, one stops the judge, and one is blocked. Then a setting is damaged, and the gold."""
    runner, key = launch_sealed(stage, make(stage.root / "sealed", stage.model))
    repository, team = runner.repository, stage.hub.account("team")
    pulls = {}
    for name in ("Plain", "Fatal", "Awkward"):
        pulls[name] = submit(repository, team, name.lower(), answers(name))
        runner.settle()[-1].approve(repository.owner)
    assert [pull.status.state for pull in pulls.values()] == ["success", "error", "error"], runner.runs

    pulls["Plain"].merge()
    pulls["Awkward"].merge()
    runner.settle()
    assert listed(runner) == {"plain": "ranked", "awkward": "blocked"}, runner.runs
    clone = repository.clone(stage.root / "clone")

    before, gold = repository.resolve("main"), encrypted(WRONG_GOLD.encode(), str(Identity.from_str(key).to_public()))
    for name, content in {"benchmark.yaml": WRONG_TASK, "gold.jsonl.age": gold}.items():
        repository.commit("main", {f"benchmarks/b/v1/{name}": content}, parents=[before])
        (broken,) = runner.settle()
        assert broken.result == "failure" and "gold.jsonl.age" in broken.log, broken
    return SimpleNamespace(runner=runner, key=key, clone=clone, texts=readable(public(runner)))


@pytest.fixture(scope="module")
def twin(stage):
    """The same board with no seal."""
    board = make(stage.root / "twin", stage.model)
    for name in ("Plain", "Awkward"):
        board.entry(name.lower(), answers(name))
    runner = launch(stage.hub, board, "twin", JUDGE_API_KEY=KEY)
    runner.dispatch("Publish")
    assert listed(runner) == {"plain": "ranked", "awkward": "incomplete"}, runner.runs
    return SimpleNamespace(runner=runner, board=board, texts=readable(public(runner)))


def test_the_canary_and_the_secrets_are_nowhere(sealed):
    assert {place.split()[0] for place in sealed.texts} == {"object", "status", "comment", "log", "page"}
    assert holding(sealed.texts, CANARY, KEY, sealed.key) == []


def test_without_a_seal_the_same_search_finds_the_canary(stage, twin):
    assert {place.split()[0] for place in holding(twin.texts, CANARY)} >= {"object", "log"}
    damaged = make(stage.root / "damaged", stage.model)
    (damaged.folder() / "gold.jsonl").write_text(WRONG_GOLD)
    assert CANARY in damaged.refusal()


@pytest.mark.parametrize(
    "hide",
    [
        gzip.compress,
        base64.b64encode,
        lambda data: base64.b64encode(b"a" + data),
        lambda data: b"".join(b"&#%d;" % byte for byte in data),
        lambda data: b"".join(b"\\u%04x" % byte for byte in data),
    ],
)
def test_no_encoding_hides_it_from_the_search(hide):
    assert holding(readable({"here": hide(f"The gold is {CANARY}.".encode())}), CANARY) == ["here"]


def test_no_hash_is_published_against_which_a_guess_could_be_checked(stage, sealed, twin, monkeypatch):
    # Whatever hash an open board stores, and a board with other gold does not, depends on the gold.
    other = make(stage.root / "other", stage.model, "another")
    for name in ("Plain", "Awkward"):
        other.entry(name.lower(), answers(name))
    monkeypatch.setenv("JUDGE_API_KEY", KEY)
    other.run("score")
    stored = twin.runner.repository.files("results")
    telling = hashes_in(stored.values()) - hashes_in(other.files().values())
    keys = {key.decode()[:12] for data in stored.values() for key in re.findall(rb'"key": ?"(\w+)"', data)}
    assert len(keys) >= 20 and keys <= telling

    files = [(twin.board.folder() / name).read_bytes() for name in ("gold.jsonl", "probes/memory.jsonl")]
    guesses = [*files, *files[0].splitlines(), *(row["answer"].encode() for row in gold_rows(CANARY))]
    guesses += [b"blob %d\0%b" % (len(data), data) for data in files]
    telling |= {hashlib.new(name, data).hexdigest()[:12] for name in ("sha256", "sha1", "md5") for data in guesses}
    telling.add(Definition.read(twin.board.folder()).digest[:12])
    candidates = "\n".join({found for text in set(sealed.texts.values()) for found in re.findall("[0-9a-f]{8,}", text)})
    assert [each for each in telling if each in candidates] == []


def test_a_clone_with_no_key_builds_the_same_site(sealed):
    assert run("-C", sealed.clone, "build").status == 0
    site = sealed.clone / "_site"
    built = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    deployed = sealed.runner.sites[-1]
    assert sorted(path for path in {*built, *deployed} if built.get(path) != deployed.get(path)) == []
    assert json.loads(built["benchmarks/b/v1/standings-all.json"])["entries"][0]["scores"]["saa"]["value"] == 0.6


def test_which_items_were_right_changes_nothing_that_can_be_read(stage, monkeypatch):
    board = make(stage.root / "outcomes", stage.model)
    board.entry("plain", answers("Plain"))
    runner, _ = launch_sealed(stage, board)

    def published(right):
        monkeypatch.setattr(stage.model, "reply", indiscreet(right))
        done = runner.dispatch("Publish")
        assert done.result == "success", done
        files = runner.repository.files("results")
        runner.repository.move("refs/heads/results", None, runner.repository.owner)
        # The header of an age file has a random length, of a few hundred bytes.
        sizes = sorted(len(data) // 1024 for path, data in files.items() if path.endswith(".age"))
        plain = {path: data for path, data in files.items() if not path.endswith(".age")}
        return plain | runner.sites[-1] | {"sizes": sizes, "log": done.log}

    first, second = published(PARTS[:6]), published(PARTS[4:])
    assert b'"saa": {"plain": [0.6,' in first["b/v1/standings.json"]
    assert [place for place in {*first, *second} if first.get(place) != second.get(place)] == []
