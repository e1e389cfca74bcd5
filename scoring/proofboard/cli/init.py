"""The command `init`, which makes a board with `versions/init.py`, and its workflows with `github/workflows.py`."""

from pathlib import Path
from typing import Annotated

import typer

from proofboard.cli.terminal import say, short_path
from proofboard.problems import command

app = typer.Typer()


@app.command()
def init(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to make it. No file is overwritten, so it may be a repository.")
    ],
    sample: Annotated[bool, typer.Option("--sample", help="Add the sample benchmarks with their entries.")] = False,
    repo: Annotated[str | None, typer.Option(metavar="OWNER/REPO", help="Where on GitHub it will be.")] = None,
) -> None:
    """Make a new board, with its workflows."""
    from proofboard.board.layout import CONFIG, Board
    from proofboard.files.atomic import write_file
    from proofboard.github.addresses_and_codeowners import codeowners_path, with_addresses, with_owners
    from proofboard.github.workflows import write_workflows
    from proofboard.versions.init import make_board

    if repo is not None:
        from proofboard.github.client import repository_of

        repo = repository_of(repo)
    folder = context.obj / folder
    make_board(folder, sample)
    board = Board.open(folder)
    had_codeowners = codeowners_path(board).exists()
    for path in write_workflows(board, None, "keep").kept:
        say(
            f"note: {short_path(path)} is in the way of Proofboard's. Rename it, and run `proofboard github workflows`."
        )
    if repo:
        write_file(board.root / CONFIG, with_addresses(board, f"https://github.com/{repo}"))
        if not had_codeowners:
            write_file(codeowners_path(board), with_owners(board, repo.split("/")[:1]))
    step = ["serve"] if sample else ["import", "--help"]
    say(f"Made a board in {folder}. Next: {command('proofboard', '-C', folder, *step)}")
