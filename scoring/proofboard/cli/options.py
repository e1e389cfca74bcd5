"""Arguments and options that the commands of several modules take."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from proofboard.problems import printable

if TYPE_CHECKING:
    from proofboard.board.settings import Reading

Reference = Annotated[str, typer.Argument(metavar="NAME[@VERSION]", help="The benchmark.")]
File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="Predictions: JSON, CSV, Parquet, xlsx or plain lines, or a folder of their parts."
    ),
]
To = Annotated[str, typer.Option("--to", metavar="NAME[@VERSION]", help="The benchmark.")]
BoxOrder = Annotated[Literal["xyxy", "yxyx"] | None, typer.Option(help="yxyx if the system gives boxes y first.")]
Remote = Annotated[
    str | None, typer.Option("--board", metavar="OWNER/REPO", help="A board on GitHub, in place of a clone.")
]
TrustScorer = Annotated[
    str | None, typer.Option(metavar="HASH", help="With --board: agree to run the board's own scorer, by its hash.")
]
Map = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="FIELD=PATH", help="Where a field is in a row of predictions, as answer=pred. May be repeated."
    ),
]
RowsAt = Annotated[
    str | None, typer.Option("--rows", metavar="PATH", help="Where the rows are inside an object, or their sheet.")
]
Match = Annotated[
    Literal["id", "question", "line"] | None,
    typer.Option(help="How a row finds its item. Default: by id, or else by question."),
]
IgnoreExtra = Annotated[
    bool, typer.Option("--ignore-extra", help="Leave out the rows of items that the benchmark lacks.")
]
Format = Annotated[Literal["table", "json"], typer.Option(help="How to print it. In JSON, shares are fractions.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="A line for the version's changelog.md.")]


def reading_of(mapping: list[str] | None, rows: str | None, match: str | None, ignore_extra: bool) -> "Reading":
    from proofboard.board.settings import Reading
    from proofboard.board.validation import validated

    if len(paths := dict(pairs := pairs_of(mapping, "--map", "FIELD=PATH"))) < len(pairs):
        raise typer.BadParameter("names one field twice", param_hint="--map")
    return validated(Reading, {"map": paths, "rows": rows, "match": match, "ignore_extra": ignore_extra})


def pairs_of(values: Iterable[str] | None, option: str, form: str = "TAG=VALUE") -> list[tuple[str, str]]:
    if bad := [value for value in values or () if "=" not in value]:
        raise typer.BadParameter(f"write {form}, not {printable(bad[0])}", param_hint=option)
    return [(tag.strip(), value.strip()) for tag, _, value in (pair.partition("=") for pair in values or ())]
