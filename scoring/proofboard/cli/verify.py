"""The command that recomputes published numbers."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from proofboard.cli.context import board_of
from proofboard.cli.reports import report_damaged_keys
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, show, shown

if TYPE_CHECKING:
    from proofboard.versions.verify import Verification

app = typer.Typer()

_LISTED = 10
_WORDS = {"hash only": "checked by hash only", "erratum": "in the erratum"}


@app.command()
def verify(
    context: typer.Context,
    benchmark: Annotated[str | None, typer.Argument(metavar="[NAME[@VERSION]]", help="Default: every version.")] = None,
    format: Annotated[Literal["table", "json"], typer.Option(help="json lists every number.")] = "table",
) -> None:
    """Recompute every published number. Uses only files and stored observations, and calls no service."""
    from proofboard.versions import verify

    board = board_of(context)
    found = [verify.verify(board, each) for each in ([board.version(benchmark)] if benchmark else board.versions())]
    if format == "json":
        print(json.dumps([_described(each, board.root) for each in found], allow_nan=False))
    for each in found if format == "table" else ():
        counts = Counter(map(each.outcome_at, each.published))
        said = ", ".join(f"{count:,} {_WORDS.get(outcome, outcome)}" for outcome, count in sorted(counts.items()))
        verdict = "FAILED" if not each.passed else "passed" if said else "nothing to verify"
        show(f"{each.reference}: {verdict}{', with an erratum' * each.is_erratum}. Numbers: {said or 'none'}.")
        report(each.problems)
        for one in list(each.different.values())[:_LISTED]:
            place = f"{shown(each.file)}: {', '.join(one.place)}"
            say(f"{each.outcome_at(one.place)}: {place}: published {one.published}, recomputed {one.recomputed}")
        if len(each.different) > _LISTED:
            say(f"--format json lists the other {len(each.different) - _LISTED:,}.")
        if each.note:
            say(f"note: {each.note}")
    report_damaged_keys()
    raise typer.Exit(0 if all(each.passed for each in found) else INPUT_AT_FAULT)


def _described(found: "Verification", root: Path) -> dict[str, Any]:
    numbers = [
        {"place": place, "published": value, "outcome": found.outcome_at(place)}
        | ({"recomputed": found.different[place].recomputed} if place in found.different else {})
        for place, value in found.published.items()
    ]
    problems = [problem.describe(root) for problem in found.problems]
    return {
        "version": found.reference,
        "passed": found.passed,
        "erratum": found.is_erratum,
        "problems": problems,
        "note": found.note,
        "numbers": numbers,
    }
