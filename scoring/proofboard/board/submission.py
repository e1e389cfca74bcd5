"""An entry's folder: what the team says about its system, and where its predictions are."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from proofboard.files.fields import Date, Keyword, Line, Strict, Text, WebAddress
from proofboard.files.names import NAME_RULE, is_name
from proofboard.files.records import SUFFIXES, TEXT_SUFFIXES, format_of
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import InputError, Problem, some

SUBMISSION, PREDICTIONS = "submission.yaml", "predictions"
ALTERED = (
    "is not the file that `submit` wrote, whose hash is in submission.yaml",
    "If it was cut short, restore it. If the change is meant, submit it again with --replace.",
)

_Short = Annotated[Line, Field(max_length=100)]


class Submission(Strict):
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


def visible(folder: Path) -> list[Path]:
    """A folder's contents in a fixed order, without the hidden files that editors and systems leave."""
    if not folder.is_dir():
        return []
    return sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=lambda path: path.name)


def _not_linked(path: Path) -> Path:
    # A link could pass the gold, or any file of the machine that scores, off as the team's own.
    if path.is_symlink():
        raise InputError(Problem("is a symbolic link", "Put the real thing in its place.", path))
    return path


def read_submission(folder: Path) -> Submission:
    if not is_name(folder.name):
        raise InputError(Problem("this cannot be the name of an entry's folder", NAME_RULE, folder))
    path = _not_linked(_not_linked(folder) / SUBMISSION)
    if not path.is_file():
        near = [other.name for other in visible(folder) if other.suffix.lower() in (".yaml", ".yml", ".txt")]
        fix = f"Rename {some(near[:1])} to {SUBMISSION}." if near else 'Create it, with "name:" and "team:".'
        raise InputError(Problem("is missing", fix, path))
    return YamlFile.read(path).parse(Submission)


def is_predictions(name: str) -> bool:
    suffixes = [*SUFFIXES, *(f"{suffix}.gz" for suffix in (*TEXT_SUFFIXES, ".txt"))]
    return name.lower() in (PREDICTIONS + suffix for suffix in suffixes)


def prediction_files(folder: Path) -> list[Path]:
    """A workbook or the like is passed over where its export lies beside it."""
    found = [path for path in visible(folder) if is_predictions(path.name)]
    return [path for path in found if format_of(path) in TEXT_SUFFIXES] or found


def is_submitted(path: Path) -> bool:
    """Whether it is a file whose name says that it is meant as part of an entry, wherever it lies."""
    named = path.name == SUBMISSION or format_of(path) in TEXT_SUFFIXES or is_predictions(path.name)
    return named and not path.is_dir()


def predictions_path(folder: Path) -> Path:
    found = prediction_files(_not_linked(folder))
    if len(found) > 1:
        names = some([path.name for path in found])
        raise InputError(Problem(f"holds more than one file of predictions: {names}", "Keep one.", folder))
    if not found:
        near = [path for path in sorted(folder.rglob("*")) if format_of(path) in SUFFIXES]
        suffix = format_of(near[0]) + ".gz" * (near[0].suffix.lower() == ".gz") if near else SUFFIXES[0]
        fix = f"Move {some([near[0].relative_to(folder).as_posix()])} there." if near else "Add the predictions."
        raise InputError(Problem("is missing", fix, folder / (PREDICTIONS + suffix)))
    return _not_linked(found[0])
