"""Prints what several commands say in the same words: reports, what was and was not scored, and estimates of cost."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from proofboard.cli.terminal import INCOMPLETE, INPUT_AT_FAULT, report, say, short_path, show, show_table
from proofboard.problems import Problem, some

if TYPE_CHECKING:
    from proofboard.board.layout import Board
    from proofboard.observers.runner import Runner
    from proofboard.publication.schema import Publication
    from proofboard.text.report import Report


def show_report(content: "Report") -> None:
    from proofboard.text.report import ReportLines, ReportTable

    for block in content.blocks:
        if isinstance(block, ReportTable):
            show_table(block.rows, left=0)
        elif isinstance(block, ReportLines):
            for line in block.lines:
                show(line)
        else:
            show(block)
        show("")


def show_scored(publications: Iterable["Publication"]) -> None:
    from proofboard.text.display import counted

    for each in publications:
        scored = sum(entry.scored for entry in each.entries)
        show(f"{each.reference}: {scored:,} of {counted(len(each.entries), 'entry', 'entries')} scored")


def report_unscored(publications: Iterable["Publication"], strays: Sequence[Problem], kind: str) -> int:
    """Says what could not be scored, and returns the exit status that goes with it.

    `strays` are the faults of misplaced or late entries. `kind` is the word that starts each fault's line.
    """
    from proofboard.board.submission import ALTERED

    report(strays, kind)
    report_damaged_keys()
    invalid, incomplete = bool(strays), False
    for publication in publications:
        if publication.failure:
            incomplete = True
            say(f"incomplete: {publication.reference}: {publication.failure}")
        for advisory in publication.advisory:
            if advisory.failure:
                incomplete = True
                say(f"incomplete: {publication.reference}, the advisory probe {advisory.model}: {advisory.failure}")
        for entry_id, test in publication.oracles.items():
            if test.failure:
                invalid |= test.is_invalid
                incomplete |= not test.is_invalid
                word = kind if test.is_invalid else "incomplete"
                say(f"{word}: {publication.reference}, the oracle test of {entry_id}: {test.failure}")
        if publication.erratum:
            say(f"note: {publication.reference} is closed, and this scorer scores it otherwise: see `verify`.")
        if publication.is_final:
            continue
        waiting: dict[tuple[str, str | None], list[str]] = {}
        for entry in publication.listed:
            invalid |= entry.status == "invalid"
            report(entry.problems, kind)
            if entry.is_altered:
                say(f"warning: {publication.reference}, {entry.id}: its file of predictions {'. '.join(ALTERED)}")
            if entry.status == "unranked" and not entry.partial:
                say(f"note: {publication.reference}, {entry.id} is unranked: {entry.reason}")
            if entry.status in ("incomplete", "blocked") and entry.reason != publication.failure:
                waiting.setdefault((entry.status, entry.reason), []).append(entry.id)
        for (status, reason), ids in waiting.items():
            incomplete = True
            say(f"{status}: {publication.reference}, {some(ids)}: {reason}")
    if invalid:
        return INPUT_AT_FAULT
    return INCOMPLETE if incomplete else 0


def report_left_out(board: "Board", kind: str) -> int:
    """Names the drafts that have a fault, and returns the exit status that goes with it."""
    for place, problems in board.left_out.items():
        report(problems, kind)
        say(f"{kind}: {short_path(place)} is left out until that is mended.")
    return INPUT_AT_FAULT if board.left_out else 0


def report_damaged_keys() -> None:
    """Warns of each key file that has lost its key.

    Without its key a sealed version shows what was stored, so the loss could go unnoticed until backups are gone.
    """
    from proofboard.files.age import damaged_keys

    report(
        [Problem("no longer holds its key", "Restore it from your backup.", path) for path in damaged_keys()], "warning"
    )


def say_pause(seconds: float) -> None:
    say(f"GitHub asks for a pause of {seconds:,.0f} seconds...")


def show_estimate(runner: "Runner", calls: str = "The calls are counted exactly.") -> None:
    """Prints the calls, tokens and price that a dry run has counted."""
    from proofboard.observers.usage import Usage

    if len(runner.pending) > 1:
        for name, usage in runner.pending.items():
            show(f"{name}: {usage}")
    show(f"In all: {sum(runner.pending.values(), Usage())}")
    say(f"Nothing was asked. {calls} Tokens and prices are rough.")
