"""Each entry on the clean items against the flagged ones, with the places that it gains or loses."""

from collections.abc import Iterator

from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell
from proofboard.pages.charts.figures import MARKS, MOST_ROWS, MUTED, hover, plotted
from proofboard.pages.view import VersionView
from proofboard.publication.schema import ContaminationGap
from proofboard.score.entries import Entry
from proofboard.standings.standings import Score
from proofboard.stats.intervals import TAIL
from proofboard.text.display import NOTHING, signed, with_interval


def charts(view: VersionView) -> Iterator[Chart]:
    if not {"all", "clean", "flagged"} <= set(view.standings):
        return
    metric, everything, clean, flagged = view.ranking.metric, *(view.standings[s] for s in ("all", "clean", "flagged"))
    found = {
        entry: (a, c, f)
        for entry in view.ranking.ranked
        if (a := everything.score(entry.id)) and (c := clean.score(entry.id)) and (f := flagged.score(entry.id))
    }
    if not found:
        return
    # By the better of its two ranks, so that a leader that falls far is still drawn.
    top = set(sorted(found, key=lambda entry: min(score.rank for score in found[entry][:2]))[:MOST_ROWS])
    entries = [entry for entry in found if entry in top]
    moves = {entry: _move(a.rank, c.rank) for entry, (a, c, _) in found.items()}
    titles = [tr("Clean items ({count})", count=f"{clean.items:,}")]
    titles += [tr("Flagged items ({count})", count=f"{flagged.items:,}")]

    x: list[float | None] = []
    y: list[float | None] = []
    for row, entry in enumerate(entries):
        x += [*(plotted(score.value, metric) for score in found[entry][1:]), None]
        y += [row, row, None]
    series = [figures.line(x, y, MUTED, width=1)]
    for column, mark, size in ((2, MARKS[1], 11), (1, MARKS[0], 9)):
        scores = [found[entry][column] for entry in entries]
        points = [
            (plotted(score.value, metric), row, hover(entry.name, titles[column - 1], with_interval(score)))
            for row, (entry, score) in enumerate(zip(entries, scores, strict=True))
        ]
        series.append(figures.dots(points, mark, size))
    # Plotly draws an axis only if some series is on it.
    series.append(figures.line([None], [0], MUTED) | {"yaxis": "y2"})

    names = [entry.name for entry in entries]
    gaps = {entry: gap for entry in found if (gap := view.gap(entry))}
    moved = sum(a.rank != c.rank for a, c, _ in found.values())
    yield Chart(
        id="contamination",
        question=tr("Do entries score better on items that a model may have seen?"),
        answer=[
            *_gaps(view, gaps),
            *_rounded(view, [scores[1:] for scores in found.values()]),
            tr("On the clean split, the rank changes for {moved} of the {all}.", moved=moved, all=len(found))
            if moved
            else tr("No rank changes on the clean split."),
        ],
        note=[
            tr("At the right is each entry's rank on all items, and then on the clean ones."),
            tr("A gap can mean memory, or only that the flagged items are easier."),
            *figures.first_of(entries, view.ranking),
        ],
        figure=figures.figure(
            series,
            70 + 34 * len(entries),
            xaxis=figures.score_axis(metric),
            yaxis=figures.rows(names),
            yaxis2=figures.rows([moves[entry] for entry in entries]) | {"overlaying": "y", "side": "right"},
            narrow={"yaxis": figures.narrow_rows(names)},
        ),
        key=list(zip(MARKS, titles, strict=False)),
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
                    *([_gap(view, gaps.get(entry))] if gaps else []),
                    TableCell(moves[entry]),
                ],
            )
            for entry, (_, c, f) in found.items()
        ],
    )


def _move(before: int, after: int) -> str:
    return f"{before} → {after}" + (" ▲" if after < before else " ▼" if after > before else "")


def _gap(view: VersionView, gap: ContaminationGap | None) -> TableCell:
    if gap is None:
        return TableCell(NOTHING)
    value, low, high = (signed(each, view.ranking.metric) for each in (gap.gap, gap.low, gap.high))
    return TableCell(value, tr("{low} to {high}", low=low, high=high))


def _rounded(view: VersionView, scores: list[tuple[Score, Score]]) -> Iterator[str]:
    """Sealed gold has no gaps, but each entry's clean and flagged scores are published."""
    metric = view.ranking.metric
    if not view.ranking.step or view.is_circular(metric.name):
        return
    better = sum(f.value > c.value if metric.higher_is_better else f.value < c.value for c, f in scores)
    yield tr("Going by rounded scores, yes for {count} of the {all} entries.", count=better, all=len(scores))
    yield tr("Sealed gold gets no test of these gaps, so they may be chance or rounding.")


def _gaps(view: VersionView, gaps: dict[Entry, ContaminationGap]) -> Iterator[str]:
    """Nothing where no gap is published: the gold is sealed, or the metric is circular."""
    metric = view.ranking.metric
    if view.is_circular(metric.name):
        yield tr("{metric} cannot tell, as it rests on the similarity that defines the split.", metric=tr(metric.title))
    if not gaps:
        return
    if not (better := [e for e, gap in gaps.items() if (gap.low > 0 if metric.higher_is_better else gap.high < 0)]):
        yield tr("No entry does better on the flagged items by more than noise.")
        return
    widest = max(better, key=lambda entry: abs(gaps[entry].gap))
    value, interval = _gap(view, gaps[widest])
    yield tr("Going by 95% intervals, yes for {count} of the {all} entries.", count=len(better), all=len(gaps))
    if len(better) <= TAIL * len(gaps):
        yield tr("Among so many, chance alone could do that.")
    yield tr("{name} has the widest such gap: {gap} ({interval}).", name=widest.name, gap=value, interval=interval)
