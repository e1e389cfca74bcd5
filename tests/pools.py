"""Small boards that rank by peer review."""

import itertools

import yaml

from boards import write_rows

NAMES = ["ada", "bo", "cy", "di"]
"""From best to worst."""


def pool(board, names=NAMES, count=6, item=lambda n: {}, **settings):
    items = [{"id": n, "question": f"Question {n}?", "tags": {"half": str(n % 2)}, **item(n)} for n in range(count)]
    (board.benchmark(items, [], task="peer-review", **settings) / "gold.jsonl").unlink()
    for name in names:
        join(board, name, count)


def answers(name, count=6):
    return [{"id": n, "answer": f"{name} on {n}"} for n in range(count)]


def join(board, entry, count=6, rows=None, **declared):
    board.entry(entry, rows or answers(entry, count), **{"team": entry} | declared)


def by_merit(reviewer, a, b):
    return 1 if a < b else 2


def log(names=NAMES, verdict=by_merit, count=6, reviewers=None):
    return [
        {"reviewer": by, "question_id": n, "model_a": a, "model_b": b, "score": verdict(by, a, b)}
        for n, by, (a, b) in itertools.product(range(count), reviewers or names, itertools.permutations(names, 2))
    ]


def bring(board, rows, *options, name="log", command="review"):
    path = write_rows(board.root.parent / f"{name}.jsonl", rows)
    return board.run(command, "b", *["--from"] * (command == "review"), path, *options)


def change(board, version="v1", **settings):
    path = board.folder(version=version) / "benchmark.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | settings))


def scores(board, metric="peer_score", *arguments, **options):
    return {key: each["scores"][metric]["value"] for key, each in board.entries(*arguments, **options).items()}


def reasons(board, **options):
    return {key: each["reason"] for key, each in board.entries(**options).items() if each["status"] == "unranked"}
