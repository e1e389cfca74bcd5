"""The commands of a team that submits."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from proofboard.cli.spending import MaxCalls, MaxUsd
from proofboard.cli.terminal import (
    INCOMPLETE,
    INPUT_AT_FAULT,
    Reference,
    board_of,
    desk_of,
    pairs_of,
    report,
    say,
    show,
    show_table,
    shown,
)
from proofboard.problems import ServiceError

if TYPE_CHECKING:
    from proofboard.score.desk import Desk
    from proofboard.score.predictions import Predictions
    from proofboard.standings.leaderboard import Leaderboard

app = typer.Typer()

_File = Annotated[Path, typer.Argument(metavar="FILE", help="Predictions as JSON lines, JSON, CSV or TSV, or gzipped.")]
_To = Annotated[str, typer.Option("--to", metavar="NAME[@VERSION]", help="The benchmark.")]
_BoxOrder = Annotated[Literal["xyxy", "yxyx"] | None, typer.Option(help="yxyx if the system gives boxes y first.")]


@app.command()
def fetch(
    context: typer.Context,
    benchmark: Reference,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
) -> None:
    """Get a benchmark's items, documents and instructions, and an example prediction file."""
    from proofboard.score import fetching
    from proofboard.score.definition import Definition

    definition = Definition.read(board_of(context).version(benchmark))
    fetching.fetch(definition, out)
    items, documents = len(definition.benchmark.items), len(definition.benchmark.documents)
    say(f"Wrote {items:,} items and {documents:,} documents to {out}. Start with instructions.md.")


@app.command()
def preview(
    context: typer.Context,
    file: _File,
    to: _To,
    box_order: _BoxOrder = None,
    judge: Annotated[
        bool | None,
        typer.Option(
            "--judge/--no-judge",
            show_default=False,
            help="Default: only a judge that is free. Without it: the judge-free metrics, and bounds on the rest.",
        ),
    ] = None,
    max_usd: MaxUsd = None,
    max_calls: MaxCalls = None,
) -> None:
    """See a file's scores and where it would rank. Adds no entry and stores nothing of the file."""
    from proofboard.board.submission import Submission
    from proofboard.score.budget import Budget
    from proofboard.score.predictions import Predictions
    from proofboard.standings import display
    from proofboard.standings.export import caption
    from proofboard.standings.leaderboard import Leaderboard
    from proofboard.standings.preview import CANDIDATE, Preview

    board = board_of(context)
    with desk_of(board) as desk:
        leaderboard = Leaderboard.read(board, board.version(to), desk)
    submission = Submission(name=CANDIDATE, team=CANDIDATE, box_order=box_order or "xyxy")
    predictions = Predictions.read(file, board, leaderboard.definition, submission)
    report(predictions.advice(), "note")
    found, failed = None, False
    with desk_of(board, Budget(max_usd, max_calls) if judge else None, keep=False) as desk:
        try:
            if judge is not False:
                found = Preview.of(predictions, leaderboard, desk)
        except ServiceError as error:
            failed = bool(judge) or not desk.pending
            say(f"incomplete: {error}" if failed else "Not judged. With your own key, --judge would take about:")
            for observer, usage in desk.pending.items():
                say(f"  {observer}: {usage}")
        rows = [] if found else _bounds(predictions, leaderboard, desk)
    if found is None:
        show_table(rows, left=0)
        show("Percentages. A range is the least and the most that any verdicts could give, and is no interval.")
        raise typer.Exit(INCOMPLETE if failed else 0)
    if leaderboard.failure:
        say(f"note: these scores are on all items, as {leaderboard.failure}")

    splits = [found.after.standings(split) for split in leaderboard.split_names]
    rows = [["", *(f"{each.split} ({each.items:,})" for each in splits)]]
    for name, metric in leaderboard.definition.metrics.items():
        rows.append([metric.title, *(display.with_interval(each.score(CANDIDATE, name)) for each in splits)])
    show_table(rows, left=0)
    for line in ["", *found.findings(), "", caption(splits[0]), splits[0].signature]:
        show(line)


def _bounds(predictions: "Predictions", leaderboard: "Leaderboard", desk: "Desk") -> list[list[str]]:
    from proofboard.score.bounds import bounds
    from proofboard.standings.display import percent

    masks = {split: leaderboard.mask(split) for split in leaderboard.split_names}
    found = [bounds(predictions, desk, mask) for mask in masks.values()]
    rows = [["", *(f"{split} ({mask.sum():,})" for split, mask in masks.items())]]
    for name, metric in leaderboard.definition.metrics.items():
        rows.append([metric.title, *(" to ".join(dict.fromkeys(map(percent, each[name]))) for each in found)])
    return rows


@app.command()
def submit(
    context: typer.Context,
    file: _File,
    to: _To,
    name: Annotated[str, typer.Option(metavar="ENTRY", help="The entry's name, which also names its folder.")],
    team: Annotated[str | None, typer.Option(help="Who made it. Required for a new entry.")] = None,
    title: Annotated[str | None, typer.Option(help="The name to show, if it is not --name.")] = None,
    description: Annotated[str | None, typer.Option(help="A sentence or two on the system.")] = None,
    url: Annotated[str | None, typer.Option(help="A paper, or the code.")] = None,
    base_model: Annotated[str | None, typer.Option(help="Ties the entry to that model's probe.")] = None,
    open_weights: Annotated[bool | None, typer.Option("--open-weights/--closed-weights", help="Of the model.")] = None,
    knowledge_cutoff: Annotated[str | None, typer.Option(metavar="DATE", help="As YYYY-MM-DD.")] = None,
    cost_usd: Annotated[str | None, typer.Option(metavar="NUMBER", help="What the run cost.")] = None,
    tag: Annotated[list[str] | None, typer.Option(metavar="TAG=VALUE", help="For readers. May be repeated.")] = None,
    box_order: _BoxOrder = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the entry's predictions if it exists.")] = False,
) -> None:
    """Check a prediction file and write the entry's folder, ready for a pull request."""
    from proofboard.score import submitting
    from proofboard.score.definition import Definition

    if team is None and not replace:
        raise typer.BadParameter("a new entry needs one", param_hint="--team")
    given = {
        "name": title,
        "team": team,
        "description": description,
        "url": url,
        "base_model": base_model,
        "open_weights": open_weights,
        "knowledge_cutoff": knowledge_cutoff,
        "cost_usd": cost_usd,
        "tags": dict(pairs_of(tag, "--tag")) or None,
        "box_order": box_order,
    }
    board = board_of(context)
    definition = Definition.read(board.version(to))
    values = {key: value for key, value in given.items() if value is not None}
    folder, predictions = submitting.submit(file, board, definition, name, values, replace)
    report(predictions.advice(), "note")
    answered, items = len(predictions.cases), len(definition.benchmark.items)
    say(f"{answered:,} of {items:,} items answered. Commit this folder and open a pull request:")
    show(shown(folder))


@app.command()
def check(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Entries or benchmarks. Default: the whole board.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="NAME[@VERSION]", help="Check loose prediction files against this benchmark.")
    ] = None,
    box_order: _BoxOrder = None,
) -> None:
    """Validate files. Needs no key, judge or network."""
    from proofboard.versions.checking import Check

    found = Check(board_of(context))
    if to and not paths:
        raise typer.BadParameter("name the prediction file to check", param_hint="--to")
    for path in paths or [found.board.root]:
        if to:
            found.loose_file(path, to, box_order or "xyxy")
        else:
            found.path(path)
    report(found.notes, "note")
    report(found.errors)
    show(f"Benchmark versions: {found.versions}. Prediction files: {found.files}. Errors: {len(found.errors)}.")
    raise typer.Exit(INPUT_AT_FAULT if found.errors else 0)
