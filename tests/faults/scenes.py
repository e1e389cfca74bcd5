"""For each command that writes, a small board on which it has work to do."""

import hashlib
import json
import shutil
from dataclasses import dataclass

import pools
from boards import claim_rows, fact, report_rows, write_rows
from clones import clone, share
from faults.world import CANARY
from model_server import fair
from studies.loopback_model import completion

SCENES = {}


@dataclass
class Scene:
    arguments: list
    done: str | None = None
    """How the command may refuse, if it has been done already."""
    half_way: str | None = None
    """What `standings` may say in place of numbers until the command is repeated."""
    then: list | None = None
    """What that refusal says to run."""
    reference: str = "b@v1"
    points: tuple = (1, 1, 1)
    """In a sample, how many kills, torn writes and full disks it meets."""


def scene(make):
    SCENES[make.__name__.strip("_")] = make
    return make


def rubric(world, model, count=3, entries=("a", "b"), **settings):
    """A paid verdict for each item and entry, asked one at a time. Answers are right on even items, or on odd ones."""
    items = [{"id": n, "question": f"What is part {n} for?"} for n in range(count)]
    gold = [{"id": n, "criteria": [f"{CANARY} {n}"]} for n in range(count)]
    world.board.benchmark(items, gold, task="rubric", judges=[model.judge(concurrency=1)], **settings)
    for at, entry in enumerate(entries):
        world.board.entry(entry, [{"id": n, "answer": f"{entry} says {(n + at) % 2}"} for n in range(count)])

    def reply(request):
        met = request.material["answer"].endswith("0")
        return completion({"reasoning": f"Sought {request.material['criterion']}.", "met": met})

    model.reply = reply


def labelled(world):
    world.board.claims()
    world.board.entry("a", claim_rows(wrong=[3]))


def submission(world, *more, wrong=(4, 5), name="a"):
    file = write_rows(world.root / f"rows{len(wrong)}.jsonl", claim_rows(wrong=wrong))
    return ["submit", file, "--to", "b@v1", "--name", name, *more]


def listed(world):
    """Reports whose document is in a manifest, and in a folder outside the board."""
    folder = world.board.reports(documents="documents.jsonl", show_documents=True)
    data = (shutil.move(folder / "documents", world.root / "pdfs") / "plant.pdf").read_bytes()
    row = {"name": "plant.pdf", "sha256": hashlib.sha256(data).hexdigest(), "size": len(data), "pages": 2}
    write_rows(folder / "documents.jsonl", [row])
    world.board.entry("a", report_rows())
    return ["documents", "b", "--from", world.root / "pdfs"]


def secret(world, model, opened=False):
    rubric(world, model, 20, entries=["a"])
    world.do("score")
    if opened:
        world.do("version", "open", "b@v1")


@scene
def init(world, model):
    (world.root / "new").mkdir()
    (world.root / "new" / ".gitignore").write_text("*.log\n")
    then = ["-C", world.root / "new", "github", "workflows"]
    return Scene(
        ["init", world.root / "new", "--sample"], "`proofboard github workflows` ends it", then=then, points=(1, 0, 1)
    )


@scene
def workflows(world, model):
    return Scene(["github", "workflows"], points=(1, 0, 1))


@scene
def import_(world, model):
    labelled(world)
    questions = [{"question": "Who?", "answers": [{"answer": "The mayor.", "answer_type": "Extractive"}]}]
    rows = [{"claim": f"Claim {n}?", "label": "Refuted", "questions": questions} for n in range(3)]
    (world.root / "dev.json").write_text(json.dumps(rows))
    return Scene(
        ["import", "averitec", world.root / "dev.json", "--as", "b@v2", "--like", "b@v1"],
        "exists already",
        reference="b@v2",
    )


@scene
def documents(world, model):
    return Scene(listed(world), points=(0, 1, 1))


@scene
def fetch(world, model):
    world.board.reports()
    return Scene(["fetch", "b", "--out", world.root / "out"], "is not an empty folder")


@scene
def submit(world, model):
    labelled(world)
    return Scene(submission(world, "--team", "Team", name="new"), "exists already")


@scene
def submit_again(world, model):
    labelled(world)
    return Scene(submission(world, "--replace"), points=(3, 1, 1))


@scene
def probe(world, model):
    world.board.reports(contamination={"answer": 0.8}, exclude=list(range(3, 10)))
    model.reply = lambda request: completion(fact(0))
    arguments = ["probe", "b", "--model", "memory", "--base-url", model.url, "--set", "concurrency=1"]
    return Scene(arguments, "has a probe already")


@scene
def extract(world, model):
    rows = [{"id": n, "label": "Refuted", "article": f"{CANARY} {n}"} for n in range(20)]
    write_rows(world.board.claims() / "gold.jsonl", [*rows[:2], *(row | {"evidence": ["Known."]} for row in rows[2:])])
    world.do("seal", "b")
    world.do("unseal", "b")
    model.reply = lambda request: completion({"evidence": [request.material["article"]]})
    return Scene(["extract", "b", "--model", "reader", "--base-url", model.url, "--set", "concurrency=1"])


@scene
def score(world, model):
    rubric(world, model)
    return Scene(["score"], points=(3, 1, 1))


@scene
def score_sealed(world, model):
    rubric(world, model, 20, entries=["a"])
    world.do("seal", "b")
    return Scene(["score"], points=(1, 0, 1))


@scene
def agreement(world, model):
    rubric(world, model)
    world.do("score")
    for met in (0, 1):
        file = write_rows(world.root / "ours.jsonl", [{"entry": "a", "id": n, "met": [met]} for n in range(3)])
        if not met:
            world.do("agreement", "b", file)
    return Scene(["agreement", "b", file, "--replace"])


@scene
def audit(world, model):
    items = world.board.claims() / "items.jsonl"
    items.write_text(items.read_text().replace("Claim 2?", "claim 4"))
    return Scene(["audit", "b", "--accept", "As published"], points=(1, 0, 1))


@scene
def review(world, model):
    reviewer = {"model": "m", "base_url": model.url, "concurrency": 1}
    pools.pool(world.board, pools.NAMES[:3], count=1, reviewers={"ada": reviewer})
    better = lambda given: "first" if given["first_answer"] < given["second_answer"] else "second"  # noqa: E731
    model.reply = lambda request: completion({"reasoning": "Compared.", "better": better(request.material)})
    return Scene(["review", "b"])


@scene
def review_from(world, model):
    pools.pool(world.board, count=2)
    return Scene(["review", "b", "--from", write_rows(world.root / "log.jsonl", pools.log(count=2))], points=(1, 0, 1))


@scene
def push(world, model):
    """Somebody else has pushed other verdicts first, and those change the scores here."""
    rubric(world, model, 2)
    share(world.board)
    world.do("score")
    other = clone(world.board, "other")
    shutil.rmtree(other.root / "submissions" / "b" / "v1" / "b")
    model.reply = fair
    assert [other.run(*command).status for command in (["score"], ["results", "push"])] == [0, 0]
    shutil.rmtree(other.root)
    return Scene(["results", "push"], points=(2, 0, 1))


@scene
def pull(world, model):
    push(world, model)
    return Scene(["results", "pull"], points=(1, 0, 1))


@scene
def push_sealed(world, model):
    secret(world, model)
    world.do("seal", "b")
    share(world.board)
    return Scene(["results", "push"], points=(2, 0, 1))


_SEALING = "is not encrypted, and the version is sealed|left half way by `proofboard seal` or `unseal`"


@scene
def seal(world, model):
    secret(world, model)
    return Scene(["seal", "b"], half_way=_SEALING)


@scene
def seal_open(world, model):
    secret(world, model, opened=True)
    return Scene(["seal", "b"], half_way=_SEALING)


@scene
def unseal(world, model):
    secret(world, model)
    world.do("seal", "b")
    return Scene(["unseal", "b"], "is not sealed", _SEALING)


@scene
def unseal_closed(world, model):
    secret(world, model, opened=True)
    world.do("seal", "b")
    world.do("version", "close", "b@v1")
    return Scene(["unseal", "b", "--public"], "is not sealed", _SEALING)


@scene
def version_new(world, model):
    labelled(world)
    return Scene(["version", "new", "b@v2", "--from", "v1"], "exists already", reference="b@v2")


@scene
def version_open(world, model):
    rubric(world, model)
    world.do("score")
    return Scene(["version", "open", "b@v1", "--note", "At last."], half_way="`proofboard version open b@v1`")


@scene
def version_close(world, model):
    version_open(world, model)
    world.do("version", "open", "b@v1")
    return Scene(["version", "close", "b@v1"], half_way="`proofboard version close b@v1`")


@scene
def pages(world, model, how=("--pages",)):
    """Over an earlier site, to which its owner has added a file."""
    labelled(world)
    arguments = ["build", *how, "--out", world.board.root / "_site"]
    world.do(*arguments)
    (world.board.root / "_site" / "CNAME").write_text("board.example.invalid\n")
    world.board.entry("new", claim_rows())
    return Scene(arguments, points=(1, 0, 0))


@scene
def build(world, model):
    return Scene(pages(world, model, how=()).arguments, points=(0, 0, 1))
