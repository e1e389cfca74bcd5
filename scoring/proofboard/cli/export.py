"""The command `export`, which writes a version's published results for other collections with `publication/export/`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import Reference
from proofboard.cli.terminal import report, say, short_path, show

app = typer.Typer()


@app.command("export")
def export_command(
    context: typer.Context,
    benchmark: Reference,
    format: Annotated[
        Literal["eee", "hf"], typer.Option(help="For every_eval_ever, or for model repositories on Hugging Face.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into. Other files in it stay.")],
) -> None:
    """Write the published results in another collection's format. Sends nothing."""
    from proofboard.problems import some
    from proofboard.publication.current import current_publication
    from proofboard.publication.export import every_eval_ever, hugging_face
    from proofboard.publication.export.folder import write_export
    from proofboard.publication.export.results import Results
    from proofboard.score.definition import Definition
    from proofboard.suites.current import publish_members, publish_suite
    from proofboard.suites.suite import Suite, find_suite
    from proofboard.text.display import counted, outside_grades

    board = board_of(context)
    with runner_of(board) as runner:
        if folder := find_suite(board, benchmark):
            suite = Suite.read(board, folder)
            results = publish_suite(board, suite, publish_members(board, suite, runner), runner).results(board)
        else:
            definition = Definition.read(board.version(benchmark))
            results = Results.of(board, definition.benchmark, current_publication(board, definition, runner)[0])
    publication = results.publication
    export = every_eval_ever.export(results) if format == "eee" else hugging_face.export(results)
    removed = write_export(out, f"{publication.reference} {format}", export.files)
    for name in export.files:
        show(short_path(out / name))
    say(f"Wrote {counted(len(export.files), 'file')} for {publication.reference}. Nothing was sent.")
    if removed:
        say(f"Removed {counted(len(removed), 'file')} of an earlier export.")
    for status in sorted(set(results.left_out.values())):
        say(f"Left out as {status}: {some([entry for entry, own in results.left_out.items() if own == status])}.")
    for notice in outside_grades(publication.metrics):
        say(notice)
    report(export.warnings, "warning")
