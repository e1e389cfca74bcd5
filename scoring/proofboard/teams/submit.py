"""`proofboard submit`: checks a team's prediction file, and writes it as an entry's folder.

Proposing that folder in a pull request is the job of `github/submit_pr.py`.
"""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofboard.analyses.oracle_files import read_oracle
from proofboard.board.frozen import content_digest
from proofboard.board.layout import Board
from proofboard.board.rows import packed
from proofboard.board.settings import Reading
from proofboard.board.submission import (
    ORACLE,
    PREDICTIONS,
    SUBMISSION,
    Submission,
    prediction_files,
    read_submission,
    visible_paths,
)
from proofboard.files.atomic import new_folder, write_file
from proofboard.files.canonical import digest, file_digest
from proofboard.files.harness_logs.finding import log_files, model_of, system_name
from proofboard.files.names import NAME_RULE, entry_slug, is_name, slug
from proofboard.files.validation import validated
from proofboard.files.yaml_file import to_yaml
from proofboard.problems import InputError, Problem, quoted, refuse, suggestion
from proofboard.score.definition import Definition
from proofboard.score.entries import displaced_entry, entry_sources
from proofboard.score.prediction_files import files_in
from proofboard.score.predictions import Predictions

_LONGEST_STEM = 50


def entry_folder(name: str, title: str, others: Sequence[Path], carried: Sequence[Path]) -> str:
    """The name of an entry's folder: its own name, made fit for one, as bm25-reader for "BM25 reader".

    It is never the folder of an entry with a different name, among this version's `others` or the entries that are
    `carried`. A hash of the name then sets the two apart.
    """
    # Dropping whole words, as Chinese ones, would give two systems one folder.
    loses_words = any(letter.isalpha() and not slug(letter) for letter in name)
    as_given = is_name(name) or loses_words or any(mark in name for mark in ("/", "\\", ".."))
    folder = name if as_given else entry_slug(name)
    if not is_name(folder):
        fix = f"{NAME_RULE} Any other text can go in --title."
        raise InputError(Problem(f"{quoted(name)} cannot be the name of an entry", fix))
    if not as_given:
        taken = {other.name.lower(): other for other in [*carried, *others]}
        with_hash = f"{folder[:_LONGEST_STEM].rstrip('-.')}-{digest(_folded(name))[:6]}"
        named = {key: _declared_name(taken[key]) for key in (folder, slug(name), with_hash) if key in taken}
        own = [key for key, theirs in named.items() if _folded(theirs) in (_folded(name), _folded(title))]
        # A title that does not give the folder says nothing of the name that did.
        theirs = named.get(folder, "")
        is_anothers = theirs != folder and folder in (slug(theirs), entry_slug(theirs))
        if own:
            folder = own[0]
        elif is_anothers or with_hash in taken:
            folder = with_hash
    # Two names that differ only in case would be one folder on Windows and macOS.
    return next((other.name for other in others if other.name.lower() == folder.lower()), folder)


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _declared_name(folder: Path) -> str:
    """The name in an entry's submission file, or an empty text if that cannot be read."""
    with suppress(InputError):
        return read_submission(folder).name
    return ""


def default_entry_name(file: Path, benchmark: str) -> str:
    """An entry's name where none is given: a log's model, or the file's own, or its folder's if that says more."""
    if name := system_name(file):
        return name
    file = file.absolute()
    stem = file.name if file.is_dir() else Path(file.name.removesuffix(".gz")).stem
    says_nothing = stem.lower() in (PREDICTIONS, "preds", "output", "outputs", "results", benchmark)
    return file.parent.name if says_nothing else stem


@dataclass(frozen=True)
class PreparedEntry:
    """An entry that is ready to be written."""

    folder: Path
    old: Path
    """The folder of the entry that it replaces, if that exists. All that is not given again is copied from there."""
    files: dict[str, str | bytes]
    predictions: Predictions
    oracle: Predictions | None
    """The answers of a new oracle file."""


def submit_entries(
    named: Sequence[tuple[Sequence[Path], str]],
    board: Board,
    definition: Definition,
    values: Mapping[str, Any],
    replace: bool = False,
    out: Path | None = None,
    given: Reading | None = None,
    oracle: Sequence[Path] = (),
) -> list[PreparedEntry]:
    """Checks every prediction file, and only then writes their entries.

    `named` pairs each entry's files with its name, and `values` are fields of the submission file. Replacing an entry
    keeps what is not given again. With `out`, the folders are written under that in place of the board, which is only
    read.
    """
    refuse(definition.benchmark.bars_to_entry)
    entries: dict[str, PreparedEntry] = {}
    problems: list[Problem] = []
    for files, name in named:
        try:
            entry = _prepare_entry(files, board, definition, name, values, replace, out, given, oracle)
        except InputError as error:
            problems += error.problems
        else:
            if entries.setdefault(entry.folder.name.lower(), entry) is not entry:
                fix = "Submit it apart, with --name."
                problems.append(Problem(f"would be a second entry named {quoted(entry.folder.name)}", fix, files[0]))
    if problems:
        raise InputError(*problems)
    for entry in entries.values():
        with new_folder(entry.folder, replace) as draft:
            if entry.old.exists():
                paths = [*prediction_files(entry.old), *(prediction_files(entry.old, ORACLE) if entry.oracle else ())]
                replaced = shutil.ignore_patterns(*(path.name for path in paths))
                shutil.copytree(entry.old, draft, symlinks=True, ignore=replaced, dirs_exist_ok=True)
            for name, content in entry.files.items():
                write_file(draft / name, content, durable=True)
    return list(entries.values())


def _prepare_entry(
    files: Sequence[Path],
    board: Board,
    definition: Definition,
    name: str,
    values: Mapping[str, Any],
    replace: bool,
    out: Path | None,
    given: Reading | None,
    oracle: Sequence[Path],
) -> PreparedEntry:
    """Checks one entry's predictions and its place on the board, and prepares its files in memory."""
    benchmark = definition.benchmark
    home = board.submissions_of(benchmark.folder).relative_to(board.root)
    others = [*board.entries(benchmark.folder), *(visible_paths(out / home) if out else ())]
    source_folders = [source.folder for source in entry_sources(board, definition)]
    place = home / entry_folder(name, values.get("name", name), others, source_folders)
    folder = (out or board.root) / place
    old = folder if folder.exists() else board.root / place
    if old.exists() and not replace:
        raise InputError(
            Problem("this entry exists already", "Choose another --name or, if it is yours, pass --replace.", place)
        )
    if replace and not old.exists():
        names = [entry.name for entry in board.entries(benchmark.folder)]
        fix = suggestion(folder.name, names)
        if out:
            fix += " For one that is not merged yet, leave out --replace."
        raise InputError(Problem("there is no such entry to replace", fix, place))
    before = read_submission(old).model_dump(mode="json", exclude_defaults=True) if (old / SUBMISSION).exists() else {}
    tags = before.get("tags", {}) | values.get("tags", {})
    submission = validated(
        Submission, {"name": name, "base_model": model_of(files[0]), **before, **values, "tags": tags}
    )
    if submission.team != before.get("team", submission.team):
        fix = f"Choose another --name. To rename your own team, edit {SUBMISSION}."
        raise InputError(Problem(f"this entry is by {quoted(before['team'])}", fix, place))
    carried = None if old.exists() else displaced_entry(board, definition, folder.name)
    if carried and (team := read_submission(carried).team) != submission.team:
        message = f"would take the place of the entry by {quoted(team)} that is carried from {carried.parent.name}"
        raise InputError(Problem(message, "Choose another --name.", place))
    if submission.withdrawn:
        raise InputError(Problem("this entry is withdrawn", f"Remove `withdrawn` from its {SUBMISSION} first.", place))
    predictions = Predictions.read(files, board, definition, submission, given)

    file_name, data = packed(PREDICTIONS, predictions.stored_rows())
    hashes = [file_digest(part) for file in files for part in log_files(file) or files_in([file])]
    settings = submission.model_dump(mode="json", exclude_defaults=True) | {
        "source_sha256": digest(hashes) if len(hashes) > 1 or files[0].is_dir() else hashes[0],
        "predictions_sha256": content_digest(file_name, data),
    }
    written: dict[str, str | bytes] = {file_name: data, SUBMISSION: to_yaml(settings)}
    helped = read_oracle(oracle, board, definition, submission, given)[0] if oracle else None
    if helped:
        written.update([packed(ORACLE, helped.stored_rows())])
    return PreparedEntry(folder, old, written, predictions, helped)
