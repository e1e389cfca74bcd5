"""The command `documents`, which gets the documents of a manifest through `board/documents/availability.py`."""

from pathlib import Path
from typing import Annotated

import typer

from proofboard.cli.context import board_of
from proofboard.cli.options import Reference
from proofboard.cli.progress import progress_bar
from proofboard.cli.terminal import INCOMPLETE, say, short_path, show
from proofboard.problems import some

app = typer.Typer()


@app.command()
def documents(
    context: typer.Context,
    reference: Reference,
    folder: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="First take what lies under DIR, by checksum and under any name."),
    ] = None,
    links: Annotated[
        bool,
        typer.Option(
            "--links",
            help="Download each from the mirror and from its URL, cached or not, and list the dead links. "
            "A document counts as missing if neither gives it.",
        ),
    ] = False,
) -> None:
    """Get a manifest's documents. Lists the items whose documents are gone."""
    from proofboard.board.benchmark import SETTINGS, Benchmark, natural_order
    from proofboard.board.documents import availability
    from proofboard.board.documents.document import exclude_line
    from proofboard.board.settings import BenchmarkSettings

    benchmark = Benchmark.read(board_of(context).version(reference))
    if not (listed := availability.listed_documents(benchmark.documents)):
        say(f"{benchmark.reference} has no manifest, so there is nothing to get.")
        return
    if folder:
        say(f"Found {availability.cache_from_folder(listed, folder):,} of {len(listed):,} documents in {folder}.")
    get = availability.try_links if links else availability.get
    lost = []
    with progress_bar() as progress:
        for done, download in enumerate(availability.gather(listed, get), 1):
            progress("Documents", done, len(listed))
            name = download.document.listing.name
            if not download.available:
                lost.append(download.document)
                say(f"missing: {name}: {download.trouble}. It is needed by {some(download.document.needed_by)}.")
            elif download.trouble:
                say(f"note: {name}: {download.trouble}.")
    say(f"{len(listed) - len(lost):,} of {len(listed):,} documents {'can be downloaded' if links else 'are here'}.")
    if lost:
        ids = {key for document in lost for key in document.needed_by}
        say(f"If the rest are gone for good, make this the `exclude` of {short_path(benchmark.folder / SETTINGS)}:")
        show(exclude_line(sorted({*benchmark.file.parse(BenchmarkSettings).exclude, *ids}, key=natural_order)))
        raise typer.Exit(INCOMPLETE)
