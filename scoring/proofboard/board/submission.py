"""Reads an entry's folder: submission.yaml, in which the team describes its system, and where its predictions are.

`is_predictions` lists the names that an entry's file of predictions may have, from `SUFFIXES` in files/records.py.
files/tables.py picks the reader for that file, and score/prediction_files.py maps its rows.
"""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from proofboard.files.fields import Date, Keyword, Line, Strict, Text, WebAddress
from proofboard.files.names import NAME_RULE, is_name
from proofboard.files.records import SUFFIXES, TEXT_SUFFIXES, format_of
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import InputError, Problem, some

SUBMISSION, PREDICTIONS, ORACLE = "submission.yaml", "predictions", "oracle"
ALTERED = (
    "is not the file that `submit` wrote, whose hash is in submission.yaml",
    "If it was cut short, restore it. If the change is meant, submit it again with --replace.",
)
"""The message and the fix for a file of predictions that has changed since it was submitted."""

_Short = Annotated[Line, Field(max_length=100)]


class Submission(Strict):
    """The content of an entry's submission.yaml."""

    name: _Short = Field(description="the system's name, in up to 100 characters")
    team: _Short = Field(description="the team's name, in up to 100 characters")
    description: Text = Field("", max_length=2000, description="up to 2,000 characters of plain text")
    url: WebAddress | None = Field(None, description="the address of a paper or of the code")
    base_model: _Short | None = Field(None, description="the name of the model that the system is built on")
    open_weights: bool | None = Field(None, description="true if that model's weights are public, else false")
    knowledge_cutoff: Date | None = Field(
        None, description="the date on which the model's knowledge ends, as YYYY-MM-DD"
    )
    cost_usd: float | None = Field(None, ge=0, description="the cost of the run in dollars, as a number like 12.40")
    tags: dict[_Short, _Short] = Field({}, max_length=30, description="up to 30 pairs such as {input: page-images}")
    box_order: Annotated[Literal["xyxy", "yxyx"], Keyword] = Field(
        "xyxy", description="the order of a box's axes, for a system that gives y first"
    )
    withdrawn: bool = Field(False, description="true to take the entry out of the ranking, else false")
    source_sha256: Line | None = Field(None, description="the hash of the file that `submit` was given")
    predictions_sha256: Line | None = Field(None, description="the hash of the file that `submit` wrote")


def visible_paths(folder: Path) -> list[Path]:
    """A folder's contents in a fixed order, without the hidden files that editors and systems leave."""
    if not folder.is_dir():
        return []
    return sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=lambda path: path.name)


def _refuse_link(path: Path) -> Path:
    # A link could pass the gold, or any file of the machine that scores, off as the team's own.
    if path.is_symlink():
        raise InputError(Problem("is a symbolic link", "Put the real thing in its place.", path))
    return path


def read_submission(folder: Path) -> Submission:
    if not is_name(folder.name):
        raise InputError(Problem("this cannot be the name of an entry's folder", NAME_RULE, folder))
    path = _refuse_link(_refuse_link(folder) / SUBMISSION)
    if not path.is_file():
        near = [other.name for other in visible_paths(folder) if other.suffix.lower() in (".yaml", ".yml", ".txt")]
        fix = f"Rename {some(near[:1])} to {SUBMISSION}." if near else 'Create it, with "name:" and "team:".'
        raise InputError(Problem("is missing", fix, path))
    return YamlFile.read(path).parse(Submission)


def is_predictions(name: str, stem: str = PREDICTIONS) -> bool:
    """Whether a file's name is `stem` with the suffix of a known format, and perhaps .gz after a text's."""
    suffixes = [*SUFFIXES, *(f"{suffix}.gz" for suffix in (*TEXT_SUFFIXES, ".txt"))]
    return name.lower() in (stem + suffix for suffix in suffixes)


def prediction_files(folder: Path, stem: str = PREDICTIONS) -> list[Path]:
    """The files of predictions in an entry's folder. A workbook or the like is passed over if its export is there."""
    paths = [path for path in visible_paths(folder) if is_predictions(path.name, stem)]
    return [path for path in paths if format_of(path) in TEXT_SUFFIXES] or paths


def is_submitted(path: Path) -> bool:
    """Whether a path is a file whose name says that it is meant as part of an entry, wherever it lies."""
    named = path.name == SUBMISSION or format_of(path) in TEXT_SUFFIXES or is_predictions(path.name)
    return named and not path.is_dir()


def predictions_path(folder: Path) -> Path:
    """An entry's one file of predictions. Refuses a folder that has none or several, and a symbolic link."""
    if (path := _one_file(folder, PREDICTIONS)) is None:
        raise InputError(_missing_predictions(folder))
    return path


def oracle_path(folder: Path) -> Path | None:
    """The file with an entry's answers from the gold evidence alone, if it has one."""
    return _one_file(folder, ORACLE)


def _one_file(folder: Path, stem: str) -> Path | None:
    paths = prediction_files(_refuse_link(folder), stem)
    if len(paths) > 1:
        names = some([path.name for path in paths])
        raise InputError(Problem(f"holds more than one file of predictions: {names}", "Keep one.", folder))
    return _refuse_link(paths[0]) if paths else None


def _missing_predictions(folder: Path) -> Problem:
    """The problem of an entry with no predictions, whose fix names a file in its folder that may be meant as them."""
    near = [
        path
        for path in sorted(folder.rglob("*"))
        if format_of(path) in SUFFIXES and not is_predictions(path.name, ORACLE)
    ]
    if not near:
        return Problem("is missing", "Add the predictions.", folder / (PREDICTIONS + SUFFIXES[0]))
    suffix = format_of(near[0])
    if near[0].suffix.lower() == ".gz":
        suffix += ".gz"
    fix = f"Move {some([near[0].relative_to(folder).as_posix()])} there."
    return Problem("is missing", fix, folder / (PREDICTIONS + suffix))
