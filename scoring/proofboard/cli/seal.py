"""The commands `seal` and `unseal`, which encrypt a version's gold and decrypt it, through `versions/seal.py`."""

from typing import Annotated

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import Reference
from proofboard.cli.terminal import say, short_path, show

app = typer.Typer()


@app.command("seal")
def seal_command(
    context: typer.Context,
    benchmark: Annotated[
        str | None, typer.Argument(metavar="[NAME[@VERSION]]", help="The benchmark, unless you pass --show-key.")
    ] = None,
    despite_history: Annotated[
        bool, typer.Option("--despite-history", help="Even if git's history, or another version, has the plain gold.")
    ] = False,
    show_key: Annotated[bool, typer.Option("--show-key", help="Only print the board's secret key.")] = False,
) -> None:
    """Encrypt a version's gold, probes and labels. From then on its verdicts are encrypted too."""
    from proofboard.board.documents import cache
    from proofboard.files import age
    from proofboard.pages.destination import remove_sites
    from proofboard.versions.seal import seal_version, secret_keys

    board = board_of(context, alone=not show_key)
    if show_key:
        for key in secret_keys(board):
            show(key)
        return
    if benchmark is None:
        raise typer.BadParameter("name the benchmark to seal")
    done = seal_version(board, board.version(benchmark, latest=False), despite_history)
    cache.forget_pages()
    for site in remove_sites(board):
        say(f"Removed the site in {short_path(site)}, as it may show the gold. `proofboard build` makes it again.")
    for path in done.files:
        show(short_path(path))
    say(
        "Sealed. The plain files are gone, and `proofboard unseal` brings them back." if done.files else "It is sealed."
    )
    if done.new_key:
        say(f"Made the key {done.new_key}. Back it up: without it the gold is lost.")
        say(f"Other maintainers and the workflows need it in {age.VARIABLE}. `proofboard seal --show-key` prints it.")


@app.command("unseal")
def unseal_command(
    context: typer.Context,
    benchmark: Reference,
    public: Annotated[bool, typer.Option("--public", help="For good, so that the gold can be committed.")] = False,
    despite_overlap: Annotated[
        bool, typer.Option("--despite-overlap", help="Even if a version that stays sealed has the same questions.")
    ] = False,
) -> None:
    """Decrypt a version's files. That is to change a draft, or to make the gold public."""
    from proofboard.publication.current import publish
    from proofboard.versions.seal import unseal_version

    board = board_of(context, alone=True)
    version = board.version(benchmark, latest=False)
    for path in unseal_version(board, version, public, despite_overlap):
        show(short_path(path))
    if not public:
        say("These files are plain now, and git leaves them out. Make your changes, and run `proofboard seal` again.")
        return
    # Scoring takes its verdicts over from the sealed store.
    with runner_of(board) as runner:
        publish(board, version, runner)
    say("Commit and push these files. Then run `proofboard results push`, so that anyone can verify the scores.")
