"""The commands `searches`, `oracle` and `contamination`, which print what `analyses/` finds."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from proofboard.cli.context import board_of, runner_of
from proofboard.cli.options import Format, Private, Reference, Split
from proofboard.cli.terminal import INCOMPLETE, INPUT_AT_FAULT, say, show, show_table
from proofboard.problems import InputError, Problem, some

if TYPE_CHECKING:
    from proofboard.analyses.estimates import Figure
    from proofboard.publication.schema import Publication

app = typer.Typer()


def _publication(context: typer.Context, benchmark: str, private: bool = False) -> "Publication":
    """What a version publishes or, if `private`, what it would with no seal."""
    from proofboard.publication.build import build_publication
    from proofboard.publication.current import current_publication
    from proofboard.score.definition import Definition
    from proofboard.standings.leaderboard import Leaderboard

    board = board_of(context)
    definition = Definition.read(board.version(benchmark))
    with runner_of(board) as runner:
        if private:
            publication = build_publication(Leaderboard.of(board, definition, runner), sealed=False)
        else:
            publication, _ = current_publication(board, definition, runner)
    if unscored := [entry.id for entry in publication.entries if entry.status in ("incomplete", "blocked", "invalid")]:
        say(f"note: not scored, and so left out: {some(unscored)}. `proofboard standings` says why.")
    return publication


def _chosen_split(publication: "Publication", split: str | None) -> str:
    if split and split not in publication.splits:
        message = f"{publication.reference} has no probe, so it has no clean or flagged split"
        raise InputError(Problem(message, "Add one with `proofboard probe`."))
    return split or publication.rank_on


def _cell(figure: "Figure | None", number: Callable[[float], str]) -> str:
    return f"{number(figure.value)} ({number(figure.low)} to {number(figure.high)})" if figure else "–"


def _print(format: str, record: dict[str, Any], rows: Sequence[Sequence[str]], notes: Sequence[str]) -> None:
    """Prints `record` as JSON, or else the table with the notes under it."""
    if format == "json":
        print(json.dumps(record, indent=2, allow_nan=False))
        return
    if len(rows) > 1:
        show_table(rows, left=0)
        show("")
    for note in notes:
        show(note)


@app.command()
def searches(
    context: typer.Context,
    benchmark: Reference,
    split: Annotated[Literal["all", "clean", "flagged"], typer.Option(help="The items to count on.")] = "all",
    format: Format = "table",
    private: Private = False,
) -> None:
    """Print how each entry searched. Counts the four moves in the steps that its predictions give."""
    from proofboard.analyses.searches import PER_ITEM
    from proofboard.score.steps.moves import MOVES
    from proofboard.text.display import percent
    from proofboard.text.searches import exploration_finding

    publication = _publication(context, benchmark, private)
    if _chosen_split(publication, split) != "all" and publication.sealed:
        message = f"{publication.reference} is under a seal, so searches are published only on all items"
        raise InputError(Problem(message, "With the key, add --private."))
    entries, rows = [], [["entry", "searches", "an item", *MOVES]]
    for key, each in publication.searches.items():
        own = each.splits[split]
        entries.append({"entry": key, **asdict(own), "flagged_minus_clean": asdict(each)["gaps"] or None})
        shares = (own.figures[move] for move in MOVES)
        moves = [
            f"{count:,} ({percent(share.value)}%)" if share else "0"
            for count, share in zip(own.moves.values(), shares, strict=True)
        ]
        rows.append([key, f"{own.searches:,}", _cell(own.figures[PER_ITEM], "{:.2f}".format), *moves])
    notes = [
        f"On {split} items. Steps are each team's own word.",
        *exploration_finding(publication.entries, publication.searches, publication.sealed),
    ]
    none = 'No scored entry gives a search. A row gives them as "steps": [{"tool": "search", "query": "…"}].'
    _print(
        format,
        {"benchmark": publication.reference, "split": split, "entries": entries},
        rows,
        notes if entries else [none],
    )


@app.command()
def oracle(context: typer.Context, benchmark: Reference, split: Split = None, format: Format = "table") -> None:
    """Print each entry's oracle test. It tells failing to find the evidence from failing to reason over it."""
    from proofboard.text.display import percent, points

    publication = _publication(context, benchmark)
    chosen = _chosen_split(publication, split)
    tests = {key: test.splits[chosen] for key, test in publication.oracles.items() if not test.failure}
    rows = [["entry", "items", "without", "with oracle", "gain", "both", "only oracle", "only without", "neither"]]
    for key, test in tests.items():
        scores = [percent(each.value if each else None) for each in (test.without, test.oracle)]
        rows.append(
            [
                key,
                f"{test.items:,}",
                *scores,
                _cell(test.gain, points),
                *(f"{count:,}" for count in test.counts.values()),
            ]
        )
    note = (
        f"On {chosen} items that have evidence and a row in the oracle file. Right only with the oracle: it failed to "
        "find. Right in neither: it failed to reason, or the gold or its grading is at fault."
    )
    none = "No scored entry has an oracle file. `fetch --context gold` and `submit --oracle` make one, on public gold."
    entries = [{"entry": key, **asdict(test)} for key, test in tests.items()]
    record = {"benchmark": publication.reference, "split": chosen, "entries": entries}
    _print(format, record, rows, [note if publication.oracles else none])
    for key, failed in publication.oracles.items():
        if failed.failure:
            say(f"{'error' if failed.is_invalid else 'incomplete'}: the oracle test of {key}: {failed.failure}")
    if any(test.is_invalid for test in publication.oracles.values()):
        raise typer.Exit(INPUT_AT_FAULT)
    raise typer.Exit(INCOMPLETE if len(tests) < len(publication.oracles) else 0)


@app.command()
def contamination(context: typer.Context, format: Format = "table") -> None:
    """Print each probe's mean score on every version that has it. A lower mean is a cleaner set of items."""
    from proofboard.analyses.probe_means import by_probe
    from proofboard.cli.reports import report_left_out
    from proofboard.text.display import percent
    from proofboard.versions.faulty_drafts import publish_board

    board = board_of(context)
    with runner_of(board, whole=True) as runner:
        board, publications = publish_board(board, runner)
    report_left_out(board, "warning")
    groups = by_probe({each.reference: each.every_probe_mean for each in publications})
    rows, means = [["version", "probe", "scored by", "items", "mean", "echo control"]], []
    for reference, each in (pair for group in groups for pair in group.items()):
        rows.append([reference, each.model, each.by, f"{each.items:,}", _cell(each.mean, percent), percent(each.echo)])
        means.append({"benchmark": reference, **asdict(each)})
    note = "Compare only rows of one probe that are scored alike. The echo control only repeats the question."
    _print(format, {"means": means}, rows, [note if means else "No version has a tested probe."])
    for each_version in publications:
        if each_version.failure:
            say(f"note: {each_version.reference} is left out, as {each_version.failure}")
