"""How close `proofboard score`, or `gates`, comes to the rate that a model's latency and the concurrency allow.

python -m studies.throughput [--gates]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from studies.loopback_model import Request, Response, completion, serving

LATENCY, CONCURRENCY, CRITERIA = 0.2, 32, 10


def _write_board(root: Path, url: str, items: int, entries: int) -> None:
    def write(path: Path, rows: list[dict[str, object]]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")

    subprocess.run([sys.executable, "-m", "proofboard", "init", str(root)], check=True, capture_output=True)
    version, criteria = root / "benchmarks/b/v1", [f"It states fact {n}." for n in range(CRITERIA)]
    judge = {"kind": "chat", "model": "judge", "base_url": url, "concurrency": CONCURRENCY}
    write(version / "benchmark.yaml", [{"format": 1, "title": "Throughput", "task": "rubric", "judges": [judge]}])
    write(version / "items.jsonl", [{"id": n, "question": f"Question {n}?"} for n in range(items)])
    write(version / "gold.jsonl", [{"id": n, "criteria": criteria} for n in range(items)])
    for entry in range(entries):
        folder = root / f"submissions/b/v1/e{entry}"
        write(folder / "submission.yaml", [{"name": f"e{entry}", "team": "none"}])
        write(folder / "predictions.jsonl", [{"id": n, "answer": f"Answer {entry}. " * 100} for n in range(items)])


def _gates_command(root: Path, url: str, items: int) -> list[str]:
    """Imports items of three clues each, and returns the command that tries them."""
    rows = (
        {"question": f"Question {n}?", "answer": "all", "clues": [f"Clue {k} of {n}." for k in "abc"]}
        for n in range(items)
    )
    (file := root / "items.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    for step in (["init", "."], ["import", "table", str(file), "--as", "b@v1", "--task", "qa"]):
        subprocess.run([sys.executable, "-m", "proofboard", "-C", str(root), *step], check=True, capture_output=True)
    return ["gates", "b", "--model", "reader", "--base-url", url, "--set", f"concurrency={CONCURRENCY}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=300)
    parser.add_argument("--entries", type=int, default=3)
    parser.add_argument("--gates", action="store_true", help="time a reader, and not a judge")
    options = parser.parse_args()
    arrivals: list[float] = []

    def judge(request: Request) -> Response:
        arrivals.append(time.monotonic())
        time.sleep(LATENCY)
        if options.gates:
            return completion("all" if len(request.material.get("clues", ())) == 3 else "none")
        return completion({"reasoning": "It does.", "met": True})

    with tempfile.TemporaryDirectory() as scratch, serving(judge) as server:
        if options.gates:
            command = _gates_command(Path(scratch), server.url, options.items)
        else:
            command = ["score"]
            _write_board(Path(scratch), server.url, options.items, options.entries)
        start = time.monotonic()
        subprocess.run([sys.executable, "-m", "proofboard", "-C", scratch, *command], check=True)
        whole = time.monotonic() - start

    ideal = CONCURRENCY / LATENCY
    for what, seconds in [("First call to last reply", arrivals[-1] + LATENCY - arrivals[0]), ("Whole command", whole)]:
        rate = len(arrivals) / seconds
        print(f"{what}: {len(arrivals):,} calls, {rate:.1f} a second, {rate / ideal:.1%} of the ideal {ideal:g}")


if __name__ == "__main__":
    main()
