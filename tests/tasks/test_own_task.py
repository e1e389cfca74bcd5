"""The manual's example of a task, installed as another package."""

import html
import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from boards import claim_rows
from proofboard.tasks import Grade, Share, Task
from proofboard.tasks.verdict import Verdict
from studies.loopback_model import completion

DOCS = Path(__file__).resolve().parents[2] / "docs"
MANUAL = "".join((DOCS / page).read_text("utf-8") for page in ("maintainers/own-scorer.md", "contributors/own-task.md"))
FILES = dict(re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", MANUAL, re.DOTALL))
SCORER = FILES.pop("scorer.py")
LIFE = """
import sys
from proofboard.cli import main

for command in ("version open b", "version close b", "verify", "build --strict"):
    try:
        main(["-C", sys.argv[1], *command.split()])
    except SystemExit as stop:
        assert not stop.code, command
"""


def installed(folder):
    """The wheel is packed here, since a build would fetch its backend."""
    project = tomllib.loads(FILES["pyproject.toml"])["project"]
    stem = f"{project['name'].replace('-', '_')}-{project['version']}"
    points = [f"[{g}]\n{k} = {v}\n" for g, each in project["entry-points"].items() for k, v in each.items()]
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "".join(points),
        "RECORD": "",
    }
    with zipfile.ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for name, text in (FILES | {f"{stem}.dist-info/{name}": text for name, text in about.items()}).items():
            if "/" in name:
                wheel.writestr(name, text)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--disable-pip-version-check"]
    subprocess.run([*pip, "--target", folder / "installed", path], check=True, capture_output=True)
    return folder / "installed"


def test_the_example_is_short():
    assert len(FILES["numeric_task/__init__.py"].splitlines()) < 60


def test_a_task_of_another_package_gets_a_full_site(board, tmp_path):
    items = [{"id": n, "question": f"{n} + 100?", "tags": {"size": "small" if n < 10 else "large"}} for n in range(20)]
    board.benchmark(items, [{"id": n, "value": n + 100} for n in range(20)], task="numeric")
    board.entry("careful", [{"id": n, "value": n + 101} for n in range(19)] + [{"id": 19, "value": None}])
    board.entry("rash", [{"id": n, "value": 100 if n < 15 else 500} for n in range(20)], name="<b>Rash")
    assert re.search('there is no task "numeric".*install that package', board.refusal())
    paths = [str(installed(tmp_path)), *filter(None, [os.environ.get("PYTHONPATH")])]
    done = subprocess.run(
        [sys.executable, "-c", LIFE, board.root],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    standings = json.loads((board.root / "_site/benchmarks/b/v1/standings-all.json").read_bytes())
    scores = [entry["scores"]["close"] for entry in standings["entries"]]
    assert [score["value"] for score in scores] == [19 / 20, 6 / 20]
    assert all(score["low"] < score["value"] < score["high"] for score in scores)
    assert all(text in board.page() for text in ("95.0", "small", "large", 'href="misses/"'))
    assert "30.0" in board.page("benchmarks/b/v1/entries/rash")
    assert "Is the number close enough?" in html.unescape(board.page("scoring"))
    assert "no probe" not in board.page()
    assert "The clean split" not in board.page("scoring")
    assert all(board.page(f"benchmarks/b/v1/{page}") for page in ("charts", "compare", "items"))
    misses = board.page("benchmarks/b/v1/misses")
    assert "<b>Rash: 5 too high, 9 too low." in html.unescape(misses)
    assert "<b>Rash" not in misses


def test_a_statistic_that_is_not_declared_is_named(board, monkeypatch):
    board.claims()
    board.entry("e", claim_rows())
    monkeypatch.setattr(Verdict, "grade", lambda *_: Grade({"typo": 1}))
    assert '`grade` uses the statistic "typo"' in board.entries()["e"]["reason"]
    monkeypatch.setattr(Verdict, "metrics", [Share(name="m", title="", meaning="", part="typo")])
    assert 'metric m uses the statistic "typo"' in board.refusal()


def own_board(board, code, name, answers=("b, A", "a", None), **settings):
    items, gold = [{"id": n, "question": f"Q{n}?"} for n in range(3)], [{"id": n, "answer": "a, b"} for n in range(3)]
    (board.benchmark(items, gold, task=f"./scorer.py:{name}", **settings) / "scorer.py").write_text(code)
    board.entry("e", [{"id": n, "answer": answer} for n, answer in enumerate(answers)])


def test_the_manuals_scorer_is_imported_scored_and_signed(board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scorer.py").write_text(SCORER)
    Path("d.csv").write_text('question,answer\nWho?,"Ann, Bo"\nAnd who?,"Cy, Di"\n')
    Path("e.json").write_text(json.dumps({"Who?": "bo,ann", "And who?": "Cy"}))
    board.done("import", "table", "d.csv", "--as", "b@v1", "--task", "./scorer.py:same_set")
    board.done("submit", "e.json", "--to", "b", "--team", "T")
    board.done("build", "--strict")
    assert board.values("e") == {"same_set": 0.5} and "in any order" in html.unescape(board.page())
    before = board.standings()["signature"]
    (board.folder() / "scorer.py").write_text(SCORER.replace("==", "<="))
    assert board.values("e") == {"same_set": 1}
    assert len({re.search(r"scorer:[^|]+", each)[0] for each in (before, board.standings()["signature"])}) == 2
    assert not list(board.root.rglob("__pycache__"))


def test_a_function_beside_built_in_metrics(board):
    own_board(board, SCORER, "same_set", options={"metrics": ["token_f1", "same_set"]})
    assert board.values("e") == pytest.approx({"token_f1": 1 / 3, "same_set": 1 / 3})


@pytest.mark.parametrize(
    ("code", "name", "message"),
    [
        (SCORER, "sameset", 'Did you mean "same_set"?'),
        ("def f(answer):\n    return 1", "f", "is no metric and no task"),
        ("\ndef f(:", "f", "scorer.py:2: cannot be run (SyntaxError"),
        ("import absent_package", "f", "scorer.py:1: cannot be run (ModuleNotFoundError"),
        ("from proofboard.tasks import Task\nclass T(Task): pass", "T", "T lacks example, gold_type, grade"),
    ],
)
def test_a_faulty_scorer_is_named(board, code, name, message):
    own_board(board, code, name)
    assert message in board.refusal()


def test_a_scorer_outside_the_version_is_refused(board):
    own_board(board, SCORER, "same_set")
    (board.folder().parent / "scorer.py").write_text(SCORER)
    board.benchmark([{"id": 0, "question": "Q?"}], [{"id": 0, "answer": "a"}], task="../scorer.py:same_set")
    assert "is not a file beside benchmark.yaml" in board.refusal()


def test_a_score_outside_0_to_1_is_no_score(board):
    own_board(board, "def f(answer, gold):\n    return 100", "f")
    assert "must return True, False or a number from 0 to 1" in board.entries()["e"]["reason"]


OWN_QUERIES = """
from dataclasses import dataclass

from pydantic import BaseModel

from proofboard.board.rows import FreeAnswer, Row
from proofboard.observers.contract import Observer
from proofboard.queries import JudgeQuery, Observation, Query, mean_score
from proofboard.tasks import Grade, Share, Task


@dataclass(frozen=True)
class Polite(JudgeQuery):
    prompt = "Say how polite the text is."
    text: str


@dataclass(frozen=True)
class Short(Query):
    observer = "ruler"
    text: str


class Ruler(Observer):
    name = identity = "ruler"

    def observe(self, queries):
        return ((query, Observation(float(len(query.text) < 3))) for query in queries)


class Options(BaseModel):
    pass


class Manners(Task):
    options_type, gold_type, prediction_type = Options, Row, FreeAnswer
    has_gold, needs_judge, observers = False, True, {"ruler": Ruler()}
    metrics = [Share(name=name, title=name, meaning=name, part=name) for name in ("polite", "short")]

    def ask(self, item, gold, prediction, seen):
        return Polite(prediction.answer), Short(prediction.answer)

    def grade(self, item, gold, prediction, seen):
        if prediction is None:
            return Grade({})
        polite, short = (mean_score(seen[query]) for query in self.ask(item, gold, prediction, seen))
        return Grade({"polite": polite / 5, "short": short})

    def example(self, item):
        return {"id": item.id, "answer": "Please."}
"""


def test_a_task_brings_queries_of_its_own(board, model):
    model.reply = lambda request: completion({"reasoning": "So.", "score": len(request.material["text"])})
    own_board(board, OWN_QUERIES, "Manners", judges=[model.judge()])
    preview = board.run("preview", board.root / "submissions/b/v1/e/predictions.jsonl", "--to", "b").out
    assert re.search(r"polite +0.0 to 66.7\s+short +33.3\n", preview) and not model.requests
    board.done("score")
    assert board.values("e") == pytest.approx({"polite": (4 + 1) / 5 / 3, "short": 1 / 3})
    assert len(model.requests) == 2 and "Say how polite" in json.dumps(model.requests, default=vars)


def test_the_contract_is_small():
    members = {*vars(Task), *Task.__annotations__, "options", "gold", "documents"}
    assert len([name for name in members if not name.startswith("_")]) <= 20


@pytest.mark.parametrize(("line", "cause"), [("raise ValueError('odd')", "ValueError"), ("exit(4)", "SystemExit")])
def test_a_scorer_that_raises_or_exits_leaves_only_that_entry_unscored(board, line, cause):
    folder = board.benchmark([{"id": 1, "question": "Which?"}], [{"id": 1, "answer": "a"}], task="./scorer.py:same")
    code = f'from sys import exit\ndef same(answer, gold):\n    """Equal."""\n    if answer == "odd":\n        {line}\n'
    (folder / "scorer.py").write_text(f"{code}    return answer == gold\n", encoding="utf-8")
    for answer in ("a", "odd"):
        board.entry(answer, [{"id": 1, "answer": answer}])
    outcome = board.run("score")
    assert outcome.status == 3 and cause in outcome.err
    assert {name: entry["status"] for name, entry in board.entries().items()} == {"a": "ranked", "odd": "incomplete"}
