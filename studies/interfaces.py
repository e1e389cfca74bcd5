"""Times each task through each interface, on real benchmarks and on copies with ten times their items.

python -m studies.interfaces DIR [BENCHMARK ...], where DIR has a folder for each of the benchmarks that `SETS` names

Every command but `verify` starts with no stored result. The tasks citations and peer-review are timed on their samples,
with recorded checks and reviews.
"""

import argparse
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from proofboard.files.canonical import to_json_lines
from proofboard.files.text import read_text
from proofboard.shipped import SHIPPED
from sample import reviews
from studies.timing import afresh, proofboard, run

SETS = {
    "nq-open": ("table NQ_DPR.jsonl --task qa", "NQ_*.jsonl"),
    "wmt22": ("table *.src.* *.ref.* --task qa", "*.hyp.*"),
    "hotpotqa": ("hotpotqa sampled_gold_data.json", "[hmpr]*.json --ignore-extra"),
    "averitec": ("averitec dev.json", "predictions/*"),
    "realsumm": ("", "predictions/abs-[bt]*"),
    "swe-bench": (
        "table info_for_leaderboard.json --rows gpt-5 --task graded",
        "info_for_leaderboard.json --rows gpt-5",
    ),
}
"""By folder, the arguments of `import` and of `submit`. REALSumm is in our own format, and is only copied."""
SAMPLES = ("sample-citations", reviews.NAME)
_VERSION = "b/v1"
_TEXTS = ("question", "answer", "evidence")


def _arguments(folder: Path, line: str) -> list[str]:
    return [each for word in line.split() for each in sorted(map(str, folder.glob(word))) or [word]]


def _real_board(root: Path, folder: Path) -> Path:
    run("-m", "proofboard", "init", root)
    if folder.name in SAMPLES:
        for kind in ("benchmarks", "submissions"):
            shutil.copytree(SHIPPED / kind / folder.name / "v1", root / kind / _VERSION)
        return root
    imported, submitted = SETS[folder.name]
    if imported:
        proofboard(root, "import", *_arguments(folder, imported), "--as", "b@v1")
    else:
        version = shutil.copytree(folder, root / "benchmarks" / _VERSION, ignore=shutil.ignore_patterns("[hp]*"))
        settings = "{format: 1, title: REALSumm, task: rubric, judges: [{kind: lexical}]}"
        (version / "benchmark.yaml").write_text(settings, encoding="utf-8")
    proofboard(root, "submit", *_arguments(folder, submitted), "--to", "b", "--team", "Its authors")
    return root


def _marked(value: Any, copy: int) -> Any:
    """A text, or each text of a list, with a word added, so that no copy of an item shares its observations."""
    if isinstance(value, list):
        return [_marked(each, copy) for each in value]
    return f"{value} {'x' * copy}" if isinstance(value, str) and value and copy else value


def _multiply(root: Path, times: int) -> None:
    """Repeats every item of a board, with its gold and each entry's answer."""
    for name in ("items", "gold", "predictions"):
        for file in list(root.glob(f"*/{_VERSION}/**/{name}.jsonl*")):
            rows = [json.loads(line) for line in read_text(file).split("\n") if line]
            copies = (
                row | {key: _marked(row[key], copy) for key in _TEXTS if key in row} | {"id": f"{copy}-{row['id']}"}
                for copy in range(times)
                for row in rows
            )
            file.unlink()
            file.with_name(f"{name}.jsonl").write_text(to_json_lines(copies), encoding="utf-8")


def _seconds(root: Path) -> Iterator[float]:
    entry = min((root / "submissions" / _VERSION).iterdir())
    file = next(entry.glob("predictions.*"))
    yield proofboard(afresh(root), "submit", file, "--to", "b", "--name", "again", "--team", "T").seconds
    shutil.rmtree(entry.with_name("again"))
    yield proofboard(afresh(root), "preview", file, "--to", "b").seconds
    yield proofboard(afresh(root), "standings", "b").seconds
    program = "import proofboard, sys; proofboard.leaderboard('b', sys.argv[1]).standings().frame"
    yield run("-c", program, afresh(root)).seconds
    yield proofboard(afresh(root), "build").seconds
    yield proofboard(root, "verify").seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=[*SETS, *SAMPLES])
    given = parser.parse_args()
    print("| Benchmark | `submit` | `preview` | `standings` | Python | `build` | `verify` |\n" + "|---" * 7 + "|")
    for name in given.names:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["PROOFBOARD_CACHE"] = f"{scratch}/cache"
            root = _real_board(Path(scratch, "board"), given.data.resolve() / name)
            real = list(_seconds(root))
            _multiply(root, 10)
            if name == reviews.NAME:
                reviews.write_reviews(root, "b")
            cells = (f"{small:.1f} / {large:.1f}" for small, large in zip(real, _seconds(root), strict=True))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
