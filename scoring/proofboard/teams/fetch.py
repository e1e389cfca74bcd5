"""`proofboard fetch`: writes the items, documents and instructions of a version into a folder, for a team to answer."""

import shutil
from pathlib import Path

from proofboard.analyses.oracle_files import oracle_items
from proofboard.board.benchmark import INSTRUCTIONS, ITEMS
from proofboard.board.documents.availability import gather, listed_documents
from proofboard.board.rows import dumps
from proofboard.files.atomic import errors_naming, remove_drafts, write_file
from proofboard.files.canonical import to_json_lines
from proofboard.problems import InputError, Problem, ServiceError, some
from proofboard.score.definition import Definition
from proofboard.score.run_rows import RUN
from proofboard.teams.gold_context import ORACLE_INSTRUCTIONS, GoldContext

EXAMPLE, MISSING = "example-predictions.jsonl", "missing-documents.jsonl"
_UNFINISHED = "fetch-is-unfinished"
"""A file that marks a folder as half written, so that the same command may write to it again.

The folder is filled in place, since it may be the working directory, which a finished copy could not replace.
"""


def fetch_benchmark(definition: Definition, out: Path, gold_context: bool = False) -> int:
    """Writes all that a team needs to answer, and nothing of the gold but, with `gold_context`, its evidence.

    Returns how many items it gave evidence for. If a document cannot be had, it writes the rest and a list of those
    missing, and then raises `ServiceError`.
    """
    with_evidence = oracle_items(definition) if gold_context else []
    if out.exists() and (not out.is_dir() or any(out.iterdir())) and not (out / _UNFINISHED).exists():
        raise InputError(Problem("exists and is not an empty folder", "Choose another --out.", out))
    out.mkdir(parents=True, exist_ok=True)
    (out / _UNFINISHED).touch()
    remove_drafts(out, deep=False)
    with errors_naming(out):
        missing = _write_files(out, definition, GoldContext(definition) if gold_context else None)
    (out / _UNFINISHED).unlink()
    if missing:
        raise ServiceError(
            f"{len(missing):,} of {len(definition.benchmark.documents):,} documents cannot be had "
            f"({some(missing, 3)}). All else is in {out}, where {MISSING} gives each cause and the items. "
            "Try again later, or tell the maintainers."
        )
    return len(with_evidence)


def _write_files(out: Path, definition: Definition, gold: GoldContext | None) -> list[str]:
    """Writes the team's files into `out`, and returns the names of the documents that cannot be had."""
    benchmark, task = definition.benchmark, definition.task
    items = [benchmark.items[key] for key in benchmark.in_order]
    examples = [task.example(item) for item in items]
    if definition.repeats:
        examples = [row | {RUN: run} for row in examples for run in range(1, definition.repeats.count + 1)]
    write_file(out / EXAMPLE, to_json_lines(examples))
    parts = [f"# {benchmark.reference}", benchmark.instructions.strip(), "## Prediction file", task.prediction_format]
    parts += [f"An answer, with its evidence, may have up to {benchmark.settings.max_answer_characters:,} characters."]
    if definition.notes:
        parts += ["## Scoring", *definition.notes]
    if gold:
        parts[1:1] = ["## Oracle test", ORACLE_INSTRUCTIONS, "## The usual instructions"]
    write_file(out / INSTRUCTIONS, "\n\n".join(part for part in parts if part) + "\n")
    missing = {
        outcome.document.listing.name: outcome
        for outcome in gather(listed_documents(benchmark.documents))
        if not outcome.available
    }
    write_file(out / ITEMS, to_json_lines(map(gold.row, items) if gold else dumps(items)))
    for name, data in gold.page_files(missing) if gold else ():
        write_file(out / "documents" / name, data)
    for name, document in benchmark.documents.items():
        if name not in missing and (not gold or name in gold.whole_documents):
            (out / "documents" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(document.file(), out / "documents" / name)
    if missing:
        rows = (
            outcome.document.listing.record() | {"cause": outcome.trouble, "items": outcome.document.needed_by}
            for outcome in missing.values()
        )
        write_file(out / MISSING, to_json_lines(rows))
    return list(missing)
