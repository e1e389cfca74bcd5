"""The command `verify`, which recomputes published numbers with `versions/verify.py`, and prints what differs."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from proofboard.cli.context import board_of
from proofboard.cli.reports import report_damaged_keys
from proofboard.cli.terminal import INPUT_AT_FAULT, report, say, short_path, show

if TYPE_CHECKING:
    from proofboard.versions.verify import Verification

app = typer.Typer()

_MOST_LISTED = 10
_WORDS = {"hash only": "checked by hash only", "other method": "from another method", "erratum": "in the erratum"}


@app.command("verify")
def verify_command(
    context: typer.Context,
    benchmark: Annotated[str | None, typer.Argument(metavar="[NAME[@VERSION]]", help="Default: every version.")] = None,
    format: Annotated[Literal["table", "json"], typer.Option(help="json lists every number.")] = "table",
) -> None:
    """Recompute every published number. Uses only files and stored observations, and calls no service."""
    from proofboard.suites.suite import find_suite
    from proofboard.versions.suite_verification import verify_suite
    from proofboard.versions.verify import verify_version

    board = board_of(context)
    if benchmark is None:
        verifications = [verify_version(board, version) for version in board.versions()]
        verifications += [verify_suite(board, version) for version in board.suite_versions()]
    elif suite := find_suite(board, benchmark):
        verifications = [verify_suite(board, suite)]
    else:
        verifications = [verify_version(board, board.version(benchmark))]
    if format == "json":
        print(json.dumps([_to_dict(each, board.root) for each in verifications], allow_nan=False))
    else:
        for verification in verifications:
            _show_verification(verification)
    report_damaged_keys()
    raise typer.Exit(0 if all(each.passed for each in verifications) else INPUT_AT_FAULT)


def _show_verification(result: "Verification") -> None:
    counts = Counter(map(result.outcome_at, result.published))
    tally = ", ".join(f"{count:,} {_WORDS.get(outcome, outcome)}" for outcome, count in sorted(counts.items()))
    if not result.passed:
        verdict = "FAILED"
    elif tally:
        verdict = "passed"
    else:
        verdict = "nothing to verify"
    if result.is_erratum:
        verdict += ", with an erratum"
    show(f"{result.reference}: {verdict}. Numbers: {tally or 'none'}.")
    for notice in result.notices:
        show(f"{notice} Only their sums, intervals and ranks are checked.")
    report(result.problems)
    for one in list(result.different.values())[:_MOST_LISTED]:
        place = f"{short_path(result.file)}: {', '.join(one.place)}"
        say(f"{result.outcome_at(one.place)}: {place}: published {one.published}, recomputed {one.recomputed}")
    if len(result.different) > _MOST_LISTED:
        say(f"--format json lists the other {len(result.different) - _MOST_LISTED:,}.")
    for note in filter(None, (result.note, result.method_note)):
        say(f"note: {note}")


def _to_dict(result: "Verification", root: Path) -> dict[str, Any]:
    numbers = [
        {"place": place, "published": value, "outcome": result.outcome_at(place)}
        | ({"recomputed": result.different[place].recomputed} if place in result.different else {})
        for place, value in result.published.items()
    ]
    problems = [problem.describe(root) for problem in result.problems]
    return {
        "version": result.reference,
        "passed": result.passed,
        "erratum": result.is_erratum,
        **({"graded_elsewhere": True, "notice": result.notices[0]} if result.notices else {}),
        "problems": problems,
        "note": " ".join(filter(None, (result.note, result.method_note))) or None,
        "numbers": numbers,
    }
