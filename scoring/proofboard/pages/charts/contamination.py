"""Charts each entry's score on the clean items against the flagged ones, with the places that it gains or loses."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell
from proofboard.pages.charts.figures import MOST_ROWS, MUTED, STYLES, hover, plot_value
from proofboard.pages.view import VersionView
from proofboard.publication.schema import ContaminationGap
from proofboard.score.entries import Entry
from proofboard.standings.standings import Score
from proofboard.stats.intervals import TAIL
from proofboard.text.display import NOTHING, signed, with_interval
from proofboard.text.findings import name_of


def charts(view: VersionView) -> Iterator[Chart]:
    if not {"all", "clean", "flagged"} <= set(view.standings):
        return
    metric = view.ranking.metric
    everything, clean, flagged = (view.standings[split] for split in ("all", "clean", "flagged"))
    by_entry = {
        entry: (a, c, f)
        for entry in view.ranking.ranked
        if (a := everything.score(entry.id)) and (c := clean.score(entry.id)) and (f := flagged.score(entry.id))
    }
    if not by_entry:
        return
    # Entries are chosen by the better of their two ranks, so that a leader that falls far is still drawn.
    top = set(sorted(by_entry, key=lambda entry: min(score.rank for score in by_entry[entry][:2]))[:MOST_ROWS])
    entries = [entry for entry in by_entry if entry in top]
    moves = {entry: _rank_move(a.rank, c.rank) for entry, (a, c, _) in by_entry.items()}
    titles = [tr("Clean items ({count})", count=f"{clean.items:,}")]
    titles += [tr("Flagged items ({count})", count=f"{flagged.items:,}")]

    x: list[float | None] = []
    y: list[float | None] = []
    for row, entry in enumerate(entries):
        x += [*(plot_value(score.value, metric) for score in by_entry[entry][1:]), None]
        y += [row, row, None]
    series = [figures.line(x, y, MUTED, width=1)]
    for column, style, size in ((2, STYLES[1], 11), (1, STYLES[0], 9)):
        scores = [by_entry[entry][column] for entry in entries]
        points = [
            (plot_value(score.value, metric), row, hover(entry.name, titles[column - 1], with_interval(score)))
            for row, (entry, score) in enumerate(zip(entries, scores, strict=True))
        ]
        series.append(figures.dots(points, style, size))
    # Plotly draws an axis only if some series is on it.
    series.append(figures.line([None], [0], MUTED) | {"yaxis": "y2"})

    names = [entry.name for entry in entries]
    gaps = {entry: gap for entry in by_entry if (gap := view.gap(entry))}
    moved = sum(a.rank != c.rank for a, c, _ in by_entry.values())
    yield Chart(
        id="contamination",
        is_stacked=True,
        question=tr("Do entries score better on items that a model may have seen?"),
        answer=[
            *_gaps_answer(view, gaps),
            *_rounded_answer(view, [scores[1:] for scores in by_entry.values()]),
            tr("On the clean split, the rank changes for {moved} of the {all}.", moved=moved, all=len(by_entry))
            if moved
            else tr("No rank changes on the clean split."),
        ],
        note=[
            tr("At the right is each entry's rank on all items, and then on the clean ones."),
            tr("A gap can mean memory, or only that the flagged items are easier."),
            *figures.left_out_note(entries, len(view.ranking.ranked)),
        ],
        figure=figures.figure(
            series,
            70 + 34 * len(entries),
            xaxis=figures.score_axis(metric),
            yaxis=figures.row_axis(names),
            yaxis2=figures.row_axis([moves[entry] for entry in entries]) | {"overlaying": "y", "side": "right"},
            narrow={"yaxis": figures.narrow_row_axis(names)},
        ),
        key=list(zip(STYLES, titles, strict=False)),
        columns=[
            *map(TableCell, titles),
            *([TableCell(tr("Flagged minus clean"))] if gaps else []),
            TableCell(tr("Rank, all → clean")),
        ],
        rows=[
            (
                entry,
                [
                    TableCell.of(c),
                    TableCell.of(f),
                    *([_gap_cell(view, gaps.get(entry))] if gaps else []),
                    TableCell(moves[entry]),
                ],
            )
            for entry, (_, c, f) in by_entry.items()
        ],
    )


def _rank_move(before: int, after: int) -> str:
    if after == before:
        return f"{before} → {after}"
    arrow = "▲" if after < before else "▼"
    return f"{before} → {after} {arrow}"


def _gap_cell(view: VersionView, gap: ContaminationGap | None) -> TableCell:
    if gap is None:
        return TableCell(NOTHING)
    value, low, high = (signed(each, view.ranking.metric) for each in (gap.gap, gap.low, gap.high))
    return TableCell(value, tr("{low} to {high}", low=low, high=high))


def _rounded_answer(view: VersionView, scores: list[tuple[Score, Score]]) -> Iterator[str]:
    """Answers from rounded scores for sealed gold, which publishes clean and flagged scores but no gaps."""
    metric = view.ranking.metric
    if not view.ranking.step or view.is_circular(metric.name):
        return
    better = sum(f.value > c.value if metric.higher_is_better else f.value < c.value for c, f in scores)
    yield tr("Going by rounded scores, yes for {count} of the {all} entries.", count=better, all=len(scores))
    yield tr("Sealed gold gets no test of these gaps, so they may be chance or rounding.")


def _gaps_answer(view: VersionView, gaps: dict[Entry, ContaminationGap]) -> Iterator[str]:
    """Answers from the published gaps. There are none where the gold is sealed, or the metric is circular."""
    metric = view.ranking.metric
    if view.is_circular(metric.name):
        yield tr("{metric} cannot tell, as it rests on the similarity that defines the split.", metric=tr(metric.title))
    if not gaps:
        return
    if metric.higher_is_better:
        better = [entry for entry, gap in gaps.items() if gap.low > 0]
    else:
        better = [entry for entry, gap in gaps.items() if gap.high < 0]
    if not better:
        yield tr("No entry does better on the flagged items by more than noise.")
        return
    widest = max(better, key=lambda entry: abs(gaps[entry].gap))
    value, interval = _gap_cell(view, gaps[widest])
    yield tr("Going by 95% intervals, yes for {count} of the {all} entries.", count=len(better), all=len(gaps))
    if len(better) <= TAIL * len(gaps):
        yield tr("Among so many, chance alone could do that.")
    yield tr("{name} has the widest such gap: {gap} ({interval}).", name=name_of(widest), gap=value, interval=interval)
