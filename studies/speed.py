"""The figures of docs/reference/speed.md, each as a ratio of whole processes in this one run.

python -m studies.speed [PART ...] [--data DIR] [--task attribution]

It needs Linux and an idle machine. The part `labels` needs the command `errorbars`, and `builds` this repository's
history. The parts `meteor` and `wmt` need --data, with the folders averitec and wmt22.
"""

import argparse
import compileall
import json
import os
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from proofboard.board.layout import Board
from proofboard.board.submission import predictions_path, read_submission
from proofboard.observers.store import Store, key_of
from proofboard.queries import SufficiencyQuery
from proofboard.score.definition import Definition
from proofboard.score.predictions import Predictions
from proofboard.source_code import PACKAGE
from studies.large_boards import TASKS, VERSION, LargeBoard
from studies.timing import Run, afresh, medians, proofboard, run

RELEASED = "261da66"
USUAL_ENTRIES = 50
_NO_ENTRIES = ("dev", "expected")


def ratio(work: str, ours: float, yardstick: str, theirs: float, target: str) -> str:
    return f"{work}: {ours:.2f} s. {yardstick}: {theirs:.2f} s. Ratio {ours / theirs:.2f} (target: {target})"


def start_up(board: LargeBoard) -> Iterator[str]:
    file = board.write(0).add_entry(0)
    pandas, helped, checked = medians(
        11,
        lambda: run("-c", "import pandas"),
        lambda: proofboard(board.root, "--help"),
        lambda: proofboard(board.root, "check", file, "--to", "b"),
    )
    yield ratio("--help", helped, "import pandas", pandas, "at most 0.5")
    yield ratio("check of one file", checked, "import pandas", pandas, "at most 2")


def labels(board: LargeBoard) -> Iterator[str]:
    """The yardstick is handed the scores, while `standings` also reads, checks and grades the predictions."""
    root, scores = replace(board, task="labels").write(USUAL_ENTRIES).root, board.root.with_name("scores.csv")
    gold = [json.loads(line) for line in (root / "benchmarks" / VERSION / "gold.jsonl").read_bytes().splitlines()]
    lines = ["model,question_id,score"]
    for file in sorted(root.glob(f"submissions/{VERSION}/*/predictions.jsonl")):
        rows = zip(map(json.loads, file.read_bytes().splitlines()), gold, strict=True)
        lines += [f"{file.parent.name},{row['id']},{int(row == right)}" for row, right in rows]
    scores.write_text("\n".join(lines), encoding="utf-8")
    theirs, ours = medians(
        7,
        lambda: run("leaderboard", scores, program="errorbars"),
        lambda: proofboard(afresh(root), "standings", "b"),
    )
    yield ratio("errorbars leaderboard", theirs, "First standings", ours, "at least 4")


def builds(board: LargeBoard) -> Iterator[str]:
    """First builds against the released commit, each of the same board: the usual one, and that commit's sample."""
    released = board.root.with_name("released")
    released.mkdir()
    archive = subprocess.run(["git", "archive", RELEASED], cwd=PACKAGE.parents[1], check=True, capture_output=True)
    subprocess.run(["tar", "-x", "-C", released], input=archive.stdout, check=True)
    compileall.compile_dir(released / "scoring", quiet=1)
    sample = board.root.with_name("sample")
    run("-m", "proofboard", "init", sample)
    for part in ("benchmarks", "submissions"):
        shutil.copytree(released / part, sample / part, dirs_exist_ok=True)
    for name, root, target in ("usual board", board.write(USUAL_ENTRIES).root, 2.5), ("sample", sample, 2):

        def first_build(root: Path = root, **variables: str) -> Run:
            return proofboard(afresh(root), "build", **variables)

        theirs, ours = medians(3, lambda: first_build(PYTHONPATH=str(released / "scoring")), first_build)
        yield ratio(f"First build of the {name} by {RELEASED}", theirs, "Today", ours, f"at least {target}")


def rebuilds(board: LargeBoard) -> Iterator[str]:
    pages, numbers = board.root.with_name("pages"), iter(range(USUAL_ENTRIES, 2 * USUAL_ENTRIES))
    proofboard(board.write(USUAL_ENTRIES).root, "build", "--pages", "--out", pages)

    def with_new_entry() -> Run:
        file = board.add_entry(next(numbers))
        built = proofboard(board.root, "build")
        shutil.rmtree(file.parent)
        return built

    mkdocs, again, new = medians(
        5,
        lambda: run("-m", "mkdocs", "build", "-f", pages / "mkdocs.yml"),
        lambda: proofboard(board.root, "build"),
        with_new_entry,
    )
    yield ratio("build with nothing changed", again, "MkDocs alone", mkdocs, "at most 2.5")
    yield ratio("build after one new entry", new, "MkDocs alone", mkdocs, "at most 2.5")


def growth(board: LargeBoard, sizes: list[tuple[int, int]]) -> Iterator[str]:
    """First builds of a small board and of one ten times its size, each given by its entries and items."""
    runs = []
    for entries, items in sizes:
        runs.append(proofboard(afresh(replace(board, items=items).write(entries).root), "build"))
        shutil.rmtree(board.root)
    small, large = (f"{entries} entries and {items:,} items" for entries, items in sizes)
    yield ratio(f"First build of {large}", runs[1].seconds, small, runs[0].seconds, "at most 11")
    yield f"  Peak memory of all its processes: {runs[1].megabytes:,.0f} MB (target: under 1,500)"


def versions(board: LargeBoard) -> Iterator[str]:
    sizes = []
    for count in (6, 60):
        root = replace(board, items=100).write(5).root
        for part in ("benchmarks", "submissions"):
            for number in range(2, count + 1):
                shutil.copytree(root / part / VERSION, root / part / "b" / f"v{number}")
        built = proofboard(root, "build")
        sizes.append((sum(page.stat().st_size for page in root.glob("_site/**/*.html")), built.seconds))
        shutil.rmtree(root)
    (few, few_seconds), (many, many_seconds) = sizes
    yield f"Pages of 60 versions: {many:,} bytes. Of 6: {few:,}. Ratio {many / few:.2f} (target: at most 11)"
    yield ratio("First build of 60 versions", many_seconds, "Of 6", few_seconds, "none")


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
    yield ratio("sacrebleu --paired-bs", statistics.median(theirs), "First standings", first, "at least 1.5")


def main() -> None:
    parts: dict[str, Callable[[LargeBoard, Path], Iterator[str]]] = {
        "start": lambda board, _: start_up(board),
        "labels": lambda board, _: labels(board),
        "builds": lambda board, _: builds(board),
        "rebuilds": lambda board, _: rebuilds(board),
        "entries": lambda board, _: growth(board, [(USUAL_ENTRIES, 2000), (10 * USUAL_ENTRIES, 2000)]),
        "items": lambda board, _: growth(board, [(5, 10_000), (5, 100_000)]),
        "versions": lambda board, _: versions(board),
        "meteor": lambda board, data: meteor(board.root, data / "averitec"),
        "wmt": lambda board, data: translations(board.root, data / "wmt22"),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default, all")
    parser.add_argument("--task", choices=TASKS, default=TASKS[0])
    parser.add_argument("--data", type=Path, default=Path())
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    # As an installer does, and as those of the yardsticks are.
    compileall.compile_dir(PACKAGE, quiet=1)
    for name in given.parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ |= {"PROOFBOARD_CACHE": f"{scratch}/cache", "NO_MKDOCS_2_WARNING": "1"}
            for line in parts[name](LargeBoard(Path(scratch, "board"), task=given.task), given.data.resolve()):
                print(line, flush=True)


if __name__ == "__main__":
    main()
