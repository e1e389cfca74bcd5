"""The command `fetch`, which gets what a team needs to answer a benchmark. `teams/fetch.py` writes the files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from proofboard.cli.context import board_of
from proofboard.cli.options import Reference, Remote, TrustScorer
from proofboard.cli.terminal import report, say

app = typer.Typer()


@app.command("fetch")
def fetch_command(
    context: typer.Context,
    benchmark: Reference,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    given: Annotated[
        Literal["all", "gold"],
        typer.Option("--context", help="gold gives each item only its evidence, for the oracle test."),
    ] = "all",
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
) -> None:
    """Get what you need to answer a benchmark. Writes its items, documents and instructions, and an example file."""
    from proofboard.score.definition import Definition
    from proofboard.teams.fetch import fetch_benchmark

    definition = Definition.read(board_of(context, remote, benchmark, trust_scorer).version(benchmark))
    report(definition.benchmark.bars_to_entry, "note")
    with_evidence = fetch_benchmark(definition, out, gold_context=given == "gold")
    items, documents = len(definition.benchmark.items), len(definition.benchmark.documents)
    others = f"the evidence of {with_evidence:,}" if with_evidence else f"{documents:,} documents"
    say(f"Wrote {items:,} items and {others} to {out}. Start with instructions.md.")
