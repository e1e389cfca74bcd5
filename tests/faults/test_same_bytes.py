"""Two builds of one board, on machines that differ in all that should not matter."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime

import pytest

from boards import Board, report_rows, run
from faults.world import contents, differences
from model_server import fair

pytestmark = pytest.mark.slow

MACHINES = [
    {"LC_ALL": "C.UTF-8", "TZ": "WEST+11", "PYTHONHASHSEED": "1"},
    # Python's default encoding is ASCII here, and MkDocs takes it for another day.
    {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "TZ": "EAST-13", "PYTHONHASHSEED": "2"}
    | {"SOURCE_DATE_EPOCH": "1000000000"},
]


def test_whatever_the_folder_locale_time_zone_day_and_hash_seed(tmp_path):
    sample = tmp_path / "sample"
    assert run("init", sample, "--sample").status == 0
    with (sample / "mkdocs.yml").open("a", encoding="utf-8") as settings:
        settings.write("\nsite_url: https://example.invalid/board/\ncopyright: Café 榜单\n")
    # At noon in Greenwich, it is tomorrow on one of the machines.
    noon = datetime(2026, 1, 1, 12, tzinfo=UTC).timestamp()
    for path in sample.rglob("predictions.*"):
        os.utime(path, (noon, noon))
    found = []
    for number, machine in enumerate(MACHINES):
        root = shutil.copytree(sample, tmp_path / f"board {number}")
        variables = os.environ | machine | {"PROOFBOARD_CACHE": str(tmp_path / f"cache {number}")}
        subprocess.run([sys.executable, "-m", "proofboard", "-C", root, "build", "--strict"], env=variables, check=True)
        found.append(contents(root))
    assert b"<loc>" in found[0]["_site/sitemap.xml"]
    assert differences(*found) == []


def test_whatever_the_number_of_calls_at_once(tmp_path, model):
    model.reply = lambda request: time.sleep(random.random() / 100) or fair(request)
    found = []
    for workers in (1, 8):
        board = Board(tmp_path / str(workers) / "board")
        board.reports(judges=[model.judge(concurrency=workers)])
        os.utime(board.entry("a", report_rows()) / "predictions.jsonl", (0, 0))
        assert board.run("score").status == board.run("build").status == 0
        found.append(contents(board.root))
    assert json.loads(found[0]["results/b/v1/standings.json"])
    assert differences(*found) == ["benchmarks/b/v1/benchmark.yaml"]
