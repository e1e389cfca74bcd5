"""Options that the commands of several modules take."""

from typing import Annotated, Literal

import typer

Format = Annotated[Literal["table", "json"], typer.Option(help="How to print it. In JSON, shares are fractions.")]
Note = Annotated[str | None, typer.Option(metavar="TEXT", help="A line for the version's changelog.md.")]
