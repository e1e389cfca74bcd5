"""What a team needs in order to answer a benchmark."""

import shutil
from pathlib import Path

from proofboard.board.benchmark import INSTRUCTIONS, ITEMS
from proofboard.board.documents.availability import gather, listed
from proofboard.files.atomic import errors_naming, remove_drafts, write_file
from proofboard.files.canonical import to_json_lines
from proofboard.problems import InputError, Problem, ServiceError, some
from proofboard.score.definition import Definition

EXAMPLE, MISSING = "example-predictions.jsonl", "missing-documents.jsonl"
_UNFINISHED = "fetch-is-unfinished"
"""Marks a folder that the same command may write to again. A draft could not replace the folder that one is in."""


def fetch(definition: Definition, out: Path) -> None:
    """Writes all that a team needs to answer, and nothing of the gold.

    If a document cannot be had, it writes the rest and a list of those missing, and then raises `ServiceError`.
    """
    if out.exists() and (not out.is_dir() or any(out.iterdir())) and not (out / _UNFINISHED).exists():
        raise InputError(Problem("exists and is not an empty folder", "Choose another --out.", out))
    out.mkdir(parents=True, exist_ok=True)
    (out / _UNFINISHED).touch()
    remove_drafts(out, deep=False)
    with errors_naming(out):
        lost = _fill(out, definition)
    (out / _UNFINISHED).unlink()
    if lost:
        raise ServiceError(
            f"{len(lost):,} of {len(definition.benchmark.documents):,} documents cannot be had ({some(lost, 3)}). All "
            f"else is in {out}, where {MISSING} gives each cause and the items. Try again later, or tell the "
            "maintainers."
        )


def _fill(out: Path, definition: Definition) -> list[str]:
    """Returns the names of the documents that cannot be had."""
    benchmark, task = definition.benchmark, definition.task
    items = [benchmark.items[key] for key in benchmark.in_order]
    write_file(out / ITEMS, to_json_lines(item.model_dump(mode="json", exclude_defaults=True) for item in items))
    write_file(out / EXAMPLE, to_json_lines(task.example(item) for item in items))
    parts = [f"# {benchmark.reference}", benchmark.instructions.strip(), "## Prediction file", task.prediction_format]
    parts += [f"An answer, with its evidence, may have up to {benchmark.settings.max_answer_characters:,} characters."]
    parts += ["## Scoring", *task.notes] if task.notes else []
    write_file(out / INSTRUCTIONS, "\n\n".join(part for part in parts if part) + "\n")
    lost = {found.document.listing.name: found for found in gather(listed(benchmark.documents)) if not found.available}
    for name, document in benchmark.documents.items():
        if name not in lost:
            (out / "documents" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(document.file(), out / "documents" / name)
    if lost:
        rows = (
            found.document.listing.record() | {"cause": found.trouble, "items": found.document.needed_by}
            for found in lost.values()
        )
        write_file(out / MISSING, to_json_lines(rows))
    return list(lost)
