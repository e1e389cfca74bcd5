"""Nothing that the workflows of a sealed board make public gives its gold away."""

import base64
import gzip
import hashlib
import html
import io
import json
import re
import zipfile
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from pyrage.x25519 import Identity

from boards import PARTS, Board, box_of, run, tag, write_rows
from gold_boards import CANARY, GOLD_BOARDS
from hub import hosting
from hub.launching import launch, run_as, submit
from model_server import KEY, Model
from proofboard.board import layout
from proofboard.files.age import encrypt
from proofboard.github.remote import scorers_hash
from proofboard.score.definition import Definition
from proofboard.tasks.registry import find_task, task_names
from short_answers import KINDS, passage, short_answers, weight
from studies.loopback_model import Response, completion, serving

pytestmark = pytest.mark.slow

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
    return unzipped(found)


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


def guessed_hashes(folder):
    """What somebody could work out who had guessed the gold in this folder, or a part of it."""
    files = [(folder / name).read_bytes() for name in ("gold.jsonl", "probes/memory.jsonl")]
    accepted = [json.loads(line)["answer"] for line in files[0].splitlines()]
    texts = [text for each in accepted for text in ([each] if isinstance(each, str) else each)]
    guesses = [*files, *files[0].splitlines(), *map(str.encode, texts)]
    guesses += [b"blob %d\0%b" % (len(data), data) for data in files]
    found = {hashlib.new(name, data).hexdigest()[:12] for name in ("sha256", "sha1", "md5") for data in guesses}
    return found | {Definition.read(folder).digest[:12]}


def holding_hashes(texts, hashes):
    candidates = "\n".join({found for text in set(texts.values()) for found in re.findall("[0-9a-f]{8,}", text)})
    return [each for each in hashes if each in candidates]


def contents(folder):
    return unzipped({p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()})


def unzipped(files):
    """With the members of each archive in its place, as a site has downloads in one, and the cache a whole site."""
    found = dict(files)
    while name := next((name for name in found if name.endswith(".zip")), None):
        with zipfile.ZipFile(io.BytesIO(found.pop(name))) as archive:
            found |= {f"{name}/{member}": archive.read(member) for member in archive.namelist()}
    return found


def differing(first, second):
    return sorted(place for place in {*first, *second} if first.get(place) != second.get(place))


def recipient_of(key):
    return str(Identity.from_str(key).to_public())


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

    before, gold = repository.resolve("main"), encrypt(WRONG_GOLD.encode(), recipient_of(key))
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

    assert holding_hashes(sealed.texts, telling | guessed_hashes(twin.board.folder())) == []


def test_a_clone_with_no_key_builds_the_same_site(sealed):
    assert run("-C", sealed.clone, "build").status == 0
    built, deployed = contents(sealed.clone / "_site"), unzipped(sealed.runner.sites[-1])
    assert differing(built, deployed) == []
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
        return plain | unzipped(runner.sites[-1]) | {"sizes": sizes, "log": done.log}

    first, second = published(PARTS[:6]), published(PARTS[4:])
    assert b'"saa": {"plain": [0.6,' in first["b/v1/standings.json"]
    assert differing(first, second) == []


def test_each_task_that_has_gold_has_a_board_with_a_canary():
    assert {name for name in task_names() if find_task(name).has_gold} <= GOLD_BOARDS.keys()


@pytest.mark.parametrize("task", GOLD_BOARDS)
def test_no_task_lets_the_canary_out_between_a_pull_request_and_the_site(stage, task):
    board = Board(stage.root / task.replace("_", "-"))
    rows = GOLD_BOARDS[task](board)
    assert holding(readable(contents(board.root)), CANARY) == ["benchmarks/b/v1/gold.jsonl"]
    gold = (board.folder() / "gold.jsonl").read_bytes()
    guesses = {hashlib.sha256(gold).hexdigest()[:12], Definition.read(board.folder()).digest[:12]}
    runner, key = launch_sealed(stage, board)
    scorers = scorers_hash(layout.Board.open(board.root), "b")
    trust = ["--trust-scorer", scorers] if scorers else []
    pull = submit(runner.repository, stage.hub.account("team"), "plain", rows, *trust)
    runner.settle()[-1].approve(runner.repository.owner)
    pull.merge()
    runner.settle()
    assert listed(runner) == {"plain": "ranked"}, runner.runs
    texts = readable(public(runner))
    assert {place.split()[0] for place in texts} == {"object", "status", "comment", "log", "page"}
    assert holding(texts, CANARY, key) == holding_hashes(texts, guesses) == []


def make_short(root, kind, mirrored):
    """To `short_entry`, 12 answers are right, and 8 of those have the right passage.

    The mirrored board has the same items and totals, but other answers, gold passages, unanswerable items and flags.
    """
    board, canary = Board(root), CANARY[::-1] if mirrored else CANARY
    place = range(20)[::-1] if mirrored else range(20)
    short_answers(
        board,
        kind,
        answer=lambda n: [f"{canary} {n}", weight(n)] if place[n] < 12 else f"{canary} {n}",
        passages=lambda n: [passage(n, 0 if 4 <= place[n] < 14 else 1 + mirrored)] if place[n] < 18 else [],
        contamination={"answer": 0.8},
        rank_on="all",
    )
    board.probe("memory", [{"id": n, "answer": f"{canary} {n}" if place[n] < 2 else "No idea."} for n in range(20)])
    return board


def short_entry(kind):
    return [
        {"id": n, "answer": weight(n)} | ({"citations": [passage(n)]} if kind == "passages" else {}) for n in range(20)
    ]


def play_short(stage, kind, mirrored):
    """A team with no key fetches, checks and submits. Its entry is scored and merged, and it looks again."""
    name = f"{kind}-{'two' if mirrored else 'one'}"
    runner, key = launch_sealed(stage, make_short(stage.root / name, kind, mirrored))
    repository, team, home = runner.repository, stage.hub.account("team"), stage.root / f"home-{name}"
    file, remote = write_rows(home / "p.jsonl", short_entry(kind)), ("--board", repository.full_name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOFBOARD_CACHE", str(home / "cache"))
        patch.chdir(home)
        said = {"fetch": run_as(team, "fetch", "b", "--out", "work", *remote)}
        said["example"] = run_as(team, "check", "work/example-predictions.jsonl", "--to", "b", *remote)
        said["check"] = run_as(team, "check", file, "--to", "b", *remote)
        said["submit"] = run_as(team, "submit", file, "--to", "b", "--name", "plain", "--team", "Team", *remote)
        pull = submit(repository, team, "plain", short_entry(kind))
        runner.settle()[-1].approve(repository.owner)
        assert pull.status.state == "success", runner.runs
        pull.merge()
        runner.settle()
        assert listed(runner) == {"plain": "ranked"}, runner.runs
        said["preview"] = run_as(team, "preview", file, "--to", "b", *remote)
        clone = repository.clone(stage.root / f"clone-{name}")
        said["build"] = run_as(team, "-C", clone, "build")

    seen = {f"home {path}": data for path, data in contents(home).items()}
    seen |= {f"said {command}": (outcome.out + outcome.err).encode() for command, outcome in said.items()}
    seen |= {f"{ref} {path}": data for ref in ("main", "results") for path, data in repository.files(ref).items()}
    seen |= {f"page {path}": data for path, data in unzipped(runner.sites[-1]).items()}
    seen |= {f"log {n}": each.log.encode() for n, each in enumerate(runner.runs)}
    seen |= {"comment": "\n".join(pull.comments[0].history).encode(), "status": pull.status.description.encode()}
    return SimpleNamespace(name=name, runner=runner, key=key, home=home, clone=clone, seen=seen)


@pytest.fixture(scope="module", params=KINDS)
def short(request, stage):
    """After the play, the first board's gold is damaged."""
    first, second = (play_short(stage, request.param, mirrored) for mirrored in (False, True))
    runner, site = first.runner, unzipped(first.runner.sites[-1])
    gold = encrypt(WRONG_GOLD.replace('"Yes"', f'{{"{CANARY}": 1}}').encode(), recipient_of(first.key))
    runner.repository.commit("main", {"benchmarks/b/v1/gold.jsonl.age": gold})
    (broken,) = runner.settle()
    assert broken.result == "failure" and "gold.jsonl.age" in broken.log, broken
    texts = readable(public(runner) | first.seen)
    return SimpleNamespace(kind=request.param, first=first, second=second, site=site, texts=texts)


def test_a_team_with_no_key_is_told_what_to_send_and_its_entry_is_scored(short):
    work = contents(short.first.home / "work")
    example = json.loads(work["example-predictions.jsonl"].splitlines()[0])
    cited = [{"passage": passage(int(example["id"]))}] if short.kind == "passages" else None
    assert example.get("citations") == cited and b"bbox" not in work["instructions.md"]
    assert work["items.jsonl"].count(b"in the ledger") == (20 if cited else 0)
    assert b"note:" not in short.first.seen["said check"]
    (entry,) = json.loads(short.site["benchmarks/b/v1/standings-all.json"])["entries"]
    expected = {"answer": 12 / 20, "saa": 8 / 20} if cited else {"exact_match": 12 / 20}
    assert {name: entry["scores"][name]["value"] for name in expected} == expected
    assert json.loads(short.site["benchmarks/b/v1/standings-clean.json"])["items"] == 18
    assert differing(contents(short.first.clone / "_site"), short.site) == []


def test_no_short_answer_is_anywhere_nor_a_hash_of_one(stage, short):
    assert any(place.startswith("home cache/") and place.endswith("gold.jsonl.age") for place in short.texts)
    assert holding(short.texts, CANARY, short.first.key) == []

    twins = [make_short(stage.root / f"twin-{short.kind}-{flag}", short.kind, flag) for flag in (False, True)]
    for twin in twins:
        twin.entry("plain", short_entry(short.kind))
        assert twin.run("score").status == twin.run("build").status == 0
    assert holding(readable(contents(twins[0].root / "_site")), CANARY)
    telling = hashes_in(twins[0].files().values()) - hashes_in(twins[1].files().values())
    assert telling and holding_hashes(short.texts, telling | guessed_hashes(twins[0].folder())) == []


def test_other_gold_with_the_same_totals_changes_nothing_that_can_be_read(short):
    """A passage's id is public, so no search for it could show that the gold is given away. A difference would."""

    def masked(play):
        # Hashes and the key's public half differ with every seal, and UUIDs with the address.
        # No hash tells of the gold, as is tested above.
        varying = re.compile(
            rf"{play.name}|\w{{8}}-[-\w]{{27}}|age1\w+|(?<!\d\.)\b([0-9a-f]{{7,}}|\d{{4,}})\b|\d\d:\d\d:\d\d"
        )
        # A kept site lists the modules that this process happens to have loaded. Its pages are the deployed ones.
        texts = readable({at: data for at, data in play.seen.items() if not re.search(r"\.age$|cache/sites/", at)})
        return {(varying.sub("", place), varying.sub("", text)) for place, text in texts.items()}

    assert sorted({place for place, _ in masked(short.first) ^ masked(short.second)}) == []
