"""The command that makes a board."""

from pathlib import Path
from typing import Annotated

import typer

from proofboard.cli.terminal import say, shown
from proofboard.problems import command

app = typer.Typer()


@app.command()
def init(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to make it. No file is overwritten, so it may be a repository.")
    ],
    sample: Annotated[bool, typer.Option("--sample", help="Add four sample benchmarks with their entries.")] = False,
    repo: Annotated[str | None, typer.Option(metavar="OWNER/REPO", help="Where on GitHub it will be.")] = None,
) -> None:
    """Make a new board, with its workflows."""
    from proofboard.board.layout import CONFIG, Board
    from proofboard.files.atomic import write_file
    from proofboard.github import naming
    from proofboard.github.workflows import write_workflows
    from proofboard.versions.init import make_board

    if repo is not None:
        from proofboard.github.client import repository_of

        repo = repository_of(repo)
    folder = context.obj / folder
    make_board(folder, sample)
    board = Board.open(folder)
    owned = naming.codeowners_path(board).exists()
    for path in write_workflows(board, None, "keep").kept:
        say(f"note: {shown(path)} is in the way of Proofboard's. Rename it, and run `proofboard github workflows`.")
    if repo:
        write_file(board.root / CONFIG, naming.with_addresses(board, f"https://github.com/{repo}"))
        if not owned:
            write_file(naming.codeowners_path(board), naming.with_owners(board, repo.split("/")[:1]))
    step = ["serve"] if sample else ["import", "--help"]
    say(f"Made a board in {folder}. Next: {command('proofboard', '-C', folder, *step)}")
