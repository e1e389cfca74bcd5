"""The command `agreement`, which compares the judges with recorded labels, and peer review with people's votes.

The figures come from `standings/agreement.py` and `publication/votes.py`.
"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import Format, Reference
from proofboard.cli.review import tell_of_repeat
from proofboard.cli.terminal import INCOMPLETE, say, short_path, show, show_table
from proofboard.problems import InputError, Problem, ServiceError, some

if TYPE_CHECKING:
    from proofboard.standings.leaderboard import Leaderboard

app = typer.Typer()


@app.command()
def agreement(
    context: typer.Context,
    benchmark: Reference,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="LABELS", help="Rows of entry, id and met: 0 or 1 for each criterion. For peer review, votes."
        ),
    ],
    by: Annotated[
        str | None, typer.Option(metavar="WHO", help="Who or what made the labels, as the site should credit them.")
    ] = None,
    keep: Annotated[bool, typer.Option("--keep/--no-keep", help="Store the labels, for the site.")] = True,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite other labels of this file's name.")] = False,
    format: Format = "table",
) -> None:
    """Compare the judges with recorded labels. For peer review, it compares the reviews with people's votes."""
    from proofboard.standings.leaderboard import Leaderboard

    board = board_of(context)
    with runner_of(board) as runner:
        leaderboard = Leaderboard.read(board, board.version(benchmark), runner)
    compare = _compare_with_votes if leaderboard.definition.is_pooled else _compare_with_labels
    compare(leaderboard, file, by, keep, replace, format)


def _compare_with_labels(
    leaderboard: "Leaderboard", file: Path, by: str | None, keep: bool, replace: bool, format: str
) -> None:
    from proofboard.standings.agreement import Agreement
    from proofboard.standings.labels import Labels, keep_labels, kept_labels, labels_name, read_labels
    from proofboard.text.display import coefficient, counted, percent, points

    definition = leaderboard.definition
    if not definition.judges:
        raise InputError(Problem(f"{definition.benchmark.reference} has no judge", "There is nothing to compare."))
    rows, name = read_labels(file, definition), labels_name(file)
    named = {row.entry for row in rows}
    labelled = [entry for entry in leaderboard.entries if entry.id in named]
    waiting = [entry.id for entry in labelled if entry.status in ("incomplete", "blocked")]
    answers = {entry.id: entry.fingerprint for entry in labelled if entry.scores}
    if not answers and waiting:
        raise ServiceError(f"{some(waiting)} must be judged first: run `proofboard score`")
    if not answers:
        fix = f"This version has {some([entry.id for entry in leaderboard.scored])}."
        raise InputError(Problem("names no scored entry", fix, file, None, "entry"))

    before = [] if replace else [labels for labels in kept_labels(definition) if labels.name == name]
    # Running this again must not pass old labels off as those of answers that have been replaced since.
    if before and set(before[0].rows) <= set(rows):
        answers |= before[0].answers
    by = (by or "").strip() or (before[0].by if before else "an unnamed source")
    comparison = Agreement(leaderboard, Labels(name, by, rows, answers))
    if keep:
        say(f"Kept the labels in {short_path(keep_labels(definition, comparison.labels, replace))}, for the site.")
    _tell_of_left_out(comparison.left_out)
    if format == "json":
        print(json.dumps(comparison.to_dict(), indent=1, allow_nan=False))
    else:
        table = [["", "decisions", "same", "kappa", "95% interval", "bias", "pearson"]]
        for label, fit in comparison.rows:
            kappa = [coefficient(fit.kappa), f"{coefficient(fit.kappa_low)} to {coefficient(fit.kappa_high)}"]
            table.append(
                [label, f"{fit.decisions:,}", percent(fit.same), *kappa, points(fit.bias), coefficient(fit.pearson)]
            )
        show_table(table, left=0)
        entries = counted(len(comparison.entries), "entry", "entries")
        show(f"Against labels by {by}, on {entries}. Bias is in points passed.")
    raise typer.Exit(INCOMPLETE if waiting else 0)


def _compare_with_votes(
    leaderboard: "Leaderboard", file: Path, by: str | None, keep: bool, replace: bool, format: str
) -> None:
    from proofboard.board.reviews import VOTES
    from proofboard.publication.votes import compare_with_votes
    from proofboard.reviews.logs import CurrentAnswers, import_log
    from proofboard.standings.labels import labels_name
    from proofboard.text.display import coefficient, counted, percent

    present = CurrentAnswers(leaderboard.benchmark, [*leaderboard.entries, *leaderboard.partial])
    path, log, _ = votes = import_log(present, file, VOTES, labels_name(file), by, replace)
    tell_of_repeat(present, votes)
    comparison = compare_with_votes(leaderboard, path.stem, log)
    if not comparison.votes:
        fix = "Run `proofboard review` first. Votes on answers that have been replaced no longer count."
        raise InputError(Problem("compares no two ranked entries", fix, file))
    if keep:
        log.write(path)
        say(f"Kept the votes in {short_path(path)}, for the site.")
    _tell_of_left_out(comparison.left_out)
    if format == "json":
        print(json.dumps(comparison.to_dict(), indent=1, allow_nan=False))
        return
    rows = [[name, *map(coefficient, pair)] for name, pair in comparison.correlations.items()]
    show_table([["", "pearson", "spearman"], *rows], left=0)
    show("")
    rows = [[name, percent(share), f"{count:,}"] for name, (share, count) in comparison.reviewers.items()]
    show_table([["reviewer", "same", "pairs"], *rows], left=0)
    show(f"Against {counted(comparison.votes, 'vote')} by {comparison.by}, on {len(comparison.win_rates):,} entries.")


def _tell_of_left_out(entries: list[str]) -> None:
    if entries:
        say(f"note: left out, as they are not scored here or have changed since: {some(entries)}")
