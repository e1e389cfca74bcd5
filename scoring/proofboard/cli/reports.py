"""What several commands print in the same words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from proofboard.cli.terminal import say, show, show_table

if TYPE_CHECKING:
    from proofboard.standings.publication import Publication
    from proofboard.standings.report import Report


def show_report(report: "Report") -> None:
    from proofboard.standings.report import Listing, Table

    for block in report.blocks:
        if isinstance(block, Table):
            show_table(block.rows, left=0)
        else:
            for line in block.lines if isinstance(block, Listing) else [block]:
                show(line)
        show("")


def show_scored(publications: Iterable["Publication"]) -> None:
    from proofboard.standings.display import counted

    for each in publications:
        scored = sum(entry.scored for entry in each.entries)
        show(f"{each.reference}: {scored:,} of {counted(len(each.entries), 'entry', 'entries')} scored")


def say_pause(seconds: float) -> None:
    say(f"GitHub asks for a pause of {seconds:,.0f} seconds...")
