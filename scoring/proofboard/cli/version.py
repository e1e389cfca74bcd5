"""The commands `version new`, `version open` and `version close`.

`versions/new.py` and `versions/open_close.py` do the work, and for a suite `versions/suite_steps.py`.
"""

from typing import Annotated

import typer

from proofboard.cli.audit import show_audit
from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import Note
from proofboard.cli.terminal import INPUT_AT_FAULT, say, short_path, show

app = typer.Typer()
_version = typer.Typer(help="Draft, open and close the versions of a benchmark or a suite.", no_args_is_help=True)
app.add_typer(_version, name="version")

_Version = Annotated[str, typer.Argument(metavar="NAME@VERSION", help="The version.")]


@_version.command()
def new(
    context: typer.Context,
    version: _Version,
    old: Annotated[str, typer.Option("--from", metavar="OLD", help="The version to start from.")],
    note: Note = None,
) -> None:
    """Copy a version into a new draft. Its entries carry forward."""
    from proofboard.versions.new import new_version
    from proofboard.versions.suite_steps import new_suite_version

    board = board_of(context)
    draft = new_suite_version if board.has_suite(version.partition("@")[0]) else new_version
    show(short_path(draft(board, version, old, note)))
    say(f"Make your changes there, say why in changelog.md, and run `proofboard version open {version}`.")


@_version.command("open")
def open_(context: typer.Context, version: _Version, note: Note = None) -> None:
    """Audit a draft, and freeze its definition. That is its items, gold, documents, probes, judges and thresholds."""
    from proofboard.board.layout import reference_of
    from proofboard.suites.suite import Suite, find_suite
    from proofboard.versions import open_close
    from proofboard.versions.audit import audit
    from proofboard.versions.suite_steps import open_suite

    board = board_of(context, alone=True)
    if folder := find_suite(board, version, latest=False):
        suite = Suite.read(board, folder)
        if suite.status == "open":
            say(f"{suite.reference} is open already.")
        else:
            open_suite(suite, note)
            say(f"{suite.reference} is open. Commit {short_path(folder)}.")
        return
    folder = board.version(version, latest=False)
    if open_close.finish_if_frozen_as(folder, "open"):
        say(f"{reference_of(folder)} is open already.")
        return
    with runner_of(board, download=True) as runner:
        definition = open_close.check_before_opening(board, folder, runner)
        if warning := open_close.lost_ranks(board, definition):
            say(f"warning: {warning}")
        result = audit(board, definition, runner)
    show_audit(result)
    if result.defects:
        say(f"Nothing is frozen. Mend the defects or, if they are intended, run `proofboard audit {version} --accept`.")
        raise typer.Exit(INPUT_AT_FAULT)
    open_close.open_version(definition, note)
    say(f"{reference_of(folder)} is open. Commit {short_path(folder)}.")


@_version.command()
def close(
    context: typer.Context,
    version: _Version,
    note: Note = None,
    without_unscored: Annotated[
        bool, typer.Option("--without-unscored", help="Even if some entries still wait for a judge or reviews.")
    ] = False,
) -> None:
    """Freeze a version's standings. It spends nothing, and takes no entry afterwards."""
    from proofboard.board.layout import reference_of
    from proofboard.publication.standings import PublishedStandings
    from proofboard.score.results_branch import catch_up, shared_keys
    from proofboard.suites.suite import Suite, find_suite
    from proofboard.text.display import outside_grades
    from proofboard.text.findings import lead
    from proofboard.versions import open_close
    from proofboard.versions.suite_steps import close_suite

    board = board_of(context, alone=True)
    folder = find_suite(board, version, latest=False)
    suite = Suite.read(board, folder) if folder else None
    folder = folder or board.version(version, latest=False)
    is_closed = suite.status == "closed" if suite else open_close.finish_if_frozen_as(folder, "closed")
    if is_closed:
        say(f"{reference_of(folder)} is closed already.")
        return
    if trouble := catch_up(board):
        say(f"note: {trouble}. An entry that was merged since the last fetch would be left out.")
    with runner_of(board, download=True) as runner:
        if suite:
            publication = close_suite(board, suite, runner, note, without_unscored)
        else:
            publication = open_close.close_version(board, folder, runner, note, without_unscored)
    show(" ".join([lead(PublishedStandings.find(publication)), *outside_grades(publication.metrics)]))
    for entry in publication.entries:
        if entry.status not in ("ranked", "withdrawn"):
            say(f"note: {entry.id} stays without a score, as it is {entry.status}: {entry.reason}")
    say(f"{reference_of(folder)} is closed. Commit {short_path(folder)}.")
    if {key for key, (_, free) in runner.used.items() if not free} - shared_keys(board):
        say("Run `proofboard results push` too: nobody can verify it without the observations that its scores rest on.")
