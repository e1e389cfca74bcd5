"""The command `fetch`, which gets what a team needs to answer a benchmark."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.context import board_of
from proofboard.cli.options import (
    Reference,
    Remote,
    TrustScorer,
)
from proofboard.cli.terminal import report, say

if TYPE_CHECKING:
    pass

app = typer.Typer()


@app.command()
def fetch(
    context: typer.Context,
    benchmark: Reference,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
) -> None:
    """Get what you need to answer a benchmark. Writes its items, documents and instructions, and an example file."""
    from proofboard.score.definition import Definition
    from proofboard.teams import fetch

    definition = Definition.read(board_of(context, remote, benchmark, trust_scorer).version(benchmark))
    report(definition.benchmark.bars_to_entry, "note")
    fetch.fetch(definition, out)
    items, documents = len(definition.benchmark.items), len(definition.benchmark.documents)
    say(f"Wrote {items:,} items and {documents:,} documents to {out}. Start with instructions.md.")
