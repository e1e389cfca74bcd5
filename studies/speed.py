"""The figures of docs/reference/speed.md, each as a ratio of whole processes in this one run.

Needs Linux, and an idle machine.

python -m studies.speed [start] [builds] [entries] [items] [--task attribution] [--averitec DIR] [--wmt DIR]
"""

import argparse
import compileall
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.submission import predictions_path, read_submission
from proofboard.observers.store import Store, key_of
from proofboard.queries import SufficiencyQuery
from proofboard.score.definition import Definition
from proofboard.score.predictions import Predictions
from proofboard.source_code import PACKAGE
from studies.large_boards import TASKS, VERSION, LargeBoard

PARTS = ["start", "builds", "entries", "items"]
USUAL_ENTRIES = 50
_NO_ENTRIES = ("dev", "expected")


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    out: str
    in_mkdocs: float
    """What MkDocs itself reports."""


def run(*arguments: object, given: str = "") -> Run:
    with tempfile.TemporaryFile("w+") as into, tempfile.TemporaryFile("w+") as out:
        into.write(given)
        into.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdin=into, stdout=out, stderr=out)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        out.seek(0)
        text = out.read()
    assert status == 0, text
    built = re.search(r"Documentation built in ([\d.]+) seconds", text)
    return Run(seconds, usage.ru_maxrss / 1000, text, float(built[1]) if built else 0)


def proofboard(root: Path, *arguments: object) -> Run:
    return run("-m", "proofboard", "-C", root, *arguments)


def build(root: Path) -> Run:
    """With the log of MkDocs turned on."""
    program = "import logging, proofboard.cli; logging.basicConfig(); logging.getLogger('mkdocs').setLevel(20)"
    found = run("-c", f"{program}; proofboard.cli.main()", "-C", root, "build", "--strict")
    assert found.in_mkdocs
    return found


def medians(times: int, *commands: list[object]) -> list[float]:
    """They take turns, so that a busy moment slows them alike."""
    rounds = [[run(*command).seconds for command in commands] for _ in range(times)]
    return [statistics.median(each) for each in zip(*rounds, strict=True)]


def ratio(work: str, ours: float, yardstick: str, theirs: float, target: str) -> str:
    return f"{work}: {ours:.2f} s. {yardstick}: {theirs:.2f} s. Ratio {ours / theirs:.2f} (target: {target})"


def start_up(board: LargeBoard) -> Iterator[str]:
    check = ["-m", "proofboard", "-C", board.root, "check", board.add_entry(0), "--to", "b"]
    pandas, helped, checked = medians(11, ["-c", "import pandas"], ["-m", "proofboard", "--help"], check)
    yield ratio("--help", helped, "import pandas", pandas, "at most 0.5")
    yield ratio("check of one file", checked, "import pandas", pandas, "at most 2")


def _written(root: Path, pattern: str) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in (root / "results").glob(pattern)}


def rebuilds(board: LargeBoard, cold: Run) -> Iterator[str]:
    pages, results = board.root.with_name("pages"), _written(board.root, "**/*.json*")
    proofboard(board.root, "build", "--pages", "--out", pages)
    alone = ["-m", "mkdocs", "build", "-f", pages / "mkdocs.yml"]
    again, mkdocs = medians(5, ["-m", "proofboard", "-C", board.root, "build"], [*alone])
    yield ratio("build with nothing changed", again, "MkDocs alone", mkdocs, "at most 2")
    yield f"  Files of results written by those: {len(_written(board.root, '**/*.json*').items() - results.items())}"

    scores, times = _written(board.root, f"{VERSION}/scores/*"), []
    for number in range(3):
        board.add_entry(USUAL_ENTRIES + number)
        times.append((one := build(board.root)).seconds - one.in_mkdocs)
    outside = cold.seconds - cold.in_mkdocs
    yield ratio("build after one new entry, outside MkDocs", statistics.median(times), "Cold", outside, "at most 0.2")
    scored = _written(board.root, f"{VERSION}/scores/*").items() - scores.items()
    yield f"  Entries scored by three such builds: {len(scored)}"


def larger(board: LargeBoard, entries: int, cold: Run) -> Iterator[str]:
    found = build(board.write(entries).root)
    work = f"cold build of {entries} entries and {board.items:,} items"
    yield ratio(work, found.seconds, "The usual board", cold.seconds, "at most 12")
    yield f"  Peak memory: {found.megabytes:,.0f} MB (target: under 2,000)"
    shutil.rmtree(board.root)


def meteor(root: Path, data: Path) -> Iterator[str]:
    """The yardstick is handed its texts, while `score` also reads and checks the files and works out the standings."""
    run("-m", "proofboard", "init", root)
    proofboard(root, "import", "averitec", data / "dev.json", "--as", "b@v1")
    for number, file in enumerate(sorted(path for path in data.rglob("*.[cj]s*") if path.stem not in _NO_ENTRIES)):
        proofboard(root, "submit", file, "--to", "b", "--name", f"e{number}", "--team", "Its authors")
    board = Board.open(root)
    definition, queries = Definition.read(board.version("b")), dict[SufficiencyQuery, None]()
    for folder in board.entries(definition.benchmark.folder):
        sent = Predictions.read(predictions_path(folder), board, definition, read_submission(folder))
        for case in sent.cases.values():
            asked = definition.task.ask(case.item, case.gold, case.prediction, {})
            queries |= {query: None for query in asked if isinstance(query, SufficiencyQuery)}

    ours = proofboard(root, "score")
    plain = run("-m", "studies.plain_nltk", given=json.dumps([[query.gold, query.pieces] for query in queries]))
    store = Store(board.results)
    rows = [store.row(key_of(definition.similarities["meteor"], query)) or {} for query in queries]
    apart = max(abs(row["score"] - score) for row, score in zip(rows, json.loads(plain.out), strict=True))
    yield ratio("METEOR by plain NLTK", plain.seconds, "score", ours.seconds, "at least 20")
    pairs = sum(len(query.gold) * len(query.pieces) for query in queries)
    yield f"  Pairs of texts: {pairs:,}. Largest difference in an item's score: {apart:.1g}"


def translations(root: Path, data: Path) -> Iterator[str]:
    """BLEU and chrF with intervals. The yardstick tests each system against one, and `standings` every pair."""
    source, references, systems = (sorted(data.glob(f"*.{kind}.*")) for kind in ("src", "ref", "hyp"))
    run("-m", "proofboard", "init", root)
    proofboard(root, "import", "table", *source, *references, "--as", "b@v1", "--task", "qa")
    proofboard(root, "submit", *systems, "--to", "b", "--team", "Its authors")
    ours, theirs = [], []
    for _ in range(5):
        shutil.rmtree(root / "results", ignore_errors=True)
        ours.append(proofboard(root, "standings", "b").seconds)
        options = ["-m", "bleu", "chrf", "--paired-bs", "--format", "text"]
        theirs.append(run("-m", "sacrebleu", *references, "-i", *systems, *options).seconds)
    first = statistics.median(ours)
    yield ratio("sacrebleu --paired-bs", statistics.median(theirs), "First standings", first, "at least 2")


def figures(scratch: Path, parts: list[str], task: str, averitec: Path | None) -> Iterator[str]:
    if averitec:
        yield from meteor(scratch / "averitec", averitec)
    if parts:
        usual = LargeBoard(scratch / "usual", task=task).write(USUAL_ENTRIES)
    if "start" in parts:
        yield from start_up(usual)
    if set(parts) - {"start"}:
        cold = build(usual.root)
        yield f"cold build of the usual board: {cold.seconds:.2f} s, {cold.megabytes:,.0f} MB"
    if "builds" in parts:
        yield from rebuilds(usual, cold)
    if "entries" in parts:
        yield from larger(replace(usual, root=scratch / "entries"), 10 * USUAL_ENTRIES, cold)
    if "items" in parts:
        yield from larger(replace(usual, root=scratch / "items", items=10 * usual.items), USUAL_ENTRIES, cold)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all, unless a folder is given")
    parser.add_argument("--task", choices=TASKS, default=TASKS[0])
    parser.add_argument("--averitec", type=Path, help="a folder with AVeriTeC's dev.json and files of predictions")
    parser.add_argument("--wmt", type=Path, help="a folder with one language pair's src, ref and hyp files of WMT")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    # As an installer does, and as those of the yardsticks are.
    compileall.compile_dir(PACKAGE, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"PROOFBOARD_CACHE": f"{scratch}/cache", "NO_MKDOCS_2_WARNING": "1"}
        parts = given.parts or ([] if given.averitec or given.wmt else PARTS)
        of_wmt = translations(Path(scratch, "wmt"), given.wmt) if given.wmt else ()
        for line in itertools.chain(of_wmt, figures(Path(scratch), parts, given.task, given.averitec)):
            print(line, flush=True)


if __name__ == "__main__":
    main()
