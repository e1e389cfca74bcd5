"""The commands that a board's workflows call."""

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import MaxCalls, MaxUsd
from proofboard.cli.reports import report_left_out, report_unscored, say_pause, show_scored
from proofboard.cli.terminal import INCOMPLETE, INPUT_AT_FAULT, report, say, show

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.github.outcomes import CheckOutcome
    from proofboard.github.pulls import Pull
    from proofboard.github.runs import Run

app = typer.Typer()

_MOVED_ON = "No open pull request to the default branch has this commit as its head, so there is nothing to do."


def _run() -> "Run":
    from proofboard.github.client import GitHub
    from proofboard.github.runs import Run

    return Run(GitHub(*Run.repository(), waiting=say_pause))


def _report(context: typer.Context, run: "Run", pull: "Pull", look: Callable[[], "CheckOutcome"]) -> None:
    """A refusal is the pull request's failure, and not the run's."""
    from proofboard.github.comments import tell
    from proofboard.github.failures import discreetly, failed
    from proofboard.github.outcomes import Ending
    from proofboard.problems import InputError, ServiceError
    from proofboard.text.report import ReportLines

    try:
        with discreetly():
            outcome = look()
    except (InputError, ServiceError) as error:
        outcome = failed(error, context.obj.resolve())
    show(f"Pull request {pull.number} at {pull.commit}: {outcome.ending.description}")
    for block in outcome.report.blocks if outcome.ending in (Ending.FAILED, Ending.REFUSED, Ending.COSTLY) else ():
        for line in block.lines if isinstance(block, ReportLines) else [block] if isinstance(block, str) else []:
            say(f"  {line}")
    if not tell(run, pull, outcome):
        say("The pull request has moved on meanwhile, so this was not posted.")
    elif outcome.ending is Ending.WAITING:
        run.output(pull=pull.number, commit=pull.commit, judge="true")
    raise typer.Exit(INCOMPLETE if outcome.ending is Ending.FAILED else 0)


@app.command()
def needs(
    context: typer.Context, fonts: Annotated[bool, typer.Option("--fonts", help="Also ask of fonts.")] = False
) -> None:
    """In a workflow: say whether WordNet is needed. Prints NAME=true or NAME=false."""
    from proofboard.github.needs import definitions, needs_fonts, needs_wordnet

    found = list(definitions(board_of(context)))
    show(f"wordnet={json.dumps(any(map(needs_wordnet, found)))}")
    show(f"fonts={json.dumps(fonts and any(map(needs_fonts, found)))}")


@app.command()
def check(context: typer.Context) -> None:
    """In a workflow: check a pull request. Scores it if that is free, and comments."""
    from proofboard.github.judging import unpaid
    from proofboard.github.pulls import pull_of_event
    from proofboard.github.reviewing import review

    run = _run()
    if not (pull := pull_of_event(run.github, run.event)):
        say(_MOVED_ON)
        return

    def look() -> "CheckOutcome":
        board = board_of(context)
        desks = partial(runner_of, board, keep=False, download=True, capped=True)
        return review(run.github, board, pull, partial(unpaid, board, desks))

    _report(context, run, pull, look)


@app.command()
def judge(
    context: typer.Context,
    number: Annotated[int, typer.Option("--pull", min=1, metavar="N", help="The pull request.")],
    commit: Annotated[str, typer.Option(metavar="SHA", help="The commit that was approved, in full.")],
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
) -> None:
    """In a workflow: judge an approved commit. Stores the verdicts, and comments."""
    from proofboard.github.comments import set_status
    from proofboard.github.judging import paid
    from proofboard.github.outcomes import Ending
    from proofboard.github.pulls import pull_at
    from proofboard.github.reviewing import review
    from proofboard.github.runs import JUDGING
    from proofboard.observers.budget import Budget
    from proofboard.problems import InputError, Problem

    run = _run()
    if not (pull := pull_at(run.github, number, commit)):
        say(_MOVED_ON)
        return

    def look() -> "CheckOutcome":
        if not run.is_approved():
            fix = f"Give the environment {JUDGING} required reviewers, as `proofboard github setup` does."
            raise InputError(Problem("nobody has approved this run", fix))
        set_status(run, pull, Ending.JUDGING)
        board = board_of(context)
        desks = partial(runner_of, board, Budget(max_usd, max_calls), capped=True)
        return review(run.github, board, pull, partial(paid, board, desks))

    _report(context, run, pull, look)


def _without_faulty_drafts(context: typer.Context) -> "Board":
    from proofboard.github.failures import discreetly
    from proofboard.score import results_branch
    from proofboard.score.definition import Definition
    from proofboard.versions.faulty_drafts import each_version

    # The results say which drafts have been published.
    results_branch.pull(board := board_of(context))
    with discreetly():
        board, _ = each_version(board, lambda _, version: Definition.read(version))
    report_left_out(board, "warning")
    return board


@app.command()
def plan(
    context: typer.Context,
    calls_per_shard: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many calls one job should make.")
    ] = 5000,
) -> None:
    """In a workflow: share the calls that are due among jobs. Records who sent each entry."""
    from proofboard.github.failures import discreetly
    from proofboard.github.publishing import scored, shards
    from proofboard.observers.budget import Budget
    from proofboard.publication.current import publish
    from proofboard.versions.faulty_drafts import each_version

    run, board = _run(), _without_faulty_drafts(context)
    with discreetly():
        scored(run.github, board, None)
        with runner_of(board, Budget(), keep=False, dry=True, capped=True) as runner:
            each_version(board, partial(publish, runner=runner))
    calls = sum(usage.calls for usage in runner.pending.values())
    found = shards(calls, calls_per_shard)
    show(f"Calls due: {calls:,}. Jobs: {len(found) or 1}.")
    run.output(shards=json.dumps(found, separators=(",", ":")))


@app.command()
def publish(context: typer.Context, max_usd: MaxUsd = None, max_calls: MaxCalls = None) -> None:
    """In a workflow: score whatever lacks a result. Pushes the standings to the results branch."""
    from proofboard.github.failures import discreetly
    from proofboard.github.publishing import fetch_shown_documents, is_complete, scored
    from proofboard.observers.budget import Budget

    run, board = _run(), _without_faulty_drafts(context)
    with discreetly():
        desks = partial(runner_of, board, Budget(max_usd, max_calls), capped=True)
        publications, latest = scored(run.github, board, desks)
    show_scored(publications)
    report_unscored(publications, list(board.strays()), "warning")
    if not latest:
        say("The default branch has moved on, so only verdicts were pushed. Its own run publishes the standings.")
    for trouble in fetch_shown_documents(board):
        say(f"note: {trouble}")
    run.output(complete=json.dumps(is_complete(publications)))


@app.command()
def release(context: typer.Context) -> None:
    """In a workflow: release the closed versions. Each that passes `verify` gets a tag and a release, once."""
    from proofboard.board.layout import reference_of
    from proofboard.github import releasing
    from proofboard.github.failures import discreetly
    from proofboard.problems import InputError, ServiceError
    from proofboard.score import results_branch

    run, board, status = _run(), board_of(context), 0
    results_branch.pull(board)
    for version in board.versions():
        try:
            with discreetly():
                url = releasing.release(run.github, board, version)
            show(f"{reference_of(version)}: {f'released at {url}' if url else 'nothing to release'}")
        except InputError as error:
            report(error.problems)
            status = INPUT_AT_FAULT
        except ServiceError as error:
            say(f"error: {reference_of(version)} is not released: {error}.")
            status = status or INCOMPLETE
    raise typer.Exit(status)
