"""The committed entries and probes are the real output of programs that cannot see gold."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
RUN = "import pathlib, sample.baselines.entries as e; e.write_entries(pathlib.Path())"


def outputs(board):
    paths = [*board.glob("submissions/sample-*/v1/*/*"), *board.glob("benchmarks/sample-*/v1/probes/*")]
    # Builds of zlib compress differently, so a compressed file is compared by its content.
    return {
        path.relative_to(board).as_posix(): gzip.decompress(path.read_bytes())
        if path.suffix == ".gz"
        else path.read_bytes()
        for path in paths
    }


def test_baselines_reproduce_their_output_without_gold_or_content(tmp_path):
    for name in ("sample-reports", "sample-claims", "sample-chronicles", "sample-questions", "sample-peer-review"):
        hidden = shutil.ignore_patterns("gold.*", "probes")
        shutil.copytree(ROOT / "benchmarks" / name, tmp_path / "benchmarks" / name, ignore=hidden)
    shutil.copytree(ROOT / "sample", tmp_path / "sample", ignore=shutil.ignore_patterns("content", "pdf"))

    subprocess.run([sys.executable, "-c", RUN], cwd=tmp_path, check=True)

    made, committed = outputs(tmp_path), outputs(ROOT)
    assert len(made) == 64
    assert [name for name, content in made.items() if committed.get(name) != content] == []
