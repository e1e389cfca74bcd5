"""The command `preview`, which shows a team what a pull request's comment will say.

`teams/preview.py` computes and words the scores for both.
"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import (
    BoxOrder,
    MaxCalls,
    MaxUsd,
    ReadingOptions,
    Remote,
    To,
    TrustScorer,
    with_option_groups,
)
from proofboard.cli.reports import show_report
from proofboard.cli.terminal import INCOMPLETE, report, say

app = typer.Typer()


@app.command("preview")
@with_option_groups
def preview_command(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="JSON, CSV, Parquet, xlsx, plain lines, or a folder. Several are one entry's runs."
        ),
    ],
    to: To,
    *,
    reading: ReadingOptions,
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
    box_order: BoxOrder = None,
    replaces: Annotated[str | None, typer.Option(metavar="ENTRY", help="The entry whose place it would take.")] = None,
    judge: Annotated[
        bool | None,
        typer.Option(
            "--judge/--no-judge",
            show_default=False,
            help="Default: only a judge that is free. Without it: the judge-free metrics, and bounds on the rest.",
        ),
    ] = None,
    send: Annotated[
        list[str] | None,
        typer.Option(metavar="VARIABLE", help="With --judge and --board: a key that may go to the board's judge."),
    ] = None,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    format: Annotated[Literal["table", "markdown"], typer.Option(help="markdown is the comment's text.")] = "table",
) -> None:
    """See a file's scores and where it would rank. Adds no entry and stores nothing of the file."""
    from proofboard.board.submission import Submission
    from proofboard.observers.budget import Budget
    from proofboard.problems import InputError, Problem, quoted, refuse, suggestion
    from proofboard.score.definition import Definition
    from proofboard.score.entries import entry_sources
    from proofboard.score.predictions import Predictions
    from proofboard.teams.preview import CANDIDATE, preview_file

    board = board_of(context, remote, to, trust_scorer)
    definition = Definition.read(board.version(to))
    report(definition.benchmark.bars_to_entry, "note")
    if replaces:
        entries = [source.folder.name for source in entry_sources(board, definition)]
        if replaces not in entries:
            raise InputError(Problem(f"there is no entry {quoted(replaces)}", suggestion(replaces, entries)))
    if remote and judge:
        # The board chooses both the variable and the address, and nobody has read its files here.
        refuse(
            Problem(f"--judge would send your {name} to {service.base_url}", f"If it should, add --send {name}.")
            for service in definition.benchmark.settings.services
            if (name := service.api_key_env) and name not in (send or ())
        )
    submission = Submission(name=CANDIDATE, team=CANDIDATE, box_order=box_order or "xyxy")
    predictions = Predictions.read(files, board, definition, submission, reading.settings())
    if predictions.file.is_ours:
        say(predictions.file.summary)
    with runner_of(board, Budget(max_usd, max_calls) if judge else None, keep=False, download=True) as runner:
        result = preview_file(board, predictions, runner, replaces=replaces, judge=judge is not False)
    if result.failure:
        say(f"incomplete: {result.failure}")
    if format == "markdown":
        sys.stdout.write(result.report.markdown())
        raise typer.Exit(INCOMPLETE if result.failure else 0)
    for note in result.notes:
        say(f"note: {note}")
    if result.cost and not result.failure:
        paid = any(usage.calls for usage in runner.pending.values())
        own_key = "With your own key, " if paid else ""
        say(f"Not judged. {own_key}--judge would take about:")
    for line in result.cost:
        say(f"  {line}")
    show_report(result.findings)
    raise typer.Exit(INCOMPLETE if result.failure else 0)
