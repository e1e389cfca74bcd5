"""The command `audit`, which looks for defects in a version before it opens. The checks are in `versions/audit/`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import Format, MaxCalls, MaxUsd, Reference
from proofboard.cli.reports import show_report
from proofboard.cli.terminal import INCOMPLETE, INPUT_AT_FAULT, report, say, short_path

if TYPE_CHECKING:
    from proofboard.versions.audit import Audit

app = typer.Typer()


@app.command()
def audit(
    context: typer.Context,
    reference: Reference,
    judge: Annotated[
        bool, typer.Option("--judge", help="Pay for verdicts on the probes and the gaming entries.")
    ] = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    accept: Annotated[
        str | None, typer.Option(metavar="REASON", help="Record in audit.yaml that the present defects are intended.")
    ] = None,
    format: Format = "table",
) -> None:
    """Look for defects in a version's items and gold. Also says what the version can measure."""
    from proofboard.observers.budget import Budget
    from proofboard.versions.audit import audit_folder

    if not judge and (max_usd is not None or max_calls is not None):
        raise typer.BadParameter("has no effect without --judge", param_hint="--max-usd or --max-calls")
    if accept is not None and not accept.strip():
        raise typer.BadParameter("say why the defects are intended", param_hint="--accept")
    board = board_of(context)
    folder = board.version(reference)
    with runner_of(board, Budget(max_usd, max_calls) if judge else None) as runner:
        result = audit_folder(board, folder, runner)
    if accept:
        before, result = result, result.accepting(accept)
        path = short_path(result.acceptances.path)
        say(f"Wrote {path}." if len(result.defects) < len(before.defects) else "There is no defect to accept.")
    if format == "json":
        print(json.dumps(result.record(board.root), indent=2, allow_nan=False))
        _say_failures(result)
    else:
        show_audit(result)
    if result.defects:
        raise typer.Exit(INPUT_AT_FAULT)
    raise typer.Exit(INCOMPLETE if result.failures else 0)


def show_audit(result: "Audit") -> None:
    """Prints an audit's report on standard output, and then its advice, its defects and their count as messages."""
    show_report(result.report)
    report(result.advice, "advice")
    report(result.defects, "defect")
    _say_failures(result)
    say(result.summary)


def _say_failures(result: "Audit") -> None:
    for failure in result.failures:
        say(f"incomplete: {failure}")
