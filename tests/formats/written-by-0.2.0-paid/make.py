"""Makes this folder's board. It has been run once, with a checkout of commit 261da66 in OLD:

PYTHONPATH=OLD/scoring:OLD/tests:OLD python make.py FOLDER
"""

import gzip
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from boards import PARTS, Board, box_of, fact, report_rows, tag
from model_server import fair
from pools import pool
from studies.loopback_model import Response, completion, serving

KEY = "AGE-SECRET-KEY-1" + "TEST0NLY" * 6 + "TESS5006ZK"
COMMANDS = {name: ["standings", name] for name in ("plant", "works", "essays", "vault", "claims", "b")}
ITEMS = 3


def reply(request):
    if "input" in request.body:
        vectors = [[1 + text.count(letter) for letter in "aeinorst"] for text in request.body["input"]]
        data = [{"index": n, "embedding": vector} for n, vector in enumerate(vectors)]
        return Response({"data": data, "model": "letters", "usage": {"prompt_tokens": 9, "total_tokens": 9}})
    if "first_answer" in (material := request.material):
        better = "first" if material["first_answer"] < material["second_answer"] else "second"
        return completion({"reasoning": "Compared.", "better": better}, request.body["model"])
    return fair(request)


def fill(board, url):
    service = {"base_url": url, "api_key_env": "JUDGE_API_KEY"}
    judges = [{"kind": "chat", "model": "judge", **service}]

    def step(*arguments):
        outcome = board.run(*arguments)
        assert outcome.status == 0, outcome
        return outcome.out

    for name in ("plant", "works"):
        board.reports(name=name, judges=judges, exclude=[str(n) for n in range(ITEMS, len(PARTS))])
        board.entry("exact", report_rows()[:ITEMS], to=f"{name}/v1")
        board.entry("lost", report_rows(lambda n: tag(box_of(n), page=2))[:ITEMS], to=f"{name}/v1")
    thinking = [{"id": n, "answer": f"<think>{fact(n)}</think> It is light. {tag(box_of(n))}"} for n in range(ITEMS)]
    board.entry("thinker", thinking, to="plant/v1")

    for name, count in (("essays", ITEMS), ("vault", len(PARTS))):
        items = [{"id": n, "question": f"What is known of the {PARTS[n]} in the {name}?"} for n in range(count)]
        gold = [{"id": n, "criteria": [fact(n)]} for n in range(count)]
        board.benchmark(items, gold, name=name, task="rubric", judges=judges)
        rows = [{"id": n, "answer": fact(n) if n % 3 else "It is heavy."} for n in range(count)]
        board.entry("brief", rows, to=f"{name}/v1")
    rows = [{"id": n, "answer": fact(n) + " That is all there is to say." * 7000 * (n == 0)} for n in range(ITEMS)]
    plain = board.entry("endless", rows, to="essays/v1") / "predictions.jsonl"
    plain.with_suffix(".jsonl.gz").write_bytes(gzip.compress(plain.read_bytes(), mtime=0))
    plain.unlink()

    embedded = {"options": {"similarity": "embedding:letters"}, "embeddings": {"letters": service}}
    board.claims(4, evidence=lambda n: [fact(n)], name="claims", **embedded)
    rows = [{"id": n, "label": "Supported", "evidence": [f"A {PARTS[n]} is heavy."]} for n in range(4)]
    board.entry("guess", rows, to="claims/v1")

    names = ["ada", "bo", "cy"]
    pool(board, names, count=2, reviewers={name: {"model": f"m-{name}", **service} for name in names[:2]})

    step("seal", "vault@v1")
    for name in COMMANDS:
        step("audit", name, "--accept", "Too small to rank by, and only kept for tests")
        step("version", "open", name)
    for command in (["review", "b"], ["score"], ["version", "close", "plant"], ["score"], ["verify"]):
        step(*command)
    return {name: step(*command, "--format", "json") for name, command in COMMANDS.items()}


def main(out):
    with tempfile.TemporaryDirectory() as scratch, serving(reply) as server:
        os.environ.update(PROOFBOARD_KEY=KEY, JUDGE_API_KEY="sk-test-4f9a71c2d8e0b6a5")
        os.environ.update(PROOFBOARD_KEYS=f"{scratch}/keys", PROOFBOARD_CACHE=f"{scratch}/cache")
        printed = fill(board := Board(Path(scratch, "board")), server.url)
        shutil.copytree(board.root, out / "board", ignore=shutil.ignore_patterns(".*", "README.md"))
    for path in out.glob("board/benchmarks/*/*/benchmark.yaml"):
        path.write_text(path.read_text().replace(server.url, "https://judge.invalid/v1"))
    (out / "commands.json").write_text(json.dumps(COMMANDS) + "\n")
    (out / "printed").mkdir()
    for name, text in printed.items():
        (out / "printed" / f"{name}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
