"""Writing an entry's folder from a team's prediction file."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from proofboard.board.layout import Board
from proofboard.board.names import NAME_RULE, is_name, slug
from proofboard.board.rows import packed
from proofboard.board.submission import PREDICTIONS, SUBMISSION, Submission, prediction_files, read_submission
from proofboard.board.validation import validated
from proofboard.board.writing import file_digest, new_folder, write_file
from proofboard.board.yaml_file import to_yaml
from proofboard.problems import InputError, Problem, quoted
from proofboard.score.definition import Definition
from proofboard.score.predictions import Predictions


def entry_folder(board: Board, definition: Definition, name: str) -> Path:
    """The folder for an entry: its name if that can be one, as bm25-reader for "BM25 reader"."""
    folder = name if is_name(name) or any(mark in name for mark in ("/", "\\", "..")) else slug(name)
    if not is_name(folder):
        fix = f"{NAME_RULE} Any other text can go in --title."
        raise InputError(Problem(f"{quoted(name)} cannot be the name of an entry", fix))
    version = definition.benchmark.folder
    # Two names that differ only in case would be one folder on Windows and macOS.
    same = [entry for entry in board.entries(version) if entry.name.lower() == folder.lower()]
    return same[0] if same else board.submissions_of(version) / folder


def submit(
    file: Path, board: Board, definition: Definition, name: str, values: Mapping[str, Any], replace: bool = False
) -> tuple[Path, Predictions]:
    """Checks the file and writes the entry's folder. Replacing an entry keeps what is not given again."""
    benchmark = definition.benchmark
    if benchmark.settings.status == "closed":
        raise InputError(Problem(f"{benchmark.reference} is closed", "Submit to a version that is open."))
    folder = entry_folder(board, definition, name)
    if folder.exists() and not replace:
        raise InputError(Problem("this entry exists already", "Choose another --name, or pass --replace.", folder))
    before = (
        read_submission(folder).model_dump(mode="json", exclude_defaults=True) if (folder / SUBMISSION).exists() else {}
    )
    submission = validated(Submission, {"name": name, **before, **values})
    predictions = Predictions.read(file, board, definition, submission)

    rows = predictions.rows.by_id
    file_name, data = packed(PREDICTIONS, (rows[key] for key in benchmark.items if key in rows))
    settings = submission.model_dump(mode="json", exclude_defaults=True) | {"source_sha256": file_digest(file)}
    with new_folder(folder) as draft:
        if folder.exists():
            replaced = [path.name for path in prediction_files(folder)]
            shutil.copytree(folder, draft, symlinks=True, ignore=shutil.ignore_patterns(*replaced), dirs_exist_ok=True)
        write_file(draft / file_name, data)
        write_file(draft / SUBMISSION, to_yaml(settings))
    return folder, predictions
