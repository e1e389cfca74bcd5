"""Has each entry of sample-peer-review compare every pair of answers, and imports the verdicts with `review --from`."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from sample.baselines.answerers import library_in
from sample.baselines.reviewers import REVIEWERS
from sample.jsonl import Row, read_rows, write_rows

NAME = "sample-peer-review"
BY = "five small programs that count words, and no language model"


def write_reviews(board: Path, name: str = NAME) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_rows(file := Path(scratch, "programs.jsonl"), _reviews(board, name))
        arguments = ["review", f"{name}@v1", "--from", str(file), "--by", BY, "--replace"]
        subprocess.run([sys.executable, "-m", "proofboard", "-C", board, *arguments], check=True, stdout=sys.stderr)


def _reviews(board: Path, name: str) -> Iterator[Row]:
    """As in a live round, a reviewer sees each pair in both orders, also those with its own answer."""
    entries = board / "submissions" / name / "v1"
    answers = {
        (entry, row["id"]): row["answer"]
        for entry in REVIEWERS
        for row in read_rows(entries / entry / "predictions.jsonl")
    }
    for item in read_rows(board / "benchmarks" / name / "v1" / "items.jsonl"):
        key, library = item["id"], library_in(item["context"])
        for reviewer, compare in REVIEWERS.items():
            for a, b in permutations(REVIEWERS, 2):
                score = compare(item["question"], library, answers[a, key], answers[b, key])
                yield {"reviewer": reviewer, "id": key, "model_a": a, "model_b": b, "score": score}
