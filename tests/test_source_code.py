import html
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from boards import claim_rows, report_rows, write_rows
from clones import git
from proofboard.board.frozen import checkout_digest
from proofboard.source_code import LIBRARIES, PACKAGE, outside_code, version_of


@pytest.mark.parametrize(
    ("file", "old", "new", "metric"),
    [
        ("queries.py", "PASS = 4", "PASS = 6", "saa"),
        ("observers/lexical/relevance.py", "MAX_AREA = 0.5", "MAX_AREA = 0.0", "relevance"),
    ],
)
def test_editing_the_scorer_or_the_judge_outdates_stored_results(board, tmp_path, file, old, new, metric):
    board.reports()
    board.entry("e", report_rows())
    assert board.values("e")[metric] == 1
    copy = shutil.copytree(PACKAGE, tmp_path / "code" / "proofboard", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / file).write_text((copy / file).read_text("utf-8").replace(old, new), "utf-8")
    program = f"import proofboard; print(proofboard.leaderboard('b', r'{board.root}').standings().frame.{metric}.e)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=copy.parent, text=True).strip() == "0.0"


def test_a_plug_in_is_known_by_its_modules_its_data_and_what_it_imports(tmp_path, monkeypatch):
    (package := tmp_path / "far_task").mkdir()
    (package / "__init__.py").write_text("import far_helper\nclass Far: ...\n")
    (tmp_path / "far_helper.py").write_text("def plot():\n    import plotly.express\n")
    monkeypatch.syspath_prepend(tmp_path)
    task, found = importlib.import_module("far_task").Far, []
    for path in (package / "rule.py", package / "aliases.json", tmp_path / "far_helper.py"):
        found.append(outside_code.__wrapped__(task))
        with path.open("a") as file:
            file.write("5\n")
    found.append(outside_code.__wrapped__(task))
    del sys.modules["far_task"], sys.modules["far_helper"]
    assert len(set(map(repr, found))) == 4
    assert found[0]["plotly"] == importlib.import_module("plotly").__version__


def test_every_dependency_is_keyed_or_known_to_move_no_score():
    harmless = "certifi defusedxml fastcore fastspec filelock ghapi h11 httpx2 jinja2 markupsafe mkdocs mkdocs-material"
    harmless += " backports pathspec platformdirs plotly pyrage rich typer wheel"
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    assert {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]} <= {*LIBRARIES, *harmless.split()}
    assert "none" not in map(version_of, LIBRARIES)


def beside(folder, board, *arguments, first=""):
    """Runs a command in another process, in which what the folder holds is installed."""
    paths = os.pathsep.join([str(folder), str(PACKAGE.parent)])
    command = [sys.executable, "-B", "-c", f"{first}\nfrom proofboard.cli import main; main()", "-C", board.root]
    return subprocess.run(
        [*command, *arguments], env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True
    )


def install(folder, name, version, entry_points=""):
    (about := folder / f"{name}-{version}.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    (about / "entry_points.txt").write_text(entry_points)


@pytest.fixture
def other_nltk(board, tmp_path):
    """Runs a command with an NLTK that stems nothing. With today's, the entry `a` has most of the evidence."""
    board.claims(evidence=lambda n: [f"walking dogs barked loudly{n}"])
    board.entry("a", [row | {"evidence": ["walked dog barking"]} for row in claim_rows()])
    board.done("version", "open", "b")
    board.done("score")
    install(tmp_path / "other", "nltk", "99.0")
    first = "import nltk.stem.porter as p; p.PorterStemmer.stem = lambda self, word: word"
    return lambda *arguments: beside(tmp_path / "other", board, *arguments, first=first)


def test_under_another_nltk_equal_entries_score_alike_and_the_library_is_named(board, other_nltk):
    assert board.values("a")["evidence"] > 0.5
    verified = other_nltk("verify")
    assert verified.returncode == 1
    assert f"signed with nltk.{version_of('nltk')}, and today with nltk.99.0" in verified.stderr
    board.entry("b", [row | {"evidence": ["walked dog barking ."]} for row in claim_rows()])
    standings = json.loads(other_nltk("standings", "b", "--format", "json").stdout)
    assert [entry["scores"]["evidence"]["value"] for entry in standings["entries"]] == [0, 0]
    assert "nltk.99.0" in standings["signature"]


def test_a_closed_version_gets_an_erratum_that_names_the_library_and_covers_no_forgery(board, other_nltk):
    board.done("version", "close", "b")
    for command in (["init"], ["add", "--all"], ["commit", "--message", "Close"]):
        git(board.root, *command)
    verified = other_nltk("verify")
    assert (verified.returncode, "passed, with an erratum" in verified.stdout) == (0, True)
    assert f"the scorer differs: nltk ({version_of('nltk')}, now 99.0)." in verified.stderr
    assert other_nltk("build").returncode == 0
    assert "→ 99.0" in board.page()

    gold, frozen = board.folder() / "gold.jsonl", board.folder() / "frozen.json"
    before = checkout_digest(gold)
    write_rows(gold, claim_rows(wrong=[0]))
    frozen.write_text(frozen.read_text().replace(before, checkout_digest(gold)))
    git(board.root, "commit", "--all", "--message", "Tidy")
    verified = other_nltk("verify")
    assert (verified.returncode, "is not what was committed when the version closed" in verified.stderr) == (1, True)


PLUG_IN = """
from proofboard.tasks.verdict import Verdict

class Mine(Verdict):
    name = "mine"
"""


def test_an_edit_to_a_plug_in_moves_the_signature_and_the_site_says_so(board, tmp_path):
    install(folder := tmp_path / "other", "mine", "1", "[proofboard.tasks]\nmine = mine:Mine\n")
    (folder / "mine.py").write_text(PLUG_IN)
    board.claims(task="mine")
    board.entry("a", claim_rows())
    assert beside(folder, board, "version", "open", "b").returncode == 0

    def built():
        assert beside(folder, board, "build").returncode == 0
        found = json.loads((board.root / "_site/benchmarks/b/v1/standings-all.json").read_bytes())
        told = "The scorer has changed since this version opened: <code>mine.py" in html.unescape(board.page())
        return found["signature"], found["entries"][0]["scores"]["accuracy"]["value"], told

    before = built()
    (folder / "mine.py").write_text(
        PLUG_IN + "    def grade(self, i, g, p, s):\n        return super().grade(i, g, None, s)\n"
    )
    after = built()
    assert (before[1:], after[1:]) == ((1, False), (0, True))
    assert before[0] != after[0]
