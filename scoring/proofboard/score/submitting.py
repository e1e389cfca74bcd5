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
from proofboard.problems import InputError, Problem, quoted, refuse, suggestion
from proofboard.score.definition import Definition
from proofboard.score.predictions import Predictions
from proofboard.score.roster import displaced


def entry_folder(board: Board, definition: Definition, name: str) -> Path:
    """The folder for an entry: its name if that can be one, as bm25-reader for "BM25 reader"."""
    # Dropping whole words, as Chinese ones, would give two systems one folder.
    loses_words = any(letter.isalpha() and not slug(letter) for letter in name)
    folder = name if is_name(name) or loses_words or any(mark in name for mark in ("/", "\\", "..")) else slug(name)
    if not is_name(folder):
        fix = f"{NAME_RULE} Any other text can go in --title."
        raise InputError(Problem(f"{quoted(name)} cannot be the name of an entry", fix))
    version = definition.benchmark.folder
    # Two names that differ only in case would be one folder on Windows and macOS.
    same = [entry for entry in board.entries(version) if entry.name.lower() == folder.lower()]
    return same[0] if same else board.submissions_of(version) / folder


def submit(
    file: Path,
    board: Board,
    definition: Definition,
    name: str,
    values: Mapping[str, Any],
    replace: bool = False,
    out: Path | None = None,
) -> tuple[Path, Predictions]:
    """Checks the file and writes the entry's folder. Replacing an entry keeps what is not given again.

    With `out`, the folder is written under that in place of the board, which is only read.
    """
    benchmark = definition.benchmark
    refuse(benchmark.bars_to_entry)
    place = entry_folder(board, definition, name).relative_to(board.root)
    folder = (out or board.root) / place
    old = folder if folder.exists() else board.root / place
    if old.exists() and not replace:
        raise InputError(
            Problem("this entry exists already", "Choose another --name or, if it is yours, pass --replace.", place)
        )
    if replace and not old.exists():
        others = [entry.name for entry in board.entries(benchmark.folder)]
        fix = suggestion(folder.name, others) + " For one that is not merged yet, leave out --replace." * bool(out)
        raise InputError(Problem("there is no such entry to replace", fix, place))
    before = read_submission(old).model_dump(mode="json", exclude_defaults=True) if (old / SUBMISSION).exists() else {}
    tags = before.get("tags", {}) | values.get("tags", {})
    submission = validated(Submission, {"name": name, **before, **values, "tags": tags})
    if submission.team != before.get("team", submission.team):
        fix = f"Choose another --name. To rename your own team, edit {SUBMISSION}."
        raise InputError(Problem(f"this entry is by {quoted(before['team'])}", fix, place))
    carried = None if old.exists() else displaced(board, definition, folder.name)
    if carried and (team := read_submission(carried).team) != submission.team:
        message = f"would take the place of the entry by {quoted(team)} that is carried from {carried.parent.name}"
        raise InputError(Problem(message, "Choose another --name.", place))
    if submission.withdrawn:
        raise InputError(Problem("this entry is withdrawn", f"Remove `withdrawn` from its {SUBMISSION} first.", place))
    predictions = Predictions.read(file, board, definition, submission)

    rows = predictions.rows.by_id
    file_name, data = packed(PREDICTIONS, (rows[key] for key in benchmark.items if key in rows))
    settings = submission.model_dump(mode="json", exclude_defaults=True) | {"source_sha256": file_digest(file)}
    with new_folder(folder, replace) as draft:
        if old.exists():
            replaced = [path.name for path in prediction_files(old)]
            shutil.copytree(old, draft, symlinks=True, ignore=shutil.ignore_patterns(*replaced), dirs_exist_ok=True)
        write_file(draft / file_name, data, durable=True)
        write_file(draft / SUBMISSION, to_yaml(settings), durable=True)
    return folder, predictions
