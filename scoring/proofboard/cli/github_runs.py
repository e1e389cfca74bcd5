"""The commands of the group `github` that a board's workflows call.

`check` and `judge` answer a pull request, `plan`, `publish` and `release` follow a merge, and `needs` says what to
install. The package `github/` does the work, and `github/comments.py` says where the comment is worded.
"""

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


def _current_run() -> "Run":
    from proofboard.github.client import GitHub
    from proofboard.github.runs import Run

    return Run(GitHub(*Run.repository(), waiting=say_pause))


def _check_and_comment(
    context: typer.Context, run: "Run", pull: "Pull", run_check: Callable[[], "CheckOutcome"]
) -> None:
    """Runs a check of a pull request, posts its outcome, and ends the command.

    A refusal is the pull request's failure and not the run's, so it exits with 0.
    """
    from proofboard.github.comments import post_outcome
    from proofboard.github.failures import failure_outcome, hide_exception_text
    from proofboard.github.outcomes import Ending
    from proofboard.problems import InputError, ServiceError
    from proofboard.text.report import ReportLines

    try:
        with hide_exception_text():
            outcome = run_check()
    except (InputError, ServiceError) as error:
        outcome = failure_outcome(error, context.obj.resolve())
    show(f"Pull request {pull.number} at {pull.commit}: {outcome.ending.description}")
    if outcome.ending in (Ending.FAILED, Ending.REFUSED, Ending.COSTLY):
        for block in outcome.report.blocks:
            if isinstance(block, ReportLines):
                for line in block.lines:
                    say(f"  {line}")
            elif isinstance(block, str):
                say(f"  {block}")
    if not post_outcome(run, pull, outcome):
        say("The pull request has moved on meanwhile, so this was not posted.")
    elif outcome.ending is Ending.WAITING:
        run.output(pull=pull.number, commit=pull.commit, judge="true")
    raise typer.Exit(INCOMPLETE if outcome.ending is Ending.FAILED else 0)


@app.command()
def needs(
    context: typer.Context, fonts: Annotated[bool, typer.Option("--fonts", help="Also ask of fonts.")] = False
) -> None:
    """In a workflow: say whether WordNet is needed. Prints NAME=true or NAME=false."""
    from proofboard.github.workflow_downloads import needs_fonts, needs_wordnet, readable_definitions

    definitions = list(readable_definitions(board_of(context)))
    show(f"wordnet={json.dumps(any(map(needs_wordnet, definitions)))}")
    show(f"fonts={json.dumps(fonts and any(map(needs_fonts, definitions)))}")


@app.command()
def check(context: typer.Context) -> None:
    """In a workflow: check a pull request. Scores it if that is free, and comments."""
    from proofboard.github.pull_check import check_pull
    from proofboard.github.pull_scores import preview_unpaid
    from proofboard.github.pulls import pull_of_event

    run = _current_run()
    if not (pull := pull_of_event(run.github, run.event)):
        say(_MOVED_ON)
        return

    def run_check() -> "CheckOutcome":
        board = board_of(context)
        open_runner = partial(runner_of, board, keep=False, download=True, capped=True)
        return check_pull(run.github, board, pull, partial(preview_unpaid, board, open_runner))

    _check_and_comment(context, run, pull, run_check)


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
    from proofboard.github.outcomes import Ending
    from proofboard.github.pull_check import check_pull
    from proofboard.github.pull_scores import preview_paid
    from proofboard.github.pulls import pull_at
    from proofboard.github.runs import JUDGING
    from proofboard.observers.budget import Budget
    from proofboard.problems import InputError, Problem

    run = _current_run()
    if not (pull := pull_at(run.github, number, commit)):
        say(_MOVED_ON)
        return

    def run_check() -> "CheckOutcome":
        if not run.is_approved():
            fix = f"Give the environment {JUDGING} required reviewers, as `proofboard github setup` does."
            raise InputError(Problem("nobody has approved this run", fix))
        set_status(run, pull, Ending.JUDGING)
        board = board_of(context)
        open_runner = partial(runner_of, board, Budget(max_usd, max_calls), capped=True)
        return check_pull(run.github, board, pull, partial(preview_paid, board, open_runner))

    _check_and_comment(context, run, pull, run_check)


def _without_faulty_drafts(context: typer.Context) -> "Board":
    """Opens the board with its results pulled, and leaves out, with a warning, the drafts that have a fault."""
    from proofboard.github.failures import hide_exception_text
    from proofboard.score import results_branch
    from proofboard.score.definition import Definition
    from proofboard.versions.faulty_drafts import each_version

    board = board_of(context)
    # The results say which drafts have been published.
    results_branch.pull(board)
    with hide_exception_text():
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
    from proofboard.github.failures import hide_exception_text
    from proofboard.github.publish_run import score_and_push, shards
    from proofboard.observers.budget import Budget
    from proofboard.publication.current import publish
    from proofboard.versions.faulty_drafts import each_version

    run, board = _current_run(), _without_faulty_drafts(context)
    with hide_exception_text():
        score_and_push(run.github, board, None)
        with runner_of(board, Budget(), keep=False, dry=True, capped=True) as runner:
            each_version(board, partial(publish, runner=runner))
    calls = sum(usage.calls for usage in runner.pending.values())
    jobs = shards(calls, calls_per_shard)
    show(f"Calls due: {calls:,}. Jobs: {len(jobs) or 1}.")
    run.output(shards=json.dumps(jobs, separators=(",", ":")))


@app.command("publish")
def publish_command(context: typer.Context, max_usd: MaxUsd = None, max_calls: MaxCalls = None) -> None:
    """In a workflow: score whatever lacks a result. Pushes the standings to the results branch."""
    from proofboard.github.failures import hide_exception_text
    from proofboard.github.publish_run import fetch_shown_documents, is_complete, score_and_push
    from proofboard.observers.budget import Budget

    run, board = _current_run(), _without_faulty_drafts(context)
    with hide_exception_text():
        open_runner = partial(runner_of, board, Budget(max_usd, max_calls), capped=True)
        publications, latest = score_and_push(run.github, board, open_runner)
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
    from proofboard.github.failures import hide_exception_text
    from proofboard.github.releases import release_version
    from proofboard.problems import InputError, ServiceError
    from proofboard.score import results_branch

    run, board, status = _current_run(), board_of(context), 0
    results_branch.pull(board)
    for version in [*board.versions(), *board.suite_versions()]:
        try:
            with hide_exception_text():
                url = release_version(run.github, board, version)
            outcome = f"released at {url}" if url else "nothing to release"
            show(f"{reference_of(version)}: {outcome}")
        except InputError as error:
            report(error.problems)
            status = INPUT_AT_FAULT
        except ServiceError as error:
            say(f"error: {reference_of(version)} is not released: {error}.")
            status = status or INCOMPLETE
    raise typer.Exit(status)
