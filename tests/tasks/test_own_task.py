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

from boards import claim_rows
from proofboard.tasks import Grade, Share
from proofboard.tasks.verdict import Verdict

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "own-task.md").read_text("utf-8")
FILES = dict(re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", MANUAL, re.DOTALL))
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
