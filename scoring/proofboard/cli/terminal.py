"""Results go to standard output; progress and messages go to standard error."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from proofboard.problems import Problem, printable, some

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.score.budget import Budget
    from proofboard.score.desk import Desk
    from proofboard.standings.publication import Publication

INPUT_AT_FAULT, INCOMPLETE = 1, 3
_LOG_SECONDS = 20

Reference = Annotated[str, typer.Argument(metavar="NAME[@VERSION]", help="The benchmark.")]
File = Annotated[Path, typer.Argument(metavar="FILE", help="Predictions as JSON lines, JSON, CSV or TSV, or gzipped.")]
To = Annotated[str, typer.Option("--to", metavar="NAME[@VERSION]", help="The benchmark.")]
BoxOrder = Annotated[Literal["xyxy", "yxyx"] | None, typer.Option(help="yxyx if the system gives boxes y first.")]
Remote = Annotated[
    str | None, typer.Option("--board", metavar="OWNER/REPO", help="A board on GitHub, in place of a clone.")
]


def _line(text: str) -> str:
    # GitHub Actions obeys a line that starts with "::", and "##[" anywhere.
    text = printable(text).replace("##[", "## [")
    return f"'{text}" if text.lstrip().startswith("::") else text


def say(message: str) -> None:
    print(_line(message), file=sys.stderr)


def show(result: str) -> None:
    print(_line(result))


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def report(problems: Iterable[Problem], kind: str = "error") -> None:
    for problem in problems:
        say(f"{kind}: {problem.describe(Path.cwd())}")


def show_table(rows: Sequence[Sequence[str]], left: int) -> None:
    """Prints a header and rows at their full width, with the column `left` flush left and the others flush right."""
    from rich.cells import cell_len

    cells = [[_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = [(cell, " " * (width - cell_len(cell))) for cell, width in zip(row, widths, strict=True)]
        show("  ".join(cell + pad if at == left else pad + cell for at, (cell, pad) in enumerate(padded)).rstrip())


def board_of(context: typer.Context, remote: str | None = None, benchmark: str = "", alone: bool = False) -> "Board":
    """Held until the command ends. A command that changes what a version is must have it `alone`."""
    from proofboard.board.holding import holding
    from proofboard.board.layout import Board

    if remote:
        from proofboard.github.remote import remote_board

        return remote_board(remote, benchmark)
    board = Board.open(context.obj)
    context.with_resource(holding(board, alone, lambda: say("Waiting for another run on this board...")))
    return board


@contextmanager
def progress_bar(is_secret: Callable[[], bool] = lambda: False) -> Iterator[Callable[[str, int, int], None]]:
    """Takes a label, and how many are done and due. A log gets a line now and then in place of the bar."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task, logged = bar.add_task("", visible=False), time.monotonic()

        def progress(label: str, done: int, due: int) -> None:
            nonlocal logged
            bar.update(task, description=label, completed=done, total=due, visible=True)
            if not (console.is_terminal or is_secret()) and time.monotonic() > logged + _LOG_SECONDS:
                logged = time.monotonic()
                say(f"{label}: {done:,} of {due:,}")

        yield progress


@contextmanager
def desk_of(
    board: "Board", budget: "Budget | None" = None, *, keep: bool = True, dry: bool = False, download: bool = False
) -> Iterator["Desk"]:
    """A desk that shows its progress on a terminal, and what it has spent. With a budget it may download."""
    from rich.console import Console

    from proofboard.board.downloads import downloading
    from proofboard.score.branch import catch_up, open_store
    from proofboard.score.derived import forget_derived
    from proofboard.score.desk import Desk

    # A workflow's checkout has just fetched.
    if budget and (keep or dry) and not os.environ.get("GITHUB_ACTIONS") and (trouble := catch_up(board)):
        say(f"note: {trouble}. Verdicts that were pushed since the last fetch would be paid for again.")
    console, store, spends = Console(stderr=True), open_store(board, keep), budget is not None and not dry
    with (
        store.spending(lambda: say("Waiting for another run that spends on this board..."))
        if spends
        else nullcontext(),
        downloading(spends or download),
    ):
        desk = Desk(store, budget, dry)
        try:
            with progress_bar(lambda: desk.met_seal) as desk.progress:
                yield desk
        except KeyboardInterrupt:
            say("Interrupted." + " The replies so far are stored, and the same command goes on from there." * keep)
            raise
        finally:
            if store.is_overruled:
                forget_derived(board)
                say("note: verdicts that somebody else pushed first came in meanwhile. Run this again to use them.")
            if desk.stopped:
                say(f"error: {desk.stopped}")
            # A log may be public, and even the number of calls depends on sealed gold and on earlier verdicts.
            for observer in budget.observers if budget and (console.is_terminal or not desk.met_seal) else ():
                say(f"Used of {observer.name}: {observer.used}.")


def report_unscored(publications: Iterable["Publication"], strays: Sequence[Problem], kind: str) -> int:
    """Says what could not be scored, and returns the exit status that goes with it."""
    report(strays, kind)
    invalid, incomplete = bool(strays), False
    for publication in publications:
        if publication.failure:
            incomplete = True
            say(f"incomplete: {publication.reference}: {publication.failure}")
        for advisory in publication.advisory:
            if advisory.failure:
                incomplete = True
                say(f"incomplete: {publication.reference}, the advisory probe {advisory.model}: {advisory.failure}")
        if publication.erratum:
            say(f"note: {publication.reference} is closed, and this scorer gives it other numbers: see `verify`.")
        if publication.is_final:
            continue
        waiting: dict[tuple[str, str | None], list[str]] = {}
        for entry in (listed.entry for listed in publication.listed):
            invalid |= entry.status == "invalid"
            report(entry.problems, kind)
            if entry.status == "unranked" and not entry.partial:
                say(f"note: {publication.reference}, {entry.id} is unranked: {entry.reason}")
            if entry.status in ("incomplete", "blocked") and entry.reason != publication.failure:
                waiting.setdefault((entry.status, entry.reason), []).append(entry.id)
        for (status, reason), ids in waiting.items():
            incomplete = True
            say(f"{status}: {publication.reference}, {some(ids)}: {reason}")
    return INPUT_AT_FAULT if invalid else INCOMPLETE if incomplete else 0


def pairs_of(values: Iterable[str] | None, option: str, form: str = "TAG=VALUE") -> list[tuple[str, str]]:
    if bad := [value for value in values or () if "=" not in value]:
        raise typer.BadParameter(f"write {form}, not {printable(bad[0])}", param_hint=option)
    return [(tag.strip(), value.strip()) for tag, _, value in (pair.partition("=") for pair in values or ())]
