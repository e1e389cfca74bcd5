"""Standings as text for other programs. In each format, users' text stays text."""

import json
import re
from collections.abc import Callable

from proofboard.problems import printable
from proofboard.standings import display
from proofboard.standings.table import Standings

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": "--",
    **{mark: "\\" + mark for mark in "&%$#_{}"},
}


def caption(standings: Standings) -> str:
    doubt = "approximate 95% intervals" if standings.approximate else "95% intervals"
    judges = ", ".join(judge.name for judge in standings.definition.judges)
    return (
        f"{standings.definition.benchmark.reference}, ranked by {standings.metric.title} on "
        f"{display.items_of(standings)}. Percentages, with {doubt}." + (f" Judge: {judges}." if judges else "")
    )


def _cells(standings: Standings) -> list[list[str]]:
    metrics = standings.definition.metrics
    rows = [["Rank", "Range", "Entry", *(metric.title for metric in metrics.values())]]
    for entry in standings.entries:
        own = standings.score(entry.id)
        rank = [str(own.rank), display.rank_range(own)] if own else [display.NOTHING, standings.status(entry)[0]]
        name = printable(entry.name) + (f" (copy of {entry.copy_of})" if entry.copy_of else "")
        rows.append([*rank, name, *(display.with_interval(standings.score(entry.id, metric)) for metric in metrics)])
    return rows


def to_json(standings: Standings) -> str:
    return json.dumps(standings.to_dict(), indent=1, allow_nan=False) + "\n"


def to_csv(standings: Standings) -> str:
    frame = standings.frame.reset_index().assign(
        split=standings.split, items=standings.items, signature=standings.signature
    )
    for column in ("entry", "name", "team", "reason"):
        # A spreadsheet would run a cell that starts like a formula, also after a separator of another locale.
        frame[column] = frame[column].map(
            lambda text: re.sub(r"(^|;)(?=\s*[-=+@])", r"\1'", printable(text)), na_action="ignore"
        )
    return frame.to_csv(index=False, lineterminator="\n")


def to_markdown(standings: Standings) -> str:
    header, *rows = _cells(standings)
    table = [header, ["---:", "---:", ":---", *["---:"] * (len(header) - 3)]]
    table += [[*row[:2], _no_mention(display.inert(row[2])), *row[3:]] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in table]
    notes = [_no_mention(display.inert(caption(standings))), f"    {printable(standings.signature)}"]
    return "\n\n".join(["\n".join(lines), *notes]) + "\n"


def _no_mention(text: str) -> str:
    """GitHub looks for @names after it has decoded entities, so a word joiner must part the two.

    An @ that follows a letter or digit, as in NAME@VERSION, mentions nobody.
    """
    return re.sub(r"(?<=[A-Za-z0-9])&#64;", "@", text).replace("&#64;", "&#64;&#8288;")


def to_latex(standings: Standings) -> str:
    def escaped(text: str) -> str:
        return "".join(_LATEX.get(character, character) for character in printable(text))

    header, *rows = [" & ".join(map(escaped, row)) + r" \\" for row in _cells(standings)]
    lines = [
        f"% {printable(standings.signature)}",
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escaped(caption(standings))}}}",
        rf"\begin{{tabular}}{{rrl{'r' * len(standings.definition.metrics)}}}",
        *[r"\hline", header, r"\hline", *rows, r"\hline"],
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


EXPORTS: dict[str, Callable[[Standings], str]] = {
    "json": to_json,
    "csv": to_csv,
    "markdown": to_markdown,
    "latex": to_latex,
}
