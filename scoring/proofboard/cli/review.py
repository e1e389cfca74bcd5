"""The command `review`, which runs a round of peer review or imports one. `reviews/` does the work."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import DryRun, MaxCalls, MaxUsd, Reference, Unblock
from proofboard.cli.reports import show_estimate
from proofboard.cli.terminal import say, short_path, show
from proofboard.problems import InputError, Problem, ServiceError, some

if TYPE_CHECKING:
    from proofboard.reviews.logs import CurrentAnswers, ImportedLog
    from proofboard.reviews.rounds import Round

app = typer.Typer()


@app.command()
def review(
    context: typer.Context,
    benchmark: Reference,
    file: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Import rows of reviewer, id, model_a, model_b and score."),
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="WHO", help="Who made that log.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Tie the log to today's answers, and overwrite one of its name.")
    ] = False,
    write_questions: Annotated[
        bool, typer.Option("--write-questions", help="Have the reviewers write a draft's questions from its images.")
    ] = False,
    drop_former: Annotated[
        bool, typer.Option("--drop-former", help="Drop the live reviews by those who are no longer in `reviewers`.")
    ] = False,
    dry_run: DryRun = False,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
    unblock: Unblock = False,
) -> None:
    """Run a round of peer review, or import one. A round goes on where it stopped, and asks only what is new."""
    from proofboard.observers.budget import Budget
    from proofboard.reviews import questions
    from proofboard.reviews.logs import CurrentAnswers
    from proofboard.reviews.pooling import grade_pool
    from proofboard.reviews.rounds import run_round
    from proofboard.score.definition import Definition
    from proofboard.score.entries import score_entries
    from proofboard.tasks.pool import FEWEST, PoolTask
    from proofboard.text.display import counted

    if file and write_questions:
        raise typer.BadParameter("a log has no questions to write", param_hint="--write-questions")
    if not file and (by or replace):
        raise typer.BadParameter("it goes with --from", param_hint="--by" if by else "--replace")
    if drop_former and (file or write_questions):
        raise typer.BadParameter("it goes with a live round", param_hint="--drop-former")
    board = board_of(context)
    definition = Definition.read(board.version(benchmark))
    version, task = definition.benchmark, definition.task
    if not isinstance(task, PoolTask):
        raise InputError(Problem(f"the task {task.name} has no reviews", "Score it with `proofboard score`."))
    if version.settings.status == "closed":
        raise InputError(Problem(f"{version.reference} is closed", "Review a version that is open."))
    entries = score_entries(board, definition, None)
    present, failure = CurrentAnswers(version, entries), None
    if file:
        _import(present, file, by, replace, dry_run)
        _warn_of_few_reviewers(present)
    elif len(present.answers) < FEWEST and not write_questions:
        message = f"peer review needs at least {FEWEST} entries, and {version.reference} has {len(present.answers)}"
        raise InputError(Problem(message, "Wait for more."))
    else:
        _warn_of_few_reviewers(present)
        with runner_of(board, Budget(max_usd, max_calls), keep=not dry_run, dry=dry_run) as runner:
            if unblock:
                runner.unblock()
            if write_questions:
                written = questions.write_questions(version, runner, bool(present.answers))
            else:
                result = run_round(task, present, runner, drop_former)
        if dry_run:
            show_estimate(runner)
        elif write_questions:
            show(f"Wrote {counted(written, 'question')}. Read them before you open the version.")
        else:
            _tell_of_round(result, version.folder, drop_former)
            if result.waiting:
                failure = f"reviews of {some(result.waiting)} are missing: {result.cause}"
        if runner.made:
            say("Run `proofboard results push` too, to keep the reasoning, and the replies that are in no log yet.")
    if not (dry_run or write_questions):
        for entry in grade_pool(definition, entries)[1]:
            if entry.predictions and entry.reason and not entry.partial:
                say(f"note: {entry.id} is unranked: {entry.reason}")
    if failure:
        raise ServiceError(failure)


def _warn_of_few_reviewers(present: "CurrentAnswers") -> None:
    from proofboard.tasks.pool import FEWEST

    if 0 < len(present.reviewing_teams()) < FEWEST:
        say(
            f"note: the reviewers are of fewer than {FEWEST} teams, so some pairs have no review that counts in "
            "peer_score, and an entry can lead although it lost those. Add a reviewer of another team."
        )


def _tell_of_round(result: "Round", version: Path, dropped: bool) -> None:
    from proofboard.board.reviews import REVIEWS
    from proofboard.reviews.logs import LIVE
    from proofboard.text.display import counted

    if not result.kept:
        return
    show(f"Kept {counted(len(result.made), 'review')} in {short_path(version / REVIEWS / f'{LIVE}.json')}. Commit it.")
    if names := sorted({review.reviewer for review in result.former}):
        what = f"{counted(len(result.former), 'review')} by {some(names)}, no longer in `reviewers`"
        say(f"Dropped {what}." if dropped else f"note: the log keeps {what}. --drop-former drops them.")


def tell_of_repeat(present: "CurrentAnswers", result: "ImportedLog") -> None:
    """Says so if a log of reviews or votes was imported before, and names the entries that have changed since."""
    if result.again:
        changed = sorted(present.changed(result.log))
        stale = f" It stays tied to earlier answers of {some(changed)}." if changed else ""
        say(f"note: this log was imported before.{stale} --replace ties it to today's answers.")


def _import(present: "CurrentAnswers", file: Path, by: str | None, replace: bool, dry_run: bool) -> None:
    from proofboard.board.reviews import REVIEWS
    from proofboard.reviews.logs import LIVE, import_log
    from proofboard.standings.labels import labels_name
    from proofboard.text.display import counted

    if (name := labels_name(file)) == LIVE:
        raise InputError(Problem("has the name that live rounds write under", "Rename it.", file))
    path, log, _ = result = import_log(present, file, REVIEWS, name, by, replace)
    tell_of_repeat(present, result)
    reviews = counted(sum(len(sitting.pairs) for sitting in log.sittings), "review")
    if not dry_run:
        log.write(path)
    show(
        f"Would keep {reviews} in {short_path(path)}."
        if dry_run
        else f"Kept {reviews} in {short_path(path)}. Commit it."
    )
