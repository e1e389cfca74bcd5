"""Charts how the ranking on the clean split moves with the threshold of each contamination test."""

from collections.abc import Iterator, Sequence

from proofboard.contamination.splits import ProbeTest
from proofboard.language import tr
from proofboard.pages.charts import figures
from proofboard.pages.charts.chart import Chart, TableCell
from proofboard.pages.charts.figures import STYLES, hover
from proofboard.pages.leads import thresholds
from proofboard.pages.view import VersionView
from proofboard.publication.schema import Sweep
from proofboard.text.display import NOTHING, figure


def charts(view: VersionView) -> Iterator[Chart]:
    if view.contamination is None or len(view.ranking.ranked) < 2:
        return
    for n, test in enumerate(view.contamination.tests, 1):
        sweeps = [each for each in view.contamination.sweeps if each.test == test.name and each.scores]
        if len(sweeps) > 1:
            yield _chart(view, test, sweeps, f"threshold-{n}")


def _chart(view: VersionView, test: ProbeTest, sweeps: Sequence[Sweep], name: str) -> Chart:
    metric, ranked = view.ranking.metric, view.ranking.ranked
    by_entry = {entry: [each.scores.get(entry.id) for each in sweeps] for entry in ranked}
    ranks = {entry: [score[1] if score else None for score in scores] for entry, scores in by_entry.items()}
    # Entries are chosen by their best rank anywhere, so that whoever leads at some threshold is drawn.
    top = set(sorted(ranked, key=lambda entry: min(filter(None, ranks[entry]), default=len(ranked)))[: len(STYLES)])
    entries = [entry for entry in ranked if entry in top]

    columns = [
        TableCell(
            tr("{threshold} (in use)", threshold=f"{each.threshold:g}")
            if each.threshold == test.threshold
            else f"{each.threshold:g}",
            tr("{count} clean", count=f"{each.items:,}"),
        )
        for each in sweeps
    ]
    cells = {
        entry: [TableCell(str(score[1]), figure(score[0], metric)) if score else TableCell(NOTHING) for score in scores]
        for entry, scores in by_entry.items()
    }
    series = []
    for n, (entry, style) in enumerate(zip(entries, STYLES, strict=False)):
        points = []
        for column, (rank, cell) in enumerate(zip(ranks[entry], cells[entry], strict=True)):
            # Entries that share a rank stand side by side.
            tied = [m for m, other in enumerate(entries) if ranks[other][column] == rank]
            text = hover(entry.name, tr("Rank {rank}", rank=cell.text), f"{tr(metric.title)} {cell.small}")
            points.append((column + 0.1 * (tied.index(n) - (len(tied) - 1) / 2), rank, text))
        series.append(figures.dots(points, style, mode="lines+markers", line={"color": style.colour, "width": 1.5}))
    last = max(rank or 1 for entry in entries for rank in ranks[entry])
    ticks = [
        f"<b>{each.threshold:g}</b>" if each.threshold == test.threshold else f"{each.threshold:g}" for each in sweeps
    ]
    return Chart(
        id=name,
        question=tr("Does the ranking depend on the threshold of the {test} test?", test=tr(test.name)),
        answer=[thresholds(ranked, sweeps)],
        note=[
            tr("Ranks on the items that would be clean at each threshold. The one in use is bold."),
            *figures.left_out_note(entries, len(view.ranking.ranked)),
        ],
        figure=figures.figure(
            series,
            120 + 28 * len(entries),
            xaxis=figures.position_axis(
                [f"{tick}<br>({each.items:,})" for tick, each in zip(ticks, sweeps, strict=True)]
            )
            | figures.axis_title(tr("Threshold (clean items)"))
            | {"tickangle": 0},
            yaxis=figures.axis_title(tr("Rank")) | {"range": [last + 0.5, 0.5], "tick0": 1, "dtick": 1 + last // 12},
        ),
        key=[(style, entry.name) for entry, style in zip(entries, STYLES, strict=False)],
        columns=columns,
        rows=list(cells.items()),
    )
