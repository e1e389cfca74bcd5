"""Takes sample-claims through a version's life, with Proofboard's own commands. The dates are those of the run."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from sample.baselines import checkers
from sample.baselines.almanac import recite
from sample.baselines.entries import BASELINES, WITHDRAWN, submission
from sample.baselines.passages import library_of
from sample.content.corrections import CORRECTED, DROPPED
from sample.jsonl import read_rows, write_rows

NAME = "sample-claims"
AGAIN, ADVISORY = "number-checker", "almanac-recited"


def write_versions(board: Path) -> None:
    """Starts from v1 as a draft with its entries, to which it first returns."""
    v1, v2 = (board / "benchmarks" / NAME / version for version in ("v1", "v2"))
    entries = board / "submissions" / NAME
    baselines = {baseline.entry: baseline for baseline in BASELINES[NAME]}
    items, leaving = read_rows(v1 / "items.jsonl"), entries / "v1" / WITHDRAWN[1] / "submission.yaml"

    def proofboard(*arguments: str | Path) -> None:
        subprocess.run([sys.executable, "-m", "proofboard", "-C", board, *arguments], check=True)

    _back_to_draft(v1)
    for folder in (v2, entries / "v2" / AGAIN):
        shutil.rmtree(folder, ignore_errors=True)
    _write(leaving, submission(baselines[WITHDRAWN[1]]))
    proofboard("version", "open", f"{NAME}@v1")
    proofboard("version", "close", f"{NAME}@v1")
    _write(leaving, submission(baselines[WITHDRAWN[1]], withdrawn=True))

    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "rows.jsonl")
        write_rows(file, ({"id": item["id"], "evidence": recite(item["question"])} for item in items))
        proofboard("probe", f"{NAME}@v1", "--model", ADVISORY, "--from", file)

        proofboard("version", "new", f"{NAME}@v2", "--from", "v1")
        _correct(v2)
        proofboard("version", "open", f"{NAME}@v2")

        kept = [item for item in items if item["id"] not in DROPPED]
        libraries = [library_of(tuple(v1 / "documents" / name for name in item["documents"])) for item in kept]
        answers = map(checkers.wider_number_checker, (item["question"] for item in kept), libraries)
        write_rows(file, ({"id": item["id"], **answer} for item, answer in zip(kept, answers, strict=True)))
        proofboard("submit", file, "--to", f"{NAME}@v2", "--name", AGAIN, "--team", "Proofboard baselines")
    description = "As in v1, but it also quotes the passage that BM25 ranks first, and looks for the numbers there."
    _write(entries / "v2" / AGAIN / "submission.yaml", submission(baselines[AGAIN], description=description))


def _back_to_draft(version: Path) -> None:
    """No command does this, as a real board never should."""
    for name in ("frozen.json", "standings.json", "observations.json", "changelog.md"):
        (version / name).unlink(missing_ok=True)
    shutil.rmtree(version / "advisory-probes", ignore_errors=True)
    _edit(version / "benchmark.yaml", r"^(status|opened|closed): .*\n", "")


def _correct(version: Path) -> None:
    shutil.rmtree(version / "documents")
    _edit(version / "benchmark.yaml", r"^documents: .*", "documents: ../v1/documents")
    gold = read_rows(version / "gold.jsonl")
    for row in gold:
        if correction := CORRECTED.get(row["id"]):
            kept = [piece for piece in row["evidence"] if piece != correction.instead_of]
            row |= {"label": correction.label or row["label"], "evidence": [*kept, correction.evidence]}
    write_rows(version / "gold.jsonl", gold)
    _write(version / "exclude.txt", "".join(f"{key}\n" for key in DROPPED))
    notes = [
        "A model read v1's gold again, and made these changes.",
        *(f"Corrected `{key}`. {correction.why}" for key, correction in CORRECTED.items()),
        *(f"Dropped `{key}`. {why}" for key, why in DROPPED.items()),
        f"The advisory probe of v1, `{ADVISORY}`, now counts towards the clean split.",
    ]
    _edit(version / "changelog.md", r"\n\Z", f" {notes[0]}\n" + "".join(f"    - {note}\n" for note in notes[1:]))


def _edit(path: Path, pattern: str, replacement: str) -> None:
    _write(path, re.sub(pattern, replacement, path.read_text(encoding="utf-8"), flags=re.MULTILINE))


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
