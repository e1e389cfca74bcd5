"""The command that makes a benchmark from other people's data."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from proofboard.cli.terminal import MAINTAINERS, board_of, say, show, shown

app = typer.Typer()


@app.command("import", rich_help_panel=MAINTAINERS)
def import_(
    context: typer.Context,
    format: Annotated[Literal["averitec"], typer.Argument(metavar="FORMAT", help="averitec")],
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="The data set's file, with its gold.")],
    reference: Annotated[str, typer.Option("--as", metavar="NAME@VERSION", help="The version to make.")],
) -> None:
    """Make a benchmark version from another project's data."""
    from proofboard.importers import IMPORTERS

    folder = board_of(context).new_version(reference)
    draft = IMPORTERS[format](source)
    draft.write(folder)
    say(f"Imported {len(draft.items):,} items as a draft.")
    show(shown(folder))
