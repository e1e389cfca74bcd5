"""The command `submit`, which makes an entry of each prediction file.

`teams/submit.py` writes the entry's folder, and with `--pr` `github/submit_pr.py` sends it.
"""

import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofboard.cli.context import board_of
from proofboard.cli.options import (
    BoxOrder,
    ReadingOptions,
    Remote,
    To,
    TrustScorer,
    pairs_of,
    with_option_groups,
)
from proofboard.cli.reports import say_pause
from proofboard.cli.terminal import report, say, short_path, show

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.board.settings import Reading

app = typer.Typer()


@app.command("submit")
@with_option_groups
def submit_command(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="JSON, CSV, Parquet, xlsx, plain lines, or a folder. An entry each or, with --name, the runs of one.",
        ),
    ],
    to: To,
    name: Annotated[
        str | None,
        typer.Option(
            metavar="ENTRY", help="The entry's name. \"BM25 reader\" gets the folder bm25-reader. Default: the file's."
        ),
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="Who made it. Required for a new entry.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The name to show, if it is not --name.")] = None,
    description: Annotated[str | None, typer.Option(metavar="TEXT", help="A sentence or two on the system.")] = None,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="A paper, or the code.")] = None,
    base_model: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL", help="Compares the entry with that model's probe. With no such probe, it is marked."
        ),
    ] = None,
    open_weights: Annotated[
        bool | None, typer.Option("--open-weights/--closed-weights", help="Whether that model's weights are public.")
    ] = None,
    knowledge_cutoff: Annotated[
        str | None, typer.Option(metavar="DATE", help="As YYYY-MM-DD. The site counts the items published before it.")
    ] = None,
    cost_usd: Annotated[
        str | None, typer.Option(metavar="DOLLARS", help="What all its runs cost. Default: the sum of the rows' costs.")
    ] = None,
    tag: Annotated[
        list[str] | None, typer.Option(metavar="TAG=VALUE", help="For readers to filter by. May be repeated.")
    ] = None,
    oracle: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Its answers after `fetch --context gold`, which never rank. Repeat it for runs."
        ),
    ] = None,
    *,
    reading: ReadingOptions,
    box_order: BoxOrder = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the entry's predictions if it exists.")] = False,
    remote: Remote = None,
    trust_scorer: TrustScorer = None,
    pr: Annotated[
        bool, typer.Option("--pr", help="Open the pull request, or add to it, and write nothing here.")
    ] = False,
) -> None:
    """Make an entry of each prediction file. Checks it, and writes the entry's folder or opens its pull request."""
    if team is None and not replace:
        raise typer.BadParameter("a new entry needs one", param_hint="--team")
    if len(files) > 1 and name is None:
        for option, value in (("--pr", pr), ("--title", title), ("--oracle", oracle)):
            if value:
                raise typer.BadParameter("takes one file, or --name for the runs of one entry", param_hint=option)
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
    values = {key: value for key, value in given.items() if value is not None}
    write_entries = partial(_write_entries, files, to, name, values, replace, reading.settings(), oracle or [])
    if not pr:
        folders = write_entries(board_of(context, remote, to, trust_scorer), Path.cwd() if remote else None)
        these = "these folders" if len(folders) > 1 else "this folder"
        say(
            f"Run this again with --pr to send it, or add {these} to a fork:"
            if remote
            else f"Commit {these} and open a pull request, or run `proofboard build` if the board is yours:"
        )
        for folder in folders:
            show(short_path(folder))
        return

    from proofboard.github.addresses_and_codeowners import config_value
    from proofboard.github.remote import download_board, scorers_hash
    from proofboard.github.submit_pr import send_entry
    from proofboard.github.token import connect

    repository = remote or config_value(board_of(context), "repo_url")
    if not repository:
        raise typer.BadParameter("name the board, as mkdocs.yml has no repo_url", param_hint="--board")
    # Even in a clone, which may be out of date, the file is checked against the board as it is now.
    github = connect(repository, waiting=say_pause)
    # The board's own scorer needs no --trust-scorer if this clone has the same one, as the user runs that anyway.
    own = None if remote else scorers_hash(board_of(context), to.partition("@")[0])
    board = download_board(github, to, trust_scorer or own)
    with tempfile.TemporaryDirectory() as scratch:
        sent = send_entry(github, board, write_entries(board, Path(scratch))[0], say)
    if sent.opened:
        say("Opened a pull request. The board will comment on it:")
    elif sent.committed:
        say("Added a commit to your open pull request:")
    else:
        say("Your open pull request has this already:")
    show(sent.url)


def _write_entries(
    files: list[Path],
    to: str,
    name: str | None,
    values: dict[str, Any],
    replace: bool,
    reading: "Reading",
    oracle: list[Path],
    board: "Board",
    out: Path | None,
) -> list[Path]:
    """Writes an entry for each file, or one with that `name`, says what was read, and returns the entries' folders."""
    from proofboard.board.submission import oracle_path
    from proofboard.score.definition import Definition
    from proofboard.score.sources import sources_of
    from proofboard.teams.submit import default_entry_name, submit_entries
    from proofboard.text.display import counted

    definition = Definition.read(board.version(to))
    if name is not None and len(files) > 1 and not (definition.repeats or sources_of(files, definition.benchmark)):
        fix = f"takes one file, as {definition.benchmark.reference} has `runs: 1`. Put the parts of one run in a folder"
        raise typer.BadParameter(fix, param_hint="--name")
    each_alone = (([file], default_entry_name(file, definition.benchmark.name)) for file in files)
    named = list(each_alone) if name is None else [(files, name)]
    entries = submit_entries(named, board, definition, values, replace, out, reading, oracle)
    for (own, _), entry in zip(named, entries, strict=True):
        predictions = entry.predictions
        answered = f"{len(predictions.cases):,} of {len(definition.benchmark.items):,} items answered."
        prefix = f"{own[0].name}: " if len(named) > 1 else ""
        say(f"{prefix}{predictions.file.summary} {answered}")
        report(predictions.advice(), "note")
        if entry.oracle:
            say(f"Oracle file: {entry.oracle.file.summary} {counted(len(entry.oracle.cases), 'item')} answered.")
        elif kept := oracle_path(entry.folder):
            say(f"note: the entry keeps its {kept.name}. If the system has changed, give a new one with --oracle.")
    return [entry.folder for entry in entries]
