"""Charts how each entry's searches move from one query to the next, on clean and on flagged items."""

from collections.abc import Iterator

from proofboard.analyses.estimates import Figure
from proofboard.analyses.searches import PER_ITEM, Searches
from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell
from proofboard.pages.charts.figures import MOST_ROWS, hover
from proofboard.pages.view import VersionView
from proofboard.score.steps.moves import MOVES
from proofboard.text.display import NOTHING, counted, percent
from proofboard.text.searches import exploration_finding


def charts(view: VersionView) -> Iterator[Chart]:
    by_entry = {
        entry: view.publication.searches[entry.id]
        for entry in view.ranking.entries
        if entry.id in view.publication.searches
    }
    if not by_entry:
        return
    has_splits = "clean" in next(iter(by_entry.values())).splits
    splits = ["clean", "flagged"] if has_splits else ["all"]
    drawn = list(by_entry)[: MOST_ROWS // len(splits)]
    names = [
        tr("{name} · {split}", name=entry.name, split=tr(split)) if has_splits else entry.name
        for entry in drawn
        for split in splits
    ]
    rows = [by_entry[entry].splits[split] for entry in drawn for split in splits]
    bars = {
        tr(move): [
            (100 * share.value, hover(name, f"{tr(move)} {percent(share.value)}%", counted(own.moves[move], "move")))
            if (share := own.figures[move])
            else (0, "")
            for name, own in zip(names, rows, strict=True)
        ]
        for move in MOVES
    }
    note = [
        tr(
            "A move leads from one search to the next: it adds terms (specialisation), drops some (generalisation), "
            "changes them (exploration), or keeps them (repetition)."
        ),
        tr(
            "Steps are each team's own word, and move no rank. The rule that names a move is Proofboard's, and has not "
            "been compared with people's labels."
        ),
    ]
    yield Chart(
        id="searches",
        is_stacked=True,
        question=tr("Do entries search differently on items that a model may have seen?")
        if has_splits
        else tr("How do entries search?"),
        answer=list(exploration_finding(by_entry, view.publication.searches, view.publication.sealed)),
        note=[*note, *figures.left_out_note(drawn, len(by_entry))],
        figure=figures.stacked_bars(names, bars, tr("Share of moves (%)")),
        key=figures.bar_key(bars),
        columns=[
            TableCell(tr("Items")),
            TableCell(tr("Searches an item")),
            *(TableCell(tr(move), "%") for move in MOVES),
        ],
        rows=[(entry, cells) for entry, own in by_entry.items() for cells in _table_rows(own)],
    )


def _table_rows(searches: Searches) -> Iterator[list[TableCell]]:
    """An entry's cells on each split, and then those of flagged minus clean."""
    for split, own in searches.splits.items():
        shares = (TableCell.of_share(own.figures[move]) for move in MOVES)
        moves = counted(sum(own.moves.values()), "move")
        yield [TableCell(tr(split), moves), _count_cell(own.figures[PER_ITEM], ".2f"), *shares]
    if gaps := searches.gaps:
        shares = (TableCell.of_gap(gaps[move]) for move in MOVES)
        yield [TableCell(tr("flagged minus clean")), _count_cell(gaps[PER_ITEM], "+.2f"), *shares]


def _count_cell(figure: Figure | None, form: str) -> TableCell:
    if figure is None:
        return TableCell(NOTHING)
    value, low, high = (format(each, form).replace("-", "−") for each in (figure.value, figure.low, figure.high))
    return TableCell(value, tr("{low} to {high}", low=low, high=high))
