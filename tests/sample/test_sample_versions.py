"""The sample's closed and open versions, as a newcomer gets them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2 as pdfium
import pytest

from boards import run
from clones import git
from proofboard.versions.init import SAMPLES
from sample.content.corrections import CORRECTED, DROPPED
from sample.jsonl import read_rows

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
CLAIMS = Path("benchmarks/sample-claims")
AGAIN = "If you meant to change the scorer or the sample, run `python -m sample versions` and commit what it writes."

# NLTK also looks in the system's folders, so an empty NLTK_DATA would not hide WordNet.
WITHOUT_WORDNET = "import nltk; nltk.data.path.clear(); from proofboard.cli import main; main()"


@pytest.fixture
def started(tmp_path):
    assert run("init", tmp_path / "board", "--sample").status == 0
    return tmp_path / "board"


@pytest.fixture
def cloned(tmp_path):
    """What git would take of this checkout, as it would check that out on Windows."""
    names = git(ROOT, "ls-files", "-coz", "--exclude-standard", "benchmarks", "submissions").decode().split("\0")[:-1]
    for name in [*names, "mkdocs.yml"]:
        (tmp_path / "origin" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, tmp_path / "origin" / name)
    (tmp_path / "origin/.gitattributes").write_text("*.pdf binary\n*.gz binary\n")
    for command in (["init"], ["add", "--all"], ["commit", "--message", "Sample"]):
        git(tmp_path / "origin", *command)
    git(tmp_path, "clone", "--config", "core.autocrlf=true", "origin", "clone")
    return tmp_path / "clone"


@pytest.mark.parametrize("how", ["started", "cloned"])
def test_verify_and_audit_pass_with_no_wordnet(request, how):
    root = request.getfixturevalue(how)

    def printed(*arguments):
        command = [sys.executable, "-c", WITHOUT_WORDNET, "-C", root, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, f"{done.stdout}{done.stderr}\n{AGAIN}"
        return done.stdout

    assert re.search(r"sample-claims@v1: passed\. Numbers: [\d,]+ recomputed\.", printed("verify"))
    for version in ("v1", "v2"):
        printed("audit", f"sample-claims@{version}")


def test_it_shows_every_step_of_a_versions_life(started):
    for name in set(SAMPLES) - {"sample-claims"}:
        for kind in ("benchmarks", "submissions"):
            shutil.rmtree(started / kind / name)
    assert run("-C", started, "score").status == 0
    v1, v2 = (json.loads((started / f"results/sample-claims/{v}/standings.json").read_bytes()) for v in ("v1", "v2"))
    closed = json.loads((started / CLAIMS / "v1/standings.json").read_bytes())
    assert [entry["status"] for entry in closed["listed"]] == ["ranked"] * 5
    assert v1["advisory"][0]["flagged_among_clean"] > 0
    assert (v2["changes"]["corrected"], v2["changes"]["dropped"]) == (list(CORRECTED), list(DROPPED))
    assert {entry["id"]: entry.get("carried_from") for entry in v2["listed"] if entry["status"] == "ranked"} == {
        "almanac-first": "v1",
        "almanac-only": "v1",
        "word-overlap": "v1",
        "number-checker": None,
    }


def test_corrections_quote_their_items_documents():
    items = {item["id"]: item for item in read_rows(ROOT / CLAIMS / "v2/items.jsonl")}
    for key, correction in CORRECTED.items():
        documents = [pdfium.PdfDocument(ROOT / CLAIMS / "v1/documents" / name) for name in items[key]["documents"]]
        text = " ".join(page.get_textpage().get_text_range() for document in documents for page in document)
        assert correction.evidence in " ".join(text.split())


def test_the_committed_versions_are_what_the_commands_make(started):
    def content(root):
        """But for dates, and for what holds them or a hash of Proofboard's own code. `verify` checks those."""
        left_out = ("frozen.json", "standings.json", "observations.json")
        paths = [path for kind in ("benchmarks", "submissions") for path in root.glob(f"{kind}/sample-claims/**/*.*")]
        return {
            path.relative_to(root): re.sub(rb"(?m)^(- |opened: |closed: )[\d-]{10}", rb"\1", path.read_bytes())
            for path in paths
            if path.name not in left_out
        }

    for name in ("v2/gold.jsonl", "v1/changelog.md", "v1/advisory-probes/almanac-recited.jsonl"):
        os.truncate(started / CLAIMS / name, 0)
    command = [sys.executable, "-m", "sample", "versions", "--board", started]
    subprocess.run(command, cwd=ROOT, check=True)
    made, committed = content(started), content(ROOT)
    assert [path for path in {*made, *committed} if made.get(path) != committed.get(path)] == [], AGAIN
