"""Writes standings as JSON, CSV, Markdown or LaTeX. In each format, users' text is escaped so that it stays text."""

import csv
import io
import json
import re
from collections.abc import Callable

from proofboard.problems import printable
from proofboard.score.entries import Entry
from proofboard.standings.standings import Ranking
from proofboard.text import display, latex
from proofboard.text.findings import original_of


def caption(standings: Ranking) -> str:
    """Says what a table of standings shows: the version, metric, items, rounding, and who judged or graded."""
    doubt = "approximate 95% intervals" if standings.approximate else "95% intervals"
    rounded = f" rounded to {display.step(standings.step)}" if standings.step else ""
    judges = ", ".join(standings.judges)
    unit = "Percentages" if all(metric.is_share for metric in standings.metrics.values()) else "Shares are percentages"
    judged_by = f" Judge: {judges}." if judges else ""
    members = f" {members_of(standings)}" if standings.members else ""
    shown = (
        f"{standings.reference}, ranked by {standings.metric.title} on "
        f"{display.items_of(standings)}. {unit}{rounded}, with {doubt}.{members}{judged_by}"
    )
    return " ".join([shown, *display.outside_grades(standings.metrics.values())])


def _grading_fields(standings: Ranking) -> dict[str, str | bool]:
    """The fields by which JSON and CSV say that scores were graded elsewhere. Other standings have none."""
    notices = display.outside_grades(standings.metrics.values())
    return {"graded_elsewhere": True, "notice": notices[0]} if notices else {}


def members_of(standings: Ranking) -> str:
    """For a suite, a sentence on what its overall score is the mean of."""
    named = []
    for each in standings.members:
        facts = [each.metric, display.counted(each.items, "item" if each.split == "all" else f"{each.split} item")]
        if each.rounded_to:
            facts.append(f"rounded to {display.step(each.rounded_to)}")
        named.append(f"{each.benchmark} ({', '.join(facts)}, weight {display.percent(each.weight)}%)")
    return f"The overall score is the mean of {', '.join(named)}."


def _marked_name(entry: Entry, standings: Ranking) -> str:
    name = printable(entry.name)
    if entry.copy_of:
        name += f" (copy of {printable(original_of(entry, standings))})"
    if entry.carried_from:
        name += f" (carried from {entry.carried_from})"
    return name


def _cells(standings: Ranking) -> list[list[str]]:
    """The text of each cell of a table of standings, with the header first."""
    metrics = standings.metrics
    rows = [["Rank", "Range", "Entry", *(metric.title for metric in metrics.values())]]
    for entry in standings.entries:
        own = standings.score(entry.id)
        rank = [str(own.rank), display.rank_range(own)] if own else [display.NOTHING, standings.status(entry)[0]]
        scores = (display.with_interval(standings.score(entry.id, metric)) for metric in metrics)
        rows.append([*rank, _marked_name(entry, standings), *scores])
    return rows


def to_json(standings: Ranking) -> str:
    return json.dumps(_grading_fields(standings) | standings.to_dict(), indent=1, allow_nan=False) + "\n"


def to_csv(standings: Ranking) -> str:
    header, rows = standings.table()
    shared = {"split": standings.split, "items": standings.items, "signature": standings.signature}
    shared |= _grading_fields(standings)
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow([*header, *shared])
    writer.writerows([*map(_no_formula, row), *shared.values()] for row in rows)
    return text.getvalue()


def _no_formula(cell: object) -> object:
    """A spreadsheet would run a text that starts like a formula, also after a separator of another locale."""
    return re.sub(r"(^|;)(?=\s*[-=+@])", r"\1'", printable(cell)) if isinstance(cell, str) else cell


def to_markdown(standings: Ranking) -> str:
    header, *rows = _cells(standings)
    table = [header, ["---:", "---:", ":---", *["---:"] * (len(header) - 3)]]
    table += [[*row[:2], display.for_github(row[2]), *row[3:]] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in table]
    notes = [display.for_github(caption(standings)), f"    {printable(standings.signature)}"]
    return "\n\n".join(["\n".join(lines), *notes]) + "\n"


def to_latex(standings: Ranking) -> str:
    """A table for a paper: the metric that ranks with its interval, and the values of the others."""
    metrics = [standings.metric, *(each for each in standings.metrics.values() if each is not standings.metric)]
    rows = []
    for entry in standings.ranked:
        own, *others = (standings.score(entry.id, metric.name) for metric in metrics)
        assert own
        values = [display.figure(score.value, score.metric) if score else display.NOTHING for score in others]
        rank = f"{own.rank} ({display.rank_range(own)})" if own.best_rank < own.worst_rank else str(own.rank)
        rows.append(latex.Row(entry.id, [rank, _marked_name(entry, standings), display.with_interval(own), *values]))
    header = ["Rank (range)", "Entry", *(metric.title for metric in metrics)]
    return latex.table(header, rows, caption(standings), standings.signature)


EXPORTS: dict[str, Callable[[Ranking], str]] = {
    "json": to_json,
    "csv": to_csv,
    "markdown": to_markdown,
    "latex": to_latex,
}
