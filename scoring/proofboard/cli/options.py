"""Arguments and options that the commands of several modules take."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import typer

from proofboard.problems import printable

Reference = Annotated[str, typer.Argument(metavar="NAME[@VERSION]", help="The benchmark.")]
File = Annotated[Path, typer.Argument(metavar="FILE", help="Predictions as JSON lines, JSON, CSV or TSV, or gzipped.")]
To = Annotated[str, typer.Option("--to", metavar="NAME[@VERSION]", help="The benchmark.")]
BoxOrder = Annotated[Literal["xyxy", "yxyx"] | None, typer.Option(help="yxyx if the system gives boxes y first.")]
Remote = Annotated[
    str | None, typer.Option("--board", metavar="OWNER/REPO", help="A board on GitHub, in place of a clone.")
]
Format = Annotated[Literal["table", "json"], typer.Option(help="How to print it. In JSON, shares are fractions.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="A line for the version's changelog.md.")]


def pairs_of(values: Iterable[str] | None, option: str, form: str = "TAG=VALUE") -> list[tuple[str, str]]:
    if bad := [value for value in values or () if "=" not in value]:
        raise typer.BadParameter(f"write {form}, not {printable(bad[0])}", param_hint=option)
    return [(tag.strip(), value.strip()) for tag, _, value in (pair.partition("=") for pair in values or ())]
