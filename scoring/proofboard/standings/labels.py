"""Reads and stores recorded labels: decisions on entries' answers that the judges can be held against.

agreement.py compares the judges with them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import Field

from proofboard.board.benchmark import LABEL_ROWS, LABELS
from proofboard.board.rows import ID_SPELLINGS, Prediction, Rows, read_rows
from proofboard.board.seal import withholding_errors
from proofboard.board.settings import FORMAT, Format
from proofboard.board.submission import visible_paths
from proofboard.files.atomic import new_folder, write_file
from proofboard.files.canonical import to_json_lines
from proofboard.files.fields import Line, Listed, Strict
from proofboard.files.names import checked_name, slug
from proofboard.files.yaml_file import YamlFile, to_yaml
from proofboard.problems import InputError, Problem, quoted, refuse
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Decides

_ABOUT = "labels.yaml"


class LabelRow(Prediction):
    spellings: ClassVar = {"id": ID_SPELLINGS}

    entry: Line = Field(description="the name of the entry's folder")
    met: Annotated[tuple[bool, ...], Listed] = Field(description="a list with 0 or 1 for each criterion")

    @property
    def key(self) -> str:
        return f"{self.entry}/{self.id}"

    @property
    def run_position(self) -> int:
        """The run whose answer was labelled, from 0."""
        return 0


class RunLabelRow(LabelRow):
    run: int = Field(ge=1, description="the labelled answer's run, from 1, as the entry's stored file numbers it")

    @property
    def key(self) -> str:
        return f"{self.entry}/{self.id}/{self.run}"

    @property
    def run_position(self) -> int:
        return self.run - 1


class About(Strict):
    format: Format
    by: Line = Field(description="who or what made the labels")
    answers: dict[str, str] = Field({}, description="for each entry, the fingerprint of the answers that were labelled")


@dataclass(frozen=True)
class Labels:
    """One named set of labels, with who or what made it."""

    name: str
    by: str
    rows: list[LabelRow]
    answers: Mapping[str, str | None]
    """By entry, the fingerprint of the labelled answers. Once those are replaced, the labels say nothing of it."""


def read_labels(path: Path, definition: Definition) -> list[LabelRow]:
    """Reads a file of labels and refuses rows that do not fit the benchmark. Rows of excluded items are dropped."""
    rows = read_rows(path, RunLabelRow if definition.repeats else LabelRow)
    refuse([*rows.problems, *_row_problems(rows, definition)])
    return [row for _, row in sorted(rows.by_id.items()) if row.id in definition.benchmark.items]


def _kept_rows(folder: Path, definition: Definition) -> list[LabelRow]:
    with withholding_errors(path := definition.benchmark.secret(folder / LABEL_ROWS)):
        return read_labels(path, definition)


def _row_problems(rows: Rows[LabelRow], definition: Definition) -> Iterator[Problem]:
    """A problem for each row with the wrong number of labels, and one for each unknown item."""
    benchmark, task = definition.benchmark, definition.task
    unknown = set(benchmark.settings.exclude)
    for key, row in rows.by_id.items():
        if row.run_position >= benchmark.settings.runs:
            message = f"is {row.run_position + 1}, and {benchmark.reference} has {benchmark.settings.runs} runs"
            yield Problem(message, "Number them from 1.", rows.path, rows.lines[key], "run")
        elif row.id in benchmark.items:
            count = Decides.of(task).decision_count(task.gold[row.id])
            if len(row.met) != count:
                message, fix = f"has {len(row.met)} labels, and the item needs {count}", "Follow the gold's order."
                yield Problem(message, fix, rows.path, rows.lines[key], "met")
        elif row.id not in unknown:
            unknown.add(row.id)
            message = f"{benchmark.reference} has no item {quoted(row.id)}"
            yield Problem(message, "Remove its rows.", rows.path, rows.lines[key], "id")


def labels_name(path: Path) -> str:
    """The name of a set of labels, from the name of its file."""
    return checked_name(slug(path.name.partition(".")[0]) or LABELS, "a set of labels")


def keep_labels(definition: Definition, labels: Labels, replace: bool) -> Path:
    """Stores the labels with the version, so that the site compares them with whatever judges it then has."""
    folder = definition.benchmark.folder / LABELS / labels.name
    if folder.exists() and not replace and not set(_kept_rows(folder, definition)) <= set(labels.rows):
        fix = "Rename your file to keep both, or pass --replace."
        raise InputError(Problem("holds other labels of this name", fix, folder))
    with new_folder(folder) as draft:
        write_file(draft / _ABOUT, to_yaml({"format": FORMAT, "by": labels.by, "answers": dict(labels.answers)}))
        rows = ({"entry": row.entry} | row.model_dump() | {"met": list(map(int, row.met))} for row in labels.rows)
        definition.benchmark.write_secret(draft / LABEL_ROWS, to_json_lines(rows).encode())
    return folder


def kept_labels(definition: Definition) -> list[Labels]:
    """Every set of labels that is stored with the version."""
    sets = []
    for folder in visible_paths(definition.benchmark.folder / LABELS):
        about = YamlFile.read(folder / _ABOUT).parse(About)
        sets.append(Labels(folder.name, about.by, _kept_rows(folder, definition), about.answers))
    return sets
