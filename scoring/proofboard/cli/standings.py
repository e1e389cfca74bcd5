"""The command `standings`, which prints a ranking. `text/export.py` writes every format but the terminal's table."""

import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import Reference, Split, pairs_of
from proofboard.cli.terminal import say, show, show_table
from proofboard.problems import InputError, Problem

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.publication.schema import Publication
    from proofboard.standings.standings import Ranking

app = typer.Typer()


@app.command()
def standings(
    context: typer.Context,
    benchmark: Reference,
    split: Split = None,
    slices: Annotated[
        list[str] | None,
        typer.Option("--slice", metavar="TAG=VALUE", help="Only these items. Repeat it to cross tags."),
    ] = None,
    rank_by: Annotated[str | None, typer.Option(metavar="METRIC", help="Default: the benchmark's own.")] = None,
    under: Annotated[
        str | None, typer.Option(metavar="VARIANT", help='As on the page "Judges": "MODEL alone", "recall >= 0.8".')
    ] = None,
    format: Annotated[
        Literal["table", "json", "csv", "markdown", "latex"], typer.Option(help="How to print it.")
    ] = "table",
    unrounded: Annotated[
        bool, typer.Option("--private", help="With the key to sealed gold: exact scores and any slice. Do not publish.")
    ] = False,
) -> None:
    """Print the ranking of a benchmark or a suite."""
    from proofboard.score.definition import Definition
    from proofboard.standings.leaderboard import Leaderboard
    from proofboard.standings.slices import slice_of
    from proofboard.suites.suite import find_suite

    where = pairs_of(slices, "--slice")
    variant = None if under is None else under.replace(">=", "≥")
    board = board_of(context)
    if suite := find_suite(board, benchmark):
        if split not in (None, "all") or where or variant or unrounded:
            message = "a suite has one ranking, from what each member publishes on its own ranking split"
            raise InputError(Problem(message, "Give --split, --slice, --under and --private to one of its members."))
        _print(_suite_standings(board, suite, rank_by), format)
        return
    definition = Definition.read(board.version(benchmark))
    ranking: Ranking | None = None
    with runner_of(board) as runner:
        if (definition.benchmark.seal or definition.benchmark.closing) and not unrounded:
            from proofboard.publication.current import current_publication
            from proofboard.publication.standings import PublishedStandings

            publication, _ = current_publication(board, definition, runner)
            _note_later_events(publication)
            # A slice that a closed version did not publish can still be computed, if its gold is public.
            with nullcontext() if definition.benchmark.seal else suppress(InputError):
                ranking = PublishedStandings.find(
                    publication, split, slice_of(definition.benchmark, where), variant, rank_by
                )
        if ranking is None:
            leaderboard = Leaderboard.of(board, definition, runner)
            ranking = (leaderboard.under(variant) if variant else leaderboard).standings(split, where, rank_by)
    _print(ranking, format)


def _suite_standings(board: "Board", version: Path, rank_by: str | None) -> "Ranking":
    from proofboard.publication.standings import PublishedStandings
    from proofboard.suites.current import publish_members, publish_suite
    from proofboard.suites.suite import Suite

    suite = Suite.read(board, version)
    with runner_of(board) as runner:
        publication = publish_suite(board, suite, publish_members(board, suite, runner), runner).publication
    _note_later_events(publication)
    return PublishedStandings.find(publication, rank_by=rank_by)


def _note_later_events(publication: "Publication") -> None:
    if publication.erratum:
        say("note: these are the published numbers. This scorer gives others: see `proofboard verify`.")
    for entry in publication.withdrawn_since:
        say(f"note: {entry} was withdrawn after the close. These standings stay as they were published.")


def _print(ranking: "Ranking", format: str) -> None:
    from proofboard.text.export import EXPORTS

    if format == "table":
        _show_standings(ranking)
    else:
        sys.stdout.write(EXPORTS[format](ranking))


def _show_standings(ranking: "Ranking") -> None:
    from proofboard.text import display
    from proofboard.text.export import caption
    from proofboard.text.findings import lead

    others = [metric for metric in ranking.metrics.values() if metric is not ranking.metric]
    rows = [["rank", "range", "entry", ranking.metric.name, *(metric.name for metric in others)]]
    notes = []
    for entry in ranking.entries:
        own = ranking.score(entry.id)
        values = []
        for metric in others:
            score = ranking.score(entry.id, metric.name)
            values.append(display.figure(score.value if score else None, metric))
        rank = str(own.rank) if own else display.NOTHING
        rows.append([rank, display.rank_range(own), entry.id, display.with_interval(own), *values])
        if own is None and ranking.items:
            notes.append("{} is {}: {}".format(entry.id, *ranking.status(entry)))
        answered = ranking.answered(entry) if own else None
        if answered is not None and answered < ranking.items:
            notes.append(f"{entry.id}: {answered:,} of {ranking.items:,} answered.")
        if entry.is_altered:
            notes.append(f"{entry.id}: its file of predictions is not the one that `submit` wrote, by its hash.")
        if entry.carried_from:
            notes.append(f"{entry.id} is carried from {entry.carried_from}.")
        if entry.copy_of:
            notes.append(f"{entry.id} is a copy of {entry.copy_of}.")
    show_table(rows, left=2)
    for line in ["", lead(ranking), *notes, caption(ranking), ranking.signature]:
        show(line)
